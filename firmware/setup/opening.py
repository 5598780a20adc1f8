"""Opens a game's session: the saved one, or a new one in its place."""

import os

from firmware.names import words
from firmware.saves import people, slots, storage
from firmware.saves.resuming import resume
from firmware.saves.session import ALL_LESSONS, NO_MOVE, Session
from firmware.ui.entry import BY_LOT, entry_of
from shared_rules import registry
from shared_rules.game import NOBODY
from shared_rules.generator import Generator
from shared_rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.saves.people import Family
    from firmware.saves.seats import Player
    from firmware.saves.storage import Warn
    from shared_rules.game import Options

SEED_SIZE = 3
NUMBERS = 1 << 32


def open_session(slot: str, new_game: "Any", achievements: "Any", app: "App") -> "Session | None":
    """`new_game` is empty, or the last arguments of `_begin`."""
    warn = app.warn
    family = people.read(warn)
    session = resume(slot, warn)  # it sets an unreadable one aside
    note = achievements.note if achievements else None
    if session and new_game:
        session.note_achievements = note
        if not _credit(session, family, achievements, warn):
            storage.untouchable.append(slots.head_file(slot))  # so the new game is not saved
    if new_game:
        # Its number differs from those of the slot's saved game and its counted one.
        number = (family.counted.get(slot, (0,))[0] + 1) % NUMBERS
        number = (number + bool(session and session.number == number)) % NUMBERS
        session = None  # the heap need not hold both
        session = _begin(app, slots.game_of(slot), family, *new_game)
        session.number = number
        session.store()
    if session:
        if not session.is_stored:  # a new game, or one of an old format
            warn(words("ui.flash_full"))
        session.note_achievements = note
        for seat in session.seats:
            if not family.find(seat.id):
                seat.id = None  # someone who has been deleted plays on as a guest
    return session


def _credit(old: Session, family: "Family", achievements: "Any", warn: "Warn") -> bool:
    """A game that is thrown away keeps its result, or its solo best. False if the flash is full."""
    from firmware.saves import outcome

    if old.last_move != NO_MOVE:
        old.play(old.last_move)
    if old.match.game.to_move() == NOBODY:
        list(outcome.Outcome(old, entry_of(old.match.game_id), achievements, warn).store())
        return people.peek().counted.get(old.slot, (None,))[0] == old.number
    if len(old.seats) == 1 and old.match.game.score():
        outcome.keep_best(old, family)
        return family.store()
    return True


def _begin(
    app: "App",
    game_id: str,
    family: "Family",
    players: "list[Player]",
    options: "Options",
    mode: int = slots.AT_THE_TABLE,
    is_rematch: bool = False,
) -> Session:
    if is_rematch:
        from firmware.setup.model import Setup

        options = Setup(app, game_id).renewed(players, options, mode == slots.AT_THE_TABLE)
    has_tips = mode in (slots.TUTORIAL, slots.FIRST_TRY)
    seed = int.from_bytes(os.urandom(SEED_SIZE), "little")
    seed = entry_of(game_id).tutorial.seed if mode == slots.TUTORIAL else seed
    options = _settled(game_id, options, len(players), seed)
    match = Match(game_id, [level for level, _ in players], seed, options)
    session = Session(match, people.seats_for(players, family), ALL_LESSONS if has_tips else 0)
    session.mode = mode
    return session


def _settled(game_id: str, wanted: "Options", players: int, seed: int) -> "Options":
    """The options that the rules offer, with lots drawn and a maker's tables if none are named."""
    lots = Generator(seed + 1)  # the game's own numbers must not follow from these
    options: Options = {}
    for name, default, choices in registry.options(game_id):
        value = wanted.get(name)
        if choices is None:
            options[name] = value or _deployed_tables(name)
        elif value == BY_LOT:
            options[name] = choices[lots.below(players if name == "first" else len(choices))]
        elif value is not None and (default == () or value in choices):
            options[name] = value
    return options


def _deployed_tables(name: str) -> "bytes | None":
    try:
        with open("/pocketgames/" + name + ".bin", "rb") as file:
            return file.read()
    except OSError:
        return None  # the game has its own
