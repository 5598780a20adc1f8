"""Whether the display runs on its cautious settings. They are kept by a file being there."""

from firmware.saves import storage

NAME = "cautious.sav"

is_used = False  # since this power-on


def is_kept() -> bool:
    return storage.exists(NAME)


def keep(wanted: bool) -> None:
    if wanted:
        storage.store(NAME, b"")
    else:
        storage.remove(NAME)
