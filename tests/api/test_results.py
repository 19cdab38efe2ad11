"""Every result is a plain frozen dataclass, whose fields hold its question and its answer."""

import dataclasses
import inspect
import pickle
from pathlib import Path

import pytest

import elevens

ENDING = "A 5 6 7 8 9 9"
HAND = "8D AH KH 8C QD JC KD 7D 6S TC TS"
LOG = Path(__file__).parents[2] / "data/lab/student-2.txt"
TINY = {"slots": 4, "ranks": "A-4", "groups": [{"sum": 5, "count": "2-3"}]}
FIFTEENS = ("fifteens", "straight-fifteens")

# For each kind of result: a call, and two questions for it. Where it can be done, the two have one
# answer, so that only the question tells the results apart. Deals 1 and 2 are both lost.
CASES = {
    "Solution": (lambda deal: elevens.solve(deal, verdict_only=True), 1, 2),
    "Solution, blind": (lambda blind: elevens.solve(12, blind=blind), True, False),
    "Replay": (lambda deal: elevens.check(deal, []), 1, 2),
    "CheckedLevel": (
        lambda deal: next(elevens.check_levels(elevens.Text(f"deal,moves\n{deal},K"))),
        1,
        2,
    ),
    "Hint": (lambda peek: elevens.hint(elevens.deal(12), peek=peek), True, False),
    "RatedMove": (lambda at: elevens.hint(ENDING, "fifteens").moves[at], 0, 1),
    "Review": (lambda deal: elevens.review(deal, []), 12, 13),
    "Review, lost": (
        lambda moves: elevens.review(f"layout: {ENDING}", moves, "fifteens"),
        ["A 6 8"],
        [],
    ),
    "BatchRow": (lambda game: next(elevens.batch(1, game, verdict_only=True)), *FIFTEENS),
    "BatchRow, graded": (lambda grade: next(elevens.batch(12, grade=grade)), True, False),
    "Summary": (lambda game: elevens.summary(1, game), *FIFTEENS),
    "Grade": (elevens.grade, 12, 13),
    "Found": (lambda solution: next(elevens.find(1, solution=solution)), True, False),
    "Odds": (lambda game: elevens.odds(game, deals=5), *FIFTEENS),
    "Estimate": (lambda deals: elevens.odds("fifteens", deals=deals).win, 5, 6),
    "Observation": (lambda game: elevens.odds(game, observed="5/9").observed[0], "nines", "tens"),
    "CheckedGame": (
        lambda name: next(iter(elevens.check_logs(elevens.Text(LOG.read_bytes(), name)))),
        "a.txt",
        "b.txt",
    ),
    "HandIn": (lambda count: next(elevens.hand_ins(count)), "Ann: 5/9", "Bob: 5/9"),
    "ClassReport": (lambda game: elevens.class_report(elevens.hand_ins(LOG), game), None, "tens"),
    "Student": (
        lambda count: elevens.class_report(elevens.hand_ins(count)).students[0],
        "Ann: 5/9",
        "Bob: 5/9",
    ),
    "BatchPart": (lambda game: next(elevens.batch_parts(1, game)), *FIFTEENS),
    "Learned": (lambda seed: elevens.learn(TINY, deals=1000, seed=seed), 1, 2),
    "DuelResult": (lambda deal: elevens.duel([deal, deal]), 12, 13),
    "ElevenSolution": (lambda deal: elevens.solve_eleven(deal, 2), 1, 2),
    "OnzeHand": (lambda any_suit: elevens.onze_hand(HAND, 1, any_suit=any_suit), True, False),
    "OnzeCount": (lambda cards: elevens.onze_score(cards, "7C 7D 7H"), "9D", "9C"),
    "Loss": (
        lambda order: elevens.review(f"layout: {order}", ["A 6 8"], "fifteens").loss,
        ENDING,
        ENDING[::-1],
    ),
    "DuelOdds": (lambda players: elevens.duel_odds("nines", players), 2, 3),
    "ElevenHint": (elevens.eleven_hint, "4 4", "5 5"),
    "ElevenOdds": (lambda first: elevens.eleven_odds(deals=1, first=first), 1, 2),
    "ElevenUpOdds": (lambda over: elevens.dice_odds(elevens.dice_rules(), over=over), [5], [6]),
    "PaschenOdds": (lambda n: elevens.dice_odds(elevens.dice_rules(dice=3, stake=n)), 4, 5),
    "DiceSummary": (
        lambda seed: elevens.dice_summary(elevens.dice_game(elevens.dice_rules(), seed=seed), 2),
        1,
        2,
    ),
    "ContractOdds": (lambda first: elevens.onze_odds(7, deals=1, first=first)[0], 1, 2),
    "OnzeSummary": (lambda deal: elevens.onze_summary(elevens.onze_game(deal, 3), 1), 1, 2),
}
# What callers give, or play with, or find inside a result.
NO_RESULTS = {
    *("Card", "Move", "Position", "Rules", "Session", "Cause", "Outlook", "Finding"),
    *("GameChoice", "Limits", "ReadOptions", "Text"),
    *("Duel", "ElevenMatch", "Turn", "DiceGame", "DiceRules", "DiceAction", "Throw", "SeatTally"),
    *("OnzeGame", "OnzeAction", "Round", "SeatView", "Contract", "Meld"),
    *("DiceSetting", "OnzeSetting", "OnzeSession", "OnzeStep", "Company"),
}
# These have no JSON of their own: it is in that of the result that they are a part of.
PARTS_OF_OTHERS = {"Estimate", "Loss", "HandIn", "BatchPart"}


@pytest.fixture(scope="module", params=CASES)
def case(request, tmp_path_factory):
    """A kind's name, a result, that result again, and the result of the other question."""
    ask, question, other = CASES[request.param]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        result = ask(question)
        # To learn again would be to meet the network that was just kept.
        again = dataclasses.replace(result) if request.param == "Learned" else ask(question)
        return request.param.partition(",")[0], result, again, ask(other)


def test_every_public_class_of_result_has_a_case():
    classes = {name for name in elevens.__all__ if inspect.isclass(getattr(elevens, name))}
    errors = {name for name in classes if issubclass(getattr(elevens, name), Exception)}
    assert classes - errors - NO_RESULTS <= set(CASES)


def test_results_are_equal_just_when_their_questions_are(case):
    name, result, again, other = case
    assert isinstance(result, getattr(elevens, name))
    assert result == again
    assert result != other


def test_a_result_is_frozen(case):
    _, result, _, _ = case
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(dataclasses.replace(result), dataclasses.fields(result)[0].name, None)


def rebuilt(result):
    """From the fields that `asdict` names, and nothing else."""
    return type(result)(**{name: getattr(result, name) for name in dataclasses.asdict(result)})


def pickled(result):
    return pickle.loads(pickle.dumps(result))


@pytest.mark.parametrize("copy_of", [dataclasses.replace, rebuilt, pickled])
def test_a_copy_is_whole(case, copy_of):
    name, result, _, _ = case
    copy = copy_of(result)
    assert copy == result
    if name not in PARTS_OF_OTHERS:
        assert copy.to_dict() == result.to_dict()


def test_a_replaced_field_shows_in_the_json_and_the_rest_stays():
    solution = elevens.solve(12)
    changed = dataclasses.replace(solution, most_removed=7)
    assert changed.to_dict() == solution.to_dict() | {"most_removed": 7}
