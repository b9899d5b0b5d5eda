"""Large inputs and long jobs: results, memory, refusals and progress."""
import os
import pty
import resource
import subprocess
import sys
import unittest

import numpy as np
from tool_test import TOOL, ToolTest

# A child inherits the peak of its parent, so a small parent has to do the measuring.
MEASURE = """import resource, subprocess, sys
subprocess.check_call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"""


class Resources(ToolTest):
    def sum_and_peak(self, name):
        command = [sys.executable, "-c", MEASURE, TOOL, "reduce", name]
        return [int(word) for word in subprocess.check_output(command, env=self.env).split()]

    def test_no_format_keeps_a_second_copy(self):
        data = np.arange(1 << 24, dtype=np.uint64).reshape(4096, -1)
        np.save("small.npy", data[0])
        self.sum_and_peak("small.npy")  # fills the caches
        _, base = self.sum_and_peak("small.npy")
        for stored in [data, data.astype(">u8"), np.asfortranarray(data)]:
            np.save("large.npy", stored)
            total, peak = self.sum_and_peak("large.npy")
            self.assertEqual(total, data.sum())
            self.assertLess(peak - base, 1.5 * data.nbytes)

    def test_large_files_keep_their_order(self):
        data = self.random.integers(0, 1 << 62, (2200, 1001))
        np.save("plain.npy", data)
        np.save("swapped.npy", np.asfortranarray(data.astype(">i8")))
        self.write("text.txt", "\n".join(map(str, data.ravel().tolist())))
        np.save("all.npy", np.arange(data.size))
        np.save("rows.npy", np.arange(len(data)))
        self.finish("merge -", """gather --indices rows.npy plain.npy -o plain.npy
                                  gather --indices rows.npy swapped.npy -o swapped.npy
                                  gather --indices all.npy text.txt -o text.npy""")
        self.holds("plain.npy", data)
        self.holds("swapped.npy", data)
        self.holds("text.npy", data.ravel())

    def test_more_arrays_than_a_device_has_allocations(self):
        files, lines = 5000, 20000
        for number in range(files):
            self.write(f"{number}.txt", f"{number} " * (number % 300))
        values, stats = self.stats("merge -", "".join(f"reduce {n % files}.txt\n"
                                                      for n in range(lines)))
        self.assertEqual(values, [str(n % files * (n % files % 300)) for n in range(lines)])
        self.assertEqual((stats["members"], stats["dispatches"]), (str(lines), "1"))

    def test_too_large_is_refused_with_both_sizes(self):
        size = 1 << 39
        with open("sparse.bin", "wb") as file:
            file.truncate(size)
        _, message = self.finish("reduce --type u32 sparse.bin", status=1)
        self.assertRegex(message, rf"sparse.bin: too large.* {size} bytes.* \d+ bytes")
        self.fails(f"scatter --indices - --size {size} -", "0", 1, f"{8 * size} bytes")

    def test_an_endless_stream_is_refused_at_the_limit(self):
        def limit_memory():
            """Keeps a tool that reads without end from taking the machine down."""
            resource.setrlimit(resource.RLIMIT_DATA, (6 << 30, 6 << 30))

        os.symlink("/dev/zero", "zeros.bin")
        for command, name in [("reduce -", "stdin"), ("reduce --type u8 zeros.bin", "zeros.bin"),
                              ("merge /dev/zero", "/dev/zero")]:
            with self.subTest(command), \
                    subprocess.Popen(["yes", "1"], stdout=subprocess.PIPE) as yes, \
                    self.start(command, stdin=yes.stdout, preexec_fn=limit_memory) as tool:
                out, err = tool.communicate()
                self.assertEqual((tool.returncode, out), (1, ""))
                self.assertRegex(err, rf"^vkprim: {name}: .*more than 2 GiB")

    def test_a_file_on_stdin_is_no_stream(self):
        with open("sparse", "wb") as file:
            file.write(b"x\0\n")
            file.truncate(3 << 30)
        with open("sparse") as file, self.start("reduce -", stdin=file) as tool:
            self.assertIn("stdin:1: 'x\\x00' is not a number", tool.communicate()[1])
        self.write("long.txt", "5\n" + "1\n" * (9 << 20))
        for skipped, total in [(0, 5 + (9 << 20)), (2, 9 << 20)]:
            with open("long.txt", "rb", buffering=0) as file:
                file.seek(skipped)
                with self.start("reduce -", stdin=file) as tool:
                    self.assertEqual(tool.communicate(), (f"{total}\n", ""))

    def test_an_input_that_shrinks_is_named(self):
        data = np.ones((2048, 1025), np.uint64)
        text = "1000000\n" * data.size + "123"
        os.mkfifo("gate.txt")
        # A CPU driver's threads read the first, and the tool itself converts the others.
        for name, save in [("plain.npy", lambda name: np.save(name, data)),
                           ("swapped.npy", lambda name: np.save(name, data.astype(">u8"))),
                           ("text.txt", lambda name: self.write(name, text))]:
            # A cut within the last page raises no signal, and the lost bytes read as zeros.
            for lost in [8 << 20, 2]:
                save(name)
                self.write("job", f"reduce {name} -o sum.txt\nreduce gate.txt")
                with self.subTest(name=name, lost=lost), self.start("merge job") as tool:
                    # The pipe opens once the tool has mapped the input of the line before.
                    with open("gate.txt", "w"):
                        os.truncate(name, os.path.getsize(name) - lost)
                    out, err = tool.communicate()
                    self.assertEqual((tool.returncode, out), (1, ""))
                    self.assertIn(f"vkprim: {name}: the file shrank", err)
                    self.assertFalse(os.path.exists("sum.txt"))

    def test_progress_shows_on_a_terminal_and_is_wiped(self):
        os.mkfifo("slow.txt")
        terminal, its_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, its_end)
        with self.start("reduce slow.txt", stderr=its_end) as tool:
            with open("slow.txt", "w") as pipe:
                self.assertRegex(os.read(terminal, 4096), rb"^\rvkprim: \w+")
                pipe.write("1 2")
            self.assertEqual(tool.communicate()[0], "3\n")
        os.write(its_end, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(terminal, 4096)
        self.assertTrue(shown.endswith(b"\r\x1b[Kend"), shown)


if __name__ == "__main__":
    unittest.main()
