"""The pile, with the sticks that are about to go lifted."""

from firmware.drivers.buttons import CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, WHITE
from firmware.names import sprite, words
from firmware.ui import widgets
from firmware.ui.play import PlayScreen
from firmware.ui.timeline import END, between
from shared_rules.game import PERSON

GOAL = 0  # the one lesson
PILE_Y = 120
LIFT = 12


class SticksPlay(PlayScreen):
    lessons = {GOAL: (words("sticks.goal"), sprite("sticks.stick"))}

    def __init__(self, app, match, untaught):
        super().__init__(app, match, untaught)
        self.shown = self.game.left  # the rules are a move ahead of the picture
        self.picked = 0
        self.lift = LIFT

    def applies(self, lesson):
        return True

    def begin_choice(self):
        if self.match.seats[self.seat] == PERSON:
            self.point_at(1)
            self.teach(GOAL)

    def choose(self, action):
        if action == CONFIRM:
            self.commit(self.picked)
        else:
            self.point_at(self.picked % len(self.game.legal_moves()) + 1)

    def ponder(self, ms):
        pass

    def point_at(self, move):
        self.picked = move
        canvas.damage(0, PILE_Y - LIFT, SIZE, 20 + LIFT)

    def script(self, events):
        for _, _, _, left in events:
            self.add(self._fly_off, 400, left)

    def _fly_off(self, progress, left, _):
        self.lift = between(LIFT, PILE_Y, progress)
        if progress == END:
            self.shown, self.picked = left, 0
            self.lift = LIFT
        canvas.damage(0, 0, SIZE, 180)

    def explain(self):
        return self.card(GOAL)

    def paint(self):
        canvas.fill(0, 0, SIZE, widgets.HINTS_TOP, BACKDROP)
        for stick in range(self.shown):
            lift = self.lift if stick >= self.shown - self.picked else 0
            canvas.draw(sprite("sticks.stick"), 10 + 20 * stick, PILE_Y - lift)
        text.write(words("sticks.left"), MIDDLE, 160, WHITE, text.CENTRED, n=self.shown)

    def hint(self):
        widgets.hints(words("ui.choose"), words("sticks.take"), words("ui.pause"))


SCREEN = SticksPlay
