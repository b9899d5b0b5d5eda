#!/usr/bin/env python3
"""Prints the cases whose figure for vkprim differs between two results files, the worst first.

Also prints those that failed or that only one file has. The exit status is 1 if any got worse."""

import argparse
import sys

sys.dont_write_bytecode = True

import results


def read_figures(path):
    """The machine's name, and vkprim's row for each case and size."""
    machine, rows = results.read(path)
    return f"{machine['device']}, {machine['driver']}", {(row["case"], row["size"]): row for row in rows}


def is_measured(row):
    return row["ours"] and not row["error"]


def label(row):
    return f"{row['case']:20} {row['size']:12}"


def figure(row):
    return f"{results.figure(row['ours'], row['unit']) if is_measured(row) else 'FAILED':>13}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", metavar="BEFORE.jsonl")
    parser.add_argument("after", metavar="AFTER.jsonl")
    parser.add_argument("--percent", type=float, default=3, help="the least change shown; default 3")
    options = parser.parse_args()
    old_machine, before = read_figures(options.before)
    new_machine, after = read_figures(options.after)
    if old_machine != new_machine:
        print(f"the machines differ: {old_machine}; {new_machine}")

    changes, failed = [], 0
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if not old or not new:
            print(f"{label(old or new)} only {'before' if old else 'after'}")
        elif is_measured(old) and is_measured(new):
            changes.append((100 * (new["ours"] / old["ours"] - 1), old, new))
        else:
            print(f"{label(old)} {figure(old)} {figure(new)}  {new['error'] or old['error']}")
        failed += bool(new) and not is_measured(new)
    shown = [change for change in changes if abs(change[0]) > options.percent]
    for percent, old, new in sorted(shown, key=lambda change: -change[0]):
        print(f"{label(old)} {figure(old)} {figure(new)} {percent:+8.1f}%")
    worse = sum(percent > 0 for percent, _, _ in shown)
    steady = len(changes) - len(shown)
    print(f"{worse} worse, {len(shown) - worse} better, {steady} within {options.percent:g}%, {failed} failed")
    return int(worse + failed > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError) as error:
        raise SystemExit(f"compare.py: {error}") from None
