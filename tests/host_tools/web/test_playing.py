import math
import random

import pytest

from host_tools import boards
from shared_rules.game import EXPERT, NOBODY, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import family, table
from tests.host_tools.web.phone import ALWAYS_LATE, Twins

pytestmark = pytest.mark.browser

RELOAD_AFTER_MOVES = 3


def begin(open_tab, game_id):
    """From the first screen, with nothing but a finger on the picture."""
    setup = {"players": [(PERSON, 0), (EXPERT, 0)], "wishes": table.SHORTEST[game_id]}
    saves = table.settings_of(pace=2, **{f"{game_id}.table": setup})
    twins = Twins(open_tab(saves=saves), saves=saves)
    for key in (family.PLAY, game_id, family.NEW, family.START):
        twins.assert_alike()
        twins.pick(key)
    return twins


def play_with_a_reload(twins, game_id, most_moves):
    dice, moves = random.Random(1), 0
    while twins.wait_for_a_choice() and moves < most_moves:
        twins.assert_alike()
        if moves == RELOAD_AFTER_MOVES:
            position = twins.screen.game.pack()
            twins.restart()
            twins.pick(game_id)
            assert twins.wait_for_a_choice() and twins.screen.game.pack() == position
        twins.pick(dice.choice(twins.screen.spots).key)
        moves += 1
    assert moves > RELOAD_AFTER_MOVES
    twins.assert_alike()


def go_from_the_winner_to_the_album(twins, game_id):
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


@pytest.mark.parametrize("game_id", GAMES)
def test_the_start_of_a_game_by_touch_with_a_reload_equals_the_simulator(open_tab, game_id):
    play_with_a_reload(begin(open_tab, game_id), game_id, RELOAD_AFTER_MOVES + 1)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_end_of_a_game_equals_the_simulator(open_tab, game_id):
    match, dice = Match(game_id, [PERSON, EXPERT], 1, table.SHORTEST[game_id]), random.Random(1)
    while match.game.to_move() != NOBODY:
        saves = table.save_of(match) | table.settings_of(pace=2)
        moves = match.think() if match.game.to_move() else [dice.choice(match.game.legal_moves())]
        *_, move = moves
        match.play(move)
    twins = Twins(open_tab(saves=saves), saves=saves)
    twins.pick(game_id)
    while twins.wait_for_a_choice():
        twins.pick(dice.choice(twins.screen.spots).key)
    go_from_the_winner_to_the_album(twins, game_id)


@pytest.mark.soak
@pytest.mark.parametrize("game_id", GAMES)
def test_a_whole_game_by_touch_with_a_reload_equals_the_simulator(open_tab, game_id):
    twins = begin(open_tab, game_id)
    play_with_a_reload(twins, game_id, math.inf)
    go_from_the_winner_to_the_album(twins, game_id)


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
    tab = open_tab(saves=saves, reduced_motion="reduce")

    def at_the_first_choice():
        tab.tap("confirm")
        tab.wait(3000)
        return tab.image()

    on_time = at_the_first_choice()
    tab.reload()
    tab.page.evaluate(f"() => {{ {ALWAYS_LATE} }}")
    assert at_the_first_choice() == on_time
