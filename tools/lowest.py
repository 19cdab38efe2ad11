"""Test with every dependency at exactly its lower bound: python -m tools.lowest [PYTEST ARGUMENTS].

In a scratch copy of the project, it installs those versions, builds with them, and runs the linters
and the tests. Use the oldest Python that we support: old releases have no wheels for new ones.
"""

import re
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent


def lowest_versions(pyproject: str) -> list[str]:
    """Every requirement of a pyproject.toml, with `==` in place of its `>=`."""
    settings = tomllib.loads(pyproject)
    project = settings["project"]
    requirements = [*settings["build-system"]["requires"], *project["dependencies"]]
    for extra in project["optional-dependencies"].values():
        requirements += [each for each in extra if not each.startswith(f"{project['name']}[")]
    for requirement in requirements:
        if not re.fullmatch(r"[\w.-]+>=[\d.]+", requirement):
            raise ValueError(f"{requirement} needs a lower bound, as in name>=1.2")
    return sorted({requirement.replace(">=", "==") for requirement in requirements})


def copy_project(copy: Path) -> list[str]:
    """Copy the working tree, less what git ignores, into this folder. Return the files' names."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    files = [name for name in names if (ROOT / name).is_file()]
    for name in files:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    return files


def main(pytest_arguments: list[str]) -> int:
    """Return the status of the first step that fails."""
    versions = lowest_versions((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    print(*versions, flush=True)
    install = ["pip", "install", "--quiet", "--disable-pip-version-check"]
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        files = copy_project(copy)
        steps = [
            [*install, *versions],
            [*install, "--no-build-isolation", "--no-deps", "--editable", "."],
            ["ruff", "check", "."],
            ["cython-lint", *(name for name in files if name.endswith((".pyx", ".pxd")))],
            ["lint-imports"],
            ["pytest", "-n", "auto", *pytest_arguments],
        ]
        venv.create(copy / ".venv", with_pip=True)
        for program, *arguments in steps:
            step = subprocess.run([copy / ".venv/bin" / program, *arguments], cwd=copy, check=False)
            if step.returncode:
                return step.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
