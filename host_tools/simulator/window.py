"""The simulator's window: the display scaled by a whole number, with the keys beneath it."""

import time
from collections.abc import Callable

import pygame

from host_tools.boards import Board
from host_tools.simulator.beeper import Beeper
from host_tools.simulator.handheld import Handheld

KEYS = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "confirm",
    pygame.K_SPACE: "confirm",
    pygame.K_BACKSPACE: "back",
    pygame.K_ESCAPE: "back",
    pygame.K_PAGEUP: "previous",
    pygame.K_PAGEDOWN: "next",
}
WITHOUT_A_STICK = {"up": "previous", "left": "previous", "down": "next", "right": "next"}
LEGEND_HEIGHT = 48
PAPER = (24, 24, 32)
FRAME_SECONDS = 1 / 60


class Closed(BaseException):
    """Ends the firmware as Ctrl-C does on the board: it is no error to report."""


def key_pins(board: Board) -> dict[int, int]:
    """The pin that each key pulls low. A button's own letter works too."""
    fitted = {button.action for button in board.buttons}
    pins = {
        key: board.pin_of(action if action in fitted else WITHOUT_A_STICK[action])
        for key, action in KEYS.items()
    }
    for button in board.buttons:
        if button.label:
            pins.setdefault(ord(button.label.lower()), button.pin)
    return pins


def legend(board: Board) -> list[str]:
    labels = {button.action: button.label for button in reversed(board.buttons)}
    return [
        f"{labels['confirm']} or Enter: confirm      {labels['back']} or Esc: back",
        f"Arrows: choose      {labels['previous']} / {labels['next']}: previous / next",
    ]


class Window:
    def __init__(self, handheld: Handheld, scale: int, on_frame: Callable[[], None]) -> None:
        pygame.display.init()
        pygame.font.init()
        self._handheld = handheld
        self._on_frame = on_frame
        board = handheld.board
        self._pins = key_pins(board)
        if not scale:
            scale = max(1, min(3, (pygame.display.get_desktop_sizes()[0][1] - 160) // board.height))
        size = (board.width * scale, board.height * scale + LEGEND_HEIGHT)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.display.set_caption(f"pocketgames: {board.name}")
        font = pygame.font.Font(None, 22 if scale > 1 else 16)
        self._legend = [font.render(line, True, (200, 200, 215)) for line in legend(board)]
        self._beeper = Beeper()
        self._shown: object = None
        self._due = time.monotonic()  # when the handheld's clock says that it is now
        self._painted = 0.0

    def run(self) -> None:
        """Run the firmware from power-on, until the window closes or the firmware crashes."""
        self._handheld.clock.on_sleep = self._sleep
        try:
            self._handheld.runtime.load("firmware.start").run()
            while True:  # the error's screen stays, as on the board
                self._handheld.clock.sleep_ms(20)
        except Closed:
            pass
        finally:
            pygame.quit()

    def _sleep(self, ms: int) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                raise Closed
            if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in self._pins:
                self._handheld.machine.drive(self._pins[event.key], event.type == pygame.KEYUP)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._shown = None
        self._beeper.sound(self._handheld.tone)
        now = time.monotonic()
        if now - self._painted >= FRAME_SECONDS * 0.75:
            self._painted = now
            self.paint()
            self._on_frame()
        self._due = max(self._due + ms / 1000, now - 0.05)  # a slow computer plays slower
        time.sleep(max(0.0, self._due - time.monotonic()))

    def paint(self) -> None:
        handheld = self._handheld
        state = (handheld.panel.pixels_written, handheld.panel.awake, handheld.brightness)
        if state == self._shown:
            return
        self._shown = state
        image = handheld.image()
        picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        # A monitor is dimmer than a backlight, so the usual setting is shown at full.
        level = round(255 * min(1.0, (handheld.brightness / 0.6) ** 0.3))
        picture.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
        surface = pygame.display.get_surface()
        assert surface is not None
        width, height = surface.get_width(), surface.get_height() - LEGEND_HEIGHT
        picture = pygame.transform.scale_by(
            picture, max(1, min(width // image.width, height // image.height))
        )
        surface.fill(PAPER)
        surface.blit(picture, picture.get_rect(center=(width // 2, height // 2)))
        for row, line in enumerate(self._legend):
            surface.blit(line, line.get_rect(midtop=(width // 2, height + 6 + 20 * row)))
        pygame.display.flip()
