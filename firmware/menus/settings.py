"""Language, sound, brightness and speed. Each change applies at once."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import SLATE, WHITE
from firmware.menus import menu
from firmware.menus.menu import Menu
from firmware.names import languages, screen, words
from firmware.saves.settings import BRIGHTEST
from firmware.ui import icons, widgets
from firmware.ui.tips import ALL_LESSONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.ui.play import PlayScreen

ON_OR_OFF = (words("menus.on"), words("menus.off"))
PACES = (words("menus.slow"), words("menus.medium"), words("menus.fast"))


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
        for name, choices in (
            ("language", [text.encode(name) for _, name in languages()]),
            ("muted", ON_OR_OFF),
            ("brightness", range(BRIGHTEST + 1)),
            ("pace", PACES),
        ):
            self.values[name] = (choices, app.settings[name])
        self.values["no_tips"] = (ON_OR_OFF, int(not (play and play.guide.untaught)))

    def draw_header(self) -> None:
        text.write(words("menus.settings"), canvas.MIDDLE, 8, WHITE, text.CENTRED)

    def draw_value(self, key: str, right: int, y: int, colour: int) -> None:
        if key == "brightness":
            for level in range(BRIGHTEST + 1):
                lit = colour if level <= self.value(key) else SLATE
                height = 4 + 3 * level if level <= self.value(key) else 2
                canvas.fill(right - 48 + 10 * level, y + 16 - height, 8, height, lit)
        elif key in self.values:
            menu.draw_label(self.value(key), right, y, colour, text.FROM_RIGHT)

    def changed(self, key: str) -> None:
        _, number = self.values[key]
        if self._play and key == "no_tips":  # part of the game, and saved with its next move
            self._play.guide.untaught = 0 if number else ALL_LESSONS
            return
        self.app.settings[key] = number
        self.app.apply_settings()
        self.app.unstored = True
        if key == "language":
            for sitter in widgets.seated:
                sitter.translate()
            self.damage_rows()
            self.damage_header()
            widgets.damage_hints()

    def chosen(self, key: str) -> None:
        self.app.open(screen("menus.selftest"), screen("menus.settings"))

    def back(self) -> None:
        if self._play:
            self.app.open(screen("menus.pause"), self._play)
        else:
            self.app.open(screen("menus.title"), screen("menus.settings"))


SCREEN = SettingsMenu
