"""`--shortest`, with either engine."""

import pytest

import elevens
from pile_samples import dealt, pile_game


@pytest.fixture
def pyramid(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(pile_game("pyramid").source)
    return path


def test_the_fewest_moves_are_those_of_the_published_solver(cli, pyramid):
    record = cli("solve", 1, "-g", pyramid, "--shortest", "--json").json
    assert (len(record["moves"]), record["shortest"]) == (36, True)
    assert ["draw"] in record["moves"]
    assert "36 moves, and no fewer." in cli("solve", 1, "-g", pyramid, "--shortest").out
    assert "shortest" not in cli("solve", 1, "-g", pyramid, "--json").json


def test_a_limit_that_leaves_the_fewest_unproved_has_status_3(cli, pyramid):
    enough_for_a_win = elevens.solve(dealt(pile_game("pyramid"), 1)).nodes
    result = cli("solve", 1, "-g", pyramid, "--shortest", "--max-nodes", enough_for_a_win)
    assert result.status == 3
    assert "a limit left the fewest undecided" in result.out
    rows = cli("batch", 1, "-g", pyramid, "--shortest", "--max-nodes", enough_for_a_win, "--json")
    assert (rows.status, rows.json["winnable"], rows.json["fewest_moves"]) == (3, True, None)
    assert "a limit left the fewest moves of 1 deal undecided" in rows.err
    assert cli("batch", "1..2", "-g", pyramid, "--shortest").status == 0  # the second is lost
    for form in ([], ["--json"]):
        words = ("find", "-g", pyramid, "--count", 1, "--shortest", *form)
        levels = cli(*words, "--max-nodes", enough_for_a_win)
        assert (levels.status, cli(*words).status) == (3, 0)
        assert "a limit left the fewest moves of 1 deal undecided" in levels.err


@pytest.mark.parametrize(
    ("name", "moves"),
    [("elevens", 20 + 4), ("eighteens", 12 + 4), ("fifteens", 12 + 4), ("pysol-elevens", 20 + 12)],
)
def test_where_all_wins_have_one_length_any_is_shortest(name, moves):
    """Pairs and trios; fours and aces; 180 pips in fifteens, and quartets; pairs and parkings."""
    found = next(elevens.find(1, name, shortest=True))
    solution = elevens.solve(found.deal, name, shortest=True)
    assert (len(solution.moves), solution.fewest_moves, found.fewest_moves) == (moves,) * 3


@pytest.mark.parametrize("name", ["cover-up", "fifteens", "pyramid"])
def test_solve_find_and_batch_agree(cli, name):
    levels = cli("find", "-g", name, "--count", 4, "--shortest", "--solution", "--json").objects
    rows = cli("batch", f"1..{levels[-1]['deal']}", "-g", name, "--shortest", "--json").objects
    assert [(row["deal"], row["fewest_moves"]) for row in rows if row["winnable"]] == [
        (level["deal"], len(level["moves"])) for level in levels
    ]
    for level in levels:
        solved = cli("solve", level["deal"], "-g", name, "--shortest", "--json").json
        assert solved["fewest_moves"] == level["fewest_moves"] == len(level["moves"])
        assert elevens.check(level["deal"], level["moves"], name).won


def test_a_lost_deal_has_no_par(cli):
    assert cli("solve", 1, "--shortest", "--json").json["fewest_moves"] is None
    assert cli("batch", 1, "--shortest", "--json").json["fewest_moves"] is None


@pytest.mark.parametrize("ending", ["txt", "csv"])
def test_levels_with_their_par_are_our_own_output(cli, tmp_path, ending):
    asked = ("find", "-g", "cover-up", "--shortest", "-o", tmp_path / f"levels.{ending}")
    assert cli(*asked).status == cli(*asked).status == 0
    assert cli("batch", asked[-1], "--summary", "--json").json["winnable"] == 10
