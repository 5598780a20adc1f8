"""Gums from the bag: through the conveyor, and into the slots when the machine is filled."""

from firmware.gumgum import pictures
from firmware.gumgum.plan import MACHINE_TOP, within
from firmware.gumgum.stage import LENS_SIZE, MOOD_MS, NO_WORDS, SECRET_MS
from firmware.names import sprite, tune, words
from firmware.ui.cast import CHEER, SULK
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

RUNNING_MS = 200
POPPING_MS = 30
SWAPPING_MS = 700


def hold_up(stage: "Stage", place: int, gum: int) -> "Story":
    """Show a gum that goes under the conveyor's cover, in a row like that on the belt."""
    x, y = stage.machine.part(at.CONVEYOR)
    x, _ = within((x, y), at.BELT * LENS_SIZE)
    x += LENS_SIZE * (at.PLACES - place) - LENS_SIZE * (at.BELT + 1) // 2
    stage.say(words("gumgum.under_cover"))
    yield 0
    stage.reveal(pictures.LARGE_GUM + gum, (x, y + (-36 if y > MACHINE_TOP + 56 else 36)))
    yield SECRET_MS // 4


def conveyed(stage: "Stage", gum: int, *_: int) -> "Story":
    """`gum` goes in. The next events deliver what comes out."""
    if not gum:
        yield from stage.clear()
        stage.say(words("gumgum.stuck"))
        yield SECRET_MS
    elif stage.machine.is_covered:
        yield from hold_up(stage, at.PLACES - (1 if stage.lens else 2), gum)
    else:
        stage.view.gums[at.SLOTS :] = bytes(stage.view.gums[at.SLOTS + 1 :]) + bytes((gum,))
        stage.sound(tune("C4 40 - 30 C4 40 - 30 G4 80"))
        for place in range(at.SLOTS, at.PLACES):
            stage.machine.show_place(place)
        yield RUNNING_MS


def delivered(stage: "Stage", gum: int, is_stacked: int, _: int) -> "Story":
    if is_stacked:
        stage.say(words("gumgum.delivered"), pictures.SYMBOL + at.CONVEYOR)
    else:
        stage.say(words("gumgum.no_use"), sprite("gumgum.bag"))
    stage.pose(stage.seat, CHEER if is_stacked else SULK)
    yield 0
    yield from stage.collect(gum, stage.machine.place(at.SLOTS), is_stacked, MOOD_MS // 2)


def filled(stage: "Stage", place: int, gum: int, is_swapped: int) -> "Story":
    if place >= at.SLOTS and stage.machine.is_covered:
        yield SECRET_MS // 3 if stage.lens else 0  # more time for more gums
        yield from hold_up(stage, place, gum)
        return
    yield from stage.clear()
    stage.view.gums[place] = gum
    if place < at.SLOTS:
        stage.view.symbols[place] = at.UNSEEN
    stage.machine.show_place(place)
    stage.sound(tune("C6 20"))
    stage.say(words("gumgum.swapping") if is_swapped else NO_WORDS)
    if is_swapped:
        stage.add(sprite("gumgum.ring"), *stage.machine.place(place))
    yield SWAPPING_MS if is_swapped else POPPING_MS


def shaken(stage: "Stage", *_: int) -> "Story":
    """A stuck machine is emptied, too fast for anyone to see the symbols."""
    yield from stage.machine.light([])
    stage.say(words("gumgum.shaken"), sprite("gumgum.bag"))
    yield SECRET_MS
    for slot in range(at.SLOTS):
        if stage.view.gums[slot]:
            stage.view.gums[slot] = stage.view.symbols[slot] = at.EMPTY
            stage.machine.show_place(slot)
            stage.sound(tune("C4 20"))
            yield POPPING_MS


ANIMATIONS = {at.CONVEYED: conveyed, at.DELIVERED: delivered, at.FILLED: filled, at.SHAKEN: shaken}
