"""Loads code by name. Code leaves the heap with the screen or the task that loaded it."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

OURS = ("firmware.", "shared_rules.")


def load(name: str) -> "Any":
    """The module `firmware.NAME`."""
    return __import__("firmware." + name, None, None, ("__name__",))


def loaded() -> tuple[str, ...]:
    return tuple(sys.modules)


def briefly(task: "Callable[..., Any]", *arguments: "Any") -> "Any":
    """Do a task, and forget the code that it loaded. Whatever the result uses of that lives on."""
    before = loaded()
    result = task(*arguments)
    _forget_since(before)
    return result


def unload_since(before: tuple[str, ...], emptied: "str | tuple[str, ...]" = OURS) -> None:
    """Forget the modules that `loaded` did not list then, and empty those whose names begin so.

    Machine code and pixels hold words that look like addresses, and the collector keeps what they
    point at. Through its module's names, one such function would keep all the others. Emptying
    allocates nothing, so it also makes room in a heap that is full.
    """
    for name in sys.modules:
        if name not in before and name.startswith(emptied):
            sys.modules[name].__dict__.clear()
    _forget_since(before)


def forget(name: str) -> None:
    sys.modules.pop(name, None)
    parent, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(parent), child):
        delattr(sys.modules[parent], child)


def _forget_since(before: tuple[str, ...]) -> None:
    for name in loaded():
        if name not in before and name.startswith(OURS):
            forget(name)
