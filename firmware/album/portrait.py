"""A monster on the stage, with its name, its line and what earns it."""

from firmware.album import acts
from firmware.album.monsters import Monster
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import SKY, TEAL, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import widgets
from firmware.ui.stage import BOTTOM, FLOOR, Stage, stand

ACHIEVEMENT_MIDDLE = 206


class Portrait(Stage):
    tint = TEAL

    def present(self, number: int) -> None:
        self.number, self.monster, self.beat = number, Monster(number), 0

    def draw_show(self) -> None:
        acts.draw(self.number, self.monster.moves, self.monster.toy, self.beat)

    def draw_parcel(self) -> None:
        """It rocks, and then something peeps out."""
        peeps = self.beat // 6 % 2
        x = MIDDLE + (0 if peeps else self.beat % 2 * 4)
        stand(sprite("common.parcel") + peeps, x, FLOOR + 2, 96, 96)

    def draw_around(self) -> None:
        monster = self.monster
        text.write(monster.name, MIDDLE, 1, YELLOW, text.CENTRED, 1)
        if canvas.sees(0, BOTTOM, canvas.SIZE, 2 * text.LINE + 2):
            y = BOTTOM + 18 - text.height(monster.line) // 2
            text.write(monster.line, MIDDLE, y, WHITE, text.CENTRED)
        if canvas.sees(0, ACHIEVEMENT_MIDDLE - text.LINE, canvas.SIZE, 2 * text.LINE):
            widgets.centred(monster.badge, 16, ACHIEVEMENT_MIDDLE)
            y = ACHIEVEMENT_MIDDLE - text.height(monster.achievement) // 2
            text.write(monster.achievement, 32, y, SKY, who=monster.rival, n=monster.amount)
        self.draw_hints()

    def draw_hints(self) -> None:
        raise NotImplementedError
