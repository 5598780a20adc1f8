"""The row at the top: each player's figure, score and stack, always in the same place."""

from firmware.graphics.colours import BACKDROP, INK, PINK, SLATE, WHITE
from firmware.gumgum import pictures
from firmware.gumgum.pictures import SMALL
from firmware.names import sprite
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.plan import Point
    from firmware.ui.cast import Character
    from firmware.ui.scene import Scene
    from shared_rules.gumgum.board import Board as View

# A panel's props, in the order in which fitting.py adds them.
FRAME = 0
PLINTH = 1
GROUND = 2
FIGURE = 3
SCORE = 4
COLOURS = 5 - at.RED  # plus a colour
PROPS = 5 + at.COLOURS


class Panels:
    def __init__(self, scene: "Scene", cast: "list[Character]", view: "View") -> None:
        self.scene = scene
        self.cast = cast
        self.view = view
        self._first = scene.count

    def prop(self, seat: int, which: int) -> int:
        return self._first + seat * PROPS + which

    def centre(self, seat: int, which: int) -> "Point":
        prop = self.prop(seat, which)
        return self.scene.x(prop), self.scene.y(prop)

    def show(self, seat: int) -> None:
        held = self.view.stack(seat)
        self.scene.show(self.prop(seat, SCORE), self.view.scores[seat])
        for colour in range(at.RED, at.PINK + 1):
            prop = self.prop(seat, COLOURS + colour)
            gap = sprite("gumgum.gum_gap") + colour - at.RED
            self.scene.show(prop, pictures.gum(colour, SMALL) if colour in held else gap)
            self.scene.tint(prop, PINK if colour in held else SLATE)

    def restack(self, seat: int, colours: list[int]) -> None:
        self.view.set_stack(seat, colours)
        self.show(seat)

    def point_out(self, active: int) -> None:
        """Light the panel of the seat whose turn it is."""
        for seat, character in enumerate(self.cast):
            is_lit = seat == active
            self.scene.tint(self.prop(seat, FRAME), character.colour if is_lit else BACKDROP)
            self.scene.tint(self.prop(seat, PLINTH), WHITE if is_lit else BACKDROP)
            self.scene.tint(self.prop(seat, SCORE), INK if is_lit else WHITE)
