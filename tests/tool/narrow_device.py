"""The tool on a device with only 32-bit types, such as SwiftShader, which must be the only one."""
import unittest

from tool_test import ToolTest


class NarrowDevice(ToolTest):
    def test_the_demo_runs(self):
        self.assertIn("every result matches", self.finish("demo")[0])

    def test_a_missing_type_is_refused_with_the_option_that_helps(self):
        self.fails("reduce -", "1.5 2", 1, "f64", "--type f32")
        self.fails("reduce --type i32 -", "1 2", 1, "i64", "--acc i32")
        self.prints("reduce --type f32 -", "1.5 2", "3.5")
        self.prints("reduce --type i32 --acc i32 -", "1 2", "3")

    def test_positions_and_counts_need_no_option(self):
        self.write("picks.txt", "2 0")
        self.prints("gather --type i32 --indices picks.txt -", "10 20 30", "30 10")
        self.prints("select --type f32 --where 'x > 1' --positions -", "3 1 2", "0 2")
        self.prints("sort --type f32 --positions -", "3 1 2", "1 2 0")
        self.prints("topk --type f32 --k 1 --axis 0 --positions -", "3 1\n2 4", "0 1")
        self.prints("expand --type f32 --counts picks.txt -", "7 8", "7 7")
        self.prints("bitcount --type u32 --total -", "255 5", "10")


if __name__ == "__main__":
    unittest.main()
