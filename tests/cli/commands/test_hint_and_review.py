"""`hint` and `review`, as people use them."""

import pytest

from elevens import Cause, RatedMove, deal, in_progress, review
from elevens.analysis.review import _loss
from elevens.blind.players import player_for
from elevens.cards import spell
from elevens.cards.spelling import parse_cards
from elevens.playing.replay import check
from elevens.reading.saved_game import SavedGame
from elevens.search.slots.reference import winnable
from elevens_cli.wording.advice import rating_text
from samples import DEAL_D

ENDING = "A 5 6 7 8 9 9"


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def dealt(name, number):
    return deal(number, name)


def by_ranks(moves, field):
    return {"".join(sorted(card[0] for card in move["cards"])): move[field] for move in moves}


def test_the_fifteens_ending(cli):
    answer = cli("hint", "-g", "fifteens", *ENDING.split(), "--json").json
    assert by_ranks(answer["moves"], "win_chance") == {"68A": 0, "59A": 1, "69": 1, "78": 1}
    assert all(move["exact"] for move in answer["moves"])
    assert (answer["peeks"], answer["outlook"]) == (False, "winnable")
    text = cli("hint", "-g", "fifteens", ENDING).out
    assert text.startswith("Remove 6 9 (slots 3, 6).\n")
    assert "the stock is taken to be gone" in text


def test_the_layout_may_come_from_a_file_or_standard_input(cli, tmp_path):
    (tmp_path / "table.txt").write_text("a, 5, 6\n7 8 9 9\n")
    expected = cli("hint", "-g", "fifteens", ENDING).out
    assert cli("hint", "-g", "fifteens", tmp_path / "table.txt").out == expected
    assert cli("hint", "-g", "fifteens", "-", stdin=ENDING).out == expected


def test_empty_slots_keep_their_places(cli):
    assert cli("hint", "-", 4, "-", "-", 7).out.startswith("Remove 4 7 (slots 2, 5).")


def test_three_states_are_kept_apart(cli):
    blocked = cli("hint", "2C 2D 3C 3D 4C 5C JC QC QD")
    assert blocked.out.startswith("No move is left")
    assert cli("hint", "2C 2D 3C 3D 4C 5C JC QC QD", "--json").json["outlook"] == "no_move"
    alive = cli("hint", "2C 2D 3C 3D 4C 5C JC QC KD")
    assert "Still winnable" in alive.out
    assert "Any move is as good as any other" in alive.out
    assert "Assumed: no card has gone" in alive.out
    assert "Assumed" not in cli("hint", "2C 2D 3C 3D 4C 5C JC QC KD", "--removed", "").out
    assert "moves, but no win" in cli("hint", "-g", "fifteens", "7 8 8 8 8 6").out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["-g", "fifteens", "A 5 6 7 8 9"], "the stock must be gone; impossible position"),
        (["-g", "fifteens", ENDING, "--removed", ""], "45 cards unaccounted for"),
        (["2C 2C 3C 3D 4C 5C JC QC KD"], "2C appears twice, at slot 1 and slot 2"),
        (["2C 2D 3C 3D 4C 5C JC QC KD", "--removed", "2C 9D"], "slot 1 and removed card 1"),
        (["2C 2D 3C 3D 4C 5C JC QC KD", "--removed", "5 5"], "cannot have left in legal groups"),
        (["2 2 3 3 4 5 J Q K 9"], "the layout has 10 slots, but Elevens has 9"),
        (["2 2 3 3 4 5 J Q banana"], "card 9"),
        (["-g", "suit-elevens", "2 2 3 3 4 5 J Q K"], "suits matter"),
        (["-g", "cover-up", "2 9"], "ever empty"),
        (["123456"], "--deal"),
        ([], "give either"),
        (["2 9", "--deal", "1"], "give either"),
        (["2 9", "--after", "2 9"], "--after needs the stock"),
        (["--deal", "1", "--removed", "2 9"], "--removed is for a layout alone"),
    ],
)
def test_bad_input_is_refused_with_the_reason(cli, arguments, reason):
    assert reason in cli("hint", *arguments).refusal


def test_with_the_stock_known_each_move_is_marked_and_nothing_is_given_away(cli):
    marks = set()
    for number in range(1, 7):
        start = dealt("eighteens", number)
        after = player_for(start.rules).moves(start)[:8]
        position = check(start, after).positions[-1]
        given = ("--deal", number, "--after", ", ".join(map(str, after)))
        answer = cli("hint", "-g", "eighteens", *given, "--json").json
        assert answer["peeks"]
        assert len(answer["moves"]) == len(position.legal_moves())
        for move in answer["moves"]:
            assert move["wins"] == winnable(position.play(" ".join(move["cards"])))
            marks.add(move["wins"])
    assert marks == {True, False}
    text = cli("hint", "--deal", DEAL_D, "--after", "TC AS").out
    assert "Knowing the stock: the game can still be won." in text
    assert not any(card.symbol in text for card in parse_cards(DEAL_D)[11:])


def test_no_peek_is_the_hint_from_the_layout_alone(cli):
    blind = cli("hint", "--deal", DEAL_D, "--no-peek", "--json").json
    assert not blind["peeks"]
    assert blind["moves"] == cli("hint", *DEAL_D.split()[:9], "--json").json["moves"]


def test_a_limit_leaves_moves_undecided(cli):
    outcome = cli("hint", "-g", "fifteens", "--deal", 5, "--max-nodes", 1, "--json")
    assert (outcome.status, outcome.json["outlook"]) == (3, "undecided")
    outcome = cli("review", "-g", "fifteens", 5, "A 9 5", "--max-nodes", 1, "--json")
    assert (outcome.status, outcome.json["lost_at"]) == (3, None)


def test_a_save_is_read_by_both_commands(cli, tmp_path):
    start = dealt("fifteens", 5)
    moves = player_for(start.rules).moves(start)[:-3]
    (save := tmp_path / "game.json").write_text(SavedGame("5", start, moves).text())
    assert cli("hint", "--deal", save, "--json").json["peeks"]
    assert cli("hint", save, "--json").json["peeks"] is False
    assert cli("review", save, "--json").json["removed"] == sum(len(m.cards) for m in moves)


def test_review_names_a_mistake_and_what_would_have_won(cli, tmp_path):
    (position := tmp_path / "ending.txt").write_text(f"layout: {ENDING}\nstock:\n")
    page = tmp_path / "review.html"
    outcome = cli("review", "-g", "fifteens", position, "A 6 8", "--html", page)
    for text in (outcome.out, page.read_text()):
        assert "Move 1 lost the game: A 6 8." in text
        assert "A mistake" in text
    answer = cli("review", "-g", "fifteens", position, "A 6 8", "--json").json
    assert (answer["lost_at"], answer["cause"]) == (1, "mistake")
    assert set(by_ranks(answer["winning_moves"], "win_chance")) == {"59A", "69", "78"}
    page = ("--html", position, "--force")
    assert "input" in cli("review", "-g", "fifteens", position, "7 8", *page).refusal


def test_review_names_the_first_illegal_move(cli):
    outcome = cli("review", DEAL_D, "TC AS, 4S 5H", "--json")
    assert (outcome.status, outcome.json["first_illegal"], outcome.json["lost_at"]) == (1, 2, None)
    assert "Move 2 is illegal: the sum of 4♠ 5♥ is 9" in cli("review", DEAL_D, "TC AS, 4S 5H").out


def test_review_blames_no_move_for_a_won_or_hopeless_game(cli):
    start = deal(DEAL_D)
    assert (
        "Won in 24 moves"
        in cli("review", DEAL_D, ", ".join(map(str, player_for(start.rules).moves(start)))).out
    )
    hopeless = spell([*start.layout, *reversed(start.stock)])
    assert "could not be won from the start" in cli("review", hopeless, "TC AS").out


def test_the_losing_move_is_the_one_that_the_plain_solver_finds():
    causes = []
    for number in range(25, 60):
        start = dealt("eighteens", number)
        moves = player_for(start.rules).moves(start)
        if len(moves) >= 10:
            for move in moves[:8]:
                start = start.play(move)
            found = review(start, moves[8:])
            verdicts = [winnable(position) for position in found.replay.positions]
            lost = verdicts[0] and not verdicts[-1]
            assert found.lost_at == (verdicts.index(False) if lost else None)
            causes += [found.loss.cause] if lost else []
    assert Cause.BAD_LUCK in causes


@pytest.mark.parametrize(
    ("played", "winning", "cause"),
    [
        ((0.5, None), (0.6, None), Cause.MISTAKE),
        ((0.6, None), (0.6, None), Cause.BAD_LUCK),
        ((0.5, (0.45, 0.55)), (0.58, (0.53, 0.63)), Cause.UNCLEAR),
        ((0.58, (0.53, 0.63)), (0.5, (0.45, 0.55)), Cause.UNCLEAR),
        ((0.5, (0.45, 0.55)), (0.7, (0.65, 0.75)), Cause.MISTAKE),
        ((0.7, (0.65, 0.75)), (0.5, (0.45, 0.55)), Cause.BAD_LUCK),
    ],
)
def test_blame_goes_only_as_far_as_the_intervals_allow(played, winning, cause):
    position = in_progress(ENDING, "", "fifteens")
    one, other = position.legal_moves()[:2]
    rated = [RatedMove(one, *played, wins=False), RatedMove(other, *winning, wins=True)]
    assert _loss(1, position, one, rated).cause is cause


@pytest.mark.parametrize(
    ("chance", "interval", "text"),
    [
        (1.0, None, "100% exact"),
        (0.999999, None, ">99.99% exact"),
        (0.83763, None, "83.76% exact"),
        (1.0, (0.99996, 1.0), ">99.9% estimated (99.9% to 100.0%)"),
        (0.0, (0.0, 0.00004), "<0.1% estimated (0.0% to 0.1%)"),
    ],
)
def test_only_what_is_certain_is_shown_as_certain(chance, interval, text):
    move = in_progress(ENDING, "", "fifteens").legal_moves()[0]
    assert rating_text(RatedMove(move, chance, interval)).strip() == text


def test_a_review_page_never_replaces_the_rule_file(cli, tmp_path):
    rules, text = tmp_path / "mine.toml", "slots = 9\n[[groups]]\nof_a_kind = 2\n"
    rules.write_text(text)
    assert (
        "is an input too"
        in cli("review", 8, "7H 4H", "-g", rules, "--html", rules, "--force").refusal
    )
    assert rules.read_text() == text
