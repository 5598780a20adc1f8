"""Tells a move's events on the machine: the slider, the pipes, and the end of a turn.

Each teller is a generator that brings the stage's view up to date with one event and shows it.
"""

from firmware.gumgum import conveyor, lessons, pictures, plan, scoring, stations
from firmware.gumgum.board import NO_PIPE
from firmware.gumgum.motions import Glide, Grow
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.stage import FLIGHT_MS, GOAL_MS, GUM_SIZE, LARGE_SIZE, NO_WORDS, SECRET_MS
from firmware.names import tune, words
from firmware.ui import icons, sounds
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay
    from firmware.gumgum.stage import Stage, Story
    from shared_rules.game import Event

SLIDING_MS = 160
SWELLING_MS = 130
PAUSE_MS = 380
BREATH_MS = 60  # between two turns


def tell(play: "GumGumPlay", events: "list[Event]") -> "Story":
    stage = play.stage
    untold = list(events)
    while untold:
        event = untold.pop(0)
        kind = event[0]
        if kind in TOLD_TOGETHER:
            run = [event]
            while untold and untold[0][0] == kind:
                run.append(untold.pop(0))
            yield from TOLD_TOGETHER[kind](stage, run)
        elif kind in ANNOUNCED:
            stage.clear()
            play.announce(ANNOUNCED[kind][0], ANNOUNCED[kind][1])
            yield
        elif kind != at.ENTERED:  # the switch or the part has lit its pipe
            teller = TELLERS.get(kind) or play.face.TELLERS[kind]
            yield from teller(stage, event[1], event[2], event[3]) or ()
        stage.refresh_marks()
        lessons.follow_up(play, event)
        yield from stage.flush()


def slid(stage: "Stage", position: int, number: int, before: int) -> "Story":
    stage.view.slider = position
    stage.speaker.play(tune("C4 30 - 20 E4 30 - 20 G4 30"))
    stage.run(SLIDING_MS, Glide(stage.board.handle, plan.position(before), plan.position(position)))
    yield
    stage.reveal(pictures.number(number, LARGE), plan.position(position))


def flipped(stage: "Stage", number: int, site: int, side: int) -> "Story":
    stage.view.sides[site] = side
    yield from stage.point_the_way(stage.plan.site(site))
    stage.speaker.play(tune("A4 20 - 60 E5 40"))
    yield from stage.enter(2 * site + side)
    stage.run(GOAL_MS)
    yield
    yield from stage.jump(stage.mouth())


def passed(stage: "Stage", slot: int, gum: int, why: int) -> None:
    if why in (at.ALREADY_HELD, at.NOTHING_TO_CLOSE):
        stage.bar(stage.plan.place(slot))


def took(stage: "Stage", slot: int, gum: int, symbol: int) -> "Story":
    point = stage.plan.place(slot)
    yield from stage.roll_before(stage.plan.slots(stage.board.lit).index(slot))
    if stage.cast[stage.seat].is_robot:  # a person has had it large under the cursor
        picture, sizes = pictures.gum(gum, LARGE), (GUM_SIZE, LARGE_SIZE)
        stage.run(SWELLING_MS, Grow(stage.scene.reserve(), picture, point, point, sizes))
        yield
    stage.clear()
    stage.view.gums[slot], stage.view.symbols[slot] = at.EMPTY, symbol
    stage.board.show_slot(slot)
    stage.refresh_marks()
    if symbol:
        stage.reveal(pictures.symbol(symbol, LARGE), point)
    yield from stage.collect(gum, point, True)
    if gum == at.LID and symbol:  # it is seen, but not followed
        yield from stage.dwell(SECRET_MS - FLIGHT_MS)


def left_pipe(stage: "Stage", pipe: int, part: int, _: int) -> "Story":
    if not part:
        stage.say(words("gumgum.to_dead_end"))
    yield from stage.roll_before(len(stage.plan.slots(pipe)))
    if not part:
        stage.speaker.play(sounds.REFUSE)
        stage.run(PAUSE_MS)
        yield
    stage.clear()


def arrived(stage: "Stage", part: int, _: int, __: int) -> "Story":
    """The figure is there already, unless a secret on show has sent it."""
    if stage.lens:
        yield from stage.point_the_way(stage.plan.part(part))
    if part <= at.FLAME:
        yield from stage.enter(at.PART_PIPES + part)
    if stage.lens:
        stage.run(GOAL_MS if stage.is_fresh else GOAL_MS - FLIGHT_MS)
        yield
        yield from stage.jump(stage.plan.beside(part))


def turn_ended(stage: "Stage", seat: int, following: int, is_over: int) -> "Story":
    stage.clear()
    yield from stage.enter(NO_PIPE)
    stage.mark(None)
    stage.run(BREATH_MS)
    yield
    stage.say(NO_WORDS)
    yield from stage.flush()
    if not is_over:
        stage.set_down(following, plan.START)


TELLERS = {
    at.SLID: slid,
    at.FLIPPED: flipped,
    at.PASSED: passed,
    at.TOOK: took,
    at.LEFT_PIPE: left_pipe,
    at.ARRIVED: arrived,
    at.STIRRED: stations.stirred,
    at.HANDED: stations.handed,
    at.CROSSED: stations.crossed,
    at.DELIVERED: conveyor.delivered,
    at.SCORED: scoring.scored,
    at.TURN_ENDED: turn_ended,
}
# These are given all the events of their kind that follow each other.
TOLD_TOGETHER = {at.CONVEYED: conveyor.conveyed, at.FILLED: conveyor.filled}
ANNOUNCED = {
    at.LAST_ROUND: (words("gumgum.last_round"), icons.FLAG),
    at.STALLED: (words("gumgum.stalled"), icons.WARNING),
}
