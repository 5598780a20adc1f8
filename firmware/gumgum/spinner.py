"""The spinner's dial. Each face has a module with TELLERS, and a game loads only its own."""

from firmware.graphics.colours import YELLOW
from firmware.gumgum import pictures
from firmware.gumgum.motions import Turn
from firmware.gumgum.plan import within
from firmware.names import sprite, tune
from shared_rules.gumgum import layout as at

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


def spin(stage: "Stage", fields: list[int], chosen: int, laps: int = 2) -> "Story":
    """The spinner grows into a dial of these pictures, and its needle comes to rest on one."""
    x, y = within(stage.plan.part(at.SPINNER), DIAL_SIZE)
    yield from stage.flush()
    for quarter in range(4):
        stage.add(
            sprite("gumgum.dial") + quarter, (x - 24 + quarter % 2 * 48, y - 24 + quarter // 2 * 48)
        )
        yield from stage.flush()
    directions = [(i * DIRECTIONS + len(fields) // 2) // len(fields) for i in range(len(fields))]
    points = [(x + _across(way) + 1 & ~1, y + _across(way - DIRECTIONS // 4)) for way in directions]
    for picture, point in zip(fields, points):
        stage.add(picture, point)
        yield from stage.flush()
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
    yield from stage.sweep()


def numbers() -> list[int]:
    return [pictures.number(number) for number in range(1, at.SWITCHES + 1)]


def show_result(stage: "Stage", picture: int) -> None:
    stage.reveal(picture, stage.plan.part(at.SPINNER))
