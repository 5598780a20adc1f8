"""Turns the tables of a machine file into a Machine, refusing wrong shapes and unknown names."""

import re
from collections.abc import Sequence
from typing import Any

from host_tools.errors import UserError, brief, suggest
from host_tools.machine.model import PIPE_COLOURS, PIPE_PATTERNS, Machine, Pipe, Point, Slot
from host_tools.textfiles import check_keys
from shared_rules.gumgum import layout
from shared_rules.gumgum.notation import GUM_NAMES, SYMBOL_NAMES

SLOT_PITCH = 22
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PARTS = SYMBOL_NAMES[layout.GEAR :]
COLOURS = GUM_NAMES[layout.RED : layout.LID]
KEYS = ("format", "slider", "stores", "switches", *PARTS)


def read(document: dict[str, Any]) -> Machine:
    """`document` has all of KEYS."""
    slots = _slots(document["stores"])

    sites, pipes = [], []
    numbers = [str(number + 1) for number in range(layout.SWITCHES)]
    check_keys(document["switches"], "[switches]", numbers)
    for number in numbers:
        switch, where = document["switches"][number], f"switch {number}"
        check_keys(switch, where, ["at", "left", "right"])
        sites.append(_point(switch["at"], where))
        for side in ("left", "right"):
            pipes.append(_pipe(switch[side], f"the {side} pipe of {where}", sites[-1], slots))

    parts, kettles = {}, {}
    for part, name in enumerate(PARTS, layout.GEAR):
        table = document[name]
        if part <= layout.FLAME:
            check_keys(table, name, ["at", "pipe"])
            pipes.append(
                _pipe(table["pipe"], f"the pipe of the {name}", _point(table["at"], name), slots)
            )
        elif part <= layout.BLUE_KETTLE:
            check_keys(table, name, ["at", "printed", "inlay"])
            kettles[part] = tuple(
                _kettle_face(table[face], f"{name}, {face}") for face in ("printed", "inlay")
            )
        else:
            check_keys(table, name, ["at", "symbols"] if part == layout.CROSS_SWITCH else ["at"])
        parts[part] = _point(table["at"], name)

    where = "cross_switch, symbols"
    corners = _list(document["cross_switch"]["symbols"], where, [4])
    cross = tuple(layout.GEAR + _index(symbol, where, PARTS) for symbol in corners)
    slider = _slider(document["slider"])
    return Machine(slots, tuple(pipes), tuple(sites), parts, slider, kettles, cross)


def _name(value: Any, where: str) -> str:
    """A name in lower case, with spaces and hyphens as underscores."""
    if not isinstance(value, str):
        raise UserError(f"{where}: {brief(value)} is not a name. Write a name in quotes.")
    return re.sub(r"[\s_-]+", "_", value.strip().lower())


def _index(value: Any, where: str, known: Sequence[str]) -> int:
    name = _name(value, where)
    if name not in known:
        raise UserError(f"{where}: the name {brief(value)} is unknown here. {suggest(name, known)}")
    return known.index(name)


def _list(value: Any, where: str, sizes: Sequence[int]) -> list[Any]:
    if not isinstance(value, list) or len(value) not in sizes:
        count = sizes[0] if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
        raise UserError(f"{where}: must be a list of {count} entries, in square brackets.")
    return value


def _point(value: Any, where: str) -> Point:
    if isinstance(value, list) and [type(number) for number in value] == [int, int]:
        x, y = value
        if x % 2 == y % 2 == 0 and 0 <= x < layout.MAP_WIDTH and 0 <= y < layout.MAP_HEIGHT:
            return x, y
    raise UserError(
        f"{where}: {brief(value)} is no place on the map. Write [x, y] in even numbers, "
        f"with x under {layout.MAP_WIDTH} and y under {layout.MAP_HEIGHT}."
    )


def _faces(table: dict[str, Any], where: str) -> dict[str, Any]:
    first, second = _list(table["inlays"], f"{where}, inlays", [2])
    return {
        f"{where}, printed": table["printed"],
        f"{where}, inlay 1": first,
        f"{where}, inlay 2": second,
    }


def _slider(table: Any) -> tuple[tuple[int, ...], ...]:
    check_keys(table, "slider", ["printed", "inlays"])
    faces = _faces(table, "slider")
    for where, face in faces.items():
        numbers = [n for n in _list(face, where, [layout.SWITCHES]) if type(n) is int]
        for number in range(1, layout.SWITCHES + 1):
            if number not in numbers:
                raise UserError(
                    f"{where}: switch {number} can never be reached. Use each of 1 to 5 once."
                )
    return tuple(tuple(face) for face in faces.values())


def _slots(stores: Any) -> tuple[Slot, ...]:
    if not isinstance(stores, dict):
        raise UserError("stores: must be tables such as [stores.top_left].")
    slots: list[Slot] = []
    names: list[str] = []
    for key, table in stores.items():
        where, name = f"store {key}", _name(key, "stores")
        if name in names or re.search(r"_\d+$", name):
            raise UserError(f"{where}: reads as the name of another store or a slot. Rename it.")
        check_keys(table, where, ["at", "runs", "printed", "inlays"])
        x, y = _point(table["at"], where)
        dx, dy = list(DIRECTIONS.values())[_index(table["runs"], where, list(DIRECTIONS))]
        size = len(_list(table["printed"], f"{where}, printed", [3, 4]))
        faces = [
            [_index(symbol, label, SYMBOL_NAMES) for symbol in _list(face, label, [size])]
            for label, face in _faces(table, where).items()
        ]
        for i, symbols in enumerate(zip(*faces, strict=True)):
            place = x + i * dx * SLOT_PITCH, y + i * dy * SLOT_PITCH
            slots.append(Slot(f"{name} {i + 1}", len(names), place, symbols))
        names.append(name)
    if (len(names), len(slots)) != (layout.STORES, layout.SLOTS):
        raise UserError(
            f"stores: there are {len(names)}, with {len(slots)} slots. "
            "Give five stores of three slots and one of four."
        )
    return tuple(slots)


def _pipe(table: Any, where: str, start: Point, slots: Sequence[Slot]) -> Pipe:
    check_keys(table, where, ["colour", "pattern", "through", "to"], ["via"])
    runs: dict[str, list[int]] = {}
    for index, slot in enumerate(slots):
        runs.setdefault(slot.name.split()[0], []).append(index)
        runs[slot.name.replace(" ", "_")] = [index]
    run: list[int] = []
    for entry in _list(table["through"], f"{where}, through", range(layout.RUN)):
        run += list(runs.values())[_index(entry, where, list(runs))]
    if len(run) >= layout.RUN:
        raise UserError(f"{where}: passes {len(run)} slots. Keep to {layout.RUN - 1} or fewer.")
    for index in run:
        if run.count(index) > 1:
            raise UserError(f"{where}: passes slot {slots[index].name} twice. Remove one.")
    via = _list(table.get("via", []), f"{where}, via", range(layout.ROUTE))
    stations = ("nowhere", *SYMBOL_NAMES[layout.GREEN_KETTLE :])
    end = _index(table["to"], where, stations)
    return Pipe(
        name=where,
        start=start,
        slots=tuple(run),
        via=tuple(_point(point, where) for point in via),
        end=SYMBOL_NAMES.index(stations[end]) if end else layout.NOTHING,
        colour=list(PIPE_COLOURS.values())[_index(table["colour"], where, list(PIPE_COLOURS))],
        pattern=_index(table["pattern"], where, PIPE_PATTERNS),
    )


def _kettle_face(face: Any, where: str) -> tuple[int, ...]:
    symbols = []
    for entry in _list(face, where, [4]):
        words = _name(entry, where).split("_")
        if len(words) == 2 and words[1] in COLOURS:
            one, other = sorted(layout.RED + _index(word, where, COLOURS) for word in words)
            if one == other:
                raise UserError(f"{where}: '{entry}' names one colour twice. Name two colours.")
            symbols.append(layout.CHECK + 8 * one + other)
        else:
            try:
                symbols.append(layout.GEAR + _index(entry, where, PARTS))
            except UserError as error:
                hint = f"A quality check is two of {', '.join(COLOURS)}."
                raise UserError(f"{error} {hint}") from None
    return tuple(symbols)
