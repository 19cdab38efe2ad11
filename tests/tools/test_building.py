"""Choosing a compiler, and what setting up shows. `.ci/ports` makes the real builds."""

import os
import re
import sysconfig

import pytest
from tools.building import compilers

from systems import only_on_windows, windows_lacks
from tools import set_up

has_shell = windows_lacks("shell scripts to stand in for compilers")


@pytest.fixture
def found(tmp_path, monkeypatch):
    """found(gcc=1, clang=0) is the choice when PATH holds only programs with those statuses."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setitem(sysconfig.get_config_vars(), "CC", "pythons-cc -pthread")

    def choose(**statuses):
        for name, status in statuses.items():
            program = tmp_path / name.replace("_", "-")
            program.write_text(f"#!/bin/sh\nexit {status}\n")
            program.chmod(0o755)
        return compilers.system_compiler.__wrapped__()

    return choose


@has_shell
@pytest.mark.parametrize(
    ("programs", "expected"),
    [
        ({}, None),
        ({"gcc": 1}, None),  # as when the C library's headers are not installed
        ({"gcc": 1, "clang": 0}, "clang"),
        ({"gcc": 0, "pythons_cc": 0}, "pythons-cc -pthread"),
    ],
)
def test_the_first_compiler_that_works_is_chosen(found, programs, expected):
    assert found(**programs) == expected


@has_shell
def test_a_named_compiler_is_used_or_reported(found, monkeypatch):
    monkeypatch.setenv("CC", "mine -m64")
    with pytest.raises(SystemExit, match="needs GCC or Clang, but CC is 'mine -m64'"):
        found(gcc=0)
    assert found(mine=0) == "mine -m64"


@only_on_windows
def test_windows_always_gets_zig(found, monkeypatch):
    monkeypatch.setenv("CC", "gcc")
    assert found() is None
    assert compilers.Zig.for_this_python().library.exists()


def test_zig_is_not_fetched_for_a_macos_older_than_its_own(monkeypatch):
    monkeypatch.setattr(compilers, "system_compiler", lambda: None)
    monkeypatch.setattr(compilers.platform, "system", lambda: "Darwin")
    monkeypatch.setattr(compilers.platform, "release", lambda: "24.0.0")
    assert compilers.compiler_requirements() == [compilers.ZIG_REQUIREMENT]
    monkeypatch.setattr(compilers.platform, "release", lambda: "23.6.0")
    with pytest.raises(SystemExit, match="xcode-select --install"):
        compilers.compiler_requirements()


def test_missing_headers_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_path", lambda name: tmp_path)
    with pytest.raises(SystemExit, match=r"needs Python\.h in .*python3-dev"):
        compilers.python_headers()


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (
            "  error: the build needs Python.h\n  error: subprocess-exited-with-error\n",
            "the build needs Python.h",
        ),
        (
            "  error: subprocess-exited-with-error\n  ERROR: No matching distribution for Cython\n",
            "No matching distribution for Cython",
        ),
        (
            "  x.c:1:10: fatal error: y.h: No such file\n  error: command 'gcc' failed\n",
            "y.h: No such file",
        ),
        ("Killed\n", "pip could not install the project"),
    ],
)
def test_a_failure_is_told_by_its_cause(log, expected):
    assert set_up.cause(f"Collecting rich\n{log}") == expected


def test_progress_is_a_dot_a_step(capsys):
    lines = ["Collecting a\n", "noise\n", "  [ 9/10] Cythonizing a\n", "  [10/10] Cythonizing b\n"]
    assert set_up.show_progress(lines) == "".join(lines)
    assert capsys.readouterr() == ("", "  Fetching packages .\n  Writing C ..\n")


@pytest.mark.parametrize(("changed", "is_kept"), [("a.py", True), ("a.pxd", False), ("a.h", False)])
def test_only_what_is_compiled_calls_for_a_new_build(tmp_path, monkeypatch, changed, is_kept):
    monkeypatch.setattr(set_up, "PROJECT", tmp_path)
    times = {"pyproject.toml": 1, "tools/building/recipe.py": 1, "stamp": 2}
    for name, time in (times | {f"solver/elevens/{changed}": 3}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time, time))
    assert set_up.is_up_to_date(tmp_path / "stamp") == is_kept
    assert not set_up.is_up_to_date(tmp_path / "no stamp")


def test_both_scripts_have_the_same_targets():
    shell, batch = ((set_up.PROJECT / name).read_text() for name in ("run", "run.cmd"))
    targets = set(re.findall(r'"\$\{1-\}" = (\w+)', shell))
    assert targets == set(re.findall(r'"%~1"=="(\w+)"', batch)) == {"extra", "test", "site"}


def test_an_extra_is_checked_and_then_installed(tmp_path, monkeypatch):
    installed = []
    monkeypatch.setattr(set_up, "VENV", tmp_path)
    monkeypatch.setattr(set_up, "make_venv", lambda: None)
    monkeypatch.setattr(set_up, "install", lambda *wanted: installed.append(wanted))
    for words in (["extra"], ["extra", "plot", "plots"]):
        with pytest.raises(SystemExit, match="of parquet, plot"):
            set_up.main(words)
    set_up.main(["extra", "plot", "pandas"])
    set_up.main(["solve", "extra"])
    project, packages = installed
    assert project == ("--editable", str(set_up.PROJECT))
    assert [each.partition(">")[0] for each in packages] == ["matplotlib", "pandas"]
