"""The data file of published rows. A measurement is one case at one size on one device, and has a
row for each peer that ran beside it."""

import csv
import io

import results

TEXTS = ["device", "driver", "host_cores", "case", "size", "unit", "peer", "verdict"]
NUMBERS = ["ours", "theirs", "target", "scratch_share", "mhz", "peer_mhz"]


def read(path):
    with open(path, encoding="utf-8", newline="") as file:
        return [row | {key: float(row[key] or 0) for key in NUMBERS} for row in csv.DictReader(file)]


def as_text(rows):
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(TEXTS + NUMBERS)
    for row in rows:
        numbers = [f"{row[key]:.8g}" if row.get(key) else "" for key in NUMBERS]
        writer.writerow([row[key] for key in TEXTS] + numbers)
    return text.getvalue()


def grouped(rows, key):
    groups = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def measurements(rows):
    return grouped(rows, lambda row: (row["device"], row["case"], row["size"]))


def updated(rows, new_rows):
    """A new measurement replaces all rows of the old one, so that no ratio mixes two runs."""
    joined = [row for group in (measurements(rows) | measurements(new_rows)).values() for row in group]
    return [
        row
        for of_device in grouped(joined, lambda row: row["device"]).values()
        for of_case in grouped(of_device, lambda row: row["case"]).values()
        for row in sorted(of_case, key=lambda row: results.elements(row["size"]))
    ]


def peer_rows(measurement):
    return [row for row in measurement if row["theirs"] and row["peer"] != "limit" and row["verdict"] != "FAILED"]


def against_best_peer(measurement):
    """The row of the fastest peer, or None."""
    return min(peer_rows(measurement), key=lambda row: row["theirs"], default=None)


def ratio(row):
    return row["theirs"] / row["ours"]


def title(rows):
    """The name and the drivers of the rows' device."""
    drivers = dict.fromkeys(row["driver"] for row in rows)
    return f"{rows[0]['device']}, {' and '.join(drivers)}"
