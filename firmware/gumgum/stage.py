"""What GumGum's play screen shows: the strip, a backdrop, a caption and a list of props.

A prop is a picture with a place. Scenes are built from props between frames, and all
animation is two steps that change them, so no station needs drawing code of its own.
"""

from array import array

from firmware.graphics import assets, canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE, SPRITE_HEIGHT, SPRITE_STRIDE, damage, sees
from firmware.graphics.colours import BACKDROP, PINK, SEAT_COLOURS, WHITE, YELLOW
from firmware.gumgum import chart, stacks
from firmware.gumgum.names import (
    ASSET,
    BAND_TOP,
    BIG,
    BUTTONS_TOP,
    BUTTONS_Y,
    MAP,
    NO_PIPE,
    NUMBER,
    OWN_WIDTH,
    PIPE,
    ROW_PITCH,
    ROW_X,
    ROW_Y,
    SCENE_TOP,
    STACKS,
    STRIP,
    WORDS,
)
from firmware.names import sprite, tune
from firmware.ui import icons, sounds
from firmware.ui.play import END, PlayScreen, ease
from firmware.ui.widgets import HINTS_TOP
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from shared_rules.match import Match

    Prop = array[int]
    Motion = tuple[list[Prop], int, int]  # props, and how far they go across and down

# A prop's fields.
PICTURE = 0  # 0 hides it
X = 1
Y = 2
WIDTH = 3
HEIGHT = 4
TINT = 5

WORDS_REACH = 96  # further from the middle, a word would be cut off, so it is left out
HOP_MS = 100  # a thinking computer's figure bobs up and down


class Stage(PlayScreen):
    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.machine: bytes = self.game.machine
        self.shown: bytearray = self.game.view()  # as far as the events have been told
        self.asking = False  # whether the buttons are up
        self.backdrop = self.hop = self._eased = self._words = self._picture = 0
        self.cast: Any = None  # the props of this scene that a later event moves
        self.props: list[Prop] = []
        self.open(MAP)

    def open(self, backdrop: int, focus: int = NO_PIPE) -> None:
        """Clear the stage for a new scene."""
        if backdrop == PIPE == self.backdrop:
            damage(0, BAND_TOP, SIZE, BUTTONS_TOP - BAND_TOP)  # the player has not moved
        else:
            damage(0, 0, SIZE, HINTS_TOP)
            self._words = 0
        if backdrop == MAP:
            self.tints = chart.plan(self.machine, focus)
        self.backdrop = backdrop
        self.props = []

    def say(self, words: int, picture: int) -> None:
        """Set the caption. Over the map it has one line, in place of the slider."""
        self._words = words
        self._picture = picture
        damage(0, STRIP, SIZE, STRIP if self.backdrop == MAP else SCENE_TOP - STRIP)

    def put(self, picture: int, x: int, y: int, tint: int = PINK) -> "Prop":
        """Add a prop by its centre. In a scene that already shows, `touch` or move it."""
        if picture >= WORDS:
            width, height = 72, text.LINE
        else:
            head = assets.load(picture & ASSET)
            width, height = (
                2 * assets.cache[head + SPRITE_STRIDE],
                assets.cache[head + SPRITE_HEIGHT],
            )
        if picture & BIG:
            width, height = 2 * width, 2 * height
        prop = array("h", (picture, x - width // 2, y - height // 2, width, height, tint))
        self.props.append(prop)
        return prop

    def reveal(self, picture: int, x: int, y: int, tint: int = PINK) -> "Prop":
        """Add a prop that appears once the steps before it have run."""
        prop = self.put(picture, x, y, tint)
        prop[PICTURE] = 0
        self.change(prop, picture)
        return prop

    def change(self, prop: "Prop", picture: int, ms: int = 0, count: int = 0, of: int = 1) -> None:
        """Queue a new picture, or `count` frames on from it in a sheet that repeats after `of`."""
        self.add(self._change, ms, prop, (picture, count, of))

    def glide(self, ms: int, *motions: "Motion") -> None:
        """Queue motions that run together. Props that move as a group must lie in the band."""
        self.add(self._glide, ms, motions)

    def collect(self, prop: "Prop", gum: int) -> None:
        """Queue a gum's flight to its place in the active player's stack, or a lid's to its end."""
        self.wait(0, tune("E5 40 G5 40 C6 70"))
        x = ROW_X - 16 + ROW_PITCH * gum
        self.glide(400, ([prop], x - prop[X], BUTTONS_Y - 16 - prop[Y]))
        self.change(prop, 0)

    def award(self, points: int, x: int) -> None:
        self.reveal(BIG + (icons.CHEERING_FIGURE if points else icons.FIGURE) + self.seat, x, 100)
        self.reveal(sprite("gumgum.plus"), x - (22 if points > 9 else 14), 144)
        self.reveal(BIG + NUMBER + points, x + 4, 144, YELLOW)
        self.wait(
            1400, sounds.FANFARE if points > 2 else sounds.LESSON if points else sounds.REFUSE
        )

    def restack(self, seat: int, colours: list[int]) -> None:
        start = at.STACKS + at.COLOURS * seat
        self.shown[start : start + at.COLOURS] = bytes(colours) + bytes(at.COLOURS - len(colours))
        damage(0 if seat == self.seat else SIZE - OWN_WIDTH, 0, OWN_WIDTH, STRIP)
        y = ROW_Y + ROW_PITCH * seat if self.backdrop == STACKS else BUTTONS_Y
        damage(0, y - 12, SIZE, 24)

    def _change(self, progress: int, prop: "Prop", frames: "tuple[int, int, int]") -> None:
        slowing = END - (END - progress) * (END - progress) // END
        picture = frames[0] + frames[1] * slowing // END % frames[2]
        if picture != prop[PICTURE]:
            prop[PICTURE] = picture
            touch(prop)

    def _glide(self, progress: int, motions: "tuple[Motion, ...]", _: int) -> None:
        before = self._eased if progress else 0
        self._eased = now = ease(progress)
        for props, across, down in motions:
            dx = across * now // END - across * before // END
            dy = down * now // END - down * before // END
            if progress and not (dx or dy):
                continue
            if len(props) == 1:
                prop = props[0]
                x, y = prop[X] + min(dx, 0), prop[Y] + min(dy, 0)
                damage(x, y, prop[WIDTH] + abs(dx), prop[HEIGHT] + abs(dy))
            elif dx or dy:
                damage(0, BAND_TOP, SIZE, BUTTONS_TOP - BAND_TOP)
            for prop in props:
                prop[X] += dx
                prop[Y] += dy

    def ponder(self, ms: int) -> None:
        before = self.hop
        self.hop = (before + ms) % (2 * HOP_MS)
        if before // HOP_MS != self.hop // HOP_MS:
            damage(0, 0, 20, STRIP)

    def paint(self) -> None:
        canvas.fill(0, STRIP, SIZE, HINTS_TOP - STRIP, BACKDROP)
        stacks.strip(self.shown, self.game.players, self.seat, self.hop // HOP_MS)
        if self.backdrop == MAP:
            chart.paint(self.machine, self.shown, self.tints)
        elif self.backdrop == STACKS:
            stacks.page(self.shown, self.game.players)
        elif self.backdrop >= PIPE and not self.asking:
            canvas.fill(0, BUTTONS_Y - 16, SIZE, 32, SEAT_COLOURS[self.seat])
            stacks.large(self.shown, self.seat, BUTTONS_Y)
        if self._words and sees(0, STRIP, SIZE, SCENE_TOP - STRIP):
            small = self.backdrop == MAP
            y = 33 if small else 42
            head = assets.load(self._picture)
            x = (14 if small else 20) - assets.cache[head + SPRITE_STRIDE]
            canvas.draw(self._picture, x, y - assets.cache[head + SPRITE_HEIGHT] // 2)
            text.write(self._words, 28 if small else 42, y - text.height(self._words) // 2, WHITE)
        top, bottom = canvas.clip[canvas.TOP], canvas.clip[canvas.BOTTOM]
        for prop in self.props:
            y = prop[Y]
            if y >= bottom or y + prop[HEIGHT] <= top:  # true of most, and cheaper than `sees`
                continue
            picture, x, y, width, height, tint = prop
            if picture and sees(x, y, width, height):
                if picture < BIG:
                    canvas.tinted(picture, x, y, tint)
                elif picture < WORDS:
                    canvas.zoomed(picture & ASSET, x, y, 1)
                elif picture & NUMBER or abs(x + width // 2 - MIDDLE) <= WORDS_REACH:
                    write = text.number if picture & NUMBER else text.write
                    write(picture & ASSET, x + width // 2, y, tint, text.CENTRED, picture >> 12 & 1)


def touch(prop: "Prop") -> None:
    """Have a prop's place drawn again."""
    damage(prop[X], prop[Y], prop[WIDTH], prop[HEIGHT])
