"""A kettle at work where it stands, and its quality check."""

from firmware.gumgum import lessons, pictures
from firmware.gumgum.plan import MACHINE_TOP, in_quarter, within
from firmware.gumgum.stage import FRAME, MOOD_MS, PANEL, SWELLING_MS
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


ANIMATIONS = {at.STIRRED: stirred, at.HANDED: handed}
