"""Start another machine's Python here: Windows' under Wine, and ARM's under QEMU."""

import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from tools.building.compilers import system_compiler, zig_program
from tools.ports.fetching import cached, run
from tools.ports.targets import ARM, WINDOWS

ARM_LIBRARIES = Path("/usr/aarch64-linux-gnu")
_OVERRIDES = [
    "mscoree,mshtml=d",  # do not offer to fetch .NET or a browser
    "winedbg.exe,winemenubuilder.exe=d",  # open no window at a crash, and add nothing to menus
    "ucrtbase=n,b",  # use Microsoft's C library, which lies beside Python; NumPy needs all of it
]


class Python(NamedTuple):
    """A command that starts a Python, and the variables to add to its environment."""

    command: list[str]
    variables: dict[str, str]


def lacking_packages(machine: str) -> list[str]:
    """What must still be installed to run this machine's Python, by Debian's names."""
    if machine == "windows":
        return [] if shutil.which("wine") else ["wine", "wine64"]
    found = {"qemu-user": shutil.which("qemu-aarch64"), "libc6-arm64-cross": ARM_LIBRARIES.exists()}
    return [package for package, is_here in found.items() if not is_here]


def under_wine(import_path: list[Path]) -> Python:
    """Windows' Python, importing from these folders."""
    variables = {
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        "LC_ALL": "C.UTF-8",  # how Wine spells the names of files on this side
    }

    def make_windows(folder: Path) -> None:
        settings = [f"{name}={value}" for name, value in variables.items()]
        run("env", *settings, f"WINEPREFIX={folder}", "winecfg", "-v", "win10")

    def make_library(folder: Path) -> None:
        folder.mkdir()
        source = Path(__file__).with_name("random_bytes.c")
        options = ["-target", WINDOWS.zig, "-shared", "-s", "-O2", "-ladvapi32"]
        run(zig_program(), "cc", *options, source, "-o", folder / "bcryptprimitives.dll")
        shutil.copy(folder / "bcryptprimitives.dll", WINDOWS.prefix())

    cached("random-bytes", make_library)
    variables["WINEPREFIX"] = str(cached("wine", make_windows))
    variables["PYTHONUTF8"] = "1"  # for the tests' own files; test_any_system.py turns it off again
    variables["PYTHONPATH"] = ";".join(f"Z:{folder}" for folder in import_path)
    return Python(["wine", str(WINDOWS.prefix() / "python.exe")], variables)


def under_qemu(import_path: list[Path]) -> Python:
    """ARM's Python, importing from these folders.

    It is started by a script, which it takes for `sys.executable`, so that it can start others.
    """
    programs = ARM.prefix() / "bin"
    script, python = programs / "python-under-qemu", shlex.quote(str(programs / "python"))
    script.write_text(f'#!/bin/sh\nexec qemu-aarch64 -L {ARM_LIBRARIES} -0 "$0" {python} "$@"\n')
    script.chmod(0o755)
    variables = {"PYTHONPATH": os.pathsep.join(map(str, import_path))}
    if compiler := system_compiler():
        variables["CC"] = compiler  # for the baselines in C, which run on this machine
    return Python([str(script)], variables)
