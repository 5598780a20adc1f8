"""Lets computer players play each other, and says how sure the resulting win rates are."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from host_tools.options import new_match
from shared_rules.game import EASY, EXPERT, NOBODY, NORMAL, RANDOM, ROBOT1, RUNGS
from shared_rules.match import Match

LADDER = {f"robot{rung + 1}": ROBOT1 + rung for rung in range(RUNGS)}
LEVELS = {"random": RANDOM, "easy": EASY, "normal": NORMAL, "expert": EXPERT, **LADDER}
Z_95 = 1.96


def play_out(match: Match) -> Match:
    """Play a match of computer seats to its end."""
    while match.game.to_move() != NOBODY:
        *_, move = match.think()
        match.play(move)
    return match


def matches(
    game: str,
    seats: Sequence[int],
    seeds: range,
    options: Mapping[str, Any],
    alternate: bool = False,
) -> Iterator[Match]:
    """One finished match a seed. With `alternate`, the seats take it in turns to start."""
    for number, seed in enumerate(seeds):
        starter = {"first": number % len(seats)} if alternate else {}
        yield play_out(new_match(game, seats, seed, {**options, **starter}))


class Tally:
    """Wins by seat. A shared win is split, so that the rates add up to one."""

    def __init__(self, players: int) -> None:
        self.wins = [0.0] * players
        self.games = 0
        self.moves = 0

    def add(self, match: Match) -> None:
        winners = match.game.winners()
        for seat in winners:
            self.wins[seat] += 1 / len(winners)
        self.games += 1
        self.moves += len(match.moves)

    def rate(self, seat: int) -> float:
        return self.wins[seat] / self.games

    def margin(self, seat: int) -> float:
        """Half the 95% Agresti-Coull interval, which stays honest near 0% and 100%."""
        games = self.games + Z_95**2
        rate = (self.wins[seat] + Z_95**2 / 2) / games
        return Z_95 * math.sqrt(rate * (1 - rate) / games)
