"""The notices of all that the site ships and we did not write, as their packages give them.

When Pyodide changes, compare the lists here and in `toolchain` with what it links in.
"""

import json
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from web.site.toolchain import (
    EMSCRIPTEN_VERSION,
    LINKED_LIBRARIES,
    NODE_MODULES,
    PYODIDE,
    PYTHON_VERSION,
    TOOLS,
    BuildError,
    fetch_packages,
    kept_licences,
    pyodide_version,
)

_EMSCRIPTEN = TOOLS / "lib" / f"emscripten-{EMSCRIPTEN_VERSION}"
# What Emscripten links into Pyodide and our modules, and where it keeps each one's licence.
_RUNTIME = {
    "Emscripten": "LICENSE",
    "musl": "system/lib/libc/musl/COPYRIGHT",
    "compiler-rt": "system/lib/compiler-rt/LICENSE.TXT",
    "libc++": "system/lib/libcxx/LICENSE.TXT",
    "libc++abi": "system/lib/libcxxabi/LICENSE.TXT",
    "libunwind": "system/lib/libunwind/LICENSE.TXT",
}
_RULE = "=" * 80


def notices() -> str:
    """One text, with a section for each piece of software."""
    sections = [*_pyodide(), *_python(), *_emscripten(), *_packages()]
    opening = "This site holds copies of the software below, each under its own licence.\n"
    return opening + "".join(f"\n{_RULE}\n{name}\n{_RULE}\n\n{text}\n" for name, text in sections)


def _pyodide() -> Iterator[tuple[str, str]]:
    """Its package names its licence, but holds no text of that or of the code that it bundles."""
    version = pyodide_version()
    name = json.loads(_read(PYODIDE / "package.json"))["license"]
    licence = json.loads(_read(NODE_MODULES / "spdx-license-list" / "licenses" / f"{name}.json"))
    source = f"Its source code is at https://github.com/pyodide/pyodide/tree/{version}"
    yield f"Pyodide {version}", f"{source}\n\n{licence['licenseText'].strip()}"
    for package in ("error-stack-parser", "stackframe"):
        yield f"{package}, in Pyodide", _read(NODE_MODULES / package / "LICENSE")


def _python() -> Iterator[tuple[str, str]]:
    version = json.loads(_read(PYODIDE / "pyodide-lock.json"))["info"]["python"]
    preface = (
        "This is Python as Pyodide has adapted it to a browser, less some of its modules.\n"
        "The notices of the code that Python has taken from others are also at\n"
        f"https://docs.python.org/{PYTHON_VERSION}/license.html"
    )
    licence = _read(TOOLS / "lib" / f"python{PYTHON_VERSION}" / "LICENSE.txt")
    yield f"Python {version}", f"{preface}\n\n{licence}"
    for name, package in LINKED_LIBRARIES.items():
        yield f"{name}, in Python", _all_of(package, list(kept_licences(package).glob("*")))


def _emscripten() -> Iterator[tuple[str, str]]:
    for name, path in _RUNTIME.items():
        yield name, _read(_EMSCRIPTEN / path)
    first_comment, _, _ = _read(_EMSCRIPTEN / "third_party" / "mini-lz4.js").partition("*/")
    yield "MiniLZ4", first_comment.removeprefix("/*").strip()


def _packages() -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(path=[str(fetch_packages())]), key=lambda each: each.name):
        files = [Path(file.locate()) for file in package.files or () if "LICEN" in file.name]
        yield f"{package.name} {package.version}", _all_of(package.name, files)


def _all_of(package: str, files: list[Path]) -> str:
    if not files:
        raise BuildError(f"{package} came without a licence, so the site cannot ship it")
    return "\n\n".join(map(_read, sorted(files)))


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8").strip("\n")
