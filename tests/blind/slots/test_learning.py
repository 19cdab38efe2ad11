"""Learning a network for a house rule."""

from pathlib import Path

import pytest

import elevens
from elevens.blind.slots import chances
from elevens.blind.slots._players import blind_wins
from elevens.blind.slots.best.plan import plan_for
from elevens.blind.slots.best.sweep import best_chance, best_chances
from elevens.blind.slots.learning import teaching
from elevens.blind.slots.learning.self_play import self_taught
from elevens.blind.slots.policies import learned_path
from elevens.blind.slots.views import view_after
from elevens.cards.chunks import NumberChunk
from elevens.rules.rule_file import parse_rules
from elevens.search.slots.engine import kind_rows

HOUSE = """title = "Tens and Fours"
slots = 7
ranks = "A-5 Q K"
[[groups]]
sum = 10
count = "2+"
ranks = "A-5"
[[groups]]
of_a_kind = 4
ranks = "Q K"
"""


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(teaching, "_MEASURED", 300)


def test_a_house_rule_is_taught_exact_chances_and_its_hints_use_them(cli, tmp_path, monkeypatch):
    rules, file = parse_rules(HOUSE), tmp_path / "house.toml"
    file.write_text(HOUSE)
    learned = cli("learn", "-g", file, "--deals", 3000, "--json").json
    assert learned["exact"]
    assert Path(learned["path"]).parent == tmp_path / "elevens" / "weights"
    assert Path(learned["path"]).name.startswith("house-")
    assert learned["won"] > learned["won_before"]
    assert learned["won"] / learned["trial_deals"] > best_chance(plan_for(rules)) - 0.015

    monkeypatch.setattr(chances.Adviser, "_estimated", None)  # so a playout would fail
    advice = elevens.hint("A 2 3 4 5 5 K", rules)
    views = [view_after(advice.position, each.move) for each in advice.moves]
    truth = best_chances(plan_for(rules), [bytes(view.showing + view.unseen) for view in views])
    assert not advice.moves[0].exact
    assert [each.win_chance for each in advice.moves] == pytest.approx(list(truth), abs=0.02)


def test_the_same_arguments_give_the_same_file():
    rules = parse_rules(HOUSE)
    first, again = (elevens.learn(rules, deals=1000, jobs=n).path.read_bytes() for n in (1, 2))
    assert first == again


def test_self_play_is_repeatable_and_a_weaker_network_is_not_kept():
    rules = elevens.game("pysol-suit-elevens")
    weights = [self_taught(rules, 400, seed).weights for seed in (7, 7, 8)]
    assert weights[0] == weights[1] != weights[2]
    few = elevens.learn(elevens.game("fifteens", slots=15, decks=2), deals=1000)
    assert not few.exact
    assert few.won < few.won_before  # so few games teach less than the formula knows
    assert few.path is None
    assert not learned_path(few.rules).exists()


def test_self_play_improves_play():
    rules = elevens.game("eighteens")
    rows = kind_rows(rules, NumberChunk(1, 4000))
    before, after = (sum(blind_wins(self_taught(rules, n, 1), rows)) for n in (0, 15_000))
    assert after > before + 100


@pytest.mark.parametrize(
    "text", ["", "format = 2\nunits = [7, 7]\nweights = 'AAAA'", "format = 1\nweights = 'AAAA'"]
)
def test_a_damaged_network_is_named_and_learning_mends_it(text, cli, tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    path = learned_path(parse_rules(HOUSE))
    path.parent.mkdir(parents=True)
    path.write_text(text)
    hint = ("hint", "-g", tmp_path / "house.toml", "A 2 3 4 5 5 K")
    assert f"{path}: this network is damaged" in cli(*hint).refusal
    if not text:
        assert f"Kept in {path}" in cli("learn", "-g", tmp_path / "house.toml", "--deals", 1000).out
        assert cli(*hint).status == 0


def test_a_game_with_every_card_in_sight_has_nothing_to_teach():
    rules = parse_rules('slots = 12\nranks = "A-3"\n[[groups]]\nsum = 6\ncount = "2+"')
    with pytest.raises(elevens.InputError, match="leaves nothing to chance"):
        elevens.learn(rules, deals=1000)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-g elevens", "choices do not matter"),
        ("-g eighteens-strict", "can never be won"),
        ("-g pyramid", "has piles"),
        ("-g fifteens", "comes with a network"),
        ("-g pysol-suit-elevens --exact", "out of reach"),
        ("-g eighteens --slots 9 --deals 5", "--deals must be from 1,000"),
        ("-g eighteens --slots 9 --seed -1", "--seed must be from 0"),
    ],
)
def test_what_cannot_be_learned_is_refused(words, cause, cli):
    assert cause in cli("learn", *words.split()).refusal
