"""Hints, checks and reviews of games known only by the cards seen, and the reasons for advice."""

import random
import re
from collections import Counter
from contextlib import nullcontext
from itertools import combinations

import pytest

import elevens
from elevens import Cause
from elevens.search.slots import reference
from samples import DEAL_D, cards_of, spell

DEAL = DEAL_D.split()
TOTAL = 10
SMALL = elevens.game({"slots": 5, "ranks": "A-5", "groups": [{"sum": TOTAL, "count": "2+"}]})


@pytest.mark.parametrize("rest", [[], ["??"], ["??"] * 39, ["??", *DEAL[14:20]]])
def test_the_start_of_a_deal_serves_hint_check_and_review(cli, rest):
    seen, moves = " ".join([*DEAL[:13], *rest]), "TC AS, TS AD"
    assert cli("check", seen, moves, "--json").json == cli("check", DEAL_D, moves, "--json").json
    advice = cli("hint", "--deal", seen, "--after", moves, "--json").json
    assert advice == cli("hint", "--deal", DEAL_D, "--after", moves, "--no-peek", "--json").json
    review = cli("review", seen, moves, "--json")
    assert (review.status, review.json["winnable"], review.json["costs"]) == (0, None, [0, 0])
    assert "`elevens hint`" in cli("solve", seen).refusal


def test_only_the_last_move_may_turn_up_unknown_cards(cli, tmp_path):
    layout = " ".join(DEAL[:9])
    shown = cli("check", layout, "TC AS").out
    assert "1: ??   2: 4♠   3: ??" in shown
    assert "came up last are not known" in shown
    assert (
        "move 2: the last move turned up 2 unknown" in cli("check", layout, "TC AS, 4S 7C").refusal
    )
    assert "turned up 2 unknown" in cli("hint", "--deal", layout, "--after", "TC AS").refusal
    assert cli("review", layout, "TC AS", "--html", tmp_path / "a.html").status == 0


def test_an_unknown_stock_is_never_solved_or_peeked_at(cli):
    position = elevens.deal(DEAL[:30], partial=True)
    for call in (elevens.solve, elevens.grade, elevens.play):
        with pytest.raises(elevens.DealError, match="22 unknown cards"):
            call(position)
    assert elevens.summary(position).invalid == 1
    with pytest.raises(elevens.InputError, match="no peeking"):
        elevens.hint(position, peek=True)
    parts = ("--layout", " ".join(DEAL[:9]), "--stock", "3S" + " ??" * 42)
    assert "42 unknown cards" in cli("solve", *parts).refusal
    assert not cli("hint", *parts, "--json").json["peeks"]


def test_a_deal_that_lacks_one_card_is_refused_unless_it_says_so(cli):
    assert "4C is missing" in cli("check", " ".join(DEAL[:51]), "TC AS").refusal
    assert not cli("check", " ".join([*DEAL[:51], "??"]), "TC AS").err
    assert "appears twice" in cli("check", " ".join([*DEAL[:12], "TC"]), "TC AS").refusal


def plain_chance(position, layout=None, unseen=None):
    """The chance with best blind play, by trying every move and every card, in the SMALL game."""
    if layout is None:
        layout = tuple(sorted(card.rank for card in position.layout if card))
        unseen = tuple(sorted(card.rank for card in position.stock))
    if (layout, unseen) not in KNOWN:
        if unseen and len(layout) < SMALL.slots:
            draws = [(at, tuple(sorted((*layout, rank)))) for at, rank in enumerate(unseen)]
            chances = [plain_chance(None, now, unseen[:at] + unseen[at + 1 :]) for at, now in draws]
            chance = sum(chances) / len(unseen)
        else:
            groups = {g for n in range(2, 6) for g in combinations(layout, n) if sum(g) == TOTAL}
            rests = (tuple(sorted((Counter(layout) - Counter(g)).elements())) for g in groups)
            chance = max((plain_chance(None, rest, unseen) for rest in rests), default=not layout)
        KNOWN[layout, unseen] = chance
    return KNOWN[layout, unseen]


KNOWN = {}


def chance_after(position, move):
    layout = [card for slot, card in enumerate(position.layout) if card and slot not in move.slots]
    ranks = (tuple(sorted(card.rank for card in cards)) for cards in (layout, position.stock))
    return plain_chance(None, *ranks)


def random_game(start, seed):
    session, chooser = elevens.play(start), random.Random(seed)
    while not session.is_over:
        yield session.position, session.play(chooser.choice(session.position.legal_moves()))


def test_costs_are_those_of_a_plain_search_and_tell_mistakes_from_bad_luck():
    causes = Counter()
    for number in range(60):
        start = elevens.deal(number, SMALL)
        turns = list(random_game(start, number))
        end = turns[-1][0].play(turns[-1][1]) if turns else start
        if not end.stock:
            continue
        seen = start.cards[: -len(end.stock)]
        with pytest.warns() if len(end.stock) <= 3 else nullcontext():
            review = elevens.review(seen, [move for _, move in turns], SMALL)
        costs = [plain_chance(before) - chance_after(before, move) for before, move in turns]
        assert review.costs == pytest.approx(costs, abs=1e-5)
        if max(costs, default=0) > 0.011:
            assert review.cause is Cause.MISTAKE
        elif max(costs, default=0) < 1e-9:
            assert review.cause is Cause.BAD_LUCK
        causes[review.cause] += 1
    assert causes[Cause.MISTAKE]
    assert causes[Cause.BAD_LUCK]


def test_every_reason_is_true_of_its_position():
    told = Counter()
    for number in range(40):
        for position, _ in random_game(elevens.deal(number, SMALL), number):
            advice = elevens.hint(position)
            told[check_reason(position, advice.best, advice.reason)] += 1
    assert {"forced", "any move", "strands", "frees", "uses"} <= set(told)


def check_reason(position, best, reason):
    """Check the claim without the code that made it, and return its kind."""
    others = [move for move in position.legal_moves() if move != best]
    chances = [chance_after(position, move) for move in (best, *others)]
    assert chances[0] == pytest.approx(max(chances), abs=1e-5)
    if "forced" in reason:
        assert not others
    elif "any move" in reason:
        assert max(chances) - min(chances) < 1e-5
    elif "no move" in reason:
        assert not reference.winnable(position)
        assert max(chances) == 0
    elif match := re.fullmatch(r"(.*) (strands|leaves) (.*)", reason):
        rival = others[0] if match[1] == "the other move" else position.move(cards_of(match[1]))
        assert chance_after(position, rival) == 0 < chances[0], spell(position.cards)
        left = Counter(card.rank for card in position.play(rival).cards)
        usable = {c.rank for g in SMALL.groups if Counter(c.rank for c in g) <= left for c in g}
        named = {RANK_WORDS.index(word) + 1 for word in re.findall(NAMED_RANK, match[3])}
        assert match[2] == "leaves" or named == set(left) - usable
    elif "frees" in reason:
        assert all(len(move.cards) < len(best.cards) for move in others)
    elif "uses" in reason:
        fits = Counter(rank for group in SMALL.groups for rank in {card.rank for card in group})
        rank = RANK_WORDS.index(reason.split()[3].rstrip(",")) + 1
        assert rank in [card.rank for card in best.cards]
        assert fits[rank] == min(fits[card.rank] for move in (best, *others) for card in move.cards)
    elif "as good as" in reason:
        assert sorted(chances)[-2] == pytest.approx(chances[0], abs=1e-5)
    else:
        assert reason == "it has the best chance"
    return next((kind for kind in KINDS if kind in reason), "other")


KINDS = ("forced", "any move", "no move", "strands", "frees", "uses", "best")
RANK_WORDS = ("ace", "two", "three", "four", "five")
NAMED_RANK = r"(?:an?|two|three|four) (ace|two|three|four|five)s?\b"


def test_a_lost_position_is_said_to_be_so():
    assert elevens.hint("A 2 3 3 9 9 9 9", "fifteens").reason == "no move can win any more"


def test_a_group_whose_cards_have_no_other_use_costs_nothing():
    advice = elevens.hint("K K K K 7 8 6 9", "fifteens")
    assert advice.reason == "any move will do, since all have the same chance"
    advice = elevens.hint("K K K K A 5 6 7 8 9 9", "fifteens")
    assert (str(advice.best), advice.reason[:16]) == ("K K K K", "it costs nothing")
