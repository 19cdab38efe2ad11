"""Where we keep what can be worked out again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Our folder in the system's place for caches or, on any system, under XDG_CACHE_HOME."""
    if chosen := os.environ.get("XDG_CACHE_HOME", "").strip():
        return Path(chosen) / "elevens"
    from platformdirs import user_cache_path

    return user_cache_path("elevens", appauthor=False)
