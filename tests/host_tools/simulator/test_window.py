import pygame
import pytest
from PIL import Image

from host_tools import boards, cli
from host_tools.simulator import case
from tests.firmware import family, table
from tests.host_tools.simulator.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "saves")


def enlarged(image, times):
    return image.resize((times * image.width, times * image.height), Image.Resampling.NEAREST)


@pytest.mark.parametrize("board", ["waveshare_13", "pico_display_2", "picoboy_color"])
def test_keys_work_and_the_window_shows_whole_pixels(tmp_path, board):
    desk = Desk(tmp_path, board)
    desk.keys(pygame.K_KP_ENTER, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_a)
    twin = table.switched_on(board, table.settings_of())
    twin.press("confirm", "next", "confirm")
    assert desk.handheld.screen_name == twin.screen_name == "menus.game"
    assert desk.picture() == enlarged(twin.image(), 2)


@pytest.mark.parametrize("board", boards.names())
def test_a_click_on_each_button_pulls_its_pin_low(tmp_path, board):
    desk = Desk(tmp_path, board)
    buttons, levels = desk.window.case.buttons, desk.handheld.machine.levels
    assert buttons.keys() == {button.action for button in desk.handheld.board.buttons}
    for action, place in buttons.items():
        pin = desk.handheld.board.pin_of(action)
        assert desk.window.frame.get_surface().get_rect().contains(place)
        assert not place.colliderect(desk.window.case.picture)
        desk.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=place.center)
        desk.wait(32)
        assert not levels[pin]
        desk.post(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(0, 0))
        desk.wait(32)
        assert levels[pin]


@pytest.mark.parametrize("board", ["waveshare_13", "pico_display_2"])
def test_the_mouse_chooses_in_the_picture_and_a_name_is_typed(tmp_path, board):
    desk = Desk(tmp_path, board)
    picture = desk.window.case.picture
    for key in (family.PLAYERS, 0, family.RENAME, "b"):
        x, y, _, _ = desk.handheld.screen.spots[table.keys(desk.handheld).index(key)].box
        corner = picture.centerx + 2 * (x - 120), picture.centery + 2 * (y - 120)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            desk.post(kind, button=pygame.BUTTON_LEFT, pos=corner)
        desk.wait(400)
    for letter in "ax":  # both are also the keys of buttons
        desk.post(pygame.KEYDOWN, key=ord(letter), unicode=letter)
    desk.wait(64)
    assert desk.handheld.screen.name == "Bax"


def test_buttons_lie_at_the_corners_that_the_pictures_margins_point_to(tmp_path):
    places = Desk(tmp_path, "pico_display_2").window.case.buttons
    a, b, x, y = (places[action] for action in ("confirm", "back", "previous", "next"))
    assert a.x == b.x < x.x == y.x and a.y == x.y < b.y == y.y


def test_presses_within_one_frame_all_count_in_their_order(desk):
    for key in (pygame.K_DOWN, pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN):
        desk.post(pygame.KEYDOWN, key=key)
        desk.post(pygame.KEYUP, key=key)
    desk.wait(320)
    assert desk.handheld.screen_name == "menus.settings"


def test_a_gamepad_presses_once_for_each_push_of_a_shaking_stick(desk):
    across, down = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY
    for axis, reach in [
        (down, 0.3),
        (down, 0.7),
        (down, 0.5),
        (across, 0.7),
        (down, 0.7),
        (down, 0),
    ]:
        desk.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=round(reach * 32767))
        desk.wait(32)
    assert desk.handheld.screen.cursor == 1
    for button in (pygame.CONTROLLER_BUTTON_DPAD_UP, pygame.CONTROLLER_BUTTON_A):
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            desk.post(kind, instance_id=0, button=button)
        desk.wait(64)
    assert desk.handheld.screen_name == "menus.shelf"


def test_a_gamepad_that_is_pulled_out_holds_nothing(desk):
    desk.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_DPAD_DOWN)
    desk.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    desk.wait(960)
    assert desk.handheld.screen.cursor == 1


def test_full_screen_enlarges_by_a_whole_number_and_comes_back(desk):
    size, desktop = desk.screenshot().size, pygame.display.get_desktop_sizes()[0]
    desk.keys(pygame.K_F11)
    assert desk.screenshot().size == desktop != size
    scale = case.scale_for(desk.handheld.board, *desktop)
    assert desk.picture() == enlarged(desk.handheld.image(), scale)
    desk.keys(pygame.K_F11)
    assert desk.screenshot().size == size


def test_a_screenshot_is_the_panel_and_replaces_no_file(desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "screenshot-1.png").write_text("mine")
    desk.keys(pygame.K_RETURN, pygame.K_F12)
    with Image.open(tmp_path / "screenshot-2.png") as shot:
        assert shot.tobytes() == desk.handheld.image().tobytes()
    assert (tmp_path / "screenshot-1.png").read_text() == "mine"
    assert "screenshot-2.png" in desk.window.note


def test_play_runs_and_says_when_there_is_no_screen(tmp_path, capsys):
    assert cli.main(["play", "--frames", "5", "--saves", str(tmp_path)]) == 0
    assert cli.main(["play", "--saves", str(tmp_path)]) == 2
    assert "no screen" in capsys.readouterr().err
