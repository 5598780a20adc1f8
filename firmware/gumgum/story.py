"""Tells each event of a turn: brings `stage.shown` up to date and queues its animation.

An event is told once the one before has played out. Until the next decision, `shown[STEP]` is
the stop at which the player stands: 0 for the pipe's start, 1 for its first slot.
"""

from firmware.graphics.canvas import MIDDLE, SIZE, damage
from firmware.graphics.colours import INK, SEAT_COLOURS, SILVER, SLATE, WHITE, YELLOW
from firmware.gumgum import chart, names, scenes
from firmware.gumgum.names import (
    BADGE,
    BAG,
    BIG,
    GUM,
    MAP,
    MAP_GUM,
    MAP_SYMBOL,
    NUMBER,
    PIPE_Y,
    PITCH,
    ROW_GUM,
    ROW_PITCH,
    ROW_X,
    ROW_Y,
    SLIDER_PITCH,
    SLIDER_X,
    SLIDER_Y,
    STACKS,
    STATION,
    STRIP,
    SYMBOL,
)
from firmware.gumgum.scenes import ARM, CROSS_Y
from firmware.gumgum.stacks import STRIP_GUMS, STRIP_PITCH
from firmware.gumgum.stage import PICTURE, TINT, X, Y, touch
from firmware.names import sprite, tune, words
from firmware.ui import icons, sounds
from firmware.ui.widgets import CARD_HIGH
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import METERS, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.gumgum.stage import Prop, Stage
    from shared_rules.game import Event

# Events of our own, for what changes only after an animation. See `pace`.
WALKED = at.TURN_ENDED + 1  # on to the next stop
LANDED = WALKED + 1  # gum: it has reached the active player's stack
AWARDED = LANDED + 1  # points, 1 if they finished the stack

LOOK_MS = 1100  # long enough to learn a secret by heart
STATION_Y = 132
BELT_Y = 112
BELT_PITCH = 34
METER_Y = 204  # of the stack's lowest gum
METER_PITCH = 20
DIRECTIONS = 24
# How far right of the dial's centre a label lies in each direction, plus 40. Six on is down.
SINE = b"(2<DKOPOKD<2(\x1e\x14\x0c\x05\x01\x00\x01\x05\x0c\x14\x1e"


def pace(events: "list[Event]", offered: bool) -> "list[Event]":
    """The rules' events with ours among them. `offered` if a gum is now to be decided on."""
    paced = []
    for event in events:
        kind, a, b, c = event
        if kind == at.LEFT_PIPE or (kind == at.PASSED and c):
            paced.append((WALKED, 0, 0, 0))
        paced.append(event)
        if kind == at.TOOK or (kind == at.HANDED and c):
            paced.append((LANDED, b, 0, 0))
        elif kind == at.DELIVERED and b:
            paced.append((LANDED, a, 0, 0))
        elif kind in (at.INSPECTED, at.SCORED):
            paced.append((AWARDED, c, kind == at.SCORED, 0))
    return paced + [(WALKED, 0, 0, 0)] * offered


def _slid(stage: "Stage", position: int, number: int, before: int) -> None:
    stage.shown[at.SLIDER] = position
    handle = [stage.cast]
    stage.wait(0, tune("C5 40 D5 40 E5 40"))
    stage.glide(300, (handle, SLIDER_PITCH * (position - before), 0))
    stage.change(stage.cast, 0)
    badge = stage.reveal(BIG + BADGE + number, SLIDER_X + SLIDER_PITCH * position, SLIDER_Y + 7)
    stage.wait(LOOK_MS, tune("G5 80"))
    stage.change(badge, 0)
    stage.change(stage.cast, sprite("gumgum.handle"))


def _flipped(stage: "Stage", number: int, site: int, side: int) -> None:
    if stage.backdrop != MAP:
        scenes.slider(stage)
    x, y = scenes.point(stage, at.M_SITE_POINTS + 2 * site)
    touch(stage.put(sprite("gumgum.cursor_switch"), x, y, WHITE))
    stage.put(sprite("gumgum.switch"), x, y, stage.tints[at.SLOTS + 2 * site + side])
    badge = stage.put(BADGE + number, x + 8 - 16 * side, y)
    stage.shown[at.SIDES + site] = side
    stage.teach(names.SWITCH, CARD_HIGH if y > 130 else 148)
    stage.wait(350)
    stage.glide(200, ([badge], 32 * side - 16, 0))
    stage.wait(150, tune("C6 20 - 20 G5 30"))


def _entered(stage: "Stage", pipe: int, _: int, __: int) -> None:
    stage.shown[at.PIPE] = pipe
    stage.shown[at.STEP] = 0
    stage.open(MAP, pipe)
    stage.say(words("gumgum.follow"), icons.FIGURE + stage.seat)
    stage.wait(800)


def _walked(stage: "Stage", _: int, __: int, ___: int) -> None:
    scenes.pipe(stage)
    stop = stage.shown[at.STEP]
    stage.shown[at.STEP] += 1
    stage.say(words("gumgum.along"), sprite("gumgum.skip"))
    starter = stage.shown[at.PIPE] - 2 * at.SWITCHES
    if starter >= 0 == stop:
        stage.wait(0, tune("C4 60 G4 60 C4 60 G4 60 C5 90"))
        stage.change(stage.cast[0], sprite("gumgum.running") + 3 * starter, 600, 8, 3)
    shift = scenes.camera(stage, stop + 1) - scenes.camera(stage, stop)
    stage.glide(320, (stage.props, shift, 0), (stage.props[-2:], PITCH, 0))


def _passed(stage: "Stage", _: int, gum: int, why: int) -> None:
    if why:
        stage.say(words("gumgum.no_gum") - at.IS_EMPTY + why, GUM + gum)
        stage.wait(700 if gum else 350, sounds.REFUSE if gum else b"")
        stage.teach((names.EMPTY_SLOT, names.HELD, names.LID_TOO_SOON)[why - at.IS_EMPTY])


def _collect(stage: "Stage", prop: "Prop", gum: int) -> None:
    """A gum flies up to its place in the strip."""
    stage.wait(0, tune("E5 40 G5 40 C6 70"))
    x = STRIP_GUMS - STRIP_PITCH - 8 + STRIP_PITCH * gum
    stage.glide(400, ([prop], x - prop[X], -6 - prop[Y]))
    stage.change(prop, 0)


def _took(stage: "Stage", slot: int, gum: int, symbol: int) -> None:
    stage.shown[at.GUMS + slot] = at.EMPTY
    stage.shown[at.SYMBOLS + slot] = symbol
    under = stage.cast[stage.shown[at.STEP]]
    under[PICTURE] = symbol and SYMBOL + symbol
    stage.props[stage.props.index(under) - 1][TINT] = SLATE
    damage(under[X] - 4, PIPE_Y - 20, 40, 40)
    stage.say(words("gumgum.closing") if gum == at.LID else words("gumgum.taken"), GUM + gum)
    _collect(stage, stage.put(GUM + gum, under[X] + 16, PIPE_Y), gum)
    stage.wait(LOOK_MS // 2 if symbol and gum == at.LID else 0)


def _landed(stage: "Stage", gum: int, _: int, __: int) -> None:
    if gum != at.LID:
        _set_stack(stage, stage.seat, stack(stage.shown, stage.seat) + [gum])
    stage.wait(250)


def _awarded(stage: "Stage", points: int, finished: int, _: int) -> None:
    stage.shown[at.SCORES + stage.seat] += points
    _set_stack(stage, stage.seat, [] if finished else stack(stage.shown, stage.seat))
    stage.wait(400)


def _set_stack(stage: "Stage", seat: int, colours: list[int]) -> None:
    for i, gum in enumerate((colours + [at.EMPTY] * at.COLOURS)[: at.COLOURS]):
        stage.shown[at.STACKS + at.COLOURS * seat + i] = gum
    damage(0, 0, SIZE, STRIP)
    if stage.backdrop == STACKS:
        damage(0, ROW_Y - 12 + ROW_PITCH * seat, SIZE, 24)


def _left_pipe(stage: "Stage", _: int, part: int, __: int) -> None:
    if not part:
        stage.say(words("gumgum.dead_end"), SYMBOL)
        stage.wait(800, tune("E4 80 C4 140"))
        stage.teach(names.DEAD_END)


def _arrived(stage: "Stage", part: int, _: int, __: int) -> None:
    if stage.backdrop == MAP:
        stage.say(words("gumgum.to_nowhere") + part, MAP_SYMBOL + part)
    else:
        stage.say(words("gumgum.to_nowhere") + part, SYMBOL + part)
    stage.wait(LOOK_MS, tune("G5 60 - 20 G5 60 D6 100"))
    if stage.backdrop == names.PIPE and stage.shown[at.STEP] < len(stage.cast):
        stage.teach(names.HIDDEN)


def _stirred(stage: "Stage", kettle: int, quarter: int, symbol: int) -> None:
    shown = stage.shown
    stage.open(STATION)
    stage.say(words("gumgum.stirring"), SYMBOL + at.GREEN_KETTLE + kettle)
    first = BIG + sprite("gumgum.kettle") + 12 * kettle
    before = shown[at.COVERS + kettle]
    cover = stage.put(first + 3 * before, MIDDLE, STATION_Y)

    def window(quarter: int) -> "Prop":
        x = MIDDLE + (18 if quarter < 2 else -18)
        y = STATION_Y + 6 + (18 if 0 < quarter < 3 else -18)
        return stage.reveal(SYMBOL + chart.frame(shown[at.KETTLES + 4 * kettle + quarter]), x, y)

    old = window(before)
    stage.wait(400)
    stage.teach(names.KETTLE, CARD_HIGH)
    stage.change(old, 0)
    stage.wait(0, tune("C4 50 E4 50 D4 50 F4 50 E4 50 G4 50"))
    stage.change(cover, first + 3 * before, 450, 2, 3)
    stage.change(cover, first + 3 * quarter)
    shown[at.KETTLES + 4 * kettle + before] = at.UNSEEN
    shown[at.KETTLES + 4 * kettle + quarter] = shown[at.WANTED] = symbol
    shown[at.COVERS + kettle] = quarter
    window(quarter)
    stage.wait(LOOK_MS if symbol >= at.CHECK else 300)


def _handed(stage: "Stage", rival: int, colour: int, kept: int) -> None:
    if stage.backdrop != STACKS:
        scenes.check(stage)
        stage.teach(names.CHECK)
        stage.wait(800)
    y = ROW_Y + ROW_PITCH * rival
    if not colour:
        mark = stage.reveal(sprite("gumgum.barred"), 38, y)
        stage.wait(500, sounds.REFUSE)
        stage.change(mark, 0)
        return
    _set_stack(stage, rival, [gum for gum in stack(stage.shown, rival) if gum != colour])
    x = ROW_X + ROW_PITCH * colour
    gum = stage.put(ROW_GUM + colour, x, y)
    if not kept:
        stage.reveal(BAG, x, names.BUTTONS_Y)
    stage.wait(300, tune("C5 50 G5 50 E5 80"))
    stage.glide(600, ([gum], 0, ROW_PITCH * (stage.seat - rival) if kept else names.BUTTONS_Y - y))
    stage.change(gum, 0)


def _conveyed(stage: "Stage", went_in: int, came_out: int, _: int) -> None:
    """The cast is the line of gums: the two that go in, then the belt from its top."""
    shown, put = stage.shown, stage.put
    if stage.backdrop != names.BELT:
        stage.open(names.BELT)
        stage.say(words("gumgum.conveying"), SYMBOL + at.CONVEYOR)
        for x in range(30, SIZE, 60):
            put(sprite("gumgum.belt"), x, BELT_Y + 24)
        stage.cast = [put(GUM, BELT_PITCH * i - 16, BELT_Y) for i in range(2 + at.BELT)]
        for i in range(at.BELT):
            stage.cast[-1 - i][PICTURE] += shown[at.GUMS + at.SLOTS + i]
        if shown[at.GUMS + at.SLOTS] == at.UNSEEN:
            put(sprite("gumgum.hood"), 70, BELT_Y - 4)
            put(sprite("gumgum.hood"), 136, BELT_Y - 4)
        put(BAG, 18, BELT_Y)
        stage.wait(400)
        stage.teach(names.CONVEYOR)
    if not went_in:
        stage.say(words("gumgum.stuck"), BAG)
        stage.wait(LOOK_MS, sounds.REFUSE)
        return
    second = stage.cast[0][X] > -BELT_PITCH // 2
    stage.cast[1 - second][PICTURE] = GUM + went_in
    stage.cast[5 - second][PICTURE] = GUM + came_out
    for i in range(at.GUMS + at.SLOTS, at.SYMBOLS):
        shown[i] = shown[i + 1] if i + 1 < at.SYMBOLS else went_in
    stage.wait(0, tune("G4 40 - 40 G4 40 - 40 G4 40 - 40 C5 60"))
    stage.glide(500, (stage.cast, BELT_PITCH, 0))
    stage.wait(300)


def _delivered(stage: "Stage", gum: int, kept: int, _: int) -> None:
    prop = [prop for prop in stage.cast if prop[PICTURE] == GUM + gum][-1]
    if kept:
        stage.say(words("gumgum.closing") if gum == at.LID else words("gumgum.taken"), GUM + gum)
        _collect(stage, prop, gum)
    else:
        stage.say(words("gumgum.have_it") + (gum == at.LID), GUM + gum)
        stage.reveal(BAG, prop[X] + 16, names.BUTTONS_Y)
        stage.wait(400, sounds.REFUSE)
        stage.glide(500, ([prop], 0, names.BUTTONS_Y - BELT_Y))
        stage.change(prop, 0)


def _crossed(stage: "Stage", piece: int, corner: int, _: int) -> None:
    stage.shown[at.CORNER] = corner
    far = 2 * ARM if corner >> piece & 1 else -2 * ARM
    stage.wait(0, tune("G4 40 A4 40 B4 40"))
    stage.glide(450, ([stage.cast[piece]], 0 if piece else far, far if piece else 0))
    x, y = MIDDLE - 32 + corner % 2 * 64, CROSS_Y - 32 + corner // 2 * 64
    stage.reveal(sprite("gumgum.ring"), x, y, WHITE)


def _dial(stage: "Stage", lesson: int, first: int, fields: int) -> None:
    """The spinner, with `fields` pictures from `first` on. The cast is the needle."""
    stage.open(STATION)
    stage.say(words("gumgum.inspecting") + lesson - names.INSPECTION, SYMBOL + at.SPINNER)
    stage.put(BIG + sprite("gumgum.dial") + fields - 5, MIDDLE, STATION_Y)
    for field in range(fields):
        x, y = _on_dial(field, fields)
        stage.put(first + field, x, y)
    stage.cast = stage.put(BIG + sprite("gumgum.needle"), MIDDLE, STATION_Y)
    stage.wait(300)
    stage.teach(lesson, CARD_HIGH)


def _on_dial(field: int, fields: int) -> tuple[int, int]:
    direction = field * DIRECTIONS // fields
    x = MIDDLE - 40 + SINE[direction]
    return x + x % 2, STATION_Y + 40 - SINE[(direction + 6) % DIRECTIONS]


def _spin(stage: "Stage", field: int, fields: int, further: int = 2 * DIRECTIONS) -> None:
    """The needle goes from the top to a field, and `further`."""
    stage.wait(0, tune("C6 20 - 30 C6 20 - 50 C6 20 - 80 C6 20 - 120 C6 20 - 180 C6 20"))
    count = field * DIRECTIONS // fields + further
    stage.change(stage.cast, BIG + sprite("gumgum.needle"), 400 + 12 * count, count, DIRECTIONS)
    _mark(stage, field, fields)


def _mark(stage: "Stage", field: int, fields: int) -> None:
    x, y = _on_dial(field, fields)
    stage.reveal(sprite("gumgum.cursor_map"), x, y, YELLOW)
    stage.wait(500)


def _inspected(stage: "Stage", one: int, other: int, points: int) -> None:
    _dial(stage, names.INSPECTION, MAP_GUM + at.RED, at.COLOURS)
    _spin(stage, one - at.RED, at.COLOURS, 2 * DIRECTIONS + 2)  # it stops between the two
    _mark(stage, other - at.RED, at.COLOURS)
    _award(stage, points, 208)


def _award(stage: "Stage", points: int, x: int) -> None:
    stage.reveal(BIG + (icons.CHEERING_FIGURE if points else icons.FIGURE) + stage.seat, x, 112)
    stage.reveal(sprite("gumgum.plus"), x - (22 if points > 9 else 14), 156)
    stage.reveal(BIG + NUMBER + points, x + 4, 156, YELLOW)
    stage.wait(1400, sounds.FANFARE if points > 2 else sounds.LESSON if points else sounds.REFUSE)


def _sought(stage: "Stage", part: int, _: int, __: int) -> None:
    stage.shown[at.WANTED] = part
    _dial(stage, names.MAINTENANCE, MAP_SYMBOL + at.GEAR, at.CROSS_SWITCH)
    if part:
        _spin(stage, part - at.GEAR, at.CROSS_SWITCH)


def _lifted(stage: "Stage", slot: int, symbol: int, found: int) -> None:
    x, y = scenes.place(stage, slot)
    gum = stage.shown[at.GUMS + slot]
    under = stage.reveal(sprite("gumgum.slot"), x, y, SLATE)
    seen = stage.reveal(SYMBOL + symbol if symbol else GUM, x, y)
    lifted = stage.reveal(GUM + gum, x, y)
    stage.glide(300, ([lifted], 0, -34))
    stage.wait(LOOK_MS, sounds.LESSON if found else sounds.REFUSE)
    stage.glide(200, ([lifted], 0, 34))
    for prop in (under, seen, lifted):
        stage.change(prop, 0)


def _gauged(stage: "Stage", lids: int, keep: int, _: int) -> None:
    _dial(stage, names.GAUGE, BADGE + 1, 6)
    stage.put(GUM + at.LID, 32, 116)
    stage.put(BIG + NUMBER + lids, 32, 152, WHITE)
    if lids:
        _spin(stage, lids - 1, 6, 0)
    stage.wait(600, b"" if lids else sounds.REFUSE)
    if keep:
        stage.teach(names.OVERPRESSURE, CARD_HIGH)
        stage.change(stage.props[-1], 0)
        _spin(stage, keep - 1, 6)


def _vented(stage: "Stage", place: int, symbol: int, _: int) -> None:
    stage.shown[at.GUMS + place] = at.EMPTY
    if place < at.SLOTS:
        stage.shown[at.SYMBOLS + place] = symbol
    lid = stage.put(MAP_GUM + at.LID, *scenes.place(stage, place))
    damage(lid[X] - 2, lid[Y] - 2, 20, 20)
    stage.wait(0, tune("C6 30 A5 30 F5 30 D5 60"))
    stage.glide(300, ([lid], 0, -24))
    stage.change(lid, 0)
    stage.wait(400)


def _sampled(stage: "Stage", number: int, _: int, __: int) -> None:
    _dial(stage, names.SAMPLE, BADGE + 1, at.SWITCHES)
    _spin(stage, number - 1, at.SWITCHES)


def _scored(stage: "Stage", seat: int, colours: int, points: int) -> None:
    put = stage.put
    stage.open(STATION)
    stage.say(words("gumgum.finished"), GUM + at.LID)
    put(BIG + sprite("gumgum.meter"), 124, METER_Y - 49)
    for i in range(at.COLOURS):
        put(
            NUMBER + METERS[stage.game.options["meter"]][i + 1], 128, METER_Y - METER_PITCH * i, INK
        )
    for i, gum in enumerate(stack(stage.shown, seat)):
        put(GUM + gum, 80, METER_Y - METER_PITCH * i)
    lid = put(GUM + at.LID, 80, 76)
    cursor = put(sprite("gumgum.cursor_map"), 128, METER_Y, SEAT_COLOURS[seat])
    top = METER_Y - METER_PITCH * colours
    stage.glide(500, ([lid], 0, top - 78))
    stage.wait(200, tune("C4 60"))
    stage.glide(150 * colours, ([cursor], 0, top + METER_PITCH - METER_Y))
    _award(stage, points, 194)
    stage.teach(names.METER, CARD_HIGH)


def _filled(stage: "Stage", place: int, gum: int, _: int) -> None:
    if stage.backdrop != MAP:
        stage.open(MAP)
        stage.say(words("gumgum.refilling"), icons.AGAIN)
        stage.teach(names.REFILL)
        stage.wait(400)
    stage.shown[at.GUMS + place] = gum
    if place < at.SLOTS:
        stage.shown[at.SYMBOLS + place] = at.UNSEEN
    x, y = scenes.place(stage, place)
    ring = stage.reveal(sprite("gumgum.cursor_map"), x, y, SILVER)
    stage.wait(160, tune("E6 20"))
    stage.change(ring, 0)


def _stalled(stage: "Stage", _: int, __: int, ___: int) -> None:
    stage.announce(words("gumgum.stalled"), icons.WARNING)


def _last_round(stage: "Stage", seat: int, _: int, __: int) -> None:
    stage.shown[at.CLOSER] = seat + 1
    stage.wait(0, tune("G5 120 - 40 G5 120 - 40 C6 300"))
    stage.announce(words("gumgum.last_round"), icons.CHEERING_FIGURE + seat)


def _turn_ended(stage: "Stage", _: int, following: int, over: int) -> None:
    stage.wait(300)
    if not over:
        stage.say(words("gumgum.next") + (stage.shown[at.CLOSER] > 0), icons.FIGURE + following)
        stage.wait(600)


# In the order of the kinds of event.
TELLERS: "Any" = (
    _slid, _flipped, _entered, _passed, _took, _left_pipe, _arrived, _stirred, _handed, _conveyed,
    _delivered, _crossed, _inspected, _sought, _lifted, _gauged, _vented, _sampled, _scored,
    _filled, _stalled, _last_round, _turn_ended, _walked, _landed, _awarded,
)  # fmt: skip
