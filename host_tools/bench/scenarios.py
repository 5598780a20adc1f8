"""Saves for the chip to go on from, and ways through its menus, all planned in the simulator."""

import ast
import dataclasses
import functools
from collections.abc import Iterator
from typing import Any

from firmware.saves import slots
from firmware.saves.achievements import MONSTERS
from firmware.saves.people import LONGEST_NAME, MOST_PEOPLE, solo_kind
from firmware.saves.seats import FIGURES, NO_ONE, SNACK_SIZE
from firmware.saves.session import ALL_LESSONS
from firmware.ui.entry import BY_LOT
from host_tools import paths
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import MAX_PLAYERS, NOBODY, PERSON, ROBOT1, ROBOT8
from shared_rules.match import Match
from shared_rules.packing import unpack

Files = dict[str, bytes]
Way = tuple[str | int, ...]  # the spots to choose: each by its key if that is text, or its number

LOADING_SCREEN = "setup.launch"
BUSIEST = 1  # of `varied`: GumGum's maintenance face, which has the most scenes
_ROUNDS = 4  # enough to take every choice of an option that has four


@dataclasses.dataclass(frozen=True)
class Survey:
    """What some whole games of experts showed, together and alone."""

    excerpts: list[Files]  # saves, each one move before a kind of event not yet seen
    largest_state: int


@functools.cache
def large_family() -> Files:
    """Eight people who have played a lot. The first two lack one monster, which any game earns."""
    handheld = Handheld().power_on()
    handheld.app.settings.change("language", 0)
    handheld.app.settings.store()
    family = handheld.runtime.load("firmware.saves.people").read(print)
    for figure in FIGURES[len(family.people) : MOST_PEOPLE]:
        family.add(figure)
    for person in family.people:
        person.name = f"{person.id}Zoë-Amélie-Eva"[:LONGEST_NAME]
        person.snack, person.monsters = "5a" * SNACK_SIZE, list(range(person.id < 2, MONSTERS))
        for game_id in registry.GAMES:
            results = person.results(game_id)
            results.played, results.wins, results.memory = 1234, 321, 100
            results.beaten = list(range(ROBOT1, ROBOT8 + 1))
            results.bests[solo_kind(entry_of(game_id).solo or {})] = 12
    family.store()
    return _saves_of(handheld)


def saved(match: Match, guided: bool = False) -> Files:
    """The files in which the firmware would save that match for the large family."""
    handheld = Handheld(files=large_family())
    handheld.store(match, ALL_LESSONS if guided else 0)
    return _saves_of(handheld)


def other_ways_to_play(game_id: str) -> Iterator[Files]:
    """The saves of the tutorial, the solo game and Together, just begun, if the game has them."""
    entry, person, robot = entry_of(game_id), (PERSON, 0), (ROBOT1, NO_ONE)
    for players, options, mode in (
        ([person, robot], entry.tutorial.options, slots.TUTORIAL),
        ([person], entry.solo, slots.FIRST_TRY),
        ([person, robot], entry.together, slots.AT_THE_TABLE),
    ):
        if options is not None:
            handheld = Handheld(files=large_family()).power_on()
            slot = slots.slot_of(game_id, len(players) == 1)
            handheld.app.start(LOADING_SCREEN, slot, players, options, mode)
            handheld.app.screen.act()
            yield _saves_of(handheld)


def _saves_of(handheld: Handheld) -> Files:
    return {path: data for path, data in handheld.flash.files.items() if path.startswith("saves/")}


@functools.cache
def ways() -> dict[Way, str]:
    """From the large family's title, a shortest way to each menu, once for each game it serves."""
    handheld = Handheld(files=large_family()).power_on()
    app, files = handheld.app, dict(handheld.flash.files)
    found: dict[Way, str] = {}
    seen, waiting = {(LOADING_SCREEN, game_id) for game_id in registry.GAMES}, list[Way]([()])
    for way in waiting:
        app.settings.store()
        handheld.flash.files = dict(files)
        app.start_over(app.home)
        app.change_screen()
        for step in way:
            keys = [spot.key for spot in app.screen.spots]
            app.screen.aim(keys.index(step) if isinstance(step, str) else step)
            app.screen.confirm()
            app.change_screen()
        place = handheld.screen_name, next((key for key in way if key in registry.GAMES), "")
        if place not in seen:
            seen.add(place)
            found[way] = handheld.screen_name
            keys = [spot.key for spot in app.screen.spots]
            waiting += [(*way, key if type(key) is str else n) for n, key in enumerate(keys)]
    return found


@functools.cache
def entry_of(game_id: str) -> Any:
    return Handheld().runtime.load(f"firmware.{game_id}.entry").ENTRY


def _without_lots(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value != BY_LOT}


def varied(game_id: str, number: int = 0) -> dict[str, Any]:
    """The options with which the handheld's set-up opens, but for those that are drawn by lot.

    As `number` rises, each row of the set-up that has few choices goes through them all.
    """
    entry = entry_of(game_id)
    options = {
        row.name: row.choices[number % len(row.choices) * (len(row.choices) <= _ROUNDS)].value
        for row in entry.rows
        if row.choices
    }
    return _without_lots(entry.options_for(options))


def expert_match(game_id: str, number: int = 0) -> Match:
    """Four of the strongest robots."""
    return Match(game_id, [ROBOT8] * MAX_PLAYERS, number + 1, varied(game_id, number))


@functools.cache
def survey(game_id: str) -> Survey:
    describe = registry.notation(game_id).describe
    seen: set[str] = set()
    excerpts, largest = [], 0
    matches = [expert_match(game_id, number) for number in range(_ROUNDS)]
    if most := registry.largest_head_start(game_id, {}):
        matches.append(Match(game_id, [ROBOT8] * 2, 1, {"head_starts": [most // 8, 0]}))
    if solo := entry_of(game_id).solo:
        matches.append(Match(game_id, [ROBOT8], 1, _without_lots(solo)))
    for match in matches:
        while match.game.to_move() != NOBODY:
            before = match.pack()
            *_, move = match.think()
            kinds = {describe(event)["event"] for event in match.play(move)}
            largest = max(largest, len(match.game.pack()))
            if kinds - seen and match.game.to_move() != NOBODY:
                seen |= kinds
                excerpts.append(saved(unpack(before)))
    return Survey(excerpts, largest)


@functools.cache
def ending(game_id: str) -> Files:
    """A save, one move before the end. A person has a seat, so that the album has news."""
    match = expert_match(game_id, BUSIEST)
    while match.game.to_move() != NOBODY:
        before = match.pack()
        *_, move = match.think()
        match.play(move)
    match = unpack(before)
    seat = int(match.game.to_move() == 0)
    match.seats[seat] = PERSON
    del match.computers[seat]
    return saved(match)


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
