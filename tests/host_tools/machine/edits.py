"""The classic machine's file, for tests to change."""

import copy
import tomllib

from host_tools.machine import PRINTED_FILE
from tests.host_tools.documents import as_toml

TEXT = PRINTED_FILE.read_text()
DOCUMENT = tomllib.loads(TEXT)
CHECKS = ["red blue"] * 4


def edited(document, changes):
    """`changes` maps dotted paths to new values; None removes a key."""
    document = copy.deepcopy(document)
    for path, value in changes.items():
        *parents, last = path.split(".")
        table = document
        for key in parents:
            table = table[key]
        table[last] = value
        if value is None:
            del table[last]
    return document


def plain():
    """The printed pipes with symbols that do not change when the printed ones are tuned."""
    changes = {"cross_switch.symbols": ["gear", "piston", "flame", "conveyor"]}
    for name, store in DOCUMENT["stores"].items():
        face = ["nothing"] * len(store["printed"])
        changes |= {f"stores.{name}.printed": face, f"stores.{name}.inlays": [face, face]}
    for kettle in ("green_kettle", "blue_kettle"):
        changes |= {f"{kettle}.printed": CHECKS, f"{kettle}.inlay": CHECKS}
    return edited(DOCUMENT, changes)


def saved(folder, document):
    path = folder / "mine.toml"
    path.write_text(as_toml(document))
    return path
