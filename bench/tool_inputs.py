"""Input files for the tool's cases, each with the output that the tool must print for it."""

import dataclasses
import math
import pathlib

import numpy as np

PIECE = 1 << 20
MEMBERS = 1000
FLOAT_TOLERANCE = 1e-5


@dataclasses.dataclass
class Input:
    path: pathlib.Path
    expected: list

    def check(self, printed):
        words = printed.split()
        if len(words) != len(self.expected):
            raise ValueError(f"WRONG: {len(words)} values instead of {len(self.expected)}")
        for position, (word, value) in enumerate(zip(words, self.expected)):
            if isinstance(value, int):
                right = word == str(value)
            else:
                right = math.isclose(float(word), value, rel_tol=FLOAT_TOLERANCE)
            if not right:
                raise ValueError(f"WRONG: value {position} is {word} instead of {value}")


def random_values(generator, dtype, count):
    if dtype == "float32":
        return generator.random(count, dtype=np.float32)
    return generator.integers(0, 1 << 32, count, dtype=np.uint32)


def total(values):
    return values.sum(dtype=np.float64 if values.dtype.kind == "f" else np.uint64).item()


def to_sum(path, dtype, count):
    """A .npy or text file of random values."""
    generator = np.random.default_rng(1)
    expected = 0
    with open(path, "wb") as file:
        if path.suffix == ".npy":
            header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": (count,)}
            np.lib.format.write_array_header_1_0(file, header)
        for first in range(0, count, PIECE):
            values = random_values(generator, dtype, min(PIECE, count - first))
            expected += total(values)
            if path.suffix == ".npy":
                file.write(values.data)
            else:
                file.write("".join(f"{value}\n" for value in values.tolist()).encode())
    return Input(path, [expected])


def mixed_job(folder, size):
    """A job of the same kinds of member as the library's case "mixed", each on its own file."""
    generator = np.random.default_rng(2)
    indices = generator.integers(0, size, size, dtype=np.uint32)
    np.save(folder / "indices.npy", indices)
    kinds = [
        ("reduce --acc u32", "uint32", lambda x: [total(x) % (1 << 32)]),
        ("reduce", "float32", lambda x: [total(x)]),
        ("reduce --op min", "uint32", lambda x: [x.min().item()]),
        ("reduce --op max", "float32", lambda x: [x.max().item()]),
        ("reduce --op argmin", "float32", lambda x: [int(x.argmin()), x.min().item()]),
        ("accumulate --init 0 --acc u32", "uint32", lambda x: [total(x) % (1 << 32)]),
        ("bitcount --total", "uint32", lambda x: [total(np.unpackbits(x.view(np.uint8)))]),
        ("gather --indices indices.npy", "uint32", lambda x: x[indices].tolist()),
    ]
    job = Input(folder / "mixed.job", [])
    with open(job.path, "w", encoding="utf-8") as file:
        for member in range(MEMBERS):
            command, dtype, result = kinds[member % len(kinds)]
            values = random_values(generator, dtype, size)
            np.save(folder / f"member{member}.npy", values)
            print(f"{command} member{member}.npy", file=file)
            job.expected += result(values)
    return job
