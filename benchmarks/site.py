"""The static site: its size, its start, and its hints beside the native engine's."""

import gzip
import json
import os
import time
from pathlib import Path

from playwright.sync_api import Page
from tools.browser import MISSING, find_browser, open_browser
from tools.host import hosting
from web.site.folder import build_site

from benchmarks.harness import SCRATCH, print_row
from elevens_cli.web.interface import answer

GAMES = ("fifteens", "straight-fifteens", "eighteens", "pyramid")
DEALS = 10
_ASK = """async (requests) => {
    const { call } = await import("./engine.js");
    return Promise.all(requests.map((request) => call(request)));
}"""


def run() -> None:
    """Measure the site in the folder ELEVENS_SITE, or else one that is built now."""
    site = Path(os.environ.get("ELEVENS_SITE") or SCRATCH / "site")
    if not site.exists():
        build_site(site)
    if not (chromium := find_browser()):
        raise SystemExit(MISSING)
    with hosting(site) as address, open_browser(chromium) as browser:
        page = browser.new_page()
        page.set_default_timeout(300_000)
        page.goto(address)
        first_screen, ready = (
            _seconds_until(page, ".play .place"),
            _seconds_until(page, "html[data-engine]"),
        )
        page.wait_for_selector("html[data-offline]")
        files = [file for file in site.rglob("*") if file.is_file()]
        app = [file for file in files if file.parent != site / "engine"]
        print_row(["loaded", "MB, gzipped", "seconds"], header=True)
        print_row(["the first screen", f"{_megabytes(app):.2f}", f"{first_screen:.1f}"])
        print_row(["all, with the engine", f"{_megabytes(files):.2f}", f"{ready:.1f}"])
        print()
        print_row(["a hint in", "native, ms", "in the browser, ms", "ratio"], header=True)
        for game in GAMES:
            native, inside = _hint_seconds(page, game)
            times = [f"{1000 * native:.0f}", f"{1000 * inside:.0f}"]
            print_row([game, *times, f"{inside / native:.1f}"])


def _megabytes(files: list[Path]) -> float:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def _seconds_until(page: Page, selector: str) -> float:
    page.wait_for_selector(selector, state="attached")
    return float(page.evaluate("performance.now()")) / 1000


def _hint_seconds(page: Page, game: str) -> tuple[float, float]:
    """The mean wait for a hint on a deal's first move, natively and in the browser."""
    requests = []
    for number in range(DEALS + 1):
        opening = {"call": "open", "game": {"game": game}, "source": {"text": str(number)}}
        requests.append({"call": "hint", "save": json.loads(answer(json.dumps(opening)))["save"]})
    first, *timed = requests  # the first also loads the game
    answer(json.dumps(first))
    page.evaluate(_ASK, [first])

    start = time.perf_counter()
    native_replies = [json.loads(answer(json.dumps(request))) for request in timed]
    native = time.perf_counter() - start
    start = time.perf_counter()
    replies = page.evaluate(_ASK, timed)
    inside = time.perf_counter() - start
    if replies != native_replies or "error" in replies[0]:
        raise SystemExit(f"{game}: the browser said {replies}, the native engine {native_replies}")
    return native / DEALS, inside / DEALS
