"""Rebuilding the machine: each store, each kettle and the slider can be given an inlay.

The part under the cursor lies open, so that the players see what they put in. The rest is covered.
"""

from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum import fitting, options, pictures, plan
from firmware.gumgum.plan import PANELS_HEIGHT, X, Y, steer, within
from firmware.gumgum.scene import Scene
from firmware.names import palette, sprite, tune, words
from firmware.ui import sounds, widgets
from firmware.ui.screen import Screen
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board as View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.plan import Point
    from firmware.menus.draft import Draft

SLIDER = "slider"
KETTLES = ("green_kettle", "blue_kettle")
STORES = ["store%d" % (store + 1) for store in range(at.STORES)]


class Workshop(Screen):
    palette = palette("gumgum")

    def __init__(self, app: "App", draft: "Draft") -> None:
        super().__init__(app)
        self.draft = draft
        self.machine = options.machine_named(draft.wishes["machine"])
        self.scene = Scene()
        self.board = fitting.board_of(self.scene, self.machine, _covered())
        self.scene.hide(self.board.handle)
        places = self.board.plan
        parts = [(plan.position(2), SLIDER)]
        parts += [(places.place(places.store(i)[1]), name) for i, name in enumerate(STORES)]
        parts += [(places.part(at.GREEN_KETTLE + i), name) for i, name in enumerate(KETTLES)]
        self.parts = sorted(parts, key=lambda part: (part[0][Y], part[0][X]))
        self._tags = self.scene.reserve(len(parts))
        self._opened = self.scene.count
        self.chosen = self._face = 0
        for i in range(len(parts)):
            self._tag(i)
        self._open(0)

    def face_of(self, name: str) -> int:
        """0 for the printed face, or the number of an inlay."""
        face = self.draft.wishes.get(name)
        return face if type(face) is int and 0 <= face < _faces(name) else 0

    def press(self, action: int) -> None:
        if action == BACK:
            self.app.speaker.play(sounds.BACK)
            self.draft.reopen(self.app)
        elif action == CONFIRM:
            name = self.parts[self.chosen][1]
            self.app.speaker.play(tune("C4 30 - 20 G4 50"))
            self.draft.wishes[name] = (self.face_of(name) + 1) % _faces(name)
            self._tag(self.chosen)
            self._open(self.chosen)
        else:
            self.app.speaker.play(sounds.MOVE)
            self._open(steer([point for point, _ in self.parts], self.chosen, action))

    def _tag(self, index: int) -> None:
        (x, y), name = self.parts[index]
        face = self.face_of(name)
        x, y = (x + 82, y) if name == SLIDER else within((x + 12, y - 12), 16)
        self.scene.put(self._tags + index, face and sprite("gumgum.inlay") + face - 1, x, y)

    def _open(self, chosen: int) -> None:
        self.chosen = chosen
        point, name = self.parts[chosen]
        self._face = self.face_of(name)
        self.scene.drop_from(self._opened)
        hidden = self._hidden(name, point, self._face)
        for _, (x, y) in hidden:
            self.scene.add(sprite("gumgum.halo"), x, y, YELLOW)
        for picture, (x, y) in hidden:
            self.scene.add(sprite("gumgum.slot.light"), x, y, INK)
            self.scene.add(picture, x, y)
        canvas.damage(0, 0, SIZE, PANELS_HEIGHT)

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
        face = words("gumgum.face_inlay") if self._face else words("gumgum.face_printed")
        text.write(face, MIDDLE, 6, WHITE, text.CENTRED, n=self._face)
        self.scene.paint()
        widgets.hints(words("ui.choose"), words("gumgum.swap"), words("gumgum.done"))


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
