"""The map, on which one pipe after another lights up and says where it leads."""

from firmware.drivers.buttons import BACK, CONFIRM, DOWN, NEXT, RIGHT
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, SILVER, WHITE, YELLOW
from firmware.gumgum import chart, stacks
from firmware.gumgum.names import BADGE, MAP_SYMBOL, PIPE, STRIP
from firmware.gumgum.table import Table
from firmware.names import sprite, words
from firmware.ui import icons, sounds, widgets
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.stage import Stage


class Tracer(Table):
    def __init__(self, app: "App", play: "Stage") -> None:
        super().__init__(app, play)
        shown = play.shown
        # Switch by switch in number order, the side that it flips to next coming first.
        self._pipes = []
        for site in shown[at.SITES : at.SCORES]:
            self._pipes += [
                2 * site + 1 - shown[at.SIDES + site],
                2 * site + shown[at.SIDES + site],
            ]
        self._pipes += range(2 * at.SWITCHES, at.PIPES)
        self._here = None  # the slot at which the turn stands
        first = 0
        if play.backdrop == PIPE:
            first = self._pipes.index(shown[at.PIPE])
            slots = chart.run(play.machine, shown[at.PIPE])[:-1]
            if 0 < shown[at.STEP] <= len(slots):
                self._here = chart.place(play.machine, slots[shown[at.STEP] - 1])
        self._trace(first)

    def _trace(self, index: int) -> None:
        self._index = index
        self.pipe = self._pipes[index]
        self._end = chart.run(self.play.machine, self.pipe)[-1]
        self._tints = chart.plan(self.play.machine, self.pipe)

    def press(self, action: int) -> None:
        if action == BACK:
            self.leave()
            return
        self.app.speaker.play(sounds.MOVE)
        self._trace(
            (self._index + (1 if action in (CONFIRM, NEXT, RIGHT, DOWN) else -1)) % at.PIPES
        )
        # The caption is a rectangle of its own, and first, so that the press is answered at once.
        canvas.damage(0, STRIP, SIZE, STRIP)
        canvas.damage(0, 2 * STRIP, SIZE, at.MAP_HEIGHT - STRIP)

    def draw(self) -> None:
        play = self.play
        canvas.fill(0, STRIP, SIZE, at.MAP_HEIGHT, BACKDROP)
        stacks.strip(play.shown, play.game.players, play.seat, 0)
        if self.pipe < 2 * at.SWITCHES:
            canvas.draw(BADGE + 1 + self._index // 2, 6, STRIP + 2)
            when = words("gumgum.flips_next") + self._index % 2
            if play.backdrop == PIPE and self.pipe == play.shown[at.PIPE]:
                when = words("gumgum.flipped")
            colour = SILVER if when == words("gumgum.flips_later") else YELLOW
            text.write(when, SIZE - 4, STRIP + 3, colour, text.FROM_RIGHT)
        else:
            canvas.draw(MAP_SYMBOL + self.pipe - at.PART_PIPES, 4, STRIP + 2)
        canvas.tinted(icons.POINT_RIGHT, 26, STRIP + 5, WHITE)
        canvas.draw(MAP_SYMBOL + self._end, 40, STRIP + 2)
        text.write(words("gumgum.a_dead_end") + max(self._end - at.FLAME, 0), 64, STRIP + 3, WHITE)
        chart.paint(play.machine, play.shown, self._tints)
        if self._here:
            x, y = self._here
            canvas.tinted(sprite("gumgum.cursor_map"), x - 14, y - 13, YELLOW)
        widgets.hints(words("gumgum.pipes"), words("ui.next"), words("ui.back"))


SCREEN = Tracer
