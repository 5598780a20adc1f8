"""Positions to sit down to, and films of what happens next."""

import itertools

from host_tools import boards
from host_tools.build.program import program
from host_tools.simulator import Handheld
from shared_rules.attic.rules import in_reach
from shared_rules.match import Match
from tests.firmware.table import is_playing, presses_for, settings_of

SPRITE_KINDS = (1, 4)  # at its own size, and stretched


def position(seats=(0, 0), gap=12, snacks=(), steps=(), seed=3, **options):
    match = Match("attic", list(seats), seed, {"monster": gap, **options})
    for cell, counts in dict(snacks).items():
        match.game.snacks[4 * cell : 4 * cell + len(counts)] = bytes(counts)
    match.game.steps[: len(steps)] = bytes(steps)
    return match


def trail_of(game):
    """The hungry monsters of a stage, in an order in which they lie a slide apart."""
    hungry = [cell for cell in range(25) if not game.mouth(cell)]
    return next(
        trail
        for trail in itertools.permutations(hungry)
        if all(cell in in_reach(gap) for gap, cell in itertools.pairwise((game.gap, *trail)))
    )


def seated(match, board=boards.DEFAULT, rooms=0, drawings=(), tips=False):
    """Continues a match whose last seat has earned so many rooms, with each seat's own snack."""
    handheld = Handheld(boards.load(board), settings_of())
    session = handheld.store(match)
    session.seats[-1].rooms = rooms
    for seat, drawing in zip(session.seats, drawings, strict=False):
        seat.snack = drawing
    session.head_checksum = None
    session.store()
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")
    while handheld.screen.tutor.is_waiting and not tips:
        handheld.press("confirm")
    return handheld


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


def number_of(sheet):
    return program().assets.number("sprite", sheet)


def props(handheld):
    """The box and picture of each prop that shows, from back to front, by its number."""
    scene, found = handheld.screen.room.scene, {}
    for prop in range(scene.count):
        *box, kind, picture, _ = scene.pages[prop // 32][prop % 32 * 7 :][:7]
        if kind:
            found[prop] = tuple(box), picture if kind in SPRITE_KINDS else -1
    return found


def showing(handheld, sheet, count, by_cell=True):
    """Which of a sheet's `count` frames show: on each cell, or else each with its centre."""
    first = number_of(sheet)
    found = [
        ((left + right) // 2, (top + bottom) // 2, picture - first)
        for (left, top, right, bottom), picture in props(handheld).values()
        if 0 <= picture - first < count
    ]
    return {(y - 24) // 36 * 5 + (x - 30) // 36: n for x, y, n in found} if by_cell else found


def told(handheld):
    """The covered cells that show a mark or their monster."""
    return sorted(showing(handheld, "attic.mark", 24) | showing(handheld, "attic.monster", 25))
