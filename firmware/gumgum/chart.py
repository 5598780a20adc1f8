"""Draws the map of the whole machine from its tables and a view. Painting allocates nothing."""

from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, SIZE, TOP, clip, draw, fill, sees, tinted
from firmware.graphics.colours import INK, WHITE
from firmware.gumgum.names import BADGE, MAP_GUM, MAP_SYMBOL, NO_PIPE, STRIP, SYMBOL
from firmware.names import sprite
from shared_rules.gumgum import layout as at

TILE = 8

# What `plan` works out: a colour for each slot's rim and for each pipe, whether one pipe is being
# traced, and each pipe's bounds.
PIPE_TINTS = at.SLOTS
TRACING = PIPE_TINTS + at.PIPES
BOUNDS = TRACING + 1


def frame(symbol: int) -> int:
    """A symbol's frame in its sheets, where the quality checks follow the parts."""
    if symbol < at.CHECK:
        return symbol
    higher = symbol & 7
    return at.SPINNER + (higher - 1) * (higher - 2) // 2 + (symbol >> 3 & 7)


def run(machine: bytes, pipe: int) -> list[int]:
    """A pipe's slots, and last the part at its end."""
    steps = machine[at.M_PIPES + pipe * at.RUN : at.M_PIPES + at.RUN + pipe * at.RUN]
    return [slot for slot in steps if slot < at.END] + [steps[-1] - at.END]


def place(machine: bytes, index: int) -> tuple[int, int]:
    """On the screen, the centre of a slot or of a place on the belt."""
    if index < at.SLOTS:
        point = at.M_SLOT_POINTS + 2 * index
        return machine[point], machine[point + 1] + STRIP
    point = at.M_PART_POINTS + 2 * at.CONVEYOR
    return machine[point] + 28 - 18 * (index - at.SLOTS), machine[point + 1] + (STRIP - 4)


def site(machine: bytes, index: int) -> tuple[int, int]:
    """On the screen, the centre of a switch's site."""
    point = at.M_SITE_POINTS + 2 * index
    return machine[point], machine[point + 1] + STRIP


def pipe_colour(machine: bytes, pipe: int) -> int:
    return machine[at.M_STYLES + pipe] & 15


def plan(machine: bytes, focus: int) -> bytearray:
    """What `paint` needs to show every pipe in colour, or `focus` white and the rest dark."""
    tints = bytearray([INK] * BOUNDS)
    tints[TRACING] = focus != NO_PIPE
    for pipe in range(at.PIPES):
        first = at.M_ROUTES + 2 * at.ROUTE * pipe
        for axis in (first, first + 1):
            values = [machine[i] for i in range(axis, axis + 2 * at.ROUTE, 2)]
            tints += bytes((min(values), max(values) - min(values)))
        if focus in (pipe, NO_PIPE):
            colour = WHITE if pipe == focus else pipe_colour(machine, pipe)
            tints[PIPE_TINTS + pipe] = colour
            slots = run(machine, pipe)[:-1]
            for slot in slots:
                # A store takes the colour of the pipe that runs along it, not across.
                if tints[slot] == INK or slot + 1 in slots or slot - 1 in slots:
                    tints[slot] = colour
    return tints


def paint(machine: bytes, view: bytearray, tints: bytearray) -> None:
    if not sees(0, 2 * STRIP, SIZE, at.MAP_HEIGHT - STRIP):
        return
    for pipe in range(at.PIPES):
        i = BOUNDS + 4 * pipe
        if sees(tints[i] - 6, tints[i + 2] + (STRIP - 6), tints[i + 1] + 12, tints[i + 3] + 12):
            _pipe(machine, pipe, tints[PIPE_TINTS + pipe])
    for slot in range(at.SLOTS):
        x = machine[at.M_SLOT_POINTS + 2 * slot] - 10
        y = machine[at.M_SLOT_POINTS + 2 * slot + 1] + (STRIP - 10)
        if sees(x - 2, y - 3, 24, 26):
            if tints[TRACING] and tints[slot] == WHITE:
                fill(x - 2, y - 3, 24, 26, WHITE)
            gum, symbol = view[at.GUMS + slot], view[at.SYMBOLS + slot]
            tinted(sprite("gumgum.slot_map") + (0 < symbol < at.UNSEEN), x, y, tints[slot])
            if gum:
                draw(MAP_GUM + gum, x + 2, y + 2)
            elif symbol:
                draw(MAP_SYMBOL + symbol, x, y + 1)
    for number in range(at.SWITCHES):
        site = view[at.SITES + number]
        side = view[at.SIDES + site]
        x = machine[at.M_SITE_POINTS + 2 * site] - 16
        y = machine[at.M_SITE_POINTS + 2 * site + 1] + (STRIP - 9)
        if sees(x, y, 32, 18):
            tinted(sprite("gumgum.switch"), x, y, pipe_colour(machine, 2 * site + 1 - side))
            draw(BADGE + 1 + number, x + 16 * side, y)
    for part in range(at.GEAR, at.SPINNER + 1):
        x = machine[at.M_PART_POINTS + 2 * part]
        y = machine[at.M_PART_POINTS + 2 * part + 1] + STRIP
        if sees(x - 40, y - 20, 80, 40):
            _part(machine, view, part, x, y)


def _pipe(machine: bytes, pipe: int, colour: int) -> None:
    tile = sprite("gumgum.pipe_map") + 2 * (machine[at.M_STYLES + pipe] >> 4)
    first = at.M_ROUTES + 2 * at.ROUTE * pipe
    # From the end backwards, so that each bend is drawn over both of its stretches.
    x, y = machine[first + 2 * at.ROUTE - 2], machine[first + 2 * at.ROUTE - 1] + STRIP
    joint = machine[at.M_PIPES + at.RUN - 1 + pipe * at.RUN] == at.END
    for point in range(first + 2 * at.ROUTE - 4, first - 2, -2):
        to_x, to_y = machine[point], machine[point + 1] + STRIP
        width, height = abs(to_x - x), abs(to_y - y)
        if width or height:
            left, top = min(x, to_x), min(y, to_y)
            if sees(left - 6, top - 6, width + 12, height + 12):
                left_unseen = max(0, clip[LEFT] - left) // TILE * TILE
                for along in range(left + left_unseen, min(left + width, clip[RIGHT] + 1), TILE):
                    tinted(tile, along, y - 4, colour)
                top_unseen = max(0, clip[TOP] - top) // TILE * TILE
                for along in range(top + top_unseen, min(top + height, clip[BOTTOM]), TILE):
                    tinted(tile + 1, x - 4, along, colour)
                tinted(sprite("gumgum.joint") + joint, x - 6, y - 6, colour)
            x, y, joint = to_x, to_y, False


def _part(machine: bytes, view: bytearray, part: int, x: int, y: int) -> None:
    if part <= at.FLAME:
        draw(sprite("gumgum.starter_map") - at.GEAR + part, x - 10, y - 10)
    elif part <= at.BLUE_KETTLE:
        kettle = part - at.GREEN_KETTLE
        draw(sprite("gumgum.kettle_map") + kettle, x - 16, y - 16)
        symbol = view[at.KETTLES + 4 * kettle + view[at.COVERS + kettle]]
        draw(MAP_SYMBOL + frame(symbol), x - 10, y - 6)
    elif part == at.CONVEYOR:
        covered = view[at.GUMS + at.SLOTS] == at.UNSEEN
        draw(sprite("gumgum.conveyor_map") + covered, x - 40, y - 14)
        for place in range(0 if covered else at.BELT):
            if view[at.GUMS + at.SLOTS + place]:
                draw(MAP_GUM + view[at.GUMS + at.SLOTS + place], x + 20 - 18 * place, y - 12)
    elif part == at.CROSS_SWITCH:
        draw(sprite("gumgum.cross_map"), x - 20, y - 20)
        for corner in range(4):
            symbol = MAP_SYMBOL + machine[at.M_CROSS + corner]
            draw(symbol, x - 20 + corner % 2 * 20, y - 19 + corner // 2 * 20)
        draw(sprite("gumgum.screw_map"), x - 20 + view[at.CORNER] % 2 * 32, y - 4)
        draw(sprite("gumgum.screw_map"), x - 4, y - 20 + view[at.CORNER] // 2 * 32)
    else:
        draw(SYMBOL + part, x - 16, y - 16)
