"""Help for one seat: on its turn, small marks say what the table has seen under each cover."""

from firmware.gumgum import pictures, plan
from firmware.gumgum.pictures import SMALL, USUAL
from firmware.names import sprite
from firmware.ui.scene import NO_PICTURE
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.board import Board


class Marks:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self._known: bytearray | None = None
        places = board.plan
        points = [(x + 6, y + 7) for x, y in map(places.place, range(at.SLOTS))]
        points += [places.place(place) for place in range(at.SLOTS, at.PLACES)]
        points += [plan.position(position) for position in range(at.SWITCHES)]
        points += [(x + 12, y - 12) for x, y in map(places.part, (at.GREEN_KETTLE, at.BLUE_KETTLE))]
        self._first = board.scene.count
        for point in points:
            x, y = plan.within(point, 16)
            board.scene.add(NO_PICTURE, x, y)

    def show(self, known: "bytearray | None") -> None:
        """Mark what this fuller view adds to the board's, or nothing for None."""
        self._known = known
        self._put_up()

    def refresh(self) -> None:
        if self._known:
            self._put_up()

    def _put_up(self) -> None:
        for i, picture in enumerate(self._pictures()):
            self.board.scene.show(self._first + i, picture)

    def _hidden(self, index: int) -> int:
        """What is known of a covered thing, else UNSEEN."""
        is_covered = self.board.view.packed[index] == at.UNSEEN
        return self._known[index] if self._known and is_covered else at.UNSEEN

    def _pictures(self) -> list[int]:
        view, hidden = self.board.view, self._hidden
        marks = []
        for slot in range(at.SLOTS):
            symbol = hidden(at.SYMBOLS + slot)
            marks.append(
                pictures.symbol(symbol, SMALL) if symbol else sprite("gumgum.mark.nothing")
            )
        for place in range(at.SLOTS, at.PLACES):
            marks.append(pictures.gum(hidden(at.GUMS + place), USUAL))
        for position in range(at.SWITCHES):
            number = at.UNSEEN if position == view.slider else hidden(at.NUMBERS + position)
            marks.append(NO_PICTURE if number == at.UNSEEN else pictures.number(number, SMALL))
        for kettle in range(at.KETTLE_COUNT):  # what a turn of its cover would show
            quarter = (view.covers[kettle] + 1) % at.QUARTERS
            marks.append(
                pictures.symbol(hidden(at.KETTLES + at.QUARTERS * kettle + quarter), SMALL)
            )
        return marks
