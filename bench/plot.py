"""An SVG plot of the best peer's time over vkprim's against the size, with a panel for each device."""

import math
from xml.sax.saxutils import escape

import published
import results

PLOTTED = ["sum-u32", "sum-f32", "bits-u32", "gather-random-4", "scan-u32", "select", "sort-keys", "sort-pairs"]
COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#d55e00", "#cc79a7", "#e69f00", "#000000", "#888888"]
WIDTH, PANEL_HEIGHT = 860, 320
LEFT, RIGHT, TOP, BOTTOM = 56, 590, 40, 270


def series_of(rows):
    """For each plotted case its colour, its label, and its points against the fastest peers."""
    for case, colour in zip(PLOTTED, COLOURS):
        measurements = published.measurements(row for row in rows if row["case"] == case)
        best = list(filter(None, map(published.against_best_peer, measurements.values())))
        points = [(math.log2(results.elements(row["size"])), math.log2(published.ratio(row))) for row in best]
        if len(points) > 1:
            yield colour, f"{case} ({', '.join(dict.fromkeys(row['peer'] for row in best))})", points


def text(x, y, words, anchor="start"):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def line(points, colour, width):
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def panel(title, series):
    sizes, ratios = zip(*(point for _, _, points in series for point in points))
    first, last = int(min(sizes)), int(max(*sizes, min(sizes) + 2))
    low, high = math.floor(min(*ratios, -0.5)), math.ceil(max(*ratios, 0.5))

    def place(size, ratio):
        return (
            LEFT + (RIGHT - LEFT) * (size - first) / (last - first),
            BOTTOM - (BOTTOM - TOP) * (ratio - low) / (high - low),
        )

    yield text(LEFT, TOP - 16, f"{title}: the peer's time over vkprim's (above 1, vkprim is faster)")
    for ratio in range(low, high + 1):
        yield line([place(first, ratio), place(last, ratio)], "#ddd" if ratio else "#444", 1)
        label = f"{2**ratio}" if ratio >= 0 else f"1/{2**-ratio}"
        yield text(LEFT - 8, place(first, ratio)[1] + 4, label, "end")
    for size in range(first, last + 1, 2):
        yield text(place(size, low)[0], BOTTOM + 18, f"2^{size}", "middle")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 38, "elements", "middle")
    for index, (colour, label, points) in enumerate(series):
        placed = [place(*point) for point in points]
        yield line(placed, colour, 2)
        yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in placed)
        y = TOP + 20 * index
        yield line([(RIGHT + 16, y), (RIGHT + 32, y)], colour, 3)
        yield text(RIGHT + 38, y + 4, label)


def svg(devices):
    panels = [(published.title(rows), series) for rows in devices if (series := list(series_of(rows)))]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {PANEL_HEIGHT * len(panels)}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for index, (title, series) in enumerate(panels):
        parts += [f'<g transform="translate(0 {PANEL_HEIGHT * index})">', *panel(title, series), "</g>"]
    return "\n".join([*parts, "</svg>", ""])
