"""The tool's cases that write an array, with data shaped like that of the library's cases.

Each function returns the command, its input, the arrays for its other options, and a check."""

import dataclasses
import pathlib
import typing

import numpy as np

from tool_inputs import FLOAT_TOLERANCE, random_values


@dataclasses.dataclass
class Input:
    path: pathlib.Path
    output: pathlib.Path
    is_right: typing.Callable

    def check(self, _printed):
        if not self.is_right(np.load(self.output).ravel()):
            raise ValueError("WRONG: the output differs from NumPy's")


def equals(expected):
    return lambda got: np.array_equal(got, expected.ravel())


def lengths(generator, least, most, total):
    """Uniform ones, cut so that they add up to the total."""
    ends = generator.integers(least, most + 1, total // 2, dtype=np.uint32).cumsum()
    return np.diff(ends[ends < total].astype(np.int64), prepend=0, append=total).astype(np.uint32)


def top_k(generator, size):
    width, k = min(size, 1 << 17), 40
    keys = random_values(generator, "float32", size)
    best = np.sort(np.partition(keys.reshape(-1, width), -k)[:, -k:])[:, ::-1]
    return f"topk --k {k} --segment {width}", keys, {}, equals(best)


def sort(generator, size):
    width = min(size, 512)
    keys = random_values(generator, "uint32", size)
    return f"sort --segment {width}", keys, {}, equals(np.sort(keys.reshape(-1, width)))


def unique(generator, size):
    runs = lengths(generator, 1, 7, size)
    numbers = np.arange(len(runs), dtype=np.uint32)
    return "unique", numbers.repeat(runs), {}, equals(numbers)


def expand(generator, size):
    counts = lengths(generator, 0, 8, size)
    values = random_values(generator, "uint32", len(counts))
    return "expand", values, {"counts": counts}, equals(values.repeat(counts))


def search(generator, size):
    step = (1 << 32) // (4 * size)
    keys = np.arange(4 * size, dtype=np.uint32) * np.uint32(step)
    keys += generator.integers(0, step, len(keys), dtype=np.uint32)
    wanted = random_values(generator, "uint32", size)
    part = wanted // step
    return "search", wanted, {"sorted": keys}, equals(part + (keys[part] < wanted))


def scatter(generator, size):
    cells = size // 256
    indices = generator.integers(0, cells, size, dtype=np.uint32)
    terms = random_values(generator, "float32", size)
    sums = np.bincount(indices, terms, cells)

    def is_right(got):
        return got.shape == sums.shape and np.allclose(got, sums, FLOAT_TOLERANCE, 0)

    return f"scatter --op sum --size {cells}", terms, {"indices": indices}, is_right


# The library's case, its size, its peer, and the function.
CASES = [
    ("rows-top-40", 23, "CUB segmented radix", top_k),
    ("rows-sort-512", 24, "CUB segmented", sort),
    ("runs-unique-short", 24, "CUB", unique),
    ("expand-uniform", 26, "same bytes", expand),
    ("search-uniform", 24, "Thrust", search),
    ("scatter-uniform", 24, "CUDA atomics", scatter),
]


def prepare(folder, make, size):
    """Writes the files. Returns the Input and the tool's arguments."""
    command, values, others, is_right = make(np.random.default_rng(3), size)
    source = Input(folder / "input.npy", folder / "output.npy", is_right)
    np.save(source.path, values)
    source.output.unlink(missing_ok=True)
    arguments = [*command.split(), "-o", source.output]
    for option, array in others.items():
        arguments += [f"--{option}", folder / f"{option}.npy"]
        np.save(arguments[-1], array)
    return source, arguments
