"""The machine's own Chromium, kept off the network, for the page's tests and pictures."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, sync_playwright

# The shell has no windows or tabs of its own to draw, and so takes much less time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)
MISSING = f"no browser on PATH ({', '.join(_NAMES)}); on Debian, apt-get install {_NAMES[0]}"


def find_browser() -> str | None:
    """The path of the first Chromium on PATH."""
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def open_browser(path: str) -> Iterator[Browser]:
    """That browser, without a window."""
    env: dict[str, str | float | bool] = dict(os.environ)
    env.pop("LD_PRELOAD", None)  # Chromium hangs under the sanitizer of the checked build
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=_QUIET, env=env)) as browser,
    ):
        yield browser
