"""Measures by self-play whether a machine makes a fair and lively game."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from host_tools.selfplay import Tally, refuse_if_endless
from shared_rules.game import EXPERT, NOBODY, NORMAL, PERSON
from shared_rules.generator import Generator
from shared_rules.gumgum import layout
from shared_rules.gumgum.levels import IGNORES_BELT, KNOWS_ONLY_NUMBERS, Level
from shared_rules.gumgum.notation import SYMBOL_NAMES
from shared_rules.gumgum.players import GumGumPlayer
from shared_rules.gumgum.rules import GumGum
from shared_rules.match import Match

if TYPE_CHECKING:
    from shared_rules.game import Event

SPINNERS: tuple[str, ...] = GumGum.OPTIONS[0][2]
PLAYER_COUNTS = (2, 3, 4)
STATIONS = (
    *(f"switch {n}" for n in range(1, layout.SWITCHES + 1)),
    *SYMBOL_NAMES[1 : layout.UNSEEN],
)

FAIRNESS_HEADINGS = (
    "spinner",
    "players",
    "rarest station",
    "rarest slot",
    "top position",
    "first seat wins",
    "turns each",
    "memory wins",
)
PACE_HEADINGS = ("spinner", "quality checks", "colours stolen", "two gums or more", "turns each")

# The aims for every machine.
LEAST_REACHED = 0.03
MOST_CHOSEN = 0.35
FIRST_SEAT_LEEWAY = 0.06
LEAST_MEMORY_WINS = 0.6

# The aims for a machine to begin on, between two normal robots. Others may have another character.
FEWEST_CHECKS, MOST_CHECKS = 0.08, 0.2
LEAST_TWO_GUMS = 0.45
FEWEST_TURNS, MOST_TURNS = 7, 14


class Sensible(GumGumPlayer):
    """Remembers all that it saw, adds no noise, and looks past one station.

    It is no level of the handheld's, so that making those stronger or weaker leaves the measure be.
    """

    LEVELS = {EXPERT: Level(noise=1, flaws=IGNORES_BELT, horizon=1, curiosity=12)}  # noqa: RUF012


class Oblivious(Sensible):
    """The same, but it remembers no symbol under a gum or a kettle's cover."""

    LEVELS = {EXPERT: Level(noise=1, flaws=KNOWS_ONLY_NUMBERS, horizon=1, curiosity=12)}  # noqa: RUF012


@dataclass
class Sample:
    """What happened in some games of one set-up."""

    tally: Tally
    turns: int = 0
    reached: Counter[str] = field(default_factory=Counter)  # turns, by station
    emptied: Counter[int] = field(default_factory=Counter)  # turns, by slot
    chosen: Counter[int] = field(default_factory=Counter)  # turns, by slider position
    stolen: set[int] = field(default_factory=set)  # colours
    checks: int = 0  # turns that ended in a quality check
    two_gums: int = 0  # turns that took two gums or more from the stores

    def play(
        self, kinds: Sequence[type[GumGumPlayer]], seed: int, options: Mapping[str, Any]
    ) -> None:
        """A game between the measure's own players."""
        match = Match("gumgum", [PERSON] * len(kinds), seed, dict(options))
        players = [
            kind(match.game, seat, EXPERT, Generator(seed).state ^ (seat + 1))
            for seat, kind in enumerate(kinds)
        ]
        self._watch(match, lambda seat: players[seat].think(), players)

    def play_robots(self, seed: int, options: Mapping[str, Any]) -> None:
        """A game between two of the handheld's normal robots."""
        match = Match("gumgum", [NORMAL] * 2, seed, dict(options))
        self._watch(match, lambda _: match.think(), [])

    def _watch(
        self,
        match: Match,
        think: Callable[[int], Iterator[int]],
        observers: Sequence[GumGumPlayer],
    ) -> None:
        turn: list[Event] = []
        while (seat := match.game.to_move()) != NOBODY:
            refuse_if_endless(match)
            *_, move = think(seat)
            events = match.play(move)
            for player in observers:
                player.observe(events)
            turn += events
            if events[-1][0] == layout.TURN_ENDED:
                self._count(turn)
                turn = []
        self.tally.add(match)

    def _count(self, turn: "Sequence[Event]") -> None:
        def subjects(wanted: int) -> list[int]:
            return [subject for kind, subject, _, _ in turn if kind == wanted]

        self.turns += 1
        self.chosen.update(subjects(layout.SLID))
        self.reached.update({STATIONS[number - 1] for number in subjects(layout.FLIPPED)})
        self.reached.update({SYMBOL_NAMES[part] for part in subjects(layout.ARRIVED)})
        self.emptied.update(set(subjects(layout.TOOK)))
        self.two_gums += len(subjects(layout.TOOK)) >= 2
        self.checks += bool(subjects(layout.HANDED))
        self.stolen.update(gum for kind, _, gum, _ in turn if kind == layout.HANDED and gum)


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
            f"remembering the symbols wins under {LEAST_MEMORY_WINS:.0%} of games": (
                self.memory_wins is None or self.memory_wins >= LEAST_MEMORY_WINS
            ),
        }
        return [miss for miss, met in aims.items() if not met]


@dataclass(frozen=True)
class Pace:
    """How a game between two normal robots goes. Shares are of all turns."""

    spinner: str
    checks: float
    stolen: int  # how many of the colours were ever handed over
    two_gums: float
    turns: float  # each, in a game

    def cells(self) -> list[str]:
        checks, two_gums = f"{self.checks:.1%}", f"{self.two_gums:.1%}"
        return [self.spinner, checks, str(self.stolen), two_gums, f"{self.turns:.1f}"]

    def misses(self) -> list[str]:
        """Each aim for a first machine that this falls short of."""
        aims = {
            f"checks do not end {FEWEST_CHECKS:.0%} to {MOST_CHECKS:.0%} of turns": (
                FEWEST_CHECKS <= self.checks <= MOST_CHECKS
            ),
            "some colours are never stolen": self.stolen == layout.COLOURS,
            f"under {LEAST_TWO_GUMS:.0%} of turns take two gums or more": (
                self.two_gums >= LEAST_TWO_GUMS
            ),
            f"a game does not take {FEWEST_TURNS} to {MOST_TURNS} turns each": (
                FEWEST_TURNS <= self.turns <= MOST_TURNS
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


def measure_pace(options: Mapping[str, Any], games: int, on_game: Callable[[], object]) -> Pace:
    sample = Sample(Tally(2))
    for seed in range(games):
        sample.play_robots(seed, options)
        on_game()
    return Pace(
        spinner=options["spinner"],
        checks=sample.checks / sample.turns,
        stolen=len(sample.stolen),
        two_gums=sample.two_gums / sample.turns,
        turns=sample.turns / games / 2,
    )


def report(rows: Sequence[Row]) -> Iterator[str]:
    """The lines of a Markdown table, and then of a verdict."""
    yield from _table(FAIRNESS_HEADINGS, [row.cells() for row in rows])
    margin = max(row.margin for row in rows)
    yield f"A win rate is good to about {100 * margin:.1f} points (95%)."
    misses = [f"{row.spinner}, {row.players} players: {m}." for row in rows for m in row.misses()]
    yield from misses or ["Every aim is met."]


def report_pace(paces: Sequence[Pace]) -> Iterator[str]:
    yield from ("Between two normal robots:", "")
    yield from _table(PACE_HEADINGS, [pace.cells() for pace in paces])
    misses: dict[str, list[str]] = {}
    for pace in paces:
        for miss in pace.misses():
            misses.setdefault(miss, []).append(pace.spinner)
    yield "As a first machine, it " + ("falls short:" if misses else "meets every aim.")
    yield from (f"{', '.join(spinners)}: {miss}." for miss, spinners in misses.items())


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for cells in (headings, ["-" * width for width in widths], *rows):
        yield "| " + " | ".join(map(str.ljust, cells, widths)) + " |"
    yield ""
