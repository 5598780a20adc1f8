"""The attic in the menus."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import RED
from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.entry import AS_NUMBER, BY_LOT, Entry
from shared_rules.attic.rules import CELLS, SIDE


class AtticEntry(Entry):
    cover = sprite("title.attic")
    emblem = sprite("attic.pit")
    resume = words("attic.resume")
    options = (
        (icons.EYE, words("attic.monster"), "monster", AS_NUMBER),
        (sprite("attic.window"), words("attic.track"), "track", AS_NUMBER),
    )
    about_options = words("attic.about_monster")
    by_lot = ("monster",)
    solo = {"solo": 1, "monster": BY_LOT}
    solo_words = words("attic.solo")
    praise = words("attic.praise")
    pages = ("attic.reveal", "attic.memory")

    def draw_option(self, name: str, value: int, right: int, y: int, colour: int) -> bool:
        if name != "monster":
            return False
        text.number(value + 1, right - 26, y, colour, text.FROM_RIGHT)
        for cell in range(CELLS):
            canvas.fill(right - 19 + cell % SIDE * 4, y - 1 + cell // SIDE * 4, 2, 2, colour)
        canvas.fill(right - 21 + value % SIDE * 4, y - 3 + value // SIDE * 4, 6, 6, RED)
        return True


ENTRY = AtticEntry()
