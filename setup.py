"""Compile every Cython module under solver/. ELEVENS_CHECKED=1 makes the checked build.

Only that build has bounds checks, sanitizers and the `assert` statements of the Cython sources.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ROOT = Path("solver")
CORES = os.cpu_count() or 1
CHECKED = os.environ.get("ELEVENS_CHECKED") == "1"
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# Without its assertions, the generated C keeps the variables that only they used.
OPTIMISE = ["-O3", "-g0", "-DCYTHON_WITHOUT_ASSERTIONS", "-Wno-unused"]
# Fused multiply-adds round differently, and results must be the same on every processor.
FLAGS = ["-ffp-contract=off", *(["-O1", "-g", *SANITIZE] if CHECKED else OPTIMISE)]

extensions = [
    Extension(
        ".".join(source.relative_to(ROOT).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix(), ROOT.as_posix()],
        depends=[header.as_posix() for header in sorted(source.parent.glob("*.h"))],
        extra_compile_args=FLAGS,
        extra_link_args=SANITIZE if CHECKED else [],
    )
    for source in sorted(ROOT.rglob("*.pyx"))
]
if not extensions:
    raise SystemExit(f"no Cython sources in {ROOT}: is the source archive complete?")

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build",
        include_path=[ROOT.as_posix()],
        nthreads=CORES if sys.platform == "linux" else 0,  # elsewhere workers would rerun this file
        compiler_directives={
            "language_level": 3,
            "autotestdict": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": CORES}},
)
