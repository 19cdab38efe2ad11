"""The coach in games with piles, driven by a table that knows the cards."""

import json
from pathlib import Path

import pytest

import elevens

pytestmark = pytest.mark.usefixtures("in_scratch")

GROUPS = [{"sum": 13, "count": 2}, {"exactly": "K"}]


def ranks(cards):
    return " ".join(str(card)[0] if card else "-" for card in cards)


def follow(game, table, shown):
    """Do as the coach says at a real table. Returns the lines typed, and the table at the end."""
    lines = []
    while plan := game.hint().plan:
        new = []
        for move in plan:
            assert not new, "the advice went on after a card came up"
            before, table = table, table.play(move if move.is_turn else table.move_at(move.slots))
            drawn = table.waste[: max(len(table.waste) - len(before.waste), 0)][::-1]
            in_sight = (*drawn, *table.stock[: table.rules.open_stock], *table.waste[:1])
            new = [] if table.won else [c for c in dict.fromkeys(in_sight) if c not in shown]
            shown |= set(new)
        lines.append(ranks(new))
        game.play_turn(plan, lines[-1])
        if not new:
            break
    return lines, table


def test_a_whole_game_takes_at_most_25_lines(cli):
    table = elevens.deal(1, "pyramid")
    first = ranks([*table.layout, table.stock[0]])
    lines, end = follow(elevens.coach(first, "pyramid"), table, {table.stock[0]})
    assert 1 + len(lines) <= 25
    outcome = cli("coach", "pyramid", "--json", stdin="".join(f"{n}\n" for n in [first, *lines]))
    *turns, review = outcome.objects
    assert (outcome.status, outcome.err, review["won"]) == (0, "", end.won)
    moves = [move for turn in turns for move in turn["plan"]]
    assert len(turns) == len(lines) and len(moves) == len(review["costs"])


def test_a_draw_of_three_is_told_three_cards():
    keys = {"pyramid": 4, "ranks": "A Q 2 J K", "open_stock": False, "draw": 3, "redeals": "any"}
    table = elevens.deal(2, keys | {"groups": GROUPS})
    game = elevens.coach(ranks(table.layout), table.rules)
    lines, end = follow(game, table, set())
    assert len(lines[0].split()) == 3 and game.position.removed == end.removed


def test_with_no_card_hidden_the_first_advice_is_the_whole_game():
    number = next(elevens.find(1, "giza")).deal
    game = elevens.coach(ranks(elevens.deal(number, "giza").cards), "giza")
    game.play_turn(game.hint().plan)
    assert game.position.won


def test_a_game_is_joined_in_the_middle_and_saved_with_what_is_not_known():
    table = elevens.deal(1, "pyramid", after="7H 6S, draw, KS, 3D TC, JD 2D, draw 5 times")
    game = elevens.coach(
        ranks([*table.layout, table.stock[0]]),
        "pyramid",
        waste=f"{ranks(table.waste[:1])} ??",
        stock_size=len(table.stock),
        waste_size=len(table.waste),
        redeals=2,
    )
    game.save("start.json")
    _, end = follow(game, table, {table.stock[0], table.waste[0]})
    assert [card and card.rank for card in game.position.layout] == [
        card and card.rank for card in end.layout
    ]
    assert json.loads(Path("start.json").read_text())["format"] == 3
    assert (
        elevens.coach("start.json").hint().plan
        == game.moves[: len(elevens.coach("start.json").hint().plan)]
    )
    game.save("end.json")
    assert elevens.coach("end.json").position == game.position


FIRST = "4 A Q Q K 2 8 5 8 5 A 10 8 8 K 9 2 7 3 10 10 J J J 7 3 4 6 A\n"


def test_other_moves_undo_and_a_save_go_by_whole_turns(cli):
    typed = f"{FIRST}7 6, draw: K\nK: 10\nundo\nsave game.json\n"
    outcome = cli("coach", "pyramid", stdin=typed)
    assert outcome.status == 0 and "Took back K," in outcome.out
    assert [str(move) for move in elevens.coach("game.json").moves] == ["7 6", "draw"]
    assert "Took back 7 6, draw," in cli("coach", "game.json", stdin="undo\n").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7 6, draw: 8", "8 cannot come up"),  # all four are in the pyramid
        ("draw, 7 6: K", "must be the turn's last move"),
        ("7 6, J 4: K", "the sum of J 4|open cards could be J"),
        ("7 6, draw:", "turns up 1 card, not 0"),
    ],
)
def test_a_turn_that_cannot_be_changes_nothing(line, cause):
    game = elevens.coach(FIRST, "pyramid")
    start = game.position
    with pytest.raises(elevens.InputError, match=cause):
        game.play_turn(*line.split(":"))
    assert (game.moves, game.position, game.redo()) == ((), start, None)


def test_the_stock_s_top_card_is_asked_for(cli):
    assert "stock's top card" in cli("coach", "pyramid", *FIRST.split()[:-1]).refusal


@pytest.mark.parametrize("redeals", [2, "any"])
def test_a_lost_game_ends_with_its_last_removal(redeals):
    keys = {"pyramid": 7, "goal": "layout", "redeals": redeals, "groups": GROUPS}
    table = elevens.deal(2, keys)
    game = elevens.coach(ranks([*table.layout, table.stock[0]]), table.rules)
    follow(game, table, {table.stock[0]})
    assert game.hint().best is None and not game.position.won
    assert elevens.solve(game.position).most_removed == 0


def test_the_stock_s_top_may_be_given_apart_from_a_short_layout(cli):
    told = ("--waste", "Q ??", "--stock-size", 3, "--waste-size", 4, "--redeals", 0)
    assert "--stock" in cli("coach", "pyramid", "4 A Q", *told).refusal
    assert cli("coach", "pyramid", "4 A Q", "--stock", "9 ??", *told, stdin="").status == 0


def test_a_missing_top_card_is_asked_for_alone(cli):
    cards = elevens.deal(1, "pyramid").cards
    layout, top = ranks(cards[:28]), ranks(cards[28:29])
    whole = cli("coach", "pyramid", stdin=f"{layout} {top}\n")
    assert "A on top" in whole.out
    assert cli("coach", "pyramid", stdin=f"{layout}\n{top}\n") == whole
    assert cli("coach", "pyramid", layout, stdin=f"{top}\n") == whole
    assert cli("coach", "pyramid", stdin=f"{layout}\nundo\n{layout} {top}\n") == whole
    slips = cli("coach", "pyramid", stdin=f"{layout}\n\nX\n8\n{top}\n")  # all four eights show
    assert (slips.out, slips.err.count("type it again")) == (whole.out, 3)
