"""Real processes, with real pipes and files, must behave the same on Linux and on Windows."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

import elevens
from systems import OWN_CONSOLE, WINDOWS, only_on_windows, press_ctrl_c

PROGRAM = [sys.executable, "-m", "elevens_cli"]


@pytest.fixture(autouse=True)
def _prepared(in_scratch, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    if WINDOWS:
        monkeypatch.setenv("PYTHONUTF8", "0")  # as users have it
    else:
        monkeypatch.setenv("LC_ALL", "C.UTF-8")


def printed(*words, typed=b""):
    done = subprocess.run([*PROGRAM, *words], input=typed, capture_output=True, check=False)
    return done.stdout + done.stderr


def test_a_pipe_gets_utf_8_and_plain_line_ends():
    output = printed("solve", "12")
    assert "\n 1. remove 10♠ A♦ (slots 2, 3)\n".encode() in output
    assert b"\r" not in output
    assert printed("solve", "naïve.txt") == "error: naïve.txt: no such file\n".encode()


def test_piped_answers_are_read_as_utf_8():
    assert "'é♠' is not".encode() in printed("eleven", "play", typed="é♠\r\nquit\r\n".encode())


def test_the_files_of_a_folder_have_the_same_names_and_order():
    for name in ("deals/a/1.txt", "deals/a1.txt", "deals/aB.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        elevens.write_deals(12, name)
    ids = [row.deal for row in elevens.batch("deals")]
    assert ids == ["deals/a/1.txt:1", "deals/a1.txt:1", "deals/aB.txt:1"]


def test_a_reader_that_leaves_ends_the_run_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "batch", "1..100000000"], **pipes) as run:
        assert run.stdout.readline().startswith(b"deal,")
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_ctrl_c_ends_a_wait_for_threads():
    script = """
from elevens.running.threads import check_stop, ordered_map
def endless(_):
    print("working", flush=True)
    while True:
        check_stop()
try:
    list(ordered_map(endless, [1], jobs=2))
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, **OWN_CONSOLE
    ) as run:
        try:
            assert run.stdout.readline().strip() == b"working"
            press_ctrl_c(run)
            assert run.communicate(timeout=60)[0].strip() == b"stopped"
        finally:
            run.kill()


def test_output_can_be_thrown_away(cli):
    assert cli("batch", "1..9", "-o", os.devnull).status == 0
    assert not list(Path().iterdir())


@only_on_windows
def test_wildcards_name_files_but_unseen_cards_do_not():
    from elevens_cli.terminal.system import with_wildcards_expanded

    for name in ("a[1].txt", "b.txt", "ab"):
        Path(name).touch()
    words = with_wildcards_expanded(["*.txt", "a[1]*", "??", "*.csv"])
    assert words == ["a[1].txt", "b.txt", "a[1].txt", "??", "*.csv"]


@only_on_windows
@pytest.mark.parametrize("command", ["batch 1..9 -o", "solve 12 --html"])
def test_a_file_that_a_spreadsheet_has_open_is_named_and_kept(cli, command):
    Path("out.csv").write_text("older")
    with Path("out.csv").open():
        assert (
            "out.csv: is open in another program"
            in cli(*command.split(), "out.csv", "--force").refusal
        )
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.csv", "older")]


def test_a_file_that_a_scanner_holds_for_a_moment_is_replaced(cli):
    Path("out.csv").write_text("older")
    Timer(0.5, Path("out.csv").open().close).start()  # noqa: SIM115
    assert cli("batch", "1..9", "-o", "out.csv", "--force").status == 0
    assert Path("out.csv").read_text().startswith("deal,")
