"""Help for one seat, to make a game between unequal players fair."""

from firmware.menus.options import Options, seats_of
from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.entry import Choice, Option
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.menus.draft import Draft

KINDS = (
    Choice("marks", words("menus.marks"), icons.EYE, words("menus.about_marks")),
    Choice(
        "small",
        words("menus.small_lead"),
        sprite("common.icon.lead_small"),
        words("menus.about_small"),
    ),
    Choice(
        "medium",
        words("menus.medium_lead"),
        sprite("common.icon.lead_medium"),
        words("menus.about_medium"),
    ),
    Choice(
        "large",
        words("menus.large_lead"),
        sprite("common.icon.lead_large"),
        words("menus.about_large"),
    ),
)


def help_options(app: "App", draft: "Draft") -> Options:
    seats = [Choice(NOBODY, words("menus.nobody"))] + seats_of(draft)
    whom = Option("helped", icons.HEART, words("menus.helped"), words("menus.about_helped"), seats)
    kind = Option("help", icons.HEART, words("menus.help_kind"), 0, KINDS)
    return Options(app, draft, [whom, kind])


SCREEN = help_options
