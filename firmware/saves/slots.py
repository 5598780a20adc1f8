"""Where games are saved. A slot is a name, and the three files that a session keeps under it."""

from firmware.saves import storage
from shared_rules.registry import GAMES

FORMAT = 3
FIELDS_FROM = 2  # the first format that is a row of fields
IDENTITY = "<IB"  # what SLOT.sav begins with: the game's number and its mode
# What a position begins with: the checksum of the SLOT.sav that it belongs to, the tips still
# owed, how many moves SLOT.moves holds, their checksum, its flags, and a solo game's score.
COUNTS = "<IIIIBH"

# A session's mode: how its game was begun.
AT_THE_TABLE = 0
TUTORIAL = 1
ON_THE_LADDER = 2
FIRST_TRY = 3  # at a solo game, which then has tips


def slot_of(game_id: str, is_solo: bool = False) -> str:
    """Each game has one save for the family, and one for a player alone."""
    return game_id + "-solo" if is_solo else game_id


def game_of(slot: str) -> str:
    return slot.split("-")[0]


def saved() -> list[str]:
    every = [slot_of(game_id, is_solo) for is_solo in (False, True) for game_id in GAMES]
    return [slot for slot in every if exists(slot)]


def head_file(slot: str) -> str:
    return slot + ".sav"


def position_file(slot: str) -> str:
    return "now/" + slot + ".sav"


def moves_file(slot: str) -> str:
    return slot + ".moves"


def files(slot: str) -> tuple[str, str, str]:
    """Without the first, the others mean nothing."""
    return head_file(slot), position_file(slot), moves_file(slot)


def exists(slot: str) -> bool:
    return storage.exists(head_file(slot))


def remove(slot: str) -> None:
    for name in files(slot):
        storage.remove(name)
        if storage.exists(name):
            return


def set_aside(slot: str) -> None:
    for name in files(slot):
        if name in storage.untouchable:
            return
        storage.set_aside(name)
