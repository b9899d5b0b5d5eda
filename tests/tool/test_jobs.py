"""vkprim merge."""
import os
import unittest

import numpy as np
from tool_test import ToolTest


class Jobs(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a.txt", "3 1 4 1 5")

    def test_mixed_lines_share_a_dispatch_and_print_in_order(self):
        self.write("picks.txt", "4 0")
        self.write("job", """# four primitives and a kernel
            reduce a.txt
            accumulate --init 600 --expr "a / b" a.txt  # not associative
            gather --indices picks.txt a.txt

            bitcount --total a.txt
            kernel --in p=picks.txt --out q --body '
                q[i] = p[i] + 1;'
            """)
        for options, dispatches in [("", "1"), ("--separate", "5")]:
            values, stats = self.stats(f"merge {options} job")
            self.assertEqual(values, "14 10 5 3 7 5 1".split())
            self.assertEqual((stats["members"], stats["dispatches"], stats["barriers"]),
                             ("5", dispatches, "0"))

    def test_an_empty_job_does_nothing(self):
        self.prints("merge -", "# nothing\n", "")

    def test_results_are_found_however_the_path_is_spelt(self):
        os.makedirs("work/inner")
        os.symlink("work", "alias")
        os.symlink("sum.txt", "work/link.txt")
        self.write("work/sum.txt", "999")
        spellings = ["sum.txt", "./sum.txt", "inner/../sum.txt", "../alias/sum.txt", "link.txt",
                     os.path.abspath("work/sum.txt")]
        self.write("work/job", "reduce sum.txt\nreduce ../a.txt -o sum.txt\n" +
                   "".join(f"reduce '{path}'\n" for path in spellings))
        self.prints("merge work/job", "", "999" + " 14" * len(spellings))
        os.remove("work/sum.txt")
        self.write("work/job", "reduce ../a.txt -o link.txt\nreduce sum.txt")
        self.prints("merge alias/job", "", "14")
        self.assertEqual(self.read("work/sum.txt"), "14\n")

    def test_a_selection_feeds_every_command(self):
        data = self.random.integers(0, 100, 5000)
        kept = data[data > 60]
        np.save("data.npy", data)
        np.save("rows.npy", np.stack([data, -data], 1))
        self.finish("merge -", """
            select --where 'x > 60' data.npy -o kept.npy
            select --where 'x > 60' --positions data.npy -o at.npy
            reduce kept.npy -o sum.npy
            scan kept.npy -o scanned.npy
            sort --positions kept.npy -o order.npy
            bitcount kept.npy -o bits.npy
            gather --indices at.npy rows.npy -o picked.npy
            scatter --indices kept.npy --size 100 kept.npy -o present.npy""")
        self.holds("kept.npy", kept)
        self.holds("sum.npy", kept.sum())
        self.holds("scanned.npy", kept.cumsum())
        self.holds("order.npy", np.argsort(kept, kind="stable"))
        self.holds("bits.npy", [bin(value).count("1") for value in kept])
        self.holds("picked.npy", np.stack([kept, -kept], 1))
        self.holds("present.npy", [slot if slot in kept else 0 for slot in range(100)])

    def test_a_selection_ends_at_its_count(self):
        select = "select --where 'x > 2' a.txt -o kept.npy\n"
        self.write("picks.txt", "2\n3")
        self.prints("merge -", select + """gather --indices picks.txt --fill -1 kept.npy
            reduce --segment 2 kept.npy
            kernel --in k=kept.npy --out b --body 'b[i] = k[k.length() - 1 - i];'""",
                    "5 -1 7 5 5 4 3")
        self.fails("merge -", select + "gather --indices picks.txt kept.npy", 1,
                   "stdin:2: picks.txt:2: index 3 at position 1", "length is 3")
        self.fails("merge -", "select --where 'x > 9' a.txt -o none.npy\nreduce --op max none.npy",
                   1, "stdin:2: none.npy is empty")
        self.assertFalse(os.path.exists("none.npy"))

    def test_repeating_changes_no_result(self):
        self.write("job", """reduce a.txt -o sum.npy
            kernel --inout a=a.txt --out b --value s=@sum.npy --body 'a[i] += s; b[i] += a[i];'
            reduce a.txt""")
        self.assertEqual(self.stats("merge --repeat 4 job")[0], "17 15 18 15 19 84".split())
        self.assertEqual(self.read("a.txt").split(), "17 15 18 15 19".split())

    def test_explain_names_the_lines_behind_a_barrier(self):
        self.write("job.txt", "sort a.txt -o s.npy\nreduce s.npy")
        explanation, _ = self.finish("merge --explain job.txt")
        self.assertRegex(explanation, r"(?si)barrier.*job\.txt:2")
        self.assertFalse(os.path.exists("s.npy"))

    def test_errors_name_the_line_and_leave_no_output(self):
        self.write("bad.txt", "1\nx")
        self.write("picks.txt", "0\n7")
        for line, status, mention in [
            ("reduce bad.txt", 1, "bad.txt:2: 'x'"),
            ("reduce missing.txt", 1, "missing.txt"),
            ("gather --indices picks.txt a.txt", 1, "picks.txt:2: index 7"),
            ("reduce --map 'x + nonsense' a.txt", 2, "nonsense"),
            ("reduce --op mean a.txt", 2, "'mean'"),
            ("reduce --stats a.txt", 2, "--stats"),
            ("reduce --map 'x a.txt", 2, "quote"),
            ("reduce a.txt > out.txt", 2, "'>'"),
            ("merge job.txt", 2, "merge"),
        ]:
            self.write("job.txt", f"reduce a.txt\nreduce a.txt -o out.txt\n\n{line}\n")
            self.fails("merge job.txt", "", status, "job.txt:4", mention)
            self.assertFalse(os.path.exists("out.txt"))

    def test_stdin_is_read_once(self):
        self.write("job", "reduce -\nreduce --type u8 -")
        self.prints("merge job", "1 2", "3 3")
        self.fails("merge -", "reduce -", 2, "only once")


if __name__ == "__main__":
    unittest.main()
