"""The report as one HTML page that needs no other file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

import jinja2

from report import charts, table
from report.compare import MIN_CHANGE, Change, Trend, changes
from report.run import LANEWISE, ReportError, Run
from report.table import Table, format_ratio, format_time


@dataclass(frozen=True)
class Comparison:
    run: Run
    shared: int
    mean: float
    chart: str | None
    beyond_noise: Table


def _row(change: Change) -> list[str]:
    times = (format_time(m.time(LANEWISE)) for m in (change.before, change.after))
    case, rows = change.after.case, str(change.after.rows)
    return [case, rows, *times, format_ratio(change.speedup), change.trend]


def _compare(first: Run, other: Run) -> Comparison:
    shared = changes(first, other)
    if not shared:
        raise ReportError(f"{first.name} and {other.name} have no case in common")
    header = ["Case", "Rows", "First run", "This run", "Speed-up", "Change"]
    worst_first = sorted(shared, key=lambda change: change.speedup)
    rows = [_row(change) for change in worst_first if change.trend is not Trend.NOISE]
    return Comparison(
        run=other,
        shared=len(shared),
        mean=geometric_mean(change.speedup for change in shared),
        chart=charts.against_run(shared),
        beyond_noise=Table("Changes beyond the noise", header, rows),
    )


def _data_url(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def render(runs: Sequence[Run]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["data_url"] = _data_url
    return environment.get_template("page.html").render(
        runs=runs,
        comparisons=[_compare(runs[0], other) for other in runs[1:]],
        min_change=MIN_CHANGE,
        charts=charts,
        tables=table,
    )
