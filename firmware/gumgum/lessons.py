"""The rules as cards. The pause menu has them all; the guide deals only those of the stations."""

from firmware.gumgum import pictures
from firmware.gumgum.plan import MACHINE_TOP, Y
from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.widgets import CARD_LOW
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay
    from shared_rules.game import Event, Options

# Saves hold these numbers, as bits.
GOAL = 0
SLIDER = 1
SWITCH = 2
TAKING = 3
SYMBOL = 4
HELD = 5
LID = 6
PIPE_END = 9
TARGET = 10
REFILL = 11
KETTLE = 13
CHECK = 14
CONVEYOR = 15
CROSS = 16
INSPECTION = 17
MAINTENANCE = 18
GAUGE = 19
SAMPLE = 20
OVERPRESSURE = 21
SOLO = 22
MARKS = 23

CARDS = {
    GOAL: (words("gumgum.rule_goal"), sprite("gumgum.tower")),
    SLIDER: (words("gumgum.rule_slider"), sprite("gumgum.lesson_slider")),
    SWITCH: (words("gumgum.rule_switch"), sprite("gumgum.lesson_switch")),
    TAKING: (words("gumgum.rule_taking"), sprite("gumgum.gum_large.yellow")),
    SYMBOL: (words("gumgum.rule_symbol"), sprite("gumgum.lesson_symbol")),
    HELD: (words("gumgum.rule_held"), sprite("gumgum.lesson_held")),
    LID: (words("gumgum.rule_lid"), sprite("gumgum.gum_large.lid")),
    PIPE_END: (words("gumgum.rule_pipe_end"), sprite("gumgum.dead_end")),
    TARGET: (words("gumgum.rule_target"), icons.FLAG),
    REFILL: (words("gumgum.rule_refill"), sprite("gumgum.bag")),
    KETTLE: (words("gumgum.rule_kettle"), sprite("gumgum.symbol_large.green_kettle")),
    CHECK: (words("gumgum.rule_check"), sprite("gumgum.check_large")),
    CONVEYOR: (words("gumgum.rule_conveyor"), sprite("gumgum.symbol_large.conveyor")),
    CROSS: (words("gumgum.rule_cross"), sprite("gumgum.symbol_large.cross_switch")),
    INSPECTION: (words("gumgum.rule_inspection"), sprite("gumgum.symbol_large.spinner")),
    MAINTENANCE: (words("gumgum.rule_maintenance"), sprite("gumgum.symbol_large.spinner")),
    GAUGE: (words("gumgum.rule_gauge"), sprite("gumgum.symbol_large.spinner")),
    SAMPLE: (words("gumgum.rule_sample"), sprite("gumgum.symbol_large.spinner")),
    OVERPRESSURE: (words("gumgum.rule_overpressure"), sprite("gumgum.number.overpressure")),
    SOLO: (words("gumgum.rule_solo"), sprite("gumgum.hourglass")),
    MARKS: (words("gumgum.rule_marks"), sprite("gumgum.mark.flame")),
}

_FACES = {"inspection": INSPECTION, "maintenance": MAINTENANCE, "gauge": GAUGE, "sample": SAMPLE}
_STATIONS = {
    at.GREEN_KETTLE: KETTLE,
    at.BLUE_KETTLE: KETTLE,
    at.CONVEYOR: CONVEYOR,
    at.CROSS_SWITCH: CROSS,
}
OF_PHASE = {
    at.SLIDE: SLIDER,
    at.TAKE_OR_SKIP: TAKING,
    at.CROSS: CROSS,
    at.PICK_COLOUR: CHECK,
    at.LIFT: MAINTENANCE,
    at.VENT: OVERPRESSURE,
}


def applies(lesson: int, options: "Options") -> bool:
    if INSPECTION <= lesson <= OVERPRESSURE:
        return _FACES[options["spinner"]] == (GAUGE if lesson == OVERPRESSURE else lesson)
    if lesson == MARKS:
        return options["help"] == "marks" or bool(options["marks"])
    return lesson not in ((TARGET, CHECK) if options["solo"] else (SOLO,))


def of_part(part: int, options: "Options") -> int:
    """The lesson for what a pipe leads to."""
    return _FACES[options["spinner"]] if part == at.SPINNER else _STATIONS.get(part, PIPE_END)


def follow_up(play: "GumGumPlay", event: "Event") -> None:
    """Deal a station's card when anyone first comes to it. Its picture is that very thing."""
    stage = play.stage
    if event[0] == at.ARRIVED and event[1] > at.FLAME:
        lesson, symbol = of_part(event[1], play.game.options), event[1]
    elif event[0] == at.STIRRED and event[3] >= at.CHECK:
        lesson, symbol = CHECK, event[3]
    else:
        return
    is_high = stage.centre(stage.ball)[Y] < CARD_LOW - 36
    play.teach(
        lesson, CARD_LOW if is_high else MACHINE_TOP, pictures.symbol(symbol, pictures.LARGE)
    )
