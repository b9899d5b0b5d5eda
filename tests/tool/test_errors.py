"""Bad usage and bad data: the exit status, the message, and an empty stdout."""
import bz2
import gzip
import lzma
import os
import pathlib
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

    def test_other_formats_are_named(self):
        np.save("a.npy", [1, 2])
        array = pathlib.Path("a.npy").read_bytes()
        np.savez("a.npz", [1])
        np.savez("empty.npz")
        for name, data in [("a.npy.gz", gzip.compress(array)), ("a.csv.gz", gzip.compress(b"1")),
                           ("packed.npy", gzip.compress(array)), ("a.xz", lzma.compress(array)),
                           ("a.bz2", bz2.compress(array))]:
            pathlib.Path(name).write_bytes(data)
        for name, mention in [("a.npz", "an .npz"), ("empty.npz", "an .npz"), ("a.npy.gz", "gzip"),
                              ("a.csv.gz", "gzip"), ("packed.npy", "gzip"), ("a.xz", "with xz"),
                              ("a.bz2", "bzip2")]:
            with self.subTest(name):
                self.fails(f"reduce {name}", "", 1, f"{name}: this is", mention)
        pathlib.Path("a.bin").write_bytes(b"PK\3\4")
        self.prints("reduce --type u8 a.bin", "", "162")

    def test_results_are_not_written_as_text_under_an_archives_name(self):
        for name in ["out.npz", "out.npy.gz"]:
            self.fails(f"reduce - -o {name}", "1", 2, f"cannot write {name}", ".npy")
        self.assertEqual(os.listdir(), [])

    def test_messages_are_valid_utf8(self):
        # In turn: Latin-1, a cut character, an overlong one, a surrogate, and one above U+10FFFF.
        for data in [b"\xe9", b"\xe2\x82", b"\xe0\x80\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]:
            word = "é€😀" + os.fsdecode(data)
            shown = "é€😀" + "".join(f"\\x{byte:02x}" for byte in data)
            pathlib.Path("cell.txt").write_bytes(b"1\n" + os.fsencode(word))
            self.write(f"{word}.txt", "Sales 2024\n1")
            with self.subTest(data):
                self.fails("reduce cell.txt", "", 1, f"cell.txt:2: '{shown}' is not")
                self.fails(f"reduce {word}", "", 1, f"{shown}: No such file")
                self.fails(f"reduce --{word}", "", 2, shown)
                self.fails(f"reduce --device {word} -", "", 1, shown)
                out, err = self.finish(f"reduce --explain {word}.txt")
                self.assertIn(f"{shown}.txt", out)
                self.assertEqual(err, f"vkprim: {shown}.txt:1: skipped as a heading\n")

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
