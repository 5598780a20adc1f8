"""Positions to sit down to, and films of what happens next."""

from shared_rules.match import Match
from tests.firmware.table import is_playing, presses_for


def position(seats=(0, 0), gap=12, snacks=(), steps=(), **options):
    match = Match("attic", list(seats), 3, {"monster": gap, **options})
    for cell, counts in dict(snacks).items():
        match.game.snacks[4 * cell : 4 * cell + len(counts)] = bytes(counts)
    match.game.steps[: len(steps)] = bytes(steps)
    return match


def frames(handheld, move=None):
    """Make a move, if one is given, and yield after each frame until a press is wanted."""
    if move is not None:
        *steering, last = presses_for(handheld, move)
        handheld.press(*steering)
        handheld.tap(last)
    while True:
        handheld.app.step()
        if not (handheld.app.activity and is_playing(handheld)):
            return
        yield


def film(handheld, move):
    return [handheld.image() for _ in frames(handheld, move)]
