"""Rebuilding the machine: each store, each kettle and the slider can take any inlay that fits.

A part lies open only just after a swap, so that a look round this screen gives nothing away.
"""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, WHITE, YELLOW
from firmware.gumgum import options, plan
from firmware.gumgum.machine import PART, PLACE
from firmware.gumgum.plan import PANELS_HEIGHT, SLIDER_Y
from firmware.names import palette, sprite, tune, words
from firmware.ui import icons, loader, widgets
from firmware.ui.screen import ACT, IDLE, NOTHING, Screen, Spot
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.app import App
    from firmware.gumgum.plan import Point
    from firmware.setup.model import Setup

RESET = "reset"  # no frame: it takes all the inlays out
RESET_X = 224
# The code that it needs, which takes too long to load in one go.
MODULES = ("ui.scene", "gumgum.pictures", "gumgum.machine", "gumgum.cursor")


class Workshop(Screen):
    """It opens at once, and the machine is put together before the family's eyes."""

    palette = palette("gumgum")

    def __init__(self, app: "App", setup: "Setup") -> None:
        super().__init__(app)
        self.options = setup.options
        self.machine: Any = None
        self._points: dict[str, list[Point]] = {}  # by frame: where its symbols or numbers lie
        self._heading, self._inlay = words("gumgum.rebuild"), 0
        self._building: Iterator[Any] | None = self._build()

    def _build(self) -> "Iterator[Any]":
        for name in MODULES:
            loader.load(name)
            yield
        from firmware.gumgum import cursor, machine, pictures
        from firmware.ui.scene import Scene
        from shared_rules.gumgum import inlays

        self._cursor, self._pictures, self._inlays = cursor, pictures, inlays
        yield
        from shared_rules.gumgum.board import Board

        view = Board(bytearray(at.VIEW_SIZE))  # of a machine before its first game
        view.sites[:] = bytes(range(at.SWITCHES))
        view.sides[:] = bytes((at.RIGHT,)) * at.SWITCHES
        view.kettles[:] = bytes((at.UNSEEN,)) * len(view.kettles)
        view.gums[at.SLOTS :] = bytes((at.UNSEEN,)) * at.BELT
        options.drop_misfits(self.options)
        self.machine = shown = machine.Machine(options.machine_named(self.options["machine"]), view)
        yield from shown.build()
        points, lit = self._points, []
        points[inlays.SLIDER] = [plan.on_slider(position) for position in range(at.SWITCHES)]
        for store, frame in enumerate(inlays.STORES):
            slots = inlays.slots_of(shown.tables, store)
            points[frame] = [shown.place(slot) for slot in slots]
            lit += [PLACE + slot for slot in slots]
        for part, frame in enumerate(inlays.KETTLES, at.GREEN_KETTLE):
            centre = plan.within(shown.part(part), 48)
            points[frame] = [plan.in_quarter(centre, quarter, 10) for quarter in range(at.QUARTERS)]
            lit.append(PART + part)
        yield from shown.light(lit)
        self._front = Scene()
        spots = [Spot(RESET, plan.around((RESET_X, SLIDER_Y), 28, 28), 0, words("gumgum.as_new"))]
        for frame, its in points.items():
            (x, y), (right, bottom) = min(its), max(its)
            box = x - 14, y - 14, right - x + 28, bottom - y + 28
            spots.append(Spot(frame, box, 0, words("gumgum.rebuild")))
        self.spots = sorted(spots, key=lambda spot: (spot.box[plan.Y], spot.box[plan.X]))
        self._front.add(icons.AGAIN, RESET_X, SLIDER_Y)
        self._front.reserve(len(spots))
        self._tag()
        self._show(False)
        canvas.damage()

    def tick(self, ms: int) -> int:
        return ACT if self._building else IDLE

    def act(self) -> None:
        for _ in self._building or ():
            return
        self._building = None

    def beside(self, cursor: int, action: int) -> int:
        if cursor == NOTHING:
            return 0
        return self._cursor.steer(self.spots, cursor, action, (0, 0))

    def moved(self) -> None:
        self._show(False)

    def refuse(self) -> None:
        super().refuse()
        self._heading = words("gumgum.steer_first")
        canvas.damage(0, 0, SIZE, PANELS_HEIGHT)

    def chosen(self, key: str) -> None:
        self.app.speaker.play(tune("C4 30 - 20 G4 50"))
        if key == RESET:
            for frame in self._points:
                self.options.pop(frame, None)
        else:
            inlays = self._inlays
            faces = [0] + inlays.available(self.machine.tables, self.options, key)
            inlay = inlays.chosen(self.options, key)
            if self._is_mixed() or inlay == inlays.PRINTED:
                faces.insert(1, inlays.PRINTED)
            self.options[key] = faces[(faces.index(inlay) + 1) % len(faces)]
            self.options[options.REBUILT] = self.options["machine"]
        self._tag()
        self._show(key != RESET)

    def _is_mixed(self) -> bool:
        return self.options["inlays"] == options.SHUFFLED

    def _tag(self) -> None:
        """The parts that were rebuilt."""
        for prop, spot in enumerate(self.spots, 1):
            x, y, width, _ = spot.box
            tag = sprite("gumgum.rebuilt") if self.options.get(spot.key) else 0
            self._front.put(prop, tag, *plan.within((x + width - 4, y + 2), 16, PANELS_HEIGHT))

    def _show(self, is_open: bool) -> None:
        """Say what lies in the part under the cursor."""
        inlays, front = self._inlays, self._front
        front.drop_from(1 + len(self.spots))
        canvas.damage(0, 0, SIZE, PANELS_HEIGHT)
        widgets.damage_hints()
        frame = self.spots[self.cursor].key
        if self.cursor == NOTHING or frame == RESET:
            self._heading = words("gumgum.as_new") if frame == RESET else words("gumgum.rebuild")
            return
        inlay = inlays.chosen(self.options, frame)
        if not inlay and self._is_mixed():
            self._heading = words("gumgum.face_by_lot")
            return
        if inlay in (0, inlays.PRINTED):
            self._heading, inlay = words("gumgum.face_printed"), inlays.PRINTED
        else:
            self._heading, self._inlay = words("gumgum.face_inlay"), inlay
        hidden = inlays.hidden_by(self.machine.tables, frame, inlay) if is_open else b""
        for secret, (x, y) in zip(hidden, self._points[frame]):
            front.add(sprite("gumgum.slot_open"), x, y)
            if frame == inlays.SLIDER:
                front.add(sprite("gumgum.number") + secret - 1, x, y)
            elif secret:
                front.add(self._pictures.of_symbol(secret), x, y)

    def draw(self) -> None:
        if self.machine:
            self.machine.paint()
        else:
            canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        canvas.fill(0, 0, SIZE, PANELS_HEIGHT, INK)
        if self.spots:
            self._cursor.draw_frames(self.spots, self.cursor, YELLOW)
            self._front.paint()
        text.write(self._heading, MIDDLE, 4, WHITE, text.CENTRED, 0, b"", self._inlay)
        verb = widgets.NO_HINT if self.cursor == NOTHING else words("gumgum.swap")
        widgets.hints(words("ui.choose"), verb, words("gumgum.done"))


SCREEN = Workshop
