"""The picture of a machine: where its things lie, and which of them are lit.

While some things are lit, all the others lie in the shade. So that nothing has to move or change
for that, the whole machine is painted, then darkened, and then the lit props are painted again.
"""

from array import array

import micropython

from firmware.graphics import canvas
from firmware.graphics.assets import cache, where
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, SIZE, STRIDE, TOP, band, clip, repeat
from firmware.graphics.canvas import place as band_place
from firmware.graphics.colours import BACKDROP, INK, PINK
from firmware.gumgum import pictures, plan
from firmware.gumgum.plan import MACHINE_BOTTOM, MACHINE_TOP, MAP_TOP, PANELS_HEIGHT
from firmware.names import sprite
from firmware.ui.scene import FIELDS, NO_PICTURE, PAGE, PAGE_BITS, PICTURE, SIGN, TINT, Scene
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.gumgum.plan import Point
    from firmware.names import Object
    from shared_rules.gumgum.board import Board

# The things that can be lit, from the back to the front. The pipes come first, by their numbers.
SWITCH = at.PIPES  # plus its site
PART = SWITCH + at.SWITCHES - at.GEAR  # plus its symbol
PLACE = PART + at.SPINNER + 1  # plus a slot, or a place on the belt

NO_PIPE = -1
PIPE_WIDTH = 8
BELT_PITCH = 18
WINDOW_DROP = 4  # below a kettle's centre
FRAMES = 3  # of the gear, the piston and the flame, which keep moving
STRIP = 18  # as many rows of the machine as one frame can paint

# From the gear to the spinner.
PARTS = (
    sprite("gumgum.starter"),
    sprite("gumgum.starter") + FRAMES,
    sprite("gumgum.starter") + 2 * FRAMES,
    sprite("gumgum.kettle.green"),
    sprite("gumgum.kettle.blue"),
    sprite("gumgum.conveyor.open"),
    sprite("gumgum.cross"),
    sprite("gumgum.spinner"),
)
TRAYS = (
    sprite("gumgum.tray_three_across"),
    sprite("gumgum.tray_three_down"),
    sprite("gumgum.tray_four_across"),
    sprite("gumgum.tray_four_down"),
)


class Machine(Scene):
    """It shows `view`. Change that, and call the method that shows the changed thing."""

    def __init__(self, machine: bytes, view: "Board") -> None:
        super().__init__()
        self.tables = machine
        self.view = view
        self.is_covered = view.gums[at.SLOTS] == at.UNSEEN  # the conveyor
        self.first: list[int] = []  # each thing's first prop
        self.lit = self._before = array("H")  # props: above the edge, and below it
        self._edge = MACHINE_BOTTOM

    def _point(self, offset: int) -> "Point":
        return self.tables[offset], self.tables[offset + 1] + MAP_TOP

    def place(self, place: int) -> "Point":
        """A slot, or a place on the belt, which runs to the right."""
        if place < at.SLOTS:
            return self._point(at.M_SLOT_POINTS + 2 * place)
        x, y = self.part(at.CONVEYOR)
        return x + 28 - BELT_PITCH * (place - at.SLOTS), y - 5

    def part(self, part: int) -> "Point":
        return self._point(at.M_PART_POINTS + 2 * part)

    def corner(self, corner: int) -> "Point":
        """Of the cross switch."""
        x, y = self.part(at.CROSS_SWITCH)
        return x + (12 if corner & 1 else -12), y + (12 if corner & 2 else -11)

    def start(self, pipe: int) -> "Point":
        """Where a pipe begins: on its part, or on that half of its switch."""
        if pipe > at.PART_PIPES:
            return self.part(pipe - at.PART_PIPES)
        x, y = self._point(at.M_SITE_POINTS + pipe // 2 * 2)
        return x + (10 if pipe % 2 == at.RIGHT else -10), y

    def route(self, pipe: int) -> "list[Point]":
        """A pipe's start, its bends and its end."""
        points = tables.route(self.tables, pipe)
        return [(points[i], points[i + 1] + MAP_TOP) for i in range(0, len(points), 2)]

    def slots(self, pipe: int) -> bytes:
        run = self.tables[at.M_PIPES + pipe * at.RUN : at.M_PIPES + (pipe + 1) * at.RUN]
        return run[: run.index(run[-1:])]

    def end(self, pipe: int) -> int:
        """The part to which a pipe leads, or NOTHING."""
        return self.tables[at.M_PIPES + (pipe + 1) * at.RUN - 1] - at.END

    def along(self, pipe: int) -> list[int]:
        """The things to light for a pipe."""
        things = [pipe, PART + pipe - at.PART_PIPES if pipe > at.PART_PIPES else SWITCH + pipe // 2]
        for slot in self.slots(pipe):
            things.append(PLACE + slot)
        return things + self.station(self.end(pipe))

    def station(self, part: int) -> list[int]:
        """The things to light for a part."""
        belt = range(PLACE + at.SLOTS, PLACE + at.PLACES) if part == at.CONVEYOR else ()
        return [PART + part] + list(belt) if part else []

    def build(self) -> "Iterator[None]":
        """Put up the props. It yields now and then, for a screen that must keep moving."""
        stores = self.tables[at.M_STORE_OF : at.M_SYMBOLS]
        for store in range(at.STORES):
            first, last = stores.index(bytes((store,))), stores.rindex(bytes((store,)))
            (x, y), (right, bottom) = self.place(first), self.place(last)
            picture = TRAYS[2 * (last - first > 2) + (x == right)]
            self.add(picture, (x + right) // 2, (y + bottom) // 2)
        for pipe in range(at.PIPES):
            self.first.append(self.count)
            self._lay(pipe)
            yield
        for site in range(at.SWITCHES):
            point = self._point(at.M_SITE_POINTS + 2 * site)
            self.first.append(self.add(sprite("gumgum.switch"), *point))
            self.reserve()  # for its number
        self.show_switches(NO_PIPE)
        for part in range(at.GEAR, at.SPINNER + 1):
            x, y = self.part(part)
            is_covered = part == at.CONVEYOR and self.is_covered
            self.first.append(self.add(PARTS[part - at.GEAR] + is_covered, x, y))
            if part in (at.GREEN_KETTLE, at.BLUE_KETTLE):
                self.add(NO_PICTURE, x, y + WINDOW_DROP)
            for corner in range(at.CORNERS if part == at.CROSS_SWITCH else 0):
                self.add(pictures.SYMBOL + self.tables[at.M_CROSS + corner], *self.corner(corner))
        self.show_stations()
        for place in range(at.PLACES):
            yield
            self.first.append(self.add(NO_PICTURE, *self.place(place)))
            self.show_place(place)
        self.first.append(self.add_block(0, PANELS_HEIGHT, SIZE, MACHINE_TOP - PANELS_HEIGHT, INK))
        x, y, width, height = plan.around(plan.on_slider(2), at.SWITCHES * plan.SLIDER_PITCH, 16)
        self.add_tiles(sprite("gumgum.slider.hidden"), x, y, width, height, PINK)

    def _lay(self, pipe: int) -> None:
        pattern, colour = divmod(self.tables[at.M_STYLES + pipe], 16)
        route = self.route(pipe)
        for i in range(1, len(route)):
            start, end = route[i - 1], route[i]
            (x, y), length = min(start, end), plan.distance(start, end)
            if start[plan.Y] == end[plan.Y]:
                picture = sprite("gumgum.pipe_across") + pattern
                self.add_tiles(picture, x, y - PIPE_WIDTH // 2, length, PIPE_WIDTH, colour)
            else:
                picture = sprite("gumgum.pipe_down") + pattern
                self.add_tiles(picture, x - PIPE_WIDTH // 2, y, PIPE_WIDTH, length, colour)
        for x, y in route[1:-1]:
            self.add(sprite("gumgum.joint.bend"), x, y, colour)
        if not self.end(pipe):
            self.add(sprite("gumgum.joint.cap"), *route[-1])

    def show_place(self, place: int) -> None:
        gum = self.view.gums[place]
        if place >= at.SLOTS:
            picture = pictures.of_gum(gum)
        elif gum:
            picture = sprite("gumgum.slot_with_gum") + gum - at.RED
        else:
            picture = sprite("gumgum.slot") + self.view.symbols[place]
        self.show(self.first[PLACE + place], picture)

    def show_switches(self, pipe: int) -> None:
        """The switch of the pipe in use points along it, and flips once that pipe is left."""
        for number, site in enumerate(self.view.sites, 1):
            ahead = pipe if pipe // 2 == site else 2 * site + 1 - self.view.sides[site]
            prop = self.first[SWITCH + site]
            x = self.x(prop) + (-8 if ahead % 2 == at.RIGHT else 8)  # over the other arrow
            self.put(prop + 1, pictures.NUMBER + number, x, self.y(prop))
            self.tint(prop, self.tables[at.M_STYLES + ahead] % 16)

    def show_stations(self) -> None:
        self.show(self.first[PART + at.CROSS_SWITCH], sprite("gumgum.cross") + self.view.corner)
        for kettle, quarter in enumerate(self.view.covers):
            symbol = self.view.kettles[at.QUARTERS * kettle + quarter]
            self.show(self.first[PART + at.GREEN_KETTLE + kettle] + 1, pictures.of_symbol(symbol))

    def stir(self, beat: int) -> None:
        """Move the gear, the piston or the flame on by a frame. They take turns."""
        part = beat % at.FLAME
        self.show(self.first[PART + at.GEAR + part], PARTS[part] + beat // at.FLAME % FRAMES)

    def light(self, things: list[int]) -> "Iterator[int]":
        """Light only these things, or all for none. The change runs down the screen in strips."""
        lit = array("H")
        for thing in sorted(things):
            for prop in range(self.first[thing], self.first[thing + 1]):
                lit.append(prop)
        if lit != self.lit:
            self.lit, self._before = lit, self.lit
            for y in range(MACHINE_TOP, MACHINE_BOTTOM, STRIP):
                self._edge = y + STRIP
                canvas.damage(0, y, SIZE, STRIP)
                yield 0

    def paint(self) -> None:
        canvas.fill(0, 0, SIZE, MACHINE_BOTTOM, BACKDROP)
        super().paint()
        if self.lit and canvas.narrow(0, MACHINE_TOP, SIZE, self._edge - MACHINE_TOP):
            _shade(self.pages, self.lit, len(self.lit))
            canvas.widen()
        if self._before and canvas.narrow(0, self._edge, SIZE, MACHINE_BOTTOM - self._edge):
            _shade(self.pages, self._before, len(self._before))
            canvas.widen()


@micropython.viper
def _shade(pages: Object, lit: Object, count: int) -> None:
    """Darken the rows of the clip, and paint the lit props over that."""
    edges = ptr8(clip)
    area = ptr8(band_place)
    pixels = ptr8(band)
    flash = ptr8(cache)
    places = ptr32(where)
    shades = places[sprite("gumgum.shade")] + canvas.SPRITE_PIXELS
    for y in range(edges[TOP], edges[BOTTOM]):
        at = (y - area[TOP]) * area[STRIDE]
        end = at + (edges[RIGHT] - edges[LEFT] >> 1)
        while at < end:
            pixels[at] = flash[shades + pixels[at]]
            at += 1
    for i in range(count):
        at = ptr16(lit)[i]
        fields = ptr16(pages[at >> PAGE_BITS])
        at = (at & PAGE - 1) * FIELDS
        y = fields[at + TOP]
        if fields[at + PICTURE] and y < edges[BOTTOM] and fields[at + BOTTOM] > edges[TOP]:
            x = (fields[at + LEFT] ^ SIGN) - SIGN
            width, height = fields[at + RIGHT] - x, fields[at + BOTTOM] - y
            repeat(cache, places[fields[at + PICTURE]], x, y, width, height, fields[at + TINT])
