"""`check` on a whole file of levels, and its rows in a file."""

import csv
import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("in_scratch")

LAB = Path(__file__).parents[3] / "data" / "lab"


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


@pytest.mark.parametrize("ending", ["csv", "json", "jsonl", "xlsx", "parquet"])
@pytest.mark.parametrize("name", ["fifteens", "pyramid"])
def test_the_levels_that_find_writes_are_all_won(cli, name, ending):
    cli("find", "-g", name, "--count", 3, "--solution", "-o", f"levels.{ending}")
    numbers = [each["deal"] for each in cli("find", "-g", name, "--count", 3, "--json").objects]
    checked = cli("check", f"levels.{ending}", "--json")
    assert (checked.status, checked.err) == (0, "")
    assert [(row["deal"], row["legal"], row["won"]) for row in checked.objects] == [
        (number, True, True) for number in numbers
    ]
    for _ in range(2):  # the second time over its own output
        written = cli("check", f"levels.{ending}", "-o", f"checked.{ending}")
        assert (written.status, written.out) == (0, "3 levels: 3 won.\n")


def test_each_fault_is_that_of_its_own_level(cli):
    levels = cli("find", "--count", 4, "--solution", "--json").objects
    for level in levels:
        del level["move_slots"]
    levels[1]["moves"].pop()
    levels[2]["moves"][1] = levels[2]["moves"][0]
    levels[3]["cards"].pop()
    Path("levels.jsonl").write_text("".join(f"{json.dumps(level)}\n" for level in levels))
    checked = cli("check", "levels.jsonl", "-o", "checked.csv")
    assert checked.status == 1 and "line 4" in checked.err
    assert "1 won, 1 legal but not won, 1 with an illegal move, 1 not read" in checked.out
    rows = rows_of("checked.csv")
    assert [row["deal"] for row in rows] == [level["deal"] for level in levels]
    assert [(row["legal"], row["won"], row["first_illegal"]) for row in rows] == [
        ("true", "true", ""),
        ("true", "false", ""),
        ("false", "false", "2"),
        ("", "", ""),
    ]


def test_a_class_has_a_row_for_each_game(cli):
    games = cli("check", LAB, "--json").objects
    for _ in range(2):
        assert cli("check", LAB, "-o", "class.csv").out == cli("check", LAB).out
    assert [(row["source"], row["faults"]) for row in rows_of("class.csv")] == [
        (game["source"], " ".join(game["faults"])) for game in games
    ]


def test_the_rows_replace_neither_the_levels_nor_better_results(cli):
    cli("find", "--count", 2, "--solution", "-o", "levels.csv")
    cli("check", "levels.csv", "-o", "checked.csv")
    before = Path("levels.csv").read_text(), Path("checked.csv").read_text()
    assert cli("check", "levels.csv", "-o", "levels.csv", "--force").status == 2
    cli("find", "--count", 2, "-o", "no-moves.csv")
    assert cli("check", "no-moves.csv", "-o", "checked.csv").status == 2
    assert (Path("levels.csv").read_text(), Path("checked.csv").read_text()) == before
