"""Compile the library's Cython modules for WebAssembly, each only when it has changed.

The C is that of the native build, in build/solver. Cython writes the same for every platform.
"""

import os
import re
import runpy
import shutil
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from web.site import toolchain
from web.site.toolchain import PROJECT, PYODIDE, PYTHON_VERSION, TOOLS, WORK, BuildError, run, say

SOLVER = PROJECT / "solver"
_FEATURES = ["-msimd128", "-fwasm-exceptions", "-sSUPPORT_LONGJMP"]
# As in the native build: no assertions, and no fused multiply-add, which would round differently.
_COMPILE = ["-O2", "-fPIC", "-DNDEBUG", "-DCYTHON_WITHOUT_ASSERTIONS", "-ffp-contract=off"]
# An optimising link would call wasm-opt, and conda-forge's is too old for this Emscripten.
_LINK = ["-O0", "-sSIDE_MODULE=2", "-sWASM_BIGINT"]
_COMPILED = WORK / "modules"
_HEADERS = WORK / "include"
_SETTINGS = "_sysconfigdata__emscripten_wasm32-emscripten.py"


def compile_modules(sources: list[Path]) -> dict[Path, Path]:
    """The compiled file for each of these .pyx files."""
    compiled = {source: _COMPILED / f"{source.stem}-{_digest(source)}.so" for source in sources}
    changed = [source for source in sources if not compiled[source].exists()]
    if changed:
        say(f"Compiling {len(changed)} of {len(sources)} modules for WebAssembly.")
        _COMPILED.mkdir(parents=True, exist_ok=True)
        _write_headers()
        _emcc("--check")  # its first run sets up a cache, which two at once would both try
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(_compile, changed, [compiled[source] for source in changed]))
    for outdated in set(_COMPILED.iterdir()) - set(compiled.values()):
        outdated.unlink()
    return compiled


def _c_file(source: Path) -> Path:
    c_file = PROJECT / "build" / source.relative_to(PROJECT).with_suffix(".c")
    changed = source.stat().st_mtime if source.exists() else 0  # the shared module has no source
    if not c_file.exists() or c_file.stat().st_mtime < changed:
        raise BuildError(f"{c_file} is missing or out of date; delete .venv, and build again")
    return c_file


def _digest(source: Path) -> str:
    """A name for all that goes into a module: the tools, the flags, its C and our headers."""
    recipe = [TOOLS.name, toolchain.pyodide_version(), _FEATURES, _COMPILE, _LINK]
    digest = sha256(repr(recipe).encode())
    files = [_c_file(source)]
    for file in files:  # which grows, as each names its headers
        text = file.read_text(encoding="utf-8")
        digest.update(text.encode())
        for name in re.findall(r'^\s*#include "(.+)"', text, re.MULTILINE):
            places = [folder / name for folder in (file.parent, source.parent, SOLVER)]
            header = next((place for place in places if place.exists()), None)
            if header and header not in files:
                files.append(header)
    return digest.hexdigest()[:16]


def _compile(source: Path, target: Path) -> None:
    includes = [f"-I{folder}" for folder in (source.parent, SOLVER, _HEADERS)]
    unlinked, linked = target.with_suffix(".o"), target.with_suffix(".wasm")
    _emcc("-c", *_COMPILE, *_FEATURES, *includes, _c_file(source), "-o", unlinked)
    entry = f"-sEXPORTED_FUNCTIONS=_PyInit_{source.stem}"
    _emcc(*_LINK, *_FEATURES, entry, unlinked, "-o", linked)
    linked.replace(target)  # only a whole file gets the name that later builds trust


def _emcc(*arguments: object) -> None:
    path = os.pathsep.join([str(TOOLS / "bin"), os.environ["PATH"]])
    run(TOOLS / "bin" / "emcc", *arguments, env={"PATH": path})


def _write_headers() -> None:
    """Python's headers, with a pyconfig.h that describes Pyodide and not this machine."""
    shutil.copytree(TOOLS / "include" / f"python{PYTHON_VERSION}", _HEADERS, dirs_exist_ok=True)
    with ZipFile(PYODIDE / "python_stdlib.zip") as library:
        settings = runpy.run_path(library.extract(_SETTINGS, WORK))["build_time_vars"]
    config = _HEADERS / "pyconfig.h"
    names = dict.fromkeys(re.findall(r"#\s*(?:define|undef) (\w+)", config.read_text()))
    lines = [f"#define {name} {settings[name]}\n" for name in names if settings.get(name)]
    config.write_text("#pragma once\n" + "".join(lines))
