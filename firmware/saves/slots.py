"""Where games are saved. A slot is a name, and the three files that `games` keeps under it."""

from firmware.saves import storage

in_use = ""  # the slot whose game is open: after an error, it is the suspect


def slot_of(game_id: str, is_solo: bool = False) -> str:
    """Each game has one save for the family, and one for a player alone."""
    return game_id + "-solo" if is_solo else game_id


def game_of(slot: str) -> str:
    return slot.split("-")[0]


def files(slot: str) -> tuple[str, str, str]:
    """Its head, its position and its moves. Without the head, the others mean nothing."""
    return slot + ".sav", "now/" + slot + ".sav", slot + ".moves"


def exists(slot: str) -> bool:
    return storage.exists(files(slot)[0])


def set_aside(slot: str) -> None:
    for name in files(slot):
        if name in storage.untouchable:
            return
        storage.set_aside(name)
