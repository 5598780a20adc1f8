"""The window: runs a device in real time, shows it, and builds it anew when a source changes."""

import io
import itertools
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import pygame

from host_tools import outputs
from host_tools.boards import Board
from host_tools.errors import UserError
from host_tools.simulator import case
from host_tools.simulator.beeper import Beeper
from host_tools.simulator.inputs import Inputs, Presses
from host_tools.simulator.simulated import Simulated
from host_tools.simulator.watcher import Sources

if TYPE_CHECKING:  # the emulator need not be installed
    from host_tools.simulator.emulated import Emulated

Device: TypeAlias = "Simulated | Emulated"

FRAMES_A_SECOND = 60
LONGEST_FRAME_MS = 48  # after a hold-up the game goes on from where it was
WATCH_MS = 250
SHORTEST_MS = 20  # of a button's level; the firmware takes a quicker change for a bouncing contact
NOTE_MS = 4000
LARGEST_DEFAULT_SCALE = 3
DESKTOP_MARGIN = 160  # for the rim, the title bar and the task bar


def _is_letter(event: pygame.event.Event) -> bool:
    letter = getattr(event, "unicode", "")
    return len(letter) == 1 and letter.isprintable()


class Window:
    def __init__(self, board: Board, device: Device, sources: Sources, scale: int | None) -> None:
        pygame.display.init()
        pygame.font.init()
        self._board, self._device, self._sources = board, device, sources
        if not scale:
            width, height = pygame.display.get_desktop_sizes()[0]
            scale = case.scale_for(board, width, height - DESKTOP_MARGIN)
            scale = min(scale, LARGEST_DEFAULT_SCALE)
        size = case.size_for(board, scale)
        self.frame = pygame.Window(f"pocketgames: {board.name}", size, resizable=True)
        self.frame.minimum_size = case.size_for(board, 1)
        self.case = case.Case(board, size)
        self.is_open = True
        self.is_full_screen = False
        self.build_error = ""
        self.note = ""
        self._presses = Presses(board, self._set_button)
        self._inputs = Inputs(board, self._presses)
        self._beeper = Beeper()
        self._device_ms = 0.0
        self._free_at: dict[str, float] = {}  # when each button may change again
        self._note_left_ms = self._unwatched_ms = 0
        self._shown_case: object = None
        self._shown_picture: object = None

    def run(self, frames: int | None = None) -> None:
        """Until the window is closed, or for that many frames."""
        clock = pygame.time.Clock()
        for _ in itertools.islice(itertools.count(), frames):
            self.advance(min(clock.tick(FRAMES_A_SECOND), LONGEST_FRAME_MS))
            if not self.is_open:
                return

    def advance(self, ms: int) -> None:
        """One frame, in which that much time passes."""
        for event in pygame.event.get():
            self._take(event)
        self._device_ms += self._device.run(ms)
        self._beeper.sound(self._device.tone)
        self._unwatched_ms += ms
        if self._unwatched_ms >= WATCH_MS:
            self._unwatched_ms = 0
            if self._sources.have_changed():
                self._rebuild(in_place=True)
        self._note_left_ms -= ms
        if self._note_left_ms <= 0:
            self.note = ""
        self._paint()

    def _set_button(self, action: str, is_down: bool) -> None:
        while self._device_ms < self._free_at.get(action, 0):
            self._device_ms += self._device.run(SHORTEST_MS)
        self._free_at[action] = self._device_ms + SHORTEST_MS
        if self._device.error and is_down:
            self._rebuild(in_place=False)  # or a screen that crashes could never be left
        else:
            self._device.set_button(action, is_down)

    def _take(self, event: pygame.event.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif key == pygame.K_F11:
            self._toggle_full_screen()
        elif key == pygame.K_F12:
            self._take_screenshot()
        elif key and _is_letter(event) and self._device.point("type", event.unicode):
            return
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._presses.set("mouse", action := self.case.button_at(event.pos))
            if not action:
                self._device.point("down", *self.case.in_picture(event.pos))
        elif event.type == pygame.MOUSEMOTION:
            self._device.point("move", *self.case.in_picture(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._presses.set("mouse", None)
            self._device.point("up", *self.case.in_picture(event.pos))
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.case = case.Case(self._board, self.frame.size)
            self._shown_case = None
        else:
            self._inputs.take(event)

    def _toggle_full_screen(self) -> None:
        try:
            if self.is_full_screen:
                self.frame.set_windowed()
            else:
                self.frame.set_fullscreen(desktop=True)
        except pygame.error as error:
            self._tell(f"This desktop refuses full screen ({error}).")
        else:
            self.is_full_screen = not self.is_full_screen

    def _take_screenshot(self) -> None:
        names = (Path(f"screenshot-{number}.png") for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        picture = io.BytesIO()
        self._device.panel.image().save(picture, "PNG")
        try:
            outputs.create(path, picture.getvalue())
        except UserError as error:
            self._tell(str(error))
        else:
            self._tell(f"Wrote {path.resolve()}")

    def _rebuild(self, in_place: bool) -> None:
        self._beeper.sound(0)
        try:
            note = self._device.rebuild(in_place)
        except Exception as error:  # whatever a maker has half typed, the window stays
            is_explained = isinstance(error, UserError)
            text = str(error) if is_explained else "".join(traceback.format_exception_only(error))
            self.build_error = text.strip()
            print(f"pocketgames: {self.build_error}", file=sys.stderr)
        else:
            self.build_error = ""
            self._shown_picture = None
            self._tell(note)

    def _tell(self, note: str) -> None:
        self.note, self._note_left_ms = note, NOTE_MS
        if note:
            print(note, flush=True)

    def _paint(self) -> None:
        device, down = self._device, self._presses.down
        error = self.build_error or device.error
        shown_case = (down, error, self.note)
        shown_picture = (device.panel.pixels_written, device.panel.awake, device.brightness)
        if (shown_case, shown_picture) == (self._shown_case, self._shown_picture):
            return
        surface = self.frame.get_surface()
        if shown_case != self._shown_case:
            self.case.draw(surface, down)
        self._shown_case, self._shown_picture = shown_case, shown_picture
        image = device.panel.image()
        picture = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        # A monitor is dimmer than a backlight, so the usual setting is shown at full.
        level = round(255 * min(1.0, (device.brightness / 0.6) ** 0.3))
        picture.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(pygame.transform.scale_by(picture, self.case.scale), self.case.picture)
        if self.note:
            self.case.draw_message(surface, self.note, is_error=False)
        if error:
            self.case.draw_message(surface, error, is_error=True)
        self.frame.flip()
