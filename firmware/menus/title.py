"""The first screen: the logo and the way back into a saved game, or at first the languages."""

from firmware.app import load
from firmware.graphics import canvas, text
from firmware.menus.logo import Logo
from firmware.menus.menu import KEY, Menu
from firmware.names import languages, screen, words
from firmware.saves import settings, slots, storage
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import IDLE
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.menus.menu import Row

# A saved game's key is its slot.
PLAY = 0
SETTINGS = 1
ALBUM = 2
PEOPLE = 3


class UnderTheLogo(Menu):
    top = 108
    can_go_back = False

    def __init__(self, app: "App", rows: "list[Row]", key: "Any", tune: bytes) -> None:
        super().__init__(app, rows)
        self.go_to(key)
        self._logo = Logo()
        self._tune = tune

    def tick(self, ms: int) -> int:
        if self._tune:  # only now does the speaker know whether it is muted
            self.app.speaker.play(self._tune)
            self._tune = b""
        self._logo.tick(ms)
        return IDLE

    def draw_header(self) -> None:
        self._logo.draw()

    def back(self) -> None:
        pass


class Title(UnderTheLogo):
    def __init__(self, app: "App", saved: list[str], key: "Any", tune: bytes) -> None:
        self._emblems = {}
        # The shelf opens on the game that was just left, or else on one that is under way.
        recent = [slots.game_of(one) for one in [key] + saved if isinstance(one, str)]
        self._game_id = (recent + [GAMES[0]])[0]
        rows: list[Row] = []
        for slot in saved:
            entry = load(slots.game_of(slot) + ".entry").ENTRY
            self._emblems[slot] = entry.emblem
            rows.append((icons.PLAY, entry.resume if slot in GAMES else entry.solo_words, slot))
        rows.append((icons.NEW if rows else icons.PLAY, words("menus.games"), PLAY))
        rows.append((icons.ALBUM, words("menus.album"), ALBUM))
        rows.append((icons.PLAYERS, words("menus.people"), PEOPLE))
        rows.append((icons.SETTINGS, words("menus.settings"), SETTINGS))
        super().__init__(app, rows, key, tune)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key in self._emblems:
            canvas.draw(self._emblems[key], right - 22, y - 3)
        elif key == SETTINGS:  # the way out for someone who cannot read this language
            canvas.draw(icons.LANGUAGE, right - 20, y - 2)

    def chosen(self, key: "Any") -> None:
        if key == PLAY:
            self.app.open(screen("menus.shelf"), self._game_id)
        elif key == ALBUM:
            self.app.open(screen("album.owners"))
        elif key == PEOPLE:
            self.app.open(screen("menus.people"))
        elif key == SETTINGS:
            self.app.open(screen("menus.settings"), None)
        else:
            self.app.open(screen("menus.launch"), key)


class Languages(UnderTheLogo):
    """Each in its own words. The hints change with the cursor."""

    def __init__(self, app: "App") -> None:
        names = enumerate([text.encode(name) for _, name in languages()])
        rows = [(icons.LANGUAGE, name, number) for number, name in names]
        super().__init__(app, rows, app.settings["language"], sounds.WELCOME)

    def moved(self) -> None:
        self.app.settings["language"] = self.rows[self.cursor][KEY]
        self.app.apply_settings()
        widgets.damage_hints()

    def chosen(self, key: int) -> None:
        self.app.unstored = True
        self.app.open(screen("menus.title"), PLAY)


def title(app: "App", came_from: "Any" = None) -> Menu:
    """`came_from` is a row's key or the screen that it opens. At power-on there is none."""
    saved = [slots.slot_of(game_id, is_solo) for is_solo in (False, True) for game_id in GAMES]
    saved = [slot for slot in saved if slots.exists(slot)]
    if came_from is None and not saved and not storage.exists(settings.NAME):
        return Languages(app)
    key = {
        screen("album.owners"): ALBUM,
        screen("menus.people"): PEOPLE,
        screen("menus.settings"): SETTINGS,
    }.get(came_from, came_from)
    return Title(app, saved, key, sounds.WELCOME if came_from is None else b"")


SCREEN = title
