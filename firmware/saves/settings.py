"""The settings, each game's last set-up and the tally of wins: one JSON object in one file."""

import json

from firmware.names import words
from firmware.saves import loader, storage
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

NAME = "settings.sav"
LANGUAGES = 2  # English, German
BRIGHTEST = 4
SPEEDS = 3
CHOICES = (  # each setting's name, default and number of choices
    ("language", 0, LANGUAGES),
    ("muted", 0, 2),
    ("brightness", BRIGHTEST - 1, BRIGHTEST + 1),
    ("pace", 1, SPEEDS),
)


def take(app: "App") -> None:
    """Give the app its settings. It keeps only those; menus read the rest when they need it."""
    stored = read()
    app.settings = {name: stored[name] for name, _, _ in CHOICES}


def store(app: "App", changes: "dict[str, Any]") -> None:
    """Store the app's settings and `changes`, if that alters the file."""
    stored = read()
    fresh = dict(stored)
    fresh.update(app.settings)
    fresh.update(changes)
    if fresh != stored and not storage.store(NAME, json.dumps(fresh).encode()):
        storage.notices.append(words("ui.flash_full"))


def read() -> "dict[str, Any]":
    """Everything stored. A game's keys are "ID.setup", "ID.wins", "ID.best" and "ID.counted"."""
    return loader.load(NAME, _parse) or _parse(b"{}")


def _parse(content: bytes) -> "dict[str, Any]":
    stored = json.loads(content)
    if not isinstance(stored, dict):
        raise ValueError("not settings")
    for name, default, choices in CHOICES:
        if not _is_count(stored.setdefault(name, default), choices):
            raise ValueError(name)
    for name, value in stored.items():
        kind = name.split(".")[-1]
        if kind == "wins":
            is_good = isinstance(value, list) and len(value) == MAX_PLAYERS
            is_good = is_good and all(_is_count(wins) for wins in value)
        elif kind == "setup":
            is_good = isinstance(value, dict)
        else:
            is_good = kind != "best" or _is_count(value)
        if not is_good:
            raise ValueError(name)
    return stored


def _is_count(value: "Any", limit: int = 1_000_000) -> bool:
    return isinstance(value, int) and 0 <= value < limit
