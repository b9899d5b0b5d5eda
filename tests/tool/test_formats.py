"""Files to and from NumPy. Most go through one job, so that each type compiles once."""
import itertools
import math
import pathlib
import unittest

import numpy as np
from tool_test import DTYPES, ToolTest, type_name


class Formats(ToolTest):
    def random_bits(self, dtype, shape):
        dtype = np.dtype(dtype)
        if dtype == bool:
            return np.asarray(self.random.random(shape) < 0.5)
        data = self.random.bytes(math.prod(shape) * dtype.itemsize)
        return np.frombuffer(data, dtype).reshape(shape)

    def test_every_npy_keeps_its_bits_and_shape(self):
        lines, expected = [], []
        for dtype, shape, order, byte_order, version in itertools.product(
                DTYPES + ["?"], [(), (0,), (0, 3), (5,), (4, 1), (3, 5), (2, 3, 4)], "CF", "<>",
                [1, 2, 3]):
            number = len(lines)
            array = self.random_bits(dtype, shape)
            stored = array.byteswap().view(array.dtype.newbyteorder()) if byte_order == ">" else array
            with open(f"{number}.npy", "wb") as file:
                np.lib.format.write_array(file, np.array(stored, order=order), (version, 0))
            rows = np.atleast_1d(array)
            self.write(f"reverse{len(rows)}.txt", " ".join(map(str, reversed(range(len(rows))))))
            lines.append(f"gather --indices reverse{len(rows)}.txt {number}.npy -o out{number}.npy")
            expected.append(rows[::-1])
        self.finish("merge -", "\n".join(lines))
        for number, rows in enumerate(expected):
            self.holds(f"out{number}.npy", rows)

    def test_raw_and_text_in_both_directions(self):
        self.write("all.txt", " ".join(map(str, range(300))))
        lines, arrays = [], {}
        for dtype in DTYPES:
            name = type_name(dtype)
            array = self.random_bits(dtype, (300,))
            arrays[name] = array = np.where(np.isnan(array), array.dtype.type(0), array)
            array.tofile(f"{name}.bin")
            self.write(f"{name}.txt", "\n".join(map(repr, array.tolist())))
            lines += [f"gather --indices all.txt --type {name} {name}.bin -o out_{name}.csv",
                      f"gather --indices all.txt --type {name} {name}.txt -o out_{name}.RAW"]
        self.finish("merge -", "\n".join(lines))
        for name, array in arrays.items():
            parse = float if array.dtype.kind == "f" else int
            printed = np.array([parse(v) for v in self.read(f"out_{name}.csv").split()], array.dtype)
            self.assertEqual(printed.tobytes(), array.tobytes(), name)
            self.assertEqual(pathlib.Path(f"out_{name}.RAW").read_bytes(), array.tobytes(), name)

    def test_results_have_numpys_shapes(self):
        table = np.arange(12).reshape(4, 3)
        picks = np.array([[3, 0], [1, 1]], np.uint16)
        np.save("table.npy", table)
        np.save("picks.npy", picks)
        np.save("mask.npy", table > 4)
        self.finish("merge -", """gather --indices picks.npy table.npy -o picked.npy
                                  reduce mask.npy -o count.npy
                                  reduce --op argmax table.npy -o where.npy""")
        self.holds("picked.npy", table[picks])
        self.holds("count.npy", np.uint64(7))
        self.holds("where.npy", np.int64(11))

    def test_other_dtypes_are_refused_by_name(self):
        for dtype, name in [("c8", "complex64"), ("c16", "complex128"), ("U3", "str"),
                            ("S3", "bytes"), ("O", "object"), ("M8[s]", "datetime64"),
                            ("m8[s]", "timedelta64"), ("i4,f4", "structured")]:
            np.save("other.npy", np.zeros(2, dtype))
            self.fails("reduce other.npy", "", 1, "other.npy", name)

    def test_text_as_numpy_and_windows_save_it(self):
        np.savetxt("floats.txt", [[1, 2], [3, 4]], delimiter=",", header="a,b")
        self.prints("reduce --type i64 floats.txt", "", "10")
        for encoding in ["utf-8", "utf-16-le", "utf-16-be"]:
            pathlib.Path("saved.txt").write_bytes("\ufeffGröße\r\n1\r\n2\r\n".encode(encoding))
            self.prints("reduce saved.txt", "", "3")

    def test_the_locale_changes_nothing(self):
        self.env["LC_ALL"] = "de_DE.UTF-8"
        self.prints("reduce -", "1.5 2.25", "3.75")
        self.fails("reduce -", "1,5\n2,25", 1, "stdin:1:", "'1,5'", "--comma")
        self.prints("reduce --comma decimal -", "1,5\n2,25", "3.75")

    def test_a_skipped_heading_with_digits_is_noted(self):
        self.assertEqual(self.finish("reduce -", "Sales 2024\n1\n2"),
                         ("3\n", "vkprim: stdin:1: skipped as a heading\n"))

    def test_bf16(self):
        values = np.array([1.5, -256, 2.0**100], np.float32)
        self.finish("map --type bf16 - -o a.bin", f"1.5 -257 {2**100}")
        self.assertEqual(np.fromfile("a.bin", "<u2").tolist(), (values.view("u4") >> 16).tolist())
        self.prints("reduce --type bf16 --op max a.bin", "", "1.27e+30")
        self.prints("scan --type bf16 --init 0.5 -", "256 1", "256.5 257.5")
        self.fails("map --type bf16 a.bin -o a.npy", "", 2, ".npy has no bf16")
        for dtype in ["u2", "V2"]:
            np.save("a.npy", np.zeros(2, dtype))
            self.fails("reduce --type bf16 a.npy", "", 1, ".npy has no bf16")


if __name__ == "__main__":
    unittest.main()
