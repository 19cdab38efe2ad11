"""`solve --shortest`, with either engine."""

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


@pytest.mark.parametrize(("name", "number", "moves"), [("elevens", 12, 24), ("eighteens", 1, 16)])
def test_where_all_wins_have_one_length_any_is_shortest(name, number, moves):
    """Elevens takes 20 pairs and 4 trios; Eighteens 12 groups of four, and 4 aces."""
    solution = elevens.solve(number, name, shortest=True)
    assert (len(solution.moves), solution.shortest) == (moves, True)


@pytest.mark.parametrize("name", ["fifteens", "cover-up", "pysol-elevens"])
def test_where_they_may_not_it_is_refused_with_the_reason(cli, name):
    refusal = cli("solve", 1, "-g", name, "--shortest").refusal
    assert "--shortest cannot be used" in refusal
    assert "differ in length" in refusal
