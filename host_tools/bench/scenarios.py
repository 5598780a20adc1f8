"""Saved games for the chip to go on from, planned on the host, for any game in the registry."""

import ast
import dataclasses
from collections.abc import Iterator
from typing import Any

from host_tools import paths
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import EXPERT, MAX_PLAYERS, NOBODY
from shared_rules.match import Match
from shared_rules.unpacking import unpack

_ROUNDS = 4  # enough to take every choice of an option that has four
_ALL_LESSONS = 0x3FFFFFFF


@dataclasses.dataclass(frozen=True)
class Survey:
    """What some whole games between experts showed."""

    excerpts: list[dict[str, bytes]]  # saves, each one move before a kind of event not yet seen
    endings: list[dict[str, bytes]]  # saves, each one move before the end
    largest_state: int


def saved(match: Match, guided: bool = False) -> dict[str, bytes]:
    """The file in which the firmware would save that match."""
    handheld = Handheld()
    games = handheld.runtime.load("firmware.saves.games")
    games.Sitting(match, untaught=_ALL_LESSONS if guided else 0).store()
    return {path: data for path, data in handheld.flash.files.items() if path.endswith(".sav")}


def expert_match(game_id: str, number: int = 0) -> Match:
    """Four experts. As `number` rises, each option that has few choices goes through them all."""
    options: dict[str, Any] = {}
    for name, default, choices in registry.game_class(game_id).OPTIONS:
        if choices is not None and len(choices) <= _ROUNDS and name != "solo":
            options[name] = choices[(list(choices).index(default) + number) % len(choices)]
    return Match(game_id, [EXPERT] * MAX_PLAYERS, number + 1, options)


def survey(game_id: str) -> Survey:
    describe = registry.notation(game_id).describe
    seen: set[str] = set()
    excerpts, endings, largest = [], [], 0
    for number in range(_ROUNDS):
        match = expert_match(game_id, number)
        while match.game.to_move() != NOBODY:
            before = match.pack()
            *_, move = match.think()
            kinds = {describe(event)["event"] for event in match.play(move)}
            largest = max(largest, len(match.game.pack()))
            if match.game.to_move() == NOBODY:
                endings.append(saved(unpack(before)))
            elif kinds - seen:
                seen |= kinds
                excerpts.append(saved(unpack(before)))
    return Survey(excerpts, endings, largest)


def animation_names(game_id: str) -> Iterator[str]:
    """Every method that a game's screens queue as a step of an animation."""
    for path in sorted((paths.SOURCE / "firmware" / game_id).glob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(
                    ast.Attribute(attr="add") | ast.Name("add"), [ast.Attribute(attr=step), _, *_]
                ):
                    yield step
