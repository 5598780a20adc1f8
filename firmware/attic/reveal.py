"""After the game the junk comes off, and any mouth can be looked into."""

from firmware.attic.layout import WIDTH, X, Y, cell_box, cell_x, cell_y, monsters_of, room_of
from firmware.attic.monster import GROWN, Monster
from firmware.attic.snacks import Snacks, snacks_in
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, PINK, YELLOW
from firmware.names import palette, sprite, words
from firmware.ui import parts, widgets
from firmware.ui.page import Page
from firmware.ui.scene import BLOCK, NO_PICTURE, Scene
from firmware.ui.screen import ACT, IDLE, MOVING, Spot
from shared_rules.attic.options import CELLS, SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match

LIFT_MS = 60  # for each tile


class Reveal(Page):
    palette = palette("attic")

    def __init__(self, app: "App", match: "Match", following: tuple[str, ...]) -> None:
        super().__init__(app, match, following)
        assert app.session
        self.scene = scene = Scene()
        self._session = app.session
        scene.add_tiles(sprite("attic.wall") + room_of(app.session), 0, 0, SIZE, SIZE, PINK)
        scene.add_block(X - 2, Y - 2, WIDTH + 4, WIDTH + 4, INK)
        self.front = Scene()  # its first props are the cells' junk
        for cell, junk in enumerate(app.session.scenery):
            self.front.add(junk, cell_x(cell), cell_y(cell))
        self.monsters: list[Monster] = []
        self._lifted = self._ms = 0

    def act(self) -> None:
        """Put a row of monsters under the junk. All at once, they would hold the page up."""
        if not self.monsters:
            self._snacks, self._pictures = Snacks(self._session.seats), monsters_of(self.match)
            self._ground = self.front.reserve(2)
            self._grown = Monster(self.front, self._snacks)
        for cell in range(len(self.monsters), len(self.monsters) + SIDE):
            monster, owners = Monster(self.scene, self._snacks), snacks_in(self.game, cell)
            monster.become(self._pictures[cell], cell, owners, len(owners))
            self.monsters.append(monster)
        if len(self.monsters) == CELLS:
            self.spots = [Spot(cell, cell_box(cell)) for cell in range(CELLS)]

    def moved(self) -> None:
        """Whoever is still hungry begs."""
        monster, grown = self.monsters[self.cursor], self._grown
        grown.become(monster.picture, monster.cell, monster.owners, monster.count)
        grown.show(GROWN, 0, 0, 0 if monster.count else sprite("attic.face.beg"))
        x, y = grown.left - 4, grown.bottom - GROWN - 4
        self.front.shape(self._ground, BLOCK, 0, x, y, GROWN + 8, GROWN + 8, YELLOW)
        self.front.shape(self._ground + 1, BLOCK, 0, x + 2, y + 2, GROWN + 4, GROWN + 4, INK)

    def tick(self, ms: int) -> int:
        if not self.spots:
            return ACT
        if self._lifted == CELLS:
            return IDLE
        self._ms += ms
        if self._ms >= LIFT_MS:
            self._ms -= LIFT_MS
            monster = self.monsters[self._lifted]
            monster.show()
            frame = NO_PICTURE if monster.count else sprite("attic.frame.hungry")
            self.front.show(self._lifted, frame)
            self._lifted += 1
        return MOVING

    def draw(self) -> None:
        self.scene.paint()
        self.front.paint()
        parts.heading(words("attic.reveal"))
        widgets.hints(words("attic.look"), words("ui.next"), words("ui.back"))


SCREEN = Reveal
