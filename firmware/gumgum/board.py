"""The machine's props, kept in step with what the table sees. fitting.py puts them up."""

from firmware.graphics.colours import WHITE
from firmware.gumgum import pictures, plan
from firmware.names import sprite
from firmware.ui.scene import BLOCK, NO_PICTURE, TILES
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.gumgum.plan import Plan, Point
    from firmware.ui.scene import Scene
    from shared_rules.gumgum.board import Board as View

NO_PIPE = -1
PIPE_RADIUS = 4
GLOW_RADIUS = 7
MOVING_FRAMES = 3  # of the gear, the piston, the flame and the belt
SCREW_REACH = 17

STARTERS = (sprite("gumgum.gear"), sprite("gumgum.piston"), sprite("gumgum.flame"))


class Board:
    """`view` is what it shows. Change that, and call the method that shows the changed thing."""

    # The first prop of each kind.
    glow: int
    halos: int
    lit_pipe: int
    slots: int  # two for each: its well, and what lies in it
    switches: int  # two for each site: the switch, and its number
    starters: int
    windows: int
    corner: int
    screws: int
    belt: int  # its gums follow it
    handle: int

    def __init__(self, scene: "Scene", places: "Plan", view: "View") -> None:
        self.scene = scene
        self.plan = places
        self.view = view
        self.is_covered = view.gums[at.SLOTS] == at.UNSEEN  # the conveyor
        self.lit = NO_PIPE
        self._frame = 0

    def lay(self, pipe: int, route: "list[Point]", i: int, first: int) -> None:
        """Lay stretch `i` of a pipe, and the joint at its end, on props that begin at `first`.

        They run from the pipe's end backwards, so that a joint covers both of its stretches.
        """
        colour, (x, y) = self.plan.colour(pipe), route[i + 1]
        prop = first + 2 * (len(route) - 2 - i)
        tile = sprite("gumgum.pipe_across") if route[i][1] == y else sprite("gumgum.pipe_down")
        self._stretch(prop, tile + self.plan.pattern(pipe), route[i], (x, y), PIPE_RADIUS, colour)
        if prop != first:
            self.scene.put(prop + 1, sprite("gumgum.joint.bend"), x, y, colour)
        elif not self.plan.end(pipe):
            self.scene.put(prop + 1, sprite("gumgum.joint.cap"), x, y)

    def _stretch(
        self, prop: int, tile: int, start: "Point", end: "Point", radius: int, tint: int
    ) -> None:
        x, y = min(start, end)
        length = plan.apart(start, end)
        kind = TILES if tile else BLOCK
        if start[1] == end[1]:
            self.scene.shape(prop, kind, tile, x, y - radius, length, 2 * radius, tint)
        else:
            self.scene.shape(prop, kind, tile, x - radius, y, 2 * radius, length, tint)

    def show_slot(self, slot: int) -> None:
        gum, symbol = self.view.gums[slot], self.view.symbols[slot]
        if gum == at.LID:
            well, content = sprite("gumgum.slot.lid"), pictures.gum(gum)
        elif gum:
            well, content = sprite("gumgum.slot.dark"), pictures.gum(gum)
        elif symbol:
            well, content = sprite("gumgum.slot.light"), pictures.symbol(symbol)
        else:
            well, content = sprite("gumgum.slot.bare"), NO_PICTURE
        self.scene.show(self.slots + 2 * slot, well)
        self.scene.show(self.slots + 2 * slot + 1, content)

    def show_switches(self, in_use: int) -> None:
        """The switch of the pipe in use points along it, and flips once that pipe is left."""
        for number in range(1, at.SWITCHES + 1):
            site = self.view.sites[number - 1]
            ahead = in_use if in_use // 2 == site else 2 * site + 1 - self.view.sides[site]
            x, y = self.plan.site(site)
            x += -8 if ahead % 2 == at.RIGHT else 8  # the number covers the other arrow
            self.scene.put(self.switches + 2 * site + 1, pictures.number(number), x, y)
            self.scene.tint(self.switches + 2 * site, self.plan.colour(ahead))

    def show_kettle(self, kettle: int) -> None:
        symbol = self.view.kettles[at.QUARTERS * kettle + self.view.covers[kettle]]
        self.scene.show(self.windows + kettle, pictures.symbol(symbol))

    def screw_at(self, screw: int) -> "Point":
        x, y = self.plan.part(at.CROSS_SWITCH)
        reach = SCREW_REACH if self.view.corner >> screw & 1 else -SCREW_REACH
        return (x + reach & ~1, y) if screw == at.ACROSS else (x, y + reach)

    def show_cross(self) -> None:
        x, y = self.plan.corner(self.view.corner)
        self.scene.put(self.corner, sprite("gumgum.corner"), x, y)
        for screw in (at.ACROSS, at.UP_DOWN):
            x, y = self.screw_at(screw)
            self.scene.put(self.screws + screw, sprite("gumgum.screw"), x, y)

    def show_belt(self) -> None:
        for i in range(at.BELT):
            x, y = self.plan.place(at.SLOTS + i)
            gum = self.view.gums[at.SLOTS + i]
            self.scene.put(self.belt + 1 + i, pictures.gum(gum), x, y)

    def light(self, pipe: int) -> None:
        """Make one pipe and its slots stand out, or none for NO_PIPE."""
        for _ in self.lighting(pipe):
            pass

    def lighting(self, pipe: int) -> "Iterator[None]":
        """`light`, piece by piece: it yields after as much as one frame can draw."""
        scene, places, before = self.scene, self.plan, self.lit
        if pipe == before:
            return
        self.lit = pipe
        if before != NO_PIPE:
            stretches = len(places.route(before)) - 1
            for i in range(stretches):
                scene.hide(self.glow + i)
                scene.hide(self.lit_pipe + 2 * (stretches - 1 - i))
                scene.hide(self.lit_pipe + 2 * (stretches - 1 - i) + 1)
                yield
            for i in range(len(places.slots(before))):
                scene.hide(self.halos + i)
                yield
        if pipe != NO_PIPE:
            route = places.route(pipe)
            for i in range(len(route) - 1):
                self._stretch(self.glow + i, 0, route[i], route[i + 1], GLOW_RADIUS, WHITE)
                self.lay(pipe, route, i, self.lit_pipe)
                yield
            for i, slot in enumerate(places.slots(pipe)):
                x, y = places.place(slot)
                scene.put(self.halos + i, sprite("gumgum.halo"), x, y, WHITE)
                yield

    def stir(self) -> None:
        """Move the gear, the piston or the flame on by a frame. They take turns."""
        self._frame = (self._frame + 1) % (len(STARTERS) * MOVING_FRAMES)
        starter, frame = self._frame % len(STARTERS), self._frame // len(STARTERS)
        self.scene.show(self.starters + starter, STARTERS[starter] + frame)
