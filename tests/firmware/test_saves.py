import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.table import (
    is_playing,
    new_game,
    pick,
    play,
    play_to_the_end,
    read_settings,
    save_of,
    stored,
    switched_on,
)
from tests.shared_rules.setups import sample

SAVE = "saves/attic.sav"
GOOD = save_of(Match("attic", [PERSON, EXPERT], 1, {}))[SAVE]


def test_each_game_keeps_its_own_save_and_power_on_offers_both():
    files = {}
    for seed, game_id in enumerate(GAMES):
        files |= save_of(Match(game_id, [PERSON] * 2, seed, {}))
    for seed, game_id in enumerate(GAMES):
        handheld = switched_on(files=files)
        pick(handheld, game_id)
        assert (handheld.screen.match.game_id, handheld.screen.match.seed) == (game_id, seed)
        assert files.items() <= handheld.flash.files.items()


@pytest.mark.parametrize(
    ("data", "notice"),
    [
        (b"", "damaged"),
        (GOOD[:-1], "damaged"),
        (GOOD[:40] + b"\xff" + GOOD[41:], "damaged"),
        (GOOD + bytes(20_000), "damaged"),
        (stored(b"\0\0\0\0nonsense"), "damaged"),
        (save_of(Match("gumgum", [0, 0], 1, {}))["saves/gumgum.sav"], "damaged"),
        (stored(GOOD[5:-4], version=2), "newer"),
    ],
    ids=["empty", "cut", "flipped", "huge", "nonsense", "other game", "newer"],
)
def test_an_unreadable_save_is_set_aside_with_a_message(picture, data, notice):
    handheld = switched_on(files={SAVE: data, f"{SAVE}.1.kept": b"an earlier one"})
    handheld.press("confirm")
    picture(f"save_{notice}", handheld.image())
    handheld.press("confirm", "confirm", "confirm")
    assert is_playing(handheld)
    assert handheld.flash.files[f"{SAVE}.1.kept"] == b"an earlier one"
    assert handheld.flash.files[f"{SAVE}.2.kept"] == data


def test_a_new_game_does_not_overwrite_a_newer_save_that_was_never_opened():
    newer = stored(b"from the future", version=9)
    handheld = switched_on(files={SAVE: newer})
    pick(handheld, 0)
    handheld.press("confirm")
    pick(handheld, 1)
    handheld.press("confirm")
    pick(handheld, True)
    handheld.press("confirm")
    assert handheld.screen_name == "attic.play"
    assert handheld.flash.files[f"{SAVE}.1.kept"] == newer


def test_a_save_that_cannot_even_be_set_aside_is_still_never_overwritten():
    handheld = switched_on(files={SAVE: b"precious"})

    def refuse(old, new):
        raise OSError(28)

    handheld.runtime.modules["os"].rename = refuse
    handheld.press("confirm", "confirm")
    pick(handheld, 1)
    handheld.press("confirm")
    pick(handheld, True)
    handheld.press("confirm")
    assert handheld.screen_name == "attic.play"
    play_to_the_end(handheld, random.Random(1))
    assert handheld.flash.files[SAVE] == b"precious"


def test_damaged_settings_are_set_aside_and_the_defaults_apply():
    handheld = switched_on(files={"saves/settings.sav": stored(b'{"language": 7}')})
    assert handheld.screen_name == "menus.notice"
    handheld.press("confirm")
    assert (handheld.screen_name, handheld.app.settings["language"]) == ("menus.title", 0)
    assert "saves/settings.sav.1.kept" in handheld.flash.files


def test_a_full_flash_is_told_once_and_the_game_goes_on(picture):
    handheld = new_game("attic")
    before = dict(handheld.flash.files)
    handheld.flash.is_full = True
    handheld.press("right")
    handheld.tap("confirm")
    while not handheld.screen._card:
        handheld.app.step()
    picture("flash_full", handheld.image())
    handheld.settle()
    start = handheld.clock.now
    play(handheld, 14, hurry=False)
    assert handheld.clock.now - start < 3000  # no second card
    assert handheld.flash.files == before
    play_to_the_end(handheld, random.Random(1))
    assert handheld.screen_name == "menus.winner"


def test_a_cut_while_a_win_is_booked_counts_it_once():
    handheld = new_game("attic")
    moments = []
    handheld.flash.on_change = lambda: moments.append(dict(handheld.flash.files))
    play_to_the_end(handheld, random.Random(1))
    for files in moments[-4:]:  # the last save, the record, the tally, the save removed
        again = switched_on(files=files)
        if SAVE in files:
            again.press("confirm")
        assert sum(read_settings(again.flash.files)["attic.wins"]) == 1
        assert "saves/attic.json" in again.flash.files
        assert SAVE not in again.flash.files


values = st.recursive(
    st.none() | st.integers(-2, 40) | st.floats(0, 3) | st.text(max_size=3) | st.booleans(),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["0", "2", "3", "first", "track", "monster"]), inner)
    ),
    max_leaves=8,
)
keys = st.sampled_from(["language", "pace", "attic.setup", "attic.wins", "attic.best", "x"])


@given(st.dictionaries(keys, values, max_size=2) | values)
def test_any_settings_with_a_good_checksum_are_used_or_set_aside(settings):
    handheld = switched_on(files={"saves/settings.sav": stored(json.dumps(settings).encode())})
    if handheld.screen_name == "menus.notice":
        handheld.press("confirm")
    handheld.press("confirm", "confirm")
    pick(handheld, 4)
    handheld.press("back", "confirm")
    handheld.tap("confirm")
    handheld.run(100)
    assert is_playing(handheld)


@pytest.mark.parametrize("rounds", [40, pytest.param(2000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game_id", GAMES)
def test_any_save_with_a_good_checksum_is_played_or_set_aside(game_id, rounds):
    dice = random.Random(6)
    saves = []
    for seats, seed, options in sample(game_id, 12):
        match = Match(game_id, [PERSON, EXPERT, EXPERT, PERSON][: len(seats)], seed, options)
        while match.game.to_move() >= 0 and len(match.moves) < 80:
            saves += save_of(match).items()
            match.play(dice.choice(match.game.legal_moves()))
    outcomes = set()
    for _ in range(rounds):
        name, good = dice.choice(saves)
        content = bytearray(good[5:-4])
        for _ in range(dice.randint(1, 3)):
            content[dice.randrange(len(content))] = dice.choice((0, 1, 7, 255, dice.randrange(256)))
        handheld = switched_on(files={name: stored(bytes(content))})
        handheld.tap("confirm")
        handheld.run(300)
        outcomes.add(handheld.screen_name)
        for action in ("next", "confirm", "confirm", "confirm", "down", "back"):
            handheld.tap(action)
            handheld.run(60)
    assert {"menus.notice", f"{game_id}.play"} <= outcomes


RELEASED = sorted(path for path in (Path(__file__).parent / "released").iterdir())


@pytest.mark.parametrize("folder", RELEASED, ids=lambda path: path.name)
def test_what_each_release_stored_still_opens_whole(folder):
    """These files are never regenerated. A new format adds a folder."""
    from host_tools import records
    from shared_rules import registry

    expected = json.loads((folder / "expected.json").read_text())
    files = {f"saves/{path.name}": path.read_bytes() for path in folder.glob("*.sav")}
    for game_id, wanted in expected["saves"].items():
        handheld = switched_on(files=files)
        assert handheld.runtime.load("firmware.saves.settings").read() == expected["settings"]
        pick(handheld, game_id)
        match = handheld.screen.match
        assert (match.seats, list(match.moves)) == (wanted["seats"], wanted["moves"])
        assert handheld.screen.untaught == wanted["untaught"]
        assert registry.notation(game_id).position(match.game) == wanted["position"]
    for game_id, position in expected["records"].items():
        *_, last = records.replay(records.load(folder / f"{game_id}.json"))
        assert last["position"] == position
