"""Names that the build replaces with their values, as MicroPython does with `const`.

A misspelt name stops the build, and the handheld never spends memory on a name.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # A viper argument that stays a Python object. The build writes viper's own word, `object`,
    # which would tell a type checker that nothing can be done with it.
    Object = Any


def sprite(name: str) -> int:
    """The first frame of a sheet, "folder.sheet". Add n for frame n."""
    raise NotImplementedError("replaced by the build")


def palette(folder: str) -> int:
    """The palette of a folder of sprites."""
    raise NotImplementedError("replaced by the build")


def words(name: str) -> int:
    """An entry of a folder's words.toml, "folder.key". Add n for the nth entry after it."""
    raise NotImplementedError("replaced by the build")


def tune(notes: str) -> bytes:
    """Notes from C3 to B7, or "-" for a rest, each with its milliseconds: "C5 80 - 40 F#5 120"."""
    raise NotImplementedError("replaced by the build")
