import random

import pytest

from host_tools import boards
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import table
from tests.host_tools.web.phone import Twins

pytestmark = pytest.mark.browser

RELOAD_AFTER_MOVES = 3


@pytest.mark.parametrize("game_id", GAMES)
def test_a_whole_game_by_touch_with_a_reload_equals_the_simulator(open_tab, game_id):
    match = Match(game_id, [PERSON, EXPERT], 1, table.SHORTEST.get(game_id, {}))
    saves = table.save_of(match) | table.settings_of(pace=2)
    twins = Twins(open_tab(saves=saves), saves=saves)
    twins.press("confirm")
    dice, moves = random.Random(1), 0
    while table.is_playing(twins):
        if twins.screen.is_choosing():
            table.play(twins, dice.choice(twins.screen.game.legal_moves()), hurry=False)
            moves += 1
            if moves == RELOAD_AFTER_MOVES:
                position = twins.screen.game.pack()
                twins.restart()
                twins.press("confirm")
                assert twins.screen.game.pack() == position
        else:
            table.wait_for_a_choice(twins, hurry=False)
        twins.assert_alike()
    assert moves > RELOAD_AFTER_MOVES
    assert twins.tab.stored().keys() == twins.saves().keys()
    assert f"saves/{game_id}.sav" not in twins.saves()


# Between them: a wide panel with four buttons, offsets and only A and B, an ILI9341, and a vsync.
UNLIKE = ("pico_display_2", "picoboy_color", "breadboard_ili9341", "picosystem")


@pytest.mark.parametrize(
    "board",
    [pytest.param(b, marks=() if b in UNLIKE else pytest.mark.soak) for b in boards.names()],
)
def test_every_board_shows_what_the_simulator_does(open_tab, board):
    twins = Twins(open_tab(board), board)
    twins.press("next", "previous")
    twins.assert_alike()
    for _ in range(12):  # through the menus, into a new game
        if not table.is_playing(twins):
            twins.press("confirm")
    assert table.is_playing(twins)
    twins.assert_alike()
