"""The machine as props: built from its tables, and kept in step with what the table sees."""

from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, BROWN, WHITE
from firmware.gumgum import pictures, plan
from firmware.gumgum.plan import MACHINE_BOTTOM, MACHINE_TOP, PANELS_HEIGHT, Plan
from firmware.gumgum.scene import BLOCK, NO_PICTURE, TILES
from firmware.names import sprite
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.plan import Point
    from firmware.gumgum.scene import Scene
    from shared_rules.gumgum.board import Board as View

NO_PIPE = -1
PIPE_RADIUS = 4
GLOW_RADIUS = 7
ORNAMENTS = 4
ORNAMENT_SIZE = 24
MOVING_FRAMES = 3  # of the gear, the piston, the flame and the belt
KETTLE_WINDOW = 4  # below a kettle's centre
SCREW_REACH = 17

STARTERS = {
    at.GEAR: sprite("gumgum.gear"),
    at.PISTON: sprite("gumgum.piston"),
    at.FLAME: sprite("gumgum.flame"),
}


class Board:
    """`view` is what it shows. Change that, and call the method that shows the changed thing."""

    def __init__(self, scene: "Scene", machine: bytes, view: "View") -> None:
        self.scene = scene
        self.plan = Plan(machine)
        self.view = view
        self.is_covered = view.gums[at.SLOTS] == at.UNSEEN  # the conveyor
        self.lit = NO_PIPE
        self._frame = 0
        height = MACHINE_BOTTOM - MACHINE_TOP
        scene.add_tiles(sprite("gumgum.plate"), 0, MACHINE_TOP, SIZE, height, BACKDROP)
        first = scene.count
        self._build_trays()
        self._build_pipes()
        self._build_slots()
        self._build_switches()
        self._build_stations()
        self._build_ornaments(first)
        self._build_slider()
        self.show_all()

    def _build_trays(self) -> None:
        for store in range(at.STORES):
            slots = self.plan.store(store)
            (x, y), (last_x, last_y) = self.plan.place(slots[0]), self.plan.place(slots[-1])
            if len(slots) == 3:
                across, down = sprite("gumgum.tray_three_across"), sprite("gumgum.tray_three_down")
            else:
                across, down = sprite("gumgum.tray_four_across"), sprite("gumgum.tray_four_down")
            self.scene.add(across if y == last_y else down, (x + last_x) // 2, (y + last_y) // 2)

    def _build_pipes(self) -> None:
        longest = 0
        for pipe in range(at.PIPES):
            route = self.plan.route(pipe)
            longest = max(longest, len(route) - 1)
            self._lay(pipe, route, self.scene.reserve(2 * (len(route) - 1)))
        # The lit pipe is laid once more, over the others and on a glow.
        self._glow = self.scene.reserve(longest)
        self._halos = self.scene.reserve(at.RUN)
        self._lit_pipe = self.scene.reserve(2 * longest)
        self._slots = self.scene.count

    def _lay(self, pipe: int, route: "list[Point]", first: int) -> None:
        """Make a pipe of the props from `first` on: its stretches, and a joint after each."""
        colour, pattern = self.plan.colour(pipe), self.plan.pattern(pipe)
        stretches = len(route) - 1
        for i in range(stretches):
            x, y = route[i + 1]
            is_level = route[i][1] == y
            tile = sprite("gumgum.pipe_across") if is_level else sprite("gumgum.pipe_down")
            self._stretch(first + i, tile + pattern, route[i], route[i + 1], PIPE_RADIUS, colour)
            if i + 1 < stretches:
                self.scene.put(first + stretches + i, sprite("gumgum.joint.bend"), x, y, colour)
            elif not self.plan.end(pipe):
                self.scene.put(first + stretches + i, sprite("gumgum.joint.cap"), x, y)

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

    def _build_slots(self) -> None:
        for slot in range(at.SLOTS):
            x, y = self.plan.place(slot)
            self.scene.add(NO_PICTURE, x, y, BROWN)
        self.contents = self.scene.count
        for slot in range(at.SLOTS):
            self._add(NO_PICTURE, self.plan.place(slot))

    def _build_switches(self) -> None:
        self._switches = self.scene.count
        for site in range(at.SWITCHES):
            self._add(sprite("gumgum.switch"), self.plan.site(site))
        self.knobs = self.scene.reserve(at.SWITCHES)

    def _build_stations(self) -> None:
        scene, part = self.scene, self.plan.part
        self._starters = scene.count
        for symbol in range(at.GEAR, at.FLAME + 1):
            self._add(STARTERS[symbol], part(symbol))
        self._add(sprite("gumgum.spinner"), part(at.SPINNER))
        self._add(sprite("gumgum.kettle.green"), part(at.GREEN_KETTLE))
        self._add(sprite("gumgum.kettle.blue"), part(at.BLUE_KETTLE))
        self._windows = scene.count
        for kettle in (at.GREEN_KETTLE, at.BLUE_KETTLE):
            x, y = part(kettle)
            scene.add(NO_PICTURE, x, y + KETTLE_WINDOW)

        self._add(sprite("gumgum.cross"), part(at.CROSS_SWITCH))
        self._corner = scene.reserve()
        for corner in range(4):
            symbol = self.plan.machine[at.M_CROSS + corner]
            self._add(pictures.symbol(symbol), self.plan.corner(corner))
        self.screws = scene.reserve(2)

        x, y = part(at.CONVEYOR)
        scene.add(sprite("gumgum.tunnel"), x, y - 4)
        self.belt = scene.add(sprite("gumgum.belt"), x, y + 9)
        self.belt_gums = scene.reserve(at.BELT)
        if self.is_covered:
            scene.add(sprite("gumgum.cover"), x, y - 5)

    def _build_ornaments(self, first: int) -> None:
        """Put a few where the props from `first` on leave room."""
        count = 0
        for y in range(MACHINE_TOP + 16, MACHINE_BOTTOM - 12, 18):
            for x in range(16, SIZE - 12, 16):
                if self.scene.is_free(first, x, y, ORNAMENT_SIZE):
                    self.scene.add(sprite("gumgum.ornament") + count % ORNAMENTS, x, y, BACKDROP)
                    count += 1
                    break  # one a row keeps them apart

    def _build_slider(self) -> None:
        self.scene.add_block(0, PANELS_HEIGHT, SIZE, MACHINE_TOP - PANELS_HEIGHT, BACKDROP)
        self._add(sprite("gumgum.bag"), plan.BAG)
        self._positions = self.scene.count
        for position in range(at.SWITCHES):
            self._add(sprite("gumgum.slider.hidden"), plan.position(position))
        self.handle = self.scene.reserve()

    def _add(self, picture: int, centre: "Point") -> int:
        return self.scene.add(picture, centre[0], centre[1])

    def show_all(self) -> None:
        for slot in range(at.SLOTS):
            self.show_slot(slot)
        for number in range(1, at.SWITCHES + 1):
            self.show_switch(number)
        for kettle in range(2):
            self.show_kettle(kettle)
        self.show_cross()
        self.show_belt()
        x, y = plan.position(self.view.slider)
        self.scene.put(self.handle, sprite("gumgum.handle"), x, y)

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
        self.scene.show(self._slots + slot, well)
        self.scene.show(self.contents + slot, content)

    def knob_at(self, site: int) -> "Point":
        x, y = self.plan.site(site)
        return x + (8 if self.view.sides[site] else -8), y

    def show_switch(self, number: int) -> None:
        site = self.view.sites[number - 1]
        x, y = self.knob_at(site)
        self.scene.put(self.knobs + site, pictures.number(number), x, y)
        self.scene.tint(self._switches + site, self.plan.colour(self.next_pipe(site)))

    def next_pipe(self, site: int) -> int:
        """The pipe that a switch will flip to."""
        return 2 * site + 1 - self.view.sides[site]

    def show_kettle(self, kettle: int) -> None:
        symbol = self.view.kettles[4 * kettle + self.view.covers[kettle]]
        self.scene.show(self._windows + kettle, pictures.symbol(symbol))

    def screw_at(self, screw: int) -> "Point":
        x, y = self.plan.part(at.CROSS_SWITCH)
        reach = SCREW_REACH if self.view.corner >> screw & 1 else -SCREW_REACH
        return (x + reach & ~1, y) if screw == at.ACROSS else (x, y + reach)

    def show_cross(self) -> None:
        x, y = self.plan.corner(self.view.corner)
        self.scene.put(self._corner, sprite("gumgum.corner"), x, y)
        for screw in (at.ACROSS, at.UP_DOWN):
            x, y = self.screw_at(screw)
            self.scene.put(self.screws + screw, sprite("gumgum.screw"), x, y)

    def show_belt(self) -> None:
        for i in range(at.BELT):
            x, y = self.plan.place(at.SLOTS + i)
            gum = self.view.gums[at.SLOTS + i]
            self.scene.put(self.belt_gums + i, pictures.gum(gum), x, y)

    def light(self, pipe: int) -> None:
        """Make one pipe and its slots stand out, or none for NO_PIPE."""
        if pipe == self.lit:
            return
        self.lit = pipe
        for prop in range(self._glow, self._slots):
            self.scene.hide(prop)
        if pipe != NO_PIPE:
            for i, slot in enumerate(self.plan.slots(pipe)):
                x, y = self.plan.place(slot)
                self.scene.put(self._halos + i, sprite("gumgum.halo"), x, y, WHITE)
            route = self.plan.route(pipe)
            for i in range(len(route) - 1):
                self._stretch(self._glow + i, 0, route[i], route[i + 1], GLOW_RADIUS, WHITE)
            self._lay(pipe, route, self._lit_pipe)

    def stir(self) -> None:
        """Move the gear, the piston or the flame on by a frame. They take turns."""
        self._frame = (self._frame + 1) % (len(STARTERS) * MOVING_FRAMES)
        starter, frame = self._frame % len(STARTERS), self._frame // len(STARTERS)
        self.scene.show(self._starters + starter, STARTERS[at.GEAR + starter] + frame)
