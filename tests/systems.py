"""What tests must do differently on Windows."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
# For Popen, so that `press_ctrl_c` reaches that process and not the tests too.
OWN_CONSOLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
# Windows sends Ctrl-C to a whole console, and only from a program that has joined it.
_PRESS_CTRL_C = """
import ctypes, sys
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1]))
system.SetConsoleCtrlHandler(None, True)
assert system.GenerateConsoleCtrlEvent(0, 0)
"""


def windows_lacks(what):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {what}")


only_on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows behaves so")


def press_ctrl_c(process):
    if WINDOWS:
        subprocess.run([sys.executable, "-c", _PRESS_CTRL_C, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


def symlink(target, link):
    """Make a symbolic link, or skip: Windows wants a privilege for that, and Wine only pretends."""
    with suppress(OSError):
        Path(link).symlink_to(target)
    if WINDOWS and not Path(link).is_symlink():
        pytest.skip("symbolic links cannot be made here")
    assert Path(link).is_symlink()
