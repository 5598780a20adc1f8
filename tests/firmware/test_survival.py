"""The whole firmware on real MicroPython, under rough use."""

import json
import re
from binascii import crc32
from pathlib import Path

import pytest

from host_tools.build.program import program, sources
from shared_rules.game import PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import desktop
from tests.firmware.table import save_of, settings_of

pytestmark = pytest.mark.micropython

FIRST_RELEASE = Path(__file__).parent / "released" / "1"
EVERY_SCREEN = 5_000  # events, in which the monkey's tour gets there
IN_EVERY_LANGUAGE = 30_000
OLD_WINS = [0, 1, 0, 0]  # of each game, in its settings
FIRST_GAME = 0  # the album's monster for that


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


def places():
    """Every module with a SCREEN, and the states of one that the menus offer as their own."""
    modules = [name for name, text in sources().items() if re.search(r"^SCREEN\b", text, re.M)]
    screens = {name.removeprefix("firmware.") for name in modules}
    kinds = {f"{game}.play {kind}" for game in GAMES for kind in ("tutorial", "solo")}
    return screens | kinds | {"menus.title languages"}


@pytest.mark.parametrize(
    ("board", "seed", "events"),
    [
        ("waveshare_13", 1, 5_000),
        ("pico_explorer", 2, 2_500),
        soak("waveshare_13", 3, 250_000),
        soak("picoboy_color", 4, 250_000),
        soak("pico_display_2", 5, 250_000),
        soak("pico_explorer", 6, 250_000),
    ],
)
def test_random_buttons_raise_nothing_and_every_screen_has_a_way_out(
    micropython, tmp_path, board, seed, events
):
    desktop.install(tmp_path, board)
    languages = len(program().assets.languages)
    output = desktop.run(
        micropython, tmp_path, "monkey.py", seed, events, ",".join(GAMES), languages
    )
    result = json.loads(output)
    presses = result["presses"]
    print({name: result[name] for name in ("events", "bounces_in_writes", "ended")})
    print("presses in each language:", dict(sorted(presses.items())))
    assert all(result["visits"][f"{game}.play"] > events // 50 for game in GAMES)
    assert all(map(sum, zip(*presses.values(), strict=True))), "a language had no press"
    often = {name for name, count in result["visits"].items() if count > 30}
    assert often <= set(result["escaped"])
    if events >= EVERY_SCREEN:
        pressed = {name for name, counts in presses.items() if sum(counts)}
        assert pressed == places(), "desktop/ways.py needs a way to every screen"
        assert set(result["escaped"]) == places()
    if events >= IN_EVERY_LANGUAGE:
        assert {name: counts for name, counts in presses.items() if not all(counts)} == {}
    assert result["bounces_in_writes"] > events // 100


@pytest.mark.parametrize("moves", [3, soak(80)])
@pytest.mark.parametrize("game", GAMES)
def test_a_cut_in_any_flash_write_leaves_this_turn_or_the_last(micropython, tmp_path, game, moves):
    desktop.install(tmp_path, "waveshare_13")
    output = desktop.run(micropython, tmp_path, "power_cuts.py", game, moves)
    result = json.loads(output.splitlines()[-1])  # files left open by a cut complain before it
    print(result)
    assert result["cuts"] >= 5 * result["saves"] > 0
    assert 0 < result["kept_old"] < result["cuts"]
    assert result["batches"] > 0


@pytest.fixture(params=[1, soak(5)], ids=["one tear", "five tears"])
def cut_in(micropython, tmp_path, request):
    """Cuts each write of these changes in turn, and returns what each has left."""

    def run(files, *changes):
        desktop.install(tmp_path, "waveshare_13")
        (tmp_path / "saves").mkdir()
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        output = desktop.run(micropython, tmp_path, "family_cuts.py", request.param, *changes)
        reports = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
        assert [report["change"] for report in reports] == list(changes)
        for report in reports:
            print(report["change"], report["counts"])
            assert report["counts"]["kept_old"] > 0
        return reports

    return run


def of_the_first_release(*names):
    return {f"saves/{name}": (FIRST_RELEASE / name).read_bytes() for name in names}


def tally(report, game, what="wins"):
    return [person["games"].get(game, {}).get(what, 0) for person in report["people"]]


def test_a_cut_in_a_change_of_people_or_language_leaves_it_made_or_not_made(cut_in):
    changes = ["first_language", "new_person", "first_name", "other_name", "deleted_person"]
    first, added, named, renamed, deleted, turned = cut_in({}, *changes, "language")
    assert [one["settings"]["language"] for one in (first, turned)] == ["fr", "nl"]
    assert [person["id"] for person in added["people"]] == [0, 1, 2, 3, 4]
    assert [one["people"][1]["name"] for one in (named, renamed)] == ["Zoë", "Zoëa"]
    assert [person["id"] for person in deleted["people"]] == [0, 1, 2, 4]


def test_a_cut_in_the_move_to_settings_2_and_people_1_loses_no_win_and_doubles_none(cut_in):
    """Each result is cut with its album, its record and the end of its save."""
    files = of_the_first_release("settings.sav", "attic.sav", "gumgum.sav")
    changes = ["language_in_a_game", "gumgum_result", "new_game", "attic_result"]
    turned, gumgum, begun, attic = cut_in(files, *changes)
    released = json.loads((FIRST_RELEASE / "expected.json").read_text())["settings"]
    assert turned["settings"] == released | {"language": "fr"}
    assert turned["formats"] == {"settings.sav": 2, "attic.sav": 1, "gumgum.sav": 1}
    assert tally(turned, "attic") == tally(turned, "gumgum") == tally(begun, "attic") == OLD_WINS
    assert (gumgum["formats"]["people.sav"], begun["moves"]) == (1, {"attic": []})
    for game, report in (("gumgum", gumgum), ("attic", attic)):
        won = [seat in report["winners"] and seat in (0, 2) for seat in range(4)]
        assert tally(attic, game) == [old + new for old, new in zip(OLD_WINS, won, strict=True)]
        assert tally(attic, game, "played") == [1, 1, 1, 0]
        assert [FIRST_GAME in one["monsters"] for one in report["people"]] == [1, 0, 1, 0]
    assert attic["moves"] == {} and sum(tally(attic, "attic") + tally(attic, "gumgum")) > 2


def test_a_cut_leaves_the_first_releases_wins_whole_if_the_people_are_written_first(cut_in):
    """Its last game was counted, but the power went before that save was deleted."""
    ended = Match("attic", [PERSON, PERSON], 1, {"track": 8})
    while moves := ended.game.legal_moves():
        ended.play(moves[0])
    old = {"attic.wins": [3, 7, 0, 12], "attic.best": 41, "language": 1}
    files = save_of(ended) | settings_of(**old, **{"attic.counted": crc32(ended.moves, 1)})
    reports = cut_in(files, "first_name", "attic_result", "language")
    assert [one["formats"]["settings.sav"] for one in reports] == [1, 1, 2]
    for report in reports:
        assert tally(report, "attic") == tally(report, "attic", "played") == [3, 7, 0, 12]
        assert report["people"][0]["games"]["attic"]["bests"] == {"1": 41}
    assert reports[-1]["moves"] == {}


def test_a_cut_while_a_very_long_save_of_format_1_is_opened_loses_no_move(cut_in):
    match = Match("gumgum", [PERSON, PERSON], 1, {})
    while len(match.moves) < 1100:
        match.play(min(match.game.legal_moves()))
        match.game.board.scores[:] = bytes(4)  # so that it does not end
    (report,) = cut_in(save_of(match) | settings_of(), "long_save")
    assert (report["formats"]["gumgum.sav"], report["moves"]) == (2, {"gumgum": list(match.moves)})
