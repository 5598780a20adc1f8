"""The settings, and each game's last set-up."""

from firmware.names import languages, words
from firmware.saves import storage
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.saves.storage import Warn

NAME = "settings.sav"
FORMAT = 3
BRIGHTEST = 4
SPEEDS = 3
MOST_COUNTED = 1_000_000
CHOICES = (  # each numbered setting's name, default and number of choices
    ("muted", 0, 2),
    ("brightness", BRIGHTEST - 1, BRIGHTEST + 1),
    ("pace", 1, SPEEDS),
)


class Settings:
    """Only four numbers stay in memory. Whoever needs more calls `read`."""

    def __init__(self, first_language: str, warn: "Warn") -> None:
        self._warn = warn
        self._changes: dict[str, Any] = {}
        stored = self.read()
        self.muted: int = stored["muted"]
        self.brightness: int = stored["brightness"]
        self.pace: int = stored["pace"]
        # A language's number changes when one is added, so the file has its code.
        language = stored.get("language", first_language)
        codes = [code for code, _ in languages()]
        if isinstance(language, str):
            language = codes.index(language) if language in codes else 0
        self.language: int = language

    def read(self) -> "dict[str, Any]":
        """Everything stored. A game's set-up is "ID.table", and its help is "ID.help".

        Format 1 has a number for the language, and "ID.setup", "ID.wins", "ID.best" and
        "ID.counted". Those stay, and are read until a set-up or people.sav takes their place.
        """
        return storage.load(NAME, FORMAT, FORMAT, _parse, self._warn) or _parse(FORMAT, [])

    def change(self, name: str, value: "Any") -> None:
        """The main loop stores it once nothing moves."""
        if hasattr(self, name):
            setattr(self, name, value)
        self._changes[name] = value

    def store(self) -> None:
        if self._changes:
            self._store_changes()

    def _store_changes(self) -> None:
        stored = self.read()
        fresh = dict(stored)
        fresh.update(self._changes)
        fresh["language"] = languages()[self.language][0]
        if fresh != stored and not storage.store(NAME, storage.as_fields(fresh), FORMAT):
            self._warn(words("ui.flash_full"))
        self._changes = {}


def _parse(version: int, fields: list[bytes]) -> "dict[str, Any]":
    stored = storage.as_dictionary(fields)
    for name, default, choices in CHOICES:
        count(stored.setdefault(name, default), choices)
    for name, value in stored.items():
        kind = name.split(".")[-1]
        if kind == "best":
            count(value)
        elif name == "language" and not isinstance(value, str):
            count(value, len(languages()))
        elif (kind == "wins" and len([count(wins) for wins in value]) != MAX_PLAYERS) or (
            kind in ("setup", "table", "help") and not isinstance(value, dict)
        ):
            raise ValueError(name)
    return stored


def count(value: "Any", limit: int = MOST_COUNTED, least: int = 0) -> int:
    """A stored whole number. Raises ValueError for anything else."""
    if not isinstance(value, int) or not least <= value < limit:
        raise ValueError("not a count")
    return value
