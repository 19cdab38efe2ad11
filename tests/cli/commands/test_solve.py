import subprocess
import sys
from importlib.util import find_spec

import pytest

import elevens
from samples import DEAL_D

DEAL = DEAL_D.split()
LOST = " ".join(DEAL[:9] + DEAL[:8:-1])  # with its stock reversed, it stops after 2 cards


def test_a_win_shows_the_table_and_every_move(cli):
    result = cli("solve", " ".join(DEAL))
    assert result.status == 0
    assert "  1:10♣   2: 4♠   3: A♠\n" in result.out
    assert "Stock: 43 cards, 3♠ is next" in result.out
    assert "Winnable in 24 moves.\n 1. remove 10♣ A♠ (slots 1, 3)\n" in result.out


def test_a_loss_gives_the_most_removed(cli):
    result = cli("solve", "-", "--json", stdin=LOST)
    assert (result.status, result.json["winnable"], result.json["most_removed"]) == (1, False, 2)
    assert (result.json["moves"], result.json["move_slots"]) == ([["TC", "AS"]], [[1, 3]])
    assert "At most 2 cards can be removed" in cli("solve", LOST).out


def test_a_deal_number_is_a_string(cli):
    assert cli("solve", 2**64 - 1, "--json").json["deal"] == "18446744073709551615"


def test_boards_and_the_line_layout(cli):
    out = cli("solve", " ".join(DEAL), "--boards", "--line").out
    assert out.count("Stock:") == 25
    assert "1: 3♠  2: 4♠  3:10♠  4: Q♥" in out


def test_cover_up_shows_piles_and_ends_with_the_stock(cli):
    result = cli("solve", " ".join(DEAL), "-g", "cover-up", "--boards")
    assert " 1. cover 10♣ A♠ (slots 1, 3)\n  1: 3♠ +1" in result.out
    assert "--" not in result.out
    assert cli("solve", " ".join(DEAL), "-g", "cover-up", "--json").json["most_removed"] == 52


def test_a_position_counts_from_where_it_stands(cli):
    fields = cli("solve", " ".join(DEAL), "--after", "TC AS", "--json").json
    assert (fields["already_removed"], fields["most_removed"]) == (2, 50)
    assert (fields["layout"][:3], fields["stock"][0]) == (["3S", "4S", "TS"], "7C")
    assert "cards" not in fields


def test_a_limit_gives_undecided(cli):
    result = cli("solve", 1, "-g", "fifteens", "--max-nodes", 1, "--json")
    assert (result.status, result.json["winnable"], result.json["most_removed"]) == (3, None, None)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (DEAL[:51], "51 cards where a deal has 52; 4C is missing"),
        ([*DEAL, "4C"], "53 cards where a deal has 52"),
        ([*DEAL[:51], "4S"], "4S appears twice, at positions 2 and 52; 4C is missing"),
        ([*DEAL[:51], "4X"], "'4X'"),
    ],
)
def test_bad_deals(cli, cards, message):
    assert message in cli("solve", " ".join(cards)).refusal


def test_our_own_fault_is_one_line_with_status_70(cli, monkeypatch):
    monkeypatch.delenv("ELEVENS_TRACEBACK")
    monkeypatch.setattr(elevens, "solve", lambda *_, **__: 1 / 0)
    result = cli("solve", 1)
    assert (result.status, len(result.err.splitlines())) == (70, 1)


def test_solving_loads_nothing_heavy():
    heavy = {"textual", "rich", "tqdm", "numpy", "openpyxl", "pyarrow", "matplotlib", "distributed"}
    program = (
        "import sys; from elevens_cli.main import run; run(['solve', '1']); "
        "run(['batch', '1..9', '--summary']); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert "elevens.search.engine" in loaded
    unneeded = {"elevens.blind.slots", "elevens.blind.piles", "elevens.reading.moves"}
    assert all(map(find_spec, unneeded))
    assert not (heavy | unneeded) & loaded


def test_the_blind_player_plays_legal_moves_to_the_end_it_reports(cli):
    games = [cli("solve", n, "-g", "eighteens", "--blind", "--json").json for n in range(1, 13)]
    for number, fields in enumerate(games, 1):
        moves = "\n".join(map(" ".join, fields["blind_moves"]))
        replay = cli("check", number, "-", "-g", "eighteens", "--json", stdin=moves or "#").json
        assert (replay["legal"], replay["won"]) == (True, fields["blind_won"])
    assert {fields["blind_won"] for fields in games} == {True, False}
    assert "the blind player wins" in cli("solve", DEAL_D, "--blind").out


def test_the_page_is_written_but_never_over_the_deal(cli, tmp_path):
    deal = tmp_path / "deal.txt"
    deal.write_text(DEAL_D)
    assert "is an input too" in cli("solve", deal, "--html", deal).refusal
    assert deal.read_text() == DEAL_D
    assert cli("solve", DEAL_D, "--html", deal, "--force").status == 0
    assert "<html" in deal.read_text()
