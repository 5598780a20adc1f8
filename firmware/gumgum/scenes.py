"""Builds the scenes in which a player can be asked to decide, and finds things on the map."""

from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, ORANGE, SEAT_COLOURS, SILVER, SLATE, WHITE
from firmware.gumgum import chart
from firmware.gumgum.names import (
    BADGE,
    BIG,
    GUM,
    MAP,
    MAP_SYMBOL,
    NUMBER,
    PIPE,
    PIPE_Y,
    PITCH,
    SLIDER_PITCH,
    SLIDER_X,
    SLIDER_Y,
    STACKS,
    STATION,
    STRIP,
    SYMBOL,
    WORDS,
)
from firmware.names import sprite, words
from firmware.ui import icons
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import obstacle, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage

MARGIN = 24  # from the screen's edge to the centre of a pipe's first or last thing
CROSS_Y = 115
ARM = 42


def point(stage: "Stage", offset: int) -> tuple[int, int]:
    """On the screen, the point that lies at `offset` in the machine's tables."""
    return stage.machine[offset], stage.machine[offset + 1] + STRIP


def place(stage: "Stage", index: int) -> tuple[int, int]:
    """The centre of a slot, or of a place on the belt, on the map."""
    if index < at.SLOTS:
        return point(stage, at.M_SLOT_POINTS + 2 * index)
    x, y = point(stage, at.M_PART_POINTS + 2 * at.CONVEYOR)
    return x + 28 - 18 * (index - at.SLOTS), y - 4


def slider(stage: "Stage") -> None:
    """The map under the slider. The cast is the handle."""
    stage.open(MAP)
    stage.put(icons.FLAG, 12, SLIDER_Y + 1)
    colour = ORANGE if stage.shown[at.CLOSER] else SILVER
    stage.put(NUMBER + stage.game.options["target"], 32, SLIDER_Y + 1, colour)
    for position in range(at.SWITCHES):
        stage.put(sprite("gumgum.slider"), SLIDER_X + SLIDER_PITCH * position, SLIDER_Y + 1)
    x = SLIDER_X + SLIDER_PITCH * stage.shown[at.SLIDER]
    stage.cast = stage.put(sprite("gumgum.handle"), x, SLIDER_Y + 1, SEAT_COLOURS[stage.seat])


def camera(stage: "Stage", stop: int) -> int:
    """The x of the pipe's start while the player is at `stop`: 0 is the start, 1 the first slot."""
    length = PITCH * len(chart.run(stage.machine, stage.shown[at.PIPE]))
    return min(MARGIN, max(MARGIN - PITCH * stop, SIZE - MARGIN - length))


def pipe(stage: "Stage") -> None:
    """The turn's pipe, laid straight. The cast is its start, and the gum at the player's stop."""
    shown, machine, put = stage.shown, stage.machine, stage.put
    index, stop = shown[at.PIPE], shown[at.STEP]
    run = chart.run(machine, index)
    style = machine[at.M_STYLES + index]
    left = camera(stage, stop)
    stage.open(PIPE)
    for i in range(len(run)):
        put(sprite("gumgum.pipe") + (style >> 4), left + PITCH * i + 26, PIPE_Y, style & 15)
    if index < 2 * at.SWITCHES:
        number = list(shown[at.SITES : at.SCORES]).index(index // 2) + 1
        stage.cast = [put(BIG + BADGE + number, left, PIPE_Y)]
    else:
        stage.cast = [put(SYMBOL + index - at.PART_PIPES, left, PIPE_Y)]
    x = left
    for slot in run[:-1]:
        x += PITCH
        for other in range(at.PIPES):
            if other != index and slot in machine[at.M_PIPES + other * at.RUN :][: at.RUN]:
                style = machine[at.M_STYLES + other]
                put(sprite("gumgum.crossing") + (style >> 4), x, PIPE_Y, style & 15)
        gum, symbol = shown[at.GUMS + slot], shown[at.SYMBOLS + slot]
        put(sprite("gumgum.slot"), x, PIPE_Y, INK if gum else SLATE)
        stage.cast.append(put(GUM + gum if gum or not symbol else SYMBOL + symbol, x, PIPE_Y))
        why = obstacle(gum, stack(shown, stage.seat))
        if why and len(stage.cast) > stop:
            put(WORDS + words("gumgum.is_empty") - at.IS_EMPTY + why, x, PIPE_Y + 35, SILVER)
            if gum:
                put(sprite("gumgum.barred"), x + 14, PIPE_Y + 14)
    put(SYMBOL + run[-1], x + PITCH, PIPE_Y)
    put(sprite("gumgum.pin"), left + PITCH * stop, PIPE_Y - 40)
    put(icons.FIGURE + stage.seat, left + PITCH * stop, PIPE_Y - 44)


def cross(stage: "Stage") -> None:
    """The cast is the piece that moves across, and the one that moves up and down."""
    stage.open(STATION)
    stage.say(words("gumgum.move_piece"), SYMBOL + at.CROSS_SWITCH)
    stage.put(BIG + sprite("gumgum.cross"), MIDDLE, CROSS_Y)
    for corner in range(4):
        x, y = MIDDLE - 32 + corner % 2 * 64, CROSS_Y - 32 + corner // 2 * 64
        stage.put(SYMBOL + stage.machine[at.M_CROSS + corner], x, y)
    corner = stage.shown[at.CORNER]
    stage.cast = (
        stage.put(sprite("gumgum.screw"), MIDDLE - ARM + corner % 2 * 2 * ARM, CROSS_Y),
        stage.put(sprite("gumgum.screw"), MIDDLE, CROSS_Y - ARM + corner // 2 * 2 * ARM),
    )


def check(stage: "Stage") -> None:
    stage.open(STACKS)
    stage.say(words("gumgum.checking"), SYMBOL + chart.frame(stage.shown[at.WANTED]))


def search(stage: "Stage") -> None:
    """The map, for maintenance."""
    stage.open(MAP)
    again = stage.shown[at.OTHER] != 0
    stage.say(words("gumgum.find_it") + again, MAP_SYMBOL + stage.shown[at.WANTED])


def venting(stage: "Stage") -> None:
    stage.open(MAP)
    stage.say(words("gumgum.remove_lids"), icons.WARNING)
    stage.put(NUMBER + stage.shown[at.WANTED], 198, SLIDER_Y, WHITE)
