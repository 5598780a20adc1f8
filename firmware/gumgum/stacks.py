"""Draws everybody's stack and score: small in the strip, or large as a page.

Each colour has a place of its own, so that a gap shows at a glance what is missing.
"""

from firmware.graphics import text
from firmware.graphics.canvas import SIZE, draw, fill, sees
from firmware.graphics.colours import INK, SEAT_COLOURS, SILVER, WHITE
from firmware.gumgum.names import OWN_WIDTH, ROW_GUM, ROW_PITCH, ROW_X, ROW_Y, STRIP
from firmware.names import sprite
from firmware.ui import icons
from shared_rules.gumgum import layout as at

STRIP_GUMS = 20  # plus STRIP_PITCH for each colour
STRIP_PITCH = 14
RIVAL_WIDTH = 38


def strip(view: bytearray, players: int, seat: int, hop: int) -> None:
    """`seat` on the left, its figure `hop` pixels up; then the others in order of play."""
    if not sees(0, 0, SIZE, STRIP):
        return
    fill(0, 0, SIZE, STRIP, INK)
    fill(0, STRIP - 2, OWN_WIDTH, 2, SEAT_COLOURS[seat])
    draw(icons.FIGURE + seat, 2, 1 - hop)
    if sees(STRIP_GUMS, 0, 104, STRIP):
        _row(view, seat, sprite("gumgum.gum_small") - 1, STRIP_GUMS - STRIP_PITCH, 3, STRIP_PITCH)
        text.number(view[at.SCORES + seat], 115, 2, WHITE, text.CENTRED)
    for later in range(1, players):
        x = SIZE - RIVAL_WIDTH * (players - later)
        if sees(x, 0, RIVAL_WIDTH, STRIP):
            rival = (seat + later) % players
            draw(icons.SMALL_FIGURE + rival, x + 2, 1)
            text.number(view[at.SCORES + rival], x + 16, -1, SILVER)
            _row(view, rival, sprite("gumgum.pip") - 1, x - 6, 14, 6)


def page(view: bytearray, players: int) -> None:
    for seat in range(players):
        large(view, seat, ROW_Y + ROW_PITCH * seat)


def large(view: bytearray, seat: int, y: int) -> None:
    """One seat's row, centred on `y`."""
    if sees(0, y - 13, SIZE, 26):
        fill(0, y - 13, SIZE, 26, INK)
        draw(icons.FIGURE + seat, 14, y - 10)
        _row(view, seat, ROW_GUM, ROW_X - 12, y - 12, ROW_PITCH)
        text.number(view[at.SCORES + seat], SIZE - 4, y - 8, WHITE, text.FROM_RIGHT)


def _row(view: bytearray, seat: int, gums: int, x: int, y: int, pitch: int) -> None:
    held = 0
    for i in range(at.COLOURS):
        held |= 1 << view[at.STACKS + at.COLOURS * seat + i]
    for gum in range(at.RED, at.LID):
        if sees(x + pitch * gum, y, pitch, pitch):
            draw(gums + gum + (0 if held >> gum & 1 else at.COLOURS), x + pitch * gum, y)
