"""The kettles, and the quality check that one may call for."""

from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import YELLOW
from firmware.gumgum import chart, names
from firmware.gumgum.names import (
    BAG,
    BIG,
    BUTTONS_Y,
    GUM,
    LOOK_MS,
    ROW_GUM,
    ROW_PITCH,
    ROW_X,
    ROW_Y,
    STACKS,
    STATION,
    STATION_Y,
    SYMBOL,
)
from firmware.names import sprite, tune, words
from firmware.ui import icons, sounds
from firmware.ui.widgets import CARD_LOW
from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play
    from firmware.gumgum.stage import Prop

WINDOW = 18  # from the cover's centre to its window's, across and down


def _window(play: "Play", quarter: int, symbol: int) -> "Prop":
    x = MIDDLE + (WINDOW if quarter < 2 else -WINDOW)
    y = STATION_Y + 6 + (WINDOW if 0 < quarter < 3 else -WINDOW)
    return play.reveal(SYMBOL + chart.frame(symbol), x, y)


def _stirred(play: "Play", kettle: int, quarter: int, symbol: int) -> None:
    shown = play.shown
    symbols = at.KETTLES + 4 * kettle
    before = shown[at.COVERS + kettle]
    first = BIG + sprite("gumgum.kettle") + 12 * kettle
    play.open(STATION)
    play.say(words("gumgum.stirring"), SYMBOL + at.GREEN_KETTLE + kettle)
    cover = play.put(first + 3 * before, MIDDLE, STATION_Y)
    old = _window(play, before, shown[symbols + before])
    play.wait(400)
    play.teach(names.KETTLE)
    play.change(old, 0)
    play.wait(0, tune("C4 50 E4 50 D4 50 F4 50 E4 50 G4 50"))
    for turn in range(1, 4):
        play.wait(120)
        play.change(cover, first + (3 * before + turn) % 12)
    play.wait(120)
    _window(play, quarter, symbol)
    play.wait(LOOK_MS if symbol >= at.CHECK else 300)
    shown[symbols + before] = at.UNSEEN
    shown[symbols + quarter] = shown[at.WANTED] = symbol
    shown[at.COVERS + kettle] = quarter


def _wanted(play: "Play") -> int:
    return SYMBOL + chart.frame(play.shown[at.WANTED])


def _check(play: "Play") -> None:
    play.open(STACKS)
    play.say(words("gumgum.checking") + play.seat, _wanted(play))


def offer(play: "Play", moves: list[int]) -> None:
    _check(play)
    play.say(words("gumgum.pick_one") + play.shown[at.OTHER], _wanted(play))
    play.put(icons.POINT_RIGHT, 6, ROW_Y + ROW_PITCH * play.shown[at.OTHER], YELLOW)
    play.offer_buttons([(move, GUM + move, words("gumgum.take")) for move in moves], names.CHECK)


def _handed(play: "Play", rival: int, colour: int, kept: int) -> None:
    if play.backdrop != STACKS:
        _check(play)
        play.teach(names.CHECK, CARD_LOW, _wanted(play))
        play.wait(LOOK_MS)
        play.retell((at.HANDED, rival, colour, kept))
        return
    y = ROW_Y + ROW_PITCH * rival
    outcome = (colour > 0) + kept  # neither colour, a spare one or a new one
    play.say(words("gumgum.has_neither") + MAX_PLAYERS * outcome + rival, _wanted(play))
    if not colour:
        mark = play.reveal(sprite("gumgum.barred"), 38, y)
        play.wait(900, sounds.REFUSE)
        play.change(mark, 0)
        return
    play.restack(rival, [gum for gum in stack(play.shown, rival) if gum != colour])
    x = ROW_X + ROW_PITCH * colour
    gum = play.put(ROW_GUM + colour, x, y)
    if not kept:
        play.reveal(BAG, x, BUTTONS_Y)
    play.wait(600, tune("C5 50 G5 50 E5 80"))
    play.glide(600, ([gum], 0, ROW_PITCH * (play.seat - rival) if kept else BUTTONS_Y - y))
    play.change(gum, 0)


TELLERS = {at.STIRRED: _stirred, at.HANDED: _handed}
