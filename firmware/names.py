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
    """A frame, "folder.sheet.frame"; or a sheet's first, "folder.sheet". Add n for frame n."""
    raise NotImplementedError("replaced by the build")


def palette(folder: str) -> int:
    """The palette of a folder of sprites."""
    raise NotImplementedError("replaced by the build")


def words(name: str) -> int:
    """A text of a folder's words.toml, "folder.key"."""
    raise NotImplementedError("replaced by the build")


def tune(notes: str) -> bytes:
    """Notes from C3 to B7, or "-" for a rest, each with its milliseconds: "C5 80 - 40 F#5 120"."""
    raise NotImplementedError("replaced by the build")


def screen(name: str) -> str:
    """What `App.open` takes: "folder.module", which must have a SCREEN."""
    raise NotImplementedError("replaced by the build")


def languages() -> tuple[tuple[str, str], ...]:
    """Each language's code and its own name, in the order of their numbers."""
    raise NotImplementedError("replaced by the build")


def build_name() -> str:
    """The version, and a digest of the source."""
    raise NotImplementedError("replaced by the build")
