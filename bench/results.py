"""The benchmark's results file: one JSON object for the machine, then one for each row."""

import fnmatch
import json


def read(path):
    with open(path, encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    if not records or "device" not in records[0]:
        raise SystemExit(f"{path}: does not start with a machine's record")
    return records[0], records[1:]


def append(path, row):
    with open(path, "a", encoding="utf-8") as file:
        print(json.dumps(row), file=file)


def matches(case, lists):
    """Each list holds shell patterns, separated by commas. Without any, every case matches."""
    patterns = [pattern for listed in lists for pattern in listed.split(",")] or ["*"]
    return any(fnmatch.fnmatchcase(case, pattern) for pattern in patterns)


def elements(size):
    """Those of the largest member, for a size such as 3000, 2^20 or 1000x2^12."""
    _, is_power, exponent = size.partition("^")
    return 1 << int(exponent) if is_power else int(size)


def figure(value, unit):
    if not value:
        return "-"
    return f"{value:.{2 if value < 1000 else 0}f} {unit}"


def ratio(value, decimals=3):
    return f"{value:.{decimals}f}" if value else "-"
