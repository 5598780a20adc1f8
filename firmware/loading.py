"""The one place where code is loaded by name and dropped: at a change of screen or of game.

The heap holds the frame, one menu and one game. Everything else waits in flash.
"""

import sys

from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# These hold nothing that must outlast a screen. All menus are lists, so that code stays.
PASSING = (
    "firmware.menus",
    "firmware.album",
    "firmware.saves.record",
    "firmware.saves.resuming",
    "shared_rules.unpacking",
    "shared_rules.gumgum.assembly",
    "shared_rules.gumgum.machines",
    "shared_rules.gumgum.soundness",
)
LASTING = ("firmware.menus", "firmware.menus.menu", "firmware.menus.parts")


def load(name: str) -> "Any":
    """The module `firmware.NAME`."""
    return __import__("firmware." + name, None, None, ("__name__",))


def drop_menus() -> None:
    """A screen that is still in use keeps its own code alive."""
    for name in _loaded(PASSING):
        if name not in LASTING:
            _forget(name)


def drop_games(but: str = "") -> None:
    for game_id in GAMES:
        if game_id != but:
            unload("firmware." + game_id)
            unload("shared_rules." + game_id)


def drop_play_screen(game_id: str) -> None:
    """The game is over. Its rules stay, for the screens that follow."""
    if "firmware." + game_id + ".play" in sys.modules:
        unload("firmware." + game_id)


def unload(package: str) -> None:
    """Forget a package and its modules, so that the heap gets their code back."""
    for name in _loaded((package,)):
        _forget(name)


def _loaded(packages: tuple[str, ...]) -> list[str]:
    """Their modules, and then the packages themselves."""
    names = []
    for package in packages:
        prefix = package + "."
        names += [name for name in sys.modules if name.startswith(prefix)]
    return sorted(names, reverse=True) + [name for name in packages if name in sys.modules]


def _forget(name: str) -> None:
    del sys.modules[name]
    parent, child = name.rsplit(".", 1)
    if hasattr(sys.modules.get(parent), child):
        delattr(sys.modules[parent], child)
