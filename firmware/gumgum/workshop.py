"""Rebuilding the machine: each store, each kettle and the slider can be given an inlay.

A part lies open only just after a swap, so that a look round this screen gives nothing away.
"""

from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum import fitting, options, pictures, plan
from firmware.gumgum.plan import PANELS_HEIGHT, X, Y, steer, within
from firmware.names import palette, sprite, tune, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.scene import Scene
from firmware.ui.screen import Screen
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board as View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.plan import Point
    from firmware.setup.model import Setup

RESET = "reset"  # no part: it takes all the inlays out
RESET_AT = (224, 37)
SLIDER = "slider"
KETTLES = ("green_kettle", "blue_kettle")
STORES = ["store%d" % (store + 1) for store in range(at.STORES)]


class Workshop(Screen):
    palette = palette("gumgum")

    def __init__(self, app: "App", setup: "Setup") -> None:
        super().__init__(app)
        self.setup = setup
        self.machine = options.machine_named(setup.options["machine"])
        self.scene = Scene()
        self.board = fitting.board_of(self.scene, self.machine, _covered())
        self.scene.hide(self.board.handle)
        places = self.board.plan
        parts = [(plan.position(2), SLIDER)]
        parts += [(places.place(places.store(i)[1]), name) for i, name in enumerate(STORES)]
        parts += [(places.part(at.GREEN_KETTLE + i), name) for i, name in enumerate(KETTLES)]
        self.parts = sorted(parts + [(RESET_AT, RESET)], key=lambda part: (part[0][Y], part[0][X]))
        for kettle in range(at.KETTLE_COUNT):
            self.scene.show(self.board.windows + kettle, sprite("gumgum.question"))
        self.scene.add(icons.AGAIN, *RESET_AT)
        self._tags = self.scene.reserve(len(self.parts))
        self._opened = self.scene.count
        self.cursor = self._face = self._heading = 0
        self._tag_inlays()
        self._show([name for _, name in self.parts].index(SLIDER), False)

    def face_of(self, name: str) -> int:
        """0 for the printed face, or the number of an inlay."""
        face = self.setup.options.get(name)
        return face if type(face) is int and 0 <= face < _faces(name) else 0

    def press(self, action: int) -> None:
        if action == BACK:
            self.app.speaker.play(sounds.BACK)
            self.app.back()
        elif action == CONFIRM:
            chosen, name = self.setup.options, self.parts[self.cursor][1]
            self.app.speaker.play(tune("C4 30 - 20 G4 50"))
            if name == RESET:
                for _, part in self.parts:
                    chosen.pop(part, None)
            else:
                chosen[name] = (self.face_of(name) + 1) % _faces(name)
            self._tag_inlays()
            self._show(self.cursor, name != RESET)
        else:
            self.app.speaker.play(sounds.MOVE)
            self._show(steer([point for point, _ in self.parts], self.cursor, action), False)

    def _tag_inlays(self) -> None:
        for i, ((x, y), name) in enumerate(self.parts):
            face = self.face_of(name)
            x, y = (x + 80, y) if name == SLIDER else within((x + 12, y - 16), 16)
            self.scene.put(self._tags + i, face and sprite("gumgum.inlay") + face - 1, x, y)

    def _show(self, chosen: int, is_open: bool) -> None:
        scene, said = self.scene, (self._heading, self._face)
        self.cursor = chosen
        point, name = self.parts[chosen]
        self._face = self.face_of(name)
        scene.drop_from(self._opened)
        if name == RESET:
            self._heading = words("gumgum.as_new")
            scene.add(sprite("gumgum.cursor"), point[X], point[Y], YELLOW)
        else:
            self._heading = (
                words("gumgum.face_inlay") if self._face else words("gumgum.face_printed")
            )
            hidden = self._hidden(name, point, self._face)
            for _, (x, y) in hidden:
                scene.add(sprite("gumgum.halo"), x, y, YELLOW)
            for picture, (x, y) in hidden:
                scene.add(sprite("gumgum.slot.light"), x, y, INK)
                scene.add(picture if is_open else sprite("gumgum.question"), x, y)
        if said != (self._heading, self._face):
            canvas.damage(0, 0, SIZE, PANELS_HEIGHT)
            widgets.damage_hints()

    def _hidden(self, name: str, point: "Point", face: int) -> "list[tuple[int, Point]]":
        """The pictures on one face of a part, each with its place."""
        machine, places = self.machine, self.board.plan
        if name == SLIDER:
            first = at.M_NUMBERS + face * at.SWITCHES
            return [
                (pictures.number(machine[first + i]), plan.position(i)) for i in range(at.SWITCHES)
            ]
        if name in STORES:
            first = at.M_SYMBOLS + face * at.SLOTS
            slots = places.store(STORES.index(name))
            return [(pictures.symbol(machine[first + slot]), places.place(slot)) for slot in slots]
        first = at.M_KETTLES + at.QUARTERS * (at.KETTLE_COUNT * face + KETTLES.index(name))
        x, y = within(point, 56)
        return [
            (pictures.symbol(machine[first + i]), (x + 12 * across, y + 12 * down))
            for i, (across, down) in enumerate(plan.QUARTERS)
        ]

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, PANELS_HEIGHT, INK)
        text.write(self._heading, MIDDLE, 6, WHITE, text.CENTRED, n=self._face)
        self.scene.paint()
        verb = words("ui.ok") if self.parts[self.cursor][1] == RESET else words("gumgum.swap")
        widgets.hints(words("ui.choose"), verb, words("gumgum.done"))


def _faces(name: str) -> int:
    return at.KETTLE_FACES if name in KETTLES else at.FACES


def _covered() -> View:
    """A machine before its first game, with a gum on every slot."""
    view = View(bytearray(bytes((at.UNSEEN,)) * at.VIEW_SIZE))
    view.slider = view.corner = view.covers[0] = view.covers[1] = 0
    for site in range(at.SWITCHES):
        view.sites[site], view.sides[site] = site, at.RIGHT
    for slot in range(at.SLOTS):
        view.gums[slot] = at.RED + slot % at.COLOURS
    return view


SCREEN = Workshop
