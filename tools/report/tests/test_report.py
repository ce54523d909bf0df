"""Runs the commands on small files."""

import contextlib
import io
import json
import re
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from report import cli
from report.compare import Trend, changes
from report.run import load
from report.table import format_time
from report.targets import Verdict, verdict

Timings = dict[str, list[float]]


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, timings: Timings, name: str = "run.json", cpu: str = "Test CPU") -> Path:
        context = {
            "date": "2030-01-01",
            "cpu_model": cpu,
            "cpu_features": "avx2",
            "compiler": "GCC 12",
            "peers": "arrow-rs 60",
            "targets": "scalar avx2",
            "active_target": "avx2",
            "caches": [{"type": "Data", "level": 1, "size": 32768}],
        }
        entries = [
            {"run_name": run, "run_type": "iteration", "cpu_time": t, "time_unit": "ns", "bytes": 9}
            for run, times in timings.items()
            for t in times
        ]
        path = self.folder / name
        path.write_text(json.dumps({"context": context, "benchmarks": entries}))
        return path

    def run_cli(self, *args: str | Path, status: int = 0) -> str:
        output = io.StringIO()
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            self.assertEqual(cli.main([str(arg) for arg in args]), status)
        return output.getvalue()

    def test_mean_is_geometric_over_medians_and_the_fastest_peer(self) -> None:
        timings: Timings = {
            "x/a/8192/lanewise": [10, 10, 900],
            "x/a/8192/arrow-rs": [20],
            "x/a/8192/arrow-cpp": [500],
            "x/b/8192/lanewise": [10],
            "x/b/8192/arrow-cpp": [80],
            "x/no_peer/8192/lanewise": [10],
        }
        self.assertRegex(self.run_cli("table", self.write(timings)), r"8192 rows \| +4\.00 \|")

    def test_verdicts(self) -> None:
        for case, peer, stream, expected in [
            ("bitmap/all_of4/8192", 400, 10, Verdict.MET),
            ("bitmap/all_of4/8192", 390, 10, Verdict.MISSED),
            ("bitmap/all_of4/8192", 390, 91, Verdict.AT_LIMIT),
            ("bitmap/all_of4/8192", 390, 90, Verdict.MISSED),
            ("bitmap/all_of4/4194304", 150, 10, Verdict.MET),
            ("sort/i32/1048576", 150, 10, Verdict.MISSED),
            ("sweep/other/64", 100, 10, Verdict.MET),
            ("sweep/other/64", 99, 10, Verdict.BEHIND),
        ]:
            times = {"lanewise": 100, "arrow-rs": peer, "stream": stream}
            run = load(self.write({f"{case}/{impl}": [time] for impl, time in times.items()}))
            with self.subTest(case=case, peer=peer, stream=stream):
                self.assertEqual([verdict(m) for m in run.measurements.values()], [expected])

    def test_runs_compare_what_they_share_and_ignore_noise(self) -> None:
        before: Timings = {f"x/{case}/64/lanewise": [99, 100, 101] for case in "abcde"}
        after: Timings = {
            "x/a/64/lanewise": [149, 150, 151],
            "x/b/64/lanewise": [49, 50, 51],
            "x/c/64/lanewise": [104, 105, 106],
            "x/d/64/lanewise": [40, 150, 160],
            "x/new/64/lanewise": [1],
        }
        found = changes(load(self.write(before)), load(self.write(after)))
        expected = [Trend.SLOWER, Trend.FASTER, Trend.NOISE, Trend.NOISE]
        self.assertEqual([change.trend for change in found], expected)

    def test_page_is_self_contained_and_escaped(self) -> None:
        impls = ("lanewise", "lanewise:scalar", "lanewise:avx2", "arrow-rs")
        timings: Timings = {f"x/<i>/{rows}/{impl}": [5] for rows in (64, 8192) for impl in impls}
        file = self.write(timings, cpu="<script>")
        self.run_cli("html", file, "--out", self.folder / "page.html")
        page = (self.folder / "page.html").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r'(?:src|href)="(\w+)', page), ["data"] * 3)
        self.assertNotRegex(page, "<script>|<i>")
        self.assertIn("&lt;script&gt;", page)

    def test_chart_shows_text_as_it_is(self) -> None:
        file = self.write({"x/a/8192/lanewise": [2], "x/a/8192/arrow-rs": [5]}, cpu=r"<$\bad$>")
        self.run_cli("chart", file, "--out", self.folder / "chart.svg")
        text = "".join(ElementTree.parse(self.folder / "chart.svg").getroot().itertext())
        self.assertIn(r"<$\bad$>", text)
        self.assertIn("geometric mean 2.50", text)

    def test_bad_files_get_a_message(self) -> None:
        good = self.write({"x/a/64/lanewise": [1]}).read_text()
        for content, message in [
            (good[:-9], "cut short"),
            ("[]", "not from lanewise_bench"),
            (good.replace("cpu_model", "model"), "lacks 'cpu_model'"),
            (good.replace('"cpu_time": 1', '"cpu_time": 0'), "has a time of 0"),
            (good.replace("iteration", "aggregate"), "no timings"),
        ]:
            (self.folder / "bad.json").write_text(content)
            with self.subTest(message):
                self.assertIn(message, self.run_cli("table", self.folder / "bad.json", status=1))
        self.assertIn("absent.json", self.run_cli("table", self.folder / "absent.json", status=1))

    def test_nothing_to_show_is_an_error(self) -> None:
        a = self.write({"x/a/8192/lanewise": [1]}, "a.json")
        b = self.write({"x/b/8192/lanewise": [1]}, "b.json")
        out = self.folder / "out"
        self.assertIn("no case in common", self.run_cli("html", a, b, "--out", out, status=1))
        self.assertIn("with a peer", self.run_cli("chart", a, "--out", out, status=1))

    def test_times_have_three_digits(self) -> None:
        shown = [format_time(time) for time in (15, 999.4, 999.6, 2.5e9)]
        self.assertEqual(shown, ["15.0 ns", "999 ns", "1.00 µs", "2.50 s"])
