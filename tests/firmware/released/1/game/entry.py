"""Written against release 1.0.0, and never changed: Sticks in the menus."""

from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.entry import Entry


class SticksEntry(Entry):
    cover = sprite("sticks.cover")
    emblem = sprite("sticks.stick")
    resume = words("sticks.resume")
    options = ((icons.DICE, words("sticks.pile"), "pile", words("sticks.small")),)
    about_options = words("sticks.about_pile")
    advice = {"pile": 7}
    praise = words("sticks.praise")
    pages = ("sticks.count",)


ENTRY = SticksEntry()
