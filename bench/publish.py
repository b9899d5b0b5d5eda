#!/usr/bin/env python3
"""Merges results files into the performance page's data file, and redraws its table and plot.

Each case and size in the files replaces that one of the same device, and all other rows stay. The
table shows the data file's first device."""

import argparse
import os
import pathlib
import sys

sys.dont_write_bytecode = True

import plot
import published
import results
import summary

BEGIN = "<!-- begin: written by bench/publish.py -->"
END = "<!-- end: written by bench/publish.py -->"
DEFAULT_PAGE = pathlib.Path(__file__).resolve().parent.parent / "docs" / "performance.md"


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="RESULTS.jsonl", help="a later one wins")
    parser.add_argument("--case", action="append", default=[], metavar="PATTERNS", help="take only these cases")
    parser.add_argument("--replace", action="store_true", help="drop the old rows of the files' devices")
    parser.add_argument("--page", type=pathlib.Path, default=DEFAULT_PAGE, help="the data and the plot lie beside it")
    return parser.parse_args()


def merged_rows(data_path, options):
    rows = published.read(data_path) if data_path.exists() else []
    runs = [results.read(path) for path in options.files]
    if options.replace:
        devices = {machine["device"] for machine, _ in runs}
        rows = [row for row in rows if row["device"] not in devices]
    for machine, measured in runs:
        taken = [machine | row for row in measured if results.matches(row["case"], options.case)]
        rows = published.updated(rows, taken)
    return rows


def replace_file(path, text):
    draft = path.with_suffix(".draft")
    draft.write_text(text, encoding="utf-8")
    os.replace(draft, path)


def main():
    options = parse_options()
    before, _, rest = options.page.read_text(encoding="utf-8").partition(BEGIN)
    _, found, after = rest.partition(END)
    if not found:
        raise ValueError(f"{options.page}: lacks the lines {BEGIN} and {END}")
    data_path, picture = options.page.with_suffix(".csv"), options.page.with_suffix(".svg")
    rows = merged_rows(data_path, options)
    if not rows:
        raise ValueError("there are no rows to publish")
    devices = list(published.grouped(rows, lambda row: row["device"]).values())
    lines = [BEGIN, "", f"{published.title(devices[0])}:", "", *summary.table(devices[0]), ""]
    lines += [f"![The fastest peer's time over vkprim's, by size]({picture.name})", "", END]
    replace_file(data_path, published.as_text(rows))
    replace_file(picture, plot.svg(devices))
    replace_file(options.page, before + "\n".join(lines) + after)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        raise SystemExit(f"publish.py: {error}") from None
