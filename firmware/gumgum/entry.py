"""GumGum Machine in the menus. The title loads this, so all that is large is imported late."""

from firmware.graphics import canvas
from firmware.names import sprite, words
from firmware.ui.entry import Entry, Tutorial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Options

TUTORIAL_SEED = 2068  # play.py has the guided moves for the position that this deals


class GumGumEntry(Entry):
    cover = sprite("title.gumgum")
    emblem = sprite("gumgum.emblem")
    title = words("gumgum.title")
    resume = words("gumgum.resume")
    fans = (sprite("gumgum.professor.cheering"),)
    praise = words("gumgum.praise")
    tutorial = Tutorial(TUTORIAL_SEED, {"machine": "starter", "target": 20, "conveyor": "open"})
    solo = {"solo": 1, "machine": "starter", "inlays": "mixed"}
    solo_words = words("gumgum.solo")
    solo_about = words("gumgum.rule_solo")
    solo_unit = words("gumgum.points")
    achievements = "gumgum.achievements"
    _miniature: "Any" = ()

    @property
    def rows(self) -> "Any":  # type: ignore[override]
        from firmware.gumgum import options

        return options.rows()

    def options_for(self, chosen: "Options") -> "Options":
        from firmware.gumgum import options

        settled = dict(chosen)
        options.drop_misfits(settled)
        if settled.get("inlays") == options.SHUFFLED:
            settled["inlays"] = "mixed"
        if settled.get("machine") == options.OWN:
            settled["machine"] = options.own_machine()
        return settled

    def prepare_preview(self, chosen: "Options") -> None:
        from firmware.gumgum import options

        if chosen.get(options.REBUILT, chosen["machine"]) != chosen["machine"]:
            options.drop_misfits(chosen)
        self._miniature = options.miniature(options.machine_named(chosen["machine"]))

    def draw_preview(self, name: str, value: "Any", x: int, y: int) -> bool:
        if name == "machine":
            for left, top, width, height, colour in self._miniature:
                canvas.fill(x + left, y + top, width, height, colour)
        return name == "machine"

    def scores(self, game: "Any") -> "Any":
        return [game.score(seat) for seat in range(game.players)]


ENTRY = GumGumEntry()
