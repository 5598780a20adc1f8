"""The cross switch. The cast is the screw that moves across, and the one that moves up and down."""

from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE
from firmware.gumgum import names
from firmware.gumgum.names import BIG, STATION, STATION_Y, SYMBOL
from firmware.names import sprite, tune, words
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play

ARM = 42


def _corner(corner: int) -> tuple[int, int]:
    return MIDDLE - 32 + corner % 2 * 64, STATION_Y - 32 + corner // 2 * 64


def offer(play: "Play", moves: list[int]) -> None:
    symbols = play.machine[at.M_CROSS : at.M_CROSS + 4]
    play.open(STATION)
    play.say(words("gumgum.move_piece"), SYMBOL + at.CROSS_SWITCH)
    play.put(BIG + sprite("gumgum.cross"), MIDDLE, STATION_Y)
    for corner in range(4):
        play.put(SYMBOL + symbols[corner], *_corner(corner))
    corner = play.shown[at.CORNER]
    for out_of_reach in (corner, corner ^ 3):  # a screw must move, and only one
        x, y = _corner(out_of_reach)
        play.put(sprite("gumgum.barred"), x + 10, y + 10)
    play.cast = (
        play.put(sprite("gumgum.screw"), MIDDLE - ARM + corner % 2 * 2 * ARM, STATION_Y),
        play.put(sprite("gumgum.screw"), MIDDLE, STATION_Y - ARM + corner // 2 * 2 * ARM),
    )
    buttons = [(move, SYMBOL + symbols[corner ^ 1 << move], words("gumgum.go")) for move in moves]
    play.offer_buttons(buttons, names.CROSS)


def _crossed(play: "Play", piece: int, corner: int, _: int) -> None:
    play.shown[at.CORNER] = corner
    far = 2 * ARM if corner >> piece & 1 else -2 * ARM
    play.wait(0, tune("G4 40 A4 40 B4 40"))
    play.glide(450, ([play.cast[piece]], 0 if piece else far, far if piece else 0))
    x, y = _corner(corner)
    play.reveal(sprite("gumgum.ring"), x, y, WHITE)


TELLERS = {at.CROSSED: _crossed}
