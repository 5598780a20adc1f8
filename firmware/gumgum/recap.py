"""Shows a person again, briefly and in place, what the table saw since their last turn."""

from firmware.gumgum import conveyor, pictures, plan, stations
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.stage import NO_WORDS, SECRET_MS
from firmware.names import sprite, words
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story
    from shared_rules.game import Event

GLIMPSE_MS = 500
BESIDE = 32  # from a lens to the figure that saw it


def tell(stage: "Stage", missed: "list[tuple[int, Event]]") -> "Story":
    own_seat, own_place = stage.seat, stage.centre(stage.ball)
    going_in: list[int] = []
    for i, (seat, event) in enumerate(missed):
        stage.clear()
        stage.say(NO_WORDS)
        kind = event[0]
        if kind in (at.CONVEYED, at.FILLED):
            going_in.append(event[1] if kind == at.CONVEYED else event[2])
            if i + 1 < len(missed) and missed[i + 1][1][0] == kind:
                continue
            conveyor.hold_up(stage, going_in)
            ms, going_in = SECRET_MS, []
        else:
            ms = _show(stage, seat, kind, event[1], event[2], event[3])
        x, y = stage.lens or stage.centre(stage.ball)
        stage.set_down(
            seat, (x - BESIDE if x > 2 * BESIDE else x + BESIDE, y) if stage.lens else (x, y)
        )
        stage.run(ms)
        yield
    stage.clear()
    stage.set_down(own_seat, own_place)


def _show(stage: "Stage", seat: int, kind: int, first: int, second: int, third: int) -> int:
    """Put an event on show, and say for how long."""
    if kind == at.SLID:
        stage.reveal(pictures.number(second, LARGE), plan.position(first))
    elif kind == at.STIRRED:
        picture, centre = stations.enlarged_kettle(stage, first)
        stage.add(picture, centre)
        stations.open_kettle(stage, centre, second, third)
    elif kind == at.HANDED:
        stage.say(words("gumgum.gave"), pictures.gum(second), who=stage.cast[first].name)
    elif kind in (at.SCORED, at.INSPECTED):
        stage.say(words("gumgum.scored"), sprite("gumgum.flag"), third, stage.cast[seat].name)
    else:
        symbol = third if kind == at.TOOK else second
        stage.reveal(pictures.under_gum(symbol), stage.plan.place(first))
        if kind == at.TOOK and stage.lens:
            stage.add(
                pictures.gum(second), plan.within((stage.lens[0] + 16, stage.lens[1] - 16), 16)
            )
        return SECRET_MS if symbol else GLIMPSE_MS
    return SECRET_MS
