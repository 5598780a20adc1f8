"""The whole firmware on real MicroPython, under rough use."""

import json
from binascii import crc32
from pathlib import Path

import pytest

from host_tools.bench import scenarios
from host_tools.build.program import program
from host_tools.simulator import Handheld
from shared_rules.game import PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import desktop
from tests.firmware.table import dictionary_of, save_of, settings_of

pytestmark = pytest.mark.micropython

RELEASED = Path(__file__).parent / "released"
EVERY_SCREEN = 8_000  # events, in which the monkey's tour gets there
IN_EVERY_LANGUAGE = 40_000
OLD_WINS = [0, 1, 0, 0]  # of each game, in its settings
FIRST_GAME = 0  # the album's monster for that


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.mark.parametrize(
    ("board", "seed", "events"),
    [
        ("waveshare_13", 1, 8_000),
        soak("pico_explorer", 2, 4_000),
        soak("waveshare_13", 3, 50_000),
        soak("picoboy_color", 4, 50_000),
        soak("pico_display_2", 5, 50_000),
        soak("pico_explorer", 6, 50_000),
    ],
)
def test_random_buttons_and_touches_raise_nothing_and_every_screen_has_a_way_out(
    micropython, tmp_path, board, seed, events
):
    desktop.install_with_plan(tmp_path, board)
    languages = len(program().assets.languages)
    result = json.loads(desktop.run(micropython, tmp_path, "monkey.py", seed, events, languages))
    presses = result["presses"]
    print({name: result[name] for name in ("events", "bounces_in_writes", "ended")})
    print("presses in each language:", dict(sorted(presses.items())))
    assert all(result["visits"][f"{game}.play"] > events // 50 for game in GAMES)
    assert all(map(sum, zip(*presses.values(), strict=True))), "a language had no press"
    often = {name for name, count in result["visits"].items() if count > 30}
    assert often <= set(result["escaped"])
    if events >= EVERY_SCREEN:
        pressed = {name for name, counts in presses.items() if sum(counts)}
        assert pressed == set(result["escaped"]) == set(result["touches"]) == desktop.places()
    if events >= IN_EVERY_LANGUAGE:
        assert {name: counts for name, counts in presses.items() if not all(counts)} == {}
    assert sum(result["touches"].values()) > events // 10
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
        desktop.install(tmp_path, "waveshare_13", files)
        output = desktop.run(micropython, tmp_path, "family_cuts.py", request.param, *changes)
        reports = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
        assert [report["change"] for report in reports] == list(changes)
        for report in reports:
            print(report["change"], report["counts"])
            assert report["counts"]["kept_old"] > 0
        return reports

    return run


def of_release(number, *patterns):
    folder = RELEASED / str(number)
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    return {f"saves/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def tally(report, game, what="wins"):
    return [person["games"].get(game, {}).get(what, 0) for person in report["people"]]


def test_a_cut_in_a_change_of_people_or_language_leaves_it_made_or_not_made(cut_in):
    changes = ["first_language", "new_person", "first_name", "other_name", "deleted_person"]
    first, added, named, renamed, deleted, turned = cut_in({}, *changes, "language")
    assert [one["settings"]["language"] for one in (first, turned)] == ["fr", "nl"]
    assert [person["id"] for person in added["people"]] == [0, 1, 2, 3, 4]
    assert [one["people"][1]["name"] for one in (named, renamed)] == ["Zoé", "Zoéa"]
    assert [person["id"] for person in deleted["people"]] == [0, 1, 2, 4]


@pytest.mark.soak
def test_a_cut_in_a_change_of_the_large_family_leaves_it_made_or_not_made(cut_in):
    changes = ["deleted_person", "other_figure", "other_snack", "crash", "language"]
    deleted, changed, drawn, _, turned = cut_in(scenarios.large_family(), *changes)
    assert [person["id"] for person in deleted["people"]] == [0, 1, 2, 4, 5, 6, 7]
    assert (changed["people"][1]["figure"], turned["settings"]["language"]) == ("frog", "de")
    assert drawn["people"][1]["snack"] == "004c7e7d7e4c00"
    assert turned["people"][2:] == deleted["people"][2:]


@pytest.mark.soak
def test_a_cut_in_the_move_from_the_first_release_loses_no_win_and_doubles_none(cut_in):
    """Each result is cut with its album, its record and the end of its save."""
    files = of_release(1, "settings.sav", "attic.sav", "gumgum.sav")
    changes = ["language_in_a_game:attic", "result:gumgum", "new_game:attic", "result:attic"]
    turned, gumgum, begun, attic = cut_in(files, *changes)
    released = json.loads((RELEASED / "1" / "expected.json").read_text())["settings"]
    assert turned["settings"] == released | {"language": "es"}
    assert turned["formats"] == {"settings.sav": 3, "attic.sav": 3, "gumgum.sav": 1}
    assert tally(turned, "attic") == tally(turned, "gumgum") == tally(begun, "attic") == OLD_WINS
    assert (gumgum["formats"]["people.sav"], begun["moves"]) == (2, {"attic": []})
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
    old = {"attic.wins": [3, 7, 0, 12], "attic.best": 41, "language": 2}
    files = save_of(ended) | settings_of(**old, **{"attic.counted": crc32(ended.moves, 1)})
    reports = cut_in(files, "first_name", "result:attic", "language")
    assert [one["formats"]["settings.sav"] for one in reports] == [1, 1, 3]
    for report in reports:
        assert tally(report, "attic") == tally(report, "attic", "played") == [3, 7, 0, 12]
        assert report["people"][0]["games"]["attic"]["bests"] == {"1": 41}
    assert reports[-1]["moves"] == {}


def test_a_cut_while_a_very_long_save_of_format_1_is_opened_loses_no_move(cut_in):
    match = Match("gumgum", [PERSON, PERSON], 1, {})
    while len(match.moves) < 1100:
        match.play(min(match.game.legal_moves()))
        match.game.board.scores[:] = bytes(4)  # so that it does not end
    (report,) = cut_in(save_of(match) | settings_of(), "opened_save:gumgum")
    assert (report["formats"]["gumgum.sav"], report["moves"]) == (3, {"gumgum": list(match.moves)})


def test_a_cut_while_the_second_releases_people_and_settings_are_rewritten_loses_nothing(cut_in):
    files = of_release(2, "people.sav", "settings.sav")
    opened, turned = cut_in(files, "opened_people", "language")
    assert opened["formats"] == {"people.sav": 2, "settings.sav": 2}
    assert turned["formats"] == {"people.sav": 2, "settings.sav": 3}
    released = dictionary_of(files["saves/people.sav"])["people"]
    for field in ("id", "name", "figure", "monsters"):
        assert [one[field] for one in turned["people"]] == [one[field] for one in released]
    assert turned["settings"] | {"language": 0} == opened["settings"] | {"language": 0}


def test_a_cut_while_the_second_releases_saves_are_opened_or_replaced_loses_nothing(cut_in):
    released = json.loads((RELEASED / "2" / "expected.json").read_text())["saves"]
    files = of_release(2, "*.sav", "*.moves", "now/*.sav")
    changes = [f"opened_save:{slot}" for slot in released] + ["new_game:gumgum-solo"]
    *_, opened, begun = cut_in(files, *changes)
    assert opened["moves"] == {slot: save["moves"] for slot, save in released.items()}
    assert {opened["formats"][f"{slot}.sav"] for slot in released} == {3}
    assert begun["moves"] == opened["moves"] | {"gumgum-solo": []}


def test_a_cut_after_an_error_or_in_the_test_screen_spoils_no_file(cut_in):
    files = of_release(2, "*.sav", "*.moves", "now/*.sav")
    kept, given_up, once, twice = cut_in(files, *["safe_display"] * 2, *["crash:attic"] * 2)
    assert kept["formats"].keys() - given_up["formats"].keys() == {"cautious.sav"}
    assert once["moves"] == twice["moves"] | {"attic": kept["moves"]["attic"]}
    assert "attic" not in twice["moves"]  # the same position failed twice, so it is set aside


def test_a_cut_in_the_note_of_a_recap_or_the_tips_or_the_large_familys_result_is_harmless(cut_in):
    handheld = Handheld(files=scenarios.large_family())
    session = handheld.store(Match("attic", [PERSON] * 4, 1, {"track": 8}))
    for _ in range(5):
        session.play(session.match.game.legal_moves()[0])
    files = {name: data for name, data in handheld.flash.files.items() if name.startswith("saves/")}
    *_, counted = cut_in(files, "recap:attic", "tips:attic", "result:attic")
    assert tally(counted, "attic", "played") == [1235] * 4 + [1234] * 4
