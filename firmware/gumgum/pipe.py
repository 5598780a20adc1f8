"""The close view: the turn's pipe laid straight, with the player rolling along it.

Here `shown[STEP]` is the stop at which the player stands: 0 is the start, 1 the first slot.
"""

from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SILVER, WHITE
from firmware.gumgum import chart, names
from firmware.gumgum.names import BADGE, BIG, GUM, LOOK_MS, MAP, PIPE, SYMBOL, WALKED, WORDS
from firmware.gumgum.stage import PICTURE, TINT, X, touch
from firmware.names import sprite, tune, words
from firmware.ui import icons, sounds
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import METERS, obstacle, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.play import GumGumPlay as Play

PIPE_Y = 128
PITCH = 52
MARGIN = 24  # from the screen's edge to the centre of the pipe's first or last thing


def _camera(stops: int, stop: int) -> int:
    """The x of the pipe's start. It moves no further than it must to show what lies ahead."""
    spare = SIZE - PITCH * stops
    if spare >= 2 * MARGIN:
        return spare // 2
    return max(MARGIN - PITCH * stop, spare - MARGIN)


def _badge(shown: bytearray, pipe: int) -> int:
    """The number of the switch that starts a pipe."""
    return BADGE + 1 + list(shown[at.SITES : at.SCORES]).index(pipe // 2)


def _scene(play: "Play") -> None:
    """The cast is the pipe's start and then what lies in each slot."""
    shown, machine, put = play.shown, play.machine, play.put
    pipe, stop = shown[at.PIPE], shown[at.STEP]
    run = chart.run(machine, pipe)
    held = stack(shown, play.seat)
    style = machine[at.M_STYLES + pipe]
    x = left = _camera(len(run), stop)
    play.open(PIPE)
    for i in range(len(run)):
        put(sprite("gumgum.pipe") + (style >> 4), left + PITCH * i + 26, PIPE_Y, style & 15)
    start = BIG + _badge(shown, pipe) if pipe < 2 * at.SWITCHES else SYMBOL + pipe - at.PART_PIPES
    play.cast = [put(start, left, PIPE_Y)]
    for slot in run[:-1]:
        x += PITCH
        for search in (machine.find, machine.rfind):
            other = (search(bytes([slot]), at.M_PIPES, at.M_CROSS) - at.M_PIPES) // at.RUN
            if other != pipe:
                style = machine[at.M_STYLES + other]
                put(sprite("gumgum.crossing") + (style >> 4), x, PIPE_Y, style & 15)
        gum, symbol = shown[at.GUMS + slot], shown[at.SYMBOLS + slot]
        put(sprite("gumgum.slot"), x, PIPE_Y, WHITE if symbol and not gum else INK)
        play.cast.append(put(GUM + gum if gum or not symbol else SYMBOL + symbol, x, PIPE_Y))
        why = obstacle(gum, held)
        if why:
            put(WORDS + words("gumgum.is_empty") - at.IS_EMPTY + why, x, PIPE_Y + 34, SILVER)
            if gum or symbol:
                put(sprite("gumgum.barred"), x + 14, PIPE_Y + 14)
    put(SYMBOL + run[-1], x + PITCH, PIPE_Y)
    put(sprite("gumgum.pin"), left + PITCH * stop, PIPE_Y - 42)
    put(icons.FIGURE + play.seat, left + PITCH * stop, PIPE_Y - 46)


def offer(play: "Play", moves: list[int]) -> None:
    shown = play.shown
    gum = shown[at.GUMS + chart.run(play.machine, shown[at.PIPE])[shown[at.STEP]]]
    shown[at.STEP] += 1
    if play.backdrop != PIPE:
        _scene(play)
    points = METERS[play.game.options["meter"]][len(stack(shown, play.seat))]
    closing = words("gumgum.close_it") + points - 1
    play.say(closing if gum == at.LID else words("gumgum.take_it"), GUM + gum)
    take = (at.TAKE, GUM + gum, words("gumgum.take"))
    skip = (at.SKIP, sprite("gumgum.skip"), words("gumgum.skip"))
    play.offer_buttons([take, skip], names.LID if gum == at.LID else names.TAKING)


def _entered(play: "Play", pipe: int, _: int, __: int) -> None:
    play.shown[at.PIPE] = pipe
    play.shown[at.STEP] = 0
    play.open(MAP, pipe)
    play.say(words("gumgum.follow") + play.seat, icons.FIGURE + play.seat)
    if pipe < 2 * at.SWITCHES:  # its arrow already points the other way, which would mislead here
        x, y = chart.site(play.machine, pipe // 2)
        across = 16 * (pipe % 2) - 8
        play.put(sprite("gumgum.switch"), x, y, INK)
        play.put(_badge(play.shown, pipe), x + across, y)
        play.put(icons.POINT_RIGHT if pipe % 2 else icons.POINT_LEFT, x - across, y, WHITE)
    play.wait(900)


def _walked(play: "Play", _: int, __: int, ___: int) -> None:
    # A hidden last prop is a gum that was just taken, and that changes which others can be.
    taken = play.backdrop == PIPE and not play.props[-1][PICTURE]
    if taken or play.backdrop != PIPE:
        _scene(play)
    if not taken:
        play.say(words("gumgum.along"), sprite("gumgum.skip"))
    stop = play.shown[at.STEP]
    play.shown[at.STEP] += 1
    starter = play.shown[at.PIPE] - 2 * at.SWITCHES
    if starter >= 0 and not stop:
        play.wait(0, tune("C4 60 G4 60 C4 60 G4 60 C5 90"))
        play.change(play.cast[0], sprite("gumgum.running") + 3 * starter, 600, 8, 3)
    shift = _camera(len(play.cast), stop + 1) - _camera(len(play.cast), stop)
    props = play.props
    pin, figure = [props[-2]], [props[-1]]
    play.glide(320, (props[:-2], shift, 0), (pin, shift + PITCH, 0), (figure, shift + PITCH, 0))


def _passed(play: "Play", _: int, gum: int, why: int) -> None:
    if why:
        play.say(words("gumgum.no_gum") - at.IS_EMPTY + why, GUM + gum)
        play.wait(800 if gum else 350, sounds.REFUSE if gum else b"")
        play.teach((names.EMPTY_SLOT, names.HELD, names.LID_TOO_SOON)[why - at.IS_EMPTY])


def _took(play: "Play", slot: int, gum: int, symbol: int) -> None:
    play.shown[at.GUMS + slot] = at.EMPTY
    play.shown[at.SYMBOLS + slot] = symbol
    inside = play.cast[play.shown[at.STEP]]
    inside[PICTURE] = symbol and SYMBOL + symbol
    around = play.props[play.props.index(inside) - 1]
    around[TINT] = WHITE if symbol else INK
    touch(around)
    play.say(words("gumgum.taken") + (gum == at.LID), GUM + gum)
    play.collect(play.put(GUM + gum, inside[X] + 16, PIPE_Y), gum)
    if symbol and gum == at.LID:
        play.wait(LOOK_MS // 2)


def _left_pipe(play: "Play", _: int, part: int, __: int) -> None:
    if not part:
        play.say(words("gumgum.dead_end"), SYMBOL)
        play.wait(800, tune("E4 80 C4 140"))
        play.teach(names.DEAD_END)


TELLERS = {
    at.ENTERED: _entered,
    WALKED: _walked,
    at.PASSED: _passed,
    at.TOOK: _took,
    at.LEFT_PIPE: _left_pipe,
}
