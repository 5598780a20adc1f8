"""Other panels and other buttons, in the simulator: they show the same games."""

import random

import numpy as np
import pytest

from host_tools import boards, paths
from host_tools.errors import UserError
from host_tools.simulator import Handheld
from shared_rules.registry import GAMES
from tests.firmware.table import new_game, play, settings_of, switched_on

INPUTS = paths.SOURCE / "tests" / "inputs"
FOUR_BUTTONS = {"confirm": 12, "back": 13, "previous": 14, "next": 15}
STICK_AND_TWO = {"confirm": 27, "back": 28, "up": 1, "down": 3, "left": 4, "right": 2}
SQUARE = "width = 240\nheight = 240\nmadctl = 0\n"


def board_file(folder, display, buttons=FOUR_BUTTONS):
    rows = ", ".join(f'{{ pin = {pin}, action = "{action}" }}' for action, pin in buttons.items())
    wires = "spi = 0\nsck = 18\nmosi = 19\ndc = 16\nreset = 20\ninvert = true\n"
    path = folder / "mine.toml"
    path.write_text(f'format = 1\nname = "x"\nbuttons = [{rows}]\n[display]\n{wires}{display}')
    return path


def picture_of(handheld):
    shown = handheld.image()
    left, top = ((side - 240) // 2 for side in shown.size)
    return shown.crop((left, top, left + 240, top + 240))


def make_moves(board, game_id, count=3):
    handheld, dice = new_game(game_id, board=board), random.Random(1)
    for number in range(count):
        move = dice.choice(handheld.screen.game.legal_moves())
        play(handheld, move)
        assert handheld.screen.match.moves[number] == move


@pytest.mark.parametrize("game_id", GAMES)
def test_a_stick_with_only_a_and_b_plays_on_a_panel_with_no_cs(tmp_path, game_id):
    make_moves(board_file(tmp_path, SQUARE, STICK_AND_TWO), game_id)


def test_the_board_files_that_makers_tried():
    for name in ("no_cs.toml", "stick_and_two.toml"):
        make_moves(INPUTS / name, "attic", 1)
    with pytest.raises(UserError, match=r"160×128 is too small. The games need 240×240"):
        boards.load(INPUTS / "too_small.toml")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "glass",
    [
        "width = 240\nheight = 241\nmadctl = 0xC0\ny_offset = 79",
        "width = 240\nheight = 284\nmadctl = 0",
        "width = 311\nheight = 240\nmadctl = 0xA0\nx_offset = 9",
    ],
)
def test_any_glass_shows_the_whole_picture_and_no_noise_around_it(tmp_path, glass, rotation):
    square = picture_of(switched_on(board_file(tmp_path, SQUARE)))
    handheld = switched_on(board_file(tmp_path, f"{glass}\nrotation = {rotation}"))
    assert picture_of(handheld) == square
    assert len(handheld.image().getcolors(1 << 17)) <= 17  # the palette, and black


def quarters(handheld):
    shown = np.asarray(handheld.image())
    return {
        f"{row}_{side}": shown[top : top + 120, left : left + 40].tobytes()
        for row, top in (("top", 0), ("bottom", 120))
        for side, left in (("left", 0), ("right", 280))
    }


def changed_quarters(before, after):
    return {name for name, pixels in quarters(after).items() if pixels != before[name]}


def test_a_margin_says_what_the_button_beside_it_does():
    handheld = switched_on("pico_display_2", settings_of())
    title = quarters(handheld)
    handheld.app.open("menus.settings")
    handheld.press("previous")
    assert "bottom_left" in changed_quarters(title, handheld)  # B has come to mean "back"
    assert not changed_quarters(title, handheld) & {"top_right", "bottom_right"}
    handheld.press("back")
    assert not changed_quarters(title, handheld)

    handheld.app.settings.language = 1
    handheld.app.apply_settings()
    handheld.settle()
    assert changed_quarters(title, handheld) >= {"top_right", "bottom_right"}  # "Wählen"


def test_a_margins_word_is_the_hints_own_turned_upright():
    handheld = switched_on("pico_display_2", settings_of())
    shown = np.asarray(handheld.image())
    in_margin = np.rot90((shown[32:78, 294:310] == 255).all(axis=2), -1)
    in_bar = (shown[224:240, 70:122] != shown[239, 279]).any(axis=2)
    columns = [np.flatnonzero(ink.any(axis=0)) for ink in (in_margin, in_bar)]
    margin, bar = (
        ink[:, c[0] : c[-1] + 1] for ink, c in zip((in_margin, in_bar), columns, strict=True)
    )
    assert margin.shape[1] > 30
    assert np.array_equal(margin, bar)


def held_at_power_on(action, files=None):
    handheld = Handheld(files=files)
    handheld.hold(action)
    handheld.power_on().settle()
    handheld.release(action)
    return handheld


def test_a_button_held_at_power_on_opens_the_test_screen_where_each_lights_up(picture):
    handheld = held_at_power_on("left")
    assert handheld.screen_name == "menus.selftest"
    handheld.press("confirm", "confirm", "next")
    handheld.hold("up")
    handheld.settle()
    picture("selftest", handheld.image())
    assert not any("cautious" in name for name in handheld.flash.files)
    handheld.press("back", "back")
    assert handheld.screen_name == "menus.title"


def test_the_test_screen_keeps_the_safe_settings_and_gives_them_up():
    def is_safe(handheld):
        return handheld.app.display.is_safe

    handheld = held_at_power_on("back")
    assert (handheld.screen_name, is_safe(handheld)) == ("menus.selftest", True)
    handheld.press("confirm")  # once is only a test of the button
    handheld.restart()
    assert not is_safe(handheld)

    for is_kept in (True, False):
        handheld = held_at_power_on("back", handheld.flash.files)
        handheld.press("confirm", "confirm")
        handheld.restart()
        assert (handheld.screen_name, is_safe(handheld)) == ("menus.title", is_kept)


def test_a_button_with_a_capacitor_across_it_does_not_count_as_held():
    """With 100 nF and the weakest pull-up, 80 kΩ, the pin reads low for about 8 ms."""
    handheld, waited = Handheld(files=settings_of()), []
    handheld.hold("back")

    def charge(ms):
        waited.append(ms)
        if sum(waited) >= 8:
            handheld.release("back")

    handheld.clock.on_sleep = charge
    handheld.power_on().settle()
    assert (handheld.screen_name, handheld.app.display.is_safe) == ("menus.title", False)
