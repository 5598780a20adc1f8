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
from firmware.ui.screen import IDLE, MOVING, Spot
from shared_rules.attic.options import CELLS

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
        snacks, junk = Snacks(app.session.seats), app.session.scenery
        scene.add_tiles(sprite("attic.wall") + room_of(app.session), 0, 0, SIZE, SIZE, PINK)
        scene.add_block(X - 2, Y - 2, WIDTH + 4, WIDTH + 4, INK)
        self.monsters = [Monster(scene, snacks) for _ in range(CELLS)]
        self._junk = scene.count
        for cell, picture in enumerate(monsters_of(match)):
            owners = snacks_in(self.game, cell)
            self.monsters[cell].become(picture, cell, owners, len(owners))
            scene.add(junk[cell], cell_x(cell), cell_y(cell))
        self._ground = scene.reserve(2)
        self._grown = Monster(scene, snacks)
        self.spots = [Spot(cell, cell_box(cell)) for cell in range(CELLS)]
        self._lifted = self._ms = 0

    def moved(self) -> None:
        """Whoever is still hungry begs."""
        monster, grown = self.monsters[self.cursor], self._grown
        grown.become(monster.picture, monster.cell, monster.owners, monster.count)
        grown.show(GROWN, 0, 0, 0 if monster.count else sprite("attic.face.beg"))
        x, y = grown.left - 4, grown.bottom - GROWN - 4
        self.scene.shape(self._ground, BLOCK, 0, x, y, GROWN + 8, GROWN + 8, YELLOW)
        self.scene.shape(self._ground + 1, BLOCK, 0, x + 2, y + 2, GROWN + 4, GROWN + 4, INK)

    def tick(self, ms: int) -> int:
        if self._lifted == CELLS:
            return IDLE
        self._ms += ms
        if self._ms >= LIFT_MS:
            self._ms -= LIFT_MS
            monster = self.monsters[self._lifted]
            monster.show()
            frame = NO_PICTURE if monster.count else sprite("attic.frame.hungry")
            self.scene.show(self._junk + self._lifted, frame)
            self._lifted += 1
        return MOVING

    def draw(self) -> None:
        self.scene.paint()
        parts.heading(words("attic.reveal"))
        widgets.hints(words("attic.look"), words("ui.next"), words("ui.back"))


SCREEN = Reveal
