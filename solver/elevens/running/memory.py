"""How much more memory this process can have without swapping, or being killed."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# For each version of Linux's control groups: a group's limit, and its use apart from cached files.
_CONTROL_GROUPS = (
    ("", "sys/fs/cgroup", "memory.max", "anon"),
    ("memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"),
)


def free_memory(root: Path = Path("/")) -> int:
    """The least, in bytes, that the machine, a container and `ulimit` allow.

    Linux and Windows tell what is free. Elsewhere the whole of the machine's memory is counted.
    """
    if sys.platform == "win32":
        from elevens.running import windows

        return windows.free_memory()
    import resource  # which a browser's Python lacks

    room = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *_room_in_groups(root)]
    with suppress(OSError, ValueError):
        room.append(1024 * _figure(root / "proc/meminfo", "MemAvailable:"))
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            room.append(limit)
    return max(min(room), 0)


def _room_in_groups(root: Path) -> Iterator[int]:
    """What is left under the limit of our control group, and of each group above it."""
    try:
        ours = (root / "proc/self/cgroup").read_text()
    except OSError:
        return
    for controller, mount, limit, used in _CONTROL_GROUPS:
        for name in re.findall(rf"^\d+:{controller}:/(.*)$", ours, re.MULTILINE):
            for group in (Path(name), *Path(name).parents):
                folder = root / mount / group
                with suppress(OSError, ValueError):  # "max" means that it has no limit
                    yield int((folder / limit).read_text()) - _figure(folder / "memory.stat", used)


def _figure(path: Path, name: str) -> int:
    """The number that follows a name in a file of such lines."""
    words = path.read_text().split()
    return int(words[words.index(name) + 1])
