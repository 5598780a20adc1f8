"""What several menus draw."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.menus.menu import HEADING_HEIGHT, draw_centred, draw_label
from firmware.ui import widgets

BOARD_HEIGHT = 74
BOARD_PICTURE_X = 30  # of its centre
BOARD_TEXT_X = 58


def heading(what: "int | bytes") -> None:
    if canvas.sees(0, 0, SIZE, HEADING_HEIGHT):
        draw_label(what, MIDDLE, 4, WHITE, text.CENTRED)


def board(sentence: int, picture: int, y: int = 0, who: bytes = b"") -> None:
    """A [card] text beside a picture, if one is given. Unlike a card, it has no cursor's frame."""
    if canvas.sees(0, y, SIZE, BOARD_HEIGHT):
        middle = y + BOARD_HEIGHT // 2
        canvas.fill(0, y + 2, SIZE, BOARD_HEIGHT - 4, INK)
        if picture:
            draw_centred(picture, BOARD_PICTURE_X, middle, True)
        if sentence:
            top = middle - text.height(sentence) // 2
            text.write(sentence, BOARD_TEXT_X, top, WHITE, text.FROM_LEFT, 0, who)


def tile(x: int, y: int, width: int, height: int, is_here: bool) -> None:
    """A dark panel, in a yellow frame if the cursor is on it."""
    if is_here:
        widgets.panel(x, y, width, height, YELLOW)
    widgets.panel(x + 2, y + 2, width - 4, height - 4, INK)
