"""Turns the tables of a machine file into a Machine, noting every wrong shape and unknown name."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from host_tools.errors import UserError, brief
from host_tools.machine import fields, model
from host_tools.machine.fields import Field
from host_tools.machine.geometry import PART_SIZES, SLOT_SIZE, SWITCH_SIZE
from host_tools.machine.model import STARTERS, UNKNOWN, Fault, Machine, Pipe, Slot, Thing
from shared_rules.gumgum import layout, tables
from shared_rules.gumgum.notation import GUM_NAMES, SYMBOL_NAMES

FORMAT = 2
SLOT_PITCH = 22
MOST_STORES_READ = 8  # enough to show which are too many

SWITCHES = [str(site + 1) for site in range(layout.SWITCHES)]
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SYMBOLS = {SYMBOL_NAMES[symbol]: symbol for symbol in range(layout.SPINNER + 1)}
PARTS = {name: symbol for name, symbol in SYMBOLS.items() if symbol != layout.NOTHING}
ENDS = {"nowhere": layout.NOTHING} | {n: part for n, part in PARTS.items() if part not in STARTERS}
COLOURS = {GUM_NAMES[gum]: gum for gum in range(layout.RED, layout.LID)}
KETTLES = (layout.GREEN_KETTLE, layout.BLUE_KETTLE)
PART_KEYS = {  # those that a part must have, besides "at"
    **dict.fromkeys(STARTERS, ("pipe",)),
    **dict.fromkeys(KETTLES, ("printed", "inlay")),
    layout.CROSS_SWITCH: ("symbols",),
}


def read(document: dict[str, Any] | None) -> tuple[Machine, list[Fault]]:
    """The machine as far as it can be read, and why no further. None gives an empty one."""
    file = Field(document, [])
    file.check_keys(["slider", "stores", "switches", *PARTS], ["format", "meters"])
    numbers = _slider(file["slider"])
    stores, slots = _stores(file["stores"])

    part_tables, parts = {}, {}
    for name, part in PARTS.items():
        optional = ["inspection"] if part == layout.SPINNER else []
        table = part_tables[part] = _placed(file[name], PART_KEYS.get(part, ()), optional)
        parts[part] = Thing(f"the {name}", table.key, table.place, PART_SIZES[part])

    switches, pipes = [], []
    file["switches"].check_keys(SWITCHES)
    for number in SWITCHES:
        table = _placed(file["switches"][number].called(f"switch {number}"), ["left", "right"])
        switches.append(Thing(table.label, table.key, table.place, SWITCH_SIZE))
        for side, sideways in (("left", -1), ("right", 1)):
            pipe = table[side].called(f"the {side} pipe of switch {number}")
            pipes.append(_pipe(pipe, switches[-1], sideways, slots, parts))
    for part in STARTERS:
        pipe = part_tables[part]["pipe"].called(f"the pipe of {parts[part].name}")
        pipes.append(_pipe(pipe, parts[part], 0, slots, parts))

    meters, inspection = file["meters"], part_tables[layout.SPINNER]["inspection"]
    for field in (meters, inspection):
        if field.value is not None and file["format"].value == 1:
            field.fault("needs format = 2. Set that at the top.")
    meters.check_keys([], tables.METERS)
    machine = Machine(
        stores,
        slots,
        pipes,
        switches,
        parts,
        numbers,
        kettles={kettle: _kettle_faces(part_tables[kettle]) for kettle in KETTLES},
        cross=_symbols(part_tables[layout.CROSS_SWITCH]["symbols"].entries(4, 4), PARTS),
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
    return [faces[i].called(f"{table.label}, {name}") for i, name in enumerate(model.FACE_NAMES)]


def _symbols(entries: Sequence[Field], choices: dict[str, int]) -> tuple[int, ...]:
    return tuple(choices.get(entry.one_of(choices) or "", UNKNOWN) for entry in entries)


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


def _stores(table: Field) -> tuple[list[str], list[Slot]]:
    if not isinstance(table.value, dict):
        if table.value is not None:
            table.fault("must be tables such as [stores.top_left].")
        return [], []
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
    return names, slots


def _slots(store: Field, name: str, number: int) -> list[Slot]:
    direction = store["runs"].one_of(DIRECTIONS)
    printed, *inlays = _faces(store)
    size = len(printed.entries(3, 4))
    faces = [printed.entries(3, 4), *(inlay.entries(size, size) for inlay in inlays)]
    slots = []
    for i, entries in enumerate(zip(*faces, strict=True)):
        place = None if i else store.place
        if store.place and direction:
            (x, y), (dx, dy) = store.place, DIRECTIONS[direction]
            place = x + i * dx * SLOT_PITCH, y + i * dy * SLOT_PITCH
        symbols = _symbols([entry.standing_at(place) for entry in entries], SYMBOLS)
        slots.append(Slot(f"slot {name} {i + 1}", store.key, place, SLOT_SIZE, number, symbols))
    return slots


def _pipe(
    table: Field, source: Thing, sideways: int, slots: list[Slot], parts: dict[int, Thing]
) -> Pipe:
    table.check_keys(["colour", "pattern", "through", "to"], ["via"])
    runs: dict[str, list[Slot]] = {}  # what each name in "through" stands for
    for slot in slots:
        _, store, number = slot.name.split(" ")
        runs.setdefault(store, []).append(slot)
        runs[f"{store}_{number}"] = [slot]
    # With no stores at all, that one fault says more than a fault for each name.
    named = [entry.one_of(runs) for entry in table["through"].entries(0, layout.RUN - 1) if slots]
    run = [slot for name in named if name is not None for slot in runs[name]]
    if len(run) >= layout.RUN:
        table.fault(f"passes {len(run)} slots. Keep to {layout.RUN - 1} or fewer.")
    for slot in run:
        if run.count(slot) > 1:
            table.standing_at(slot.at).fault(f"passes {slot.name} twice. Remove one.")
    via = [entry.read(fields.point) for entry in table["via"].entries(0, tables.LONGEST_ROUTE - 2)]
    (end,) = _symbols([table["to"]], ENDS)
    return Pipe(
        table.label,
        table.key,
        source,
        sideways,
        slots=tuple(dict.fromkeys(run))[: layout.RUN - 1],
        whole=isinstance(table["through"].value, list) and None not in named,
        via=tuple(place for place in via if place),
        end=end,
        station=parts.get(end),
        colour=table["colour"].one_of(model.PIPE_COLOURS),
        pattern=table["pattern"].one_of(model.PIPE_PATTERNS),
    )


def _kettle_faces(table: Field) -> tuple[tuple[int, ...], ...]:
    faces = (table[face].entries(4, 4) for face in ("printed", "inlay"))
    return tuple(tuple(entry.read(_kettle_symbol) or UNKNOWN for entry in face) for face in faces)


def _kettle_symbol(value: Any) -> int:
    words = fields.name(value).split("_")
    if len(words) == 2 and words[1] in COLOURS:
        one, other = sorted(_two_colours(value))
        return layout.CHECK + 8 * one + other
    try:
        return PARTS[fields.one_of(value, PARTS)]
    except UserError as error:
        raise UserError(f"{error} A quality check is two of {', '.join(COLOURS)}.") from None


def _two_colours(value: Any) -> bytes:
    words = fields.name(value).split("_")
    if len(words) != 2:
        raise UserError(f'{brief(value)} is not two colours. Write them like "red yellow".')
    if words[0] == words[1]:
        raise UserError(f"{brief(value)} names one colour twice. Name two colours.")
    return bytes(COLOURS[fields.one_of(word, COLOURS)] for word in words)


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
