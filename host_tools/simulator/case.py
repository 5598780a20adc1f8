"""Draws the handheld's case round the picture, and knows where its buttons are."""

import functools
import math

import pygame
from pygame import Rect, Surface, Vector2

from host_tools.boards import DIRECTIONS, Board
from host_tools.simulator import controls

PLASTIC = (255, 196, 61)
HOLLOW = (243, 178, 52)
GLASS = (20, 18, 31)
INK = (38, 35, 56)
PALE = (203, 198, 232)
WHITE = (255, 255, 255)
RED = (224, 56, 79)
BLUE = (43, 125, 224)
CHARCOAL = (55, 51, 79)

# Lengths are counted in keys: one is the side of an arm of the stick.
WING = 3.5  # the width on each side of the picture
RIM = 0.25
MIDDLE = 120  # of the games' picture
LEGEND_HEIGHT = 30  # pixels
ARROWS = {
    **{"up": Vector2(0, -1), "down": Vector2(0, 1)},
    **{"left": Vector2(-1, 0), "right": Vector2(1, 0)},
    **{"previous": Vector2(-1, 0), "next": Vector2(1, 0)},
}
LEGEND = "Arrows: choose     Enter: confirm     Esc: back     F11: full screen     F12: screenshot"


def _key_for(scale: int) -> int:
    return 16 + 14 * scale


def size_for(board: Board, scale: int) -> tuple[int, int]:
    """Of a window for the picture so many times enlarged, with room for the rim."""
    key = _key_for(scale)
    width = board.width * scale + round(2 * (WING + RIM) * key)
    return width, board.height * scale + round(4 * RIM * key) + LEGEND_HEIGHT


def scale_for(board: Board, width: int, height: int) -> int:
    """The largest that fits, if need be without the rim above and below. At least 1."""
    scales = range(1, (height - LEGEND_HEIGHT) // board.height + 1)
    return max((scale for scale in scales if size_for(board, scale)[0] <= width), default=1)


@functools.cache
def _font(size: int) -> pygame.font.Font:
    return pygame.font.Font(None, size)


class Case:
    def __init__(self, board: Board, size: tuple[int, int]) -> None:
        _font.cache_clear()  # a font does not outlive `pygame.quit`
        self._fitted = controls.fitted(board)
        self._body = Rect(0, 0, size[0], size[1] - LEGEND_HEIGHT)
        self.scale = scale_for(board, *size)
        self._key = key = _key_for(self.scale)
        self.picture = Rect(0, 0, board.width * self.scale, board.height * self.scale)
        self.picture.center = self._body.center
        wing = max(WING * key, self.picture.left - RIM * key) / 2 + RIM * key
        left = Vector2(self.picture.left - wing, self._body.centery)
        right = Vector2(self.picture.right + wing, self._body.centery)
        has_stick = "up" in self._fitted
        steps = left + Vector2(0, 2.5 * key * has_stick)
        step_size = (1.2, 0.7) if has_stick else (1.3, 1.3)
        self._hub = self._place(left, (0, 0), (1, 1)) if has_stick else None
        places = {
            "confirm": self._place(right, (0.65, -0.5), (1.3, 1.3)),
            "back": self._place(right, (-0.65, 0.5), (1.3, 1.3)),
            "previous": self._place(steps, (-0.75, 0), step_size),
            "next": self._place(steps, (0.75, 0), step_size),
        }
        for way in DIRECTIONS:
            places[way] = self._place(left, (ARROWS[way].x, ARROWS[way].y), (1, 1))
        for action, corner in controls.corners(board).items():
            row, side = corner.split("_")
            reach = (self.picture.height / key / 2 - 0.9) * (-1 if row == "top" else 1)
            places[action] = self._place(left if side == "left" else right, (0, reach), (1.3, 1.3))
        self.buttons = {action: place for action, place in places.items() if action in self._fitted}

    def button_at(self, point: tuple[int, int]) -> str | None:
        return next((name for name, at in self.buttons.items() if at.collidepoint(point)), None)

    def in_picture(self, point: tuple[int, int]) -> tuple[int, int]:
        """In the games' own pixels, which lie in the middle of a wide panel."""
        x, y = (Vector2(point) - self.picture.center) / self.scale
        return math.floor(x) + MIDDLE, math.floor(y) + MIDDLE

    def draw(self, surface: Surface, down: frozenset[str]) -> None:
        """All but the picture."""
        key = self._key
        surface.fill(INK)
        surface.fill(PLASTIC, self._body)
        rim = round(RIM * key)
        pygame.draw.rect(surface, GLASS, self.picture.inflate(2 * rim, 2 * rim), border_radius=rim)
        if self._hub:
            pygame.draw.aacircle(surface, HOLLOW, self._hub.center, 1.65 * key)
            surface.fill(CHARCOAL, self._hub.inflate(2, 2))
        for action in self.buttons:
            self._draw_button(surface, action, action in down)
        legend = _font(16 if self.scale == 1 else 21).render(LEGEND, True, PALE)
        middle = (self._body.centerx, self._body.bottom + LEGEND_HEIGHT // 2)
        surface.blit(legend, legend.get_rect(center=middle))

    def draw_message(self, surface: Surface, message: str, is_error: bool) -> None:
        """An error lies over the top of the window. A note takes the legend's place."""
        margin = 6
        shown = "".join(c if c.isprintable() or c == "\n" else " " for c in message[:2000])
        font = _font(16 if self.scale == 1 else 22)
        lines = font.render(shown, True, WHITE, wraplength=max(self._body.width - 2 * margin, 1))
        bar = Rect(0, 0, self._body.width, max(LEGEND_HEIGHT, lines.height + 2 * margin))
        if not is_error:
            bar.bottom = surface.height
        surface.fill((140, 24, 44) if is_error else INK, bar)
        surface.blit(lines, lines.get_rect(center=bar.center))

    def _place(
        self, origin: Vector2, offset: tuple[float, float], size: tuple[float, float]
    ) -> Rect:
        place = Rect((0, 0), Vector2(size) * self._key)
        place.center = origin + Vector2(offset) * self._key
        return place

    def _draw_button(self, surface: Surface, action: str, is_down: bool) -> None:
        key, place = self._key, self.buttons[action]
        colour = pygame.Color({"confirm": RED, "back": BLUE}.get(action, CHARCOAL))
        is_arm = action in DIRECTIONS
        if is_arm:
            pygame.draw.rect(surface, colour, place.union(self._hub or place), 0, key // 5)
        else:
            edge = place.move(0, key // 12)
            _pill(surface, colour.lerp(GLASS, 0.45), edge)
            place = edge if is_down else place
            _pill(surface, colour.lerp(WHITE, 0.2 * is_down), place)
        middle = Vector2(place.center)
        label = "" if is_arm else self._fitted[action].label
        if way := ARROWS.get(action):
            tip = middle + way * key * (0.2 if label else 0)
            corners = [tip + way.rotate(angle) * key * 0.17 for angle in (0, 120, 240)]
            pygame.draw.polygon(surface, PLASTIC if is_down else PALE, corners)
            middle -= way * key * 0.17
        letter = _font(round(key * (0.5 if way else 0.8))).render(label, True, WHITE)
        surface.blit(letter, letter.get_rect(center=middle + Vector2(0, key * 0.03)))


def _pill(surface: Surface, colour: pygame.Color, place: Rect) -> None:
    radius = place.height / 2
    for x in (place.left + radius, place.right - radius):
        pygame.draw.aacircle(surface, colour, (x, place.centery), radius)
    surface.fill(colour, place.inflate(-place.height, 0))
