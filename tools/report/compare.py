"""One run against another: CPU against CPU, or before against after."""

import statistics
from dataclasses import dataclass
from enum import StrEnum

from report.run import LANEWISE, Measurement, Run

# Repetitions within a run understate how much two runs of the same binary differ.
MIN_CHANGE = 1.1


class Trend(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    NOISE = "within noise"


@dataclass(frozen=True)
class Change:
    before: Measurement
    after: Measurement
    speedup: float
    trend: Trend


def _middle_half(samples: list[float]) -> tuple[float, float]:
    if len(samples) == 1:
        return samples[0], samples[0]
    low, _, high = statistics.quantiles(samples, method="inclusive")
    return low, high


def _change(before: Measurement, after: Measurement) -> Change:
    old, new = before.samples[LANEWISE], after.samples[LANEWISE]
    speedup = statistics.median(old) / statistics.median(new)
    (old_low, old_high), (new_low, new_high) = _middle_half(old), _middle_half(new)
    trend = Trend.NOISE
    if speedup > MIN_CHANGE and new_high < old_low:
        trend = Trend.FASTER
    elif speedup < 1 / MIN_CHANGE and new_low > old_high:
        trend = Trend.SLOWER
    return Change(before, after, speedup, trend)


def changes(before: Run, after: Run) -> list[Change]:
    """How Lanewise's time moved, in the cases that both runs have."""
    pairs = ((m, after.measurements.get(key)) for key, m in before.measurements.items())
    return [
        _change(old, new)
        for old, new in pairs
        if new and LANEWISE in old.samples and LANEWISE in new.samples
    ]
