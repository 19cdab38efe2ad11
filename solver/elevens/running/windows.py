"""What we need of Windows that Python does not offer. Import this only on Windows."""

import ctypes
import errno
import msvcrt
import os
import sys
import time
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"  # which also tells a type checker elsewhere to pass over the rest

_READ_AND_WRITE = 0xC0000000
_OTHERS_MAY_READ_OR_RENAME = 0x1 | 0x4
_CREATE_NEW, _OPEN_EXISTING, _OPEN_OR_CREATE = 1, 3, 4
_ORDINARY_FILE = 0x80
_NO_HANDLE = wintypes.HANDLE(-1).value
_SHARING_VIOLATION = 32
_OBEYS_ESCAPE_CODES = 0x4
_SECONDS_OF_PATIENCE = 2.0

_system = ctypes.WinDLL("kernel32", use_last_error=True)
_system.CreateFileW.restype = wintypes.HANDLE


def open_as_only_writer(name: str, flags: int) -> int:
    """An opener for `open`. Raises BlockingIOError if another program is writing the file.

    Python's own opener lets others write too, and lets nobody rename or delete the open file.
    We want the reverse of both, as a lock gives on other systems.
    """
    if flags & os.O_EXCL:
        creation = _CREATE_NEW
    else:
        creation = _OPEN_OR_CREATE if flags & os.O_CREAT else _OPEN_EXISTING
    access, sharing = wintypes.DWORD(_READ_AND_WRITE), _OTHERS_MAY_READ_OR_RENAME
    handle = _system.CreateFileW(name, access, sharing, None, creation, _ORDINARY_FILE, None)
    if handle == _NO_HANDLE:
        code = ctypes.get_last_error()
        if code == _SHARING_VIOLATION:
            raise BlockingIOError(errno.EAGAIN, "another program is writing this file", name)
        raise OSError(None, ctypes.FormatError(code), name, code)
    return msvcrt.open_osfhandle(handle, flags & (os.O_APPEND | os.O_NOINHERIT))


def replace_patiently(source: Path, target: Path) -> None:
    """Rename a file over another, which Windows refuses while any program has either open.

    A virus scanner soon lets go. A spreadsheet does not, and the user has to be told.
    """
    give_up = time.monotonic() + _SECONDS_OF_PATIENCE
    while True:
        try:
            source.replace(target)
            return
        except PermissionError:
            if time.monotonic() > give_up:
                why = "is open in another program, or protected; close it there, and try again"
                raise PermissionError(errno.EACCES, why, str(target)) from None
            time.sleep(0.01)


class _MemoryStatus(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("percent_in_use", wintypes.DWORD),
        ("total", ctypes.c_uint64),
        ("free", ctypes.c_uint64),
        ("other_figures", ctypes.c_uint64 * 5),
    )


def free_memory() -> int:
    """The bytes of memory that can be had without swapping."""
    status = _MemoryStatus(size=ctypes.sizeof(_MemoryStatus))
    if not _system.GlobalMemoryStatusEx(ctypes.byref(status)):
        raise ctypes.WinError(ctypes.get_last_error())
    return int(status.free)


def enable_escape_codes(descriptor: int) -> bool:
    """Ask a console to obey the codes for colour, not print them. Returns whether it will."""
    console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)), wintypes.DWORD()
    if not _system.GetConsoleMode(console, ctypes.byref(mode)):
        return False
    return bool(_system.SetConsoleMode(console, mode.value | _OBEYS_ESCAPE_CODES))
