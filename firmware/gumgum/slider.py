"""The start of a turn, on the map: the slider, the switch that it names, and its pipe."""

from firmware.graphics.colours import ORANGE, SEAT_COLOURS, SILVER, WHITE
from firmware.gumgum import chart, names
from firmware.gumgum.names import BADGE, BIG, LOOK_MS, MAP, NUMBER, SLIDER_Y
from firmware.gumgum.stage import touch
from firmware.names import sprite, tune, words
from firmware.ui import icons
from firmware.ui.widgets import CARD_HIGH, CARD_LOW
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play

FIRST_X = 76
PITCH = 28


def _scene(play: "Play") -> None:
    """The cast is the handle."""
    play.open(MAP)
    play.put(icons.FLAG, 14, SLIDER_Y)
    colour = ORANGE if play.shown[at.CLOSER] else SILVER
    play.put(NUMBER + play.game.options["target"], 34, SLIDER_Y, colour)
    for position in range(at.SWITCHES):
        play.put(sprite("gumgum.slider"), FIRST_X + PITCH * position, SLIDER_Y)
    x = FIRST_X + PITCH * play.shown[at.SLIDER]
    play.cast = play.put(sprite("gumgum.handle"), x, SLIDER_Y, SEAT_COLOURS[play.seat])


def offer(play: "Play", moves: list[int]) -> None:
    _scene(play)
    spots = [(SLIDER_Y, FIRST_X + PITCH * move, move, words("gumgum.slide")) for move in moves]
    play.offer_spots(spots, names.SLIDER)


def _slid(play: "Play", position: int, number: int, before: int) -> None:
    play.shown[at.SLIDER] = position
    play.wait(0, tune("C5 40 D5 40 E5 40"))
    play.glide(300, ([play.cast], PITCH * (position - before), 0))
    badge = play.reveal(BIG + BADGE + number, FIRST_X + PITCH * position, SLIDER_Y + 6)
    play.wait(LOOK_MS, tune("G5 80"))
    play.change(badge, 0)


def _flipped(play: "Play", number: int, site: int, side: int) -> None:
    if play.backdrop != MAP:
        _scene(play)
    x, y = chart.site(play.machine, site)
    touch(play.put(sprite("gumgum.cursor_switch"), x, y, WHITE))
    play.put(sprite("gumgum.switch"), x, y, chart.pipe_colour(play.machine, 2 * site + side))
    badge = play.put(BADGE + number, x + 8 - 16 * side, y)
    play.shown[at.SIDES + site] = side
    play.teach(names.SWITCH, CARD_HIGH if y > 130 else CARD_LOW)
    play.wait(350)
    play.glide(200, ([badge], 32 * side - 16, 0))
    play.wait(150, tune("C6 20 - 20 G5 30"))


TELLERS = {at.SLID: _slid, at.FLIPPED: _flipped}
