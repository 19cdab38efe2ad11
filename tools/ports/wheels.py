"""Build the source archive, and from it the wheels for Linux on x86-64 and ARM, and for Windows.

    python -m tools.ports.wheels                  into dist/, for every Python that we support
    python -m tools.ports.wheels --python 3.11    for that one

Cython runs once, and Zig compiles its C for each machine. Each Python has its own wheel, since we
read the insides of strings and of `array.array`, which the stable ABI hides.
"""

import argparse
import os
import re
import shutil
import sys
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.building.recipe import PROJECT, modules
from tools.ports.copying import copy_project
from tools.ports.fetching import load_build_tools, run
from tools.ports.targets import TARGETS, Target

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]


def call_backend(hook: str, output: Path) -> Path:
    """Have the project in the current folder build something, and return that file."""
    output.mkdir()
    code = f"import sys, tools.building.backend as hooks; hooks.{hook}(sys.argv[1])"
    run(sys.executable, "-c", code, output)
    return next(output.iterdir())


def pack(plain: Path, target: Target, output: Path) -> None:
    """Write a target's wheel: the files of the plain one, and its compiled modules."""
    with TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "wheel", "unpack", plain, "--dest", scratch)
        (files,) = Path(scratch).iterdir()
        target.add_modules(files)
        (about,) = files.glob("*.dist-info/WHEEL")
        python = f"cp{target.short_version}"
        text = re.sub(r"Tag: .*", f"Tag: {python}-{python}-{target.wheel}", about.read_text())
        about.write_text(text.replace("Root-Is-Purelib: true", "Root-Is-Purelib: false"))
        run(sys.executable, "-m", "wheel", "pack", files, "--dest-dir", output)


def build(targets: list[Target], output: Path, scratch: Path) -> None:
    """Write the archive and these targets' wheels into `output`."""
    os.environ["PYTHONPATH"] = str(load_build_tools())
    from tools.building.command import write_c  # which needs those tools

    copy_project(scratch / "clean")  # since setuptools would pack what earlier builds have left
    with chdir(scratch / "clean"):
        archive = call_backend("build_sdist", scratch / "archive")
    shutil.copy(archive, output)
    run("tar", "--extract", "--file", archive, "--directory", scratch)
    with chdir(scratch / archive.name.removesuffix(".tar.gz")):
        Path("setup.py").unlink()  # which leaves a project with no compiled modules
        plain = call_backend("build_wheel", scratch / "plain")
        write_c(modules())
        for target in targets:
            pack(plain, target, output)


def main() -> None:
    """Build what the arguments ask for, and list the folder."""
    parser = argparse.ArgumentParser(
        "python -m tools.ports.wheels",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("--python", nargs="+", default=PYTHONS, metavar="VERSION")
    parser.add_argument("--machine", nargs="+", default=list(TARGETS), choices=list(TARGETS))
    parser.add_argument("--output", type=Path, default=PROJECT / "dist", metavar="FOLDER")
    asked = parser.parse_args()
    targets = [
        replace(TARGETS[machine], python=python)
        for python in asked.python
        for machine in asked.machine
    ]
    asked.output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        build(targets, asked.output.resolve(), Path(scratch))
    print(*sorted(asked.output.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
