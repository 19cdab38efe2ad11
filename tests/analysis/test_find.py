from collections import Counter
from fractions import Fraction

import pytest

import elevens
from elevens import check, game, game_names
from elevens.analysis import find
from elevens.analysis.grades import grade_chunk
from elevens.blind.players import player_for
from elevens.cards import encode
from elevens.cards.chunks import CardChunk, NumberChunk
from elevens.cards.numbers import LAST_NUMBER
from elevens.rules.compiled import compiled
from elevens.search.engines import engine_for
from elevens.search.slots import reference
from pile_samples import PILE_GAMES

RARE = ("eighteens-strict", "suit-elevens", "pysol-eighteens")
COMMON = [name for name in game_names() if name not in RARE + PILE_GAMES]


def takes_skill(rules):
    return compiled(rules).takes_skill


def start(rules, number):
    return elevens.deal(int(number), rules)


def escape_chance(rules, cards):
    """Ease by its definition: deal a card at a time, and try every unseen card at a close call."""

    def settled(showing, parked):
        while True:
            for group in sorted(rules.groups):
                if not Counter(group) - showing:
                    showing = showing - Counter(group)
                    break
            else:
                fits = (f for f in showing if tuple(sorted((*parked, f))) in fitting)
                if (face := next(fits, None)) is None:
                    return showing, parked
                showing, parked = showing - Counter([face]), tuple(sorted((*parked, face)))
                parked = () if parked in rules.parked_groups else parked

    fitting = rules.reserves | rules.parked_groups
    faces = [rules.face(card) for card in cards]
    showing, parked, chance = Counter(), (), Fraction(1)
    for dealt, face in enumerate(faces):
        if dealt - showing.total() - len(parked) >= rules.goal:
            break
        if dealt >= rules.slots and showing.total() == rules.slots - 1:
            after = [settled(showing + Counter([f]), parked)[0] for f in faces[dealt:]]
            chance *= Fraction(sum(each.total() < rules.slots for each in after), len(after))
        showing, parked = settled(showing + Counter([face]), parked)
    return chance


@pytest.mark.parametrize("name", [name for name in COMMON if not takes_skill(game(name))])
def test_ease_without_choices_is_the_chance_to_survive_the_close_calls(name):
    rules = game(name)
    grades = list(grade_chunk(player_for(rules), NumberChunk(0, 400)).items())[:12]
    for number, grade in grades:
        expected = escape_chance(rules, elevens.deal(number, rules).cards)
        assert grade.ease == pytest.approx(expected, abs=0.000051)
    assert any(grade.ease < 1 for _, grade in grades)


def test_parking_one_group_takes_no_skill():
    rules = game("pysol-elevens")
    assert not takes_skill(rules) and takes_skill(game("pysol-suit-elevens"))
    for number in list(grade_chunk(player_for(rules), NumberChunk(0, 30))):
        for pick in (0, -1):
            position = start(rules, number)
            while moves := position.legal_moves():
                position = position.play(moves[pick])
            assert position.won


@pytest.mark.parametrize("name", COMMON)
def test_every_grade_is_common_and_follows_ease(name):
    rules = game(name)
    grades = [found.grade for found in elevens.find(400, rules, jobs=1)]
    easy, medium = (0.95, 0.5) if takes_skill(rules) else (0.9, 0.5)
    for grade in grades:
        expected = "easy" if grade.ease >= easy else "medium" if grade.ease >= medium else "hard"
        assert 0 <= grade.ease <= 1 and grade.grade == expected
    counts = Counter(grade.grade for grade in grades)
    least = 1 if name in ("straight-fifteens", "eighteens-distinct") else 12
    assert min(counts["easy"], counts["medium"], counts["hard"]) >= least


@pytest.mark.parametrize("name", [*COMMON, "pysol-eighteens"])
def test_found_deals_replay_to_a_win(cli, name):
    rules = game(name)
    deals = cli("find", "-g", name, "--count", 4, "--solution", "--json").objects
    assert len(deals) == 4
    for deal in deals:
        position = start(rules, deal["deal"])
        assert deal["cards"] == list(map(str, position.cards))
        assert check(position, [" ".join(move) for move in deal["moves"]]).won


def test_no_winnable_deal_is_passed_over(cli):
    found = [deal["deal"] for deal in cli("find", "--from", 100, "--count", 5, "--json").objects]
    numbers = range(100, int(found[-1]) + 1)
    assert found == [str(n) for n in numbers if reference.winnable(start(game(), n))]


def test_a_list_names_a_start_that_is_not_the_default(cli):
    lines = cli("find", "-g", "eighteens", "--count", 1, "--from", 0, "--numbers").out.splitlines()
    assert (lines[0], lines[-1]) == (
        "# elevens find -g eighteens --count 1 --from 0 --numbers",
        "0",
    )
    assert cli("find", "-g", "eighteens", "--count", 1, "--json").json["deal"] == "1"


def test_a_grade_or_fairness_only_filters(cli):
    arguments = ("find", "-g", "eighteens", "--json", "--count")
    deals = cli(*arguments, 150).objects
    hard = [deal for deal in deals if deal["grade"] == "hard"]
    assert cli(*arguments, len(hard), "--grade", "Hard").objects == hard
    positions = [start(game("eighteens"), deal["deal"]) for deal in hard]
    fair = [
        deal
        for deal, at in zip(hard, positions, strict=True)
        if check(at, player_for(at.rules).moves(at)).won
    ]
    assert 0 < len(fair) < len(hard)
    assert cli(*arguments, len(fair), "--grade", "hard", "--fair").objects == fair


@pytest.mark.parametrize("more", ["--count 700", "--hardest --max-deals 30000"])
def test_the_same_bytes_on_any_threads_and_vector_form(cli, monkeypatch, more):
    arguments = ("find", "-g", "fifteens", *more.split())
    one = cli(*arguments, "-j", 1)
    monkeypatch.setenv("ELEVENS_VECTOR", "portable")
    monkeypatch.setattr("elevens.running.executors._SECONDS_ON_A_THREAD", 0.003)
    assert one.status == 0 and cli(*arguments, "-j", 4) == one


def test_a_grade_depends_on_the_cards_alone():
    rules = game("fifteens")
    cards = b"".join(encode(elevens.deal(number, rules).cards) for number in (2, 1, 0))
    by_number = grade_chunk(player_for(rules), NumberChunk(0, 3))
    chunk = CardChunk(["c", "b", "a"], cards, errors={1: "unreadable"})
    assert grade_chunk(player_for(rules), chunk) == {0: by_number[2], 2: by_number[0]}


def test_the_hardest_are_those_of_most_nodes(cli):
    rules = game("fifteens")
    searches = [
        (engine_for(rules).classify(NumberChunk(n, 1), from_the_start=True), n)
        for n in range(500, 2500)
    ]
    expected = sorted((-s.nodes, n) for s, n in searches if s.verdicts == b"\1")[:10]
    deals = cli("find", "-g", "fifteens", "--hardest", "--from", 500, "--max-deals", 2000, "--json")
    assert [(-deal["nodes"], int(deal["deal"])) for deal in deals.objects] == expected


def test_a_game_that_is_never_won_stops_at_once(cli):
    outcome = cli("find", "-g", "eighteens-strict")
    assert (outcome.status, outcome.out) == (1, "")
    assert "at most 36" in outcome.err


def test_a_game_that_is_hardly_won_stops(cli, monkeypatch):
    monkeypatch.setattr(find, "PATIENCE", 50_000)
    outcome = cli("find", "-g", "suit-elevens", "--slots", 4)
    assert (outcome.status, outcome.out) == (3, "")
    assert "found 0 of the 10 deals" in outcome.err and "--max-deals" in outcome.err
    outcome = cli("find", "-g", "suit-elevens", "--max-deals", 1_000_000, "--json")
    assert (outcome.status, len(outcome.objects)) == (3, 9)  # wins.csv


def test_the_deal_numbers_run_out(cli):
    outcome = cli("find", "-g", "straight-fifteens", "--from", LAST_NUMBER - 1, "--json")
    assert [int(deal["deal"]) for deal in outcome.objects] == [LAST_NUMBER - 1, LAST_NUMBER]
    assert outcome.status == 3


def test_undecided_deals_are_passed_over_and_told(cli):
    outcome = cli("find", "-g", "fifteens", "--max-nodes", 1, "--max-deals", 100)
    assert outcome.out == "" and "undecided" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--grade tough", "easy, medium or hard"),
        ("--count 0", "--count"),
        ("--from -1", "deal numbers run from 0"),
        ("--hardest", "no choices"),
        ("-g fifteens --hardest --fair", "cannot"),
        ("--numbers --json", "cannot be combined"),
    ],
)
def test_refusals(cli, arguments, words):
    assert words in cli("find", *arguments.split()).refusal
