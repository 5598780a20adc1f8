"""A simulated handheld with the pointer and the narrator, as the page has them."""

from host_tools.simulator import Handheld
from tests.firmware import table

DOWN_MS = 48
BETWEEN_MS = 352
SCROLL_DOWN, HURRY, OK, BACK = (60, 232), (30, 232), (110, 232), (215, 232)  # in the hints' bar


def centre(spot):
    x, y, width, height = spot.box
    return x + width // 2, y + height // 2


class Touched(Handheld):
    def power_on(self):
        start = self.runtime.load("firmware.boot.start")
        drivers = start.drivers()
        pointer, narrator = (self.runtime.load(f"firmware.ui.{n}") for n in ("pointer", "narrator"))
        self.app = start.boot(*drivers)
        self.pointer, self.narrator = pointer.Pointer(self.app), narrator.Narrator(self.app)
        self.pointer.use(True)
        self.app.present()
        return self

    def hold(self, action):
        self.pointer.use(False)
        super().hold(action)

    def finger(self, what, x, y):
        getattr(self.pointer, what)(x, y)
        self.app.present()
        self.narrator.stir(what == "down")

    def touch(self, x, y, *onward):
        """A tap, or with further points a stroke."""
        self.finger("down", x, y)
        self.run(DOWN_MS)
        for x, y in onward:
            self.finger("move", x, y)
            self.run(DOWN_MS)
        self.finger("up", x, y)
        self.run(BETWEEN_MS)

    def spot(self, key):
        return self.screen.spots[table.keys(self).index(key)]

    def pick(self, key):
        """Scroll to the spot with that key and tap it. A move takes two taps."""
        for _ in self.screen.spots:
            if not self.spot(key).box[2]:
                self.touch(*SCROLL_DOWN)
        point = centre(self.spot(key))
        for _ in range(1 + table.is_playing(self)):
            self.touch(*point)

    def wait_for_a_choice(self):
        """Hurry the game on, and put its tips away. False once it is over."""
        while self.app.session and not self.screen_name.startswith("results."):
            if table.is_playing(self) and self.screen.is_choosing():
                return True
            self.touch(*HURRY)
            self.run(1000)
        return False
