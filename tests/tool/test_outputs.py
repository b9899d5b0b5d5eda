"""Outputs appear whole or not at all, and the shader cache survives its neighbours."""
import glob
import os
import pathlib
import resource
import signal
import stat
import time
import unittest

import numpy as np
from tool_test import ToolTest


class Outputs(ToolTest):
    def test_an_output_may_replace_its_input(self):
        self.write("a.txt", "1 2 3")
        os.chmod("a.txt", 0o640)
        self.prints("reduce a.txt -o a.txt", "", "")
        self.assertEqual(self.read("a.txt"), "6\n")
        self.assertEqual(stat.S_IMODE(os.stat("a.txt").st_mode), 0o640)
        self.finish("reduce - -o new.txt", "1", umask=0o022)
        self.assertEqual(stat.S_IMODE(os.stat("new.txt").st_mode), 0o644)
        self.assertEqual(sorted(os.listdir()), ["a.txt", "new.txt"])

    def test_the_last_line_to_name_a_file_wins(self):
        self.write("a.txt", "1 2 3")
        self.finish("merge -", "reduce a.txt -o b.txt\nreduce --segment 2 a.txt -o ./b.txt")
        self.assertEqual(self.read("b.txt"), "3\n3\n")

    def test_pipes_are_written_and_not_replaced(self):
        os.mkfifo("pipe")
        reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.finish("reduce - -o pipe", "1 2")
        self.assertEqual(os.read(reader, 100), b"3\n")
        self.prints("reduce - -o -", "1 2", "3")

    def test_a_redirected_stdout_keeps_what_it_holds(self):
        self.write("log.txt", "before\n")
        with open("log.txt", "a") as log:
            self.finish("reduce - -o log.txt", "1 2", stdout=log)
        self.assertEqual(self.read("log.txt"), "before\n3\n")

    def test_unwritable_targets(self):
        self.fails("reduce - -o missing/out.txt", "1", 1, "missing/out.txt", "No such file")
        self.fails("reduce - -o .", "1", 1, "Is a directory")
        with open("/dev/full", "w") as full:
            self.fails("reduce -", "1", 1, "stdout", "No space left", stdout=full)

    def disturb_a_long_write(self, disturb):
        """Calls disturb once one file is complete and the next begun. Gives stderr and the status."""
        np.save("a.npy", self.random.random(1))
        np.save("zeros.npy", np.zeros(4000000, np.uint8))
        self.write("old.txt", "old")
        self.write("job", "reduce a.npy\nreduce a.npy -o old.txt\n"
                          "gather --indices zeros.npy a.npy -o long.txt")
        names = sorted(os.listdir())
        with self.start("merge job",
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as tool:
            while len(glob.glob(".vkprim-*")) < 2 and tool.poll() is None:
                time.sleep(0.005)
            disturb(tool)
            out, err = tool.communicate()
        self.assertEqual((out, sorted(os.listdir()), self.read("old.txt")), ("", names, "old"))
        return err, tool.returncode

    def test_a_failed_write_changes_no_file(self):
        # Not limited from the start, since a driver may keep its memory in a file.
        outcome = self.disturb_a_long_write(
            lambda tool: resource.prlimit(tool.pid, resource.RLIMIT_FSIZE, (0, 0)))
        self.assertEqual(outcome, ("vkprim: cannot write long.txt: File too large\n", 1))

    def test_an_interrupt_changes_no_file(self):
        for number in [signal.SIGINT, signal.SIGTERM]:
            outcome = self.disturb_a_long_write(lambda tool: tool.send_signal(number))
            self.assertEqual(outcome, ("", -number))


class Cache(ToolTest):
    def setUp(self):
        super().setUp()
        self.env["XDG_CACHE_HOME"] = os.path.abspath("new/cache")
        self.env["MESA_SHADER_CACHE_DIR"] = self.cache_home  # or Mesa would complain about it
        self.file = pathlib.Path("new/cache/vkprim/shaders")
        self.write("a.txt", "1 2 3")

    def compiles(self, options=""):
        values, stats = self.stats(f"reduce a.txt {options}")
        self.assertEqual(values, ["6"])
        self.assertEqual(stats["compiler_started"] == "0", stats["shaders_compiled"] == "0")
        return stats["compiler_started"] == "1"

    def test_a_warm_cache_starts_no_compiler(self):
        self.assertTrue(self.compiles("--no-cache"))
        self.assertFalse(self.file.exists())
        self.assertEqual([self.compiles(), self.compiles()], [True, False])

    def test_a_reader_that_stops_early_still_warms_it(self):
        with self.start("reduce a.txt") as tool:
            tool.stdout.close()
        self.assertFalse(self.compiles())

    def test_a_damaged_cache_is_replaced(self):
        self.compiles()
        self.file.write_bytes(self.file.read_bytes()[:-100] + bytes(range(100)))
        self.assertEqual([self.compiles(), self.compiles()], [True, False])

    def test_a_cache_that_cannot_be_made_is_no_error(self):
        self.write("new", "a file in the way")
        self.assertTrue(self.compiles())

    def test_concurrent_runs_keep_each_others_shaders(self):
        maps = [f"--map 'x + {n} - {n}'" for n in range(3)]
        for tool in [self.start(f"reduce a.txt {options}") for options in maps]:
            self.assertEqual(tool.communicate(), ("6\n", ""))
        self.assertFalse(any(self.compiles(options) for options in maps))
        self.assertEqual(os.listdir(self.file.parent), ["shaders"])


if __name__ == "__main__":
    unittest.main()
