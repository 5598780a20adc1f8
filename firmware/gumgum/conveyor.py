"""Gums from the bag: through the conveyor, and into the slots when the machine is filled."""

from firmware.graphics.canvas import SIZE
from firmware.gumgum import pictures
from firmware.gumgum.board import MOVING_FRAMES
from firmware.gumgum.motions import Grow, Turn
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.plan import MACHINE_TOP, within
from firmware.gumgum.stage import GUM_SIZE, LARGE_SIZE, LENS_SIZE, NO_WORDS, SECRET_MS
from firmware.names import sprite, tune, words
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.motions import Motion
    from firmware.gumgum.stage import Stage, Story
    from shared_rules.game import Event

FURTHER_GUM_MS = 1000  # to look at each gum after the second
RUNNING_MS = 340
POPPING_MS = 30
SWAPPING_MS = 700


def hold_up(stage: "Stage", gums: list[int]) -> list[int]:
    """Show gums in a row over the conveyor, the first nearest its exit. Gives their lenses."""
    x, y = stage.plan.part(at.CONVEYOR)
    half = LENS_SIZE * len(gums) // 2
    right = max(half, min(x - 40 + half, x, SIZE - half)) + half - LENS_SIZE // 2
    y += -36 if y > MACHINE_TOP + 56 else 36
    return [
        stage.reveal(pictures.gum(gum, LARGE), (right - LENS_SIZE * i, y))
        for i, gum in enumerate(gums)
    ]


def _feed(stage: "Stage", places: list[int], gums: list[int]) -> "Story":
    """Hold gums up for all to see, and leave the motions that take them to their places."""
    yield from stage.flush()
    lenses = hold_up(stage, gums)
    if stage.board.is_covered:
        stage.run(SECRET_MS + FURTHER_GUM_MS * max(0, len(gums) - 2))
    else:
        stage.lens = None  # they will stay in sight
        stage.run(RUNNING_MS)
    yield
    stage.lens = None
    motions: list[Motion] = []
    for lens, place, gum in zip(lenses, places, gums):
        stage.scene.hide(lens)
        start, end = stage.centre(lens), stage.plan.place(place)
        motions.append(Grow(lens + 1, pictures.gum(gum, LARGE), start, end, (LARGE_SIZE, GUM_SIZE)))
    stage.run(RUNNING_MS // 2, *motions)


def conveyed(stage: "Stage", events: "list[Event]") -> "Story":
    board, view = stage.board, stage.view
    stage.mark(None)
    going_in = [gum for _, gum, _, _ in events if gum]
    count = len(going_in)
    if not count:
        stage.say(words("gumgum.stuck"))
        yield from stage.dwell()
        return
    stage.say(words("gumgum.conveying"))
    yield from _feed(stage, list(range(at.PLACES - count, at.PLACES)), going_in)
    if not board.is_covered:
        view.gums[at.SLOTS :] = bytes(view.gums[at.SLOTS + count :]) + bytes(going_in)
    yield
    stage.clear()
    board.show_belt()
    # What comes out waits beside the exit, in the order of the events, to be delivered.
    x, y = stage.plan.place(at.SLOTS)
    motions: list[Motion] = [
        Turn(board.belt, sprite("gumgum.belt"), MOVING_FRAMES, 3 * MOVING_FRAMES)
    ]
    stage.waiting = []
    for i, (_, _, gum, _) in enumerate(events):
        if gum:
            prop, end = stage.scene.reserve(), within((x + 26, y - 32 * i), LARGE_SIZE)
            motions.append(
                Grow(prop, pictures.gum(gum, LARGE), (x, y), end, (GUM_SIZE, LARGE_SIZE))
            )
            stage.waiting.append((gum, prop))
    stage.speaker.play(tune("C4 40 - 30 C4 40 - 30 C4 40 - 30 G4 80"))
    stage.run(RUNNING_MS, *motions)
    yield


def delivered(stage: "Stage", gum: int, is_stacked: int, _: int) -> "Story":
    prop = stage.waiting.pop([waiting for waiting, _ in stage.waiting].index(gum))[1]
    if is_stacked:
        stage.say(words("gumgum.conveying"))
    else:
        stage.say(words("gumgum.lid_goes_back") if gum == at.LID else words("gumgum.double"))
    yield from stage.collect(gum, stage.centre(prop), bool(is_stacked), prop)


def filled(stage: "Stage", events: "list[Event]") -> "Story":
    """Slots first, as they come; then all the conveyor's new gums together."""
    view, belt = stage.view, {}
    for _, place, gum, is_swapped in events:
        if place >= at.SLOTS:
            belt[place] = gum
            continue
        view.gums[place], view.symbols[place] = gum, at.UNSEEN
        stage.board.show_slot(place)
        stage.say(
            words("gumgum.swapping") if is_swapped else words("gumgum.refilling"),
            sprite("gumgum.bag"),
        )
        if is_swapped:
            stage.ring(stage.plan.place(place))
        stage.speaker.play(tune("C6 20"))
        stage.run(SWAPPING_MS if is_swapped else POPPING_MS)
        yield
        stage.clear()
    if belt:
        places = sorted(belt)
        stage.say(words("gumgum.under_cover") if stage.board.is_covered else NO_WORDS)
        yield from _feed(stage, places, [belt[place] for place in places])
        yield
        stage.clear()
        for place in () if stage.board.is_covered else places:
            view.gums[place] = belt[place]
        stage.board.show_belt()
    stage.say(NO_WORDS)
