"""A deal is never solved as Elevens while something in or on its file speaks for another game."""

import pytest

import elevens
from elevens import Text

CARDS = [str(card) for card in elevens.deal(5).cards]
DEAL = " ".join(CARDS)


def games_of(source, game=None):
    try:
        return [row.error or row.rules.name for row in elevens.batch(source, game)]
    except elevens.DealError as error:  # a lone deal is refused at once
        return [str(error)]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("pyramid.txt", "pyramid"),
        ("pyramid-strict.txt.gz", "pyramid-strict"),
        ("giza2.txt", "giza"),
        ("tens_03.csv", "tens"),
        ("Fifteens - Monday.txt", "fifteens"),
        ("my straight fifteens deals.txt", "straight-fifteens"),
        ("MyPyramidDeal.txt", "pyramid"),
        ("giza/week 1/one.txt", "giza"),
        ("giza/elevens.txt", "elevens"),
        ("four-tens.txt", "elevens"),
        ("tens of thousands.txt", "elevens"),
        ("pyramid-solver/deal.txt", "elevens"),
        ("kittens and canines.txt", "elevens"),
        ("timeout_10s.txt", "elevens"),
        ("2015s.txt", "elevens"),
        ("elevensdeals.txt", "elevens"),
        ("fifteens/15s.txt", "fifteens"),
        ("pyramid deals/giza/a.txt", "giza"),
    ],
)
def test_a_file_or_its_folder_names_the_game(path, name, tmp_path):
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text(DEAL)
    assert games_of(tmp_path) == [name]
    assert elevens.solve(tmp_path / path) == elevens.solve(tmp_path / path, name)
    assert games_of(Text(DEAL.encode(), path)) == [name]  # as a browser hands it over


@pytest.mark.filterwarnings("error")
def test_the_content_and_the_user_count_for_more_than_the_name():
    assert games_of(Text(f"# game: tens\n{DEAL}", "giza.txt")) == ["tens"]
    assert games_of(Text(f"# I was stuck in Giza\n{DEAL}", "giza.txt")) == ["giza"]
    assert games_of(Text("5", "eighteens.txt"), "pysol-eighteens") == ["pysol-eighteens"]


@pytest.mark.filterwarnings("ignore:.*taken for a title")
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("stuck in pyramid.txt", DEAL, "name mentions pyramid"),
        ("pyramid vs giza.txt", DEAL, "name mentions giza"),
        ("pyramd-4.txt", DEAL, "name mentions pyramid"),
        ("pyramids.txt", DEAL, "name mentions pyramid"),
        ("pyramidtest.txt", DEAL, "name mentions pyramid"),
        ("tensdeal.txt", DEAL, "name mentions tens"),
        ("straightfifteens2.txt", DEAL, "name mentions straight-fifteens"),
        ("Take Fourteen.txt", DEAL, "name mentions fourteen-out"),
        ("15s.txt", DEAL, "name mentions fifteens"),
        ("my 13's_may.txt", DEAL, "name mentions thirteens"),
        ("pyramid_deals/week 1/a.txt", DEAL, "folder's name mentions pyramid"),
        ("giza/18s/a.txt", DEAL, "folder's name mentions eighteens"),
        ("giza/a.txt", f"# I was stuck in Fifteens\n{DEAL}", "line 1 mentions fifteens"),
        ("giza/pyramd.txt", DEAL, "name mentions pyramid"),
        ("tens.csv", f"cards,note\n{DEAL},from Fifteens", "'note' mentions fifteens"),
        ("pyramid.txt", "# from PySol\n12345", "speaks of PySolFC"),
        ("a.txt", f"# Fiftens\n{DEAL}", "did you mean fifteens?"),
        ("a.txt", f"Pyramd\n{DEAL}", "did you mean pyramid?"),
        ("a.txt", f"Fifteens, deal from grandma\n{DEAL}", "line 1 mentions fifteens"),
        ("a.csv", f"Game,Cards\nPyramid,{DEAL}\n,{DEAL}", "its game is left blank"),
        (
            "a.txt",
            "\n".join(" ".join(CARDS[at : at + (4 if at < 16 else 36)]) for at in range(0, 17, 4)),
            "a square of sixteen",
        ),
    ],
)
def test_a_doubt_about_the_game_gives_no_verdict(name, content, cause):
    found = games_of(Text(content, name))
    assert cause in found[-1]
    assert "elevens" not in found


@pytest.mark.parametrize("name", sorted(set(elevens.game_names()) - {"elevens"}))
@pytest.mark.parametrize("path", ["{}.txt", "my{}.txt", "{}deals_2.txt", "{} deals/a.txt"])
def test_no_name_run_together_is_taken_for_elevens(name, path):
    assert "elevens" not in games_of(Text(DEAL, path.format(name.replace("-", ""))))


def test_a_column_of_types_may_name_the_games():
    table = f"Name,Type,Cards\na,Fifteens,{DEAL}\nb,Pyramid,{DEAL}"
    assert games_of(Text(table)) == ["fifteens", "pyramid"]


def test_our_results_for_files_are_refused_as_having_no_cards():
    rows = "a/giza.txt:2,giza,true,52,\na/pyramid.txt:2,pyramid,false,26,\n"
    found = games_of(Text(f"deal,game,winnable,most_removed,error\n{rows}"))
    assert ["this result has no cards" in error for error in found] == [True, True]
