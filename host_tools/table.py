"""Takes the values from a table that somebody typed, or says what is wrong with one."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NoReturn

from host_tools.errors import UserError, brief, suggest
from host_tools.textfiles import key_faults, plain_name


class Table:
    """It has all the required keys and no unknown one. `where` leads each message."""

    def __init__(
        self, values: Any, where: str, required: Iterable[str], optional: Iterable[str] = ()
    ) -> None:
        for _, text in key_faults(values, required, optional):
            raise UserError(f"{where}: {text}")
        self.values, self.where = values, where

    def refuse(self, key: str, wanted: str) -> NoReturn:
        raise UserError(f"{self.where}: '{key}' is {brief(self.values[key])}. Make it {wanted}.")

    def typed(self, key: str, kind: type, wanted: str) -> Any:
        """The value, or an empty one of that kind if the key is left out."""
        if type(value := self.values.get(key, kind())) is not kind:
            self.refuse(key, wanted)
        return value

    def flag(self, key: str) -> bool:
        return self.typed(key, bool, "true or false, without quotes")

    def text(self, key: str, pattern: str, wanted: str) -> str:
        if not re.fullmatch(pattern, text := self.typed(key, str, f"{wanted}, in quotes")):
            self.refuse(key, wanted)
        return text

    def number(self, key: str, allowed: Sequence[int], default: int | None = None) -> Any:
        if key not in self.values:
            return default
        wanted = (
            f"a whole number from {allowed[0]} to {allowed[-1]}"
            if isinstance(allowed, range)
            else " or ".join(map(str, allowed))
        )
        if self.typed(key, int, f"{wanted}, without quotes") not in allowed:
            self.refuse(key, wanted)
        return self.values[key]

    def word(self, key: str, known: Collection[str], default: str | None = None) -> Any:
        if key not in self.values:
            return default
        if (word := plain_name(str(self.values[key]))) not in known:
            raise UserError(f"{self.where}: unknown {key} {brief(word)}. {suggest(word, known)}")
        return word

    def entries(self, key: str, most: int, example: str) -> enumerate:
        """A list's entries, numbered from 1."""
        wanted = f"a list of at most {most} entries such as {example}"
        if len(rows := self.typed(key, list, wanted)) > most:
            self.refuse(key, wanted)
        return enumerate(rows, 1)
