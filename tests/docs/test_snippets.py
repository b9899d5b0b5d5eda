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

    def languages(self, folder, code):
        source = self.write(f"{folder}/tested.c", "struct s { int a, b; struct { int d; } c; };\n"
                                                  f"void f(void) {{\n{code}\n(void)v;\n}}\n")
        self.write("build/compile_commands.json", json.dumps([
            {"directory": str(self.build), "file": str(source),
             "command": f"cc -std=gnu11 -o CMakeFiles/tested.dir/tested.c.o -c {source}"}]))
        self.write("docs/page.md", f"```c\n{code}\n```\n")
        return snippets.languages(self.root, self.build)

    def test_accepts_what_both_languages_take(self):
        self.assertIsNone(self.languages("tests", "struct s v = {.a = 1, .c = {.d = 2}};"))

    def test_refuses_what_only_one_takes(self):
        for code in ("struct s v = {.b = 1, .a = 2};", "struct s v = {.c.d = 1};",
                     "struct s *v = &(struct s){.a = 1};"):
            self.assertIn("is not C++20", self.languages("tests", code), code)
        self.assertIn("is not C11", self.languages("tests", "s v = {.a = 1};"))

    def test_refuses_warnings(self):
        self.assertIn("unused", self.languages("tests", "int v = 0, w = 0;"))

    def test_lets_the_library_stay_c(self):
        self.assertIsNone(self.languages("src", "struct s v = {.c.d = 1};"))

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
