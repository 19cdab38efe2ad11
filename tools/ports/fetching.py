"""Fetch tools and packages into a cache, which may be deleted at any time."""

import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from tools.building.compilers import ZIG_REQUIREMENT
from tools.building.recipe import PROJECT

CACHE = user_cache_path("elevens-ports")
SETTINGS: dict[str, Any] = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))


def say(news: str) -> None:
    """Tell the user what the wait is for."""
    print(news, file=sys.stderr, flush=True)


def run(*command: object) -> None:
    """Run a program quietly. If it fails, stop with the end of what it said."""
    words = [str(word) for word in command]
    done = subprocess.run(words, input="", capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise SystemExit(
            f"{(done.stdout + done.stderr)[-3000:]}\nerror: {shlex.join(words)} failed"
        )


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder of this name. `make` fills it, unless it has done so to the end before."""
    folder = CACHE / name
    finished = folder / "finished"
    if not finished.exists():
        say(f"Preparing {folder}.")
        shutil.rmtree(folder, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        make(folder)
        finished.touch()
    return folder


def packages(name: str, requirements: Sequence[str], *options: str) -> Path:
    """A folder that holds these packages, as pip chooses them with these options."""
    arguments = [*options, "--only-binary=:all:", *requirements]
    digest = sha256(repr([sys.version_info[:2], arguments]).encode()).hexdigest()[:8]
    install = [sys.executable, "-m", "pip", "install", *arguments, "--target"]
    return cached(f"{name}-{digest}", lambda folder: run(*install, folder))


def load_build_tools() -> Path:
    """Make Zig, Cython, setuptools and wheel importable, and return the folder that holds them."""
    requirements = [*SETTINGS["build-system"]["requires"], ZIG_REQUIREMENT, "wheel>=0.45"]
    folder = packages("build-tools", requirements, "--no-compile")
    sys.path.insert(0, str(folder))
    return folder


def conda_python(platform: str, version: str) -> Path:
    """The folder of conda-forge's Python for a platform, such as win-64."""

    def fetch(folder: Path) -> None:
        if not shutil.which("micromamba"):
            raise SystemExit(
                "error: micromamba is needed on PATH, to fetch another machine's Python"
            )
        where = ["--prefix", folder, "--platform", platform]
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", *where, *channel, f"python={version}")

    return cached(f"python-{version}-{platform}", fetch)
