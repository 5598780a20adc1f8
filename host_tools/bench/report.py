"""The benchmark's results, as a table or as JSON."""

import dataclasses
from typing import Any

FORMAT = 1


@dataclasses.dataclass(frozen=True)
class Row:
    what: str
    value: float
    unit: str
    budget: float | None = None
    baseline: float | None = None
    note: str = ""  # the worst case, or what the baseline is
    at_least: bool = False  # whether the budget is a floor

    @property
    def holds(self) -> bool:
        if self.budget is None:
            return True
        return self.value >= self.budget if self.at_least else self.value <= self.budget

    @property
    def ratio(self) -> float | None:
        return self.value / self.baseline if self.baseline else None


@dataclasses.dataclass(frozen=True)
class Animation:
    name: str
    frames: int
    median_ms: float
    p99_ms: float
    worst_ms: float
    most_pixels: int


@dataclasses.dataclass
class Report:
    rows: list[Row] = dataclasses.field(default_factory=list)
    animations: list[Animation] = dataclasses.field(default_factory=list)
    profile: list[str] = dataclasses.field(default_factory=list)

    @property
    def missed(self) -> list[Row]:
        return [row for row in self.rows if not row.holds]

    def as_json(self) -> dict[str, Any]:
        rows = [vars(row) | {"ratio": row.ratio, "holds": row.holds} for row in self.rows]
        return dataclasses.asdict(self) | {"format": FORMAT, "rows": rows}

    def as_text(self) -> str:
        lines = list(self.profile)
        if self.animations:
            head = ("animation", "frames", "median", "99th", "worst", "most pixels", "")
            lines += ["", *_table([head, *map(_animation_cells, self.animations)])]
        columns = ("what", "measured", "budget", "baseline", "ratio", "", "")
        lines += ["", *_table([columns, *map(_cells, self.rows)])]
        missed = len(self.missed)
        lines += ["", f"Budgets missed: {missed}." if missed else "Every budget holds."]
        return "\n".join(lines).lstrip("\n")


def _animation_cells(one: Animation) -> tuple[str, ...]:
    times = (f"{ms:.1f}" for ms in (one.median_ms, one.p99_ms, one.worst_ms))
    return one.name, str(one.frames), *times, f"{one.most_pixels:,}", ""


def _cells(row: Row) -> tuple[str, ...]:
    def amount(value: float | None) -> str:
        decimals = 1 if row.unit in ("ms", "s", "%") else 0
        return "" if value is None else f"{value:,.{decimals}f} {row.unit}".strip()

    ratio = "" if row.ratio is None else f"{row.ratio:.2f}"
    verdict = "" if row.budget is None else "ok" if row.holds else "MISSED"
    return row.what, *map(amount, (row.value, row.budget, row.baseline)), ratio, verdict, row.note


def _table(rows: list[tuple[str, ...]]) -> list[str]:
    """The first and last columns to the left, the figures between them to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([first.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), last]).rstrip()
        for first, *figures, last in rows
    ]
