"""What concerns the whole table: the game opens, the machine overheats, the last round begins."""

from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, PINK, YELLOW
from firmware.gumgum import story
from firmware.gumgum.stage import FLIGHT_MS, MOOD_MS, NO_WORDS, PANEL, SCORE
from firmware.names import palette, sprite, tune, words
from firmware.ui import icons, sounds
from firmware.ui.cast import CHEER, GASP, GLOAT, WAVE
from firmware.ui.scene import WORDS
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

NEWS_MS = 1500


def opening(stage: "Stage") -> "Story":
    """The players greet each other, get their gifts, and see what goes under the cover."""
    for seat, points in enumerate(stage.view.scores[: len(stage.cast)]):
        stage.show(seat * PANEL + SCORE, max(0, points - stage.game.head_starts[seat]))
    yield from stage.machine.light(stage.machine.station(at.CONVEYOR))
    for seat in range(len(stage.cast)):
        stage.portrait(seat, WAVE)
        yield 0
    stage.sound(sounds.LESSON)
    yield 2 * MOOD_MS
    for seat in range(len(stage.cast)):
        if points := stage.game.head_starts[seat]:
            x, y = stage.point(stage.portrait(seat, CHEER))
            stage.say(words("gumgum.gift"), n=points, who=stage.cast[seat].name)
            stage.sound(sounds.PRIZE)
            stage.stretch(stage.reserve(), icons.GIFT, x, y + 46, 40, 40)
            prop = stage.add_number(points, x, y + 82, YELLOW, True)
            yield NEWS_MS
            yield stage.glide(prop, stage.point(seat * PANEL + SCORE), FLIGHT_MS)
            stage.drop_from(prop - 1)
            stage.show(seat * PANEL + SCORE, stage.view.scores[seat])
    yield from story.tell(stage, stage.game.opening() if stage.machine.is_covered else [])


def stalled(stage: "Stage", *_: int) -> "Story":
    stage.say(words("gumgum.stalled"))
    stage.portrait(stage.seat, GASP)
    yield NEWS_MS


def last_round(stage: "Stage", seat: int, *_: int) -> "Story":
    """The machine turns red, and stays so to the end."""
    stage.view.closer = seat
    stage.say(NO_WORDS)
    stage.screen.palette = palette("last_round")
    stage.screen.app.show()
    stage.sound(tune("A5 150 E5 150 A5 150 E5 150 A5 150 E5 150 C6 400"))
    for y in (96, 168):
        stage.add_tiles(sprite("last_round.chequers"), 0, y, SIZE, 16, PINK)
    stage.add_block(0, 112, SIZE, 56, YELLOW)
    stage.add(sprite("gumgum.professor.cheering"), 24, 140)
    stage.shape(stage.reserve(), WORDS, words("gumgum.last_round"), 44, 116, SIZE - 48, 48, INK)
    for other in range(len(stage.cast)):
        stage.portrait(other, GLOAT if other == seat else GASP)
    stage.screen.timeline.hold(NEWS_MS)
    yield MOOD_MS


ANIMATIONS = {at.STALLED: stalled, at.LAST_ROUND: last_round}
