"""After a game, a page for each thing that it earned: a monster, a figure to play as, a room."""

from firmware.album.portrait import Portrait
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import INK, YELLOW
from firmware.names import sprite, words
from firmware.saves.achievements import WITH_A_FIGURE
from firmware.saves.seats import MONSTERS_FOR_A_ROOM
from firmware.ui import icons, sounds, widgets
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, PONDER, WAVE
from firmware.ui.stage import BOTTOM, FLOOR, PARTS, READY_BEAT, TOP, stand
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

MONSTER = 0
FIGURE = 1
ROOM = 2
OPENS = 12  # the parcel, on this beat
DELIGHTED = bytes((PONDER, PONDER, GASP, GASP, CHEER, CALM))
SHOWING_OFF = bytes((CALM, WAVE, GASP, CHEER, PONDER, GLOAT, GLOAT, CHEER, WAVE, CHEER))
PLACES = (50, 190, 20, 220)  # of those who earned it


class Earned(Portrait):
    def __init__(self, app: "App", winner: "Any") -> None:
        """`winner` is the screen that has the game's outcome."""
        super().__init__(app)
        self._winner = winner
        self._earners: dict[tuple[int, int], list[int]] = {}  # their figures, for each page
        for seat, monster in winner.outcome.earned:
            pages = [(MONSTER, monster)] + [(FIGURE, monster)] * (monster in WITH_A_FIGURE)
            album = winner.outcome.albums[seat]
            count = album.index(monster) + 1 if monster in album else 0
            if count in MONSTERS_FOR_A_ROOM:
                pages.append((ROOM, MONSTERS_FOR_A_ROOM.index(count)))
            for page in pages:
                self._earners.setdefault(page, []).append(winner.party.cast[seat].figure)
        winner.outcome.earned = []  # whoever leafs back has seen them
        self.pages = sorted(self._earners)

    def on_show(self) -> None:
        self._kind, number = self.pages[0]
        self._figures = self._earners[self.pages[0]]
        self.present(number)
        monster = self.monster
        if self._kind == FIGURE:
            monster.line, monster.badge = words("album.new_figure"), icons.PLAYERS
            monster.achievement = words("album.where_to_change")
        elif self._kind == ROOM:
            monster.name, monster.line = words("album.room"), words("album.about_room")
            monster.badge, monster.achievement = icons.ALBUM, words("album.room_earned")
            monster.amount = MONSTERS_FOR_A_ROOM[number]
        self.app.speaker.play(sounds.PRIZE)

    def back(self) -> None:
        self.refuse()

    def confirm(self) -> None:
        if self.beat < READY_BEAT:
            return
        self.pages.pop(0)
        if self.pages:
            self.app.show()
        else:
            following = self._winner.following
            self.app.replace(following[0], self._winner.match, following[1:])

    def draw_show(self) -> None:
        if self._kind == FIGURE:
            canvas.tinted(icons.POINT_RIGHT, 68 + self.beat // 2 % 4 * 2, FLOOR - 56, YELLOW)
            stand(self.monster.figure + self.pose(SHOWING_OFF), MIDDLE, FLOOR, 80, 100)
        elif self.beat < OPENS:
            self.draw_parcel()
            canvas.fill(20, TOP, 200, text.LINE + 2, INK)
            if self._kind == MONSTER:
                text.write(words("album.new_monster"), MIDDLE, TOP + 1, YELLOW, text.CENTRED)
        elif self._kind == ROOM:
            stand(sprite("attic.room") + 1 + self.number, MIDDLE, FLOOR - 6, 108, 108)
        else:
            super().draw_show()
        for at in range(len(self._figures)):
            stand(self._figures[at] + self.pose(DELIGHTED), PLACES[at], FLOOR, 32, 40)
        self.confetti(2 * (self.beat - OPENS), 3)

    def tick(self, ms: int) -> int:
        if self.part == PARTS - 1 and self.beat == OPENS:  # in the frames that the stage leaves
            canvas.damage(0, 0, canvas.SIZE, TOP)
        elif self.part == PARTS - 1 and self.beat == OPENS + 1:
            canvas.damage(0, BOTTOM, canvas.SIZE, widgets.HINTS_TOP - BOTTOM)
        return super().tick(ms)

    def draw_around(self) -> None:
        """Nothing says what is in a parcel until it has opened."""
        if self.beat >= OPENS or self._kind == FIGURE:
            super().draw_around()
        else:
            self.draw_hints()

    def draw_hints(self) -> None:
        widgets.hints(NO_HINT, words("ui.next") if self.beat >= READY_BEAT else NO_HINT, NO_HINT)


SCREEN = Earned
