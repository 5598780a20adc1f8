"""The values of a machine file, each with the place where it stands, so that faults add up."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from host_tools.errors import UserError, brief, suggest
from host_tools.machine.geometry import Point
from host_tools.machine.model import Fault, Key
from host_tools.textfiles import key_faults, plain_name
from shared_rules.gumgum import layout

Value = TypeVar("Value")


@dataclass(frozen=True)
class Field:
    """A value of the file. It is None if it is missing, which its table has then reported."""

    value: Any
    faults: list[Fault]  # of the whole file
    label: str = ""
    key: Key = ()
    place: Point | None = None

    def fault(self, text: str) -> None:
        text = f"{self.label}: {text}" if self.label else text
        self.faults.append(Fault(text, self.key, (self.place,) if self.place else ()))

    def called(self, label: str) -> "Field":
        return replace(self, label=label)

    def standing_at(self, place: Point | None) -> "Field":
        return replace(self, place=place)

    def __getitem__(self, key: str) -> "Field":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        label = f"{self.label}, {key}" if self.label else key
        return replace(self, value=value, label=label, key=(*self.key, key))

    def check_keys(self, required: Iterable[str], optional: Iterable[str] = ()) -> None:
        if self.value is not None:
            for key, text in key_faults(self.value, required, optional):
                replace(self, key=(*self.key, key)).fault(text)

    def read(self, parse: Callable[[Any], Value]) -> Value | None:
        """What `parse` makes of the value, or None if it raises a UserError."""
        try:
            return None if self.value is None else parse(self.value)
        except UserError as error:
            self.fault(str(error))
            return None

    def entries(self, fewest: int, most: int) -> list["Field"]:
        """The entries of a list. One that is too short is filled up with missing ones."""
        values = self.value if isinstance(self.value, list) else []
        if self.value is not None and not (values is self.value and fewest <= len(values) <= most):
            count = fewest if fewest == most else f"{fewest} to {most}"
            self.fault(f"must be a list of {count} entries, in square brackets.")
        return [replace(self, value=v) for v in values[:most] + [None] * (fewest - len(values))]

    def one_of(self, names: Collection[str]) -> str | None:
        return self.read(lambda value: one_of(value, names))


def name(value: Any) -> str:
    if not isinstance(value, str):
        raise UserError(f"{brief(value)} is not a name. Write a name in quotes.")
    return plain_name(value)


def one_of(value: Any, names: Collection[str]) -> str:
    if name(value) not in names:
        raise UserError(f"the name {brief(value)} is unknown here. {suggest(name(value), names)}")
    return name(value)


def point(value: Any) -> Point:
    if isinstance(value, list) and [type(number) for number in value] == [int, int]:
        x, y = value
        if x % 2 == y % 2 == 0 and 0 <= x < layout.MAP_WIDTH and 0 <= y < layout.MAP_HEIGHT:
            return x, y
    raise UserError(
        f"{brief(value)} is no place on the map. Write [x, y] in even numbers, "
        f"with x under {layout.MAP_WIDTH} and y under {layout.MAP_HEIGHT}."
    )
