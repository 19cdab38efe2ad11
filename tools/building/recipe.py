"""What is compiled, and with which options. ELEVENS_CHECKED=1 makes the checked build.

Only that build has bounds checks, sanitizers and the `assert` statements of the Cython sources.
"""

import os
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
ROOT = Path("solver")  # like every path below, from the top of the project
CHECKED = os.environ.get("ELEVENS_CHECKED") == "1"
C_FOLDER = Path("build/checked" if CHECKED else "build")

# Cython writes this module itself. It holds the support code that each of ours would else repeat.
SHARED = "elevens._cython"

DIRECTIVES = {
    "language_level": 3,
    "autotestdict": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
}
LINK_FLAGS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []


@dataclass(frozen=True)
class Module:
    """A compiled module, by the name that imports it."""

    name: str

    def path(self, suffix: str) -> Path:
        """Its place among the packages: `elevens/cards/_shuffle.pyx` for the suffix `.pyx`."""
        return Path(self.name.replace(".", "/") + suffix)

    @property
    def source(self) -> Path:
        """Its Cython source, which the shared module alone lacks."""
        return ROOT / self.path(".pyx")

    @property
    def c_file(self) -> Path:
        """Where Cython writes its C, which is the same for every platform."""
        return C_FOLDER / self.source.with_suffix(".c")

    @property
    def header_folders(self) -> list[Path]:
        return [self.source.parent, ROOT]

    @property
    def flags(self) -> list[str]:
        """For GCC, Clang and Zig alike. ELEVENS_OPTIMISE=0 gives a quick build of slow code."""
        # Fused multiply-adds round differently, and results must be the same on every processor.
        flags = ["-ffp-contract=off"]
        if CHECKED:
            return [*flags, "-O1", "-g", *LINK_FLAGS]
        level = os.environ.get("ELEVENS_OPTIMISE", "1" if self.name == SHARED else "3")
        # Without its assertions, the generated C keeps the variables that only they used.
        return [*flags, f"-O{level}", "-g0", "-DCYTHON_WITHOUT_ASSERTIONS", "-Wno-unused"]


def modules() -> list[Module]:
    """One for each .pyx file, and the shared one."""
    root = PROJECT / ROOT
    paths = [source.relative_to(root).with_suffix("") for source in sorted(root.rglob("*.pyx"))]
    if not paths:
        raise SystemExit(f"error: no Cython sources in {ROOT}: is the source archive complete?")
    return [Module(SHARED), *(Module(".".join(path.parts)) for path in paths)]
