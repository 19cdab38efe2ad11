"""A user's text gives no orders to a terminal, and reaches files and pipes as it is."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("in_scratch")

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
tty = pytest.importorskip("tty")

# Each id, and how a terminal is to show it.
IDS = [
    ("\x1b[31mRED\x1b]0;title\x07", r"\x1b[31mRED\x1b]0;title\x07"),
    ("é\x9b2J\x08\x7f\u202eup", r"é\x9b2J\x08\x7f\u202eup"),
]


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    colourful = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "elevens_cli", *arguments]
    with subprocess.Popen(command, stdout=theirs, env=colourful):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # which is how a terminal ends
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize(("name", "spelled"), IDS)
def test_rows_are_harmless_on_a_terminal_alone(cli, name, spelled):
    Path("in.csv").write_text(f"id,seed\n{name},12\n", encoding="utf-8")
    assert on_a_terminal("batch", "in.csv").splitlines()[1].strip('"').startswith(spelled)
    assert name in cli("batch", "in.csv").out
    cli("batch", "in.csv", "-o", "out.csv")
    assert name in Path("out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command", [("deal", "--format", "csv"), ("batch", "-o", "/dev/stdout")], ids=" ".join
)
def test_so_are_other_tables_and_columns(command):
    name, spelled = IDS[0]
    Path("in.csv").write_text(f"id,seed,{name}\na,12,{name}\n")
    shown = on_a_terminal(*command, "in.csv")
    assert (shown.count(spelled), "\x1b" in shown) == (2, False)


def test_text_for_people_keeps_our_colours_and_no_others():
    Path("\x1b[35mpink\x1b[0m.toml").write_text("slots = 9\n[[groups]]\nof_a_kind = 2")
    shown = on_a_terminal("solve", "12", "-g", "\x1b[35mpink\x1b[0m.toml")
    assert r"\x1b[35mpink\x1b[0m" in shown
    assert "\x1b[35m" not in shown
    assert "\x1b[31m" in shown
