"""The spinner's maintenance: it picks a part, whose symbol is sought under the gums."""

from firmware.gumgum import pictures
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.spinner import READING_MS, spin
from firmware.gumgum.stage import NO_WORDS
from firmware.names import words
from firmware.ui import sounds
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story


def sought(stage: "Stage", part: int, _: int, __: int) -> "Story":
    if not part:
        stage.say(words("gumgum.nothing_to_find"))
        yield from stage.dwell()
        return
    stage.say(words("gumgum.maintaining"))
    fields = [pictures.symbol(symbol) for symbol in range(at.GEAR, at.SPINNER)]
    yield from spin(stage, fields, part - at.GEAR)
    stage.magnify(pictures.symbol(part, LARGE), stage.plan.part(at.SPINNER))
    stage.say(words("gumgum.sought"), pictures.symbol(part))
    stage.run(READING_MS)
    yield
    stage.clear()


def lifted(stage: "Stage", slot: int, symbol: int, is_found: int) -> "Story":
    stage.reveal(pictures.under_gum(symbol), stage.plan.place(slot))
    stage.say(words("gumgum.found") if is_found else words("gumgum.not_found"))
    if not is_found:
        stage.speaker.play(sounds.REFUSE)
        yield from stage.dwell()
        stage.say(NO_WORDS)


TELLERS = {at.SOUGHT: sought, at.LIFTED: lifted}
