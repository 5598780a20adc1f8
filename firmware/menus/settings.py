"""Language, sound, brightness and speed. Each change applies at once."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import SLATE, WHITE
from firmware.names import languages, screen, words
from firmware.saves.settings import BRIGHTEST
from firmware.ui import icons, widgets
from firmware.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class SettingsMenu(Menu):
    top = 32

    def __init__(self, app: "App", is_in_a_game: bool = False) -> None:
        rows = [(icons.LANGUAGE, words("menus.language"), "language")]
        if app.speaker.is_fitted:
            rows.append((icons.SOUND_ON, words("menus.sound"), "muted"))
        if app.display.can_dim:
            rows.append((icons.BRIGHTNESS, words("menus.brightness"), "brightness"))
        rows.append((icons.SPEED, words("menus.speed"), "pace"))
        if not is_in_a_game:  # which leaves no room for it
            rows.append((icons.TEST, words("menus.test"), screen("menus.selftest")))
        super().__init__(app, rows)
        for name, choices in (
            ("language", [name.encode() for _, name in languages()]),
            ("muted", (words("menus.on"), words("menus.off"))),
            ("brightness", range(BRIGHTEST + 1)),
            ("pace", (words("menus.slow"), words("menus.medium"), words("menus.fast"))),
        ):
            self.values[name] = (choices, getattr(app.settings, name))

    def draw_header(self) -> None:
        text.write(words("menus.settings"), canvas.MIDDLE, 8, WHITE, text.CENTRED)

    def draw_value(self, key: str, right: int, y: int, colour: int) -> None:
        if key == "brightness":
            for level in range(BRIGHTEST + 1):
                lit = colour if level <= self.value(key) else SLATE
                height = 4 + 3 * level if level <= self.value(key) else 2
                canvas.fill(right - 48 + 10 * level, y + 16 - height, 8, height, lit)
        elif key in self.values:
            widgets.label(self.value(key), right, y, colour, text.FROM_RIGHT)

    def changed(self, key: str) -> None:
        self.app.settings.change(key, self.values[key][1])
        self.app.apply_settings()
        if key == "language":
            self.damage_rows()
            self.damage_header()
            widgets.damage_hints()

    def chosen(self, key: str) -> None:
        self.app.open(key)


SCREEN = SettingsMenu
