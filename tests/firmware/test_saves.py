"""Saved games: what is stored at each move, and what happens to one that cannot be read."""

import json
import random
from pathlib import Path

import pytest

from host_tools import records
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import EXPERT, PERSON, ROBOT1, ROBOT8
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.table import (
    go_to,
    is_playing,
    new_game,
    pick,
    play,
    play_to_the_end,
    presses_for,
    resumed,
    save_of,
    settings_of,
    stored,
    switched_on,
    wait_for_a_choice,
)
from tests.shared_rules.setups import sample

SAVE, NOW, MOVES = "saves/attic.sav", "saves/now/attic.sav", "saves/attic.moves"
CRASH_LOG = "saves/crash.log"
GOOD = save_of(Match("attic", [PERSON, EXPERT], 1, {}))[SAVE]
TIPS = 4  # the key of that row in the pause menu
INLINE_SIZE = 512  # littlefs keeps a file this small in its folder's log, and erases nothing


class Kept:
    """A game that is stored as the handheld stores it, with no screen."""

    def __init__(self, match, files=None):
        self.handheld = Handheld(files=files)
        self.flash = self.handheld.flash
        self.session = self.handheld.store(match)
        self.moves = list(match.moves)
        self.dice = random.Random(1)
        assert self.session.is_stored

    def play(self, count):
        game = self.session.match.game
        while count and game.legal_moves():
            self.moves.append(self.dice.choice(game.legal_moves()))
            self.session.play(self.moves[-1], lambda event: False)
            assert self.session.is_stored
            self.session.file_moves()
            count -= 1
        return self

    @property
    def files(self):
        return {name: data for name, data in self.flash.files.items() if name.startswith("saves/")}


def long_attic(**more):
    return Kept(Match("attic", [PERSON, EXPERT, PERSON], 1, {"track": 32}), **more)


def continuing(files, slot="attic"):
    handheld = switched_on(files=files | settings_of())
    handheld.app.start("setup.launch", slot)
    handheld.settle()
    return handheld


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def test_each_game_keeps_its_own_save_and_power_on_offers_both():
    files = settings_of()
    for seed, game_id in enumerate(GAMES):
        files |= save_of(Match(game_id, [PERSON] * 2, seed, {}))
    for seed, game_id in enumerate(GAMES):
        handheld = switched_on(files=files)
        pick(handheld, game_id)
        assert (handheld.screen.match.game_id, handheld.screen.match.seed) == (game_id, seed)
        changed = {name for name in files if files[name] != handheld.flash.files[name]}
        assert changed == {f"saves/{game_id}.sav"}  # now in today's format


@pytest.mark.parametrize("game_id", GAMES)
def test_after_every_write_the_files_hold_this_move_or_the_last(game_id):
    """From a save of format 1 with many moves, through its migration and several batches."""
    options = {"track": 32} if game_id == "attic" else {}
    match, dice = Match(game_id, [PERSON, EXPERT, PERSON, ROBOT1], 3, options), random.Random(1)
    for _ in range(50):
        match.play(dice.choice(match.game.legal_moves()))
    handheld, moments = Handheld(files=save_of(match)), []
    handheld.flash.on_change = lambda: moments.append(dict(handheld.flash.files))
    session = handheld.runtime.load("firmware.saves.resuming").resume(game_id, print)
    for _ in range(28):
        before, move = match.pack(), dice.choice(match.game.legal_moves())
        match.play(move)
        session.play(move, lambda event: True)
        assert session.is_stored
        session.file_moves()
        found = [resumed(files, game_id).match.pack() for files in moments]
        assert set(found) <= {before, match.pack()} and found[-1] == match.pack()
        moments.clear()
    assert session.filed > 70


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("robot", [ROBOT1, ROBOT8])
def test_a_move_writes_one_file_that_is_small_enough_to_erase_nothing(game_id, robot):
    kept = Kept(Match(game_id, [PERSON, robot, robot, robot], 1, {})).play(1)
    while moves := kept.session.match.game.legal_moves():
        before = kept.files
        kept.session.play(kept.dice.choice(moves), lambda event: True)
        (changed,) = (name for name, data in kept.files.items() if before.get(name) != data)
        assert len(kept.files[changed]) <= INLINE_SIZE
        kept.session.file_moves()


def test_neither_memory_nor_a_save_grows_with_the_length_of_a_game():
    kept = Kept(Match("gumgum", [PERSON, PERSON], 1, {}))
    game = kept.session.match.game
    opening = game.pack()
    for _ in range(300):
        kept.play(10)
        game.unpack(opening)  # so that it never ends
    assert len(kept.moves) == 3000
    assert len(kept.files["saves/now/gumgum.sav"]) < 300
    for session in (kept.session, resumed(kept.files, "gumgum")):
        assert len(session.match.moves) <= 512 and len(session.unfiled) < 30
        assert (list(session.moves()), session.match.moves_played()) == (kept.moves, 3000)
    load = kept.handheld.runtime.load
    entry = load("firmware.ui.entry").Entry()
    list(load("firmware.saves.outcome").Outcome(kept.session, entry, None, print).store())
    record = Match("gumgum", [PERSON, PERSON], 1, {}).record() | {"moves": kept.moves}
    assert json.loads(kept.files["saves/gumgum.json"]) == record


def test_the_same_game_begun_again_does_not_go_on_from_the_last_ones_position():
    first = long_attic().play(30)
    second = long_attic(files=first.files)
    assert resumed(second.files, "attic").match.moves_played() == 0
    third = long_attic(files=second.play(2).files)
    assert resumed(third.files, "attic").match.moves_played() == 0


def test_an_old_save_that_is_put_back_is_not_mixed_with_a_newer_game():
    files = long_attic().play(30).files | {SAVE: GOOD}
    assert resumed(files, "attic").match.pack() == GOOD[9:-4]


def test_a_solo_game_leaves_the_familys_save_alone():
    family = long_attic().play(30)
    solo = Kept(Match("attic", [PERSON], 1, {"solo": 2}), family.files).play(3)
    solo.handheld.runtime.load("firmware.saves.slots").remove("attic-solo")
    assert solo.files == family.files


@pytest.mark.parametrize(
    ("data", "notice"),
    [
        (b"", "damaged"),
        (GOOD[:-1], "damaged"),
        (flipped(GOOD, len(GOOD) - 1), "damaged"),
        (flipped(GOOD, 5), "damaged"),  # a tip's bit: only the checksum can tell
        (stored(GOOD[5:-4] + bytes(20_000)), "damaged"),
        (stored(b"\0\0\0\0nonsense"), "damaged"),
        (stored(GOOD[5:-4], version=2), "damaged"),
        (stored(GOOD[5:-4], version=0), "damaged"),
        (save_of(Match("gumgum", [0, 0], 1, {}))["saves/gumgum.sav"], "damaged"),
        (stored(GOOD[5:-4], version=4), "newer"),
    ],
    ids=["empty", "cut", "sum", "flip", "huge", "nonsense", "2", "0", "other game", "newer"],
)
def test_an_unreadable_save_is_set_aside_with_a_message(picture, data, notice):
    handheld = continuing({SAVE: data, f"{SAVE}.1.kept": b"an earlier one"})
    picture(f"save_{notice}", handheld.image())
    handheld.press("confirm")
    assert handheld.screen_name == "menus.title"
    assert handheld.flash.files[f"{SAVE}.1.kept"] == b"an earlier one"
    assert handheld.flash.files[f"{SAVE}.2.kept"] == data


@pytest.mark.parametrize("name", [SAVE, NOW, MOVES])
def test_one_flipped_bit_in_any_of_a_games_files_sets_all_three_aside(name):
    files = long_attic().play(30).files
    files[name] = flipped(files[name], 15)
    handheld = continuing(files)
    assert handheld.screen_name == "menus.notice"
    assert {f"{name}.1.kept": data for name, data in files.items()}.items() <= (
        handheld.flash.files.items()
    )


def test_nothing_is_stored_that_is_too_large_to_be_read_back():
    handheld = Handheld()
    storage = handheld.runtime.load("firmware.saves.storage")

    def load():
        return storage.load("x.sav", 1, 2, lambda version, fields: fields, print)

    largest = bytes(16384 - 9)
    assert storage.store("x.sav", [largest], 1)
    assert not storage.store("x.sav", [largest, b"!"], 1)
    assert not storage.overwrite("x.sav", largest + b"!", 1)
    assert load() == [largest]
    handheld.flash.files["saves/x.sav"] = stored(largest + b"!")
    assert load() is None


def begin_anew(handheld):
    handheld.app.start("setup.launch", "attic", [(PERSON, 0), (PERSON, 1)], {"track": 8})
    handheld.settle()
    while not is_playing(handheld):
        handheld.press("confirm")


def test_a_new_game_does_not_overwrite_a_newer_save_that_was_never_opened():
    newer = stored(b"from the future", version=9)
    handheld = switched_on(files={SAVE: newer, MOVES: b"its moves"})
    begin_anew(handheld)
    assert handheld.flash.files[f"{SAVE}.1.kept"] == newer
    assert handheld.flash.files[f"{MOVES}.1.kept"] == b"its moves"


def test_a_save_that_cannot_even_be_set_aside_is_still_never_overwritten():
    precious = {SAVE: b"precious", NOW: b"and", MOVES: b"dear"}
    handheld = switched_on(files=precious)
    os = handheld.runtime.modules["os"]

    def refuse(old, new, rename=os.rename):
        if new.endswith(".kept"):
            raise OSError(28)
        rename(old, new)

    os.rename = refuse
    begin_anew(handheld)
    session = handheld.screen.session
    session.unfiled += bytes(60)
    assert not session.store()
    play_to_the_end(handheld, random.Random(1))
    assert precious.items() <= handheld.flash.files.items()


def test_a_full_flash_is_told_once_and_the_game_goes_on():
    handheld = new_game("attic")
    play(handheld, 13)
    before, tutor, cards = dict(handheld.flash.files), handheld.screen.tutor, []
    announce = tutor.announce
    tutor.announce = lambda card, top: (cards.append(card), announce(card, top))
    handheld.flash.is_full = True
    for move in (14, 4, 3):
        play(handheld, move)
    assert len(cards) == 1
    assert handheld.flash.files == before
    handheld.flash.is_full = False
    play(handheld, 2)
    assert list(resumed(handheld.flash.files, "attic").moves()) == [13, 14, 4, 3, 2]


def test_a_full_flash_is_told_if_the_first_write_that_fails_is_not_a_moves():
    handheld, cards = new_game("attic"), []
    handheld.screen.tutor.announce = lambda card, top: cards.append(card)
    handheld.flash.is_full = True
    handheld.press("back")
    pick(handheld, TIPS)
    play(handheld, 13)
    assert len(cards) == 1


def test_a_full_flash_is_told_if_an_old_save_cannot_be_stored_in_todays_format():
    handheld = switched_on(files={SAVE: GOOD} | settings_of())
    handheld.flash.is_full = True
    handheld.press("confirm")
    assert handheld.screen_name == "menus.notice" and handheld.flash.files[SAVE] == GOOD


def test_no_more_tips_is_kept_even_before_the_first_move_of_a_game_with_presents():
    handheld = new_game("attic", options={"head_starts": [3, 0]})
    handheld.press("back")
    pick(handheld, TIPS)
    assert not handheld.screen.session.untaught
    assert not continuing(handheld.flash.files).screen.session.untaught


def test_a_new_game_on_a_full_flash_leaves_the_old_one_whole_however_long_it_runs():
    old = Kept(Match("gumgum", [PERSON, PERSON], 1, {})).play(60)
    handheld = Handheld(files=old.files)
    storage = handheld.runtime.load("firmware.saves.storage")
    replace = storage.replace
    storage.replace = lambda name, content: name != "gumgum.sav" and replace(name, content)
    session, dice = handheld.store(Match("gumgum", [PERSON, PERSON], 2, {})), random.Random(1)
    for _ in range(60):
        session.play(dice.choice(session.match.game.legal_moves()))
        session.file_moves()
    assert list(resumed(handheld.flash.files, "gumgum").moves()) == old.moves


@pytest.mark.parametrize("game_id", GAMES)
def test_a_move_is_in_flash_before_anything_of_its_outcome_is_queued(game_id):
    handheld = new_game(game_id)
    screen, saved = handheld.screen, []
    script = screen.script
    screen.script = lambda events: (saved.append(dict(handheld.flash.files)), script(events))[1]
    handheld.press(*presses_for(handheld, screen.game.legal_moves()[0]))
    assert resumed(saved[0], game_id).match.moves_played() == 1


@pytest.mark.parametrize("rounds", [30, pytest.param(2000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game_id", GAMES)
def test_any_save_with_a_good_checksum_is_played_or_set_aside(game_id, rounds):
    dice = random.Random(6)
    saves = []
    for seats, seed, options in sample(game_id, 8):
        match = Match(game_id, [PERSON, EXPERT, ROBOT8, PERSON][: len(seats)], seed, options)
        kept = Kept(match)
        while match.game.to_move() >= 0 and len(match.moves) < 60:
            kept.play(1)
            saves += [(save_of(match), f"saves/{game_id}.sav")]
            saves += [(kept.files, name) for name in kept.files if name.endswith(".sav")]
    outcomes = set()
    for _ in range(rounds):
        files, name = dice.choice(saves)
        content = bytearray(files[name][5:-4])
        for _ in range(dice.randint(1, 3)):
            content[dice.randrange(len(content))] = dice.choice((0, 1, 7, 255, dice.randrange(256)))
        handheld = Handheld(files=files | {name: stored(bytes(content), files[name][4])}).power_on()
        handheld.app.start("setup.launch", game_id)
        handheld.run(1000)
        outcomes.add(handheld.screen_name)
        for action in ("back", "confirm", "next", "confirm", "confirm", "down", "back"):
            handheld.tap(action)
            handheld.run(200)
    assert {"menus.notice", f"{game_id}.play"} <= outcomes


@pytest.mark.parametrize("after_ms", [2_000, 200_000], ids=["awake", "asleep"])
def test_after_an_error_a_press_starts_again_and_the_second_sets_the_trap_aside(after_ms):
    """Through `start.run`, with a save whose game fails whenever it is drawn."""

    class Reset(BaseException):
        pass

    def fail(screen):
        raise IndexError

    def reset():
        raise Reset

    def at_each_nap(ms):
        nonlocal waited
        if play := runtime.modules.get("firmware.attic.play"):
            play.SCREEN.draw = fail
        if handheld.flash.files.get(CRASH_LOG) == log:
            if handheld.panel.awake and not play:  # at the title: continue
                handheld.hold("confirm")
            return
        waited += ms
        assert waited < after_ms + 2_000, "the press did nothing"
        if after_ms <= waited < after_ms + 500:
            handheld.hold("back")
        else:
            handheld.release("back")
            handheld.release("confirm")

    handheld = new_game("attic")
    save = handheld.flash.files[SAVE]
    for set_aside in ([], [f"{SAVE}.1.kept", f"{NOW}.1.kept"]):
        handheld.power_off()
        runtime, log, waited = handheld.runtime, handheld.flash.files.get(CRASH_LOG), 0
        handheld.machine.reset, handheld.clock.on_sleep = reset, at_each_nap
        with pytest.raises(Reset):
            runtime.load("firmware.boot.start").run()
        assert waited >= after_ms + 500  # not before the release, or the test screen would open
        assert handheld.flash.files[CRASH_LOG].endswith(b"IndexError\n")
        assert [name for name in handheld.flash.files if name.endswith(".kept")] == set_aside
    assert handheld.flash.files[f"{SAVE}.1.kept"] == save


RELEASED = sorted(path.parent for path in Path(__file__).parent.glob("released/*/expected.json"))


def saves_in(folder):
    paths = [*folder.rglob("*.sav"), *folder.glob("*.moves")]
    return {f"saves/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


@pytest.mark.parametrize("folder", RELEASED, ids=lambda path: path.name)
def test_switching_on_writes_nothing_and_nor_does_continuing_a_game_of_todays_format(folder):
    handheld = Handheld(files=saves_in(folder))
    writes = []
    handheld.flash.on_change = lambda: writes.append(1)
    for slot in GAMES * 2:
        is_old = handheld.flash.files[f"saves/{slot}.sav"][4] < 3
        handheld.restart()
        handheld.settle()
        go_to(handheld, slot)
        assert not writes
        handheld.tap("confirm")
        while not is_playing(handheld):
            handheld.app.step()
        assert bool(writes) == is_old
        writes.clear()


@pytest.mark.parametrize("folder", RELEASED, ids=lambda path: path.name)
def test_the_games_that_each_release_stored_open_whole_and_play_on(folder):
    """These files are never regenerated. A new format adds a folder."""
    expected = json.loads((folder / "expected.json").read_text())
    files = saves_in(folder)
    for slot, wanted in expected["saves"].items():
        handheld = switched_on(files=files)
        pick(handheld, slot)
        session = handheld.screen.session
        match = session.match
        assert (match.seats, list(match.moves)) == (wanted["seats"], wanted["moves"])
        assert resumed(files, slot).untaught == wanted["untaught"]
        assert registry.notation(match.game_id).position(match.game) == wanted["position"]
        wait_for_a_choice(handheld)
        play(handheld, match.game.legal_moves()[0])
        assert resumed(handheld.flash.files, slot).match.pack() == match.pack()
    for game_id, position in expected["records"].items():
        *_, last = records.replay(records.load(folder / f"{game_id}.json"))
        assert last["position"] == position
