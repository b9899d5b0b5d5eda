"""Keeps the code in README.md and docs/ true.

A ```c block is either a complete program, which is built and run, or an excerpt, indentation aside,
of a file that is. An ```output block straight after a program is what it must print. The
program, or that whole file, must compile as C11 and as C++20 without a warning. Only excerpts of
the library's own source need not be C++.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FENCED = re.compile(r"^[ \t]*```(\w*)[^\n]*\n(.*?)^[ \t]*```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)")
EXCERPTED_FOLDERS = ("examples", "tests", "src")
LANGUAGES = {
    "C11": ["-x", "c", "-std=c11"],
    # In C++, -Wextra objects to each field that a designated initializer leaves zero.
    "C++20": ["-x", "c++", "-std=c++20", "-Wno-missing-field-initializers"],
}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


@dataclass
class Snippet:
    page: Path
    line: int
    code: str
    output: str | None

    @property
    def is_program(self):
        return "#include" in self.code and re.search(r"^\s*int main\(", self.code, re.MULTILINE)

    @property
    def name(self):
        return f"docs_{self.page.stem.lower()}_{self.line}"


def pages(root):
    return sorted([*root.glob("README.md"), *root.glob("docs/**/*.md")])


def snippets(root):
    for page in pages(root):
        text = page.read_text(encoding="utf-8")
        blocks = list(FENCED.finditer(text))
        for block, following in zip(blocks, blocks[1:] + [None]):
            if block[1].lower() == "c":
                output = following[2] if following and following[1] == "output" else None
                yield Snippet(page, text.count("\n", 0, block.start()) + 1, block[2], output)


def without_indentation(code):
    return "\n" + "\n".join(line.strip() for line in code.strip().splitlines()) + "\n"


def compile_commands(build):
    return json.loads((build / "compile_commands.json").read_text())


def sources_that_run(root, build):
    """The compiled files, less those of programs that no test starts."""
    tests = "".join(path.read_text() for path in build.rglob("CTestTestfile.cmake"))
    for entry in compile_commands(build):
        source = Path(entry["file"])
        folder, target = re.search(r" -o (\S*)CMakeFiles/(\S+?)\.dir/", entry["command"]).groups()
        program = Path(entry["directory"], folder, target)
        runs = not program.is_file() or re.search(re.escape(str(program)) + r"\b", tests)
        if runs and any(source.is_relative_to(root / name) for name in EXCERPTED_FOLDERS):
            yield source


def homes(root, build):
    """Each snippet, with the files that hold it."""
    texts = {path: without_indentation(path.read_text(encoding="utf-8"))
             for path in sorted(set(sources_that_run(root, build)))}
    programs = {Path(entry["file"]).stem: Path(entry["file"]) for entry in compile_commands(build)}
    for snippet in snippets(root):
        if snippet.is_program:
            yield snippet, [programs[snippet.name]] if snippet.name in programs else []
        else:
            excerpt = without_indentation(snippet.code)
            yield snippet, [path for path, text in texts.items() if excerpt in text]


def problems(root, build):
    for snippet, files in homes(root, build):
        if not snippet.is_program and not files:
            yield (f"{snippet.page}:{snippet.line}: neither a complete program nor an excerpt of a "
                   "file that is built and run")
    for page in pages(root):
        for target in LINK.findall(FENCED.sub("", page.read_text(encoding="utf-8"))):
            if not (page.parent / target).exists():
                yield f"{page}: broken link to {target}"


def check(root, build):
    """Reports stale excerpts and broken links."""
    return "\n".join(problems(root, build)) or None


def language_problems(root, build):
    entries = {Path(entry["file"]): entry for entry in compile_commands(build)}

    @cache
    def complaint(source):
        """Compiles the file with the build's own compiler and flags, in each language."""
        compiler, *words = shlex.split(entries[source]["command"])
        flags = [word for word in words[:words.index("-o")] if not word.startswith("-std=")]
        for language, choice in LANGUAGES.items():
            done = subprocess.run([compiler, *flags, *WARNINGS, *choice, "-fsyntax-only", source],
                                  cwd=entries[source]["directory"], capture_output=True, text=True)
            if done.returncode != 0:
                return f"{source} is not {language}:\n{done.stderr}"
        return None

    for snippet, files in homes(root, build):
        if snippet.is_program and not files:
            yield f"{snippet.page}:{snippet.line}: not extracted yet; build first"
        elif files and all(not path.is_relative_to(root / "src") and complaint(path)
                           for path in files):
            yield from map(complaint, files)


def languages(root, build):
    """Reports code that C or C++ does not take."""
    return "\n".join(dict.fromkeys(language_problems(root, build))) or None


def extract(root, folder):
    """Writes each program to folder, and prints their names as a CMake list."""
    folder.mkdir(parents=True, exist_ok=True)
    programs = [snippet for snippet in snippets(root) if snippet.is_program]
    for snippet in programs:
        path = folder / f"{snippet.name}.c"
        code = f'#line {snippet.line + 1} "{snippet.page}"\n{snippet.code}'
        if not path.exists() or path.read_text(encoding="utf-8") != code:
            path.write_text(code, encoding="utf-8")
    print(";".join(snippet.name for snippet in programs), end="")


def run(root, program):
    """Runs an extracted program and compares what it prints."""
    snippet = next(snippet for snippet in snippets(root) if snippet.name == program.name)
    printed = subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
    if snippet.output is not None and printed != snippet.output:
        return f"{snippet.page}:{snippet.line}: printed {printed!r}, not {snippet.output!r}"
    return None


def main():
    commands = {command.__name__: command for command in (check, languages, extract, run)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("root", type=Path, help="the source tree")
    parser.add_argument("path", type=Path, help="the build folder, output folder or program")
    arguments = parser.parse_args()
    return commands[arguments.command](arguments.root, arguments.path)


if __name__ == "__main__":
    sys.exit(main())
