"""Limits give "undecided", never a wrong answer; memory is bounded; threads do not interfere."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from elevens.cards.chunks import CardChunk, NumberChunk
from elevens.playing.replay import check
from elevens.rules.rule_file import parse_rules
from elevens.running.threads import stop_on
from elevens.search.piles import engine
from elevens.search.results import LOST, NOT_KNOWN, UNDECIDED, Limits
from engines import classify, solve
from pile_samples import PILE_GAMES, dealt, pile_game

DEALS = NumberChunk(1, 20)


@pytest.mark.parametrize("name", PILE_GAMES)
@pytest.mark.parametrize("limits", [Limits(1), Limits(12), Limits(max_seconds=1e-9)], ids=repr)
def test_a_limit_leaves_deals_undecided_and_changes_no_answer(name, limits):
    whole = classify(pile_game(name), DEALS, most_removed=True)
    cut = classify(pile_game(name), DEALS, limits, most_removed=True)
    assert UNDECIDED in cut.verdicts
    assert UNDECIDED not in whole.verdicts
    assert all(a in (b, UNDECIDED) for a, b in zip(cut.verdicts, whole.verdicts, strict=True))
    pairs = zip(cut.most_removed, whole.most_removed, strict=True)
    assert all(a in (b, NOT_KNOWN) for a, b in pairs)


def test_a_limit_on_the_fewest_moves_keeps_the_win_and_says_so():
    position = dealt(pile_game("pyramid"), 1)
    cut = solve(position, Limits(solve(position).nodes), shortest=True)
    assert (cut.winnable, cut.shortest) == (True, False)
    assert check(position, cut.moves).won


def test_a_limit_on_the_most_removed_keeps_the_verdict_and_a_line():
    position = dealt(pile_game("pyramid"), 2)
    cut = solve(position, Limits(solve(position, verdict_only=True).nodes + 3))
    assert (cut.winnable, cut.most_removed) == (False, None)
    assert cut.moves and check(position, cut.moves).legal


def test_the_hardest_deal_of_a_chunk_is_the_hardest_alone():
    rules = pile_game("giza")
    alone = [classify(rules, NumberChunk(n, 1), most_removed=True).nodes for n in DEALS.ids]
    together = classify(rules, DEALS, most_removed=True)
    assert together.nodes == sum(alone)
    assert (together.hardest, together.most_nodes) == (alone.index(max(alone)), max(alone))


def test_a_full_table_repeats_work_but_changes_no_answer(monkeypatch):
    def answers():
        found = classify(pile_game("pyramid-strict"), DEALS, most_removed=True)
        shortest = solve(dealt(pile_game("pyramid"), 1), shortest=True)
        return found.nodes, (found.verdicts, found.most_removed, len(shortest.moves))

    roomy_nodes, roomy = answers()
    monkeypatch.setattr(engine, "TABLE_BYTES", 8192)
    cramped_nodes, cramped = answers()
    assert cramped_nodes > roomy_nodes
    assert cramped == roomy


def test_too_few_partners_lose_without_a_search():
    """Every rank but the ace pairs only with an ace."""
    groups = "".join(f'[[groups]]\nexactly = "A {rank}"\n' for rank in "23456789TJQK")
    found = classify(parse_rules(f"pyramid = 7\n{groups}"), DEALS)
    assert (set(found.verdicts), found.nodes) == ({LOST}, 0)


def test_a_long_search_notices_that_it_is_no_longer_wanted():
    stop = threading.Event()
    stop.set()
    with ThreadPoolExecutor(1, initializer=stop_on, initargs=(stop,)) as pool:
        search = pool.submit(classify, pile_game("pyramid-strict"), NumberChunk(1, 100_000))
    assert type(search.exception()).__name__ == "_AbandonedError"


def test_threads_get_the_answers_of_one():
    def work(name):
        return classify(pile_game(name), DEALS, most_removed=True)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, PILE_GAMES * 2)) == list(map(work, PILE_GAMES)) * 2


def test_a_chunk_that_is_no_deck_is_refused():
    with pytest.raises(ValueError, match="does not hold whole decks"):
        classify(pile_game("giza"), CardChunk(["aces"], bytes(52)))
