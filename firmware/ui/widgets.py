"""Panels, cards and the bar that says what the buttons do."""

from array import array

from firmware.drivers.buttons import BACK, CONFIRM, NEXT, PREVIOUS, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SILVER, WHITE, YELLOW
from firmware.names import sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.ui.pointer import Pointer

NO_HINT = 0
HINTS_TOP = SIZE - text.LINE
KEY_WIDTH = 14

CARD_HEIGHT = 70
CARD_LOW = HINTS_TOP - CARD_HEIGHT
CARD_PICTURE_X = 28  # of its centre
CARD_TEXT_X = 57
CORNER = 4
SMALL = 24  # a picture of this size or less fits a row, and may be enlarged

hinted = array("H", (NO_HINT,) * 3)  # what `hints` was last given, for a wide panel's margins
pointer: "Pointer | None" = None  # while a finger or a mouse is in use, and no button
_labels: dict[int, bytes] = {}


def learn_labels(buttons: "Buttons") -> None:
    """Take each action's label from the first button that has it."""
    for action, letter in zip(buttons.actions, buttons.labels):
        _labels.setdefault(action, letter.encode())


def panel(x: int, y: int, width: int, height: int, colour: int) -> None:
    """A rectangle with round corners. `x` and `width` are even."""
    right, bottom = x + width - CORNER, y + height - CORNER
    canvas.fill(x, y + CORNER, width, height - 2 * CORNER, colour)
    canvas.fill(x + CORNER, y, width - 2 * CORNER, CORNER, colour)
    canvas.fill(x + CORNER, bottom, width - 2 * CORNER, CORNER, colour)
    canvas.tinted(sprite("common.corner"), x, y, colour)
    canvas.tinted(sprite("common.corner") + 1, right, y, colour)
    canvas.tinted(sprite("common.corner") + 2, x, bottom, colour)
    canvas.tinted(sprite("common.corner") + 3, right, bottom, colour)


def outline(x: int, y: int, width: int, height: int, thickness: int, colour: int) -> None:
    """A frame just inside the rectangle."""
    canvas.fill(x, y, width, thickness, colour)
    canvas.fill(x, y + height - thickness, width, thickness, colour)
    canvas.fill(x, y, thickness, height, colour)
    canvas.fill(x + width - thickness, y, thickness, height, colour)


def picture(first: int, strips: int, x: int, y: int) -> None:
    """A picture too large for one sprite, kept as strips 16 pixels high."""
    for strip in range(strips):
        if canvas.sees(x, y + 16 * strip, SIZE, 16):
            canvas.draw(first + strip, x, y + 16 * strip)


def centred(shown: int, x: int, y: int, enlarged: bool = False) -> None:
    """A sprite with its centre at that point. If `enlarged`, a small one is doubled."""
    width, height = canvas.width_of(shown), canvas.height_of(shown)
    if enlarged and width <= SMALL and height <= SMALL:
        canvas.zoomed(shown, x - width, y - height, 1)
    else:
        canvas.draw(shown, x - width // 2, y - height // 2)


def label(what: "int | bytes", x: int, y: int, colour: int, align: int = text.FROM_LEFT) -> None:
    """Words, or a name."""
    if isinstance(what, bytes):
        text.plain(what, x, y, colour, align)
    else:
        text.write(what, x, y, colour, align)


def card(sentence: int, illustration: int, y: int) -> None:
    """A sentence beside a sprite of up to 48 pixels. One of 24 or fewer is doubled."""
    if not canvas.sees(0, y, SIZE, CARD_HEIGHT):
        return
    canvas.fill(0, y, SIZE, CARD_HEIGHT, INK)
    panel(0, y, SIZE, CARD_HEIGHT, YELLOW)
    panel(2, y + 2, SIZE - 4, CARD_HEIGHT - 4, INK)
    middle = y + CARD_HEIGHT // 2
    centred(illustration, CARD_PICTURE_X, middle, True)
    text.write(sentence, CARD_TEXT_X, middle - text.height(sentence) // 2, WHITE)


def hints(move: int, confirm: int, back: int) -> None:
    """The bottom bar: a word, or NO_HINT, for the directions, for confirm and for back."""
    if not canvas.sees(0, HINTS_TOP, SIZE, text.LINE):
        return
    hinted[0], hinted[1] = move, confirm
    hinted[2] = back
    canvas.fill(0, HINTS_TOP, SIZE, text.LINE, INK)
    if move and pointer:
        pointer.draw_moves()
    elif move and UP in _labels:
        canvas.draw(sprite("common.stick"), 2, HINTS_TOP + 1)
        text.write(move, 4 + KEY_WIDTH, HINTS_TOP, SILVER)
    elif move:
        key(PREVIOUS, 0, HINTS_TOP + 1)
        _hint(NEXT, move, KEY_WIDTH)
    if confirm:
        _hint(CONFIRM, confirm, 88 if move else 2)
    if back:
        width = text.write(back, SIZE - 1, HINTS_TOP, SILVER, text.FROM_RIGHT)
        key(BACK, (SIZE - 3 - width - KEY_WIDTH) & ~1, HINTS_TOP + 1)


def forget_hints() -> None:
    hinted[0] = hinted[1] = hinted[2] = NO_HINT


def damage_hints() -> None:
    canvas.damage(0, HINTS_TOP, SIZE, text.LINE)


def key(action: int, x: int, y: int) -> None:
    """The button that does this."""
    if pointer:
        pointer.draw_sign(action, x, y)
    else:
        cap(_labels[action], x, y)


def cap(letter: bytes, x: int, y: int) -> None:
    """A button's cap, or the stick if it has no letter."""
    canvas.draw(sprite("common.key") if letter else sprite("common.stick"), x, y)
    text.plain(letter, x + 3, y - 1, INK)


def _hint(action: int, verb: int, x: int) -> None:
    key(action, x, HINTS_TOP + 1)
    text.write(verb, x + KEY_WIDTH + 2, HINTS_TOP, WHITE if action == CONFIRM else SILVER)
