"""The spinner's four faces. The cast is the needle."""

from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE, YELLOW
from firmware.gumgum import names
from firmware.gumgum.names import (
    BADGE,
    BIG,
    GUM,
    LOOK_MS,
    MAP_GUM,
    MAP_SYMBOL,
    NUMBER,
    STATION,
    STATION_Y,
    SYMBOL,
)
from firmware.names import sprite, tune, words
from firmware.ui import sounds
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play

DIRECTIONS = 24
RADIUS = 40
# For each direction from the top, RADIUS * (1 + its sine): how far right its label lies.
SINES = b"(2<DKOPOKD<2(\x1e\x14\x0c\x05\x01\x00\x01\x05\x0c\x14\x1e"


def _dial(play: "Play", lesson: int, first: int, fields: int) -> None:
    """A face with `fields` pictures from `first` on."""
    play.open(STATION)
    play.say(words("gumgum.inspecting") + lesson - names.INSPECTION, SYMBOL + at.SPINNER)
    play.put(BIG + sprite("gumgum.dial") + fields - 5, MIDDLE, STATION_Y)
    for field in range(fields):
        play.put(first + field, *_label(field, fields))
    play.cast = play.put(BIG + sprite("gumgum.needle"), MIDDLE, STATION_Y)
    play.wait(400)
    play.teach(lesson)


def _label(field: int, fields: int) -> tuple[int, int]:
    direction = field * DIRECTIONS // fields
    x = MIDDLE - RADIUS + SINES[direction]
    return x + x % 2, STATION_Y + RADIUS - SINES[(direction + DIRECTIONS // 4) % DIRECTIONS]


def _spin(play: "Play", field: int, fields: int, further: int = 2 * DIRECTIONS) -> None:
    """The needle goes from the top to a field, and `further`."""
    play.wait(0, tune("C6 20 - 30 C6 20 - 50 C6 20 - 80 C6 20 - 120 C6 20 - 180 C6 20"))
    count = field * DIRECTIONS // fields + further
    play.change(play.cast, BIG + sprite("gumgum.needle"), 400 + 12 * count, count, DIRECTIONS)
    _mark(play, field, fields)


def _mark(play: "Play", field: int, fields: int) -> None:
    x, y = _label(field, fields)
    play.reveal(sprite("gumgum.cursor_map"), x, y, YELLOW)


def _inspected(play: "Play", one: int, other: int, points: int) -> None:
    _dial(play, names.INSPECTION, MAP_GUM + at.RED, at.COLOURS)
    _spin(play, one - at.RED, at.COLOURS, 2 * DIRECTIONS + 2)  # it stops between the two
    _mark(play, other - at.RED, at.COLOURS)
    play.wait(500)
    play.award(points, 208)


def _sought(play: "Play", part: int, _: int, __: int) -> None:
    _dial(play, names.MAINTENANCE, MAP_SYMBOL + at.GEAR, at.CROSS_SWITCH)
    if part:
        _spin(play, part - at.GEAR, at.CROSS_SWITCH)
    play.wait(700, b"" if part else sounds.REFUSE)


def _gauged(play: "Play", lids: int, keep: int, _: int) -> None:
    _dial(play, names.GAUGE, BADGE + 1, at.GUMS_OF_A_KIND)
    play.put(GUM + at.LID, 32, 100)
    play.put(BIG + NUMBER + lids, 32, 136, WHITE)
    if lids:
        _spin(play, lids - 1, at.GUMS_OF_A_KIND, 0)
    play.wait(LOOK_MS, sounds.REFUSE if keep or not lids else b"")
    if keep:
        play.teach(names.OVERPRESSURE)
        play.change(play.props[-1], 0)
        _spin(play, keep - 1, at.GUMS_OF_A_KIND)
        play.wait(700)


def _sampled(play: "Play", number: int, _: int, __: int) -> None:
    _dial(play, names.SAMPLE, BADGE + 1, at.SWITCHES)
    _spin(play, number - 1, at.SWITCHES)
    play.wait(700)


TELLERS = {at.INSPECTED: _inspected, at.SOUGHT: _sought, at.GAUGED: _gauged, at.SAMPLED: _sampled}
