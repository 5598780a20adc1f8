"""Seats a player from a user's Python file, and reports its errors by the user's line."""

import contextlib
import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from host_tools import textfiles
from host_tools.errors import UserError, brief
from host_tools.selfplay import Event
from shared_rules.game import Player

SIZE_LIMIT = 256 * 1024
MOST_STEPS = 1_000_000  # of thinking about one move


def load(path: Path) -> Callable[..., Player]:
    """What makes the file's PLAYER, called like a subclass of Player."""
    source = textfiles.read_text(path, SIZE_LIMIT)
    names: dict[str, Any] = {"__name__": __name__, "__file__": str(path)}
    with _blaming(path):
        exec(compile(source, str(path), "exec"), names)
    kind = names.get("PLAYER")
    if not inspect.isclass(kind) or not issubclass(kind, Player):
        raise UserError(f"{path}: needs `PLAYER = MyRobot`, naming a subclass of Player. Add it.")
    for method in ("observe", "think"):
        if not inspect.isfunction(getattr(kind, method, None)):
            raise UserError(f"{path}: {kind.__name__} has no method {method}. Add it.")
    return partial(_UsersPlayer, path, kind)


@contextlib.contextmanager
def _blaming(path: Path, line: int = 1) -> Iterator[None]:
    """Name the last line of the file that an error passed through, or else `line`."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [line, *(frame.lineno for frame in frames if frame.filename == str(path))]
        cause = str(error)
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines, cause = [error.lineno], error.msg
        raise UserError(f"{path}, line {lines[-1]}: {type(error).__name__}: {cause}") from None


class _UsersPlayer(Player):
    def __init__(self, path: Path, kind: type[Player], game: Any, *arguments: int) -> None:
        super().__init__(game, *arguments)
        self._path, self._kind = path, kind
        with self._running("__init__"):
            self._player = kind(game, *arguments)

    def _running(self, method: str) -> contextlib.AbstractContextManager[None]:
        code = getattr(self._kind, method).__code__
        is_own = code.co_filename == str(self._path)  # and not inherited
        return _blaming(self._path, code.co_firstlineno if is_own else 1)

    def observe(self, events: list[Event]) -> None:
        with self._running("observe"):
            self._player.observe(list(events))

    def think(self) -> Iterator[int]:
        with self._running("think"):
            steps, move, legal = self._player.think(), None, self.game.legal_moves()
            if not isinstance(steps, Iterator):
                raise TypeError("think must yield its move, and not return it.")
            for count, move in enumerate(steps):  # noqa: B007
                if count == MOST_STEPS:
                    raise RuntimeError("think does not end. Yield the move last, and stop.")
            if type(move) is not int or move not in legal:
                raise ValueError(f"think chose {brief(move)}, but the legal moves are {legal}.")
        yield move
