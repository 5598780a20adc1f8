"""Whose album to open. Each row says how full it is."""

from firmware.graphics import canvas, text
from firmware.names import words
from firmware.saves.achievements import MONSTERS
from firmware.ui import icons, loader
from firmware.ui.people_menu import PeopleMenu
from firmware.ui.screen import ACT, IDLE


class Owners(PeopleMenu):
    heading = words("album.whose")
    _monsters = None

    def tick(self, ms: int) -> int:
        return IDLE if self._monsters else ACT

    def act(self) -> None:
        """While they choose, so that the album opens at once."""
        self._monsters = loader.load("album.monsters")

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        text.fraction(len(self.person(key).monsters), MONSTERS, right - 50, y, colour)
        canvas.draw(icons.ALBUM, right - 20, y - 2)

    def chosen(self, key: int) -> None:
        self.app.open("album.sheet", self.person(key))


SCREEN = Owners
