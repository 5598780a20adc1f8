"""Draws a machine for its maker: the map on a grid, all that is hidden, and every fault."""

import functools
import io
import itertools
import textwrap
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw, ImageFont

from host_tools.machine import geometry
from host_tools.machine.geometry import Box, Point, Route
from host_tools.machine.model import FACE_NAMES, PIPE_COLOURS, UNKNOWN, Machine, Pipe, places_of
from host_tools.machine.report import Report
from shared_rules.gumgum import layout
from shared_rules.gumgum.notation import GUM_NAMES, SYMBOL_NAMES

SCALE = 4
MARGIN = 12  # in pixels of the map, like every length that is not a font's or a line's
GRID = 10
PANEL_WIDTH = 130
PANEL_LETTERS = 70
LINE = 5
MOST_FAULTS = 99

PAPER, INK, FAINT, GREY, FAULT = "#ffffff", "#111122", "#e4e4ec", "#666688", "#e00000"
PLAIN_FILL = "#f4f4f8"
# A slot is tinted like the part whose symbol it hides on the printed face.
PART_FILLS = {
    layout.GEAR: "#d0d0dc",
    layout.PISTON: "#f0d8b0",
    layout.FLAME: "#ffc4a8",
    layout.GREEN_KETTLE: "#b8ecc8",
    layout.BLUE_KETTLE: "#b8d4ff",
    layout.CONVEYOR: "#dcc8f4",
    layout.CROSS_SWITCH: "#fff4a0",
    layout.SPINNER: "#ffd0e8",
}

Spot = tuple[float, float]  # like a Point, but also between pixels
_font = functools.cache(ImageFont.load_default)


def draw(report: Report) -> bytes:
    """A PNG file."""
    machine = report.machine
    notes = list(_notes(report))
    height = max(layout.MAP_HEIGHT, LINE * len(notes))
    sheet = _Sheet(layout.MAP_WIDTH + MARGIN + PANEL_WIDTH, height)
    _grid(sheet)
    for pipe in machine.pipes:
        if pipe in report.routes:
            _pipe(sheet, pipe, report.routes[pipe])
        else:  # a thread through those of its stops that are known
            sheet.line(places_of(*pipe.stops), FAULT, 3)
    _slider(sheet, machine)
    _stores(sheet, machine)
    _switches_and_parts(sheet, machine)
    _mark_faults(sheet, report)
    for row, (text, colour) in enumerate(notes):
        sheet.text((layout.MAP_WIDTH + MARGIN, row * LINE), text, 15, colour, "lm")
    file = io.BytesIO()
    sheet.image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def pixel(point: Spot) -> Spot:
    """Where a place of the map lies in the picture."""
    return (point[0] + MARGIN) * SCALE, (point[1] + MARGIN) * SCALE


class _Sheet:
    """A picture that is drawn on in the map's own coordinates."""

    def __init__(self, width: int, height: int) -> None:
        size = (width + 2 * MARGIN) * SCALE, (height + 2 * MARGIN) * SCALE
        self.image = Image.new("RGB", size, PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def box(self, box: Box, fill: str | None, outline: str | None = INK, radius: int = 10) -> None:
        self.pen.rounded_rectangle([pixel(box[:2]), pixel(box[2:])], radius, fill, outline, 2)

    def line(self, points: Sequence[Spot], colour: str, width: int) -> None:
        if len(points) > 1:
            self.pen.line([pixel(point) for point in points], colour, width, joint="curve")

    def disc(self, at: Point, radius: int, fill: str | None, outline: str, width: int = 2) -> None:
        self.pen.circle(pixel(at), radius * SCALE, fill, outline, width)

    def text(
        self, at: Spot, text: str, size: int, colour: str = INK, anchor: str = "mm", halo: int = 0
    ) -> None:
        font = _font(size)
        self.pen.text(pixel(at), text, colour, font, anchor, stroke_width=halo, stroke_fill=PAPER)

    def label(self, box: Box, fill: str, title: str, *lines: str, size: int = 17) -> None:
        """A thing, with its name and then lines of small print."""
        self.box(box, fill)
        x, y = box.centre
        top = y - 2 * len(lines)
        self.text((x, top), title, size)
        for row, line in enumerate(lines):
            self.text((x, top + 5 + 4 * row), line, 12)


def _symbol(symbol: int) -> str:
    if symbol >= layout.CHECK:
        return " + ".join(GUM_NAMES[colour] for colour in divmod(symbol - layout.CHECK, 8))
    return {UNKNOWN: "?", layout.NOTHING: "-"}.get(symbol) or SYMBOL_NAMES[symbol].replace("_", " ")


def _grid(sheet: _Sheet) -> None:
    for x in range(0, layout.MAP_WIDTH + 1, GRID):
        sheet.line([(x, 0), (x, layout.MAP_HEIGHT)], FAINT, 1 + (x % (2 * GRID) == 0))
        sheet.text((x, -4), str(x), 13, GREY)
    for y in range(0, layout.MAP_HEIGHT + 1, GRID):
        sheet.line([(0, y), (layout.MAP_WIDTH, y)], FAINT, 1 + (y % (2 * GRID) == 0))
        sheet.text((-2, y), str(y), 13, GREY, "rm")
    sheet.box(geometry.MAP, None, GREY, 0)


def _pipe(sheet: _Sheet, pipe: Pipe, route: Route) -> None:
    fill = PIPE_COLOURS[pipe.colour][1] if pipe.colour else PLAIN_FILL
    sheet.line(route, INK, (geometry.PIPE_SIZE - 1) * SCALE)
    sheet.line(route, fill, (geometry.PIPE_SIZE - 2) * SCALE)
    for (x, y), (to_x, to_y) in itertools.pairwise(route):
        length = abs(to_x - x) + abs(to_y - y)
        dx, dy = (to_x - x) / length, (to_y - y) / length
        for step in range(4, length, 6):  # arrowheads, which show the flow
            tip_x, tip_y = x + dx * step, y + dy * step
            barbs = [(tip_x - dx - dy * side, tip_y - dy + dx * side) for side in (-1.5, 1.5)]
            sheet.line([barbs[0], (tip_x, tip_y), barbs[1]], INK, 1)
    if pipe.end == layout.NOTHING:
        sheet.disc(route[-1], 4, INK, INK)
        sheet.text(route[-1], "end", 12, PAPER)


def _slider(sheet: _Sheet, machine: Machine) -> None:
    sheet.text((30, 11), "slider", 17)
    for position, numbers in enumerate(zip(*machine.numbers, strict=True)):
        printed, *inlays = ("?" if number == UNKNOWN else str(number) for number in numbers)
        box = Box.around((64 + 28 * position, 11), (24, 18))
        sheet.label(box, PLAIN_FILL, printed, "inlays " + ", ".join(inlays), size=22)


def _stores(sheet: _Sheet, machine: Machine) -> None:
    for slot in machine.slots:
        if slot.at:
            sheet.box(slot.box, PART_FILLS.get(slot.faces[0], PLAIN_FILL))
            x, y = slot.at
            _, store, number = slot.name.split(" ")
            name = f"{store if len(store) <= 12 else store[:10] + '..'} {number}"
            sheet.text((x, y - 7), name, 11, GREY)
            printed, *inlays = map(_symbol, slot.faces)
            sheet.text((x, y - 2), printed, 13)
            for row, inlay in enumerate(inlays):
                sheet.text((x, y + 3 + 3.5 * row), inlay, 11, GREY)


def _switches_and_parts(sheet: _Sheet, machine: Machine) -> None:
    for switch in machine.switches:
        if switch.at:
            sheet.label(switch.box, PLAIN_FILL, switch.name)
    for part, thing in machine.parts.items():
        if not (at := thing.at):
            continue
        lines = [_symbol(symbol) for symbol in machine.kettles.get(part, [()])[0]]
        sheet.label(thing.box, PART_FILLS[part], _symbol(part), *lines)
        if part == layout.CROSS_SWITCH:
            corners = itertools.product((-12, 12), (-10, 10))
            for symbol, (dy, dx) in zip(machine.cross, corners, strict=True):
                sheet.text((at[0] + dx, at[1] + dy), _symbol(symbol), 12)


def _mark_faults(sheet: _Sheet, report: Report) -> None:
    marks: dict[Point, list[str]] = {}
    for number, fault in enumerate(report.faults[:MOST_FAULTS], 1):
        for x, y in fault.places:
            in_view = min(max(x, 0), layout.MAP_WIDTH), min(max(y, 0), layout.MAP_HEIGHT)
            marks.setdefault(in_view, []).append(str(number))
    for place in marks:
        sheet.disc(place, 9, None, FAULT, 5)
    for (x, y), numbers in marks.items():
        sheet.text((x + 7, y - 8), ",".join(numbers), 24, FAULT, "lm", halo=4)


def _notes(report: Report) -> Iterator[tuple[str, str]]:
    """The lines beside the map, each with its colour."""

    def paragraph(text: str, colour: str = INK) -> Iterator[tuple[str, str]]:
        for line in textwrap.wrap(text, PANEL_LETTERS, subsequent_indent="     ", max_lines=8):
            yield line, colour

    machine = report.machine
    for number, fault in enumerate(report.faults[:MOST_FAULTS], 1):
        yield from paragraph(f"{number}. {report.describe(fault)}", FAULT)
    if len(report.faults) > MOST_FAULTS:
        yield f"{len(report.faults) - MOST_FAULTS} more: see 'machine check'.", FAULT
    if not report.faults:
        yield "A sound machine.", INK
    yield "", INK
    yield f"A slot lists its symbols: {', '.join(FACE_NAMES)}.", GREY
    for kettle, (_, inlay) in machine.kettles.items():
        yield from paragraph(f"{_symbol(kettle)}, inlay: {', '.join(map(_symbol, inlay))}")
    for name, steps in machine.meters.items():
        yield f"{name} meter: {', '.join(map(str, steps[1:]))}", INK
    colours = [GUM_NAMES[colour] for colour in machine.inspections]
    pairs = (f"{a} + {b}" for a, b in zip(colours[::2], colours[1::2], strict=True))
    yield from paragraph(f"inspection: {', '.join(pairs)}")
    yield "", INK
    for pipe in machine.pipes:
        end = _symbol(pipe.end) if pipe.end else "nowhere"
        yield f"{pipe.name}: {pipe.colour or '?'}, {pipe.pattern or '?'}, to {end}", INK
