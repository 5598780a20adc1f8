"""The conveyor. The cast is the line of gums: the two that go in, then the belt from its top."""

from firmware.graphics.canvas import SIZE
from firmware.gumgum import names
from firmware.gumgum.names import BAG, BELT, GUM, LOOK_MS, SYMBOL
from firmware.gumgum.stage import PICTURE, X
from firmware.names import sprite, tune, words
from firmware.ui import sounds
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play

BELT_Y = 114
PITCH = 34
BAG_X = 18


def _scene(play: "Play") -> None:
    shown, put = play.shown, play.put
    play.open(BELT)
    play.say(words("gumgum.conveying"), SYMBOL + at.CONVEYOR)
    for x in range(30, SIZE, 60):
        put(sprite("gumgum.belt"), x, BELT_Y + 24)
    play.cast = [put(GUM, BAG_X + PITCH * i, BELT_Y) for i in range(-1, 1 + at.BELT)]
    for i in range(at.BELT):
        play.cast[-1 - i][PICTURE] += shown[at.GUMS + at.SLOTS + i]
    if shown[at.GUMS + at.SLOTS] == at.UNSEEN:
        put(sprite("gumgum.hood"), 70, BELT_Y - 4)
        put(sprite("gumgum.hood"), 136, BELT_Y - 4)
    put(BAG, BAG_X, BELT_Y)
    play.wait(400)
    play.teach(names.CONVEYOR)


def _conveyed(play: "Play", went_in: int, came_out: int, _: int) -> None:
    second = play.backdrop == BELT
    if not second:
        _scene(play)
    if not went_in:
        play.say(words("gumgum.stuck"), BAG)
        play.wait(LOOK_MS, sounds.REFUSE)
        return
    shown = play.shown
    for i in range(at.GUMS + at.SLOTS, at.SYMBOLS):
        shown[i] = shown[i + 1] if i + 1 < at.SYMBOLS else went_in
    play.change(play.cast[1 - second], GUM + went_in)
    play.change(play.cast[5 - second], GUM + came_out)
    play.wait(0, tune("G4 40 - 40 G4 40 - 40 G4 40 - 40 C5 60"))
    play.glide(500, (play.cast, PITCH, 0))
    play.wait(300)


def _delivered(play: "Play", gum: int, kept: int, _: int) -> None:
    prop = [prop for prop in play.cast if prop[PICTURE] == GUM + gum][-1]
    if kept:
        play.say(words("gumgum.taken") + (gum == at.LID), GUM + gum)
        play.collect(prop, gum)
    else:
        play.say(words("gumgum.have_it") + (gum == at.LID), GUM + gum)
        bag = play.reveal(BAG, prop[X] + 16, BELT_Y + 50)
        play.wait(500, sounds.REFUSE)
        play.glide(400, ([prop], 0, 50))
        play.change(prop, 0)
        play.wait(200)
        play.change(bag, 0)


TELLERS = {at.CONVEYED: _conveyed, at.DELIVERED: _delivered}
