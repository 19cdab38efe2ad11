"""The machines that we build for, and their compiled modules."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.building.compilers import Zig
from tools.building.recipe import ROOT, Module, modules
from tools.ports.fetching import CACHE, conda_python, say


@dataclass(frozen=True)
class Target:
    """A kind of machine, by the name that each tool has for it, and a version of Python."""

    conda: str
    zig: str
    wheel: str
    module_suffix: str  # with {} for the version, as in 311
    python: str = "3.11"  # from 3.12, its `platform` module crashes Wine 8

    @property
    def short_version(self) -> str:
        return self.python.replace(".", "")

    def prefix(self) -> Path:
        """The folder of its Python, which is fetched if need be."""
        return conda_python(self.conda, self.python)

    def compiler(self) -> Zig:
        prefix = self.prefix()
        if self.conda.startswith("win"):
            return Zig(
                self.zig, prefix / "include", prefix / f"libs/python{self.short_version}.lib"
            )
        return Zig(self.zig, prefix / f"include/python{self.python}")

    def add_modules(self, folder: Path) -> None:
        """Put its compiled modules among the packages in this folder. Their C must be written."""
        compiled = {module: CACHE / "modules" / self._digest(module) for module in modules()}
        if lacking := [module for module, file in compiled.items() if not file.exists()]:
            say(f"Compiling {len(lacking)} of {len(compiled)} modules for {self.zig}.")
            self.prefix()  # once, before the threads ask for it
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(self._compile, lacking, [compiled[module] for module in lacking]))
        suffix = self.module_suffix.format(self.short_version)
        for module, file in compiled.items():
            shutil.copy(file, folder / module.path(suffix))

    def _compile(self, module: Module, kept: Path) -> None:
        kept.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            output = Path(scratch, module.path(Path(self.module_suffix).suffix).name)
            self.compiler().compile(module, output)
            output.replace(kept)  # only a whole file gets the name that later runs trust

    def _digest(self, module: Module) -> str:
        """A name for all that goes into a module: the command, its C and our headers."""
        code, headers = module.c_file.read_bytes(), sorted(ROOT.rglob("*.h"))
        digest = sha256(repr(self.compiler().command(module)).encode() + code)
        if any(header.name.encode() in code for header in headers):  # which may include any other
            digest.update(b"".join(header.read_bytes() for header in headers))
        return f"{module.name}-{digest.hexdigest()[:16]}"


# Zig links to the functions of the glibc that is named, which makes the manylinux tags true.
LINUX = Target(
    "linux-64", "x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64", ".cpython-{}-x86_64-linux-gnu.so"
)
ARM = Target(
    "linux-aarch64",
    "aarch64-linux-gnu.2.17",
    "manylinux_2_17_aarch64",
    ".cpython-{}-aarch64-linux-gnu.so",
)
WINDOWS = Target("win-64", "x86_64-windows-gnu", "win_amd64", ".cp{}-win_amd64.pyd")
TARGETS = {"linux": LINUX, "arm": ARM, "windows": WINDOWS}
