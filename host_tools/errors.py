"""The one error that the command line reports without a traceback."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A mistake that the user can mend. The message names the cause and the cure."""


def suggest(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them all."""
    names = list(known)
    near = difflib.get_close_matches(wrong.casefold(), names, n=1)
    return f"Did you mean '{near[0]}'?" if near else f"Choose from: {', '.join(names)}."
