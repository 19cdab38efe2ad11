"""Fixtures for every test."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from tools.building.compilers import system_compiler

from elevens_cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# For tools/break_shortcuts.py, which asks whether a test fails, and not for the smallest example.
settings.register_profile("unshrunk", phases=[Phase.explicit, Phase.generate])

# A shell ignores Ctrl-C in a background job, and the tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if "browser" in test.fixturenames:
            test.add_marker("browser")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """Keep the tests away from the user's table of exact chances."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.objects
        return only

    @property
    def refusal(self):
        """The message, once it is seen to be bad input reported in one line."""
        assert self.status == 2, self
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def in_scratch(tmp_path, monkeypatch):
    """Work in an empty folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `elevens` in this process: cli("solve", 8, stdin="...")."""
    monkeypatch.setenv("ELEVENS_TRACEBACK", "1")

    def invoke(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        stream = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", stream)
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def compiled_c(tmp_path_factory):
    """compiled_c("plain") is the program that benchmarks/plain.c makes."""
    compiler = system_compiler() or pytest.skip("the baselines in C need GCC or Clang")

    @cache
    def program(name):
        source = Path(__file__).parent.parent / f"benchmarks/{name}.c"
        made = tmp_path_factory.mktemp("baseline") / name
        subprocess.run([*shlex.split(compiler), "-O2", "-o", made, source], check=True)
        return made

    return program


def _missing(message):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


@pytest.fixture(scope="module")  # not longer: Playwright's event loop would stop Textual's
def browser():
    from tools.browser import MISSING, find_browser, open_browser

    with open_browser(find_browser() or _missing(MISSING)) as opened:
        yield opened


@pytest.fixture(scope="session")
def axe():
    """A function that lists a page's faults of accessibility, as axe-core finds them."""
    script = Path(__file__).parent.parent / "web/node_modules/axe-core/axe.min.js"
    if not script.exists():
        _missing("axe-core is not installed; run: npm ci --prefix web")

    def faults(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        return [(v["id"], node["html"]) for v in found["violations"] for node in v["nodes"]]

    return faults
