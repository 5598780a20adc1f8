"""GumGum Machine in the menus."""

from firmware.gumgum.names import MAP_SYMBOL
from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.entry import AS_NUMBER, Entry
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class GumGumEntry(Entry):
    cover = sprite("title.gumgum")
    emblem = sprite("gumgum.gum_row")
    resume = words("gumgum.resume")
    options = (
        (MAP_SYMBOL + at.SPINNER, words("gumgum.spinner_face"), "spinner", words("gumgum.face_1")),
        (icons.SPEED, words("gumgum.meter_kind"), "meter", words("gumgum.fast")),
        (icons.FLAG, words("gumgum.target"), "target", AS_NUMBER),
        (MAP_SYMBOL + at.CONVEYOR, words("gumgum.belt"), "conveyor", words("gumgum.covered")),
        (MAP_SYMBOL + at.GEAR, words("gumgum.inlays"), "inlays", words("gumgum.printed")),
    )
    about_options = words("gumgum.about_spinner")
    advice = {
        "spinner": "inspection",
        "meter": "fast",
        "target": 30,
        "conveyor": "covered",
        "inlays": "printed",
    }

    def scores(self, game: "Any") -> "Any":
        return game.view()[at.SCORES : at.TURN]


ENTRY = GumGumEntry()
