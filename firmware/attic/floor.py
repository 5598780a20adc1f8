"""The 5×5 floor as the table sees it: junk, the monster in the gap, the cursor and the marks."""

from firmware.attic import layout
from firmware.attic.layout import TILE, WIDTH, X, Y, cell_x, cell_y, step_towards
from firmware.attic.monster import MANY, Monster
from firmware.attic.snacks import snacks_in
from firmware.drivers.buttons import NEXT
from firmware.graphics import canvas
from firmware.graphics.colours import INK, WHITE
from firmware.names import sprite
from firmware.ui import widgets
from firmware.ui.scene import NO_PICTURE, PAINTED
from firmware.ui.timeline import END, between, ease
from shared_rules.attic.rules import CELLS, SIDE, SLIDES, in_reach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.attic.snacks import Snacks
    from firmware.saves.session import Session
    from firmware.ui.scene import Scene

NO_CELL = -1
NOBODY_CHOOSES = 0  # in place of the chooser's colour
SIDES = (-SIDE, 1, SIDE, -1)  # clockwise from above, as the arrows' pictures are
ARROW_REACH = TILE // 2 + 7
MARK_OFFSET = 11
FLASH_BEATS = 7  # lit on the odd ones


def round_the_gap(gap: int) -> list[int]:
    """The cells in reach, clockwise from above, and on each side from the gap outwards."""
    return sorted(
        in_reach(gap), key=lambda cell: (SIDES.index(step_towards(gap, cell)), abs(cell - gap))
    )


class Floor:
    def __init__(
        self, scene: "Scene", session: "Session", snacks: "Snacks", has_stick: bool
    ) -> None:
        game = session.match.game
        self._scene = scene
        self._has_stick = has_stick  # without one, arrows would promise buttons that are not there
        self.junk = session.scenery = layout.junk_of(session)
        self.monsters = layout.monsters_of(session.match)
        self.gap: int = game.gap
        self.choices = round_the_gap(self.gap)  # as they were when the turn began
        self.cursor = NO_CELL  # the far end of the block
        self.colour = NOBODY_CHOOSES
        self.flashes = 0  # how many beats the choices go on flashing
        self.is_noted = bytearray(CELLS)  # whether a cell shows a mark or its hungry monster

        scene.add_block(X - 2, Y, WIDTH + 4, WIDTH + 1, INK)
        self.monster = Monster(scene, snacks)  # the one in the gap
        self._leaving = Monster(scene, snacks)  # the one that a slide is covering
        self._tiles = scene.reserve(CELLS)
        self._frames = scene.reserve(SLIDES)
        self._block = scene.reserve()
        self._question = scene.reserve()
        self._notes = scene.reserve(CELLS)
        self._arrows = scene.reserve(len(SIDES))
        self._advice = scene.reserve()
        scene.painters[self._block] = self._paint_block
        scene.painters[self._advice] = self._paint_advice
        for cell in range(CELLS):
            self._lay(cell)
        self.fill_mouth(0, snacks_in(game, self.gap), 0)

    def _lay(self, cell: int) -> None:
        self._scene.put(self._tiles + cell, self.junk[cell], cell_x(cell), cell_y(cell))

    def fill_mouth(self, progress: int, owners: bytes, _: int) -> None:
        self.monster.become(self.monsters[self.gap], self.gap, owners, len(owners))
        self.monster.show()

    # Choosing.

    def aim(self, cell: int, colour: int) -> None:
        """Frame the block that ends there. With NO_CELL, invite that colour to choose one."""
        scene, was_asking = self._scene, self._is_asking()
        self.cursor, self.colour = cell, colour
        if self.flashes or (not self._has_stick and was_asking != self._is_asking()):
            self.flash(0)
        for side in range(len(SIDES) if was_asking else 0):
            scene.hide(self._arrows + side)
        self.beckon(0)
        scene.hide(self._block)
        scene.hide(self._question)
        if cell != NO_CELL:
            near = self.gap + step_towards(self.gap, cell)
            first, last = min(cell, near), max(cell, near)
            x, y = cell_x(first) - TILE // 2, cell_y(first) - TILE // 2
            width, height = cell_x(last) + TILE // 2 - x, cell_y(last) + TILE // 2 - y
            scene.shape(self._block, PAINTED, 0, x, y, width, height, colour)
            if not self.is_noted[cell]:
                scene.put(self._question, sprite("attic.question"), cell_x(cell), cell_y(cell))

    def _is_asking(self) -> bool:
        return self.colour != NOBODY_CHOOSES and self.cursor == NO_CELL

    def beckon(self, lean: int) -> None:
        """An arrow on each side of the gap that has junk to choose."""
        gap, reach = self.gap, (ARROW_REACH + lean) * END // TILE
        for side in range(len(SIDES) if self._has_stick and self._is_asking() else 0):
            cell = gap + SIDES[side]
            if cell in self.choices:
                x = between(cell_x(gap), cell_x(cell), reach)
                y = between(cell_y(gap), cell_y(cell), reach)
                picture = sprite("attic.arrow") + side
                self._scene.put(self._arrows + side, picture, x, y, self.colour)

    def flash(self, flashes: int) -> None:
        """Frame the choices. While they flash, a picture says what to press."""
        scene, gap = self._scene, self.gap
        self.flashes = flashes
        is_framed = self._is_asking() and not self._has_stick
        frame = sprite("attic.frame.choice") if is_framed else NO_PICTURE
        for number in range(SLIDES):
            cell = self.choices[number]
            picture = sprite("attic.frame.flash") if flashes & 1 else frame
            if picture:
                scene.put(self._frames + number, picture, cell_x(cell), cell_y(cell), self.colour)
            else:
                scene.hide(self._frames + number)
        scene.hide(self._advice)
        if flashes:  # across a corner of the gap, where there is nothing to choose
            cell = gap + (SIDE if gap < SIDE else -SIDE) + (-1 if gap % SIDE else 1)
            x, y = cell_x(cell) - TILE // 2, cell_y(cell) - TILE // 2
            scene.shape(self._advice, PAINTED, 0, x, y, TILE, TILE, self.colour)

    def _paint_block(self, x: int, y: int, width: int, height: int) -> None:
        widgets.outline(x, y, width, height, 7, INK)
        widgets.outline(x + 1, y + 1, width - 2, height - 2, 5, self.colour)
        widgets.outline(x + 1, y + 1, width - 2, height - 2, 2, WHITE)

    def _paint_advice(self, x: int, y: int, width: int, height: int) -> None:
        widgets.panel(x, y, width, height, INK)
        if self._has_stick:
            canvas.zoomed(sprite("common.stick"), x + 4, y + 4, 1)
        else:
            widgets.key(NEXT, x + 10, y + 4)
        canvas.draw(sprite("common.hand"), x + 14, y + 12 + 2 * (self.flashes & 1))

    # What a covered cell may give away.

    def mark(self, cell: int, snacks: int) -> None:
        """On the side away from the gap, which leaves room for the arrows."""
        x = cell_x(cell) + (MARK_OFFSET if cell % SIDE >= self.gap % SIDE else -MARK_OFFSET)
        y = cell_y(cell) + (MARK_OFFSET if cell // SIDE >= self.gap // SIDE else -MARK_OFFSET)
        self._scene.put(self._notes + cell, sprite("attic.mark") + min(snacks, MANY) - 1, x, y)
        self.is_noted[cell] = True
        if cell == self.cursor:
            self._scene.hide(self._question)

    def show_hungry(self, progress: int, cell: int, _: int) -> None:
        """The heart keeps out of the mouth, where it could be taken for a snack."""
        x, y = cell_x(cell), cell_y(cell)
        self._scene.put(self._tiles + cell, self.monsters[cell], x, y)
        self._scene.put(self._notes + cell, sprite("attic.frame.hungry"), x, y)
        self.is_noted[cell] = True

    def cover_up(self, progress: int, _: int, __: int) -> None:
        """A few cells in each frame, since all of them would take two."""
        for cell in range(between(0, CELLS, progress)):
            if self.is_noted[cell]:
                self.is_noted[cell] = False
                self._scene.hide(self._notes + cell)
                self._lay(cell)

    # Sliding.

    def slide(self, progress: int, far_end: int, owners: bytes) -> None:
        """The tiles stay edge to edge, so the mouths that they pass over never show."""
        gap, step = self.gap, step_towards(far_end, self.gap)
        if not progress:
            self.monster, self._leaving = self._leaving, self.monster
            self.monster.become(self.monsters[far_end], far_end, owners, len(owners))
            self.monster.show()
        cell, eased = far_end, ease(progress)
        while cell != gap:
            x = between(cell_x(cell), cell_x(cell + step), eased)
            y = between(cell_y(cell), cell_y(cell + step), eased)
            self._scene.move(self._tiles + cell, x, y)
            cell += step
        if progress == END:
            self._leaving.hide()
            layout.shift(self.junk, gap, far_end)
            self.gap = far_end
            while cell != far_end - step:
                self._lay(cell)
                cell -= step
