"""Under default settings, no command loses a file or finished work."""

import gzip
import io
import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import elevens
from elevens.analysis import batch_run, find
from systems import symlink, windows_lacks

HOUSE = 'title = "House"\nslots = 9\n[[groups]]\nof_a_kind = 2\n'
NOTES = "Deals to try with the class:\n12\n13\n"
# Each kind of output, in each of its forms. The file's name comes last.
COMMANDS = {
    "rows": [
        *(f"batch 1..3 -o out.{end}" for end in ("csv", "json", "jsonl", "xlsx", "parquet", "txt")),
        "batch named.csv -g house.toml --blind --grade --duplicates -o out.csv",
        "batch named.csv -g tens --slots 12 --blind -o out.jsonl",
    ],
    "totals": [
        f"batch 1..30 -g eighteens --summary --blind --grade -o out.{end}"
        for end in ("csv", "json", "txt")
    ],
    "deals": [
        *(f"deal 1..3 -o out.{end}" for end in ("csv", "json", "jsonl", "xlsx", "parquet", "txt")),
        "deal 1..999 -g house.toml -o out.txt",
        "deal named.csv -o out.csv",
        "deal 1..2 -g nines --format ap -o out.txt",
        "deal 1..2 -g nines --format solvitaire -o out.json",
    ],
    "found": [
        *(f"find --count 2 -o out.{end}" for end in ("csv", "json", "xlsx", "parquet", "txt")),
        "find --count 2 -g pyramid --solution -o out.txt",
        "find --count 2 -g eighteens --solution --hardest --max-deals 99 -o out.csv",
        "find --count 2 -g eighteens --solution --hardest --max-deals 99 -o out.txt",
        "find --count 2 -g eighteens --fair --grade easy --numbers -o out.txt",
    ],
    "odds": [
        *(f"odds nines -o out.{end}" for end in ("csv", "json", "xlsx", "parquet")),
        "odds eighteens --blind --deals 9 -o out.csv",
        "odds nines --observed 5/100 -o out.csv",
        "odds nines --observed 5/100 -o out.jsonl",
    ],
    "page": ["solve 12 --html out.html", "review 12 TS,AD --html out.html"],
    "plot": [
        "odds nines --plot out.png",
        "odds nines --plot out.svg",
        "dice simulate --plot out.png",
    ],
}
EVERY = [(kind, line) for kind, lines in COMMANDS.items() for line in lines]


@pytest.fixture(autouse=True)
def _prepared(in_scratch):
    Path("house.toml").write_text(HOUSE)
    Path("named.csv").write_text("seed,player\n12,Ann\n13,Bob\n")


@pytest.mark.parametrize(("kind", "line"), EVERY, ids=[line for _, line in EVERY])
def test_a_command_replaces_only_its_own_kind_of_output(cli, kind, line):
    words = line.split()
    out = Path(words[-1])
    out.touch()
    assert cli(*words).status in (0, 1)
    own = out.read_bytes()
    assert own
    assert cli(*words).status in (0, 1) and out.read_bytes() == own
    for other_kind, (other, *_) in COMMANDS.items():
        if other_kind not in (kind, "plot") and (kind, out.suffix) != ("page", ".html"):
            form = [] if other_kind == "page" else ["--format", "csv"]
            assert "--force" in cli(*other.split()[:-1], out, *form).refusal, other
    assert out.read_bytes() == own

    elevens.play(12, after="TS AD").save("save")
    for precious in (NOTES.encode(), Path("save").read_bytes(), b"PK\x03\x04?", b"PAR1?"):
        out.write_bytes(precious)
        assert "--force" in cli(*words).refusal
        assert out.read_bytes() == precious
    assert cli(*words, "--force").status in (0, 1) and out.read_bytes() == own


def test_an_output_that_the_user_has_added_to_is_theirs(cli):
    cli("deal", "1..3", "-o", "deals.txt")
    with Path("deals.txt").open("a") as file:
        file.write("the second is for Monday\n")
    assert "--force" in cli("deal", "1..3", "-o", "deals.txt").refusal
    Path("rows.csv").write_text(
        "deal,game,winnable,most_removed,error,mark\n1,elevens,false,0,,A\n"
    )
    assert "--force" in cli("batch", "1", "-o", "rows.csv").refusal
    cli("batch", "1", "-o", "rows.xlsx")
    book = openpyxl.load_workbook("rows.xlsx")
    book.create_sheet("my notes")
    book.save("rows.xlsx")
    assert "--force" in cli("batch", "1", "-o", "rows.xlsx").refusal


@pytest.mark.parametrize(
    "call",
    [
        lambda **more: elevens.batch(1, output="notes.csv", **more),
        lambda **more: elevens.summary(1, output="notes.csv", **more),
        lambda **more: elevens.find(1, output="notes.csv", **more),
        lambda **more: elevens.write_deals(1, "notes.csv", **more),
        lambda **more: elevens.write_odds(elevens.odds("nines"), "notes.csv", **more),
        lambda **more: elevens.play(1).save("notes.csv", **more),
    ],
)
def test_the_library_needs_force_too(call):
    Path("notes.csv").write_text(NOTES)
    with pytest.raises(elevens.InputError, match="exists, and is not"):
        call()
    assert Path("notes.csv").read_text() == NOTES
    call(force=True)
    assert Path("notes.csv").read_text() != NOTES


@pytest.mark.parametrize(
    "line",
    [
        "batch 1..999999999999 -g pyramid -o notes.svg --format csv",
        "find -g fifteens --count 999999999 -o notes.svg --format csv",
        "odds pyramid --deals 999999999999 --plot notes.svg",
        "odds pyramid --deals 999999999999 -o notes.svg --format csv",
    ],
)
def test_the_refusal_comes_before_work_that_would_never_end(cli, line):
    Path("notes.svg").write_text(NOTES)
    assert "--force" in cli(*line.split()).refusal


def test_a_file_that_appears_during_the_work_is_not_replaced(cli, monkeypatch):
    add = batch_run.add_lines
    monkeypatch.setattr(
        batch_run, "add_lines", lambda *all: Path("a.csv").write_text(NOTES) and add(*all)
    )
    assert "kept in a.csv.partial" in cli("batch", "1..3", "-o", "a.csv").refusal
    assert Path("a.csv").read_text() == NOTES


def test_not_even_force_replaces_an_input_or_writes_one_file_twice(cli):
    Path("c.csv").write_text("name,wins,games\nAnn,107,1000\n")
    with pytest.raises(elevens.InputError, match="is an input too"):
        elevens.write_odds(elevens.odds(observed="c.csv"), "c.csv", force=True)
    assert Path("c.csv").read_text().startswith("name,")
    for twice in ("--plot p.svg -o ./p.svg --format csv", "--plot p.svg --checkpoint p.svg"):
        assert "two outputs" in cli("odds", "--force", *twice.split()).refusal
    assert not Path("p.svg").exists()


def test_files_differ_even_where_every_inode_is_0(cli, monkeypatch):
    def without_inode(real):
        return lambda *all, **named: os.stat_result((*(s := real(*all, **named))[:1], 0, *s[2:]))

    cli("batch", "named.csv", "-o", "a.csv")
    monkeypatch.setattr(os, "stat", without_inode(os.stat))
    monkeypatch.setattr(os, "fstat", without_inode(os.fstat))
    assert Path("a.csv").stat().st_ino == 0
    assert cli("batch", "named.csv", "-o", "a.csv").status == 0
    assert "is an input too" in cli("batch", "a.csv", "-o", "./a.csv").err


@pytest.mark.parametrize("line", ["batch bad.txt", "batch bad.txt --summary"])
def test_nothing_but_errors_does_not_replace_results(cli, line):
    Path("bad.txt").write_text("TC AS 4S\n")
    cli(*line.replace("bad.txt", "1..3").split(), "-o", "good.csv")
    good = Path("good.csv").read_text()
    assert "good.csv is left as it was" in cli(*line.split(), "-o", "good.csv").refusal
    assert Path("good.csv").read_text() == good and not list(Path().glob("*.partial*"))
    assert cli(*line.split(), "-o", "new.csv").status == 2 and Path("new.csv").exists()


def test_rows_before_a_source_that_is_cut_off_are_kept(cli):
    packed = gzip.compress(cli("deal", "1..30000").out.encode(), 1)
    Path("cut.gz").write_bytes(packed[:-99])
    message = cli("batch", "1..15000", "cut.gz", "-o", "late.csv").refusal
    assert "cut off" in message and "kept in late.csv.partial" in message
    assert Path("late.csv.partial").read_text().startswith(cli("batch", "1..15000").out)


@pytest.fixture
def stopped(cli, monkeypatch):
    """Run a batch that Ctrl-C stops after its first piece."""
    add = batch_run.add_lines

    def add_once(*arguments):
        add(*arguments)
        raise KeyboardInterrupt

    def run(*arguments, **named):
        with monkeypatch.context() as patch:
            patch.setattr(batch_run, "add_lines", add_once)
            outcome = cli(*arguments, **named)
        assert outcome.status == 130
        return outcome

    return run


def test_the_same_command_goes_on_and_another_leaves_the_draft(cli, stopped):
    job, draft = ("batch", "1..999", "-o", "a.csv"), Path("a.csv.partial")
    assert "repeat the command" in stopped(*job).err
    first = draft.read_text()
    stopped(*job)
    second = draft.read_text()
    assert second.startswith(first) and len(second) > len(first)
    assert "--no-resume" in cli("batch", "1..9", "-o", "a.csv", "--force").refusal
    assert cli("deal", "1", "-o", "a.csv").status == 0
    assert draft.read_text() == second
    stopped(*job, "--no-resume", "--force")
    assert draft.read_text() == first


def test_the_rows_of_a_pipe_are_kept_though_it_cannot_resume(cli, stopped):
    numbers = "".join(f"{n}\n" for n in range(100, 400))
    assert "kept in a.csv.partial" in stopped("batch", "-", "-o", "a.csv", stdin=numbers).err
    assert "a pipe" in cli("batch", "-", "-o", "a.csv", stdin=numbers).refusal
    assert cli("batch", "-", "-o", "a.csv", "--no-resume", stdin=numbers).status == 0


def test_a_summary_starts_afresh_on_request_but_spares_other_files(cli):
    job = ("batch", "1..20", "--summary", "--json", "--checkpoint")
    cli(*job, "c", "-g", "tens")
    assert cli(*job, "c", "--no-resume").json["winnable"] == 2
    assert "not a checkpoint" in cli(*job, "named.csv", "--no-resume").refusal


def test_notes_that_have_a_drafts_name_are_kept(cli):
    Path("a.csv.partial").write_text(NOTES)
    assert "a.csv.partial: exists" in cli("batch", "1", "-o", "a.csv", "--no-resume").refusal
    assert Path("a.csv.partial").read_text() == NOTES


@pytest.mark.parametrize("link", [symlink, os.link])
@pytest.mark.parametrize("end", ["", ".checkpoint", ".packed"])
def test_a_draft_is_never_written_through_a_link(cli, link, end):
    Path("notes").write_text(NOTES)
    link("notes", f"a.json.partial{end}")
    assert cli("batch", "1", "-o", "a.json").status == 0
    assert Path("notes").read_text() == NOTES and not Path("a.json").is_symlink()


@windows_lacks("permissions of this sort")
def test_a_draft_is_as_private_as_its_output(cli, stopped, monkeypatch):
    def mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    out = Path("a.csv")
    out.touch(0o640)
    stopped("batch", "1..99", "-o", out)
    assert [mode(path) for path in Path().glob("a.csv.*")] == [0o600, 0o600]
    cli("batch", "1..99", "-o", out)
    assert mode(out) == 0o640

    seen = []
    monkeypatch.setattr(os, "fsync", lambda file: seen.append(os.fstat(file).st_mode & 0o777))
    cli("deal", "1", "-o", out, "--force")
    assert seen == [0o600]


@pytest.fixture
def stop_finding(monkeypatch):
    """Let Ctrl-C come once the first piece of a search has been dealt with."""
    run_paced = find.run_paced

    def first_only(*arguments, **named):
        yield next(run_paced(*arguments, **named))
        raise KeyboardInterrupt

    def arm():
        monkeypatch.setattr(find, "run_paced", first_only)
        return lambda: monkeypatch.setattr(find, "run_paced", run_paced)

    return arm


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.txt", "a.xlsx"])
@pytest.mark.parametrize("more", [(), ("--sort", "ease")])
def test_ctrl_c_keeps_what_was_found_and_its_advice_finds_the_rest(cli, stop_finding, name, more):
    disarm = stop_finding()
    outcome = cli("find", "--count", 5, "-o", name, *more)
    disarm()
    assert outcome.status == 130 and "--from 14 --count 3" in outcome.err
    cli("find", "--from", 14, "--count", 3, "-o", "rest.csv")
    both = sorted(int(row.deal) for file in (name, "rest.csv") for row in elevens.batch(file))
    assert both == [found.deal for found in elevens.find(5)]


def test_a_stopped_search_leaves_an_earlier_whole_one(cli, stop_finding):
    job = ("find", "-g", "eighteens", "--hardest", "--count", 99, "--max-deals", 999, "-o", "a.csv")
    cli(*job)
    whole = Path("a.csv").read_text()
    stop_finding()
    assert "kept in a-2.csv" in cli(*job).err
    assert Path("a.csv").read_text() == whole and elevens.summary("a-2.csv").winnable > 0


@pytest.mark.parametrize("line", ["batch 1..3", "deal 1..3", "find --count 3", "odds --slots 7..9"])
def test_a_json_file_is_one_array_with_an_element_a_line(cli, line):
    objects = cli(*line.split(), "--json").objects
    for more in ((), ("--json",)):
        cli(*line.split(), "-o", "a.json", *more)
        text = Path("a.json").read_text()
        assert json.loads(text) == objects and text.count("\n") == 3 + 2
    assert cli(*line.split(), "--format", "json").out == text


def test_an_array_reads_back_past_the_limit_on_whole_files_unless_it_is_cut_off(cli, monkeypatch):
    cli("deal", "1..9000", "-g", "tens", "-o", "a.json")
    monkeypatch.setattr("elevens.reading.forms.gather", None)
    with pytest.raises(TypeError, match="not callable"):  # so that is what reads a file whole
        elevens.summary(elevens.Text(b"[\n  8,\n  9\n]"))
    assert elevens.summary("a.json") == elevens.summary("1..9000", "tens")
    Path("a.json").write_text(Path("a.json").read_text().removesuffix("]\n"))
    assert "cut off" in cli("batch", "a.json", "--summary").refusal


@pytest.mark.parametrize("form", ["text", "csv", "json", "jsonl", "xlsx", "ap", "solvitaire"])
@pytest.mark.parametrize(
    "game", ["nines", "suit-elevens", "elevens --slots 8", "fifteens --decks 2", "pyramid"]
)
def test_deals_that_we_write_name_their_game(cli, form, game):
    flags = ("-g", *game.split())
    written = cli("deal", "1..3", *flags, "--format", form, "-o", "deals")
    if game == "pyramid" and form in ("ap", "solvitaire"):
        assert "has piles" in written.refusal
        return
    read_back = cli("deal", "deals", "--json")
    assert read_back.err == ""
    for ours, theirs in zip(
        read_back.objects, cli("deal", "1..3", *flags, "--json").objects, strict=True
    ):
        assert all(ours[name] == theirs[name] for name in theirs.keys() - {"deal"})


@pytest.mark.parametrize("form", ["text", "ap", "solvitaire"])
def test_deals_of_house_rules_ask_for_those_rules(cli, form):
    cli("deal", "1..3", "-g", "house.toml", "--format", form, "-o", "deals")
    assert "house rules 'house'" in cli("batch", "deals").refusal
    assert cli("batch", "deals", "-g", "house.toml").err == ""


def test_plain_elevens_needs_no_name(cli):
    assert len(cli("deal", "1..3").out.splitlines()) == 3


def test_an_xlsx_cell_is_measured_in_utf_16():
    def write(note):
        elevens.batch(elevens.Text(f"seed,note\n1,{note}\n"), output="a.xlsx", resume=False)

    write("🂡" * 16_383 + "x")
    with pytest.raises(elevens.InputError, match="at most 32,767"):
        write("🂡" * 16_384)


LAYOUT = "A 10 2 2 3 3 4 4 K\n"


@pytest.mark.parametrize("where", ["notes.txt", "nowhere/game.json"])
def test_coach_refuses_a_place_where_it_cannot_save_before_the_game(cli, where):
    Path("notes.txt").write_text(NOTES)
    outcome = cli("coach", "--save", where, stdin=f"{LAYOUT}9 Q\n")
    assert where in outcome.refusal and outcome.out == ""
    assert Path("notes.txt").read_text() == NOTES


def test_coach_saves_where_it_is_told_to(cli):
    def moves(name):
        return len(json.loads(Path(name).read_text())["moves"])

    Path("a.json").write_text(NOTES)
    cli("coach", "--save", "a.json", "--force", stdin=f"K K K K 2 3 4 5 6\nundo\n{LAYOUT}9 Q\n")
    assert cli("coach", "a.json", "--save", "b.json", stdin="J 7\n").status == 0
    assert (moves("a.json"), moves("b.json")) == (1, 2)
    assert cli("coach", "a.json", "--save", "a.json", stdin="J 7\n").status == 0
    assert moves("a.json") == 2


def test_odds_of_several_games_are_one_table_and_one_plot(cli):
    outcome = cli("odds", "elevens", "thirteens", "--plot", "both.svg")
    assert outcome.err == "" and "10.6886%" in outcome.out and "thirteens" in outcome.out
    assert all(
        f"<!-- {name} -->" in Path("both.svg").read_text() for name in ("elevens", "thirteens")
    )


def test_a_row_and_a_plot_say_whose_chance_it_is(cli):
    job = ("odds", "fifteens", "--slots", "15..16", "--deals", 99)
    assert [row["win_probability_of"] for row in cli(*job, "--json").objects] == ["all_seeing"] * 2
    table = cli(*job, "--blind", "--format", "csv", "--plot", "p.svg").out
    assert [line.split(",")[-2:] for line in table.splitlines()] == [
        ["win_probability_of", "player_trained"],
        ["quick_blind", "false"],
        ["quick_blind", "true"],
    ]
    assert "blind player, untrained" in Path("p.svg").read_text()


@pytest.mark.parametrize(
    "module", ["typer", "elevens_cli.commands.options", "elevens.search.engine"]
)
def test_ctrl_c_while_the_program_loads_is_status_130(module):
    program = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def press_ctrl_c(event, of):
    if event == "import" and of[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(press_ctrl_c)
from importlib.metadata import entry_points
sys.argv[1:] = ["solve", "12"]
entry_points(group="console_scripts")["elevens"].load()()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_stream_of_text_is_no_output():
    with pytest.raises(TypeError, match="stream of bytes"):
        elevens.batch(1, output=io.StringIO())


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("b.csv", lambda text: text.replace(",error", ",note,error").replace(",\n", ",mine,\n")),
        ("b.csv", lambda text: text + "These are for Monday.\n"),
        ("b.jsonl", lambda text: text[:-2] + ', "title": "mine"}\n'),
        ("b.json", lambda text: text.replace("null}\n]", 'null, "title": "mine"}\n]')),
    ],
)
def test_an_addition_anywhere_in_a_table_makes_it_the_user_s(cli, tmp_path, name, edit):
    path = tmp_path / name
    assert cli("batch", "1..3", "-o", path).status == cli("batch", "1..3", "-o", path).status == 0
    path.write_text(edited := edit(path.read_text()))
    assert "--force" in cli("batch", "1..3", "-o", path).refusal
    assert path.read_text() == edited
