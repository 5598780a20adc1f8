"""The spinner's dial, and what each of its four faces does."""

from firmware.graphics.colours import YELLOW
from firmware.gumgum import pictures
from firmware.gumgum.machine import PART, PLACE
from firmware.gumgum.pictures import LARGE_SYMBOL, NUMBER, SYMBOL
from firmware.gumgum.plan import MACHINE_TOP, within
from firmware.gumgum.stage import FLIGHT_MS, PANEL, SCORE, SECRET_MS
from firmware.names import sprite, tune, words
from firmware.ui import sounds
from firmware.ui.cast import CHEER, SULK
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.gumgum.stage import Stage, Story

DIAL_SIZE = 96
DIRECTIONS = 24  # of the needle
# How far to the right of the dial's centre its ring of fields lies, in each direction.
ACROSS = (0, 8, 15, 21, 26, 29, 30, 29, 26, 21, 15, 8)

CLICKS = 16  # of the needle, each shorter than the last
CLICK_MS = 30
RESTING_MS = 350
READING_MS = 650


def _across(direction: int) -> int:
    half_turns, rest = divmod(direction % DIRECTIONS, len(ACROSS))
    return -ACROSS[rest] if half_turns else ACROSS[rest]


def spin(stage: "Stage", fields: "Sequence[int]", picture: int) -> "Story":
    """The spinner grows into a dial of these pictures, and its needle comes to rest on that one."""
    x, y = within(stage.machine.part(at.SPINNER), DIAL_SIZE, MACHINE_TOP)
    for quarter in range(4):
        yield 0
        stage.add(
            sprite("gumgum.dial") + quarter, x + quarter % 2 * 48 - 24, y + quarter // 2 * 48 - 24
        )
    for i, field in enumerate(fields):
        yield 0
        direction = (i * DIRECTIONS + len(fields) // 2) // len(fields)
        prop = stage.add(field, x + _across(direction) + 1 & ~1, y + _across(direction - 6))
        if field == picture:
            end, point = direction, stage.point(prop)
    prop = stage.add(sprite("gumgum.needle"), x, y)
    stage.sound(tune("E6 20 - 30 E6 20 - 40 E6 20 - 60 E6 20 - 80 E6 20 - 110 E6 20 - 120 E6 20"))
    for left in range(CLICKS, -1, -1):
        stage.show(prop, sprite("gumgum.needle") + (end - left * left // 6) % DIRECTIONS)
        yield CLICK_MS
    stage.add(sprite("gumgum.cursor"), point[0], point[1], YELLOW)
    yield RESTING_MS
    yield from stage.clear()


def inspected(stage: "Stage", colour: int, other: int, points: int) -> "Story":
    pairs, seat = tables.inspections(stage.game.machine), stage.seat
    fields = [
        pictures.of_symbol(at.CHECK + 8 * pairs[i] + pairs[i + 1]) for i in range(0, len(pairs), 2)
    ]
    picture = pictures.of_symbol(at.CHECK + 8 * colour + other)
    stage.say(words("gumgum.inspecting"))
    yield from spin(stage, fields, picture)
    stage.say(words("gumgum.points_for"), picture, points, stage.cast[seat].name)
    point = within(stage.machine.part(at.SPINNER), 48, MACHINE_TOP + 48)
    stage.add(sprite("gumgum.lens"), point[0], point[1], YELLOW)
    stage.add(picture - SYMBOL + LARGE_SYMBOL, *point)
    yield 0
    stage.portrait(seat, CHEER if points else SULK)
    stage.sound(sounds.LESSON if points else sounds.REFUSE)
    yield READING_MS
    if points:
        prop = stage.add(NUMBER + points, *point)
        yield stage.glide(prop, stage.point(seat * PANEL + SCORE), FLIGHT_MS)
        stage.view.scores[seat] += points
        stage.show_stack(seat, stage.view.stack(seat))


def sought(stage: "Stage", part: int, *_: int) -> "Story":
    stage.say(words("gumgum.maintaining") if part else words("gumgum.nothing_to_find"))
    if part:
        yield from spin(stage, range(SYMBOL + at.GEAR, SYMBOL + at.SPINNER), SYMBOL + part)
    else:
        yield SECRET_MS


def lifted(stage: "Stage", slot: int, symbol: int, is_found: int) -> "Story":
    stage.say(words("gumgum.found") if is_found else words("gumgum.not_found"))
    yield 0
    stage.reveal(LARGE_SYMBOL + symbol, stage.machine.place(slot))
    stage.pose(stage.seat, CHEER if is_found else SULK)


def gauged(stage: "Stage", lids: int, to_leave: int, _: int) -> "Story":
    things = [PLACE + place for place in stage.view.lids(at.PLACES)]
    yield from stage.machine.light(things + [PART + at.SPINNER])
    stage.say(words("gumgum.lids_in_sight"), pictures.GUM + at.LID, lids)
    yield READING_MS
    if to_leave:
        stage.say(words("gumgum.too_much_pressure"), sprite("gumgum.number.overpressure"))
        yield from spin(stage, range(NUMBER + 1, NUMBER + at.SWITCHES + 1), NUMBER + to_leave)
    elif lids:
        stage.reveal(pictures.LARGE_NUMBER + lids, stage.machine.part(at.SPINNER))


def vented(stage: "Stage", place: int, symbol: int, _: int) -> "Story":
    point = stage.machine.place(place)
    stage.view.gums[place] = at.EMPTY
    if place < at.SLOTS:
        stage.view.symbols[place] = symbol
    stage.machine.show_place(place)
    if symbol:
        stage.reveal(LARGE_SYMBOL + symbol, point)
    return stage.collect(at.LID, point, False)


def sampled(stage: "Stage", number: int, *_: int) -> "Story":
    stage.say(words("gumgum.sampling"))
    yield from spin(stage, range(NUMBER + 1, NUMBER + at.SWITCHES + 1), NUMBER + number)
    stage.reveal(pictures.LARGE_NUMBER + number, stage.machine.part(at.SPINNER))


ANIMATIONS = {
    at.INSPECTED: inspected,
    at.SOUGHT: sought,
    at.LIFTED: lifted,
    at.GAUGED: gauged,
    at.VENTED: vented,
    at.SAMPLED: sampled,
}
