"""Find GCC or Clang on this machine, or else compile with Zig, which pip can fetch."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from tools.building.recipe import Module

# Zig's options change from one release to the next, so this is the one that was tested.
ZIG_REQUIREMENT = "ziglang~=0.17.1"
# That Zig is built for macOS 15, which is Darwin 24, though the names of its wheels say 13.
_LOWEST_DARWIN_FOR_ZIG = 24

# The vector code is in GCC's dialect, which Clang shares and Microsoft's compiler does not.
# GCC and Clang need a C library's headers.
_PROBE = "#include <stdlib.h>\n#ifndef __GNUC__\n#error\n#endif\n"
_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64", "win32": "x86", "i686": "x86"}


def missing(what: str) -> SystemExit:
    """The one line with which a build gives up."""
    return SystemExit(f"error: the build needs {what}")


@cache
def system_compiler() -> str | None:
    """The command for this machine's GCC or Clang, if it has one that works. CC may name it."""
    if sys.platform == "win32":
        return None  # GCC there does not align the stack for the vector code (GCC bug 54412)
    if chosen := os.environ.get("CC"):
        if not _works(chosen):
            raise missing(f"GCC or Clang, but CC is {chosen!r}; unset it to have one fetched")
        return chosen
    pythons_own = sysconfig.get_config_var("CC") or "cc"
    return next(filter(_works, (pythons_own, "gcc", "clang", "cc")), None)


def _works(command: str) -> bool:
    words = shlex.split(command)
    program = shutil.which(words[0]) if words else None
    if not program or _is_apples_placeholder(program):
        return False
    probe = [*words, "-E", "-x", "c", "-"]
    return subprocess.run(probe, input=_PROBE, capture_output=True, text=True).returncode == 0


def _is_apples_placeholder(program: str) -> bool:
    """Until Apple's tools are installed, /usr/bin/cc only opens a window that offers them."""
    if platform.system() != "Darwin" or not program.startswith("/usr/bin/"):
        return False
    return subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode != 0


def compiler_requirements() -> list[str]:
    """What pip must fetch for this machine to have a compiler."""
    if system_compiler():
        return []
    # By the kernel's version, since macOS tells some Pythons that it is 10.16.
    is_mac = platform.system() == "Darwin"
    if is_mac and int(platform.release().partition(".")[0]) < _LOWEST_DARWIN_FOR_ZIG:
        raise missing("Apple's compiler before macOS 15; run: xcode-select --install")
    return [ZIG_REQUIREMENT]


def python_headers() -> Path:
    """The folder of this Python's headers, which some systems package apart."""
    folder = Path(sysconfig.get_path("include"))
    if not (folder / "Python.h").exists():
        raise missing(f"Python.h in {folder}; install your system's python3-dev or python3-devel")
    return folder


@dataclass(frozen=True)
class Zig:
    """Zig's C compiler, aimed at one Python on one kind of machine."""

    # Such as x86_64-windows-gnu. Given none, Zig would use every instruction of this processor.
    target: str
    headers: Path
    library: Path | None = None  # Python's own, to which a module is linked on Windows

    @classmethod
    def for_this_python(cls) -> "Zig":
        """The compiler for the Python that is running."""
        if sys.platform == "win32":
            processor = sysconfig.get_platform().removeprefix("win-")
            system = "windows-gnu"
            library = Path(sys.base_prefix, "libs", f"python3{sys.version_info.minor}.lib")
        else:
            processor, library = platform.machine(), None
            is_musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
            linux = "linux-musl" if is_musl else "linux-gnu.2.17"
            system = "macos" if platform.system() == "Darwin" else linux
        return cls(f"{_PROCESSORS.get(processor, processor)}-{system}", python_headers(), library)

    def command(self, module: Module) -> list[str]:
        """The command that makes the module from its C, but for the name of its output."""
        command = [zig_program(), "cc", "-target", self.target, "-shared", "-s", *module.flags]
        # As Python asks of GCC. Zig also checks for undefined behaviour unless it optimises.
        command += ["-DNDEBUG", "-fwrapv", "-fno-sanitize=undefined"]
        command += [f"-I{folder}" for folder in (*module.header_folders, self.headers)]
        if "windows" in self.target:
            command.append(str(self.library))
            if not self.target.startswith("x86-"):
                command.append("-DMS_WIN64")  # which Python's headers set only for Microsoft's C
        elif "macos" in self.target:
            command += ["-undefined", "dynamic_lookup"]
        else:
            command += ["-idirafter", str(self.headers.parent)]  # for Debian's pyconfig.h
        return [*command, str(module.c_file)]

    def compile(self, module: Module, output: Path) -> None:
        """Make the module from its C."""
        output.parent.mkdir(parents=True, exist_ok=True)
        command = [*self.command(module), "-o", str(output)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            print(done.stdout, done.stderr, file=sys.stderr)
            raise SystemExit(f"error: Zig could not compile {module.name} for {self.target}")
        output.with_name(f"{module.c_file.stem}.lib").unlink(missing_ok=True)  # made for Windows


def zig_program() -> str:
    """The path of the program that the package ziglang holds."""
    package = find_spec("ziglang")
    if not (package and package.origin):
        raise missing(f"a C compiler: pip install '{ZIG_REQUIREMENT}'")
    return str(Path(package.origin).with_name("zig"))
