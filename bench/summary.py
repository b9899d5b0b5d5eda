"""The performance page's table: chosen cases of one device, each against its fastest peer."""

import published
import results

MID_AND_LARGE = ["2^20", "2^28"]
BOTH_SORTS = ["CUB segmented", "CUB segmented radix"]
# A case, its sizes, and the peers that a fair ratio must have been chosen from.
SHOWN = [
    ("sum-u32", MID_AND_LARGE, []),
    ("argmin-f32", MID_AND_LARGE, []),
    ("bits-u32", MID_AND_LARGE, []),
    ("segments-3", ["2^20", "2^26"], ["same bytes"]),
    ("gather-random-4", MID_AND_LARGE, []),
    ("scan-u32", MID_AND_LARGE, []),
    ("select", MID_AND_LARGE, []),
    ("sort-keys", MID_AND_LARGE, []),
    ("sort-pairs", MID_AND_LARGE, []),
    ("histogram", MID_AND_LARGE, []),
    ("mixed", ["1000x2^8", "1000x2^12"], ["CUB segmented"]),
    ("skewed-members", ["1000x2^14", "1000x2^20"], ["CUB graph", "CUB segmented"]),
    ("many-sums", ["1000x2^12"], ["CUB segmented"]),
    ("many-scans", ["1000x2^11"], ["CUB by key"]),
    ("many-sorts", ["1000x2^11"], BOTH_SORTS),
    ("top-1024", ["2^16", "2^28"], ["plain sum"]),
    ("rows-top-40", ["2^17", "2^23"], BOTH_SORTS),
    ("rows-sort-512", ["2^16", "2^24"], BOTH_SORTS),
    ("rows-sort-16384", ["2^16", "2^24"], BOTH_SORTS),
    ("rows-sort-skewed", ["2^16", "2^24"], BOTH_SORTS),
    ("rows-scan-skewed", ["2^16", "2^26"], ["CUB by key"]),
    ("columns-1000", ["2^16", "2^26"], ["same bytes"]),
    ("runs-unique-short", ["2^16", "2^26"], ["CUB"]),
    ("runs-sum-short", ["2^16", "2^26"], ["CUB"]),
    ("expand-skewed", ["2^16", "2^26"], ["same bytes"]),
    ("search-uniform", ["2^16", "2^24"], ["Thrust"]),
    ("scatter-uniform", ["2^16", "2^24"], ["CUDA atomics"]),
    ("pipeline-solver", ["2^10", "2^16"], []),
    ("pipeline-solver", ["2^20", "2^26"], []),
    ("pipeline-statistics", MID_AND_LARGE, []),
    ("pipeline-update-norm", MID_AND_LARGE, []),
    ("pipeline-temporary", MID_AND_LARGE, []),
    ("pipeline-standardize", MID_AND_LARGE, []),
    ("pipeline-query", MID_AND_LARGE, []),
    ("pipeline-softmax", ["2^17"], []),
    ("kernel", MID_AND_LARGE, []),
    ("first-sort-keys", ["2^16"], []),
]
COLUMNS = ["Size", "vkprim", "Fastest peer", "Ratio"]
ALIGNMENTS = ["---", "--:", "---", "--:"]
SIZES_IN_A_LINE = 2


def cells(measurement, needed_peers):
    first = measurement[0]
    own = [first["size"].replace("x", " x "), results.figure(first["ours"], first["unit"])]
    best = published.against_best_peer(measurement)
    if not best or set(needed_peers) - {row["peer"] for row in published.peer_rows(measurement)}:
        return [*own, "not measured" if needed_peers else "-", "-"]
    peer = f"{best['peer']}, {results.figure(best['theirs'], best['unit'])}"
    return [*own, peer, results.ratio(published.ratio(best), 2)]


def line(words):
    return f"| {' | '.join(words)} |"


def table(rows):
    """Leaves out what has not been measured."""
    sound = (row for row in rows if row["verdict"] != "FAILED")
    found = published.grouped(sound, lambda row: (row["case"], row["size"]))
    yield line(["Case", *COLUMNS * SIZES_IN_A_LINE])
    yield line(["---", *ALIGNMENTS * SIZES_IN_A_LINE])
    for case, sizes, needed_peers in SHOWN:
        filled = [cell for size in sizes if (case, size) in found for cell in cells(found[case, size], needed_peers)]
        if filled:
            yield line([f"`{case}`", *filled, *[""] * (len(COLUMNS) * SIZES_IN_A_LINE - len(filled))])
