"""A finished stack is measured. This alone takes the whole screen."""

from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, SILVER, SLATE, WHITE, YELLOW
from firmware.gumgum import pictures
from firmware.gumgum.motions import Appear, Glide
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.plan import MACHINE_BOTTOM
from firmware.gumgum.stage import NO_WORDS
from firmware.names import sprite, tune
from firmware.ui import sounds
from firmware.ui.cast import CHEER
from firmware.ui.scene import NO_PICTURE
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

METER_X = 30
TOWER_X = 76
LOWEST_Y = 194  # of the first gum
PITCH = 27
FIGURE = (168, 112)
POINTS_Y = 44
TRACK_LEFT = 116
TRACK_WIDTH = 100
TRACK_Y = 196
SPARKLES = ((120, 30), (216, 52), (116, 84), (220, 120), (128, 146), (204, 20), (212, 160))

# A rising note for each colour.
NOTES = (tune("C5 60"), tune("E5 60"), tune("G5 60"), tune("C6 60"), tune("E6 60"), tune("G6 60"))
COUNTING_MS = 100
CLOSING_MS = 220
CHEERING_MS = 750


def scored(stage: "Stage", seat: int, colours: int, points: int) -> "Story":
    scene, character = stage.scene, stage.cast[seat]
    held, before = stage.view.stack(seat), stage.view.scores[seat]
    stage.clear()
    stage.say(NO_WORDS)
    scene.floor = scene.add_tiles(sprite("gumgum.wallpaper"), 0, 0, SIZE, MACHINE_BOTTOM, BACKDROP)
    marker = _build_meter(stage)
    for level, gum in enumerate(held):
        scene.add(pictures.gum(gum, LARGE), TOWER_X, _height(level))
    figure = scene.reserve()
    scene.stretch(figure, character.figure, FIGURE[0], FIGURE[1], 64, 80)
    total = _build_track(stage, before)

    for level in range(colours):
        scene.move(marker, METER_X, _height(level))
        stage.speaker.play(NOTES[level])
        stage.run(COUNTING_MS)
        yield
    start = (TOWER_X, 16)
    lid = stage.add(pictures.gum(at.LID, LARGE), start)
    stage.run(CLOSING_MS, Glide(lid, start, (TOWER_X, _height(colours) + 2)))
    yield

    stage.speaker.play(sounds.FANFARE if colours > 3 else sounds.LESSON)
    scene.add(sprite("gumgum.plus"), FIGURE[0] - (24 if points > 9 else 16), POINTS_Y)
    scene.add_number(points, FIGURE[0] + 4, POINTS_Y, YELLOW, True)
    scene.show(total, before + points)
    _add_progress(stage, before, before + points, YELLOW)
    yield from stage.flush()
    scene.stretch(figure, character.figure + CHEER, FIGURE[0], FIGURE[1], 64, 80)
    first = scene.count
    for x, y in SPARKLES[: colours + 1]:
        scene.add(NO_PICTURE, x, y, YELLOW if x < FIGURE[0] else WHITE)
    stage.run(CHEERING_MS, Appear(first, [sprite("gumgum.sparkle")] * (colours + 1)))
    yield
    stage.view.scores[seat] += points
    stage.panels.restack(seat, [])
    stage.clear()


def _height(level: int) -> int:
    return LOWEST_Y - PITCH * level


def _build_meter(stage: "Stage") -> int:
    """A scale with the points for each height. Gives its marker, which its numbers follow."""
    scene = stage.scene
    top = _height(at.COLOURS - 1) - 18
    scene.add_block(METER_X - 24, top, 48, LOWEST_Y + 18 - top, SILVER)
    scene.add_block(METER_X - 22, top + 2, 44, LOWEST_Y + 14 - top, WHITE)
    scene.add_block(4, LOWEST_Y + 16, 100, 8, SLATE)
    marker = scene.add(sprite("gumgum.marker"), METER_X, LOWEST_Y)
    for level in range(at.COLOURS):
        scene.add_number(stage.game.meter[level + 1], METER_X, _height(level), INK, True)
    return marker


def _build_track(stage: "Stage", score: int) -> int:
    """The score, and how far it is to the flag. Gives the number's prop."""
    scene = stage.scene
    if not stage.game.options["solo"]:
        scene.add_block(TRACK_LEFT - 2, TRACK_Y - 2, TRACK_WIDTH + 4, 14, SLATE)
        scene.add_block(TRACK_LEFT, TRACK_Y, TRACK_WIDTH, 10, INK)
        _add_progress(stage, 0, score, stage.cast[stage.seat].colour)
        scene.add(sprite("gumgum.flag"), TRACK_LEFT + TRACK_WIDTH + 6, TRACK_Y - 6)
    return scene.add_number(score, FIGURE[0], TRACK_Y - 22, WHITE, True)


def _add_progress(stage: "Stage", start: int, end: int, colour: int) -> None:
    if not stage.game.options["solo"]:
        target = stage.game.options["target"]
        left, right = [min(score, target) * TRACK_WIDTH // target for score in (start, end)]
        stage.scene.add_block(TRACK_LEFT + left, TRACK_Y, right - left, 10, colour)
