"""The base of the end-to-end tests. VKPRIM_TOOL names the binary, and VKPRIM_EMULATOR what runs a
foreign one. Each file runs on its own."""
import os
import pathlib
import shlex
import subprocess
import tempfile
import unittest

import numpy as np

TOOL = os.path.abspath(os.environ.get("VKPRIM_TOOL", "build/vkprim"))
EMULATOR = shlex.split(os.environ.get("VKPRIM_EMULATOR", ""))
DTYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]


def type_name(dtype):
    dtype = np.dtype(dtype)
    return f"{dtype.kind}{8 * dtype.itemsize}"


class ToolTest(unittest.TestCase):
    """Runs each test in an empty folder. The tests of a file share one shader cache."""

    @classmethod
    def setUpClass(cls):
        cache = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cache.cleanup)
        cls.cache_home = cache.name

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        self.env = dict(os.environ, XDG_CACHE_HOME=self.cache_home)
        self.random = np.random.default_rng(1)

    def write(self, name, text):
        pathlib.Path(name).write_text(text, encoding="utf-8")

    def read(self, name):
        return pathlib.Path(name).read_text(encoding="utf-8")

    def start(self, command, **options):
        """Decodes strictly, so every test also checks that the tool prints valid UTF-8."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8",
                   **options}
        return subprocess.Popen([*EMULATOR, TOOL, *shlex.split(command)], env=self.env, **options)

    def finish(self, command, stdin="", status=0, **options):
        with self.start(command, stdin=subprocess.PIPE, **options) as process:
            out, err = process.communicate(stdin)
        self.assertEqual(process.returncode, status, f"vkprim {command}: {err}")
        return out, err

    def prints(self, command, stdin, expected):
        """expected has spaces where the tool ends a line."""
        lines = "".join(value + "\n" for value in expected.split())
        self.assertEqual(self.finish(command, stdin), (lines, ""), command)

    def fails(self, command, stdin, status, *mentions, **options):
        out, err = self.finish(command, stdin, status, **options)
        self.assertFalse(out, command)
        for mention in mentions:
            self.assertIn(mention, err, command)

    def stats(self, command, stdin=""):
        """Gives the printed values and the statistics."""
        out, err = self.finish(command + " --stats", stdin)
        return out.split(), dict(line.split(": ", 1) for line in err.splitlines())

    def gives(self, cases):
        """Runs pairs of a job line and its expected array as one job."""
        self.finish("merge --separate -",
                    "".join(f"{line} -o out{i}.npy\n" for i, (line, _) in enumerate(cases)))
        for i, (line, expected) in enumerate(cases):
            with self.subTest(line):
                self.holds(f"out{i}.npy", expected)

    def holds(self, name, expected):
        found, expected = np.load(name), np.asarray(expected)
        self.assertEqual((found.dtype, found.shape), (expected.dtype, expected.shape), name)
        self.assertTrue(found.tobytes() == expected.tobytes(), f"{name}: {found} != {expected}")
