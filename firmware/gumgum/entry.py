"""GumGum Machine in the menus. The title loads this, so all that is large is imported late."""

from firmware.graphics import canvas
from firmware.names import sprite, words
from firmware.ui.entry import Entry, Tutorial
from shared_rules.game import PERSON, ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Options
    from shared_rules.match import Match

TUTORIAL_SEED = 2068  # coach.py has the script for the position that this deals


class GumGumEntry(Entry):
    cover = sprite("title.gumgum")
    emblem = sprite("gumgum.emblem")
    resume = words("gumgum.resume")
    tutorial = Tutorial(
        [PERSON, ROBOT1], TUTORIAL_SEED, {"machine": "starter", "target": 20, "conveyor": "open"}
    )
    solo = {"solo": 1, "machine": "starter", "inlays": "shuffled"}
    solo_words = words("gumgum.solo")
    solo_about = words("gumgum.rule_solo")
    solo_unit = words("gumgum.points")
    deeds = "gumgum.deeds"
    has_help = True
    _miniature: "Any" = ()

    @property
    def rows(self) -> "Any":  # type: ignore[override]
        from firmware.gumgum import options

        return options.rows()

    def options_for(self, wishes: "Options") -> "Options":
        from firmware.gumgum import options

        settled = dict(wishes)
        if settled.get("machine") == options.OWN:
            settled["machine"] = options.own_machine()
        return settled

    def prepare_preview(self, wishes: "Options") -> None:
        from firmware.gumgum import options

        self._miniature = options.miniature(options.machine_named(wishes["machine"]))

    def draw_preview(self, name: str, value: "Any", x: int, y: int) -> bool:
        if name == "machine":
            for left, top, width, height, colour in self._miniature:
                canvas.fill(x + left, y + top, width, height, colour)
        return name == "machine"

    def scores(self, game: "Any") -> "Any":
        return [game.score(seat) for seat in range(game.players)]

    def solo_score(self, match: "Match") -> int:
        return match.game.score(0)


ENTRY = GumGumEntry()
