"""Language, sound, brightness and speed. Each change applies at once."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import SLATE, WHITE
from firmware.menus.menu import Menu
from firmware.names import words
from firmware.saves.settings import BRIGHTEST, LANGUAGES, SPEEDS
from firmware.ui import icons, widgets
from firmware.ui.play import ALL_LESSONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.ui.play import PlayScreen


class SettingsMenu(Menu):
    top = 32

    def __init__(self, app: "App", play: "PlayScreen | None") -> None:
        """`play` is the game that is paused, if one is."""
        rows = [(icons.LANGUAGE, words("menus.language"), "language")]
        if app.speaker.is_fitted:
            rows.append((icons.SOUND_ON, words("menus.sound"), "muted"))
        if app.display.can_dim:
            rows.append((icons.BRIGHTNESS, words("menus.brightness"), "brightness"))
        rows.append((icons.SPEED, words("menus.speed"), "pace"))
        if play:
            rows.append((icons.LEARN, words("menus.tips"), "no_tips"))
        else:
            rows.append((icons.TEST, words("menus.test"), "test"))
        super().__init__(app, rows)
        self._play = play
        for name, count in (("language", LANGUAGES), ("muted", 2), ("pace", SPEEDS)):
            self.values[name] = (range(count), app.settings[name])
        self.values["no_tips"] = (range(2), int(not (play and play.untaught)))
        self.values["brightness"] = (range(BRIGHTEST + 1), app.settings["brightness"])

    def draw_header(self) -> None:
        text.write(words("menus.settings"), MIDDLE, 8, WHITE, text.CENTRED)

    def draw_value(self, key: str, right: int, y: int, colour: int) -> None:
        if key == "brightness":
            for level in range(BRIGHTEST + 1):
                lit = colour if level <= self.value(key) else SLATE
                height = 4 + 3 * level if level <= self.value(key) else 2
                canvas.fill(right - 48 + 10 * level, y + 16 - height, 8, height, lit)
        elif key == "language":
            text.write(words("menus.this_language"), right, y, colour, text.FROM_RIGHT)
        elif key != "test":
            first = words("menus.slow") if key == "pace" else words("menus.on")
            text.write(first + self.value(key), right, y, colour, text.FROM_RIGHT)

    def changed(self, key: str) -> None:
        if self._play and key == "no_tips":  # part of the game, and saved with its next move
            self._play.untaught = 0 if self.value(key) else ALL_LESSONS
            return
        self.app.settings[key] = self.value(key)
        self.app.apply_settings()
        self.app.unstored = True
        if key == "language":
            self.damage_rows()
            canvas.damage(0, 0, canvas.SIZE, self.top)
            widgets.damage_hints()

    def chosen(self, key: str) -> None:
        self.app.open("menus.selftest")

    def back(self) -> None:
        if self._play:
            self.app.open("menus.pause", self._play)
        else:
            self.app.open("menus.title")


SCREEN = SettingsMenu
