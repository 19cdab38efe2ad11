"""Figures, drawn with matplotlib (an optional extra) and saved as PNG or SVG."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from elevens.errors import InputError
from elevens.extras import require
from elevens.running.files import check_output, replacing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = {".png": "png", ".svg": "svg"}


def check_plot(path: Path) -> None:
    """Raise InputError unless a figure can be saved there. Call it before any long work."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: a plot's name must end in .png or .svg")
    check_output(path)
    require("plot", "--plot")


@contextmanager
def figure(
    path: Path, title: str, x_label: str, y_label: str, height: float = 4.5
) -> Iterator["Axes"]:
    """Yield axes to draw on, then save them. The same drawing gives the same bytes."""
    check_plot(path)
    import matplotlib
    from matplotlib.figure import Figure

    style = {
        "axes.axisbelow": True,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "svg.hashsalt": "elevens",
        "text.parse_math": False,  # a user's title may hold a dollar sign
    }
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        drawing = Figure(figsize=(8, height), dpi=120, layout="constrained")
        axes = drawing.add_subplot(xlabel=x_label, ylabel=y_label)
        axes.set_title(title, wrap=True)
        axes.grid(axis="y", alpha=0.3)
        yield axes
        kind = _FORMATS[path.suffix.lower()]
        with replacing(path) as file:
            drawing.savefig(file, format=kind, metadata={"Date": None} if kind == "svg" else None)
