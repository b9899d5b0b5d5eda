"""Temporaries and fusion in job files.

Each merged job costs a shader of its own. Where fusion is not the subject, --separate lets the tests
share one for each command.
"""
import os
import unittest

import numpy as np
from tool_test import ToolTest

LENGTH = 1 << 18


class Temporaries(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a.txt", "3 1 4 1 5")
        self.data = self.random.integers(0, 100, LENGTH)
        np.save("data.npy", self.data)

    def assert_fused(self, job, *lines):
        explanation, _ = self.finish("merge --explain -", job)
        members = r" \+ ".join(rf'member \d+ \(\w+ "stdin:{line}"\)' for line in lines)
        self.assertRegex(explanation, f"fused: {members}, size")

    def test_the_disk_is_left_alone(self):
        self.write("old.txt", "99")
        self.prints("merge --separate -", """temporary sums old.txt nowhere/t.npz
            scan a.txt -o sums
            map ./sums -o old.txt
            map old.txt -o nowhere/t.npz
            reduce nowhere/t.npz""", "38")
        self.assertEqual(sorted(os.listdir()), ["a.txt", "data.npy", "old.txt"])
        self.assertEqual(self.read("old.txt"), "99")

    def test_a_fused_temporary_is_never_stored(self):
        job = "temporary t\nmap --map 'x * x' data.npy -o t\nreduce t\nreduce --op max t"
        self.assert_fused(job, 2, 3, 4)
        for options, is_stored in [("", False), ("--separate", True)]:
            values, stats = self.stats(f"merge {options} -", job)
            self.assertEqual(values, [str((self.data**2).sum()), str(self.data.max()**2)])
            self.assertEqual(int(stats["scratch_bytes"]) >= self.data.nbytes, is_stored)

    def test_lines_fuse_through_files_and_beside_scalars(self):
        job = """temporary most shifted
            map --map 'x * x' data.npy -o squares.npy
            reduce --op max squares.npy -o most
            map --value m=@most --map 'x - m' squares.npy -o shifted
            scan shifted -o sums.npy"""
        self.assert_fused(job, 2, 3)
        self.assert_fused(job, 4, 5)
        self.finish("merge --separate -", job)
        self.holds("squares.npy", self.data**2)
        self.holds("sums.npy", (self.data**2 - self.data.max()**2).cumsum())

    def test_every_command_writes_and_reads_them(self):
        np.save("rows.npy", np.stack([self.data, -self.data], 1))
        kept = self.data[self.data > 60]
        job = """temporary kept at sorted sums bits picked slots best folded
            select --where 'x > k' --value k=60 data.npy -o kept
            select --where 'x > 60' --positions data.npy -o at
            sort kept -o sorted
            scan sorted -o sums
            bitcount sums -o bits
            gather --indices at rows.npy -o picked
            scatter --indices kept --size 100 kept -o slots
            reduce --op argmax --segment 50 slots -o best
            accumulate --init 1 best -o folded
            map bits -o bits.npy
            map slots -o slots.npy
            map folded -o folded.npy
            map picked -o picked.npy"""
        self.finish("merge --separate -", job)
        self.holds("bits.npy", [bin(value).count("1") for value in np.sort(kept).cumsum()])
        self.holds("slots.npy", [slot if slot in kept else 0 for slot in range(100)])
        self.holds("folded.npy", np.int64(1 + 0 + 99))
        self.holds("picked.npy", np.stack([kept, -kept], 1))

    def test_a_kernel_finds_zeros_in_every_run(self):
        values, _ = self.stats("merge --repeat 3 -", """temporary t one
            kernel --in a=a.txt --out b=t --out c:i64:1=one --body '
                if (i > 0) b[i] += a[i]; else c[0] += 7;'
            kernel --inout b=t --value c=@one --body 'b[i] += c;'
            map t""")
        self.assertEqual(values, "7 8 11 8 12".split())

    def test_a_name_can_be_written_again(self):
        self.prints("merge --separate -", "temporary t\nscan a.txt -o t\nscan t -o t\nmap t",
                    "3 7 15 24 38")

    def test_they_survive_reading_back_a_count(self):
        """In each last line, the other operands are read before the one that needs the count."""
        self.write("bounds.txt", "0 2 5")
        self.write("four.txt", "3 1 4 1 0")
        start = """temporary sums total bounds kept all one
            scan a.txt -o sums
            reduce a.txt -o total
            map bounds.txt -o bounds
            select --where 'x > k' --value k=2 a.txt -o kept
            select --where 'x > k' --value k=0 a.txt -o all
            select --where 'x > k' --value k=3 four.txt -o one
            """
        for line, expected in [
            ("reduce --segment 2 kept\nmap sums", "7 5 3 4 8 9 14"),
            ("gather --indices kept --fill 0 all", "1 5 0"),
            ("map --in y=sums --in z=all --map 'x + y + z' sums", "9 9 20 19 33"),
            ("map --in y=sums --value k=@one --map 'y * k' a.txt", "12 16 32 36 56"),
            ("scan --init @total --in y=all --map y sums", "17 18 22 23 28"),
            ("reduce --offsets bounds --in y=all --map 'x * y' sums", "13 111"),
            ("bitcount --offsets bounds --xor all sums", "2 6"),
            ("kernel --in s=sums --in k=kept --out b --size 3 --body 'b[i] = s[i] + k[i];'",
             "6 8 13"),
        ]:
            with self.subTest(line):
                self.prints("merge --separate -", start + line, expected)

    def test_a_fused_one_survives_reading_back_a_count(self):
        job = """temporary next kept
            map --map 'x + 1' a.txt -o next
            select --where 'x > 5' next -o kept
            map --value k=@kept --map 'x * k' next"""
        self.prints("merge -", job, "24 12 30 12 36")

    def test_faults_in_their_data_name_the_line(self):
        start = "temporary t\nmap --map 'x * x' a.txt -o t\n"
        self.fails("merge --separate -", start + "gather --indices t a.txt", 1,
                   "stdin:3: t: the index at position 0", "length is 5")
        self.fails("merge --separate -", start + "reduce --offsets t a.txt", 1,
                   "stdin:3: t: segment 0")
        self.fails("merge --separate -", start + "select --where 'x > k' --value k=25 t -o t\n"
                   "reduce --op max t", 1, "stdin:4: t is empty")

    def test_misuse(self):
        self.write("t", "1 2")
        for job, mention in [
            ("temporary t\nreduce t", "no earlier line writes"),
            ("temporary t\nscan t -o t", "no earlier line writes"),
            ("temporary t\nscan --init @t a.txt", "no earlier line writes"),
            ("temporary t\nkernel --out b:i32 --size 1 --body-file t", "GLSL"),
            ("reduce t\ntemporary t", "before its first use"),
            ("reduce a.txt -o t\ntemporary t", "before its first use"),
            ("\ntemporary", "names"),
            ("\ntemporary -", "'-'"),
            ("\ntemporary --type f32 t", "'--type'"),
        ]:
            with self.subTest(job):
                self.fails("merge -", job, 2, "stdin:2", mention)
        self.fails("temporary t", "", 2, "job file")
        self.fails("temporary t u", "", 2, "job file")

    def test_a_file_may_still_be_called_temporary(self):
        self.prints("merge --separate -", "scan a.txt -o temporary\nreduce temporary", "38")
        self.assertEqual(self.read("temporary").split(), "3 4 8 9 14".split())


if __name__ == "__main__":
    unittest.main()
