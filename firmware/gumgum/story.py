"""Tells a move's events: here the slider, the pipes and the cross switch.

Each animation is a story (see stage.py) that shows one event and notes it in the stage's view.
"""

from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import YELLOW
from firmware.gumgum import lessons, pictures, plan
from firmware.gumgum.machine import NO_PIPE
from firmware.gumgum.plan import X, Y, distance
from firmware.gumgum.stage import HANDLE, MOOD_MS, NO_WORDS
from firmware.names import sprite, tune, words
from firmware.ui import loader, sounds
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, SULK
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.gumgum.plan import Point
    from firmware.gumgum.stage import Stage, Story
    from shared_rules.game import Event

SLIDING_MS = 160
LOOKING_MS = 320  # at the whole machine, out of the time that the number stays anyway
DOTS = 9  # of the way that a secret points
DOT_MS = 16
JUMP_MS = 260
LONGEST_ROLL_MS = 250  # along one straight piece of pipe
SCREWING_MS = 200
RICH_HAUL = 3  # gums in one turn


def tell(stage: "Stage", events: "list[Event]") -> "Story":
    robot = stage.screen.match.computers.get(stage.seat)
    animations = ANIMATIONS
    for kind, *fields in events:
        if kind not in (at.FLIPPED, at.ARRIVED, at.CONVEYED, at.FILLED):  # these follow a secret
            yield from stage.clear()
        for name, kinds in () if kind in animations else MODULES:
            if kind in kinds:
                animations = loader.briefly(loader.load, name).ANIMATIONS
        animation = ANIMATIONS.get(kind) or animations.get(kind)
        if animation:
            yield from animation(stage, *fields)
            yield 0
        if kind in (at.SLID, at.TOOK, at.LIFTED) and robot and robot.was_wrong:
            x, y = stage.lens or stage.here
            stage.sound(tune("B5 60 F5 140"))
            stage.portrait(stage.seat, GASP, (x + (44 if x < MIDDLE else -44), y))
            yield MOOD_MS
    yield from stage.clear()


def go_to(stage: "Stage", part: int, pipe: int) -> "Story":
    """Light a pipe, or else a station, and send the figure there along a dotted way."""
    machine = stage.machine
    stage.pipe = pipe
    machine.show_switches(pipe)
    if pipe == NO_PIPE:
        things, end = machine.station(part), machine.part(part)
    else:
        things, end, stage.route = machine.along(pipe), machine.start(pipe), machine.route(pipe)[1:]
    yield from machine.light(things)
    start = stage.lens or stage.here
    if stage.lens or distance(start, end) > 44:
        for i in range(1, DOTS):
            x, y = [start[axis] + (end[axis] - start[axis]) * i // DOTS for axis in (X, Y)]
            if min(distance((x, y), start), distance((x, y), end)) > 26:
                stage.add(sprite("gumgum.dot"), x & ~1, y, YELLOW)
            yield DOT_MS
        yield stage.owed_ms - JUMP_MS if stage.lens else 0
        stage.stand(stage.here)
        stage.sound(tune("C5 30 E5 30 G5 30 C6 50"))
        yield stage.travel(end, JUMP_MS)
    stage.stand(end)
    if pipe == NO_PIPE:
        stage.vanish()
    yield from stage.clear()
    stage.say(NO_WORDS)


def roll(stage: "Stage", end: "Point") -> "Story":
    """The figure follows its pipe, round the bends, to a point on it."""
    while stage.here != end:
        here, point = stage.here, end
        if stage.route:
            bend = stage.route[0]
            if distance(here, end) + distance(end, bend) != distance(here, bend):
                point = stage.route.pop(0)
        yield stage.travel(point, min(LONGEST_ROLL_MS, 3 * distance(here, point)))


def slid(stage: "Stage", position: int, number: int, _: int) -> "Story":
    stage.view.slider, stage.haul = position, 0
    stage.sound(tune("C4 30 - 20 E4 30 - 20 G4 30"))
    yield stage.glide(stage.first + HANDLE, plan.on_slider(position), SLIDING_MS)
    for seat in range(len(stage.cast)):
        if seat != stage.seat:
            stage.pose(seat, CALM)
    yield 0
    stage.reveal(pictures.LARGE_NUMBER + number, plan.on_slider(position))
    yield LOOKING_MS


def flipped(stage: "Stage", number: int, site: int, side: int) -> "Story":
    stage.view.sides[site] = side
    return go_to(stage, at.NOTHING, 2 * site + side)


def took(stage: "Stage", slot: int, gum: int, symbol: int) -> "Story":
    point = stage.machine.place(slot)
    yield from roll(stage, point)
    stage.view.gums[slot], stage.view.symbols[slot] = at.EMPTY, symbol
    stage.machine.show_place(slot)
    if symbol:
        stage.reveal(pictures.LARGE_SYMBOL + symbol, point)
    stage.pose(stage.seat, CHEER)
    yield 0
    yield from stage.collect(gum, point, True)


def left_pipe(stage: "Stage", pipe: int, part: int, _: int) -> "Story":
    yield from roll(stage, stage.machine.route(pipe)[-1])
    if not part:
        caption = words("gumgum.haul") if stage.haul else words("gumgum.to_dead_end")
        stage.say(caption, pictures.SYMBOL + at.NOTHING, stage.haul)
        stage.sound(sounds.LESSON if stage.haul else sounds.REFUSE)
        yield 0
        yield from stage.machine.light([])
        if stage.haul >= RICH_HAUL:
            stage.sound(sounds.PRIZE)
            stage.portrait(stage.seat, GLOAT, stage.here)
            yield MOOD_MS
        stage.pose(stage.seat, CHEER if stage.haul else SULK)
        yield MOOD_MS
        stage.teach(lessons.PIPE_END)


def arrived(stage: "Stage", part: int, *_: int) -> "Story":
    yield from go_to(stage, part, at.PART_PIPES + part if part <= at.FLAME else NO_PIPE)
    stage.teach(lessons.of_part(part, stage.game.options))


def crossed(stage: "Stage", screw: int, corner: int, symbol: int) -> "Story":
    stage.view.corner = corner
    stage.machine.show_stations()
    stage.sound(tune("E4 30 - 30 E4 30 - 30 A4 40"))
    yield SCREWING_MS


ANIMATIONS: "dict[int, Callable[..., Story]]" = {
    at.SLID: slid,
    at.FLIPPED: flipped,
    at.TOOK: took,
    at.LEFT_PIPE: left_pipe,
    at.ARRIVED: arrived,
    at.CROSSED: crossed,
}
# The other events, by the module whose ANIMATIONS show them. It is on the heap only meanwhile.
MODULES = (
    ("gumgum.kettles", (at.STIRRED, at.HANDED)),
    ("gumgum.conveyor", (at.CONVEYED, at.DELIVERED, at.FILLED, at.SHAKEN)),
    ("gumgum.spinner", (at.INSPECTED, at.SOUGHT, at.LIFTED, at.GAUGED, at.VENTED, at.SAMPLED)),
    ("gumgum.meter", (at.SCORED,)),
    ("gumgum.news", (at.STALLED, at.LAST_ROUND)),
)
