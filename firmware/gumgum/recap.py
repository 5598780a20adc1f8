"""Shows a person again, briefly and in place, what the table saw since their last turn."""

from firmware.gumgum import conveyor, kettles, pictures, plan
from firmware.gumgum.stage import NO_WORDS, SECRET_MS
from firmware.names import sprite, words
from firmware.ui import widgets
from firmware.ui.cast import CHEER, SULK
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story
    from shared_rules.game import Event


def tell(stage: "Stage", missed: "list[tuple[int, Event]]") -> "Story":
    stage.vanish()
    before = at.SLID
    for seat, event in missed:
        kind, name = event[0], stage.cast[seat].name
        if kind != before or kind not in (at.CONVEYED, at.FILLED):
            yield from stage.clear()
            stage.say(NO_WORDS)
        before, stage.screen.shown_seat = kind, seat
        widgets.damage_hints()
        yield 0
        if kind == at.SLID:
            _, position, number, _ = event
            stage.reveal(pictures.LARGE_NUMBER + number, plan.on_slider(position))
        elif kind == at.STIRRED:
            yield from kettles.open_kettle(stage, *event[1:])
        elif kind == at.FILLED:
            yield from conveyor.hold_up(stage, *event[1:3])
        elif kind == at.CONVEYED:
            _, gum, _, _ = event
            if gum:
                yield from conveyor.hold_up(stage, at.PLACES - (1 if stage.lens else 2), gum)
        elif kind == at.HANDED:
            _, giver, colour, _ = event
            stage.say(words("gumgum.loses"), pictures.GUM + colour, who=stage.cast[giver].name)
            stage.portrait(giver, SULK)
            yield SECRET_MS
        elif kind in (at.SCORED, at.INSPECTED):
            _, _, _, points = event
            stage.say(words("gumgum.points_for"), sprite("gumgum.flag"), points, name)
            stage.portrait(seat, CHEER)
            yield SECRET_MS
        else:
            _, place, symbol, _ = event
            if kind == at.TOOK:
                _, place, _, symbol = event
            stage.say(words("gumgum.hid_this") if symbol else words("gumgum.hid_nothing"))
            yield 0
            stage.reveal(pictures.LARGE_SYMBOL + symbol, stage.machine.place(place))
    yield from stage.clear()
