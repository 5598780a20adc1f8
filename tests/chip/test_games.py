"""The one-file UF2 with no USB host, played by its buttons beside the simulator."""

import json
import random

import pytest

from host_tools import boards, cli, records
from host_tools.simulator import Handheld
from shared_rules.gumgum import layout
from shared_rules.unpacking import unpack
from tests.firmware.table import is_playing, presses_for

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

LONGEST_STILL_MS = 2600  # within an animation


class SideBySide:
    """Every press goes to both, and then their pictures must be the same."""

    def __init__(self, board_name, folder):
        image = folder / "games.uf2"
        assert cli.main(["uf2", "--board", board_name, "-o", str(image)]) == 0
        self.chip = emulator.Chip(boards.load(board_name), image.read_bytes())
        self.simulator = Handheld(self.chip.board).power_on()
        self.compared = 0
        self.compare(50)

    def compare(self, quiet_ms):
        self.chip.settle(quiet_ms, limit_ms=120_000)
        assert self.chip.panel.image() == self.simulator.image(), self.simulator.screen_name
        assert not self.chip.faults
        self.compared += 1

    def press(self, *actions):
        for action in actions:
            self.chip.press(action)
            self.simulator.tap(action)
            before = self.simulator.clock.now
            self.simulator.settle()
            self.compare(min(100 + self.simulator.clock.now - before, LONGEST_STILL_MS))

    def pick(self, key):
        screen = self.simulator.screen
        ahead = [row[2] for row in screen.rows].index(key) - screen.cursor
        self.press(*["next" if ahead > 0 else "previous"] * abs(ahead), "confirm")

    def start(self, game_id):
        """The chip draws a seed of its own. The simulator is given the same."""
        while self.simulator.screen.rows[self.simulator.screen.cursor][2] != -1:
            self.press("previous")
        self.chip.press("confirm")
        self.chip.settle()
        self.simulator.seed = self.saved(game_id).seed
        self.simulator.press("confirm")
        self.compare(50)

    def saved(self, game_id):
        return unpack(self.chip.files()[f"saves/{game_id}.sav"][9:-4])

    def play(self, move):
        self.press(*presses_for(self.simulator, move))


@pytest.mark.parametrize("board", ["waveshare_13", "pico_display_2"])
def test_a_whole_attic_game_and_then_gumgum_past_its_first_scoring(board, tmp_path):
    both, dice = SideBySide(board, tmp_path), random.Random(1)
    simulator = both.simulator
    both.press("confirm", "confirm")  # play, the attic
    both.pick(1)  # new game
    both.pick("track")
    both.press(*["previous"] * 8, "confirm")
    both.start("attic")
    game = simulator.screen.game
    assert game.track == 8
    while is_playing(simulator):  # the fullest mouth, to keep it short
        both.play(max(game.legal_moves(), key=game.mouth))
    assert simulator.screen_name == "menus.winner"
    *_, end = records.replay(json.loads(both.chip.files()["saves/attic.json"]))
    assert end["position"]["winners"] == simulator.screen.winners != []

    both.press("confirm", "next", "confirm", "confirm")  # the reveal, the memory score, what next
    both.pick(2)  # main menu
    both.press("confirm", "next", "confirm")  # play, GumGum
    both.pick(1)
    both.start("gumgum")
    screen = simulator.screen
    tell, told = screen.script, []
    screen.script = lambda events: (told.extend(event[0] for event in events), tell(events))
    while layout.SCORED not in told or screen.shown[layout.PHASE] == layout.SLIDE:
        is_offered = screen.shown[layout.PHASE] == layout.TAKE_OR_SKIP
        both.play(layout.TAKE if is_offered else dice.choice(screen.game.legal_moves()))
    assert both.saved("gumgum").pack() == screen.match.pack()
    assert both.compared > 60
