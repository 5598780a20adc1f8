"""The professor's picture sentences. The pause menu has them all, and tips deal them in turn."""

from firmware.gumgum.pictures import LARGE_GUM, LARGE_SYMBOL, NUMBER
from firmware.names import sprite, words
from firmware.ui.tutor import THEN
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage
    from shared_rules.game import Options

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

STAR = LARGE_GUM + at.YELLOW
HEART = LARGE_GUM + at.RED
BLACK = LARGE_GUM + at.LID
FLAME = LARGE_SYMBOL + at.FLAME
DIAL = LARGE_SYMBOL + at.SPINNER
PAIR = sprite("gumgum.symbol_large.red_yellow")
HIDING = sprite("gumgum.lesson_symbol")
POINTS = sprite("gumgum.lesson_points.two")
A_SWITCH = sprite("gumgum.lesson_switch")
TOWER = sprite("gumgum.tower")
BAG = sprite("gumgum.bag")

# Each is its words, and then its pictures.
SENTENCES = {
    GOAL: (words("gumgum.tip_goal"), TOWER, THEN, sprite("gumgum.lesson_points.four")),
    SLIDER: (words("gumgum.tip_slider"), sprite("gumgum.lesson_slider"), THEN, NUMBER + 2),
    SWITCH: (words("gumgum.tip_switch"), A_SWITCH, THEN, A_SWITCH + 1),
    TAKING: (words("gumgum.tip_taking"), sprite("common.stick"), THEN, STAR, HEART),
    SYMBOL: (words("gumgum.tip_symbol"), HIDING, THEN, FLAME),
    HELD: (words("gumgum.tip_held"), LARGE_GUM + at.GREEN, sprite("gumgum.lesson_held")),
    LID: (words("gumgum.tip_lid"), STAR, HEART, BLACK, THEN, POINTS),
    PIPE_END: (words("gumgum.tip_pipe_end"), sprite("gumgum.dead_end")),
    TARGET: (words("gumgum.tip_target"), TOWER, THEN, sprite("gumgum.flag"), sprite("common.cup")),
    REFILL: (words("gumgum.tip_refill"), BAG, THEN, HIDING),
    KETTLE: (words("gumgum.tip_kettle"), LARGE_SYMBOL + at.GREEN_KETTLE, THEN, FLAME),
    CHECK: (words("gumgum.tip_check"), PAIR, THEN, sprite("common.hand"), STAR),
    CONVEYOR: (words("gumgum.tip_conveyor"), sprite("gumgum.lesson_conveyor"), THEN, STAR, HEART),
    CROSS: (words("gumgum.tip_cross"), LARGE_SYMBOL + at.CROSS_SWITCH, THEN, FLAME, FLAME - 1),
    INSPECTION: (words("gumgum.tip_inspection"), DIAL, THEN, sprite("gumgum.lesson_inspection")),
    MAINTENANCE: (words("gumgum.tip_maintenance"), DIAL, FLAME, THEN, HIDING),
    GAUGE: (words("gumgum.tip_gauge"), BLACK, BLACK, THEN, A_SWITCH),
    SAMPLE: (words("gumgum.tip_sample"), DIAL, THEN, A_SWITCH),
    OVERPRESSURE: (words("gumgum.tip_overpressure"), NUMBER + 6, BLACK, THEN, BAG),
    SOLO: (words("gumgum.tip_solo"), sprite("gumgum.hourglass"), THEN, POINTS),
    MARKS: (words("gumgum.tip_marks"), sprite("gumgum.lesson_mark"), THEN, HIDING),
}

# In the order of their lessons, of the phases, and of the symbols up to the cross switch.
FACES = ("inspection", "maintenance", "gauge", "sample")
OF_PHASE = (SLIDER, TAKING, CROSS, CHECK, MAINTENANCE, OVERPRESSURE)
OF_PART = (PIPE_END, SYMBOL, SYMBOL, SYMBOL, KETTLE, KETTLE, CONVEYOR, CROSS)


def applies(lesson: int, options: "Options") -> bool:
    if INSPECTION <= lesson <= OVERPRESSURE:
        return of_part(at.SPINNER, options) == (GAUGE if lesson == OVERPRESSURE else lesson)
    return lesson not in ((TARGET, CHECK) if options["solo"] else (SOLO,))


def of_part(part: int, options: "Options") -> int:
    """The lesson for what a pipe leads to."""
    return INSPECTION + FACES.index(options["spinner"]) if part == at.SPINNER else OF_PART[part]


def before_choice(stage: "Stage", *lessons: int) -> None:
    """Teach the first of these that is still owed. The slider has time for the general ones."""
    if lessons[0] == SLIDER:
        stage.teach(SOLO if stage.game.options["solo"] else TARGET)
        lessons += (GOAL, MARKS, SWITCH) + (REFILL,) * any(stage.view.scores)
    for lesson in lessons:
        if stage.teach(lesson):
            break
