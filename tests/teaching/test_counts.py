"""`elevens odds --observed` for a class, and the tables that `odds` writes."""

import csv
import io
import random
from importlib.metadata import version
from itertools import accumulate
from math import comb

import openpyxl
import pytest

import elevens
from elevens import Text
from elevens.basics.naming import in_words_of
from elevens.teaching.counts import Count
from elevens.teaching.observed import judged
from elevens_cli.flags import Flags
from lab_simulator import Simulation, totals

CHANCE = 0.106886  # of Elevens
SMALL = {"slots": 3, "groups": [{"of_a_kind": 2}]}  # a game whose odds are quick to count


@pytest.fixture(scope="module")
def odds():
    return elevens.odds()


def wins_of(chance, games, how_many, seed):
    """So many counts of wins, each of a program with this chance."""
    weights = (comb(games, n) * chance**n * (1 - chance) ** (games - n) for n in range(games // 4))
    ends = list(accumulate(weights))
    return random.Random(seed).choices(range(len(ends)), cum_weights=ends, k=how_many)


def test_few_classes_of_correct_programs_have_anyone_doubted(odds):
    wins = wins_of(CHANCE, 1000, 30 * 1000, seed=1)
    # A verdict depends only on the count and the size of the class, so each is worked out once.
    verdicts = {}
    for won in set(wins):
        verdicts[won] = judged([Count(won, 1000), *[Count(0, 1)] * 29], odds)[0]
    classes = [[verdicts[won] for won in wins[at : at + 30]] for at in range(0, len(wins), 30)]
    assert len(classes) == 1000
    assert 0 < sum(any(count.doubted for count in each) for each in classes) <= 50
    assert sum(not all(count.luck_can_explain for count in each) for each in classes) <= 3
    assert sum(any(count.p_value < 0.05 for count in each) for each in classes) > 600  # one by one


def test_a_program_that_wins_too_seldom_is_always_caught(odds):
    for won in set(wins_of(0.013, 1000, 1000, seed=2)):
        slipped = judged([Count(won, 1000), *[Count(0, 1)] * 29], odds)[0]
        assert slipped.doubted and not slipped.luck_can_explain


def test_the_size_of_the_class_changes_the_verdict_and_not_the_p_value(cli):
    alone = cli("odds", "--observed", "74/1000", "--json").json
    among, *_ = cli("odds", "--observed", "74/1000", *["107/1000"] * 29, "--json").objects
    assert alone["p_value"] == among["p_value"]
    assert (alone["luck_can_explain"], among["luck_can_explain"]) == (False, True)
    assert alone["source"] is None


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("no courts", "never takes J-Q-K"),
        ("first slots", "removes the first slots in place of J-Q-K"),
        ("every court", "removes every J, Q and K showing when it finds J-Q-K"),
    ],
)
def test_the_count_of_a_program_with_a_slip_fits_that_slip(slip, words):
    output = Simulation(slip=slip).log(1000, boards=False)
    (count,) = elevens.odds(observed=Text(output)).observed
    assert words in count.slips[:2]


@pytest.mark.parametrize(
    ("count", "words"),
    [
        ("2647/10000", "plays on 10 slots"),
        ("627/1000", "plays Thirteens"),
        ("996/1000", "does not put the cards back"),
    ],
)
def test_other_slips(count, words, cli):
    assert f"It fits a program that {words}" in cli("odds", "--observed", count).out


def test_no_slip_is_named_without_cause(odds):
    assert [each.slips for each in judged([Count(0, 5), Count(4500, 10000)], odds)] == [(), ()]


TABLES = [
    "Student,Games won,Games played\nA,107,1000\nB,9,100\n",
    "Period 3\n\nPlayed;Name;Win %;Wins\n1.000;A;10,7;107\n100;B;9;9\n;;;\n",
    "id\tname\twins\tlosses\n7\tA\t107\t893\n8\tB\t9.0\t91\n",
    '| Name | Wins | Games |\n|---|---|---|\n| A | 107 | "1,000" |\n| B | 9 | 100 |\n',
    "Timestamp,Your name,How many games did you win?,Number of games played\n"
    "1/2/2024,A,107,1000\n1/2/2024,B,9,100\n",
    "A,107,1000\nB,9,100\n",
    "```csv\nName,Wins,Games\nA,107,1000\nB,9,100\n```\n",
    "Name,Result\nA,107/1000\nB,9 of 100\n",
    "A: 107/1000\nB 9/100\n",
]


def read(content):
    counts = elevens.odds(SMALL, observed=Text(content, "class")).observed
    return [(count.name, count.error or (count.won, count.games)) for count in counts]


@pytest.mark.parametrize("table", TABLES)
def test_tables(table):
    assert read(table) == [("A", (107, 1000)), ("B", (9, 100))]


def test_a_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Class"], ["Name", "Wins", "Games"], ["A", 107, 1000], ["Total", 107, 1000]):
        book.active.append(row)
    book.save(file)
    with pytest.warns(UserWarning, match="row 4 is taken for a sum"):
        assert read(file.getvalue()) == [("A", (107, 1000))]


def test_a_bad_row_costs_no_other():
    assert read("name,wins,games\nA,,\nB,10.7,100\nC,5,3\nD,9,100\n") == [
        ("A", "the count of wins is missing"),
        ("B", "the count of wins is '10.7', not a whole number"),
        ("C", "5 wins in 3 games is impossible; write WINS/GAMES"),
        ("D", (9, 100)),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,elevens wins,thirteens wins,games\nA,1,6,10\n", "could each be meant"),
        ("name,age,score\nA,16,90\n", "name two columns Wins and Games"),
        ("Games won: 5\n", "needs both"),
        ("hello\n", "no columns of wins and games"),
    ],
)
def test_what_is_unclear_is_refused(content, words, cli):
    assert words in cli("odds", "--observed", "-", stdin=content).refusal


def test_a_folder(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes(totals(107, 1000).replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "b.png").write_bytes(b"\x89PNG")
    (tmp_path / "c.txt").write_text(f"run:\n{totals(1, 10)}\n{totals(0, 1000)}BUILD SUCCESSFUL")
    (tmp_path / "d.txt").write_text(Simulation("thirteens").log(2))
    result = cli("odds", "--observed", tmp_path, "--json")
    assert [(o["source"], o["observed_won"], o["luck_can_explain"]) for o in result.objects] == [
        ((tmp_path / "a.txt").as_posix(), 107, True),
        ((tmp_path / "b.png").as_posix(), None, None),
        ((tmp_path / "c.txt").as_posix(), 1, True),
        ((tmp_path / "c.txt").as_posix(), 0, False),
        ((tmp_path / "d.txt").as_posix(), None, None),
    ]
    with in_words_of(Flags()):
        assert result.objects == [
            each.to_dict() for each in elevens.odds(None, observed=tmp_path).observed
        ]
    assert result.status == 2 and "picture" in result.err and "-g thirteens" in result.err
    assert (
        "c.txt, line 6 fits a program that never takes" in cli("odds", "--observed", tmp_path).out
    )
    assert cli("odds", "--observed", tmp_path / "d.txt", "--json").json["game"] == "thirteens"


def test_a_class_as_a_table_reads_back_and_runs_no_formula(cli, tmp_path):
    given, written = tmp_path / "class.csv", tmp_path / "out.csv"
    given.write_text("name,wins,games\n=1+1,107,1000\nB,0,1000\n")
    assert cli("odds", "--observed", given, "-o", written).out == ""
    first, second = csv.DictReader(written.read_text().splitlines())
    assert (first["name"], first["luck_can_explain"], first["slips"]) == ("'=1+1", "true", "")
    assert second["slips"].startswith("never takes J-Q-K")
    assert [count for _, count in read(written.read_bytes())] == [(107, 1000), (0, 1000)]
    assert "is an input" in cli("odds", "--observed", given, "-o", given).refusal


@pytest.mark.parametrize("form", ["csv", "jsonl", "xlsx", "parquet"])
def test_a_sweep_in_each_format(form, cli, tmp_path):
    pandas = pytest.importorskip("pandas")
    path, asked = (
        tmp_path / f"odds.{form}",
        ("odds", "eighteens", "--slots", "11..12", "--deals", 50),
    )
    assert cli(*asked, "--blind", "-o", path).status == 0
    readers = {"csv": pandas.read_csv, "xlsx": pandas.read_excel, "parquet": pandas.read_parquet}
    table = readers[form](path) if form in readers else pandas.read_json(path, lines=True)
    for name in ("slots", "won", "version", "shuffle"):
        assert list(table[name]) == [
            each[name] for each in cli(*asked, "--blind", "--json").objects
        ]


def test_odds_can_be_cited(cli):
    exact, sampled = cli("odds").out, cli("odds", "fifteens", "--deals", 10).out
    assert f"elevens {version('elevens')}" in exact and "uniform shuffle" in exact
    assert "SplitMix64" in sampled
    assert "order of moves cannot matter" in exact and "cannot matter" not in sampled
    assert cli("odds", "--format", "csv").out.splitlines()[1].endswith(",uniform,all_seeing")


@pytest.mark.parametrize(
    ("header", "row"),
    [("Last name,First name", "Lee,Ann"), ("Name,Surname", "Ann,Lee"), ("First,Last", "Ann,Lee")],
)
def test_a_name_in_two_columns_is_kept_whole(header, row):
    table = Text(f"{header},Wins,Games\n{row},107,1000".encode(), "class.csv")
    assert [count.name for count in elevens.odds(observed=[table]).observed] == ["Ann Lee"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Wins: 107\nLosses: 893\n", [(107, 1000)]),
        ("losses = 8,930, wins = 1,070", [(1070, 10000)]),
        ("Games played: 1000\nWins: 107\nWins: 10.7%\nLosses: 89%\n", [(107, 1000)]),
        ("Games won: 107\nGames lost: 893\nTotal games: 1000\n", [(107, 1000)]),
        ("Games won: 107\nGames played: 1000\nWins: 107\nLosses: 893\n", [(107, 1000)]),
        ("Wins: 1\nLosses: 9\nWins: 1\nLosses: 19\n", [(1, 10), (1, 20)]),
        ("Wins: 107\nLosses: 800\nGames played: 1000\nWins: 1\nLosses: 9", [(None,) * 2, (1, 10)]),
    ],
)
def test_wins_and_losses(text, counts):
    observed = elevens.odds(SMALL, observed=Text(text)).observed
    assert [(each.won, each.games) for each in observed] == counts


def test_wins_and_losses_beside_a_deal_do_not_make_it_a_log(cli):
    cards = cli("deal", 12).out
    assert cli("deal", "-", stdin=f"# Wins: 3, Losses: 4\n{cards}").out == cards
