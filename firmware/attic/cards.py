"""Under the roof: each player's face and card, and in a game without rivals, the score.

A card says how many snacks its player may still find, as a number and a bar, and what they hold:
so many gifts on top, their bone, or nothing. Those who play together share one.
"""

from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import GREEN, INK, PINK, RED, SLATE, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons
from firmware.ui.cast import CALM, SULK
from firmware.ui.scene import BLOCK, HIDDEN, NUMBER
from shared_rules.attic.stages import found_before, hungry_in
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Character
    from firmware.ui.scene import Scene
    from shared_rules.attic.rules import Attic

HEIGHT = 20
FACE_WIDTH = 20
CARD_WIDTH = 40
BAR_WIDTH = 34
BAR_Y = 14
BAR_HEIGHT = 4
HEART_PITCH = 10
SCORE_WIDTH = 48

# The props of a card.
GROUND = 0
TO_GO = 1
HELD = 2
BAR = 3
GIFTS_BAR = 4
GIFTS = 5


class Cards:
    def __init__(self, scene: "Scene", game: "Attic", cast: "list[Character]") -> None:
        seats = range(game.players)
        self._scene, self._cast, self._game = scene, cast, game
        self.active = NOBODY
        owners = seats[-1:] if game.is_together else seats  # of the cards
        self.to_go = bytearray(max(game.snacks_to_go(seat), 0) for seat in owners)
        self.gifts = bytearray(game.gifts[seat] for seat in owners)
        self.bones = bytearray(game.has_bone(seat) for seat in owners)
        most_gifts = max(game.gifts[seat] + game.gifts_used(seat) for seat in seats)
        self._full = 2 * game.track - 1 + most_gifts
        self._most_hearts = hungry_in(game.stages.last) if game.stages else 0

        pitch = FACE_WIDTH if game.is_together else FACE_WIDTH + CARD_WIDTH
        players = (game.players - 1) * pitch + FACE_WIDTH + CARD_WIDTH
        score = self._most_hearts * HEART_PITCH + SCORE_WIDTH
        left = (SIZE - players - (score if game.options["solo"] else 0)) // 2 & ~1
        self._faces = scene.count  # a plate and a figure for each seat
        for seat in seats:
            x = left + seat * pitch + FACE_WIDTH // 2
            scene.add(sprite("attic.plate.dark"), x, HEIGHT // 2, cast[seat].colour)
            scene.add(cast[seat].figure, x, HEIGHT // 2)
        self._cards = [self._add_card(left + seat * pitch + FACE_WIDTH) for seat in owners]
        if game.options["solo"]:
            self._add_score(left + players, score)
        for seat in seats:
            self.pose(seat, CALM)
            self.refresh(seat)

    def _add_card(self, x: int) -> int:
        card = self._scene.add(sprite("attic.card.dark"), x + CARD_WIDTH // 2, HEIGHT // 2)
        self._scene.add_number(0, x + 10, 7, WHITE)
        self._scene.add(sprite("attic.bone"), x + 28, 7)
        self._scene.reserve(3)
        return card

    def _add_score(self, x: int, width: int) -> None:
        """The hungry monsters of this stage, and the cup that they fill."""
        scene, stages = self._scene, self._game.stages
        self._goal = found_before(stages.last + 1) if stages else 0
        self._bar_x, self._bar_width = x + 2, width - 24
        scene.add_block(x, 0, width, HEIGHT, INK)
        self._hearts = scene.count
        for heart in range(self._most_hearts):
            scene.add(0, x + 8 + heart * HEART_PITCH, 7)
        if stages:
            scene.add_block(self._bar_x, BAR_Y, self._bar_width, BAR_HEIGHT, SLATE)
        self._bar = scene.reserve()
        scene.add(icons.TROPHY, x + width - 10, HEIGHT // 2)
        self._score = scene.add_number(0, x + width - 32, 7, YELLOW)
        self.show_score(0, self._game.score(), stages.number if stages else 0)

    def show_score(self, progress: int, score: int, stage: int) -> None:
        self._scene.show(self._score, score)
        if stage:
            hearts, won = hungry_in(stage), score
            for earlier in range(1, stage):  # `found_before` would allocate
                won -= hungry_in(earlier)
            for heart in range(hearts):
                self._scene.show(self._hearts + heart, sprite("attic.heart.full") + (heart >= won))
            self._show_bar(self._bar, self._bar_x, self._bar_width * score // self._goal, YELLOW)

    def of(self, seat: int) -> int:
        """The number of a seat's card."""
        return seat % len(self._cards)

    def middle(self, seat: int) -> int:
        return self._scene.x(self._cards[self.of(seat)])

    def pose(self, seat: int, pose: int) -> None:
        figure = self._cast[seat].figure + (pose if self.to_go[self.of(seat)] else SULK)
        self._scene.show(self._faces + 2 * seat + 1, figure)

    def activate(self, progress: int, seat: int, _: int) -> None:
        """Light up the card of the one whose turn it is."""
        before, self.active = self.active, seat
        if before != seat:
            if before != NOBODY:
                self.refresh(before)
            self.refresh(seat)

    def refresh(self, seat: int) -> None:
        scene, number, is_dark = self._scene, self.of(seat), seat != self.active
        card, to_go, gifts = self._cards[number], self.to_go[number], self.gifts[number]
        scene.show(self._faces + 2 * seat, sprite("attic.plate.lit") + is_dark)
        scene.show(card + GROUND, sprite("attic.card.lit") + is_dark)
        scene.tint(card + GROUND, self._cast[seat].colour)
        scene.show(card + TO_GO, to_go - gifts)
        scene.tint(card + TO_GO, WHITE if is_dark else INK)
        held = sprite("attic.gift_tag") + (gifts > 9) if gifts else sprite("attic.bone")
        threat = sprite("attic.pit_small") if to_go else sprite("attic.cross")
        scene.show(card + HELD, held if self.bones[number] else threat)
        x = self.middle(seat) - CARD_WIDTH // 2 + 2
        kind, middle = NUMBER if gifts else HIDDEN, x + (27 if gifts > 9 else 32)
        scene.shape(card + GIFTS, kind, gifts, middle - 10, -1, 20, 16, INK)
        own = (BAR_WIDTH * (to_go - gifts) + self._full - 1) // self._full
        given = (BAR_WIDTH * to_go + self._full - 1) // self._full - own
        self._show_bar(card + BAR, x, own, GREEN if self.bones[number] else RED)
        self._show_bar(card + GIFTS_BAR, x + own, given, PINK)

    def _show_bar(self, prop: int, x: int, width: int, colour: int) -> None:
        self._scene.shape(prop, BLOCK, 0, x, BAR_Y, width, BAR_HEIGHT, colour)
