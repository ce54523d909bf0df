"""The charts, as SVG text. Each is None when the run lacks what it would show."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import EngFormatter, NullLocator

from report.compare import Change, Trend
from report.run import LANEWISE, PEERS, STREAM, Measurement, Run
from report.targets import BATCH_ROWS, Size, headline_cases, size_of

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072b2"
RED = "#d55e00"
ORANGE = "#e69f00"
GREEN = "#009e73"
PINK = "#cc79a7"
SKY = "#56b4e9"
GREY = "#9aa0a6"
IMPL_COLORS = {LANEWISE: BLUE, PEERS[0]: ORANGE, PEERS[1]: PINK, STREAM: GREY}
TREND_COLORS = {Trend.FASTER: BLUE, Trend.SLOWER: RED, Trend.NOISE: GREY}
SIZE_TITLES = {Size.BATCH: f"{BATCH_ROWS} rows", Size.LARGE: "Large arrays"}
WIDTH_INCHES = 10

mpl.rcParams.update(
    {
        "axes.axisbelow": True,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 10,
        "figure.constrained_layout.use": True,
        "font.size": 9,
        "grid.color": "#e8eaed",
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "lanewise",  # The same run gives the same file.
        "text.parse_math": False,  # Names come from the user's file.
    }
)


@dataclass(frozen=True)
class Bar:
    measurement: Measurement
    ratio: float
    color: str


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _featured(measurements: Iterable[Measurement]) -> list[str]:
    """The headline cases, or without them as many others. A whole sweep is for the tables."""
    cases = list(dict.fromkeys(m.case for m in measurements))
    return [case for case in cases if case in headline_cases()] or cases[: len(headline_cases())]


def _figure_for(cases: Sequence[str]) -> Figure:
    return Figure(figsize=(WIDTH_INCHES, 1.4 + 0.21 * len(cases)))


def _ratio_axes(axes: Axes, cases: Sequence[str], ratios: Sequence[float]) -> None:
    """A row per case, on a logarithmic scale so that a loss is as long as the same gain."""
    axes.set_xscale("log", base=2)
    axes.set_xlim(min(1, *ratios) / 1.5, max(1, *ratios) * 1.6)
    axes.xaxis.set_major_formatter(lambda x, _: f"{x:g}" if x >= 1 else f"1/{1 / x:g}")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_yticks(range(len(cases)), cases)
    axes.set_ylim(len(cases) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(axis="x")


def _bar_chart(bars: Sequence[Bar], title: str) -> Figure | None:
    """Batches beside large arrays."""
    bars = [bar for bar in bars if size_of(bar.measurement)]
    cases = _featured(bar.measurement for bar in bars)
    bars = [bar for bar in bars if bar.measurement.case in cases]
    sizes = [size for size in Size if any(size_of(bar.measurement) is size for bar in bars)]
    if not sizes:
        return None
    figure = _figure_for(cases)
    figure.suptitle(title)
    panels = figure.subplots(1, len(sizes), sharey=True, squeeze=False)[0]
    for axes, size in zip(panels, sizes, strict=True):
        shown = [bar for bar in bars if size_of(bar.measurement) is size]
        drawn = axes.barh(
            [cases.index(bar.measurement.case) for bar in shown],
            [bar.ratio - 1 for bar in shown],
            left=1,
            height=0.7,
            color=[bar.color for bar in shown],
        )
        axes.bar_label(drawn, [f"{bar.ratio:.2f}" for bar in shown], padding=3, fontsize=8)
        mean = geometric_mean(bar.ratio for bar in shown)
        axes.set_title(f"{SIZE_TITLES[size]}: geometric mean {mean:.2f}")
        _ratio_axes(axes, cases, [bar.ratio for bar in bars])
    return figure


def against_peers(run: Run) -> str | None:
    bars = [
        Bar(m, m.ratio, BLUE if m.ratio >= 1 else RED) for m in run.measurements.values() if m.ratio
    ]
    title = f"Speed relative to the faster of {run.peers}\n{run.cpu}, {run.active_target}"
    figure = _bar_chart(bars, title)
    return _svg(figure) if figure else None


def against_run(changes: Sequence[Change]) -> str | None:
    bars = [Bar(change.after, change.speedup, TREND_COLORS[change.trend]) for change in changes]
    figure = _bar_chart(bars, "Speed relative to the first run")
    if figure is None:
        return None
    keys = [Patch(color=color, label=trend) for trend, color in TREND_COLORS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return _svg(figure)


def against_scalar(run: Run) -> str | None:
    batches = [m for m in run.measurements.values() if size_of(m) is Size.BATCH]
    speedups = {
        (target, m.case): speedup
        for target in run.targets
        for m in batches
        if target != "scalar"
        and (speedup := m.speedup(f"{LANEWISE}:{target}", over=f"{LANEWISE}:scalar"))
    }
    if not speedups:
        return None
    cases = list(dict.fromkeys(case for _, case in speedups))
    figure = _figure_for(cases)
    axes = figure.subplots()
    axes.set_prop_cycle(color=[ORANGE, GREEN, SKY, BLUE, PINK, RED], marker=list("sD^oPv"))
    for target in dict.fromkeys(target for target, _ in speedups):
        row = [speedups.get((target, case), math.nan) for case in cases]
        axes.plot(row, range(len(cases)), linestyle="none", markersize=5, label=target)
    _ratio_axes(axes, cases, list(speedups.values()))
    axes.grid(axis="y")
    axes.set_title(f"Speed relative to the scalar target, {SIZE_TITLES[Size.BATCH]}")
    figure.legend(loc="outside lower center", ncols=len(run.targets))
    return _svg(figure)


def _throughput_panel(axes: Axes, run: Run, series: Sequence[Measurement]) -> None:
    for impl, color in IMPL_COLORS.items():
        points = sorted((m.bytes, m.bytes / time) for m in series if (time := m.time(impl)))
        if points:
            axes.plot(*zip(*points, strict=True), marker=".", color=color, label=impl)
    for level, size in run.data_caches.items():
        axes.axvline(size, color=GREY, linestyle=":", linewidth=0.8)
        axes.text(size, 1, level, transform=axes.get_xaxis_transform(), va="top", fontsize=7)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(EngFormatter(unit="B"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.locator_params(axis="x", numticks=4)
    axes.set_ylim(0, axes.get_ylim()[1] * 1.1)
    axes.tick_params(labelsize=7)
    axes.set_title(series[0].case, fontsize=8)


def throughput(run: Run) -> str | None:
    measurements = run.measurements.values()
    curves = [[m for m in measurements if m.case == case] for case in _featured(measurements)]
    curves = [curve for curve in curves if len(curve) > 1]
    if not curves:
        return None
    columns = min(4, len(curves))
    rows = math.ceil(len(curves) / columns)
    figure = Figure(figsize=(WIDTH_INCHES, 1 + 1.7 * rows))
    for index, curve in enumerate(curves, start=1):
        _throughput_panel(figure.add_subplot(rows, columns, index), run, curve)
    figure.suptitle("GB/s against the bytes that one call reads and writes")
    keys = [Patch(color=color, label=impl) for impl, color in IMPL_COLORS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return _svg(figure)
