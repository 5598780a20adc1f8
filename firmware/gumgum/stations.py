"""The kettles, the cross switch, the conveyor and the bag, each at work where it stands."""

from firmware.gumgum import lessons, pictures
from firmware.gumgum.plan import MACHINE_TOP, in_quarter, within
from firmware.gumgum.stage import FRAME, LENS_SIZE, NO_WORDS, PANEL, SECRET_MS, SWELLING_MS
from firmware.names import sprite, tune, words
from firmware.ui.cast import CHEER, GASP, GLOAT, SULK
from firmware.ui.scene import NO_PICTURE
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

KETTLE_SIZE = 36
LARGE_KETTLE_SIZE = 64
COVER_DROP = 8  # of the cover's centre below the large kettle's

STIRRING_MS = 250
MOOD_MS = 400
SCREWING_MS = 200
POPPING_MS = 30
SWAPPING_MS = 700


def open_kettle(stage: "Stage", kettle: int, quarter: int, symbol: int) -> "Story":
    """It grows where it stands, and its cover turns to that quarter."""
    point = stage.machine.part(at.GREEN_KETTLE + kettle)
    x, y = end = within(point, LARGE_KETTLE_SIZE + COVER_DROP, MACHINE_TOP - 4)
    prop, picture = stage.add(NO_PICTURE, *point), sprite("gumgum.kettle_large") + kettle
    yield stage.glide(prop, end, SWELLING_MS, picture, KETTLE_SIZE, LARGE_KETTLE_SIZE)
    point = x, y + COVER_DROP
    prop = stage.add(sprite("gumgum.window"), *in_quarter(point, quarter - 1, 10))
    stage.sound(tune("C4 50 G4 50 D4 50 A4 50 E4 50 B4 50"))
    yield stage.glide(prop, in_quarter(point, quarter, 10), STIRRING_MS)
    stage.reveal(pictures.of_symbol(symbol, pictures.LARGE_SYMBOL), in_quarter(point, quarter, 16))


def stirred(stage: "Stage", kettle: int, quarter: int, symbol: int) -> "Story":
    yield from open_kettle(stage, kettle, quarter, symbol)
    view, first = stage.view, at.QUARTERS * kettle
    view.kettles[first + view.covers[kettle]] = at.UNSEEN
    view.covers[kettle], view.kettles[first + quarter] = quarter, symbol
    stage.machine.show_stations()
    if symbol >= at.CHECK:
        yield 0
        stage.say(words("gumgum.checking"), pictures.of_symbol(symbol))
        yield from stage.clear()
        stage.teach(lessons.CHECK)


def handed(stage: "Stage", giver: int, colour: int, is_stacked: int) -> "Story":
    """The two face each other: one is robbed and one gloats, or the other way round."""
    caption = words("gumgum.loses") if colour else words("gumgum.has_neither")
    stage.say(caption, who=stage.cast[giver].name)
    yield 0
    stage.portrait(stage.seat, GLOAT if colour else SULK)
    yield 0
    prop = stage.portrait(giver, GASP if colour else CHEER)
    if colour:
        stage.sound(tune("C6 60 G5 60 D#5 160"))
        stage.show_stack(giver, [gum for gum in stage.view.stack(giver) if gum != colour])
        x, _ = stage.point(giver * PANEL + FRAME)
        yield from stage.collect(colour, (x & ~1, MACHINE_TOP + 96), is_stacked, MOOD_MS // 2)
        stage.drop_from(prop - 1)
        stage.portrait(giver, SULK)
    yield MOOD_MS


def crossed(stage: "Stage", screw: int, corner: int, symbol: int) -> "Story":
    stage.view.corner = corner
    stage.machine.show_stations()
    stage.sound(tune("E4 30 - 30 E4 30 - 30 A4 40"))
    yield SCREWING_MS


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
        yield SCREWING_MS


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
