"""Written against release 1.0.0, and never changed: the play screen of Sticks."""

from firmware.drivers.buttons import CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, SEAT_COLOURS
from firmware.names import palette, sprite, tune, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.play import END, GUIDE_ON, PlayScreen, between, ease
from shared_rules.game import PERSON

GOAL = 0
LAST = 1


class SticksPlay(PlayScreen):
    palette = palette("sticks")
    lessons = (words("sticks.goal"), sprite("sticks.stick"), words("sticks.goal") + 1, icons.TROPHY)

    def __init__(self, app, match, untaught):
        super().__init__(app, match, untaught)
        self.shown = self.game.left
        self.picked = 0
        self.lift = 12
        self.cast = None  # a name of the game's own
        if not match.moves:
            self.untaught |= GUIDE_ON | 1 << LAST

    def applies(self, lesson):
        return True

    def begin_choice(self):
        self.point_at(0)
        if self.match.seats[self.seat] == PERSON:
            self.point_at(1)
            self.teach(GOAL, widgets.CARD_HIGH)
            self.teach(LAST)

    def choose(self, action):
        self.app.speaker.play(sounds.MOVE)
        if action == CONFIRM:
            self.commit(self.picked)
        else:
            self.point_at(self.picked % len(self.game.legal_moves()) + 1)

    def ponder(self, ms):
        pass

    def point_at(self, move):
        self.picked = move
        canvas.damage()

    def script(self, events):
        for _, _, _, left in events:
            self.wait(100, tune("C5 40"))
            self.add(self._fly_off, 400, left)
            if left == 1:
                self.announce(words("sticks.last"), icons.FLAG)

    def _fly_off(self, progress, left, _):
        self.lift = between(12, 120, ease(progress))
        if progress == END:
            self.shown, self.picked = left, 0
            self.lift = 12
        canvas.damage(0, 0, SIZE, 140)

    def explain(self):
        return self.card(GOAL)

    def paint(self):
        canvas.fill(0, 0, SIZE, widgets.HINTS_TOP, BACKDROP)
        for stick in range(self.shown):
            lift = self.lift if stick >= self.shown - self.picked else 0
            canvas.draw(sprite("sticks.stick"), 10 + 20 * stick, 120 - lift)
        canvas.draw(icons.FIGURE + self.seat, 10, 160)
        canvas.draw(icons.SITTER + self.match.seats[self.seat], 30, 160)
        canvas.draw(icons.SMALL_FIGURE + self.seat, 56, 160)
        colour = SEAT_COLOURS[self.seat]
        text.write(words("sticks.takes") + self.seat, MIDDLE, 160, colour, text.CENTRED)
        text.write(words("ui.turn_of") + self.seat, MIDDLE, 180, colour, text.CENTRED)

    def hint(self):
        widgets.hints(widgets.NO_HINT, words("ui.ok"), words("ui.pause"))
        widgets.turn_hint(self.seat)


SCREEN = SticksPlay
