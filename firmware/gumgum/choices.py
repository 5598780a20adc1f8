"""Sets the stage for a decision, and lays out the spots between which a person chooses."""

from firmware.gumgum import lessons, pictures, plan, story
from firmware.gumgum.machine import NO_PIPE, PART, PLACE
from firmware.gumgum.pictures import GUM, SYMBOL
from firmware.gumgum.plan import MACHINE_TOP, around
from firmware.gumgum.stage import FRAME, NO_WORDS, PANEL
from firmware.names import sprite, words
from firmware.ui.cast import CALM, GASP
from firmware.ui.screen import Spot
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import NOWHERE
from shared_rules.gumgum.rules import obstacle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.stage import Stage, Story

SPOT_SIZE = 28  # round a slot: its frame ends where the next gum begins
# For each symbol from NOTHING on: the width and the height of a frame round that end of a pipe.
WIDTHS = (20, 32, 32, 32, 32, 32, 88, 52, 40)
HEIGHTS = (20, 30, 30, 30, 40, 40, 38, 50, 40)

ON_TO = (
    words("gumgum.to_dead_end"),
    words("gumgum.to_gear"),
    words("gumgum.to_piston"),
    words("gumgum.to_flame"),
    words("gumgum.to_green_kettle"),
    words("gumgum.to_blue_kettle"),
    words("gumgum.to_conveyor"),
    words("gumgum.to_cross_switch"),
    words("gumgum.to_spinner"),
)


def prepare(stage: "Stage") -> "Story":
    """Light what the next decision needs, whoever makes it, and get the figure out of its way."""
    view, machine = stage.view, stage.machine
    view.packed[:] = stage.game.view()
    if view.phase == at.TAKE_OR_SKIP:
        if stage.pipe != view.pipe:  # a saved game goes on in the middle of a turn
            yield from story.go_to(stage, at.NOTHING, view.pipe)
        for slot in reversed(machine.slots(view.pipe)[: view.step]):
            if not view.gums[slot] and not view.symbols[slot]:
                yield from story.roll(stage, machine.place(slot))
                break
        stage.stand(stage.here)
        return
    stage.pipe, things = NO_PIPE, []
    stage.vanish()
    machine.show_switches(NO_PIPE)
    if view.phase == at.CROSS:
        things = [PART + at.CROSS_SWITCH]
        for screw in (at.ACROSS, at.UP_DOWN):
            part = machine.tables[at.M_CROSS + (view.corner ^ 1 << screw)]
            things += (
                machine.station(part) if part > at.FLAME else machine.along(at.PART_PIPES + part)
            )
    elif view.phase == at.PICK_COLOUR:
        things = [PART + at.GREEN_KETTLE, PART + at.BLUE_KETTLE]
    elif view.phase in (at.LIFT, at.VENT):
        things = [PLACE + place for place in stage.game.legal_moves()]
    yield 0
    yield from machine.light(things)
    if view.phase == at.LIFT:
        is_first = view.first_try == NOWHERE
        caption = words("gumgum.find_it") if is_first else words("gumgum.find_it_again")
        stage.say(caption, SYMBOL + view.sought_part)
    elif view.phase == at.VENT:
        stage.say(words("gumgum.remove_lids"), GUM + at.LID, view.lids_to_leave)
    elif view.phase == at.SLIDE:
        stage.say(NO_WORDS)
        yield 0
        stage.seat = view.seat
        stage.show_turn()
        stage.stand((plan.START_X, plan.START_Y))
    yield 0


def offer(stage: "Stage") -> list[Spot]:
    """A spot's picture is the gum that it takes, or the part to which it leads."""
    view, machine, phase = stage.view, stage.machine, stage.view.phase
    if phase == at.TAKE_OR_SKIP:
        return _on_the_pipe(stage)
    spots = []
    for i, move in enumerate(stage.game.legal_moves()):
        width = height = SPOT_SIZE
        if phase == at.SLIDE:
            point, height = (plan.on_slider(move)[plan.X], plan.START_Y), 24
            picture, verb = 0, words("gumgum.slide")
        elif phase == at.CROSS:
            corner = view.corner ^ 1 << move
            point, verb = machine.corner(corner), words("gumgum.go")
            picture = SYMBOL + machine.tables[at.M_CROSS + corner]
            stage.say(words("gumgum.which_way"))
        elif phase == at.PICK_COLOUR:
            x, _ = plan.within(stage.point(view.giver * PANEL + FRAME), 104)
            point, picture, verb = (
                (x - 26 + 52 * i, MACHINE_TOP + 76),
                GUM + move,
                words("gumgum.take"),
            )
            width = height = 52
            stage.add(sprite("gumgum.lens"), *point)
            stage.add(pictures.LARGE_GUM + move, *point)
        else:
            point, picture = machine.place(move), pictures.of_gum(view.gums[move])
            verb = words("gumgum.lift") if phase == at.LIFT else words("gumgum.remove")
        spots.append(Spot(bytes((move,)), around(point, width, height), picture, verb))
    if phase == at.PICK_COLOUR:
        stage.say(words("gumgum.pick_one"), who=stage.cast[view.giver].name)
        stage.portrait(view.giver, GASP)
    lessons.before_choice(stage, lessons.OF_PHASE[phase])
    return sorted(spots, key=lambda spot: (spot.box[plan.Y], spot.box[plan.X]))


def _on_the_pipe(stage: "Stage") -> list[Spot]:
    """Each gum that can be taken, and then the pipe's end. The other gums are crossed out."""
    view, machine = stage.view, stage.machine
    spots: list[Spot] = []
    lesson = lessons.TAKING
    stage.pose(stage.seat, CALM)
    stage.say(words("gumgum.take_gum"))
    for step, slot in enumerate(machine.slots(view.pipe)):
        gum, (x, y) = view.gums[slot], machine.place(slot)
        if step >= view.step and not obstacle(gum, view.stack(stage.seat)):
            moves = bytes([at.SKIP] * len(spots) + [at.TAKE])
            box = around((x, y), SPOT_SIZE, SPOT_SIZE)
            spots.append(Spot(moves, box, GUM + gum, words("gumgum.take")))
            lesson = lessons.LID if gum == at.LID else lesson
        elif gum:
            stage.add(sprite("gumgum.barred"), x + 4, y + 4)
            lesson = lessons.HELD if gum != at.LID and lesson != lessons.LID else lesson
    part = machine.end(view.pipe)
    point = machine.part(part) if part else machine.route(view.pipe)[-1]
    box = around(point, WIDTHS[part], HEIGHTS[part])
    lessons.before_choice(stage, lessons.TAKING, lesson)
    moves = bytes([at.SKIP] * len(spots))
    return spots + [Spot(moves, box, SYMBOL + part, words("gumgum.roll_on"))]
