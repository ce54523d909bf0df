"""The ratio that each case must reach, and whether it did."""

import csv
from enum import StrEnum
from functools import cache
from pathlib import Path

from report.run import LANEWISE, STREAM, Measurement

TARGETS_FILE = Path(__file__).resolve().parents[2] / "bench" / "targets.tsv"

BATCH_ROWS = 8192
LARGE_ROWS = 1 << 22
LARGE_SORT_ROWS = 1 << 20

# A kernel this close to a bare copy of its bytes has nothing left to gain.
STREAM_MARGIN = 1.1


class Size(StrEnum):
    BATCH = "batch"
    LARGE = "large"


class Verdict(StrEnum):
    MET = "met"
    AT_LIMIT = "at limit"
    MISSED = "missed"
    BEHIND = "behind"


@cache
def headline_cases() -> dict[str, dict[Size, float]]:
    with TARGETS_FILE.open(encoding="utf-8", newline="") as file:
        return {
            row["case"]: {size: float(row[f"ratio_{size}"]) for size in Size}
            for row in csv.DictReader(file, delimiter="\t")
        }


def size_of(m: Measurement) -> Size | None:
    large = LARGE_SORT_ROWS if m.case.startswith("sort/") else LARGE_ROWS
    return {BATCH_ROWS: Size.BATCH, large: Size.LARGE}.get(m.rows)


def target(m: Measurement) -> float:
    """Whatever the file leaves out must match the fastest peer."""
    size = size_of(m)
    return headline_cases()[m.case][size] if size and m.case in headline_cases() else 1.0


def verdict(m: Measurement) -> Verdict | None:
    if m.ratio is None:
        return None
    if m.ratio >= target(m):
        return Verdict.MET
    over_stream = m.speedup(STREAM, over=LANEWISE)
    if over_stream and over_stream <= STREAM_MARGIN:
        return Verdict.AT_LIMIT
    return Verdict.MISSED if m.ratio >= 1 else Verdict.BEHIND
