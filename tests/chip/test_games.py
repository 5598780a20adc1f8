"""The one-file UF2 with no USB host, played by its buttons beside the simulator."""

import json
import random
import re

import pytest

from host_tools import boards, cli, records, uf2
from host_tools.build import build, program
from shared_rules.game import PERSON
from shared_rules.gumgum import layout
from shared_rules.match import Match
from tests.chip.side_by_side import SideBySide
from tests.firmware.family import NEW, PLAY, START, table_of
from tests.firmware.table import is_playing, resumed, save_of, settings_of
from tests.sweeps import first_then_soak

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

TWO_PEOPLE = [PERSON, 0], [PERSON, 1]


def test_the_commands_uf2_asks_for_a_language_and_shows_the_title(tmp_path):
    assert cli.main(["uf2", "-o", str(tmp_path / "games.uf2")]) == 0
    both = SideBySide(emulator.Chip(boards.load(), (tmp_path / "games.uf2").read_bytes()))
    both.press("next", "confirm", "confirm")
    assert both.simulator.screen_name == "menus.shelf"


@pytest.mark.soak
def test_a_whole_attic_game_from_the_title_to_the_last_page():
    board, saves = boards.load(), table_of("attic", *TWO_PEOPLE, track=8, first=0, monster=12)
    both = SideBySide(emulator.Chip(board, uf2.make(build(board) | saves)), saves)
    simulator = both.simulator
    both.pick(PLAY)
    both.press("confirm")
    both.pick(NEW)
    assert simulator.screen.spots[simulator.screen.cursor].key == START
    both.chip.press("confirm")  # the chip draws a seed of its own, and the simulator gets the same
    both.chip.run(4000)
    simulator.seed = resumed(both.chip.files(), "attic").match.seed
    simulator.press("confirm")
    game = simulator.screen.game
    while is_playing(simulator):  # the fullest mouth, to keep it short
        both.play(max(game.legal_moves(), key=game.mouth))
    *_, end = records.replay(json.loads(both.chip.files()["saves/attic.json"]))
    assert end["position"]["winners"] == game.winners() != []
    while simulator.screen_name != "setup.again":
        both.press("confirm")


@pytest.mark.soak
def test_gumgum_past_its_first_scoring_on_four_buttons():
    board, dice = boards.load("pico_display_2"), random.Random(1)
    saves = save_of(Match("gumgum", [PERSON] * 2, 2, {"machine": "starter"})) | settings_of(pace=2)
    both = SideBySide(emulator.Chip(board, uf2.make(build(board) | saves)), saves)
    both.press("confirm")
    screen = both.simulator.screen
    tell, told = screen.script, []
    screen.script = lambda events: (told.extend(event[0] for event in events), tell(events))[1]
    while layout.SCORED not in told:
        both.pick(dice.choice([spot.key for spot in screen.spots if type(spot.key) is bytes]))
    assert resumed(both.chip.files(), "gumgum").match.pack() == screen.match.pack()


def test_a_call_by_keyword_works_and_an_error_is_logged_with_its_file_line_and_build():
    main = b"""
import sys
sys.path.insert(0, "/pocketgames")
from firmware.boot import crash, start
from shared_rules.match import Match
match = Match(game_id="attic", seats=[0, 0], seed=1, options={})
try:
    match.play(move=99)
except ValueError as error:
    crash.report(error, display=start.drivers()[0])
"""
    board = boards.load()
    chip = emulator.Chip(board, uf2.make(build(board) | {"main.py": main}))
    chip.run(2000)
    log = chip.files()["saves/crash.log"].decode()
    assert log.startswith(f"== pocketgames {program.build_name(program.sources())}\n")
    *_, (path, line) = re.findall(r'File "(.*)", line (\d+)', log)
    assert path == "shared_rules/attic/rules.py"
    source = program.sources()["shared_rules.attic.rules"].split("\n")
    assert "illegal move" in source[int(line) - 1]


def test_a_first_release_save_of_12000_moves_ends_on_the_chip():
    match = Match("gumgum", [PERSON, PERSON], 1, {"target": 20})
    while match.game.legal_moves():
        match.play(match.game.legal_moves()[-1])
    match.moves[:0] = bytes(12_000 - len(match.moves))  # only their number matters here
    board = boards.load()
    chip = emulator.Chip(board, uf2.make(build(board) | save_of(match) | settings_of()))
    chip.run(1500)
    chip.press("confirm")
    chip.run_until(lambda: "saves/gumgum.sav" not in chip.files(), 30_000, step_ms=1000)
    files = chip.files()
    assert json.loads(files["saves/gumgum.json"])["moves"] == list(match.moves)
    assert not [name for name in files if name.endswith((".kept", ".log"))]


@pytest.mark.parametrize("game_id", first_then_soak(1, ["attic", "gumgum"]))
def test_the_chip_settles_on_a_screen_that_only_idles_and_not_before(game_id):
    board, saves = boards.load(), save_of(Match(game_id, [PERSON] * 2, 1, {})) | settings_of()
    chip = emulator.Chip(board, uf2.make(build(board) | saves))
    chip.settle(limit_ms=3000)
    assert chip.backlight and chip.panel.pixels_written >= 240 * 240
    chip.press("confirm")
    chip.settle(2600, limit_ms=12_000)
    assert chip.panel.pixels_written >= 3 * 240 * 240  # the loading screen, and then the game
