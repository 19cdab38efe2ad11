"""Fetch the pinned tools. The versions go together: modules load only in the Pyodide they fit."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
WEB = PROJECT / "web"
WORK = PROJECT / "build" / "site"  # all that is kept between builds

NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"  # package.json pins it
EMSCRIPTEN_VERSION = "4.0.9"  # what that Pyodide was built with
PYTHON_VERSION = "3.13"  # and the Python that it is
TOOLS = WORK / f"emscripten-{EMSCRIPTEN_VERSION}-python-{PYTHON_VERSION}"
# Pyodide's Python has these built in. The Python in TOOLS has them as the packages named here.
LINKED_LIBRARIES = {
    "bzip2": "bzip2",
    "Expat": "libexpat",
    "libffi": "libffi",
    "mpdecimal": "libmpdec",
    "zlib": "libzlib",
}

_PURPOSES = {
    "npm": "npm, which comes with Node.js, to fetch Pyodide",
    "micromamba": f"micromamba, to fetch Emscripten {EMSCRIPTEN_VERSION} from conda-forge",
}


class BuildError(Exception):
    """The site cannot be built, for the reason given."""


def run(*command: object, env: Mapping[str, str] | None = None) -> None:
    """Run a program quietly. If it fails, so does the build, with the end of what it said."""
    words = [str(word) for word in command]
    environment = {**os.environ, **(env or {})}
    done = subprocess.run(words, env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-3000:]
        raise BuildError(f"this command failed:\n  {shlex.join(words)}\n{said}")


def say(news: str) -> None:
    """Tell the user what the wait is for."""
    print(news, file=sys.stderr, flush=True)


def fetch_tools() -> None:
    """Fetch Pyodide and Emscripten, unless they are here. Whatever that lacks is named at once."""
    if sys.platform == "win32":
        lacking_here = f"conda-forge has no Emscripten {EMSCRIPTEN_VERSION} for Windows"
        raise BuildError(f"{lacking_here}; in a clone under WSL, run ./run site DIR")
    is_fetched = {"npm": _has_node_modules(), "micromamba": _has_tools()}
    lacking = [name for name, done in is_fetched.items() if not done and not shutil.which(name)]
    if lacking:
        needs = "; and ".join(_PURPOSES[name] for name in lacking)
        raise BuildError(f"the build needs on PATH: {needs}")
    if not is_fetched["npm"]:
        say("Fetching Pyodide.")
        run("npm", "ci", "--include=dev", "--prefix", WEB)
    if not is_fetched["micromamba"]:
        say(f"Fetching Emscripten {EMSCRIPTEN_VERSION} into {TOOLS}.")
        shutil.rmtree(TOOLS, ignore_errors=True)  # what an interrupted fetch left
        packages = [f"emscripten={EMSCRIPTEN_VERSION}", f"python={PYTHON_VERSION}"]
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--prefix", TOOLS, *channel, *packages)
        for package in LINKED_LIBRARIES.values():
            _keep_licences(package)
        (TOOLS / "fetched").touch()


def kept_licences(package: str) -> Path:
    """The folder of the licences that came with one of the LINKED_LIBRARIES."""
    return TOOLS / "licences" / package


def _keep_licences(package: str) -> None:
    """micromamba leaves them in its cache, which may be emptied before the next build."""
    for record in (TOOLS / "conda-meta").glob(f"{package}-[0-9]*.json"):
        unpacked = json.loads(record.read_text(encoding="utf-8"))["extracted_package_dir"]
        shutil.copytree(Path(unpacked, "info", "licenses"), kept_licences(package))


def fetch_packages() -> Path:
    """The folder of the Python packages that the site ships, fetched if their list has changed."""
    wanted = Path(__file__).with_name("requirements.txt")
    folder, fetched = WORK / "packages", WORK / "packages.txt"
    if not (folder.exists() and fetched.exists() and fetched.read_text() == wanted.read_text()):
        say("Fetching the Python packages.")
        fetched.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        options = ["--no-deps", "--no-compile", "--only-binary=:all:", "--target", folder]
        run(sys.executable, "-m", "pip", "install", *options, "--requirement", wanted)
        shutil.copy(wanted, fetched)
    return folder


def pyodide_version() -> str:
    """The version that package.json pins."""
    return str(json.loads((WEB / "package.json").read_text())["devDependencies"]["pyodide"])


def _has_tools() -> bool:
    licences = map(kept_licences, LINKED_LIBRARIES.values())
    return all(path.exists() for path in (TOOLS / "fetched", *licences))


def _has_node_modules() -> bool:
    """Whether npm has installed each package that package.json names, and the pinned Pyodide."""
    wanted = json.loads((WEB / "package.json").read_text())["devDependencies"]
    if not all((NODE_MODULES / name / "package.json").exists() for name in wanted):
        return False
    return bool(json.loads((PYODIDE / "package.json").read_text())["version"] == wanted["pyodide"])
