"""The strip above the floor: a card for each player, with their face, bone and steps left."""

from firmware.attic import floor
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, GREEN, INK, RED, SKY, SLATE, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons
from shared_rules.attic.stages import hungry_in
from shared_rules.game import MAX_PLAYERS, NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Character
    from shared_rules.attic.rules import Attic

HEIGHT = floor.Y
BAR_Y = HEIGHT - 3
SMALL_BONE = 14
FACE_WIDTH = 24
FACTS_WIDTH = 30
NARROWEST = SIZE // MAX_PLAYERS

# A player alone has the rest of the strip for the hungry monsters to find, and the score.
HEART_PITCH = 10
SCORE_WIDTH = 48


class Roster:
    def __init__(self, game: "Attic", cast: "list[Character]") -> None:
        seats = range(game.players)
        self._cast = cast
        self._life: int = 2 * game.track - 1
        self._width = SIZE // game.players if game.players > 1 else NARROWEST
        self.active = NOBODY
        self.steps = bytearray(game.steps[seat] for seat in seats)
        self.bones = bytearray(game.has_bone(seat) for seat in seats)
        self.gone = bytearray(game.is_out(seat) for seat in seats)
        self.score = game.score()
        self.hearts = hungry_in(game.stages.number) if game.stages else 0
        self.hearts_won = self.hearts - game.stages.still_hungry() if game.stages else 0

    def steps_left(self, seat: int) -> int:
        """Until Pit puts them out. It only ever falls, so more is always better."""
        return self._life - self.steps[seat]

    def face(self) -> int:
        """Where the active player's is."""
        return self.active * self._width + FACE_WIDTH // 2 + 2

    def middle(self, seat: int) -> int:
        return seat * self._width + self._width // 2

    def activate(self, seat: int) -> None:
        if seat != self.active:
            self.damage(self.active)
            self.active = seat
            self.damage(seat)

    def damage(self, seat: int) -> None:
        if seat != NOBODY:
            canvas.damage(seat * self._width, 0, self._width, HEIGHT)

    def damage_steps(self, seat: int) -> None:
        """The number and the bar, which spares the face."""
        canvas.damage((seat + 1) * self._width - FACTS_WIDTH - 2, 0, FACTS_WIDTH, BAR_Y)
        canvas.damage(seat * self._width, BAR_Y, self._width, HEIGHT - BAR_Y)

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
        character = self._cast[seat]
        width = self._width - 2
        canvas.fill(x + 1, 0, width, HEIGHT - 1, SLATE if self.gone[seat] else character.colour)
        canvas.fill(x + 2, 1, width - 2, BAR_Y - 1, SKY if seat == self.active else INK)
        if canvas.narrow(x + 2, 1, FACE_WIDTH, BAR_Y - 1):  # larger than a runner, and with no legs
            canvas.stretched(character.figure, x + 2, -1, FACE_WIDTH, 30)
            canvas.widen()
        if self.gone[seat]:
            canvas.stretched(sprite("attic.cross"), x + 4, 0, 20, 20)
            return
        self._draw_facts(seat, x + width - FACTS_WIDTH, width - FACE_WIDTH - FACTS_WIDTH - 2)
        left = (width - 2) * self.steps_left(seat) // self._life
        canvas.fill(x + 2, BAR_Y, width - 2, HEIGHT - BAR_Y, SLATE)
        canvas.fill(x + 2, BAR_Y, left, HEIGHT - BAR_Y, GREEN if self.bones[seat] else RED)

    def _draw_facts(self, seat: int, x: int, room: int) -> None:
        """The bone is as large as the `room` to the left of `x` allows, or else lies below."""
        pen = INK if seat == self.active else WHITE
        pit = sprite("attic.pit_small.calm")
        y = 4
        if not self.bones[seat]:
            canvas.fill(x, 1, FACTS_WIDTH, BAR_Y - 1, RED)
            pen, pit = WHITE, sprite("attic.pit_small.angry")
        elif room >= SMALL_BONE:
            width = min(room, 2 * SMALL_BONE) & ~1
            canvas.stretched(
                sprite("attic.bone"), x - width, 10 - width // 4, width, width * 4 // 7
            )
        else:
            y = 1
            canvas.draw(sprite("attic.bone"), x + 6, 11)
        text.number(self.steps_left(seat), x + 18, y - 2, pen, text.FROM_RIGHT)
        canvas.draw(pit, x + 18, y)

    def _draw_score(self) -> None:
        for heart in range(self.hearts):
            is_won = heart < self.hearts_won
            picture = sprite("attic.heart.full") if is_won else sprite("attic.heart.empty")
            canvas.draw(picture, NARROWEST + 4 + heart * HEART_PITCH, 5)
        canvas.draw(icons.TROPHY, SIZE - SCORE_WIDTH, 1)
        text.number(self.score, SIZE - SCORE_WIDTH + 22, 3, YELLOW)
