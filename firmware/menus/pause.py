"""The pause menu. Its card explains the thing under the cursor, or any rule."""

from firmware.graphics import canvas, text
from firmware.names import screen, words
from firmware.saves.session import ALL_LESSONS, TIPS_SWITCHED
from firmware.ui import icons
from firmware.ui.menu import Menu
from firmware.ui.tutor import draw_card
from firmware.ui.widgets import CARD_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.menu import Row
    from firmware.ui.play import PlayScreen

# The rows' keys. Any other is a screen to open.
RESUME = 0
RULES = 1
LEAVE = 2
RECAP = 3
TIPS = 4


class Pause(Menu):
    top = CARD_HEIGHT + 6
    shows_battery = True

    def __init__(self, app: "App", play: "PlayScreen") -> None:
        rows: list[Row] = [(icons.PLAY, words("ui.play_on"), RESUME)]
        if play.can_recap():  # first, since the banner shows its eye beside the pause button
            rows.insert(0, (icons.EYE, words("ui.recap"), RECAP))
        tips = words("ui.no_tips") if play.session.untaught else words("ui.tips_again")
        rows.append((icons.LEARN, tips, TIPS))
        rows += play.pause_rows()
        self._rules = [lesson for lesson in sorted(play.lessons) if play.applies(lesson)]
        if self._rules:
            rows.append((icons.HELP, words("ui.rules"), RULES))
        rows.append((icons.SETTINGS, words("menus.settings"), screen("menus.settings")))
        super().__init__(app, rows + [(icons.HOME, words("ui.leave"), LEAVE)])
        self.palette = play.palette
        self.card = play.explain()
        self._play = play
        self._rule = 0  # counted from 1, once one shows

    def draw_header(self) -> None:
        draw_card(self.card, 2)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key == RULES and self._rule:
            text.fraction(self._rule, len(self._rules), right - 22, y, colour)

    def chosen(self, key: "Any") -> None:
        app, play, session = self.app, self._play, self._play.session
        if key == RULES:
            self._rule = self._rule % len(self._rules) + 1
            self.card = play.card(self._rules[self._rule - 1])
            canvas.damage(*self.spots[self.cursor].box)
            self.damage_header()
        elif key == LEAVE:
            app.start_over(app.home, session.slot)
        elif key == screen("menus.settings"):
            app.open(key, True)
        elif isinstance(key, str):
            app.replace(key, play)
        else:
            if key == RECAP:
                play.tell(play.recap_story())
            elif key == TIPS:
                session.untaught = 0 if session.untaught else ALL_LESSONS
                session.flags |= TIPS_SWITCHED
                app.speaker.stop()  # or its note would last as long as the write
                session.store()
            app.back()


SCREEN = Pause
