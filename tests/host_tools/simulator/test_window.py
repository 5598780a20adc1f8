import json

import pygame
import pytest
from PIL import Image

from host_tools import boards, cli
from host_tools.simulator import Handheld, film, saves
from host_tools.simulator.window import Closed, Window


def run_window(handheld, keys, scale=2):
    """Press each key for four frames, and return what the window shows at the end."""
    script = [(kind, key) for key in keys for kind in (pygame.KEYDOWN, pygame.KEYUP)]
    shown = []
    due = [300]

    def on_frame():
        if handheld.clock.now < due[0]:
            return
        due[0] = handheld.clock.now + 60
        if not script:
            surface = pygame.display.get_surface()
            shown.append(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))
            raise Closed
        kind, key = script.pop(0)
        pygame.event.post(pygame.event.Event(kind, key=key))

    Window(handheld, scale, on_frame).run()
    return shown[0]


@pytest.mark.parametrize("board", ["waveshare_13", "pico_display_2"])
def test_keys_work_and_the_window_shows_whole_pixels_with_a_legend(board):
    handheld = Handheld(boards.load(board))
    shown = run_window(handheld, [pygame.K_RETURN, pygame.K_DOWN, pygame.K_a])
    twin = Handheld(boards.load(board)).power_on()
    twin.press("confirm", "next", "confirm")
    expected = twin.image().resize((2 * handheld.board.width, 480), Image.Resampling.NEAREST)
    assert shown.crop((0, 0, *expected.size)) == expected
    assert len(shown.crop((0, 480, *shown.size)).getcolors()) > 1


def test_saves_outlast_the_window(tmp_path):
    for expected in ("menus.shelf", "attic.play"):
        handheld = Handheld()
        saves.mirror(handheld.flash, tmp_path)
        handheld.power_on().press("confirm")
        assert handheld.screen_name == expected
        handheld.press("confirm", "confirm", "confirm")


def test_play_runs_and_says_when_there_is_no_screen(tmp_path, capsys):
    assert cli.main(["play", "--frames", "20", "--saves", str(tmp_path)]) == 0
    assert cli.main(["play", "--saves", str(tmp_path)]) == 2
    assert "no screen" in capsys.readouterr().err


@pytest.mark.parametrize(("game", "moves"), [("attic", [13, 3]), ("gumgum", [0])])
def test_replay_films_a_record_without_changing_a_colour(tmp_path, game, moves):
    record = {"format": 1, "game": game, "players": 2, "seed": 7, "options": {}, "moves": moves}
    (tmp_path / "r.json").write_text(json.dumps(record))
    assert cli.main(["replay", str(tmp_path / "r.json"), "--gif", str(tmp_path / "r.gif")]) == 0
    *_, last = film.frames(record)
    with Image.open(tmp_path / "r.gif") as gif:
        assert gif.n_frames > 8
        gif.seek(gif.n_frames - 1)
        assert gif.convert("RGB").tobytes() == last.tobytes()
