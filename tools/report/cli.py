"""The command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from report import charts, page, table
from report.run import ReportError, load


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="report")
    commands = root.add_subparsers(dest="command", required=True)

    command = commands.add_parser("table", help="print the ratios as Markdown")
    command.add_argument("file", type=Path)

    command = commands.add_parser("html", help="write a page on one run, or comparing several")
    command.add_argument("files", type=Path, nargs="+")
    command.add_argument("--out", type=Path, default=Path("report.html"))

    command = commands.add_parser("chart", help="write the chart of ratios as SVG")
    command.add_argument("file", type=Path)
    command.add_argument("--out", type=Path, required=True)
    return root


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")
    print(f"Wrote {path}")


def main(argv: Sequence[str] | None = None) -> int:
    args = parser().parse_args(argv)
    try:
        if args.command == "table":
            print(table.markdown(load(args.file)))
        elif args.command == "html":
            write(args.out, page.render([load(file) for file in args.files]))
        else:
            chart = charts.against_peers(load(args.file))
            if chart is None:
                raise ReportError(f"{args.file} has no batch or large case timed with a peer")
            write(args.out, chart)
    except (ReportError, OSError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 1
    return 0
