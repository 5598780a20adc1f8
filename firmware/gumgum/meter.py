"""The meter, which measures a finished stack, and the news that can end a turn."""

from firmware.graphics.colours import INK, SEAT_COLOURS
from firmware.gumgum import names
from firmware.gumgum.names import BARE, BIG, GUM, NUMBER
from firmware.names import sprite, tune, words
from firmware.ui import icons
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import METERS, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play

LOWEST_Y = 204
PITCH = 20
STACK_X = 72
SCALE_X = 120


def _scored(play: "Play", seat: int, colours: int, points: int) -> None:
    put = play.put
    play.open(BARE)
    play.say(words("gumgum.finished"), GUM + at.LID)
    put(BIG + sprite("gumgum.meter"), SCALE_X - 4, LOWEST_Y - 49)
    for i in range(at.COLOURS):
        put(NUMBER + METERS[play.game.options["meter"]][i + 1], SCALE_X, LOWEST_Y - PITCH * i, INK)
    y = LOWEST_Y
    for gum in stack(play.shown, seat):
        put(GUM + gum, STACK_X, y)
        y -= PITCH
    lid = put(GUM + at.LID, STACK_X, 76)
    cursor = put(sprite("gumgum.cursor_map"), SCALE_X, LOWEST_Y, SEAT_COLOURS[seat])
    play.wait(200)
    play.glide(500, ([lid], 0, y - 78))
    play.wait(200, tune("C4 60"))
    play.glide(150 * colours, ([cursor], 0, y + PITCH - LOWEST_Y))
    play.award(points, 190)
    play.teach(names.METER)


def _stalled(play: "Play", _: int, __: int, ___: int) -> None:
    play.announce(words("gumgum.stalled"), icons.WARNING)


def _last_round(play: "Play", seat: int, _: int, __: int) -> None:
    play.shown[at.CLOSER] = seat + 1
    play.wait(0, tune("G5 120 - 40 G5 120 - 40 C6 300"))
    play.announce(words("gumgum.last_round"), icons.CHEERING_FIGURE + seat)


TELLERS = {at.SCORED: _scored, at.STALLED: _stalled, at.LAST_ROUND: _last_round}
