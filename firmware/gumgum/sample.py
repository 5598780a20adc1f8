"""The spinner's random sample: it picks a switch."""

from firmware.gumgum import pictures
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.spinner import numbers, show_result, spin
from firmware.names import words
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story


def sampled(stage: "Stage", number: int, _: int, __: int) -> "Story":
    stage.say(words("gumgum.sampling"))
    yield from spin(stage, numbers(), number - 1)
    show_result(stage, pictures.number(number, LARGE))


TELLERS = {at.SAMPLED: sampled}
