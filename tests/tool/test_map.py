"""vkprim map."""
import unittest

import numpy as np
from tool_test import DTYPES, ToolTest, type_name


class Map(ToolTest):
    def check_maps(self, cases, computed):
        """cases maps a name to the options, the operands and the result. Those not in computed run
        on empty arrays, which show the result's type and spare the driver a compilation."""
        job, results = "", {}
        for name, (options, operands, result) in cases.items():
            rows = slice(None if name in computed else 0)
            paths = [f"{name}-{k}.npy" for k in range(len(operands))]
            for path, operand in zip(paths, operands):
                np.save(path, operand[rows])
            job += f"map {options.format(*paths)} -o {name}.npy\n"
            results[f"{name}.npy"] = result[rows]
        self.finish("merge --separate -", job)
        for path, result in results.items():
            self.holds(path, result)

    def test_a_square_of_any_type_neither_wraps_nor_overflows(self):
        cases = {}
        for dtype in DTYPES:
            if dtype[0] == "f":
                data = self.random.uniform(-60000, 60000, (7, 11)).astype(dtype)
                wide = np.promote_types(dtype, "f4")
            else:
                limits = np.iinfo(dtype)
                data = self.random.integers(max(limits.min, -2**31), min(limits.max, 2**31),
                                            (7, 11), dtype, endpoint=True)
                wide = "u8" if dtype == "u8" else "i8"
            cases[dtype] = "--map 'x * x' {}", [data], data.astype(wide) ** 2
        self.check_maps(cases, computed=["i1", "u4", "f2"])

    def test_unsigned_elements_may_go_below_zero(self):
        for name in ["u8", "u32"]:
            self.prints(f"map --type {name} --map 'x - 5' -", "3 7", "-2 2")

    def test_a_fraction_is_never_dropped_silently(self):
        self.fails("map --map 'x * 0.5' -", "1 2", 2, "vkprim: stdin: map", "fraction", "--acc")
        self.fails("map --acc f64 --map 'x / 2' -", "1 2", 2, "x / 2.0")
        self.prints("map --acc f64 --map 'x * 0.5' -", "1 2", "0.5 1")
        self.prints("map --type i32 --acc f64 --map 'x / 2' -", "1 2", "0.5 1")
        self.prints("map --map 'int64_t(x * 0.5)' -", "1 2", "0 1")

    def test_the_type_holds_operands_and_values(self):
        cases = {}
        for first, second, result in [("i2", "f4", "f4"), ("i4", "f4", "f8"), ("f4", "f8", "f8"),
                                      ("f2", "f2", "f4"), ("u1", "i4", "i8"), ("u4", "u8", "u8")]:
            x, y = np.array([3, 250], first), np.array([7, 60000], second)
            cases[first] = ("--map 'y * y + x' {} --in y={}", [x, y],
                            y.astype(result) ** 2 + x.astype(result))
        self.check_maps(cases, computed=["i4", "u1"])
        self.prints("map --type i32 --value k=0.1 --map 'x * k' -", "3", repr(3 * 0.1))

    def test_u64_beside_a_signed_type_needs_a_choice(self):
        self.write("y.txt", "-5")
        self.fails("map --type u64 --in y:i32=y.txt --map 'x + y' -", "1", 2, "u64", "--acc")
        self.prints("map --type u64 --in y:i32=y.txt --map 'x + y' --acc i64 -", "1", "-4")

    def test_acc_may_be_any_type(self):
        data = np.arange(5, dtype="u1")
        self.check_maps({dtype: (f"--acc {type_name(dtype)} --map 'x * 3' {{}}", [data],
                                 3 * data.astype(dtype)) for dtype in DTYPES},
                        computed=["i1", "f2"])

    def test_positions_helpers_and_conditions(self):
        self.prints("map --helpers '#define F(v) (10 * v)' --map 'F(x) + i' -", "3 1 4", "30 11 42")
        self.prints("map --map 'x > 2' -", "3 1 4", "1 0 1")
        self.prints("map --map 'x + 1' -", "", "")

    def test_without_an_expression_it_copies_or_converts(self):
        for data in [np.array([[True, False]]), np.float16(1.5), np.arange(6, dtype="i1")]:
            np.save("in.npy", data)
            self.finish("map in.npy -o out.npy")
            self.holds("out.npy", data)
            self.finish("map --acc f32 in.npy -o out.npy")
            self.holds("out.npy", data.astype("f4"))

    def test_widening_stores_nothing(self):
        np.save("in.npy", np.ones(1 << 18, "u4"))
        _, stats = self.stats("map --map 'x * x' in.npy -o out.npy")
        self.assertEqual((stats["dispatches"], stats["scratch_bytes"]), ("1", "0"))

    def test_job_lines(self):
        self.write("a.txt", "3 1 4 1 5")
        self.prints("merge --separate -", """select --type i32 --where 'x > 2' a.txt -o kept.npy
            reduce kept.npy -o sum.npy
            map --value s=@sum.npy --map 's - x' kept.npy""", "9 8 7")
        self.fails("merge -", "map --map x a.txt\nmap --map 'sqrt(x)' a.txt", 2,
                   "vkprim: stdin:2: map", "fraction")

    def test_mistakes(self):
        self.write("y.txt", "1")
        self.fails("map --in y=y.txt -", "1", 2, "--in needs --map")
        self.fails("map --in y=y.txt --map 'x + y' -", "1 2", 1, "lengths differ")
        self.fails("map --map 'x + nonsense' -", "1", 2, "nonsense")


if __name__ == "__main__":
    unittest.main()
