"""GumGum Machine in the menus."""

from firmware.names import sprite
from firmware.ui import icons
from firmware.ui.entry import Entry


class GumGumEntry(Entry):
    cover = sprite("title.gumgum")
    emblem = icons.SETTINGS


ENTRY = GumGumEntry()
