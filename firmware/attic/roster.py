"""The strip above the floor: a card for each player, with their face, bone and steps to Pit."""

from firmware.attic import floor
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, SILVER, SKY, SLATE, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons
from firmware.ui.cast import NAME_WIDTH
from shared_rules.attic.stages import hungry_in
from shared_rules.game import MAX_PLAYERS, NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Sitter
    from shared_rules.attic.rules import Attic

HEIGHT = floor.Y
FACE_WIDTH = 26
FACTS_WIDTH = 30
NARROWEST = SIZE // MAX_PLAYERS

# A player alone has the rest of the strip for the hungry monsters to find, and the score.
HEART_PITCH = 10
SCORE_WIDTH = 48


class Roster:
    def __init__(self, game: "Attic", cast: "list[Sitter]") -> None:
        seats = range(game.players)
        self._cast = cast
        self._track: int = game.track
        self._width = SIZE // game.players if game.players > 1 else NARROWEST
        self.active = NOBODY
        self.steps = bytearray(game.steps[seat] for seat in seats)
        self.bones = bytearray(game.has_bone(seat) for seat in seats)
        self.gone = bytearray(game.is_out(seat) for seat in seats)
        self.score = game.score()
        self.hearts = hungry_in(game.stages.number) if game.stages else 0
        self.hearts_won = self.hearts - game.stages.still_hungry() if game.stages else 0

    def steps_to_pit(self, seat: int) -> int:
        laps = 1 if self.bones[seat] else 2
        return laps * self._track - 1 - self.steps[seat]

    def bone_x(self, seat: int) -> int:
        return (seat + 1) * self._width - FACTS_WIDTH // 2 - 2

    def activate(self, seat: int) -> None:
        if seat != self.active:
            self.damage(self.active)
            self.active = seat
            self.damage(seat)

    def damage(self, seat: int) -> None:
        if seat != NOBODY:
            canvas.damage(seat * self._width, 0, self._width, HEIGHT)

    def damage_facts(self, seat: int) -> None:
        """Its steps and its bone."""
        canvas.damage((seat + 1) * self._width - FACTS_WIDTH - 2, 0, FACTS_WIDTH, HEIGHT)

    def damage_score(self) -> None:
        canvas.damage(NARROWEST, 0, SIZE - NARROWEST, HEIGHT)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HEIGHT, BACKDROP)
        for seat in range(len(self._cast)):
            if canvas.sees(seat * self._width, 0, self._width, HEIGHT):
                self._draw_card(seat, seat * self._width)
        if len(self._cast) == 1 and canvas.sees(NARROWEST, 0, SIZE, HEIGHT):
            self._draw_score()

    def _draw_card(self, seat: int, x: int) -> None:
        sitter = self._cast[seat]
        is_active = seat == self.active
        width = self._width - 2
        facts = x + width - FACTS_WIDTH
        pen = INK if is_active else SILVER if self.gone[seat] else WHITE
        canvas.fill(x + 1, 0, width, HEIGHT - 1, SLATE if self.gone[seat] else sitter.colour)
        canvas.fill(x + 2, 1, width - 2, HEIGHT - 3, SKY if is_active else INK)
        if canvas.narrow(x + 2, 1, FACE_WIDTH, HEIGHT - 3):  # twice a runner's size, no legs
            canvas.zoomed(sitter.figure, x, -6, 1)
            canvas.widen()
        if width - FACE_WIDTH - FACTS_WIDTH >= NAME_WIDTH - 2:
            text.plain(sitter.name, x + FACE_WIDTH + 6, 2, pen)
        if self.gone[seat]:
            canvas.draw(sprite("attic.cross"), facts + 10, 4)
            return
        text.number(self.steps_to_pit(seat), facts + 18, -1, pen, text.FROM_RIGHT)
        canvas.draw(sprite("attic.pit_small"), facts + 18, 1)
        if self.bones[seat]:
            canvas.draw(sprite("attic.bone"), facts + 6, 12)

    def _draw_score(self) -> None:
        for heart in range(self.hearts):
            is_won = heart < self.hearts_won
            picture = sprite("attic.heart.full") if is_won else sprite("attic.heart.empty")
            canvas.draw(picture, NARROWEST + 4 + heart * HEART_PITCH, 5)
        canvas.draw(icons.TROPHY, SIZE - SCORE_WIDTH, 1)
        text.number(self.score, SIZE - SCORE_WIDTH + 22, 3, YELLOW)
