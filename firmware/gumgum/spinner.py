"""The spinner's four faces, and the lifting and venting to which two of them lead."""

from firmware.graphics.colours import YELLOW
from firmware.gumgum import pictures
from firmware.gumgum.motions import Glide, Turn
from firmware.gumgum.panels import SCORE
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.plan import within
from firmware.gumgum.stage import FLIGHT_MS, NO_WORDS, SECRET_MS
from firmware.names import sprite, tune, words
from firmware.ui import sounds
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

DIAL_SIZE = 96
DIRECTIONS = 24  # of the needle
# How far to the right of the dial's centre its ring of fields lies, in each direction.
ACROSS = (0, 8, 15, 21, 26, 29, 30, 29, 26, 21, 15, 8)

SPINNING_MS = 600
RESTING_MS = 200
READING_MS = 650


def _across(direction: int) -> int:
    half_turns, rest = divmod(direction % DIRECTIONS, len(ACROSS))
    return -ACROSS[rest] if half_turns else ACROSS[rest]


def _spin(stage: "Stage", fields: list[int], chosen: int, laps: int = 2) -> "Story":
    """The spinner grows into a dial of these pictures, and its needle comes to rest on one."""
    x, y = within(stage.plan.part(at.SPINNER), DIAL_SIZE)
    for quarter in range(4):
        stage.add(
            sprite("gumgum.dial") + quarter, (x - 24 + quarter % 2 * 48, y - 24 + quarter // 2 * 48)
        )
        stage.run(1)  # a frame for each: all four would be too much for one
        yield
    directions = [(i * DIRECTIONS + len(fields) // 2) // len(fields) for i in range(len(fields))]
    points = [(x + _across(way) + 1 & ~1, y + _across(way - DIRECTIONS // 4)) for way in directions]
    for picture, point in zip(fields, points):
        stage.add(picture, point)
    needle = stage.add(sprite("gumgum.needle"), (x, y))
    stage.speaker.play(
        tune("E6 20 - 30 E6 20 - 40 E6 20 - 60 E6 20 - 80 E6 20 - 110 E6 20 - 160 E6 20")
    )
    count = laps * DIRECTIONS + directions[chosen]
    stage.run(SPINNING_MS, Turn(needle, sprite("gumgum.needle"), DIRECTIONS, count))
    yield
    stage.scene.add(sprite("gumgum.cursor"), points[chosen][0], points[chosen][1], YELLOW)
    stage.run(RESTING_MS)
    yield
    stage.clear()


def _numbers() -> list[int]:
    return [pictures.number(number) for number in range(1, at.SWITCHES + 1)]


def _show_result(stage: "Stage", picture: int) -> None:
    stage.reveal(picture, stage.plan.part(at.SPINNER))


def inspected(stage: "Stage", one: int, other: int, points: int) -> "Story":
    pairs = tables.inspections(stage.plan.machine)
    fields = [pictures.pair(pairs[i], pairs[i + 1]) for i in range(0, len(pairs), 2)]
    stage.say(words("gumgum.inspecting"))
    yield from _spin(stage, fields, fields.index(pictures.pair(one, other)))
    _show_result(stage, pictures.pair(one, other, LARGE))
    verdicts = (
        words("gumgum.holds_neither"),
        words("gumgum.holds_one"),
        words("gumgum.holds_both"),
    )
    stage.say(verdicts[points])
    stage.run(READING_MS)
    yield
    if points:
        stage.speaker.play(sounds.LESSON)
        start = stage.lens or (0, 0)
        badge = stage.add(pictures.number(points), start)
        stage.run(FLIGHT_MS, Glide(badge, start, stage.panels.centre(stage.seat, SCORE)))
        yield
        stage.view.scores[stage.seat] += points
        stage.panels.show(stage.seat)
    stage.clear()


def sampled(stage: "Stage", number: int, _: int, __: int) -> "Story":
    stage.say(words("gumgum.sampling"))
    yield from _spin(stage, _numbers(), number - 1)
    _show_result(stage, pictures.number(number, LARGE))


def gauged(stage: "Stage", lids: int, to_leave: int, _: int) -> "Story":
    stage.say(words("gumgum.lids_in_sight"), pictures.gum(at.LID), lids)
    for place in range(at.PLACES):
        if stage.view.gums[place] == at.LID:
            x, y = stage.plan.place(place)
            stage.scene.add(sprite("gumgum.cursor"), x, y, YELLOW)
            stage.speaker.play(sounds.MOVE)
            stage.run(RESTING_MS // 2)
            yield
    if not lids:
        stage.run(READING_MS)
        yield
    elif to_leave:
        stage.say(words("gumgum.too_much_pressure"), sprite("gumgum.number.overpressure"))
        yield from _spin(stage, _numbers(), to_leave - 1)
    else:
        yield from _spin(stage, _numbers() + [sprite("gumgum.number.overpressure")], lids - 1, 0)
        _show_result(stage, pictures.number(lids, LARGE))


def vented(stage: "Stage", place: int, symbol: int, _: int) -> "Story":
    point = stage.plan.place(place)
    stage.view.gums[place] = at.EMPTY
    if place < at.SLOTS:
        stage.view.symbols[place] = symbol
        stage.board.show_slot(place)
    stage.board.show_belt()
    if symbol:
        stage.reveal(pictures.symbol(symbol, LARGE), point)
    yield from stage.collect(at.LID, point, False)
    if symbol:
        yield from stage.dwell(SECRET_MS - FLIGHT_MS)


def sought(stage: "Stage", part: int, _: int, __: int) -> "Story":
    if not part:
        stage.say(words("gumgum.nothing_to_find"))
        yield from stage.dwell()
        return
    stage.say(words("gumgum.maintaining"))
    fields = [pictures.symbol(symbol) for symbol in range(at.GEAR, at.SPINNER)]
    yield from _spin(stage, fields, part - at.GEAR)
    _show_result(stage, pictures.symbol(part, LARGE))
    stage.say(words("gumgum.find_it"), pictures.symbol(part))
    stage.run(READING_MS)
    yield
    stage.clear()


def lifted(stage: "Stage", slot: int, symbol: int, is_found: int) -> "Story":
    stage.reveal(under_gum(symbol), stage.plan.place(slot))
    stage.say(words("gumgum.found") if is_found else words("gumgum.not_found"))
    if not is_found:
        stage.speaker.play(sounds.REFUSE)
        yield from stage.dwell()
        stage.say(NO_WORDS)


def under_gum(symbol: int) -> int:
    """The large picture of what a lifted gum shows, which may be nothing."""
    return pictures.symbol(symbol, LARGE) or sprite("gumgum.nothing")
