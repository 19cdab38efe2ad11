"""Outputs never replace inputs, and a kill leaves no temporary file for ever."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import elevens
from elevens.blind.slots.table import table_for, table_path
from elevens.running.files import replacing
from systems import symlink

RULES = 'slots = 7\nranks = "2-6"\n[[groups]]\nsum = 16\ncount = 4\nranks = "2-6"\n'


@pytest.fixture(autouse=True)
def _prepared(in_scratch):
    Path("rules.toml").write_text(RULES)


@pytest.mark.parametrize("link", [symlink, os.link])
@pytest.mark.parametrize(
    "command",
    [
        "odds --deals 10 --plot out.svg",
        "odds --deals 10 --checkpoint out.svg",
        "solve 1 --html out.svg",
        "batch 1 --format csv -o out.svg",
        "batch 1 --summary --format csv -o out.svg",
        "deal 1 --format text -o out.svg",
    ],
)
def test_no_output_replaces_the_rules_through_a_link(cli, link, command):
    link("rules.toml", "out.svg")
    assert "is an input too" in cli(*command.split(), "-g", "rules.toml").refusal
    assert Path("rules.toml").read_text() == RULES


def killed_at(function, code, **options):
    """Run the code in a process that dies, with no clearing up, on calling the function."""
    script = f"import elevens, os, pathlib, zipfile; {function} = lambda *_, **__: os._exit(9)"
    ended = subprocess.run([sys.executable, "-c", f"{script}; {code}"], check=False, **options)
    assert ended.returncode == 9


def test_the_next_build_clears_what_a_killed_table_build_left(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    rules = elevens.game("rules.toml")
    path = table_path(rules)
    build = "import elevens.blind.slots.table as t; t.table_for(elevens.game('rules.toml'), True)"
    killed_at("pathlib.Path.replace", build)
    (left,) = path.parent.iterdir()
    table_for(rules, build=True)
    assert list(path.parent.iterdir()) == [path]
    left.write_bytes(b"as if a second build had been killed")
    table_for(rules)
    assert list(path.parent.iterdir()) == [path]


def test_any_writer_clears_abandoned_files_but_not_live_ones_or_the_users(cli):
    killed_at("pathlib.Path.replace", "elevens.summary(1, output='totals.txt')")
    (abandoned,) = Path().glob(".elevens-*")
    Path(".elevens-notes.tmp").write_text("mine")
    with replacing(Path("slow.txt")) as file:
        file.write(b"whole")
        cli("batch", "1", "-o", "rows.csv")
    assert not abandoned.exists()
    assert Path("slow.txt").read_text() == "whole"
    assert list(Path().glob(".*")) == [Path(".elevens-notes.tmp")]


def test_a_kill_while_packing_a_workbook_leaves_nothing_in_the_systems_folder(tmp_path):
    Path("tmp").mkdir()
    environment = {**os.environ, "TMPDIR": str(tmp_path / "tmp")}
    killed_at("zipfile.ZipFile.open", "elevens.batch(1, output='a.xlsx')", env=environment)
    assert not list(Path("tmp").iterdir())
