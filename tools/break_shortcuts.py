"""Break each shortcut in turn, and see a test fail: python -m tools.break_shortcuts [NAME ...]

A shortcut is a step that saves work, and would give wrong answers if it were slightly off. A
comment above its line names it, and says how to make it so:

    # Break (free groups): `all(` -> `any(`
    if all(uses[kind] == 1 for kind in group):

The first text must stand exactly once in the next line of code. The comment may wrap after its
colon and before its arrow, and begins with // in C. A name that starts with "piles", "blind" or
"best blind" is put to the tests of that engine. tests/tools/test_breaks.py lists the names.

It works on a copy of the project, and needs Cython and the test tools.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parent.parent
# The quickest first, since a run stops at its first failure. The pinned counts of nodes are left
# out: they notice any change, sound or not.
SEARCH_TESTS = (
    "tests/rules",
    "tests/search",
    "tests/playing/test_position.py",
    "--ignore=tests/search/test_signature.py",
    "--ignore=tests/search/piles",
)
BLIND_TESTS = ("tests/blind",)
PILE_TESTS = ("tests/search/piles",)

_SOURCE_ENDINGS = (".py", ".pyx", ".pxd", ".h")
_START = re.compile(r"(?:#|//) Break \(")
_GAP = r"(?: |\n *(?:#|//) +)"  # a space, or the comment going on in the next line
_COMMENT = re.compile(
    rf"{_START.pattern}(?P<name>[^)\n]+)\):{_GAP}"
    rf"`(?P<sound>[^`\n]+)`{_GAP}-> `(?P<unsound>[^`\n]*)`\n"
    r"(?: *(?:#|//).*\n)*(?P<code>.*)"
)


@dataclass(frozen=True)
class Break:
    """One shortcut, made unsound."""

    name: str
    path: Path
    broken_text: str  # of the whole file


def breaks_in(path: Path) -> list[Break]:
    """Those that a file's comments state. ValueError for one that is ill-formed or out of date."""
    text, found = path.read_text(encoding="utf-8"), []
    for start in _START.finditer(text):
        line = text.count("\n", 0, start.start()) + 1
        comment = _COMMENT.match(text, start.start())
        if not comment:
            raise ValueError(f"{path}:{line}: write it as: Break (name): `sound` -> `unsound`")
        name, sound, unsound, code = comment.group("name", "sound", "unsound", "code")
        if code.count(sound) != 1 or sound == unsound:
            raise ValueError(f"{path}:{line}: `{sound}` must change, once, in the next line")
        before, after = text[: comment.start("code")], text[comment.end("code") :]
        found.append(Break(name, path, before + code.replace(sound, unsound) + after))
    return found


def all_breaks(project: Path) -> list[Break]:
    """Every break that the library's source states."""
    files = sorted((project / "solver").rglob("*"))
    return [each for file in files if file.suffix in _SOURCE_ENDINGS for each in breaks_in(file)]


def tests_for(shortcut: str) -> tuple[str, ...]:
    """The tests of the engine that has this shortcut."""
    if shortcut.startswith("piles"):
        return PILE_TESTS
    return BLIND_TESTS if shortcut.startswith(("blind", "best blind")) else SEARCH_TESTS


def tests_pass(copy: Path, tests: tuple[str, ...], *, should: bool = False) -> bool:
    """Build the copy and test it. If the tests `should` pass and do not, show why."""
    env = os.environ | {"PYTHONPATH": f"{copy}/solver{os.pathsep}{copy}/cli"}
    build = [sys.executable, "setup.py", "build_ext", "--inplace"]
    subprocess.run(build, cwd=copy, env=env, check=True, capture_output=True)
    test = [sys.executable, "-m", "pytest", "-x", "--hypothesis-profile=unshrunk", *tests]
    done = subprocess.run(test, cwd=copy, env=env, capture_output=True)
    if done.returncode and should:
        sys.stderr.buffer.write(done.stdout + done.stderr)
    return done.returncode == 0


def main() -> int:
    """Print a line a shortcut (all, or those named), and return 1 if a break goes unnoticed."""
    unnoticed, names = False, sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "project")
        shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        breaks = [each for each in all_breaks(copy) if each.name in names or not names]
        if unknown := set(names) - {each.name for each in breaks}:
            raise SystemExit(f"no shortcut is named {', '.join(map(repr, sorted(unknown)))}")
        suites = {tests_for(each.name) for each in breaks}
        if not all(tests_pass(copy, tests, should=True) for tests in suites):
            raise SystemExit("the tests fail before anything is broken")
        for each in breaks:
            sound = each.path.read_bytes()
            each.path.write_bytes(each.broken_text.encode())
            passed = tests_pass(copy, tests_for(each.name))
            each.path.write_bytes(sound)
            unnoticed |= passed
            print(f"{each.name}: {'UNNOTICED' if passed else 'a test fails'}", flush=True)
        if not all(tests_pass(copy, tests, should=True) for tests in suites):
            raise SystemExit(
                "the tests fail with everything mended, so their failures mean nothing"
            )
    return int(unnoticed)


if __name__ == "__main__":
    sys.exit(main())
