import random

import pytest

from host_tools import boards
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import family, table
from tests.host_tools.web.phone import ALWAYS_LATE, Twins

pytestmark = pytest.mark.browser

RELOAD_AFTER_MOVES = 3


@pytest.mark.parametrize("game_id", GAMES)
def test_a_whole_game_by_touch_with_a_reload_equals_the_simulator(open_tab, game_id):
    """From the first screen to the album, with nothing but a finger on the picture."""
    setup = {"players": [(PERSON, 0), (EXPERT, 0)], "wishes": table.SHORTEST[game_id]}
    saves = table.settings_of(pace=2, **{f"{game_id}.table": setup})
    twins = Twins(open_tab(saves=saves), saves=saves)
    for key in (family.PLAY, game_id, family.NEW, family.START):
        twins.assert_alike()
        twins.pick(key)
    dice, moves = random.Random(1), 0
    while twins.wait_for_a_choice():
        twins.assert_alike()
        if moves == RELOAD_AFTER_MOVES:
            position = twins.screen.game.pack()
            twins.restart()
            twins.pick(game_id)
            assert twins.wait_for_a_choice() and twins.screen.game.pack() == position
        twins.pick(dice.choice(twins.screen.spots).key)
        moves += 1
    assert moves > RELOAD_AFTER_MOVES
    while twins.screen_name != "setup.again":
        twins.run(1500)
        twins.assert_alike()
        twins.touch(120, 232)
    for key in (family.HOME, family.ALBUM, 0):
        twins.pick(key)
    assert twins.screen_name.startswith("album.") and family.read_people(twins)
    twins.assert_alike()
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
    twins.touch(2, 120)  # the first row's far end, wherever the panel has the picture
    twins.press("next", "previous")
    twins.assert_alike()
    for _ in range(12):  # through the menus, into a new game
        if not table.is_playing(twins):
            twins.press("confirm")
    assert table.is_playing(twins)
    twins.assert_alike()


def test_a_slow_phone_loses_no_part_of_the_picture_to_the_narrator(open_tab):
    """Each of its frames has time for one step, so some end with the picture still to be drawn."""
    saves = table.save_of(Match("attic", [PERSON, PERSON], 1, {})) | table.settings_of()
    pictures = []
    for script in ("", ALWAYS_LATE):
        tab = open_tab(saves=saves, script=script, reduced_motion="reduce")
        tab.tap("confirm")
        tab.wait(3000)
        pictures.append(tab.image())
    assert pictures[0] == pictures[1]
