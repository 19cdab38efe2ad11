"""Optional extras: one clear line when a feature needs a package that is not installed."""

import sys
from importlib.util import find_spec
from pathlib import Path

from elevens.basics.errors import InputError
from elevens.basics.naming import as_typed

_PACKAGES = {
    "cluster": "distributed",
    "pandas": "pandas",
    "parquet": "pyarrow",
    "plot": "matplotlib",
}


def require(extra: str, feature: str) -> None:
    """Raise InputError unless the extra that `feature`, such as "--plot", needs is installed."""
    if find_spec(_PACKAGES[extra]) is None:
        raise InputError(lack_of(extra, feature))


def lack_of(extra: str, feature: str) -> str:
    """That the feature needs this extra, and the command that adds it to this very install."""
    return f"{feature} needs {_PACKAGES[extra]}: run `{' '.join(map(as_typed, _adding(extra)))}`"


def _adding(extra: str) -> list[str]:
    """A bare `pip` is seldom that of our own environment, and pipx's and uv's have none."""
    environment, package = Path(sys.prefix), _PACKAGES[extra]
    run = environment.parent / ("run.cmd" if sys.platform == "win32" else "run")
    if (environment / "set-up.log").exists() and run.exists():
        return [str(run), "extra", extra]
    if (environment / "pipx_metadata.json").exists():
        return ["pipx", "inject", environment.name, package]
    if find_spec("pip") is None:
        return ["uv", "pip", "install", "--python", sys.executable, package]
    return [sys.executable, "-m", "pip", "install", package]
