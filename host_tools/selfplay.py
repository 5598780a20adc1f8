"""Lets computer players play each other, and says how sure the resulting win rates are."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from host_tools.errors import UserError
from host_tools.options import new_match
from shared_rules.game import EASY, EXPERT, NOBODY, NORMAL, PERSON, RANDOM, ROBOT1, RUNGS, Player
from shared_rules.match import Match

LADDER = {f"robot{rung + 1}": ROBOT1 + rung for rung in range(RUNGS)}
LEVELS = {"random": RANDOM, "easy": EASY, "normal": NORMAL, "expert": EXPERT, **LADDER}
Z_95 = 1.96
MOST_MOVES = 20_000  # an ordinary game has a few hundred

Event = tuple[int, int, int, int]
Seat = int | Callable[..., Player]  # a level, or what makes a player of one's own


def seated(game: str, seats: Sequence[Seat], seed: int, options: Mapping[str, Any]) -> Match:
    levels = [seat if isinstance(seat, int) else PERSON for seat in seats]
    match = new_match(game, levels, seed, options)
    for seat, make in enumerate(seats):
        if not isinstance(make, int):
            match.computers[seat] = make(match.game, seat, EXPERT, match.seed_for(seat))
            if opening := match.game.opening():
                match.computers[seat].observe(opening)
    return match


def moves_of(match: Match) -> Iterator[list[Event]]:
    """Play a match of computer seats, move by move. Raises UserError if its end does not come."""
    while match.game.to_move() != NOBODY:
        if match.moves_played() >= MOST_MOVES:
            raise UserError(
                f"the game of {match.game_id} with seed {match.seed} has not ended after "
                f"{MOST_MOVES:,} moves, and may never end. Change the seats or the options."
            )
        *_, move = match.think()
        yield match.play(move)


def play_out(match: Match) -> Match:
    for _ in moves_of(match):
        pass
    return match


def matches(
    game: str,
    seats: Sequence[Seat],
    seeds: range,
    options: Mapping[str, Any],
    alternate: bool = False,
) -> Iterator[Match]:
    """One finished match a seed. With `alternate`, the seats take it in turns to start."""
    for number, seed in enumerate(seeds):
        starter = {"first": number % len(seats)} if alternate else {}
        yield play_out(seated(game, seats, seed, {**options, **starter}))


class Tally:
    """Wins by seat. Rivals split a shared win, so that the rates add up to one."""

    def __init__(self, players: int) -> None:
        self.wins = [0.0] * players
        self.games = 0
        self.moves = 0
        self.solo_scores = 0  # their sum

    def add(self, match: Match) -> None:
        winners = match.game.winners()
        is_one_team = getattr(match.game, "is_together", False)
        for seat in winners:
            self.wins[seat] += 1 if is_one_team else 1 / len(winners)
        self.games += 1
        self.moves += match.moves_played()
        if len(match.seats) == 1:
            self.solo_scores += match.game.score()

    def rate(self, seat: int) -> float:
        return self.wins[seat] / self.games

    def margin(self, seat: int) -> float:
        """Half the 95% Agresti-Coull interval, which stays honest near 0% and 100%."""
        games = self.games + Z_95**2
        rate = (self.wins[seat] + Z_95**2 / 2) / games
        return Z_95 * math.sqrt(rate * (1 - rate) / games)
