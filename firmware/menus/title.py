"""The first screen: the logo and the way back into a saved game, or at first the languages."""

from firmware.graphics import canvas
from firmware.menus.logo import Logo
from firmware.names import languages, screen, words
from firmware.saves import settings, slots, storage
from firmware.ui import icons, loader, parts, sounds, widgets
from firmware.ui.entry import entry_of
from firmware.ui.menu import Menu
from firmware.ui.widgets import NO_HINT
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.menu import Row


class UnderTheLogo(Menu):
    top = 108
    back_hint = NO_HINT
    shows_battery = True

    def __init__(self, app: "App", rows: "list[Row]", key: "Any", has_tune: bool) -> None:
        super().__init__(app, rows, key)
        self._logo = Logo()
        self._has_tune = has_tune

    def tick(self, ms: int) -> int:
        if self._has_tune:  # only now does the speaker know whether it is muted
            self._has_tune = False
            self.app.speaker.play(sounds.WELCOME)
        self._logo.tick(ms)
        return Menu.tick(self, ms)

    def draw_header(self) -> None:
        self._logo.draw()

    def back(self) -> None:
        self.refuse()


class Title(UnderTheLogo):
    """A row's key is the slot of a saved game, or the screen that it opens."""

    def __init__(self, app: "App", slot: "str | None", has_tune: bool) -> None:
        saved = slots.saved()
        self._players: dict[str, list[Any]] = {one: [] for one in saved}
        # The shelf opens on the game that was just left, or else on one that is under way.
        self._game_id = slots.game_of(slot or (saved + [GAMES[0]])[0])
        rows: list[Row] = []
        for one in saved:
            entry = entry_of(slots.game_of(one))
            rows.append((entry.emblem, entry.resume if one in GAMES else entry.solo_words, one))
        rows += [
            (icons.NEW if rows else icons.PLAY, words("menus.games"), screen("menus.shelf")),
            (icons.ALBUM, words("menus.album"), screen("album.owners")),
            (icons.PLAYERS, words("menus.people"), screen("players.people")),
            (icons.SETTINGS, words("menus.settings"), screen("menus.settings")),
        ]
        super().__init__(app, rows, slot, has_tune)
        self.ahead = [
            self._name_players,
            lambda: loader.load("saves.people"),
            lambda: loader.load("saves.people").read_ahead(),
        ]

    def _name_players(self) -> None:
        for spot in self.spots:
            if spot.key in self._players:
                self._players[spot.key] = loader.load("ui.starting").players_of(spot.key)
                canvas.damage(*spot.box)

    def draw_value(self, key: str, right: int, y: int, colour: int) -> None:
        if key in self._players:
            parts.players(self._players[key], right + 6, y)
        elif key == screen("menus.settings"):  # the way out for one who cannot read this language
            canvas.draw(icons.LANGUAGE, right - 20, y - 2)

    def chosen(self, key: str) -> None:
        if key in self._players:
            self.app.start_over("setup.launch", key)
        elif key == screen("menus.shelf"):
            self.app.open(key, self._game_id)
        else:
            self.app.open(key)


class Languages(UnderTheLogo):
    """Each in its own words. The hints change with the cursor."""

    def __init__(self, app: "App") -> None:
        names = enumerate([name.encode() for _, name in languages()])
        rows = [(icons.LANGUAGE, name, number) for number, name in names]
        super().__init__(app, rows, app.settings.language, True)

    def moved(self) -> None:
        self.app.settings.language = self.key()
        self.app.apply_settings()
        widgets.damage_hints()

    def chosen(self, key: int) -> None:
        self.app.settings.change("language", key)
        self.app.back()


def title(app: "App", slot: "str | None" = None, is_power_on: bool = False) -> Menu:
    """`slot` is that of the game that was just left."""
    if is_power_on and not storage.exists(settings.NAME) and not slots.saved():
        return Languages(app)
    return Title(app, slot, is_power_on)


SCREEN = title
