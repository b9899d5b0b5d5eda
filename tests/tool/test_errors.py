"""Bad usage and bad data: the exit status, the message, and an empty stdout."""
import os
import unittest

import numpy as np
from tool_test import ToolTest


class Errors(ToolTest):
    def test_usage(self):
        for command, mention in [
            ("", "command is missing"),
            ("reduc -", "'reduc'"),
            ("reduce", "INPUT"),
            ("reduce a b", "'b'"),
            ("reduce --bogus -", "--bogus"),
            ("reduce - --op", "--op needs a value"),
            ("reduce --op mean -", "'mean'"),
            ("reduce --op min --op max -", "twice"),
            ("reduce --op min --expr a+b --identity 0 -", "exclude"),
            ("reduce --expr a+b -", "--identity"),
            ("reduce --type f128 -", "'f128'"),
            ("reduce --segment 0 -", "--segment"),
            ("reduce --repeat -1 -", "--repeat"),
            ("reduce --fill 0 -", "--fill"),
            ("reduce data.bin", "--type"),
            ("accumulate -", "--init"),
            ("accumulate --init 300 --acc u8 -", "'300' does not fit u8"),
            ("accumulate --init 0.5 -", "'0.5' does not fit i64"),
            ("scan --op argmin -", "'argmin'"),
            ("gather --indices picks.bin -", "--index-type"),
            ("bitcount --total --segment 2 -", "exclude"),
            ("scatter --indices picks.txt -", "--size"),
            ("kernel --in a=- --out b", "--body"),
            ("kernel --in a --body ';'", "NAME[:T]=FILE"),
            ("kernel --in a=- --body ';'", "--out"),
            ("kernel --out b:u32 --body ';'", "--size"),
            ("reduce --map 'x + nonsense' -", "nonsense"),
        ]:
            self.fails(command, "1 2", 2, mention)

    def test_unreadable_files(self):
        self.fails("reduce missing.txt", "", 1, "missing.txt: No such file")
        os.mkdir("folder")
        self.fails("reduce folder", "", 1, "folder: Is a directory")
        self.write("odd.bin", "12345")
        self.fails("reduce --type u32 odd.bin", "", 1, "odd.bin", "5 bytes")
        self.write("text.npy", "1 2 3")
        self.fails("reduce text.npy", "", 1, "text.npy: not a .npy file")
        np.savez("archive.npz", [1])
        self.fails("reduce archive.npz", "", 1, "archive.npz:1:")

    def test_values_that_do_not_fit(self):
        self.fails("reduce --type u8 -", "1\n256", 1, "stdin:2: '256' does not fit u8")
        self.fails("reduce --type i32 -", "1.5", 1, "stdin:1: '1.5'")
        self.fails("reduce -", "9223372036854775808", 1, "--type u64")

    def test_types_that_do_not_suit(self):
        np.save("floats.npy", np.ones(2, np.float32))
        self.fails("reduce --type u32 floats.npy", "", 1, "floats.npy holds f32", "u32")
        self.fails("reduce --op xor floats.npy", "", 1, "floats.npy", "f32")
        self.fails("bitcount floats.npy", "", 1, "floats.npy holds f32")
        self.fails("gather --indices floats.npy -", "1 2", 1, "floats.npy holds f32")
        np.save("mask.npy", [True, False])
        self.fails("gather --indices mask.npy -", "1 2", 1, "mask.npy holds bool")

    def test_extremes_of_nothing(self):
        for op in ["min", "max", "argmin", "argmax"]:
            self.fails(f"reduce --op {op} -", "# nothing", 1, f"stdin is empty, so it has no {op}")

    def test_first_bad_index(self):
        self.write("picks.txt", "index\n0\n\n-1\n9\n")
        self.fails("gather --indices picks.txt -", "10 20 30", 1,
                   "picks.txt:4: index -1 at position 1 is outside stdin, whose length is 3")
        self.write("data.txt", "10 20")
        self.fails("scatter --indices - --size 4 data.txt", "0\n4", 1, "stdin:2: index 4")

    def test_bad_offsets(self):
        self.write("offsets.txt", "0\n2\n1\n3\n")
        self.fails("reduce --offsets offsets.txt -", "1 2 3", 1, "offsets.txt:3:", "from 2 to 1")
        self.write("offsets.txt", "0\n4\n")
        self.fails("reduce --offsets offsets.txt -", "1 2 3", 1, "offsets.txt:2:", "from 0 to 4")

    def test_unequal_lengths(self):
        self.write("three.txt", "0 1 2")
        for command in ["bitcount --xor three.txt -", "scatter --size 3 --indices three.txt -",
                        "reduce --map 'x * y' --in y=three.txt -"]:
            self.fails(command, "1 2", 1, "stdin has 2", "three.txt has 3")

    def test_bad_kernels(self):
        self.write("body.glsl", "b[i] = 1;\nb[i] = nonsense;\n")
        _, message = self.finish("kernel --size 1 --out b:i32 --body-file body.glsl", "", 2)
        self.assertRegex(message, r"(?s)body\.glsl.*\b2\b.*nonsense")
        self.fails("kernel --in a=- --out b --body 'b[i] = a[i + 1];'", "1 2 3", 1, "position 2")

    def test_no_driver(self):
        self.env["VK_DRIVER_FILES"] = self.env["VK_ICD_FILENAMES"] = os.path.abspath("none.json")
        for command in ["devices", "reduce -"]:
            self.fails(command, "1", 1, "Vulkan")


if __name__ == "__main__":
    unittest.main()
