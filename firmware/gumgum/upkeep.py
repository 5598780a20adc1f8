"""Work on the map: refilling, lifting gums for maintenance, and removing lids."""

from firmware.graphics.colours import INK, WHITE
from firmware.gumgum import chart, names
from firmware.gumgum.names import BADGE, GUM, LOOK_MS, MAP, MAP_GUM, MAP_SYMBOL, SLIDER_Y, SYMBOL
from firmware.gumgum.stage import touch
from firmware.names import sprite, tune, words
from firmware.ui import icons, sounds
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play


def offer(play: "Play", moves: list[int]) -> None:
    shown = play.shown
    lifting = shown[at.PHASE] == at.LIFT
    play.open(MAP)
    if lifting:
        play.say(words("gumgum.find_it") + (shown[at.OTHER] > 0), MAP_SYMBOL + shown[at.WANTED])
    else:
        play.say(words("gumgum.remove_lids"), icons.WARNING)
        play.put(BADGE + shown[at.WANTED], 194, SLIDER_Y - 1)
    spots = []
    for move in moves:
        x, y = chart.place(play.machine, move)
        spots.append((y, x, move, words("gumgum.remove") + lifting))
    play.offer_spots(sorted(spots), names.MAINTENANCE if lifting else names.OVERPRESSURE)


def _lifted(play: "Play", slot: int, symbol: int, found: int) -> None:
    x, y = chart.place(play.machine, slot)
    play.say(words("gumgum.not_found") + found, MAP_SYMBOL + play.shown[at.WANTED])
    under = play.reveal(sprite("gumgum.slot"), x, y, WHITE if symbol else INK)
    seen = play.reveal(SYMBOL + symbol if symbol else GUM, x, y)
    gum = play.reveal(GUM + play.shown[at.GUMS + slot], x, y)
    play.glide(300, ([gum], 0, -34))
    play.wait(LOOK_MS, sounds.LESSON if found else sounds.REFUSE)
    play.glide(200, ([gum], 0, 34))
    for prop in (under, seen, gum):
        play.change(prop, 0)


def _vented(play: "Play", place: int, symbol: int, _: int) -> None:
    play.shown[at.GUMS + place] = at.EMPTY
    if place < at.SLOTS:
        play.shown[at.SYMBOLS + place] = symbol
    lid = play.put(GUM + at.LID, *chart.place(play.machine, place))
    play.wait(0, tune("C6 30 A5 30 F5 30 D5 60"))
    play.glide(300, ([lid], 0, -34))
    play.change(lid, 0)
    play.wait(500)


def _filled(play: "Play", place: int, gum: int, swapped: int) -> None:
    if play.backdrop != MAP:
        play.open(MAP)
        play.say(words("gumgum.refilling"), icons.AGAIN)
        play.teach(names.REFILL)
        play.wait(400)
    play.shown[at.GUMS + place] = gum
    if place < at.SLOTS:
        play.shown[at.SYMBOLS + place] = at.UNSEEN
    play.props = []
    x, y = chart.place(play.machine, place)
    ring = play.put(sprite("gumgum.cursor_map"), x, y, WHITE)
    touch(ring)
    if swapped:
        play.say(words("gumgum.swapping"), MAP_GUM + at.LID)
    play.wait(LOOK_MS if swapped else 180, tune("E6 20"))
    play.change(ring, 0)
    play.wait(20)


TELLERS = {at.LIFTED: _lifted, at.VENTED: _vented, at.FILLED: _filled}
