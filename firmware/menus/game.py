"""One game's menu, under its cover."""

from firmware.app import load
from firmware.menus.game_rows import CONTINUE, LADDER, LEARN, NEW, SOLO, WINS
from firmware.menus.menu import Menu
from firmware.menus.start import start_game
from firmware.names import screen, words
from firmware.saves import people, settings, slots
from firmware.saves.people import NO_ONE
from firmware.ui import icons, widgets
from firmware.ui.entry import COVER_STRIPS, Tutorial
from shared_rules.game import PERSON, ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class GameMenu(Menu):
    top = 84

    def __init__(self, app: "App", game_id: str, key: "int | None" = None) -> None:
        self._game_id = game_id
        self._entry = load(game_id + ".entry").ENTRY
        self._family = people.read()
        rows = [
            (icons.NEW, words("menus.new_game"), NEW),
            (icons.LADDER, words("menus.ladder"), LADDER),
        ]
        if self._entry.solo:
            rows.append((icons.SOLO, self._entry.solo_words, SOLO))
        rows.insert(
            len(rows) if self._is_known() else 0, (icons.LEARN, words("menus.learn"), LEARN)
        )
        if slots.exists(game_id):
            rows.insert(0, (icons.PLAY, words("menus.continue"), CONTINUE))
        rows.append((icons.TROPHY, words("menus.wins"), WINS))
        super().__init__(app, rows)
        self.go_to(key)

    def _is_known(self) -> bool:
        """Until a game has been set up or finished here, learning it comes first."""
        game_id, stored = self._game_id, settings.read()
        is_set_up = game_id + ".table" in stored or game_id + ".setup" in stored
        return is_set_up or any(person.results(game_id).played for person in self._family.people)

    def draw_header(self) -> None:
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 2)

    def chosen(self, key: int) -> None:
        if key == LEARN:
            self._learn()
            return
        screens = {
            CONTINUE: screen("menus.launch"),
            NEW: screen("menus.setup"),
            LADDER: screen("menus.climbers"),
            SOLO: screen("menus.solo"),
            WINS: screen("menus.wins"),
        }
        self.app.open(screens[key], self._game_id)

    def _learn(self) -> None:
        game_id, family, tutorial = self._game_id, self._family, self._entry.tutorial
        lesson = tutorial or Tutorial([PERSON, ROBOT1], 0, self._entry.advice or {})
        learners = sorted(family.people, key=lambda person: person.id != family.latest)
        ids = [person.id for person in learners]
        who = bytes([ids.pop(0) if ids and level == PERSON else NO_ONE for level in lesson.seats])
        start_game(self.app, game_id, lesson.seats, lesson.options, who, True, tutorial)

    def back(self) -> None:
        self.app.open(screen("menus.shelf"), self._game_id)


SCREEN = GameMenu
