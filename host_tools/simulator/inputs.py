"""Turns keys, clicks and gamepads into presses of the board's buttons."""

from collections.abc import Callable, Hashable

import pygame
from pygame._sdl2 import controller

from host_tools.boards import Board
from host_tools.simulator import controls

KEYS = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "confirm",
    pygame.K_KP_ENTER: "confirm",
    pygame.K_SPACE: "confirm",
    pygame.K_BACKSPACE: "back",
    pygame.K_ESCAPE: "back",
    pygame.K_PAGEUP: "previous",
    pygame.K_PAGEDOWN: "next",
}
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "confirm",
    pygame.CONTROLLER_BUTTON_B: "back",
    pygame.CONTROLLER_BUTTON_START: "back",  # which pauses
    pygame.CONTROLLER_BUTTON_X: "previous",
    pygame.CONTROLLER_BUTTON_Y: "next",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "previous",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "next",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
FULL_REACH = 32767
# A stick must come well back before it counts again, or a shaking thumb would press twice.
PUSHED, RETURNED = 0.6, 0.35


class Presses:
    """Several holders may hold one button. It is up when the last of them lets go."""

    def __init__(self, board: Board, on_edge: Callable[[str, bool], None]) -> None:
        self._on_edge = on_edge
        self._nearest = controls.nearest(board)
        self._holders: dict[Hashable, str] = {}

    @property
    def down(self) -> frozenset[str]:
        return frozenset(self._holders.values())

    def set(self, holder: Hashable, action: str | None) -> None:
        """Say what that key, mouse or stick holds from now on, if anything."""
        before = self.down
        self._holders.pop(holder, None)
        if action:
            self._holders[holder] = self._nearest[action]
        for changed in (*before - self.down, *self.down - before):
            self._on_edge(changed, changed not in before)

    def release_all(self) -> None:
        for holder in list(self._holders):
            self.set(holder, None)


class Inputs:
    """The keyboard, and every gamepad that SDL knows the layout of."""

    def __init__(self, board: Board, presses: Presses) -> None:
        controller.init()
        self._presses = presses
        self._keys = {ord(key): action for key, action in controls.letters(board).items()} | KEYS
        self._pads: list[controller.Controller] = []  # only an open one sends events
        self._leaning: dict[Hashable, str | None] = {}

    def take(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            action = self._keys.get(event.key) if event.type == pygame.KEYDOWN else None
            self._presses.set(("key", event.key), action)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            action = PAD_BUTTONS.get(event.button) if is_down else None
            self._presses.set(("pad", event.instance_id, event.button), action)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in AXES:
            self._lean(("stick", event.instance_id), AXES[event.axis], event.value / FULL_REACH)
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._presses.release_all()
            self._leaning.clear()

    def _open(self, index: int) -> None:
        try:
            self._pads.append(controller.Controller(index))
        except pygame.error:
            return  # it was pulled out again at once

    def _lean(self, stick: Hashable, ways: tuple[str, str], reach: float) -> None:
        """A stick presses one way at a time, so that a slanted push is not two presses."""
        way, now = ways[reach > 0], self._leaning.get(stick)
        if now in ways and (now != way or abs(reach) <= RETURNED):
            now = None
        if now is None and abs(reach) >= PUSHED:
            now = way
        self._leaning[stick] = now
        self._presses.set(stick, now)
