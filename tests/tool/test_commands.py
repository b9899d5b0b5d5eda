"""What each command computes."""
import os
import re
import subprocess
import unittest

import numpy as np
from tool_test import TOOL, ToolTest


class Commands(ToolTest):
    def test_demo(self):
        words, stats = self.stats("demo")
        self.assertIn(str(sum(range(1, 150000, 3))), words)
        self.assertEqual((stats["members"], stats["dispatches"]), ("4", "1"))
        self.assertGreater(float(stats["device_us"]), 0)

    def test_devices_can_be_chosen(self):
        listing, _ = self.finish("devices")
        self.assertRegex(listing, r"subgroup width: \d+\n.*\n +types:.* u32 .*f32")
        name = re.match(r"0: (.*)", listing)[1]
        self.assertEqual(self.stats("--device 0 reduce -", "1")[1]["device"], name)
        self.env["VKPRIM_DEVICE"] = "no such device"
        self.fails("reduce -", "1", 1, "no such device")
        self.prints(f"reduce --device '{name[:6].upper()}' -", "1 2", "3")

    def test_version(self):
        self.assertRegex(self.finish("--version")[0], r"^vkprim \d+\.\d+\.\d+\n$")

    def test_every_help_has_an_example_that_runs(self):
        overview, _ = self.finish("--help")
        names = re.findall(r"^  ([a-z]+)  ", overview, re.M)
        self.assertEqual(len(names), 17)
        self.env["PATH"] = os.path.dirname(TOOL) + os.pathsep + self.env["PATH"]
        for name in ["", *names]:
            example = self.finish(f"{name} --help")[0].split("Example:\n")[1]
            self.assertIn(f"vkprim {name}", example)
            self.assertTrue(subprocess.check_output(example, shell=True, env=self.env), example)

    def test_reduce(self):
        self.prints("reduce -", "", "0")
        self.prints("reduce -", "0.5 0.25", "0.75")
        self.prints("reduce --op argmax -", "5 9 9 1", "1 9")
        self.prints("reduce --op argmax --segment 2 -", "5 9 9 1 -3", "1 9 2 9 4 -3")
        self.prints("reduce --op max -", "3 nan 7", "nan")
        self.write("offsets.txt", "0 2 2 3")
        self.prints("reduce --offsets offsets.txt --map 'x * x' -", "3 4 12", "25 0 144")

    def test_accumulator_types(self):
        self.prints("reduce --type u8 -", "200 200", "400")
        self.prints("reduce --type u8 --acc u8 -", "200 200", "144")
        self.prints("reduce --type i8 --op product -", "-100 100", "-10000")
        self.prints("reduce --type f16 --map 'x * x' -", "300 400", "250000")

    def test_numbers_in_options_are_data(self):
        command = "reduce --type u64 --expr 'min(a, b)' - --identity"
        self.prints(f"{command} 18446744073709551615", "", "18446744073709551615")
        values, stats = self.stats(f"{command} 0xFF", "9 4")
        self.assertEqual((values, stats["shaders_compiled"]), (["4"], "0"))
        self.prints("accumulate --type f64 --init 0.1 -", "0.2", "0.30000000000000004")

    def test_identity_may_be_glsl(self):
        self.prints("reduce --expr 'a & b' --identity '~0' --commutes -", "14 7", "6")

    def test_fused_operands_and_values(self):
        self.write("y.txt", "4 5 6")
        self.prints("reduce --in y=y.txt --value k=2 --helpers '#define F(v) (k * v)' "
                    "--map 'F(x * y)' -", "1 2 3", "64")

    def test_a_fraction_is_f64_beside_any_64_bit_data(self):
        self.write("one.txt", "1")
        np.save("wide.npy", np.ones(1))
        # Only an f64 0.3 equals the f64 literal.
        is_wide = "double(k) == 0.3lf"
        body = f"--value k=0.3 --body 'r[i] = int({is_wide});'"
        for options, expected in [("", "0"), ("--in b:f32=one.txt", "0"), ("--value m=2", "0"),
                                  ("--in b:f64=one.txt", "1"), ("--in b:i64=one.txt", "1"),
                                  ("--inout b=wide.npy", "1"), ("--out b:f64=b.npy", "1"),
                                  ("--value m:f64=2", "1"), ("--value m=@wide.npy", "1")]:
            with self.subTest(options):
                self.prints(f"kernel --in a:i32=one.txt --out r {body} {options}", "", expected)
        for options, expected in [("", "0"), ("--in y:f64=one.txt", "1"), ("--acc i64", "1")]:
            with self.subTest(options):
                self.prints(f"reduce --type i32 --value k=0.3 --map 'int({is_wide})' {options} -",
                            "1", expected)
        self.prints("kernel --in a:i32=one.txt --in b=wide.npy --out c:f64 --value k=0.3 "
                    "--body 'c[i] = k * b[i];'", "", "0.3")
        self.prints("scan --type f32 --acc f64 --value k=0.3 --map 'x * k' -", "1", "0.3")
        self.prints("select --type i32 --in y:f64=- --value k=0.3 --where 'y == k' one.txt",
                    "0.3", "1")

    def test_accumulate(self):
        self.prints("accumulate --init 600 --expr 'a / b' -", "3 5 2", "20")
        self.prints("accumulate --init 5 --expr 'a / 2 + b' -", "1.5 2", "4")
        self.prints("accumulate --init -7 -", "", "-7")
        self.prints("accumulate --init 0 --acc i32 -", "1.5 1.5 1.5", "3")
        terms = self.random.random(70000, np.float32)
        np.save("terms.npy", terms)
        self.finish("accumulate --init 0 terms.npy -o sum.npy")
        self.holds("sum.npy", np.cumsum(terms)[-1])

    def test_gather(self):
        self.write("picks.txt", "2 3 -1 0")
        self.prints("gather --indices picks.txt --fill -5 -", "10 20 30", "30 -5 -5 10")
        rows = self.random.integers(0, 255, (3, 3), np.uint8)
        np.save("rows.npy", rows)
        self.finish("gather --indices picks.txt --fill 7 rows.npy -o out.npy")
        self.holds("out.npy", np.array([rows[2], [7] * 3, [7] * 3, rows[0]], np.uint8))

    def test_bitcount(self):
        self.prints("bitcount --type i8 -", "-1 5 0", "8 2 0")
        self.prints("bitcount --total -", "0x700000000 1", "4")
        self.write("mask.txt", "1 1 255")
        self.prints("bitcount --type u8 --segment 2 --xor mask.txt -", "3 1 0", "1 8")
        self.prints("bitcount --type u8 --and mask.txt -", "3 2 7", "1 0 3")

    def test_scan(self):
        self.prints("scan --exclusive -", "3 1 4 1 5", "0 3 4 8 9")
        self.prints("scan --op max --init 2 -", "1 3 2", "2 3 3")
        self.prints("scan --expr 'b != 0 ? b : a' --identity 0 -", "0 7 0 2 0", "0 7 7 2 2")

    def test_select(self):
        self.prints("select --where 'x > 2' -", "3 1 4 1 5", "3 4 5")
        self.prints("select --where 'x > 2' -", "1 2", "")
        self.prints("select --where 'x > 2 && i > 0' --positions -", "3 1 4 1 5", "2 4")

    def test_scatter(self):
        self.write("slots.txt", "3 0 3")
        self.prints("scatter --indices slots.txt --size 5 -", "7 8 9", "8 0 0 9 0")
        self.prints("scatter --indices slots.txt --size 4 --type u8 --op sum -", "200 8 100",
                    "8 0 0 300")

    def test_sort(self):
        self.prints("sort --descending -", "0 nan -inf 2.5", "nan 2.5 0 -inf")

    def test_kernel(self):
        grid = np.arange(6, dtype=np.float32).reshape(2, 3)
        np.save("grid.npy", grid)
        self.write("body.glsl", "half_of[i] = k * a[i];\nif (i == 0) size[0] = uint(n);\n")
        self.prints("kernel --body-file body.glsl --in a=grid.npy --value k=0.5 "
                    "--out half_of=half.npy --out size:u32:2", "", "6 0")
        self.holds("half.npy", grid / 2)
        self.prints("kernel --per-workgroup --size 2 --out s:u32 --body "
                    "'uint t = vkp_workgroup_sum(lane < 3u ? uint(i) + 1u : 0u);"
                    " if (lane == 0u) s[i] = t;'", "", "3 6")

    def test_emit_glsl_stops_before_running(self):
        source, _ = self.finish("reduce --map 'x * 12345' --emit-glsl - -o out.txt", "1")
        self.assertRegex(source, r"(?s)^#version.*x \* 12345")
        self.assertFalse(os.path.exists("out.txt"))


if __name__ == "__main__":
    unittest.main()
