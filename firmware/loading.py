"""The one place where code is loaded by name and dropped: at a change of screen or of game.

The heap holds the main loop with its drivers, and either the menus or one game. Everything else
waits in flash. The screens and the rules that `clear` drops are emptied, and cannot run again. Any
other module that is dropped while something of it is in use stays alive until that is let go.

A game's code stays for as long as it is played, but for a module or package that says
`ONLY_SETS_UP = True`. Import such a one inside the function that needs it.
"""

import gc
import sys

from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# What a game needs from its start to its ranking, beside its rules.
SITTING = (
    "firmware.saves.games",
    "firmware.saves.missed",
    "firmware.ui.cast",
    "firmware.ui.guard",
    "firmware.ui.sounds",
)
TIGHT_BYTES = 16384
_SCREENS = ["firmware." + package for package in ("menus", "album") + GAMES]
_RULES = ["shared_rules." + game_id for game_id in GAMES]


def load(name: str) -> "Any":
    """The module `firmware.NAME`."""
    return __import__("firmware." + name, None, None, ("__name__",))


def tightly(work: "Callable[..., Any]", *arguments: "Any") -> "Any":
    """Collect often during `work`, so that what it keeps lies together and leaves one large gap.

    That is slow, and only a game needs it: on a Pico W, it takes most of the heap.
    """
    usual = gc.threshold()
    gc.threshold(TIGHT_BYTES)
    try:
        return work(*arguments)
    finally:
        gc.threshold(usual)


class Loader:
    def __init__(self) -> None:
        """What is loaded by now stays."""
        self._resident = _loaded()
        self._menu = ""
        self.has_play_screen = False

    def menu(self, name: str) -> "Any":
        """The module of a screen, in place of the last one's. What menus share stays."""
        if self._menu != "firmware." + name and self._menu in sys.modules:
            _drop([self._menu])
        self._menu = "firmware." + name
        return load(name)

    def play(self, game_id: str, *arguments: "Any") -> "Any":
        """A game's play screen, made from `arguments`, in place of all the menus."""
        unload("firmware." + game_id)  # whose tally is in use, and so must not be emptied
        self.clear(game_id)
        drop_what_only_sets_up()
        self.has_play_screen = True
        screen = load(game_id + ".play").SCREEN(*arguments)
        drop_what_only_sets_up()
        return screen

    def clear(self, game_id: str = "") -> None:
        """Drop all that need not stay, but for what a match of that game needs."""
        self.has_play_screen = False
        spare = [name for name in _loaded() if name not in self._resident]
        if game_id:
            others = ["shared_rules." + other for other in GAMES if other != game_id]
            unused = ["firmware"] + others
            spare = [name for name in _within(unused, spare) if name not in SITTING]
        # On CPython, a script may still be looking at the game that has been left.
        unwanted = _SCREENS + _RULES if sys.implementation.name == "micropython" else _SCREENS
        emptied = [sys.modules[name] for name in _within(unwanted, spare)]
        _drop(spare)
        # Machine code and pixels hold words that look like addresses, and the collector keeps
        # what they point at. Through its module's names, one such function would keep them all.
        for module in emptied:
            module.__dict__.clear()


def unload(package: str) -> None:
    """Forget a package and its modules, so that the heap gets their code back."""
    _drop(_within([package], _loaded()))


def drop_what_only_sets_up() -> None:
    names = _loaded()
    _drop(_within([name for name in names if hasattr(sys.modules[name], "ONLY_SETS_UP")], names))


def _loaded() -> list[str]:
    return [name for name in sys.modules if name.startswith(("firmware.", "shared_rules."))]


def _within(packages: list[str], names: list[str]) -> list[str]:
    inside = tuple([package + "." for package in packages])
    return [name for name in names if name in packages or name.startswith(inside)]


def _drop(names: list[str]) -> None:
    for name in names:
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)
