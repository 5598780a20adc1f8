"""The settings and each game's last set-up: one JSON object in one file."""

import json

from firmware.names import languages, words
from firmware.saves import loader, storage
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

NAME = "settings.sav"
FORMAT = 2
BRIGHTEST = 4
SPEEDS = 3
MOST_COUNTED = 1_000_000
CHOICES = (  # each numbered setting's name, default and number of choices
    ("muted", 0, 2),
    ("brightness", BRIGHTEST - 1, BRIGHTEST + 1),
    ("pace", 1, SPEEDS),
)


def take(app: "App") -> None:
    """Give the app its settings. It keeps only those; menus read the rest when they need it."""
    stored = read()
    app.settings = {name: stored[name] for name, _, _ in CHOICES}
    # The app has the language's number, which changes when one is added. The file has its code.
    language = stored.get("language", app.first_language)
    codes = [code for code, _ in languages()]
    if isinstance(language, str):
        language = codes.index(language) if language in codes else 0
    app.settings["language"] = language


def store(app: "App", changes: "dict[str, Any]") -> None:
    """Store the app's settings and `changes`, if that alters the file."""
    stored = read()
    fresh = dict(stored)
    fresh.update(app.settings)
    fresh["language"] = languages()[app.settings["language"]][0]
    fresh.update(changes)
    if fresh != stored and not storage.store(NAME, json.dumps(fresh).encode(), FORMAT):
        storage.notices.append(words("ui.flash_full"))


def read() -> "dict[str, Any]":
    """Everything stored. A game's set-up is "ID.table".

    Format 1 has a number for the language, and "ID.setup", "ID.wins", "ID.best" and "ID.counted".
    Those four stay in the file, and are read until a new set-up or people.sav takes their place.
    """
    return loader.load(NAME, _parse, _parse) or _parse(b"{}")


def _parse(content: bytes) -> "dict[str, Any]":
    stored = json.loads(content)
    if not isinstance(stored, dict):
        raise ValueError("not settings")
    for name, default, choices in CHOICES:
        if not is_count(stored.setdefault(name, default), choices):
            raise ValueError(name)
    for name, value in stored.items():
        kind = name.split(".")[-1]
        if kind == "wins":
            is_good = isinstance(value, list) and len(value) == MAX_PLAYERS
            is_good = is_good and all(is_count(wins) for wins in value)
        elif name == "language":
            is_good = isinstance(value, str) or is_count(value, len(languages()))
        elif kind in ("setup", "table"):
            is_good = isinstance(value, dict)
        else:
            is_good = kind != "best" or is_count(value)
        if not is_good:
            raise ValueError(name)
    return stored


def is_count(value: "Any", limit: int = MOST_COUNTED) -> bool:
    return isinstance(value, int) and 0 <= value < limit
