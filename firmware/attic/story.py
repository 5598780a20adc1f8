"""The order in which a turn is shown, and how long each part of it takes."""

from firmware.attic import lessons
from firmware.attic.achievements import ROW
from firmware.attic.floor import NO_CELL, NOBODY_CHOOSES
from firmware.attic.room import CAUGHT_OUT, GLAD, SAD, SCARED
from firmware.attic.snacks import snacks_in
from firmware.names import sprite, tune
from firmware.ui import widgets
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, SULK
from shared_rules.attic.rules import BONE, OUT, REVEAL, SPARED, STAGE, WALK, WIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.attic.play import AtticPlay
    from shared_rules.game import Event

SLIDE_MS = 260
GROW_MS = 200
SECRET_MS = 900
FEEDING_MS = 340
HOP_MS = 190
COVER_MS = 240
GIFTS_MS = 900  # for all that one burp uses
BREATH_MS = 40  # puts two large changes in different frames
BIG_BURP = 2  # snacks: from here on, the others care

# Hungry monsters in a row climb the scale, and every third brings stars.
IN_A_ROW = (tune("C5 60 E5 100"), tune("E5 60 G5 100"), tune("G5 60 C6 60 E6 60 G6 160"))


def opening(play: "AtticPlay") -> "Iterator[None]":
    """The robots say hello, and the head starts are handed out."""
    for seat, character in enumerate(play.cast):
        play.seat = seat  # whom the bar names
        widgets.damage_hints()
        if character.is_robot:
            play.wait(0, tune("C5 70 E5 70 - 40 C5 70 G5 140"))
            play.add(play.room.step_forward, 1100, seat)
        if play.game.gifts[seat]:
            play.wait(0, tune("G5 70 C6 70 E6 70 G6 200"))
            play.add(play.room.step_forward, 1600, seat, sprite("attic.gift"))
            play.tip(lessons.GIFTS)
        yield


def turn(play: "AtticPlay", events: "list[Event]") -> "Iterator[None]":
    """The monster begs or burps, the figure runs, and only then does the new snack go in."""
    room, seat, game = play.room, play.seat, play.game
    seen = {event[0]: event for event in events}
    _, cell, found, _ = seen[REVEAL]
    # A new stage has already filled the mouths anew. It follows a hungry monster.
    owners = bytes((seat,)) if STAGE in seen else snacks_in(game, cell, seat)
    room.stand_still()
    room.floor.aim(NO_CELL, NOBODY_CHOOSES)
    if any(room.floor.is_noted):
        play.add(room.floor.cover_up, COVER_MS)
    play.wait(BREATH_MS, tune("C4 40 E4 40 G4 40"))
    play.add(room.floor.slide, SLIDE_MS, cell, owners[:-1])
    _grow(play, cell, owners)
    yield  # queueing the rest would hold the slide up
    if found:
        _burp(play, found)
    else:
        play.add(room.watch, BREATH_MS, seat, CHEER if game.is_together else CALM)
        play.add(room.feel, BREATH_MS, seat, GLAD)
        note = max(play.session.tally[ROW + seat] - 1, 0) % len(IN_A_ROW)
        play.wait(0, IN_A_ROW[note])
        prize = sprite("attic.pop") if note == len(IN_A_ROW) - 1 else sprite("common.icon.heart")
        play.timeline.hold(SECRET_MS - FEEDING_MS, room.beg, prize)
        play.tip(lessons.HUNGRY)
    if SPARED in seen:
        _spare(play, seen[SPARED], WALK not in seen)
    if WALK in seen:
        _run(play, seen, cell, owners)
    if found:
        play.add(room.feed, FEEDING_MS, seat)
    else:  # the rest of the secret's time
        play.timeline.hold(FEEDING_MS, room.feed, seat)
    play.wait(140, tune("C5 30 G4 30 C5 30"))
    play.add(room.gulp, 400)
    play.wait(160)
    play.tip(lessons.FEEDING)
    play.add(room.shrink, GROW_MS)
    if game.options["solo"]:
        stage = game.stages.number - (STAGE in seen) if game.stages else 0
        play.add(room.cards.show_score, BREATH_MS, game.score(), stage)
    if STAGE in seen:
        _next_stage(play, seen[STAGE], cell)
    elif WIN in seen and not game.is_out(game.winners()[0]):  # alone, the end is no win
        _celebrate(play, game.winners()[0], sprite("common.cup"))


def _grow(play: "AtticPlay", cell: int, owners: bytes) -> None:
    play.wait(BREATH_MS)
    play.add(play.room.grow, GROW_MS, cell, owners)
    play.wait(BREATH_MS)


def _burp(play: "AtticPlay", found: int) -> None:
    room, seat = play.room, play.seat
    robot = play.match.computers.get(seat)
    play.timeline.hold(SECRET_MS // 2, room.heave)
    play.wait(0, tune("G3 70 E3 50 F3 50 C3 160"))
    play.timeline.hold(SECRET_MS // 2, room.burp, seat)
    play.wait(BREATH_MS)
    if robot and robot.was_wrong:
        play.wait(0, tune("C6 40 F5 40 B5 40 E5 40 A4 140"))
        play.add(room.feel, 600, seat, CAUGHT_OUT)
    else:
        play.add(room.feel, 240, seat, SCARED)
    if found >= BIG_BURP:
        play.wait(BREATH_MS)
        play.add(room.watch, BREATH_MS, seat, GASP if play.game.is_together else GLOAT)


def _spare(play: "AtticPlay", spared: "Event", is_safe: bool) -> None:
    _, seat, used, _ = spared
    if is_safe:
        play.add(play.room.feel, BREATH_MS, seat, GLAD)
        play.add(play.room.watch, BREATH_MS, seat, CALM)
    for _ in range(used):
        play.wait(0, tune("G5 40 D6 70"))
        play.add(play.room.use_gift, min(GIFTS_MS // used, GIFTS_MS // 2), seat)
    play.add(play.room.put_gift_away, BREATH_MS)


def _run(play: "AtticPlay", seen: "dict[int, Event]", cell: int, owners: bytes) -> None:
    room = play.room
    _, seat, start, end = seen[WALK]
    pit = room.track.length - 1
    end = min(end, 2 * pit + 1)
    play.add(room.track.light_way, min(end - start, 4) * 40, start, end)
    play.add(room.pose, BREATH_MS, seat, GASP)
    for steps in range(start + 1, end + 1):
        play.wait(0, tune("A4 20"))
        play.add(room.run, 3 * HOP_MS if steps == pit + 1 else HOP_MS, seat, steps)
        play.wait(BREATH_MS)
        if steps % (pit + 1) == pit:
            _meet_pit(play, steps > pit)
            _grow(play, cell, owners)
    play.add(room.rest_pit, 0)
    if OUT not in seen and end - start >= BIG_BURP:
        play.add(room.feel, BREATH_MS, seat, SAD)
    else:
        play.add(room.pose, BREATH_MS, seat, SULK)
    play.tip(lessons.BURPING)
    if BONE in seen:
        play.tip(lessons.BONE)


def _meet_pit(play: "AtticPlay", is_out: bool) -> None:
    room, mood = play.room, sprite("attic.kennel.barking")
    play.add(room.shrink, GROW_MS)  # or Pit might cover it
    play.wait(BREATH_MS)
    play.add(room.rouse_pit, GROW_MS, mood, True)
    play.wait(0, tune("D4 80 - 60 D4 80"))
    play.add(room.shake_pit, 500, mood)
    if is_out:
        play.wait(0, tune("D4 80 - 60 A3 260 - 200 E4 160 D4 160 C4 160 G3 320"))
        play.add(room.flee, 1200, play.seat)
    else:
        mood = sprite("attic.kennel.chewing")
        play.add(room.throw_bone, 500, play.seat)
        play.wait(0, tune("E5 50 C5 50 E5 50 C5 50"))
        play.add(room.shake_pit, 600, mood)
    play.add(room.rouse_pit, GROW_MS, mood, False)


def _celebrate(play: "AtticPlay", seat: int, prize: int) -> None:
    play.wait(0, tune("G5 80 C6 80 E6 80 G6 240 E6 80 G6 320"))
    play.add(play.room.pose, BREATH_MS, seat, CHEER)
    play.add(play.room.step_forward, 1400, seat, prize)
    play.wait(BREATH_MS)


def _next_stage(play: "AtticPlay", stage: "Event", gap: int) -> None:
    room, game = play.room, play.game
    _, number, _, _ = stage
    _celebrate(play, play.seat, sprite("attic.pop"))  # the cup is for the very end
    play.add(room.cards.show_score, BREATH_MS, game.score(), number)
    play.add(room.floor.fill_mouth, BREATH_MS, snacks_in(game, gap))


def recap(play: "AtticPlay", missed: "list[tuple[int, Event]]") -> "Iterator[None]":
    """Each monster that was found looks out of its place, and its finder runs again."""
    room = play.room
    room.stand_still()
    room.floor.aim(NO_CELL, NOBODY_CHOOSES)
    stages = [at + 1 for at, (_, event) in enumerate(missed) if event[0] == STAGE]
    for seat, event in missed[max(stages + [0]) :]:  # an earlier stage would only mislead
        play.shown_seat = seat
        widgets.damage_hints()
        play.add(room.cards.activate, BREATH_MS, seat)
        if event[0] == REVEAL:
            _, cell, _, _ = event
            play.wait(0, tune("E5 40"))
            _grow(play, cell, snacks_in(play.game, cell, seat) + bytes(1))
            play.timeline.hold(SECRET_MS)
            play.add(room.shrink, GROW_MS)
        elif not play.game.is_out(seat):
            _, _, start, end = event
            for steps in range(start, end + 1):
                play.add(room.track.hop, HOP_MS, seat, steps)
        yield
    play.wait(BREATH_MS)
    play.add(room.cards.activate, BREATH_MS, play.seat)
