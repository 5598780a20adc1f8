"""After the ranking: the monsters that the game has earned, above those who earned them."""

from firmware.album.monsters import picture_of
from firmware.album.portrait import Portrait
from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.names import words
from firmware.ui import parts, sounds, widgets
from firmware.ui.cast import CHEER
from firmware.ui.grid import Grid, box_at
from firmware.ui.menu import HEADING_HEIGHT
from firmware.ui.screen import IDLE, MOVING, Spot
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.ui.cast import Character
    from shared_rules.match import Match

BOTTOM = 128  # of the monsters
MOST_LARGE = 3  # more are drawn at their own size, and in two lines if need be
MOST_IN_A_LINE = 5
MONSTER_SIZE = 36
SHORTEST_LOOK_MS = 600


class Earned(Grid):
    def __init__(
        self,
        app: "App",
        match: "Match",
        following: tuple[str, ...],
        cast: "list[Character]",
        earned: list[tuple[int, int]],
    ) -> None:
        """`earned` holds a seat and a monster for each. The cursor starts on the last."""
        monsters = sorted({monster for _, monster in earned})
        count = len(monsters)
        self._match = match
        self._following = following
        self._is_large = count <= MOST_LARGE
        across = count if count <= MOST_IN_A_LINE else (count + 1) // 2
        width = min(80 if self._is_large else 48, SIZE // across & ~1)
        height = (BOTTOM - HEADING_HEIGHT) // (1 if self._is_large else 2)
        x = (SIZE - across * width) // 2 & ~1
        y = HEADING_HEIGHT + (height // 2 if across == count > MOST_LARGE else 0)
        spots: list[Spot] = []
        for monster in monsters:
            earners = [cast[seat] for seat, one in earned if one == monster]
            box = box_at(len(spots), across, x, y, width, height)
            spots.append(Spot(monster, box, picture_of(monster), earners))
        super().__init__(app, spots, monsters[-1])
        self._portrait = Portrait(monsters[-1], True)
        self._shown_ms = 0

    def confirm(self) -> None:
        if self._shown_ms >= SHORTEST_LOOK_MS:
            self.app.replace(self._following[0], self._match, self._following[1:])

    def tick(self, ms: int) -> int:
        if self._shown_ms >= SHORTEST_LOOK_MS:
            return IDLE
        if not self._shown_ms:
            self.app.speaker.play(sounds.PRIZE)
        self._shown_ms += max(ms, 1)
        widgets.damage_hints()
        return MOVING

    def moved(self) -> None:
        self._portrait = Portrait(self.spots[self.cursor].key, True)
        canvas.damage(0, BOTTOM, SIZE, HINTS_TOP - BOTTOM)

    def draw_around(self) -> None:
        parts.heading(words("album.new_monster"))
        self._portrait.draw_caption(BOTTOM + 2, 0)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        picture, earners = spot.picture, spot.label
        x, y, width, height = spot.box
        parts.tile(spot.box, is_here)
        middle = x + width // 2
        if self._is_large:
            canvas.zoomed(picture, middle - MONSTER_SIZE, y + 5, 1)
        elif canvas.narrow(x, y, width, height):
            canvas.draw(picture, middle - MONSTER_SIZE // 2, y + 2)
            canvas.widen()
        pitch = 18 if self._is_large else min(10, (width - 2) // len(earners))
        x = middle - len(earners) * pitch // 2
        for character in earners:
            if self._is_large:
                canvas.draw(character.figure + CHEER, x + 1, y + height - 24)
            else:
                canvas.draw(character.small_figure, x, y + height - 13)
            x += pitch

    def draw_hints(self) -> None:
        look = words("album.look") if len(self.spots) > 1 else NO_HINT
        is_ready = self._shown_ms >= SHORTEST_LOOK_MS
        widgets.hints(look, words("ui.next") if is_ready else NO_HINT, NO_HINT)


SCREEN = Earned
