"""Limits give "undecided", never a wrong verdict; memory is bounded; threads do not interfere."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from elevens.basics.errors import InputError
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.running.threads import stop_on
from elevens.search.results import NOT_KNOWN, UNDECIDED, Limits
from elevens.search.slots import engine
from engines import classify

DEALS = NumberChunk(1, 400)
GAMES = [game("fifteens"), game("eighteens"), game("fifteens", decks=2), game("pysol-suit-elevens")]


@pytest.mark.parametrize("rules", GAMES, ids=repr)
@pytest.mark.parametrize("limits", [Limits(1), Limits(8), Limits(max_seconds=1e-9)], ids=repr)
def test_a_limit_leaves_deals_undecided_and_changes_no_answer(rules, limits):
    whole = classify(rules, DEALS, most_removed=True)
    cut = classify(rules, DEALS, limits, most_removed=True)
    assert UNDECIDED in cut.verdicts
    assert UNDECIDED not in whole.verdicts
    assert all(a in (b, UNDECIDED) for a, b in zip(cut.verdicts, whole.verdicts, strict=True))
    pairs = zip(cut.most_removed, whole.most_removed, strict=True)
    assert all(a in (b, NOT_KNOWN) for a, b in pairs)


def test_a_deal_is_undecided_or_not_whatever_came_before_it():
    rules, limits = game("fifteens"), Limits(9)
    alone = b"".join(classify(rules, NumberChunk(n, 1), limits).verdicts for n in range(1, 401))
    assert classify(rules, DEALS, limits).verdicts == alone


def test_the_hardest_deal_of_a_chunk_is_the_hardest_alone():
    rules = game("eighteens")
    alone = [classify(rules, NumberChunk(n, 1)).nodes for n in range(1, 401)]
    together = classify(rules, DEALS)
    assert (together.hardest, together.most_nodes) == (alone.index(max(alone)), max(alone))


def test_a_full_table_repeats_work_but_changes_no_answer(monkeypatch):
    rules = game("eighteens", slots=10)
    roomy = classify(rules, NumberChunk(1, 200), most_removed=True)
    monkeypatch.setattr(engine, "TABLE_BYTES", 4096)
    cramped = classify(rules, NumberChunk(1, 200), most_removed=True)
    assert cramped.nodes > roomy.nodes
    assert (cramped.verdicts, cramped.most_removed) == (roomy.verdicts, roomy.most_removed)


def test_a_long_search_notices_that_it_is_no_longer_wanted():
    stop = threading.Event()
    stop.set()
    endless = game("eighteens-strict", decks=2, slots=40)
    with ThreadPoolExecutor(1, initializer=stop_on, initargs=(stop,)) as pool:
        search = pool.submit(classify, endless, NumberChunk(1, 50), most_removed=True)
    assert type(search.exception()).__name__ == "_AbandonedError"


def test_threads_get_the_answers_of_one():
    def work(rules):
        return classify(rules, DEALS, most_removed=True)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, GAMES * 4)) == list(map(work, GAMES)) * 4


@pytest.mark.parametrize("wrong", [{"max_nodes": 0}, {"max_seconds": 0}, {"max_seconds": -1}])
def test_senseless_limits_are_refused(wrong):
    with pytest.raises(InputError, match="limit must be"):
        Limits(**wrong)


def test_an_unknown_vector_form_is_refused(monkeypatch):
    monkeypatch.setenv("ELEVENS_VECTOR", "mmx")
    with pytest.raises(InputError, match=r"'mmx', but this processor runs .*portable"):
        classify(game(), DEALS)
