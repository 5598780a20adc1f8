"""The attic's tips. Each is a strip of pictures for the child, over words for whoever can read."""

from firmware.graphics import assets, canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.ui import icons, widgets
from firmware.ui.widgets import CARD_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Sitter

    # Sprites to draw from left to right. Of a pair, the second lies on the first. Of three, the
    # second has slid half off the first, and the third is pushing it.
    Strip = tuple["int | tuple[int, ...]", ...]

GOAL = 0
SEARCHING = 1
HUNGRY = 2
FEEDING = 3
BURPING = 4
BONE = 5
MARKS = 6
LASTING = 7
PEEKING = 8

LESSONS = {
    SEARCHING: (words("attic.searching"), sprite("attic.junk")),
    HUNGRY: (words("attic.hungry"), sprite("attic.heart.full")),
    FEEDING: (words("attic.feeding"), sprite("attic.snack")),
    BURPING: (words("attic.burping"), sprite("attic.burp.cloud")),
    BONE: (words("attic.bone"), sprite("attic.pit.chewing")),
    GOAL: (words("attic.goal"), sprite("attic.pit.barking")),
    MARKS: (words("attic.marks"), sprite("attic.mark")),
    LASTING: (words("attic.lasting"), icons.SOLO),
    PEEKING: (words("attic.peeking"), icons.EYE),
}

STRIP_HEIGHT = 38
SMALL = 24
SPACE = 4
THEN = icons.POINT_RIGHT
LOWER = 6  # than the middle of the first of a pair: that is where a monster has its mouth
SLID = 22
LEAD = SLID + 16  # the room that sliding junk and its arrow take, left of what it covered


def strips(sitter: "Sitter", seat: int, cell: int) -> "dict[int, Strip]":
    """Each tip's pictures by its words, with that player and the monster of that cell."""
    monster, junk = sprite("attic.monster") + cell, sprite("attic.junk")
    snack, heart = sprite("attic.snack") + seat, sprite("attic.heart.full")
    figure, glad = sitter.figure, sitter.cheering_figure
    fed, window = (monster, snack), sprite("attic.window.lit")
    bone, cross = sprite("attic.bone"), sprite("attic.cross")
    barking, burp = sprite("attic.pit.barking"), sprite("attic.burp.cloud")
    return {
        words("attic.searching"): ((monster, junk, sprite("attic.hand")), THEN, monster, heart),
        words("attic.hungry"): (monster, heart, THEN, glad, sprite("common.icon.tick")),
        words("attic.feeding"): (figure, snack, THEN, fed, icons.BRAIN),
        words("attic.burping"): (fed, burp, THEN, figure, window, barking),
        words("attic.bone"): (barking, bone, THEN, sprite("attic.pit.chewing")),
        words("attic.goal"): (figure, window, barking, THEN, cross),
        words("attic.marks"): ((junk, sprite("attic.mark")), THEN, fed, burp),
        words("attic.lasting"): (monster, heart, THEN, icons.TROPHY),
        words("attic.peeking"): (icons.EYE, monster, THEN, junk, icons.BRAIN),
    }


def draw_card(sentence: int, strip: "Strip", y: int) -> None:
    canvas.fill(0, y, SIZE, CARD_HEIGHT, INK)
    widgets.panel(0, y, SIZE, CARD_HEIGHT, YELLOW)
    widgets.panel(2, y + 1, SIZE - 4, CARD_HEIGHT - 2, BACKDROP)
    if canvas.sees(0, y, SIZE, STRIP_HEIGHT + 2):
        _draw_strip(strip, y + 2 + STRIP_HEIGHT // 2)
    text.write(sentence, MIDDLE, y + 54 - text.height(sentence) // 2, WHITE, text.CENTRED)


def _draw_strip(strip: "Strip", y: int) -> None:
    x = MIDDLE + SPACE // 2
    for item in strip:
        x -= (_lead(item) + _width(item if isinstance(item, int) else item[0]) + SPACE) // 2
    for item in strip:
        x += _lead(item)
        picture = item if isinstance(item, int) else item[0]
        width, height = _width(picture), _height(picture)
        if picture == THEN:
            canvas.tinted(picture, x + width // 4, y - height // 4, YELLOW)
        elif height == _own_height(picture):
            canvas.draw(picture, x, y - height // 2)
        else:
            canvas.stretched(picture, x, y - height // 2, width, height)
        if not isinstance(item, int):
            _draw_on_top(item, x, y, width)
        x += width + SPACE


def _draw_on_top(pile: "tuple[int, ...]", x: int, y: int, width: int) -> None:
    top = y - _own_height(pile[1]) // 2
    if _lead(pile):
        canvas.draw(pile[1], x - SLID, top)
        canvas.tinted(icons.POINT_LEFT, x - LEAD, y - 6, WHITE)
        canvas.draw(pile[2], x - SLID - 4, y - 4)
    else:
        canvas.draw(pile[1], x + (width - _own_width(pile[1])) // 2, top + LOWER)


def _lead(item: "int | tuple[int, ...]") -> int:
    return 0 if isinstance(item, int) or len(item) == 2 else LEAD


def _height(picture: int) -> int:
    """A small picture is doubled, as far as there is room."""
    own = _own_height(picture)
    return own if own > SMALL else min(2 * own, STRIP_HEIGHT)


def _width(picture: int) -> int:
    return _own_width(picture) * _height(picture) // _own_height(picture) + 1 & ~1


def _own_width(picture: int) -> int:
    return 2 * assets.cache[assets.load(picture) + canvas.SPRITE_STRIDE]


def _own_height(picture: int) -> int:
    return assets.cache[assets.load(picture) + canvas.SPRITE_HEIGHT]
