"""Saved games for the chip to go on from, planned on the host, for any game in the registry."""

import ast
import dataclasses
from collections.abc import Iterator
from typing import Any

from firmware.saves.session import ALL_LESSONS
from firmware.ui.entry import BY_LOT
from host_tools import paths
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import MAX_PLAYERS, NOBODY, PERSON, ROBOT8
from shared_rules.match import Match
from shared_rules.unpacking import unpack

_ROUNDS = 4  # enough to take every choice of an option that has four


@dataclasses.dataclass(frozen=True)
class Survey:
    """What some whole games of experts showed, together and alone."""

    excerpts: list[dict[str, bytes]]  # saves, each one move before a kind of event not yet seen
    ending: dict[str, bytes]  # a save, one move before the end of the first game
    largest_state: int


def saved(match: Match, guided: bool = False) -> dict[str, bytes]:
    """The files in which the firmware would save that match."""
    handheld = Handheld()
    handheld.store(match, ALL_LESSONS if guided else 0)
    return _saves_of(handheld)


def other_ways_to_play(game_id: str) -> Iterator[dict[str, bytes]]:
    """The saves of the tutorial and of the solo game, just begun, if the game has them."""
    entry = _entry(game_id)
    launches: list[tuple[Any, ...]] = []
    if lesson := entry.tutorial:
        launches.append((game_id, lesson.seats, lesson.options, True, b"", lesson))
    if entry.solo:
        launches.append((f"{game_id}-solo", [PERSON], entry.solo))
    for launch in launches:
        handheld = Handheld().power_on()
        handheld.app.start("setup.launch", *launch)
        handheld.run(100)
        yield _saves_of(handheld)


def _saves_of(handheld: Handheld) -> dict[str, bytes]:
    return {path: data for path, data in handheld.flash.files.items() if path.startswith("saves/")}


def preferred(game_id: str) -> dict[str, Any]:
    """The options with which the handheld's set-up opens, but for those that are drawn by lot."""
    entry = _entry(game_id)
    wishes = {row.name: row.choices[0].value for row in entry.rows if hasattr(row, "choices")}
    return _without_lots(entry.options_for(wishes | (entry.preferred or {})))


def _entry(game_id: str) -> Any:
    return Handheld().runtime.load(f"firmware.{game_id}.entry").ENTRY


def _without_lots(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value != BY_LOT}


def expert_match(game_id: str, number: int = 0) -> Match:
    """Four of the strongest robots. As `number` rises, options go through their few choices."""
    options = preferred(game_id)
    for name, default, choices in registry.options(game_id):
        if choices is not None and len(choices) <= _ROUNDS and name not in ("solo", "marks"):
            first = list(choices).index(options.get(name, default))
            options[name] = choices[(first + number) % len(choices)]
    return Match(game_id, [ROBOT8] * MAX_PLAYERS, number + 1, options)


def survey(game_id: str) -> Survey:
    describe = registry.notation(game_id).describe
    seen: set[str] = set()
    ending: dict[str, bytes] = {}
    excerpts, largest = [], 0
    matches = [expert_match(game_id, number) for number in range(_ROUNDS)]
    if solo := _entry(game_id).solo:
        matches.append(Match(game_id, [ROBOT8], 1, _without_lots(solo)))
    for match in matches:
        while match.game.to_move() != NOBODY:
            before = match.pack()
            *_, move = match.think()
            kinds = {describe(event)["event"] for event in match.play(move)}
            largest = max(largest, len(match.game.pack()))
            if match.game.to_move() == NOBODY:
                ending = ending or saved(_with_a_person(unpack(before)))
            elif kinds - seen:
                seen |= kinds
                excerpts.append(saved(unpack(before)))
    return Survey(excerpts, ending, largest)


def _with_a_person(match: Match) -> Match:
    """In a seat that has made its last move, so that the album has something to show."""
    seat = (match.game.to_move() + 1) % len(match.seats)
    match.seats[seat] = PERSON
    del match.computers[seat]
    return match


def animation_names(game_id: str) -> Iterator[str]:
    """Every method that a game's screens queue as a step of an animation."""
    sources = sorted((paths.SOURCE / "firmware" / game_id).glob("*.py"))
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    methods = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        match node:
            case ast.Call(
                ast.Attribute(attr="add") | ast.Name("add"), [ast.Attribute(attr=step), _, *_]
            ) | ast.Call(ast.Attribute(attr="hold"), [_, ast.Attribute(attr=step), *_]) if (
                step in methods
            ):
                yield step
