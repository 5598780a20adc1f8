"""The ways to set up a game, worked out from its OPTIONS, for tests that hold for every game."""

import functools
import itertools
import random

from shared_rules import registry
from shared_rules.game import EASY, EXPERT, MAX_PLAYERS, NOBODY, NORMAL, RANDOM, ROBOT1, RUNGS

LEVELS = (RANDOM, EASY, NORMAL, EXPERT)
MOST_MOVES = 20_000  # a game that gets this far is taken to be endless


@functools.cache
def setups(game_id, exhaustive=False):
    """Each (players, options) that the game accepts.

    Unless `exhaustive`, a long range is tried at its ends and its default, and the combinations
    take turns at who starts. The options of STORED_IF_SET keep their defaults.
    """
    game_class, offer = registry.game_class(game_id), registry.offer(game_id)
    offered = {}
    for name, default, choices in offer.OPTIONS:
        if choices is not None and name not in offer.STORED_IF_SET:
            few = exhaustive or not isinstance(choices, range)
            offered[name] = list(choices) if few else sorted({choices[0], default, choices[-1]})
    if not exhaustive:
        del offered["first"]
    found = []
    for players in range(1, MAX_PLAYERS + 1):
        for values in itertools.product(*offered.values()):
            options = {"first": len(found) % players, **dict(zip(offered, values, strict=True))}
            try:
                game_class(players, 0, options)
            except ValueError:
                continue
            found.append((players, options))
    return found


def sample(game_id, count):
    """`count` of (seats, seed, options), with every kind of computer in the seats."""
    chooser = random.Random(count)
    for seed in range(count):
        players, options = chooser.choice(setups(game_id))
        seats = [LEVELS[(seed + seat) % len(LEVELS)] for seat in range(players)]
        yield seats, seed, options


def ladder_sample(game_id, count):
    """The same with the robots of the ladder, all of whom four games take in."""
    for seats, seed, options in sample(game_id, count):
        yield [ROBOT1 + (2 * seed + seat) % RUNGS for seat in range(len(seats))], seed, options


def turns(game):
    """Count the moves while the caller plays them, to the end, which must come."""
    for number in range(MOST_MOVES):
        if game.to_move() == NOBODY:
            return
        yield number
    raise AssertionError("the game does not end")


def choice(match):
    *_, move = match.think()
    return move
