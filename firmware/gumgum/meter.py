"""A finished stack is measured. This alone takes the machine's place, and the rivals look on."""

from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, SLATE, WHITE, YELLOW
from firmware.gumgum.pictures import LARGE_GUM
from firmware.gumgum.plan import MACHINE_BOTTOM, PANELS_HEIGHT
from firmware.gumgum.stage import NO_WORDS
from firmware.names import sprite, tune
from firmware.ui import sounds
from firmware.ui.cast import CHEER, GASP, SULK
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

METER_X = 30
TOWER_X = 76
LOWEST_Y = 206  # of the first gum
PITCH = 27
FIGURE_X = 168
FIGURE_Y = 122
POINTS_Y = 58
TRACK_LEFT = 116
TRACK_WIDTH = 100
TRACK_Y = 206
TALL = 4  # colours

# A rising note for each colour.
NOTES = tune("C5 60 - 40 E5 60 - 40 G5 60 - 40 C6 60 - 40 E6 60 - 40 G6 60 - 40")
COUNTING_MS = 100
CLOSING_MS = 200
CHEERING_MS = 700


def scored(stage: "Stage", seat: int, colours: int, points: int) -> "Story":
    figure, score = stage.cast[seat].figure, stage.view.scores[seat]
    stage.say(NO_WORDS)
    stage.vanish()
    for _ in stage.machine.light([]):
        pass
    stage.machine.floor = stage.machine.count  # none of it is painted meanwhile
    first = stage.add_tiles(
        sprite("gumgum.wallpaper"), 0, PANELS_HEIGHT, SIZE, MACHINE_BOTTOM - PANELS_HEIGHT, BACKDROP
    )
    stage.add_block(METER_X - 22, LOWEST_Y + 14 - at.COLOURS * PITCH, 44, at.COLOURS * PITCH, WHITE)
    marker = stage.add(sprite("gumgum.marker"), METER_X, LOWEST_Y)
    for level in range(at.COLOURS):
        stage.add_number(stage.game.meter[level + 1], METER_X, LOWEST_Y - PITCH * level, INK, True)
    for level, gum in enumerate(stage.view.stack(seat)):
        stage.add(LARGE_GUM + gum, TOWER_X, LOWEST_Y - PITCH * level)
    prop = stage.reserve()
    stage.stretch(prop, figure, FIGURE_X, FIGURE_Y, 64, 80)
    total = stage.add_number(score, FIGURE_X, TRACK_Y - 22, WHITE, True)
    _add_track(stage, 0, TRACK_WIDTH, SLATE)
    _add_track(stage, 0, score, stage.cast[seat].colour)

    stage.sound(NOTES[: len(NOTES) * colours // at.COLOURS])
    for level in range(colours):
        stage.move(marker, METER_X, LOWEST_Y - PITCH * level)
        yield COUNTING_MS
    lid = stage.add(LARGE_GUM + at.LID, TOWER_X, PANELS_HEIGHT + 16)
    yield stage.glide(lid, (TOWER_X, LOWEST_Y - PITCH * colours + 2), CLOSING_MS)

    stage.sound(sounds.FANFARE if colours >= TALL else sounds.LESSON)
    stage.add(sprite("gumgum.plus"), FIGURE_X - (24 if points > 9 else 16), POINTS_Y)
    stage.add_number(points, FIGURE_X + 4, POINTS_Y, YELLOW, True)
    stage.show(total, score + points)
    _add_track(stage, score, score + points, YELLOW)
    yield 0
    stage.stretch(prop, figure + CHEER, FIGURE_X, FIGURE_Y, 64, 80)
    for other in range(len(stage.cast)):
        yield 0
        stage.pose(other, CHEER if other == seat else GASP if colours >= TALL else SULK)
    for i in range(2 * colours):  # to the figure's left and right in turn
        x = FIGURE_X + (44 + i * 5 % 16) * (-1) ** i & ~1
        stage.add(sprite("gumgum.sparkle"), x, 44 + i * 53 % 140, YELLOW if i % 3 else WHITE)
        yield CHEERING_MS // (2 * colours)
    stage.view.scores[seat] += points
    stage.show_stack(seat, [])
    stage.drop_from(first)
    stage.machine.floor = 0


def _add_track(stage: "Stage", start: int, end: int, colour: int) -> None:
    """A piece of the way to the flag, between two scores. A solo game has no flag."""
    if len(stage.cast) > 1:
        target = stage.game.options["target"]
        left, right = min(start, target) * TRACK_WIDTH, min(end, target) * TRACK_WIDTH
        left, right = left // target, right // target
        stage.add_block(TRACK_LEFT + left, TRACK_Y, right - left, 10, colour)
        stage.add(sprite("gumgum.flag"), TRACK_LEFT + TRACK_WIDTH + 6, TRACK_Y + 3)


ANIMATIONS = {at.SCORED: scored}
