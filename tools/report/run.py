"""One run of the benchmark binary, read from Google Benchmark's JSON."""

import json
import math
import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LANEWISE = "lanewise"
STREAM = "stream"
PEERS = ("arrow-rs", "arrow-cpp")

NANOSECONDS = {"ns": 1.0, "us": 1e3, "ms": 1e6, "s": 1e9}


class ReportError(Exception):
    """A fault in the user's input. Its text is the whole message."""


@dataclass
class Measurement:
    """One case at one size: each implementation's repetitions, in nanoseconds."""

    case: str
    rows: int
    bytes: float
    samples: dict[str, list[float]] = field(default_factory=dict)

    def time(self, impl: str) -> float | None:
        return statistics.median(self.samples[impl]) if impl in self.samples else None

    def speedup(self, impl: str, *, over: str) -> float | None:
        ours, theirs = self.time(impl), self.time(over)
        return theirs / ours if ours and theirs else None

    @property
    def ratio(self) -> float | None:
        """The fastest peer's time over Lanewise's."""
        ratios = (self.speedup(LANEWISE, over=peer) for peer in PEERS)
        return min((ratio for ratio in ratios if ratio), default=None)


@dataclass(frozen=True)
class Run:
    name: str
    date: str
    cpu: str
    features: str
    compiler: str
    peers: str
    targets: list[str]
    active_target: str
    data_caches: dict[str, int]
    measurements: dict[tuple[str, int], Measurement]


def load(path: Path) -> Run:
    try:
        document = json.loads(path.read_bytes())
    except ValueError as error:
        raise ReportError(f"{path} is not JSON, or was cut short: {error}") from error
    try:
        run = _parse(str(path), document)
    except KeyError as error:
        raise ReportError(f"{path} is not from lanewise_bench: it lacks {error}") from error
    except (TypeError, ValueError, AttributeError) as error:
        raise ReportError(f"{path} is not from lanewise_bench: {error}") from error
    if not run.measurements:
        raise ReportError(f"{path} holds no timings")
    return run


def _parse(name: str, document: Mapping[str, Any]) -> Run:
    context = document["context"]
    measurements: dict[tuple[str, int], Measurement] = {}
    for entry in document["benchmarks"]:
        if entry["run_type"] != "iteration":
            continue
        case, rows, impl = entry["run_name"].rsplit("/", 2)
        time = entry["cpu_time"] * NANOSECONDS[entry["time_unit"]]
        if not 0 < time < math.inf:
            raise ValueError(f"{entry['run_name']} has a time of {time}")
        first = Measurement(case, int(rows), float(entry["bytes"]))
        measurement = measurements.setdefault((case, first.rows), first)
        measurement.samples.setdefault(impl, []).append(time)
    return Run(
        name=name,
        date=context["date"],
        cpu=context["cpu_model"],
        features=context["cpu_features"],
        compiler=context["compiler"],
        peers=context["peers"],
        targets=context["targets"].split(),
        active_target=context["active_target"],
        data_caches={
            f"L{cache['level']}": int(cache["size"])
            for cache in context["caches"]
            if cache["type"] != "Instruction"
        },
        measurements=measurements,
    )
