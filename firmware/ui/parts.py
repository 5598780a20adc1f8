"""What several menus draw."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.ui import widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Character
    from firmware.ui.screen import Box

BOARD_HEIGHT = 74
BOARD_PICTURE_X = 30  # of its centre
BOARD_TEXT_X = 58
FIGURE_PITCH = 12


def heading(what: "int | bytes") -> None:
    widgets.label(what, MIDDLE, 4, WHITE, text.CENTRED)


def board(sentence: int, picture: int, who: bytes = b"") -> None:
    """A [card] text beside a picture, at the top. Unlike a card, it has no cursor's frame."""
    canvas.fill(0, 2, SIZE, BOARD_HEIGHT - 4, INK)
    if picture:
        widgets.centred(picture, BOARD_PICTURE_X, BOARD_HEIGHT // 2, True)
    if sentence:
        top = (BOARD_HEIGHT - text.height(sentence)) // 2
        text.write(sentence, BOARD_TEXT_X, top, WHITE, who=who)


def tile(box: "Box", is_here: bool) -> None:
    """A dark panel, in a yellow frame if the cursor is on it."""
    x, y, width, height = box
    if is_here:
        widgets.panel(x, y, width, height, YELLOW)
    widgets.panel(x + 2, y + 2, width - 4, height - 4, INK)


def players(cast: "list[Character]", right: int, y: int) -> None:
    """At the end of a row: the figures of those whose game it is."""
    x = right - FIGURE_PITCH * len(cast) - 4
    for character in cast:
        canvas.draw(character.figure, x, y - 2)
        x += FIGURE_PITCH
