"""What each release stored still opens, and what its manual showed is still there. Additions pass.

Each numbered folder here was made by record.py, with the release that it is named for. `formats`
has a sample of each format of file that no command of its cases writes.
"""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import openpyxl
import pytest

import elevens
from compatibility import surface
from elevens_cli.main import run

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def each_recorded(name, part=None):
    """Run a test on each entry of every release's record, in a copy of that release's files."""
    entries, seen = [], []
    for release in RELEASES:
        record = json.loads((release / f"{name}.json").read_text())
        for key, then in (record[part] if part else record).items():
            is_repeated = name in ("names", "attributes", "answers") and (key, then) in seen
            if not is_repeated or "save-" in key:  # each release's own saves must open
                entries.append(pytest.param(release, key, then, id=f"{release.name} {key}"))
            seen.append((key, then))
    assert entries
    return pytest.mark.parametrize(("release", "key", "then"), entries)


@pytest.fixture
def files(release, tmp_path, monkeypatch):
    shutil.copytree(release / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_a_loss_or_a_change_is_seen_and_an_addition_is_not():
    then = {"solve": {"game": 2, "limits": None}}
    assert not surface.missing(then, {"solve": {"game": 2, "limits": None, "new": 3}, "coach": {}})
    assert surface.missing(then, {"solve": {"game": 3}}) == [
        "/solve/limits is gone",
        "/solve/game was 2, and is 3",
    ]


@each_recorded("names")
def test_public_names(release, key, then):
    assert key in elevens.__all__
    assert not surface.missing(then, surface.public_name(key))


@each_recorded("attributes")
def test_attributes_of_results(release, key, then):
    assert not surface.missing(then, surface.attributes(key, then))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_flags(release):
    assert not surface.missing(json.loads((release / "flags.json").read_text()), surface.flags())


@each_recorded("answers")
def test_exit_statuses_fields_and_columns(key, then, cli, files):
    result = cli(*shlex.split(key))
    assert result.status == then["status"], result.err
    if then["fields"]:
        now = surface.fields(result.out)
        assert not [field for field in then["fields"] if not surface.has_field(now, field)]


@pytest.mark.parametrize(
    ("trouble", "status"), [(KeyboardInterrupt, 130), (ZeroDivisionError, 70), (EOFError, 70)]
)
def test_exit_statuses_of_ctrl_c_and_of_our_own_fault(trouble, status, monkeypatch):
    class Troubled(io.StringIO):
        def write(self, text):
            raise trouble

    monkeypatch.delenv("ELEVENS_TRACEBACK", raising=False)
    monkeypatch.setattr(sys, "stdout", Troubled())
    assert run(["solve", "12"]) == status


def test_exit_status_of_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([sys.executable, "-m", "elevens_cli", "deal", "12"], stdout=pipe)
    assert done.returncode == 141


# The changelog has the step: each is still there without its `input_`.
NO_LONGER_DOUBLED = {f"input_{name}" for name in ("game", "slots", "decks", "fingerprint")}


@each_recorded("readings")
def test_stored_files_and_deal_numbers_mean_the_same(key, then, cli, files):
    result = cli(*shlex.split(key))
    assert result.status == then["status"], result.err
    for old, new in zip(then["objects"], result.objects, strict=True):
        kept = {name: value for name, value in old.items() if name not in NO_LONGER_DOUBLED}
        if new.get("deal") in (f"line {old.get('deal')}", f"item {old.get('deal')}"):
            kept["deal"] = new["deal"]  # as the changelog says too
        assert not surface.missing(kept, new)


def write_checkpoint(name, saved):
    saved["crc32"] = crc32(json.dumps(saved["counts"], sort_keys=True).encode())
    Path(name).write_text(json.dumps(saved))


def table(path):
    """A table's bytes; a workbook's cells, since its bytes hold the time."""
    if path.suffix == ".xlsx":
        return repr(list(openpyxl.load_workbook(path).active.values)).encode()
    return path.read_bytes()


@each_recorded("stopped", "rows")
def test_stopped_rows_end_as_an_unbroken_run(key, then, cli, files):
    unbroken = Path(f"unbroken-{key}")
    assert cli(*shlex.split(then), "-o", unbroken).status == 0
    assert cli(*shlex.split(then), "-o", key, "--resume").status == 0
    assert table(Path(key)) == table(unbroken)


@each_recorded("stopped", "rows")
def test_stopped_rows_are_kept_unless_an_older_grading_made_them(release, key, then, cli, files):
    """A mark in the first row is lost if the run starts afresh."""
    draft = Path(f"{key}.partial")
    saved = json.loads(Path(f"{draft}.checkpoint").read_text())
    game, counts = saved["job"]["rules"][0]["game"].encode(), saved["counts"]
    draft.write_bytes(draft.read_bytes().replace(game, game.upper(), 1))
    if "crc32 of the rows" in counts:  # or the mark would be taken for damage
        counts["crc32 of the rows"] = crc32(draft.read_bytes()[: counts["bytes"]])
        write_checkpoint(f"{draft}.checkpoint", saved)
    resumed = cli(*shlex.split(then), "-o", key, "--resume")
    version = {"1.0.0": 1, "1.1.0": 2}.get(release.name)  # none for one that grades as we do
    redone = "--grade" in then and version is not None
    assert resumed.status == 0
    assert table(Path(key)).count(game.upper()) == (0 if redone else 1)
    assert (f"begun with player {version} and grading {version}" in resumed.err) == redone


@each_recorded("stopped", "totals")
def test_stopped_totals_end_as_an_unbroken_run(key, then, cli, files):
    """And they are kept: with a win taken out of the checkpoint, the answer is one win short."""
    saved = json.loads(Path(key).read_text())
    (wins,) = (name for name in saved["counts"] if name.split()[-1] in ("won", "winnable"))
    saved["counts"][wins] -= 1
    write_checkpoint("marked", saved)

    unbroken = cli(*shlex.split(then))
    assert unbroken.status == 0
    resumed = cli(*shlex.split(then), "--checkpoint", key)
    assert (resumed.status, resumed.out) == (0, unbroken.out)
    marked = cli(*shlex.split(then), "--checkpoint", "marked")
    assert perfect_wins(marked.json) == perfect_wins(unbroken.json) - 1


def perfect_wins(answer):
    return answer["winnable"] if "winnable" in answer else answer.get("all_seeing", answer)["won"]


def test_weights_of_version_1_play_as_they_did(cli, monkeypatch, tmp_path):
    """1.0.0 learned these, and won 997 of the deals with them; without them it won 976."""
    folder = Path(__file__).with_name("1.0.0") / "weights"
    shutil.copytree(folder, tmp_path / "elevens/weights")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    result = cli("batch", "1..1000", "-g", folder / "tiny.toml", "--blind", "--summary", "--json")
    assert result.json["blind_won"] == 997


def test_a_game_of_onze_in_format_1_opens_as_it_stood_and_is_saved_the_same(tmp_path):
    """It is in round 7 of deal 1. The scores are from 1.1.0's `onze simulate 1 -p 4`."""
    stored = Path(__file__).with_name("formats") / "onze-1.json"
    session = elevens.onze_session(stored)
    assert session.company.names == ("Ann", "Computer 2", "Zoë", "Computer 4")
    assert session.game.scores == [313 - 69, 282 - 73, 223 - 0, 140 - 45]
    session.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == stored.read_bytes()
