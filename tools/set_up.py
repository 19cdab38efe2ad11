"""Install the project in .venv, unless that is up to date. `run` and `run.cmd` begin with this.

Its arguments are theirs: `test` and `extra NAME...` need more packages, and `site` the C that a
build leaves.
It uses only the standard library, and an old Python can read enough of it to be turned away.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
VENV = PROJECT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
LOG = VENV / "set-up.log"

# A line of pip's that matches is one step of the stage, and is shown as a dot.
STAGES = {
    "Fetching packages": r"\s*Collecting ",
    "Writing C": r"\s*\[ *\d+/\d+\] Cythonizing ",
    "Compiling": r"\s*\[\d+/\d+\] Compiling ",
}


def is_up_to_date(stamp: Path) -> bool:
    """Whether an install has left this file, and nothing that it built from has changed since."""
    if not stamp.exists():
        return False
    sources = [PROJECT / "pyproject.toml", PROJECT / "tools/building/recipe.py"]
    for folder, _, names in os.walk(PROJECT / "solver"):
        sources += [Path(folder, name) for name in names if name.endswith((".pyx", ".pxd", ".h"))]
    return max(source.stat().st_mtime for source in sources) <= stamp.stat().st_mtime


def make_venv() -> None:
    """Make .venv, unless it has its pip already."""
    if any(PROGRAMS.glob("pip*")):
        return
    made = subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True, text=True)
    if made.returncode:
        said = " ".join((made.stdout + made.stderr).split())
        if "ensurepip" in said:
            raise SystemExit("error: this Python cannot make a venv with pip; install python3-venv")
        raise SystemExit(f"error: cannot make {VENV}: {said}")


def install(*wanted: str) -> None:
    """Run pip, showing its progress. All that it says goes to the log."""
    # Python compiles a package's modules as it needs them, and most are never needed.
    options = ["--verbose", "--disable-pip-version-check", "--no-compile"]
    with subprocess.Popen(
        [PROGRAMS / "python", "-m", "pip", "install", *options, *wanted],
        env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", "PIP_QUIET": "0"},
        stdin=subprocess.DEVNULL,  # what is piped to `run` is for the command
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        assert pip.stdout
        said = show_progress(pip.stdout)
    LOG.write_text(said, encoding="utf-8")
    if pip.returncode:
        raise SystemExit(f"error: {cause(said)} (the whole log is {LOG})")


def show_progress(lines: Iterable[str]) -> str:
    """Name each stage as it begins, and add a dot for each step. Return the lines, joined."""
    seen, current = [], None
    for line in lines:
        seen.append(line)
        for stage, pattern in STAGES.items():
            if re.match(pattern, line):
                if stage != current:
                    print("\n " if current else " ", stage, end=" ", file=sys.stderr)
                    current = stage
                print(".", end="", file=sys.stderr, flush=True)
    if current:
        print(file=sys.stderr)
    return "".join(seen)


def cause(log: str) -> str:
    """The first error in pip's log. Those after it only say that a step has failed."""
    errors = re.findall(r"^\s*(?:error|.*: (?:fatal )?error): (.+)", log, re.MULTILINE | re.I)
    telling = (error.strip() for error in errors if "subprocess-exited" not in error)
    return next(telling, "pip could not install the project")


def packages_of(extras: list[str]) -> list[str]:
    """What pyproject.toml lists for the extras that `run extra` was given."""
    import tomllib  # which an old Python lacks

    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    known = project["optional-dependencies"]
    if not extras or not set(extras) <= set(known):
        raise SystemExit(f"error: name one or more extras, of {', '.join(known)}")
    return [package for name in extras for package in known[name]]


def main(words: list[str]) -> None:
    """Set up for these arguments of `run`."""
    if sys.version_info < (3, 11):  # noqa: UP036
        version = sys.version.split()[0]
        raise SystemExit(f"error: Python 3.11 or later is needed, not {version}; PYTHON names one")
    command = words[0] if words else ""
    packages = packages_of(words[1:]) if command == "extra" else []
    extras = "[test]" if command == "test" else ""
    stamp = VENV / f"installed{extras}"
    lacks_c = command == "site" and not (PROJECT / "build/solver").exists()
    if lacks_c or not is_up_to_date(stamp):
        wait = "some minutes" if os.name == "nt" else "a minute or two"
        print(f"Setting up in .venv; this takes {wait}, once.", file=sys.stderr)
        make_venv()
        install("--editable", f"{PROJECT}{extras}")
        stamp.touch()
        (VENV / "installed").touch()
    if packages:  # by themselves, since pip would compile the project again
        install(*packages)
        print(f"Added: {', '.join(words[1:])}.", file=sys.stderr)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        print(file=sys.stderr)
        sys.exit(130)
