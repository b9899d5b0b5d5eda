"""Expressions and floats as the tool's users write them."""
import math
import unittest

from tool_test import ToolTest


class Expressions(ToolTest):
    def test_nan_and_infinity_are_not_optimized_away(self):
        for name in ["f16", "f32", "f64"]:
            self.prints(f"select --type {name} --where 'x - x == 0' -", "nan inf 1", "1")

    def test_an_ordered_product_keeps_subnormals(self):
        self.prints("accumulate --type f32 --op product --init 1 -", "1e-20 1e-20 1e20",
                    "9.999946e-21")

    def test_a_narrow_condition_does_not_wrap(self):
        self.prints("select --type u8 --where 'x + x > 300' -", "200 100", "200")

    def test_a_narrow_map_does_not_wrap(self):
        self.prints("reduce --op argmax --type u8 --map 'x * x' -", "10 17 15", "1 289")

    def test_a_division_does_not_depend_on_the_accumulator(self):
        self.prints("reduce --type i32 --map 'x / 2' --acc f64 -", "3 1 4 1 5", "7")
        self.fails("reduce --type i64 --map 'x / 2' --acc f64 -", "3 1 4 1 5", 2, "x / 2.0")

    def test_a_large_literal_in_a_macro(self):
        self.prints("reduce --helpers '#define BIG 3000000000' --map 'x * BIG' -", "1",
                    "3000000000")

    def test_positions_are_not_sought_in_a_coarser_type(self):
        self.fails("reduce --op argmax --type i32 --acc f32 -", "16777216 16777217", 1, "f32")

    def test_slips_are_refused(self):
        for command, cause in [("select --where 'x = 3'", "=="), ("reduce --map 'x * (1,5)'", "comma"),
                               ("reduce --map 'x // 2'", "comment"),
                               ("scan --expr 'a * 0.5 + b' --identity 0", "fraction")]:
            with self.subTest(command):
                self.fails(command + " -", "1 2 3", 2, cause)

    def test_a_product_with_a_zero_is_zero(self):
        numbers = " ".join(map(str, range(100)))
        self.prints("reduce --type f32 --op product -", numbers, "0")
        self.prints("scan --type f32 --op product -", numbers, "0 " * 100)

    def test_a_running_sum_does_not_move_at_a_zero(self):
        sums = list(map(float, self.finish("scan -", ".7 .2 .2 .7 .7 .7 .2 .3 0")[0].split()))
        self.assertEqual(sums, sorted(sums))
        self.assertEqual(sums[-2], sums[-1])

    def test_pow_of_a_negative_base(self):
        self.prints("reduce --type f32 --value k=2 --map 'pow(x, k)' -", "-2 3", "13")

    def test_halves_mix_with_whole_literals(self):
        self.prints("select --type f16 --where 'x > 0' -", "-1 2", "2")
        self.prints("reduce --type f16 --op max --map 'x * 2' -", "-1 2", "4")

    def test_a_logarithm_of_decimal_text(self):
        out, _ = self.finish("reduce --map 'log(x)' -", "1e-60")
        self.assertAlmostEqual(float(out), math.log(1e-60), delta=4 * math.ulp(138))


if __name__ == "__main__":
    unittest.main()
