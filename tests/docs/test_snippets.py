"""Shows that the checker of the docs fails when it should."""

import json
import tempfile
import unittest
from pathlib import Path

import snippets

PROGRAM = "```c\n#include <stdio.h>\nint main(void) {}\n```\n"


class Checker(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.build = self.root / "build"
        for name in ("tested", "untested", "unbuilt"):
            self.write(f"examples/{name}.c", f"void f(void) {{\n    {name}();\n    end();\n}}\n")
        built = ("tested", "untested")
        for name in built:
            self.write(f"build/{name}", "#!/bin/sh\necho 1\n")
        self.write("build/CTestTestfile.cmake", f'add_test(t "{self.build}/tested")')
        self.write("build/compile_commands.json", json.dumps([
            {"directory": str(self.build), "file": f"{self.root}/examples/{name}.c",
             "command": f"cc -o CMakeFiles/{name}.dir/{name}.c.o"} for name in built]))

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def check(self, page):
        self.write("docs/page.md", page)
        return snippets.check(self.root, self.build)

    def test_accepts_programs_and_excerpts(self):
        self.assertIsNone(self.check(PROGRAM + "```c\ntested();\n  end();\n```\n[a](page.md#b)"))

    def test_refuses_other_code(self):
        for code in ("tested(1);", "ested();", "end();\ntested();", "untested();", "unbuilt();"):
            self.assertIn("page.md:2: neither", self.check(f"text\n```c\n{code}\n```\n"), code)

    def test_refuses_broken_links(self):
        self.assertIn("broken link to gone.md", self.check("[a](gone.md)"))

    def test_compares_output(self):
        program = self.write("build/docs_readme_1", "#!/bin/sh\necho 1\n")
        program.chmod(0o755)
        self.write("README.md", PROGRAM + "```output\n1\n```\n")
        self.assertIsNone(snippets.run(self.root, program))
        self.write("README.md", PROGRAM + "```output\n2\n```\n")
        self.assertIn("printed", snippets.run(self.root, program))


if __name__ == "__main__":
    unittest.main()
