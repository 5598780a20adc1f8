"""The spinner's inspection: a point for each of two colours that the stack holds."""

from firmware.gumgum import pictures
from firmware.gumgum.motions import Glide
from firmware.gumgum.panels import SCORE
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.spinner import READING_MS, spin
from firmware.gumgum.stage import FLIGHT_MS, SECRET_MS
from firmware.names import words
from firmware.ui import sounds
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story


def inspected(stage: "Stage", one: int, other: int, points: int) -> "Story":
    pairs = tables.inspections(stage.plan.machine)
    fields = [pictures.pair(pairs[i], pairs[i + 1]) for i in range(0, len(pairs), 2)]
    stage.say(words("gumgum.inspecting"))
    yield from spin(stage, fields, fields.index(pictures.pair(one, other)))
    lens = stage.magnify(pictures.pair(one, other, LARGE), stage.plan.part(at.SPINNER))
    verdicts = (
        words("gumgum.holds_neither"),
        words("gumgum.holds_one"),
        words("gumgum.holds_both"),
    )
    stage.say(verdicts[points], pictures.pair(one, other), who=stage.cast[stage.seat].name)
    stage.run(READING_MS if points else SECRET_MS)
    yield
    if points:
        stage.speaker.play(sounds.LESSON)
        start = stage.centre(lens)
        badge = stage.add(pictures.number(points), start)
        stage.run(FLIGHT_MS, Glide(badge, start, stage.panels.centre(stage.seat, SCORE)))
        yield
        stage.view.scores[stage.seat] += points
        stage.panels.show(stage.seat)
    stage.clear()


TELLERS = {at.INSPECTED: inspected}
