"""The spinner's pressure gauge: it counts the lids, and too many are taken out."""

from firmware.graphics.colours import YELLOW
from firmware.gumgum import pictures
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.spinner import READING_MS, RESTING_MS, numbers, show_result, spin
from firmware.gumgum.stage import FLIGHT_MS, SECRET_MS
from firmware.names import sprite, words
from firmware.ui import sounds
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story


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
        yield from spin(stage, numbers(), to_leave - 1)
    else:
        yield from spin(stage, numbers() + [sprite("gumgum.number.overpressure")], lids - 1, 0)
        show_result(stage, pictures.number(lids, LARGE))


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


TELLERS = {at.GAUGED: gauged, at.VENTED: vented}
