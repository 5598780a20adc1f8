"""The one error that the command line reports without a traceback."""

import difflib
import errno
import sys
from collections.abc import Iterable
from typing import Any

_CURES = {
    errno.EACCES: "Check its permissions, and close any program that has it open.",
    errno.EPERM: "Check its permissions.",
    errno.EROFS: "Choose a place that is not read-only.",
    errno.ENOSPC: "Make room on the disk, or choose another.",
    errno.EISDIR: "Name a file, not a folder.",
    errno.EEXIST: "A file stands where a folder is needed. Choose another path.",
    errno.ENOTDIR: "A file stands where a folder is needed. Choose another path.",
}


class UserError(Exception):
    """A mistake that the user can mend. The message names the cause and the cure."""


def warn(text: str) -> None:
    """Report what is probably a mistake, and go on."""
    print(f"pocketgames: warning: {text}", file=sys.stderr)


def nearest(wrong: str, known: Iterable[str]) -> str | None:
    """The known name that was probably meant."""
    return next(iter(difflib.get_close_matches(wrong[:80].casefold(), list(known), n=1)), None)


def suggest(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them all."""
    names = list(known)
    near = nearest(wrong, names)
    return f"Did you mean '{near}'?" if near else f"Choose from: {', '.join(names)}."


def brief(value: Any) -> str:
    """A value, cut short enough to quote in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def cure(error: OSError) -> str:
    """What to do about a file that the system refused."""
    return _CURES.get(error.errno or 0, "Check the path.")
