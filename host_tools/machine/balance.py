"""Measures by self-play whether a machine makes a fair and lively game."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from tqdm import tqdm

from host_tools import selfplay
from shared_rules.game import NORMAL
from shared_rules.gumgum import layout
from shared_rules.gumgum.levels import Level
from shared_rules.gumgum.memory import IGNORES_BELT, KNOWS_ONLY_NUMBERS
from shared_rules.gumgum.notation import SYMBOL_NAMES
from shared_rules.gumgum.options import SPINNERS
from shared_rules.gumgum.players import GumGumPlayer

PLAYER_COUNTS = (2, 3, 4)
STATIONS = (
    *(f"switch {n}" for n in range(1, layout.SWITCHES + 1)),
    *(name.replace("_", " ") for name in SYMBOL_NAMES[layout.GEAR : layout.UNSEEN]),
)

# The aims for every machine.
LEAST_REACHED = 0.03
LEAST_EMPTIED = 0.001
MOST_CHOSEN = 0.35
FIRST_SEAT_LEEWAY = 0.06
LEAST_MEMORY_WINS = 0.6

# The aims for a machine to begin on, between two normal robots. Others may have another character.
FEWEST_CHECKS, MOST_CHECKS = 0.08, 0.2
LEAST_STOLEN = 0.02  # each colour's share of the gums handed over
LEAST_TWO_GUMS = 0.45
FEWEST_TURNS, MOST_TURNS = 7, 14

# The measure's own players, so that tuning the handheld's leaves it be. Each looks past one
# station. The first remembers all that it saw, and the second no symbol.
REMEMBERS = partial(GumGumPlayer, traits=Level(1, IGNORES_BELT, horizon=1, curiosity=12))
FORGETS = partial(GumGumPlayer, traits=Level(1, KNOWS_ONLY_NUMBERS, horizon=1, curiosity=12))

Counts = Counter[Any]  # what happened how often in one game
Games = Sequence[Counts]


class Figure(NamedTuple):
    value: float
    margin: float  # at 95%

    def may_be_within(self, least: float, most: float = math.inf) -> bool:
        """An aim counts as missed only if chance cannot explain that."""
        return least - self.margin <= self.value <= most + self.margin

    def __str__(self) -> str:
        return f"{self.value:.1%}"


def figure(games: Games, what: Any, per: str = "turn") -> Figure:
    """A ratio over some games. Its margin follows from how much the games differ."""
    total = sum(game[per] for game in games)
    if not total or len(games) < 2:
        return Figure(sum(game[what] for game in games) / max(total, 1), math.inf)
    value = sum(game[what] for game in games) / total
    # The 2 keeps the margin open for what never happened, or always did.
    scatter = 2 + sum((game[what] - value * game[per]) ** 2 for game in games)
    return Figure(value, selfplay.Z_95 * math.sqrt(scatter * len(games) / (len(games) - 1)) / total)


def play(seats: Sequence[selfplay.Seat], seed: int, options: Mapping[str, Any]) -> Counts:
    match = selfplay.seated("gumgum", seats, seed, options)
    counts: Counts = Counter(game=1, player=len(seats))
    turn = []
    for events in selfplay.moves_of(match):
        turn += events
        if events[-1][0] == layout.TURN_ENDED:
            _count(turn, counts)
            turn.clear()
    winners = match.game.winners()
    counts["win"] = (0 in winners) / len(winners)  # type: ignore[assignment]
    return counts


def _count(turn: Sequence[selfplay.Event], counts: Counts) -> None:
    happened: set[Any] = {"turn"}  # each counts once in a turn
    taken = 0
    for event in turn:
        match event:
            case (layout.SLID, position, _, _):
                happened.add(("position", position))
            case (layout.FLIPPED, number, _, _):
                happened.add(STATIONS[number - 1])
            case (layout.ARRIVED, part, _, _):
                happened.add(STATIONS[layout.SWITCHES + part - layout.GEAR])
            case (layout.TOOK, slot, _, _):
                taken += 1
                happened.add(("slot", slot))
            case (layout.HANDED, _, colour, _):
                happened.add("check")
                counts.update(["stolen", ("colour", colour)] if colour else [])
    counts.update(happened)
    counts["two gums"] += taken >= 2


class Fairness:
    """How fair one set-up is, by games between equals and by duels of memory against none."""

    def __init__(self, spinner: str, players: int, games: Games, duels: Games) -> None:
        self.spinner, self.players = spinner, players
        self.reached, self.station = min((figure(games, name), name) for name in STATIONS)
        self.emptied = min(figure(games, ("slot", slot)) for slot in range(layout.SLOTS))
        self.chosen = max(figure(games, ("position", n)) for n in range(layout.SWITCHES))
        self.first_wins = figure(games, "win", "game")
        self.turns = figure(games, "turn", "player")
        self.memory_wins = figure(duels, "win", "game") if duels else None

    def cells(self) -> dict[str, str]:
        return {
            "spinner": self.spinner,
            "players": str(self.players),
            "rarest station": f"{self.reached} {self.station}",
            "rarest slot": str(self.emptied),
            "top position": str(self.chosen),
            "first seat wins": _with_margin(self.first_wins),
            "turns each": f"{self.turns.value:.1f}",
            "memory wins": _with_margin(self.memory_wins) if self.memory_wins else "",
        }

    def misses(self) -> Iterator[str]:
        """Each aim that this set-up falls short of."""
        share = 1 / self.players
        if not self.reached.may_be_within(LEAST_REACHED):
            yield f"{self.station} is reached in under {LEAST_REACHED:.0%} of turns"
        if not self.emptied.may_be_within(LEAST_EMPTIED):
            yield "a slot is never used, or hardly ever"
        if not self.chosen.may_be_within(0, MOST_CHOSEN):
            yield f"one slider position is the best in over {MOST_CHOSEN:.0%} of turns"
        if not self.first_wins.may_be_within(share - FIRST_SEAT_LEEWAY, share + FIRST_SEAT_LEEWAY):
            yield f"the first seat is over {100 * FIRST_SEAT_LEEWAY:.0f} points from an equal share"
        if self.memory_wins and not self.memory_wins.may_be_within(LEAST_MEMORY_WINS):
            yield f"remembering the symbols wins under {LEAST_MEMORY_WINS:.0%} of games"


class Pace:
    """How a game between two normal robots goes."""

    def __init__(self, spinner: str, games: Games) -> None:
        self.spinner = spinner
        self.checks = figure(games, "check")
        colours = range(layout.RED, layout.LID)
        self.stolen = [figure(games, ("colour", colour), "stolen") for colour in colours]
        self.two_gums = figure(games, "two gums")
        self.turns = figure(games, "turn", "player")

    def cells(self) -> dict[str, str]:
        return {
            "spinner": self.spinner,
            "quality checks": str(self.checks),
            "colours stolen": str(sum(share.value > 0 for share in self.stolen)),
            "two gums or more": str(self.two_gums),
            "turns each": f"{self.turns.value:.1f}",
        }

    def misses(self) -> Iterator[str]:
        """Each aim for a first machine that this falls short of."""
        if not self.checks.may_be_within(FEWEST_CHECKS, MOST_CHECKS):
            yield f"checks do not end {FEWEST_CHECKS:.0%} to {MOST_CHECKS:.0%} of turns"
        if not all(share.may_be_within(LEAST_STOLEN) for share in self.stolen):
            yield "some colours are never stolen, or hardly ever"
        if not self.two_gums.may_be_within(LEAST_TWO_GUMS):
            yield f"under {LEAST_TWO_GUMS:.0%} of turns take two gums or more"
        if not self.turns.may_be_within(FEWEST_TURNS, MOST_TURNS):
            yield f"a game does not take {FEWEST_TURNS} to {MOST_TURNS} turns each"


def measure(options: Mapping[str, Any], games: int) -> list[str]:
    """The whole report, from so many games of each set-up."""
    total = games * len(SPINNERS) * (len(PLAYER_COUNTS) + 2)  # with the duels, and the pace
    progress = tqdm(total=total, unit="game", delay=1, mininterval=1, leave=False)

    def by_face(seats: Sequence[selfplay.Seat], alternate: bool = False) -> dict[str, list[Counts]]:
        """Each spinner face has seeds of its own, so that "all" can take their games together."""
        played: dict[str, list[Counts]] = {face: [] for face in (*SPINNERS, "all")}
        for seed, (number, face) in enumerate(itertools.product(range(games), SPINNERS)):
            first = number % 2 if alternate else 0
            counts = play(seats, seed, {**options, "spinner": face, "first": first})
            played[face].append(counts)
            played["all"].append(counts)
            progress.update()
        return played

    with progress:
        duels = by_face([REMEMBERS, FORGETS], alternate=True)
        rows = [
            Fairness(face, players, equals, duels[face] if players == 2 else [])
            for players in PLAYER_COUNTS
            for face, equals in by_face([REMEMBERS] * players).items()
        ]
        normal = by_face([NORMAL] * 2)
    return [*report(rows), "", *report_pace([Pace(face, normal[face]) for face in SPINNERS])]


def _with_margin(rate: Figure) -> str:
    return f"{rate} +/-{100 * min(rate.margin, 1):.1f}"


def report(rows: Sequence[Fairness]) -> Iterator[str]:
    """The lines of a Markdown table, and then of a verdict."""
    yield from _table([row.cells() for row in rows])
    yield "Margins are at 95%. An aim counts as missed only by more than its margin."
    misses = [f"{row.spinner}, {row.players} players: {m}." for row in rows for m in row.misses()]
    yield from misses or ["Every aim is met."]


def report_pace(paces: Sequence[Pace]) -> Iterator[str]:
    yield from ("Between two normal robots:", "")
    yield from _table([pace.cells() for pace in paces])
    misses: dict[str, list[str]] = {}
    for pace in paces:
        for miss in pace.misses():
            misses.setdefault(miss, []).append(pace.spinner)
    yield "As a first machine, it " + ("falls short:" if misses else "meets every aim.")
    yield from (f"{', '.join(spinners)}: {miss}." for miss, spinners in misses.items())


def _table(rows: Sequence[dict[str, str]]) -> Iterator[str]:
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    rule = {name: "-" * width for name, width in widths.items()}
    for row in ({name: name for name in widths}, rule, *rows):
        yield "| " + " | ".join(row[name].ljust(width) for name, width in widths.items()) + " |"
    yield ""
