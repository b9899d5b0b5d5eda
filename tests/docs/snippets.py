"""Keeps the code in README.md and docs/ true.

A ```c block is either a complete program, which is built and run, or an excerpt, indentation aside,
of a file that is. An ```output block straight after a program is what it must print.
"""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^[ \t]*```(\w*)[^\n]*\n(.*?)^[ \t]*```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)")
EXCERPTED_FOLDERS = ("examples", "tests", "src")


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


def sources_that_run(root, build):
    """The compiled files, less those of programs that no test starts."""
    tests = "".join(path.read_text() for path in build.rglob("CTestTestfile.cmake"))
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        folder, target = re.search(r" -o (\S*)CMakeFiles/(\S+?)\.dir/", entry["command"]).groups()
        program = Path(entry["directory"], folder, target)
        runs = not program.is_file() or re.search(re.escape(str(program)) + r"\b", tests)
        if runs and any(source.is_relative_to(root / name) for name in EXCERPTED_FOLDERS):
            yield source


def problems(root, build):
    sources = [without_indentation(path.read_text(encoding="utf-8"))
               for path in set(sources_that_run(root, build))]
    for snippet in snippets(root):
        excerpt = without_indentation(snippet.code)
        if not snippet.is_program and not any(excerpt in source for source in sources):
            yield (f"{snippet.page}:{snippet.line}: neither a complete program nor an excerpt of a "
                   "file that is built and run")
    for page in pages(root):
        for target in LINK.findall(FENCED.sub("", page.read_text(encoding="utf-8"))):
            if not (page.parent / target).exists():
                yield f"{page}: broken link to {target}"


def check(root, build):
    """Reports stale excerpts and broken links."""
    return "\n".join(problems(root, build)) or None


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
    commands = {command.__name__: command for command in (check, extract, run)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("root", type=Path, help="the source tree")
    parser.add_argument("path", type=Path, help="the build folder, output folder or program")
    arguments = parser.parse_args()
    return commands[arguments.command](arguments.root, arguments.path)


if __name__ == "__main__":
    sys.exit(main())
