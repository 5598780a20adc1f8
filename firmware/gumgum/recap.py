"""Shows a person again, briefly and in place, what the table saw since their last turn."""

from firmware.gumgum import conveyor, pictures, plan, stations
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.stage import NO_WORDS, SECRET_MS
from firmware.names import sprite, words
from firmware.ui import widgets
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay
    from firmware.gumgum.stage import Story
    from shared_rules.game import Event

GLIMPSE_MS = 700  # of a gum that hid nothing
BESIDE = 32  # from a lens to the figure that saw it


def tell(play: "GumGumPlay", missed: "list[tuple[int, Event]]") -> "Story":
    stage = play.stage
    own_seat, own_place = stage.seat, stage.centre(stage.ball)
    going_in: list[int] = []
    for i, (seat, (kind, first, second, third)) in enumerate(missed):
        stage.clear()
        name = stage.cast[seat].name
        if seat != stage.seat:
            play.shown_seat = seat
            widgets.damage_hints()
            stage.set_down(seat, stage.plan.part(at.SPINNER))
            stage.say(words("gumgum.earlier"), sprite("gumgum.hourglass"), who=name)
            stage.run(SECRET_MS)
            yield
        if kind in (at.CONVEYED, at.FILLED):
            going_in.append(first if kind == at.CONVEYED else second)
            if i + 1 < len(missed) and missed[i + 1][1][0] == kind:
                continue
            stage.say(words("gumgum.went_in"))
            conveyor.hold_up(stage, going_in)
            going_in = []
        elif kind == at.SLID:
            stage.say(NO_WORDS)
            stage.reveal(pictures.number(second, LARGE), plan.position(first))
        elif kind == at.STIRRED:
            stage.say(words("gumgum.kettle_showed"))
            picture, centre = stations.enlarged_kettle(stage, first)
            stage.add(picture, centre)
            stations.open_kettle(stage, centre, second, third)
        elif kind == at.HANDED:
            stage.say(words("gumgum.gave"), pictures.gum(second), who=stage.cast[first].name)
        elif kind in (at.SCORED, at.INSPECTED):
            stage.say(words("gumgum.scored"), sprite("gumgum.flag"), third, name)
        else:
            symbol = third if kind == at.TOOK else second
            caption = words("gumgum.hid_this") if symbol else words("gumgum.hid_nothing")
            stage.say(caption, who=name)
            stage.reveal(pictures.under_gum(symbol), stage.plan.place(first))
        if stage.lens:
            x, y = stage.lens
            stage.set_down(seat, (x - BESIDE if x > 2 * BESIDE else x + BESIDE, y))
        stage.run(SECRET_MS if kind != at.TOOK or third else GLIMPSE_MS)
        yield
    stage.clear()
    stage.say(NO_WORDS)
    stage.set_down(own_seat, own_place)
