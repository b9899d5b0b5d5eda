"""The benchmark's results file: one JSON object for the machine, then one for each row."""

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


def figure(value, unit):
    if not value:
        return "-"
    return f"{value:.{2 if value < 1000 else 0}f} {unit}"


def ratio(value, decimals=3):
    return f"{value:.{decimals}f}" if value else "-"
