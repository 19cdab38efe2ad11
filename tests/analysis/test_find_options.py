"""A band of ease, a curve, a seed, and output to a file."""

import csv
from hashlib import sha256
from pathlib import Path

import pytest

import elevens

pytestmark = pytest.mark.usefixtures("in_scratch")

FIND = ("find", "-g", "eighteens", "--count")


def test_a_band_only_filters_and_includes_its_ends(cli):
    deals = cli(*FIND, 60, "--json").objects
    low, *_, high = sorted(deal["ease"] for deal in deals)[10:20]
    within = [deal for deal in deals if low <= deal["ease"] <= high]
    for band in (f"{low}..{high}", f" {low:.1%} .. {high:.1%}"):
        assert cli(*FIND, len(within), "--ease", band, "--json").objects == within
    found = elevens.find(len(within), "eighteens", ease=(low, high))
    assert [each.to_dict() for each in found] == within


def test_a_curve_is_the_same_deals_with_the_easiest_first(cli):
    deals = cli(*FIND, 30, "--json").objects
    curve = cli(*FIND, 30, "--sort", "ease", "--json").objects
    assert curve == sorted(deals, key=lambda deal: -deal["ease"]) != deals


def test_a_seed_is_a_far_start_that_never_changes(cli):
    start = 10**14 + int(sha256(b"7").hexdigest(), 16) % (8 * 10**14)
    assert cli(*FIND, 3, "--seed", 7).out == cli(*FIND, 3, "--from", start).out
    starts = sorted(next(elevens.find(1, seed=seed, jobs=1)).deal for seed in range(5))
    assert min(b - a for a, b in zip([0, *starts], starts, strict=False)) > 10**10


def test_a_list_has_the_command_that_makes_it(cli):
    words = "-g eighteens --count 3 --ease ..0.4 --fair --sort ease --seed 0 --numbers"
    lines = cli("find", *words.split()).out.splitlines()
    assert lines[0] == f"# elevens find {words}"
    assert lines[2].startswith("# player ") and lines[2].endswith(", grading 3")


def test_a_solution_has_the_slots_that_solve_gives(cli):
    (found,) = cli(*FIND, 1, "--solution", "--json").objects
    solved = cli("solve", found["deal"], "-g", "eighteens", "--json").json
    assert (found["moves"], found["move_slots"]) == (solved["moves"], solved["move_slots"])


@pytest.mark.parametrize(
    ("name", "flags"), [("a.txt", []), ("a", ["--numbers"]), ("a.jsonl", ["--json"])]
)
def test_a_file_holds_what_would_be_printed(cli, name, flags):
    assert cli(*FIND, 3, *flags, "-o", name).out == ""
    assert Path(name).read_text(encoding="utf-8") == cli(*FIND, 3, *flags).out


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.xlsx", "a.parquet"])
def test_batch_reads_every_file_back(cli, name):
    job = (*FIND, 3, "--seed", 1, "--solution")
    assert cli(*job, "-o", name).status == 0
    rows = cli("batch", name, "--grade", "--json").objects
    expected = [(deal["deal"], "eighteens", deal["ease"]) for deal in cli(*job, "--json").objects]
    assert [(row["deal"], row["game"], row["ease"]) for row in rows] == expected


def test_a_table_has_the_fields_of_the_record_and_moves_that_win():
    options = {"hardest": True, "max_deals": 50, "solution": True}
    (found,) = elevens.find(1, "eighteens", output="a.csv", **options)
    (row,) = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert list(row) == list(found.to_dict())
    assert elevens.check(row["cards"], row["moves"], "eighteens").won


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_too_few_are_still_written_but_none_replace_nothing(cli, name):
    assert cli("find", "--max-deals", 13, "--sort", "ease", "-o", name).status == 3
    assert cli("find", "--max-deals", 5, "-o", name).status == 3
    assert sorted(row["deal"] for row in cli("batch", name, "--json").objects) == ["12", "13"]
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        *(
            (f"--ease {band}", "LOW..HIGH")
            for band in ("0.5", "0.6..0.4", "20..40", "nan..1", "a..")
        ),
        ("-g fifteens --grade hard --ease 0.5..0.9", "no hard deal"),
        ("-g fifteens --hardest --ease 0..1", "cannot"),
        ("--sort deal", "only be ease"),
        ("--seed 1 --from 5", "not both"),
        ("--seed -1", "seeds run from 0"),
        ("--numbers -o a.csv", "plain list"),
        ("-o a.doc", "end the name"),
        ("-o nowhere/a.txt", "no folder"),
    ],
)
def test_refusals(cli, arguments, words):
    assert words in cli("find", *arguments.split()).refusal


def test_a_ramp_falls_in_even_steps_where_a_curve_has_a_plateau(cli):
    def largest_miss(eases):
        step = (eases[0] - eases[-1]) / (len(eases) - 1)
        return max(abs(eases[0] - at * step - ease) for at, ease in enumerate(eases))

    ramp = cli("find", "-g", "fifteens", "--count", 12, "--ramp", "--solution", "--json").objects
    curve = elevens.find(12, "fifteens", sort="ease")
    eases = [level["ease"] for level in ramp]
    assert eases == sorted(eases, reverse=True) and eases[0] - eases[-1] > 0.8
    assert largest_miss(eases) < 0.05 < largest_miss([each.grade.ease for each in curve])
    assert len({level["deal"] for level in ramp}) == 12
    assert all(elevens.check(level["deal"], level["moves"], "fifteens").won for level in ramp)


def test_a_ramp_keeps_to_a_band_and_to_the_deals_allowed(cli):
    ramp = cli(*FIND, 5, "--ramp", "--ease", "0.3..0.6", "--max-deals", 400, "--json")
    assert (ramp.status, len(ramp.objects)) == (0, 5)
    assert all(0.3 <= each["ease"] <= 0.6 and int(each["deal"]) <= 400 for each in ramp.objects)
    few = cli(*FIND, 50, "--ramp", "--max-deals", 20, "--json")
    assert few.status == 3 and f"found {len(few.objects)} of the 50 deals" in few.err
