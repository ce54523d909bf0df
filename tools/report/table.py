"""The tables of times and ratios, which the terminal and the page both show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from report.run import LANEWISE, PEERS, STREAM, Measurement, Run
from report.targets import (
    LARGE_ROWS,
    STREAM_MARGIN,
    Size,
    Verdict,
    headline_cases,
    size_of,
    target,
    verdict,
)

LEGEND = (
    "Times are medians. Ratio: the fastest peer's time over Lanewise's. "
    "Over stream: Lanewise's time over that of a loop that only moves the same bytes; "
    f"a case at {STREAM_MARGIN} or less is at the limit, whatever its ratio."
)


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]


def format_time(nanoseconds: float | None) -> str:
    if nanoseconds is None:
        return ""
    for unit, scale in (("ns", 1), ("µs", 1e3), ("ms", 1e6)):
        if nanoseconds < 999.5 * scale:
            return f"{nanoseconds / scale:#.3g}".rstrip(".") + f" {unit}"
    return f"{nanoseconds / 1e9:.2f} s"


def format_ratio(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.2f}"


def _time_of(impl: str) -> Callable[[Measurement], str]:
    return lambda m: format_time(m.time(impl))


COLUMNS: dict[str, Callable[[Measurement], str]] = {
    "Case": lambda m: m.case,
    "Lanewise": _time_of(LANEWISE),
    "Span": _time_of(f"{LANEWISE}:span"),
    "Erased": _time_of(f"{LANEWISE}:erased"),
    **{peer: _time_of(peer) for peer in PEERS},
    "Over stream": lambda m: format_ratio(m.speedup(STREAM, over=LANEWISE)),
    "Ratio": lambda m: format_ratio(m.ratio),
    "Target": lambda m: f"{target(m):.1f}" if m.ratio else "",
    "Verdict": lambda m: verdict(m) or "",
}


def _nominal_rows(m: Measurement) -> int:
    return LARGE_ROWS if size_of(m) is Size.LARGE else m.rows


def _groups(run: Run) -> dict[str, list[Measurement]]:
    """Headline cases apart from the sweep, so that their mean means the same in every run."""
    groups = defaultdict(list)
    for m in sorted(run.measurements.values(), key=_nominal_rows):
        kind = "Headline cases" if m.case in headline_cases() else "Sweep"
        rows = "large arrays" if size_of(m) is Size.LARGE else f"{m.rows} rows"
        groups[f"{kind}, {rows}"].append(m)
    return dict(sorted(groups.items(), key=lambda group: group[0].startswith("Sweep")))


def details(run: Run) -> list[Table]:
    tables = []
    for title, group in _groups(run).items():
        columns = {name: cell for name, cell in COLUMNS.items() if any(map(cell, group))}
        rows = [[cell(m) for cell in columns.values()] for m in group]
        tables.append(Table(title, list(columns), rows))
    return tables


def summary(run: Run) -> Table | None:
    """None when no peer was timed."""
    rows = []
    for title, group in _groups(run).items():
        rated = [m for m in group if m.ratio]
        if rated:
            verdicts = Counter(map(verdict, rated))
            ratio = geometric_mean(m.ratio for m in rated if m.ratio)
            goal = geometric_mean(map(target, rated))
            counts = (str(verdicts[kind]) for kind in Verdict)
            rows.append([title, format_ratio(ratio), format_ratio(goal), *counts])
    header = ["Cases", "Ratio", "Target", *(kind.capitalize() for kind in Verdict)]
    return Table("Geometric means", header, rows) if rows else None


def _markdown_table(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        rest = (cell.rjust(width) for cell, width in zip(cells[1:], widths[1:], strict=True))
        return "| " + " | ".join([cells[0].ljust(widths[0]), *rest]) + " |"

    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "\n".join([f"### {table.title}", "", *map(line, [table.header, rule, *table.rows])])


def markdown(run: Run) -> str:
    means = summary(run)
    return "\n\n".join(
        [
            f"{run.cpu}, target {run.active_target}, {run.compiler}. Peers: {run.peers or 'none'}.",
            *map(_markdown_table, details(run)),
            LEGEND,
            _markdown_table(means) if means else "No peer was timed, so there are no ratios.",
        ]
    )
