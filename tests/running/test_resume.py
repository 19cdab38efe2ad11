"""Runs that are stopped, in real processes, and resumed."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from zlib import crc32

import pytest

from elevens.analysis import batch_run
from elevens.cards.chunks import NumberChunk
from elevens.running import executors
from systems import OWN_CONSOLE, press_ctrl_c, windows_lacks

pytestmark = pytest.mark.usefixtures("in_scratch")

# Saves at every piece, so that a short run has many places at which to be stopped.
PROGRAM = (
    "from elevens.running import checkpoint, executors; checkpoint._SECONDS_BETWEEN_SAVES = 0;"
    "executors._SECONDS_ON_A_THREAD = 0.005; from elevens_cli.main import main; main()"
)
JOB = ("batch", "1..300000", "-g", "fifteens")
_PAUSE = 0.05 if sys.platform == "win32" else 0.001  # there, a file being read cannot be replaced


def start(*arguments, **options):
    command = [sys.executable, "-c", PROGRAM, *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **OWN_CONSOLE, **options)


def done(checkpoint):
    path = Path(checkpoint)
    try:
        return json.loads(path.read_text())["counts"]["deals"]
    except (FileNotFoundError, PermissionError):  # the second while Windows is renaming it
        return 0


def wait_for(process, checkpoint, deals):
    while done(checkpoint) < deals:
        assert process.poll() is None, process.communicate()[1]
        time.sleep(_PAUSE)


@pytest.mark.parametrize("form", ["csv", "json"])
def test_killed_at_random_points_and_resumed_equals_unbroken(cli, form):
    out, checkpoint = Path(f"out.{form}"), f"out.{form}.partial.checkpoint"
    cli("batch", "1", "-o", out)
    older = out.read_text()
    points = sorted(random.Random(5).sample(range(100, 120_000), 3))
    ways = (subprocess.Popen.kill, press_ctrl_c, subprocess.Popen.terminate)
    for point, stop in zip(points, ways, strict=True):
        process = start(*JOB, "-o", out)
        wait_for(process, checkpoint, max(point, done(checkpoint) + 1))
        stop(process)
        message = process.communicate()[1]
        assert process.returncode != 0
        assert ("to go on" in message) == (process.returncode == 130) == (stop is press_ctrl_c)
        assert out.read_text() == older
    with Path(f"{out}.partial").open("a") as draft:
        draft.write("a torn li")
    assert cli(*JOB, "-o", out, "-j", 1).status == 0
    assert (out.read_text() == cli(*JOB, "--format", form).out) is True
    assert list(Path().iterdir()) == [out]


@windows_lacks("limit on a file's size, by which to fill the disk")
def test_a_full_disk_is_one_line_and_the_run_resumes(cli):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_200_000, 2_200_000))

    process = start("batch", "1..100000", "-o", "out.csv", preexec_fn=small_disk)
    assert process.communicate()[1] == "error: out.csv: File too large\n"
    assert done("out.csv.partial.checkpoint") > 0
    cli("batch", "1..100000", "-o", "out.csv")
    assert (Path("out.csv").read_text() == cli("batch", "1..100000").out) is True


def test_a_second_run_on_the_same_file_is_refused(cli):
    process = start("batch", "1..100000000", "-g", "fifteens", "-j", "1", "-o", "out.csv")
    try:
        wait_for(process, "out.csv.partial.checkpoint", 1)
        assert "another run" in cli("batch", "1..9", "-o", "out.csv").refusal
        assert Path("out.csv.partial").exists()
    finally:
        process.kill()
        process.communicate()


def test_a_killed_summary_goes_on_from_its_checkpoint(cli):
    job = ("batch", "1..1000000", "-g", "eighteens", "--summary", "--json")
    process = start(*job, "--checkpoint", "c.json")
    wait_for(process, "c.json", 1000)
    process.kill()
    process.communicate()
    assert done("c.json") < 10**6
    assert cli(*job, "--checkpoint", "c.json") == cli(*job)
    assert "other rules" in cli(*job, "--slots", 11, "--checkpoint", "c.json").refusal
    Path("c.json").write_text(Path("c.json").read_text().replace('"invalid": 0', '"invalid": 1'))
    assert "damaged" in cli(*job, "--checkpoint", "c.json").refusal


@pytest.fixture
def interrupted(cli, monkeypatch):
    """Run a command that Ctrl-C stops after its first piece."""
    write = batch_run.add_lines

    def write_once(*arguments):
        write(*arguments)
        raise KeyboardInterrupt

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(batch_run, "add_lines", write_once)
            assert cli(*arguments).status == 130

    Path("in.txt").write_text("".join(f"{n % 70}\n" for n in range(100)).replace("\n3\n", "\n?\n"))
    return run


@pytest.mark.parametrize("form", ["csv", "json", "jsonl", "xlsx", "parquet"])
def test_every_format_resumes_without_redoing_its_rows(cli, interrupted, form):
    job = ("batch", "in.txt", "--duplicates", "-o")
    interrupted(*job, f"a.{form}")
    first = done(f"a.{form}.partial.checkpoint")
    interrupted(*job, f"a.{form}")
    assert done(f"a.{form}.partial.checkpoint") > first
    assert cli(*job, f"a.{form}").status == cli(*job, f"b.{form}").status == 2
    assert Path(f"a.{form}").read_bytes() == Path(f"b.{form}").read_bytes()


def test_other_rules_or_input_are_refused_and_nothing_is_lost(cli, interrupted):
    job = ("batch", "in.txt", "-o", "a.csv")
    interrupted(*job)
    draft = Path("a.csv.partial").read_bytes()
    assert "other rules" in cli(*job, "-g", "tens").refusal
    assert "other output options" in cli(*job, "--verdict-only").refusal
    assert "other limits" in cli(*job, "--max-nodes", 9).refusal
    Path("in.txt").write_text(Path("in.txt").read_text().replace("69", "68"))
    assert "other input" in cli(*job).refusal
    assert Path("a.csv.partial").read_bytes() == draft


def test_a_draft_that_was_cut_short_is_started_afresh(cli, interrupted):
    interrupted("batch", "1..99", "-o", "a.csv")
    Path("a.csv.partial").write_text("deal,")
    assert "afresh" in cli("batch", "1..99", "-o", "a.csv").err
    assert Path("a.csv").read_text() == cli("batch", "1..99").out


@pytest.mark.parametrize(("seconds_a_deal", "size"), [(1e-4, 500), (3.0, 1)])
def test_pieces_are_sized_by_their_time(monkeypatch, seconds_a_deal, size):
    monkeypatch.setattr(executors, "_timed", lambda _, c: (c.count * seconds_a_deal, None))
    results = executors.run_paced(
        None, [NumberChunk(0, 10), NumberChunk(10, 4000)], jobs=1, skip=15
    )
    pieces = [piece for piece, _ in results]
    assert [n for p in pieces for n in range(p.first, p.first + p.count)] == list(range(15, 4010))
    assert pieces[-2].count == pytest.approx(size, rel=0.01)


def test_the_bar_of_a_resumed_run_counts_the_whole_job(cli, interrupted, monkeypatch):
    job, totals, steps = ("batch", "1..1000", "-o", "out.csv"), [], []
    interrupted(*job)

    def progress(total, unit):
        totals.append(total)
        return nullcontext(steps.append)

    monkeypatch.setattr("elevens_cli.commands.batch.progress", progress)
    assert cli(*job).status == 0
    assert totals == [sum(steps)] == [1000]


def test_a_kill_in_the_middle_of_a_save_leaves_nothing_once_resumed(cli):
    job = ("batch", "1..300000", "--summary", "--checkpoint", "c.json")
    dying = f"import os; os.fsync = lambda _: os._exit(9); {PROGRAM}"
    assert subprocess.run([sys.executable, "-c", dying, *job], check=False).returncode == 9
    assert len(list(Path().iterdir())) == 2
    assert cli(*job).out == cli(*job[:3]).out
    assert [path.name for path in Path().iterdir()] == ["c.json"]


@windows_lacks("named pipes among its files")
def test_a_checkpoint_never_takes_the_place_of_a_pipe(cli):
    os.mkfifo("pipe")
    assert "ordinary file" in cli("batch", "1..9", "--summary", "--checkpoint", "pipe").refusal


def as_release_1_left_it(checkpoint):
    """Take out the checksum of the rows, which that release did not keep."""
    saved = json.loads(Path(checkpoint).read_text())
    del saved["counts"]["crc32 of the rows"]
    saved["crc32"] = crc32(json.dumps(saved["counts"], sort_keys=True).encode())
    Path(checkpoint).write_text(json.dumps(saved))


@pytest.mark.parametrize(
    ("form", "old", "right", "wrong"),
    [
        ("csv", False, b",17,", b",18,"),
        ("xlsx", False, b'"deal": "1"', b'"deal": "7"'),
        ("csv", True, b"deal,game", b"\0\0\0\0\0\0\0\0\0"),
        ("csv", True, b"false,17", b"true,117"),
        ("csv", True, b"1,elevens", b"1,elevenX"),
        ("csv", True, b",17,", b",1x,"),
        ("csv", True, b",\n2,", b",,2,"),
        ("jsonl", True, b"false", b"null "),
        ("jsonl", True, b'"game"', b'"gXme"'),
    ],
)
def test_a_draft_damaged_near_its_start_is_not_built_on(cli, interrupted, form, old, right, wrong):
    job, draft = ("batch", "1..99", "-o"), Path(f"a.{form}.partial")
    interrupted(*job, f"a.{form}")
    if old:
        as_release_1_left_it(f"{draft}.checkpoint")
    draft.write_bytes(draft.read_bytes().replace(right, wrong, 1))
    assert "afresh" in cli(*job, f"a.{form}").err
    cli(*job, f"b.{form}")
    assert Path(f"a.{form}").read_bytes() == Path(f"b.{form}").read_bytes()


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_sound_draft_without_a_checksum_resumes_and_gains_one(cli, interrupted, form):
    rows = "".join(f'{n % 7 or "?"},"two\nlines, é",easy\n' for n in range(400))
    Path("in.csv").write_text(f"seed,note,grade\n{rows}", encoding="utf-8")
    job = ("batch", "in.csv", "--duplicates", "-j", 1, "-o")
    interrupted(*job, f"a.{form}")
    first = done(f"a.{form}.partial.checkpoint")
    as_release_1_left_it(f"a.{form}.partial.checkpoint")
    interrupted(*job, f"a.{form}")
    assert done(f"a.{form}.partial.checkpoint") > first
    assert "afresh" not in cli(*job, f"a.{form}").err
    cli(*job, f"b.{form}")
    assert Path(f"a.{form}").read_bytes() == Path(f"b.{form}").read_bytes()
