#!/usr/bin/env python3
"""Writes results files into the performance page, as tables and a plot.

Files from the same device and driver are joined; of rows that repeat, the later file's counts."""

import argparse
import os
import pathlib
import sys

sys.dont_write_bytecode = True

import plot
import results

BEGIN = "<!-- begin: written by bench/publish.py -->"
END = "<!-- end: written by bench/publish.py -->"
DEFAULT_PAGE = pathlib.Path(__file__).resolve().parent.parent / "docs" / "performance.md"
COLUMNS = ["Case", "Size", "vkprim", "Peer", "Peer's", "Ratio", "Target", "Verdict", "Scratch"]
# Beating these is not the aim: they show how near vkprim comes to a floor.
FLOORS = {"plain sum", "empty submit", "empty dispatch"}


def join_runs(paths):
    machines = {}
    for path in paths:
        machine, rows = results.read(path)
        _, joined = machines.setdefault(f"{machine['device']}, {machine['driver']}", (machine, {}))
        joined.update({(row["case"], row["size"], row["peer"]): row for row in rows})
    for title, (machine, joined) in machines.items():
        order = {case: index for index, case in enumerate(dict.fromkeys(key[0] for key in joined))}
        yield title, machine, sorted(joined.values(), key=lambda row: (order[row["case"]], row["elements"]))


def table(rows):
    yield f"| {' | '.join(COLUMNS)} |"
    yield "|---|---|--:|---|--:|--:|--:|---|--:|"
    for row in rows:
        share = row.get("scratch_share")
        cells = [
            row["case"],
            row["size"].replace("x", " x "),
            results.figure(row["ours"], row["unit"]),
            row["peer"] or "-",
            results.figure(row["theirs"], row["unit"]),
            results.ratio(row["ratio"]),
            results.ratio(row["target"], 2),
            row["verdict"],
            f"{100 * share:.3g}%" if share else "-",
        ]
        yield f"| {' | '.join(cells)} |"


def group_of(row):
    if row["verdict"] in ("MISSED", "FAILED") or (0 < row["ratio"] < 1 and row["peer"] not in FLOORS):
        return "Where vkprim loses or misses a target"
    return "Targets met" if row["target"] else "Other cases"


def section(title, machine, rows):
    clocks = [row[side] for row in rows for side in ("mhz", "peer_mhz") if row.get(side)]
    clock = f" SM clock {min(clocks)} to {max(clocks)} MHz." if clocks else ""
    yield from (f"### {title}", "", f"{machine['host_cores']} host cores.{clock}", "")
    for group in "Targets met", "Where vkprim loses or misses a target", "Other cases":
        members = [row for row in rows if group_of(row) == group]
        if members:
            summary = f"<details><summary>{group}: {len(members)} rows</summary>"
            yield from (summary, "", *table(members), "", "</details>", "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="RESULTS.jsonl")
    parser.add_argument("--page", type=pathlib.Path, default=DEFAULT_PAGE, help="the plot goes beside it")
    options = parser.parse_args()

    before, _, rest = options.page.read_text(encoding="utf-8").partition(BEGIN)
    _, found, after = rest.partition(END)
    if not found:
        raise SystemExit(f"{options.page}: lacks the lines {BEGIN} and {END}")
    machines = list(join_runs(options.files))
    picture = options.page.with_suffix(".svg")
    picture.write_text(plot.svg((title, rows) for title, _, rows in machines), encoding="utf-8")
    lines = [BEGIN, "", f"![The peer's time over vkprim's, by size]({picture.name})", ""]
    for machine in machines:
        lines += section(*machine)
    draft = options.page.with_suffix(".draft")
    draft.write_text(before + "\n".join([*lines, END]) + after, encoding="utf-8")
    os.replace(draft, options.page)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        raise SystemExit(f"publish.py: {error}") from None
