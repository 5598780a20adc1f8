"""How long a family waits, in the handheld's own time, over whole games in the simulator."""

import dataclasses
import itertools
import statistics
from collections.abc import Iterator
from typing import Any

from host_tools.bench import scenarios
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import NORMAL, PERSON
from shared_rules.match import Match

GAMES_PLAYED = 2


@dataclasses.dataclass(frozen=True)
class Pace:
    """In seconds, at normal speed and with no press but the person's choices."""

    robots_turn: float  # on average
    own_wait: float  # on average, in all of a person's turn
    longest_wait: float  # with nothing to decide
    shortest_secret: float
    shortest_hurried_secret: float


@dataclasses.dataclass(frozen=True)
class _Frame:
    ms: int
    seat: int
    is_choice: bool
    shows_secret: bool


def measure(game_id: str, games: int = GAMES_PLAYED) -> Pace:
    """A person and three normal robots."""
    frames = [frame for seed in range(games) for frame in _frames(game_id, seed, False)]
    turns = [(seat, _seconds(its)) for seat, its in itertools.groupby(frames, lambda f: f.seat)]
    waits = [_seconds(its) for _, its in itertools.groupby(frames, lambda f: f.is_choice)]
    return Pace(
        statistics.mean(seconds for seat, seconds in turns if seat),
        statistics.mean(seconds for seat, seconds in turns if not seat),
        max(waits),
        _shortest_secret(frames),
        _shortest_secret(list(_frames(game_id, 0, True))),
    )


def _seconds(frames: Iterator[_Frame]) -> float:
    return sum(frame.ms for frame in frames) / 1000


def _shortest_secret(frames: list[_Frame]) -> float:
    holds = itertools.groupby(frames, lambda frame: frame.shows_secret)
    return min((_seconds(its) for secret, its in holds if secret), default=0.0)


def _frames(game_id: str, seed: int, is_hurried: bool) -> Iterator[_Frame]:
    match = Match(game_id, [PERSON, NORMAL, NORMAL, NORMAL], seed, scenarios.varied(game_id))
    handheld = Handheld(files=scenarios.saved(match)).power_on()
    handheld.app.start("setup.launch", game_id)
    while not handheld.screen_name.endswith(".play"):
        handheld.app.step()
    screen = handheld.screen
    screen.draw = lambda: None  # nobody looks, and it is most of the work
    handheld.app.display.send = lambda *_: None
    person = _stand_in(screen, registry.player_class(game_id)(screen.game, 0, NORMAL, seed))
    shows_secret = False
    while handheld.screen is screen:
        timeline, before = screen.timeline, handheld.clock.now
        if screen.is_choosing():
            shows_secret = False
            yield _Frame(0, screen.seat, True, False)
            *_, move = person.think()
            screen.point_at(move)
            screen.commit(move)
        elif is_hurried:
            timeline.hurry()
        handheld.app.step()
        if timeline.is_running():  # between a story's steps, the picture stays as it was
            *_, shows_secret = timeline.steps[timeline.current]
        yield _Frame(handheld.clock.now - before, screen.seat, False, shows_secret)


def _stand_in(screen: Any, robot: Any) -> Any:
    """A robot that makes the person's choices, and so has to be shown every move."""
    script = screen.script

    def watched(events: list[tuple[int, ...]]) -> Any:
        robot.observe(events)
        return script(events)

    screen.script = watched
    return robot
