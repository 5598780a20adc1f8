"""Which of a board's pins each control pulls low, in the window and on the web page alike."""

import dataclasses

from host_tools.boards import Board, Button
from host_tools.boards.model import ACTIONS

SPARE_PIN = 30  # past the chip's own, for a speaker that the board lacks
_INSTEAD = {
    **{"up": "previous", "left": "previous", "down": "next", "right": "next"},  # with no stick
    **{"previous": "up", "next": "down"},  # with a stick, and only A and B
}


def with_speaker(board: Board) -> Board:
    """A computer has sound, whatever the board."""
    return board if board.speaker is not None else dataclasses.replace(board, speaker=SPARE_PIN)


def fitted(board: Board) -> dict[str, Button]:
    """The first button for each action that the board has one for."""
    buttons: dict[str, Button] = {}
    for button in board.buttons:
        buttons.setdefault(button.action, button)
    return buttons


def corners(board: Board) -> dict[str, str]:
    """The corner of each action, if all lie at corners. The picture's margins then point there."""
    config = board.device_config()
    found = {board.buttons[number].action: corner for corner, number in config["corners"].items()}
    return found if found.keys() == fitted(board).keys() else {}


def nearest(board: Board) -> dict[str, str]:
    """For every action, the fitted one that does its work."""
    buttons = fitted(board)
    return {action: action if action in buttons else _INSTEAD[action] for action in ACTIONS}


def letters(board: Board) -> dict[str, str]:
    """The action of each label, as a small letter. A button's own letter works as its key."""
    return {
        button.label.lower(): action for action, button in fitted(board).items() if button.label
    }
