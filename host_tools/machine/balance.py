"""Measures by self-play whether a machine makes a fair and lively game."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from host_tools.selfplay import Tally
from shared_rules.game import EXPERT, NOBODY, PERSON
from shared_rules.generator import Generator
from shared_rules.gumgum import layout
from shared_rules.gumgum.levels import IGNORES_BELT, KNOWS_ONLY_NUMBERS, Level
from shared_rules.gumgum.notation import SYMBOL_NAMES
from shared_rules.gumgum.players import GumGumPlayer
from shared_rules.gumgum.rules import GumGum
from shared_rules.match import Match

SPINNERS: tuple[str, ...] = GumGum.OPTIONS[0][2]
PLAYER_COUNTS = (2, 3, 4)
STATIONS = (
    *(f"switch {n}" for n in range(1, layout.SWITCHES + 1)),
    *SYMBOL_NAMES[1 : layout.UNSEEN],
)

HEADINGS = (
    "spinner",
    "players",
    "rarest station",
    "rarest slot",
    "top position",
    "first seat wins",
    "turns each",
    "memory wins",
)

# The aims.
LEAST_REACHED = 0.03
MOST_CHOSEN = 0.35
FIRST_SEAT_LEEWAY = 0.06
FEWEST_TURNS, MOST_TURNS = 12, 25
LEAST_MEMORY_WINS = 0.6


class Sensible(GumGumPlayer):
    """Remembers all that it saw, has no whims, and looks past one station.

    It is no level of the handheld's, so that making those stronger or weaker leaves the measure be.
    """

    LEVELS = {EXPERT: Level(whim=1, flaws=IGNORES_BELT, horizon=1, curiosity=12)}  # noqa: RUF012


class Oblivious(Sensible):
    """The same, but it remembers no symbol under a gum or a kettle's cover."""

    LEVELS = {EXPERT: Level(whim=1, flaws=KNOWS_ONLY_NUMBERS, horizon=1, curiosity=12)}  # noqa: RUF012


@dataclass
class Sample:
    """What happened in some games of one set-up."""

    tally: Tally
    turns: int = 0
    reached: Counter[str] = field(default_factory=Counter)  # turns, by station
    emptied: Counter[int] = field(default_factory=Counter)  # turns, by slot
    chosen: Counter[int] = field(default_factory=Counter)  # turns, by slider position

    def play(
        self, kinds: Sequence[type[GumGumPlayer]], seed: int, options: Mapping[str, Any]
    ) -> None:
        match = Match("gumgum", [PERSON] * len(kinds), seed, dict(options))
        players = [
            kind(match.game, seat, EXPERT, Generator(seed).state ^ (seat + 1))
            for seat, kind in enumerate(kinds)
        ]
        stations = set()
        while (seat := match.game.to_move()) != NOBODY:
            *_, move = players[seat].think()
            events = match.play(move)
            for player in players:
                player.observe(events)
            for kind, subject, _, _ in events:
                if kind == layout.SLID:
                    self.chosen[subject] += 1
                elif kind == layout.FLIPPED:
                    stations.add(STATIONS[subject - 1])
                elif kind == layout.ARRIVED:
                    stations.add(SYMBOL_NAMES[subject])
                elif kind == layout.TOOK:
                    self.emptied[subject] += 1  # never twice a turn, since a refill ends the turn
                elif kind == layout.TURN_ENDED:
                    self.turns += 1
                    self.reached.update(stations)
                    stations.clear()
        self.tally.add(match)


@dataclass(frozen=True)
class Row:
    """The figures of one set-up. Shares run from 0 to 1."""

    spinner: str
    players: int
    station: str  # the one reached least
    reached: float
    emptied: float  # of the slot emptied least
    chosen: float  # of the slider position chosen most
    first_wins: float
    margin: float  # of that, at 95%
    turns: float  # each, in a game
    memory_wins: float | None  # measured with two players

    def cells(self) -> list[str]:
        return [
            self.spinner,
            str(self.players),
            f"{self.reached:.1%} {self.station}",
            *(f"{share:.1%}" for share in (self.emptied, self.chosen, self.first_wins)),
            f"{self.turns:.1f}",
            "" if self.memory_wins is None else f"{self.memory_wins:.1%}",
        ]

    def misses(self) -> list[str]:
        """Each aim that this set-up falls short of."""
        aims = {
            f"{self.station} is reached in under {LEAST_REACHED:.0%} of turns": (
                self.reached >= LEAST_REACHED
            ),
            "a slot is never used": self.emptied > 0,
            f"one slider position is the best in over {MOST_CHOSEN:.0%} of turns": (
                self.chosen <= MOST_CHOSEN
            ),
            f"the first seat is over {100 * FIRST_SEAT_LEEWAY:.0f} points from an equal share": (
                abs(self.first_wins - 1 / self.players) <= FIRST_SEAT_LEEWAY
            ),
            f"a game does not take {FEWEST_TURNS} to {MOST_TURNS} turns each": (
                self.players > 2 or FEWEST_TURNS <= self.turns <= MOST_TURNS
            ),
            f"remembering the symbols wins under {LEAST_MEMORY_WINS:.0%} of games": (
                self.memory_wins is None or self.memory_wins >= LEAST_MEMORY_WINS
            ),
        }
        return [miss for miss, met in aims.items() if not met]


def measure(
    options: Mapping[str, Any], players: int, games: int, on_game: Callable[[], object]
) -> Row:
    """Play `games` between equals and, with two players, as many against a poor memory."""
    equals, duel = Sample(Tally(players)), Sample(Tally(2))
    for seed in range(games):
        equals.play([Sensible] * players, seed, options)
        if players == 2:
            duel.play([Sensible, Oblivious], seed, {**options, "first": seed % 2})
        on_game()
    station = min(STATIONS, key=equals.reached.__getitem__)
    return Row(
        spinner=options["spinner"],
        players=players,
        station=station.replace("_", " "),
        reached=equals.reached[station] / equals.turns,
        emptied=min(equals.emptied[slot] for slot in range(layout.SLOTS)) / equals.turns,
        chosen=max(equals.chosen.values()) / equals.turns,
        first_wins=equals.tally.rate(0),
        margin=equals.tally.margin(0),
        turns=equals.turns / games / players,
        memory_wins=duel.tally.rate(0) if players == 2 else None,
    )


def report(rows: Sequence[Row]) -> Iterator[str]:
    """The lines of a Markdown table, and then of a verdict."""
    table = [list(HEADINGS), *(row.cells() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    for cells in table:
        yield "| " + " | ".join(map(str.ljust, cells, widths)) + " |"
    yield ""
    margin = max(row.margin for row in rows)
    yield f"A win rate is good to about {100 * margin:.1f} points (95%)."
    misses = [f"{row.spinner}, {row.players} players: {m}." for row in rows for m in row.misses()]
    yield from misses or ["Every aim is met."]
