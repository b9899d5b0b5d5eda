"""What the tool must do alike on every system. CI also runs this on the Windows build."""
import os
import unittest

import numpy as np
from tool_test import ToolTest


class Platform(ToolTest):
    def test_the_demo_agrees_with_the_cpu(self):
        self.assertIn("every result matches", self.finish("demo")[0])

    def test_paths_and_arguments_are_utf8(self):
        os.mkdir("données")
        self.write("données/数字.txt", "1 2 3")
        self.write("données/job", "reduce 数字.txt -o 'σ 😀.txt'")
        self.finish("merge données/job")
        self.assertEqual(self.read("données/σ 😀.txt"), "6\n")
        self.assertEqual(sorted(os.listdir("données")), ["job", "σ 😀.txt", "数字.txt"])
        self.fails("reduce données/нет.txt", "", 1, "données/нет.txt", "No such file")

    def test_the_standard_streams_pass_bytes_unchanged(self):
        # In UTF-16 the comment has the bytes of Ctrl+Z and of CRLF, which text mode would act on.
        text = "\ufeff1\n# \u011a \u0a0d\n2\n".encode("utf-16-le")
        self.assertEqual(self.finish("reduce -", text, encoding=None), (b"3\n", b""))

    def test_utf16_is_decoded_or_refused(self):
        for encoding in ["utf-16-le", "utf-16-be"]:
            start = "\ufeff1 ".encode(encoding)
            for rest, mention in [("2é€😀".encode(encoding), "2é€😀"), (b"2", "at byte 6"),
                                  ("\udc00".encode(encoding, "surrogatepass"), "at byte 6"),
                                  ("\ud8002".encode(encoding, "surrogatepass"), "at byte 6")]:
                _, err = self.finish("reduce -", start + rest, 1, encoding=None)
                self.assertIn(mention, err.decode())

    def test_an_output_replaces_an_input_that_is_large_enough_to_map(self):
        np.save("a.npy", np.ones(3 << 20, "i8"))
        self.finish("reduce a.npy -o ./a.npy")
        self.holds("a.npy", np.int64(3 << 20))
        self.assertEqual(os.listdir(), ["a.npy"])

    def test_spellings_of_a_new_file_agree(self):
        self.write("a.txt", "1 2 3")
        os.mkdir("sub")
        self.prints("merge -", "reduce a.txt -o sum.npy\nreduce sub/../sum.npy", "6")

    def test_unwritable_targets(self):
        self.fails("reduce - -o missing/out.txt", "1", 1, "missing/out.txt", "No such file")
        self.fails("reduce - -o .", "1", 1, "Is a directory")

    def test_glsl_is_compiled_once_and_then_cached(self):
        # New to any cache, since Wine does not let its folder be chosen.
        command = f"reduce --map 'x * x /* {os.urandom(8).hex()} */' -"
        for started in ["1", "0"]:
            values, stats = self.stats(command, "1 2 3")
            self.assertEqual((values, stats["compiler_started"]), (["14"], started))

    def test_a_mistake_in_glsl_names_its_line(self):
        self.fails("reduce --map 'x +\nnonsense' -", "1", 2, "map, line 2", "nonsense")

    def test_options_are_spelt_as_for_getopt(self):
        self.write("-a", "1 2 3")
        self.finish("--op=sum reduce --sep -osum.txt -- -a")
        self.assertEqual(self.read("sum.txt"), "6\n")
        for options, mention in [("--s 2", "unknown option '--s'"), ("-x", "unknown option '-x'"),
                                 ("--stats=1", "--stats takes no value"), ("-o", "-o needs")]:
            self.fails(f"reduce - {options}", "", 2, mention)


if __name__ == "__main__":
    unittest.main()
