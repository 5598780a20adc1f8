"""Help for a seat: while it chooses, small marks say what the table has seen under each cover."""

from firmware.gumgum import pictures, plan
from firmware.gumgum.pictures import MARK
from firmware.names import sprite
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage


def put_up(stage: "Stage") -> None:
    """Mark what the seat's fuller view adds to everybody's. On a pipe, only its slots get one."""
    view, machine, known = stage.view, stage.machine, stage.game.view_for(stage.seat)

    def mark(index: int, picture: int, x: int, y: int) -> None:
        if view.packed[index] != known[index]:
            stage.add(picture, *plan.within((x, y), 16))

    for slot in machine.slots(view.pipe) if view.phase == at.TAKE_OR_SKIP else range(at.SLOTS):
        x, y = machine.place(slot)
        down = 11 if y < 204 else -11  # at a corner of the gum, which the hints leave free
        mark(at.SYMBOLS + slot, MARK + known[at.SYMBOLS + slot], x + 8, y + down)
    for place in range(at.SLOTS, at.PLACES):
        mark(at.GUMS + place, pictures.of_gum(known[at.GUMS + place]), *machine.place(place))
    for position in stage.game.legal_moves() if view.phase == at.SLIDE else ():
        index = at.NUMBERS + position
        mark(index, sprite("gumgum.slider") + known[index], *plan.on_slider(position))
    for kettle, quarter in enumerate(view.covers):  # what a turn of its cover would show
        index = at.KETTLES + at.QUARTERS * kettle + (quarter + 1) % at.QUARTERS
        x, y = machine.part(at.GREEN_KETTLE + kettle)
        mark(index, pictures.of_symbol(known[index], MARK), x + 12, y - 12)
