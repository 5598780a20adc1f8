"""Sticks in the menus."""

from firmware.names import sprite, words
from firmware.ui.entry import Choice, Entry, Option


class SticksEntry(Entry):
    cover = sprite("sticks.cover")
    emblem = sprite("sticks.stick")
    resume = words("sticks.resume")
    praise = words("sticks.praise")
    rows = (
        Option(
            "pile",
            emblem,
            words("sticks.pile"),
            words("sticks.about_pile"),
            (Choice(7), Choice(11)),
        ),
    )


ENTRY = SticksEntry()
