"""search, unique, reduce --by, expand and scatter, against NumPy."""
import os
import unittest

import numpy as np
from tool_test import ToolTest


class Keys(ToolTest):
    def test_search(self):
        keys = np.sort([*self.random.integers(0, 50, 200) / 2, np.nan, np.nan, -np.inf])
        wanted = np.append(self.random.integers(-2, 52, 299) / 2, np.nan).reshape(3, 100)
        np.save("keys.npy", keys)
        np.save("wanted.npy", wanted)
        np.save("none.npy", keys[:0])
        self.write("whole.txt", "0 3 3 20")
        self.gives([
            ("search --sorted keys.npy wanted.npy", keys.searchsorted(wanted)),
            ("search --sorted keys.npy --right wanted.npy", keys.searchsorted(wanted, "right")),
            ("search --sorted none.npy wanted.npy", keys[:0].searchsorted(wanted)),
            ("search --sorted whole.txt wanted.npy", np.searchsorted([0, 3, 3, 20], wanted)),
            ("search --sorted keys.npy whole.txt", keys.searchsorted([0, 3, 3, 20]))])

    def test_unsorted_keys(self):
        self.write("a.txt", "2.5")
        for keys, line in [("1.0\n3\n2\n1", 3), ("1\nnan\n2", 3), ("1\n-inf", 2)]:
            self.fails("search --sorted - a.txt", keys, 1, f"stdin:{line}: the keys are not sorted")
        self.prints("search --descending --sorted - a.txt", "nan 3 3 -0 0", "3")
        self.fails("search --descending --sorted - a.txt", "3 nan", 1, "position 1 is larger")
        np.save("large.npy", np.ones(1, np.uint64))
        self.fails("search --sorted large.npy -", "1", 1, "large.npy holds u64", "--type")

    def test_unsorted_keys_are_blamed_before_what_they_cause(self):
        self.write("keys.txt", "2.0 1")
        self.write("a.txt", "9.0")
        self.fails("merge --separate -", """search --sorted keys.txt a.txt -o at.npy
            gather --indices at.npy a.txt""", 1, "stdin:1: keys.txt:1: the keys are not sorted")
        self.assertFalse(os.path.exists("at.npy"))

    def test_runs(self):
        keys = np.sort(self.random.integers(0, 900, 4000))
        values = self.random.integers(-99, 99, 4000)
        np.save("keys.npy", keys)
        np.save("values.npy", values)
        np.save("none.npy", keys[:0])
        unique, starts, counts = np.unique(keys, return_index=True, return_counts=True)
        self.gives([("unique keys.npy", unique), ("unique --counts keys.npy", counts),
                    ("reduce --by keys.npy values.npy", np.add.reduceat(values, starts)),
                    ("unique none.npy", keys[:0]), ("reduce --by none.npy none.npy", keys[:0])])
        self.prints("unique --counts -", "7 7 2 7", "2 7 1 2 1 7")
        self.fails("reduce --by keys.npy -", "1 2", 1, "stdin has 2", "keys.npy has 4000")

    def test_counts_pass_between_lines(self):
        self.write("a.txt", "5 0 7 7 0 9 9 9")
        self.prints("merge --separate -", """temporary kept keys counts
            select --where 'x > 0' a.txt -o kept
            unique kept -o keys
            unique --counts kept -o counts
            reduce --op argmax --by kept kept
            search --right --sorted keys kept
            expand --counts counts keys""", "0 5 1 7 3 9  1 2 2 3 3 3  5 7 7 9 9 9")

    def test_expand(self):
        counts = self.random.integers(0, 4, 500)
        counts[77] = 20000
        values = self.random.integers(0, 999, 500)
        np.save("counts.npy", counts)
        np.save("values.npy", values)
        self.write("zero.txt", "0")
        self.gives([("expand --counts counts.npy values.npy", values.repeat(counts)),
                    ("expand --positions --counts counts.npy values.npy",
                     np.arange(500).repeat(counts)),
                    ("expand --counts zero.txt zero.txt", values[:0])])

    def test_bad_counts(self):
        self.write("a.txt", "7 8 9 6")
        for counts, mention in [("1\n2\n-3\n-1", "stdin:3: count -3 at position 2 is negative"),
                                (f"{2**62} " * 4, "add up to more than"),
                                (f"{2**30} " * 4, "add up to more than"),
                                (f"{2**32} 0 0 1", "add up to more than"),
                                ("1 2", "the lengths differ"), ("1 2 3 0.5", "'0.5'")]:
            self.fails("expand --counts - a.txt", counts, 1, mention)

    def test_scatter(self):
        # Quarters add up exactly, in any order.
        rows = (self.random.integers(0, 40, (300, 3)) / 4).astype(np.float32)
        slots = self.random.integers(0, 9, 300)
        np.save("rows.npy", rows)
        np.save("column.npy", rows[:, 0])
        np.save("slots.npy", slots)
        sums, most = np.zeros((10, 3), np.float32), np.full(10, -np.inf, np.float32)
        np.add.at(sums, slots, rows)
        np.maximum.at(most, slots, rows[:, 0])
        self.gives([("scatter --size 10 --op sum --indices slots.npy rows.npy", sums),
                    ("scatter --size 10 --op max --indices slots.npy column.npy", most),
                    ("scatter --size 10 --op sum --slot 'int(x)' --map 1 --acc i64 rows.npy",
                     np.histogram(rows, range(11))[0])])
        np.save("rows.npy", rows[:2])
        self.fails("scatter --size 3 --op sum --indices - rows.npy", "0\n3", 1,
                   "stdin:2: index 3 at position 1")
        self.fails("scatter --size 3 --op sum --slot 'int(x)' --map 1 --acc i64 --type f32 -",
                   "0\n3.5", 1, "stdin:2: the slot of the element at position 1 is outside")
        self.fails("scatter --size 3 --slot i --map 1 -", "1", 2, "--map needs --op")

    def test_new_options_take_no_abbreviation_away(self):
        self.prints("--r 2 unique --cou -", "4 4", "2 4")
        self.prints("unique --r 2 -", "4 4", "4")


if __name__ == "__main__":
    unittest.main()
