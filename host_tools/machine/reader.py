"""Turns the tables of a machine file into a Machine, noting every wrong shape and unknown name."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from host_tools.errors import UserError, brief
from host_tools.machine import fields
from host_tools.machine.fields import Field
from host_tools.machine.model import (
    FACE_NAMES,
    PIPE_COLOURS,
    PIPE_PATTERNS,
    STARTERS,
    UNKNOWN,
    Fault,
    Machine,
    Pipe,
    Point,
    Slot,
)
from shared_rules.gumgum import layout, tables
from shared_rules.gumgum.notation import GUM_NAMES, SYMBOL_NAMES

FORMAT = 2
SLOT_PITCH = 22
MOST_STORES_READ = 8  # enough to show which are too many

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SYMBOLS = {SYMBOL_NAMES[symbol]: symbol for symbol in range(layout.SPINNER + 1)}
PARTS = {name: symbol for name, symbol in SYMBOLS.items() if symbol != layout.NOTHING}
ENDS = {"nowhere": layout.NOTHING} | {n: part for n, part in PARTS.items() if part not in STARTERS}
COLOURS = {GUM_NAMES[gum]: gum for gum in range(layout.RED, layout.LID)}
PATTERNS = {name: index for index, name in enumerate(PIPE_PATTERNS)}
KETTLES = (layout.GREEN_KETTLE, layout.BLUE_KETTLE)


def read(document: dict[str, Any] | None) -> tuple[Machine, list[Fault]]:
    """The machine as far as it can be read, and why no further. None gives an empty one."""
    file = Field(document, [])
    file.check_keys(["slider", "stores", "switches", *PARTS], ["format", "meters"])
    numbers = _slider(file["slider"])
    stores, slots = _stores(file["stores"])

    sites, pipes = [], []
    switches = [str(site + 1) for site in range(layout.SWITCHES)]
    file["switches"].check_keys(switches)
    for number in switches:
        switch = _placed(file["switches"][number].called(f"switch {number}"), ["left", "right"])
        sites.append(switch.place)
        for side in ("left", "right"):
            pipes.append(_pipe(switch[side].called(f"the {side} pipe of switch {number}"), slots))

    parts = {}
    for name, part in PARTS.items():
        if part in STARTERS:
            parts[part] = _placed(file[name], ["pipe"])
            pipes.append(_pipe(parts[part]["pipe"].called(f"the pipe of the {name}"), slots))
        elif part in KETTLES:
            parts[part] = _placed(file[name], ["printed", "inlay"])
        elif part == layout.CROSS_SWITCH:
            parts[part] = _placed(file[name], ["symbols"])
        else:
            parts[part] = _placed(file[name], [], ["inspection"] if part == layout.SPINNER else [])

    meters, inspection = file["meters"], parts[layout.SPINNER]["inspection"]
    for field in (meters, inspection):
        if field.value is not None and file["format"].value == 1:
            field.fault("needs format = 2. Set that at the top.")
    meters.check_keys([], tables.METERS)
    machine = Machine(
        stores=stores,
        slots=slots,
        pipes=tuple(pipes),
        sites=tuple(sites),
        parts={part: field.place for part, field in parts.items()},
        numbers=numbers,
        kettles={
            kettle: tuple(_kettle_face(parts[kettle][face]) for face in ("printed", "inlay"))
            for kettle in KETTLES
        },
        cross=_symbols(parts[layout.CROSS_SWITCH]["symbols"].entries(4, 4), PARTS),
        meters={name: meters[name].read(_meter) or usual for name, usual in tables.METERS.items()},
        inspections=_inspections(inspection),
    )
    return machine, list(dict.fromkeys(file.faults))


def _placed(table: Field, required: Sequence[str], optional: Sequence[str] = ()) -> Field:
    """The table of a thing on the map, whose faults are from now on marked there."""
    table = table.standing_at(table["at"].called(table.label).read(fields.point))
    table.check_keys(["at", *required], optional)
    return table


def _faces(table: Field) -> list[Field]:
    faces = [table["printed"], *table["inlays"].entries(2, 2)]
    return [f.called(f"{table.label}, {name}") for f, name in zip(faces, FACE_NAMES, strict=True)]


def _symbols(entries: Sequence[Field], choices: dict[str, int]) -> tuple[int, ...]:
    symbols = [entry.choice(choices) for entry in entries]
    return tuple(UNKNOWN if symbol is None else symbol for symbol in symbols)


def _slider(table: Field) -> tuple[tuple[int, ...], ...]:
    table = table.standing_at((layout.MAP_WIDTH // 2, 10))
    table.check_keys(["printed", "inlays"])
    wanted = range(1, layout.SWITCHES + 1)
    faces = []
    for face in _faces(table):
        values = [entry.value for entry in face.entries(layout.SWITCHES, layout.SWITCHES)]
        faces.append(tuple(n if type(n) is int and n in wanted else UNKNOWN for n in values))
        for number in wanted:
            if number not in faces[-1] and None not in values:
                face.fault(f"switch {number} can never be reached. Use each of 1 to 5 once.")
    return tuple(faces)


def _stores(table: Field) -> tuple[tuple[str, ...], tuple[Slot, ...]]:
    if not isinstance(table.value, dict):
        if table.value is not None:
            table.fault("must be tables such as [stores.top_left].")
        return (), ()
    names: list[str] = []
    slots: list[Slot] = []
    for key in itertools.islice(table.value, MOST_STORES_READ):
        name = fields.name(key)
        store = _placed(table[key].called(f"store {name}"), ["runs", "printed", "inlays"])
        if name in names or re.search(r"_\d+$", name):
            store.fault("reads as the name of another store or a slot. Rename it.")
        slots += _slots(store, name, len(names))
        names.append(name)
    if (len(table.value), len(slots)) != (layout.STORES, layout.SLOTS):
        table.fault(
            f"there are {len(table.value)}, with {len(slots)} slots. "
            "Give five stores of three slots and one of four."
        )
    return tuple(names), tuple(slots)


def _slots(store: Field, name: str, number: int) -> list[Slot]:
    direction = store["runs"].choice(DIRECTIONS)
    printed, *inlays = _faces(store)
    size = len(printed.entries(3, 4))
    faces = [printed.entries(3, 4), *(inlay.entries(size, size) for inlay in inlays)]
    slots = []
    for i, entries in enumerate(zip(*faces, strict=True)):
        place: Point | None = None if i else store.place
        if store.place and direction:
            (x, y), (dx, dy) = store.place, direction
            place = x + i * dx * SLOT_PITCH, y + i * dy * SLOT_PITCH
        symbols = _symbols([entry.standing_at(place) for entry in entries], SYMBOLS)
        slots.append(Slot(f"{name} {i + 1}", store.key, number, place, symbols))
    return slots


def _pipe(table: Field, slots: Sequence[Slot]) -> Pipe:
    table.check_keys(["colour", "pattern", "through", "to"], ["via"])
    runs: dict[str, list[int]] = {}
    for index, slot in enumerate(slots):
        runs.setdefault(slot.name.rpartition(" ")[0], []).append(index)
        runs[slot.name.replace(" ", "_")] = [index]
    # With no stores at all, that one fault says more than a fault for each name.
    named = [entry.choice(runs) for entry in table["through"].entries(0, layout.RUN - 1) if slots]
    run = [index for indices in named for index in indices or ()]
    if len(run) >= layout.RUN:
        table.fault(f"passes {len(run)} slots. Keep to {layout.RUN - 1} or fewer.")
    for index in run:
        if run.count(index) > 1:
            twice = slots[index]
            table.standing_at(twice.at).fault(f"passes slot {twice.name} twice. Remove one.")
    via = [entry.read(fields.point) for entry in table["via"].entries(0, tables.LONGEST_ROUTE - 2)]
    return Pipe(
        name=table.label,
        key=table.key,
        start=table.place,
        slots=tuple(dict.fromkeys(run))[: layout.RUN - 1],
        via=tuple(place for place in via if place),
        end=_symbols([table["to"]], ENDS)[0],
        colour=table["colour"].choice(PIPE_COLOURS),
        pattern=table["pattern"].choice(PATTERNS),
        whole=isinstance(table["through"].value, list) and None not in named,
    )


def _kettle_face(face: Field) -> tuple[int, ...]:
    return tuple(entry.read(_kettle_symbol) or UNKNOWN for entry in face.entries(4, 4))


def _kettle_symbol(value: Any) -> int:
    words = fields.name(value).split("_")
    if len(words) == 2 and words[1] in COLOURS:
        one, other = sorted(_two_colours(value))
        return layout.CHECK + 8 * one + other
    try:
        return PARTS[fields.one_of(value, list(PARTS))]
    except UserError as error:
        raise UserError(f"{error} A quality check is two of {', '.join(COLOURS)}.") from None


def _two_colours(value: Any) -> bytes:
    words = fields.name(value).split("_")
    if len(words) != 2:
        raise UserError(f'{brief(value)} is not two colours. Write them like "red yellow".')
    if words[0] == words[1]:
        raise UserError(f"{brief(value)} names one colour twice. Name two colours.")
    return bytes(COLOURS[fields.one_of(word, list(COLOURS))] for word in words)


def _inspections(field: Field) -> bytes:
    if field.value is None:
        return tables.INSPECTIONS
    entries = field.entries(tables.FEWEST_PAIRS, tables.MOST_PAIRS)
    return b"".join(entry.read(_two_colours) or b"" for entry in entries)


def _meter(steps: Any) -> bytes:
    if not (
        isinstance(steps, list)
        and len(steps) == layout.COLOURS
        and all(type(step) is int and 0 <= step <= tables.MOST_POINTS for step in steps)
    ):
        raise UserError(
            f"{brief(steps)} will not do. Give the points for 1 to 6 colours: "
            f"six whole numbers from 0 to {tables.MOST_POINTS}."
        )
    if steps != sorted(steps):
        raise UserError("a taller stack would score less. Put the steps in rising order.")
    if not any(steps):
        raise UserError("no stack scores, so the game would stall. Give some step a point.")
    return bytes([0, *steps])
