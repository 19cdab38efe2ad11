"""The comments that tell tools/break_shortcuts.py how to break each shortcut."""

import ast

import pytest
from tools.break_shortcuts import PROJECT, all_breaks, breaks_in
from tools.break_shortcuts import tests_for as suite_for

# Take a name off this list only when its shortcut has gone from the code.
NAMES = [
    "merging kinds",
    "free groups",
    "too few escorts",
    "dropping groups",
    "the lattice",
    "no counting when covering",
    "dropped groups only for a win",
    "the remainder index",
    "when there is a pace",
    "when remainders must divide",
    "allowed moves",
    "blind: growing remainders",
    "the pace",
    "the fold's blockage",
    "the fold's gates",
    "winning once all shows",
    "forgetting the last deal",
    "an index of positions",
    "the ceiling",
    "what an escort is worth",
    "the worth shown",
    "the fewest left",
    "the fewest moves left",
    "fewest: nothing is free when covering",
    "greedy: a deal with no move",
    "greedy: passing a gate",
    "greedy: the last remainder",
    "greedy: the pace",
    "greedy: the pace, where cards stay",
    "the sweep: moves of several sizes",
    "the sweep: what has shown",
    "outwards: what showed at the start",
    "outwards: every crossing",
    "outwards: the way back",
    "outwards: a whole index",
    "whole keys",
    "clearing the table",
    "the safe depth",
    "closing up",
    "the shared first product",
    "rounding counts down",
    "blind: a sure win",
    "blind: remainders not counted",
    "blind: free moves first",
    "blind: a certain move",
    "blind: whole keys",
    "blind: hopeless views",
    "blind: the sweep's shape",
    "blind: all in sight",
    "best blind: like cases",
    "best blind: every card must leave",
    "best blind: the lowest layer",
    "blind: equal heaps",
    "blind: the last pair",
    "blind: the endgame's bound",
    "blind: a waste that stays",
    "piles: free cards",
    "piles: which ranks have plans",
    "piles: the shortest run",
    "piles: crowded ranks",
    "piles: pairs that block",
    "piles: doomed cards",
    "piles: good plans",
    "piles: ruling out a pair",
    "piles: the earliest time",
    "piles: a forced card",
    "piles: free cards in the talon",
    "piles: the last pass",
    "piles: no hindsight",
    "piles: the last cancelling",
    "piles: whole keys",
    "piles: draws of one card",
    "piles: by threes, sooner may hurt",
    "piles: free cards outside the goal",
    "piles: a pair outside the goal",
    "piles: the cards between two tops",
    "piles: a win ends the challenge",
    "piles: the last move can wait",
    "piles: pairs to spare",
    "piles: the waste of the last pass",
    "piles: by threes, the cursor in the key",
    "piles: no digging without end",
    "piles: overlap in a plan",
    "piles: once round by threes",
    "piles: pricing plans",
    "piles: two at a time",
    "piles: the time in the key",
    "piles: once round",
    "piles: not drawing a free card",
    "piles: when partners decide",
    "piles: when to choose what stays",
    "piles: what a card needs",
    "piles: a failed guess",
    "piles: a needed card is stuck",
    "piles: only needed cards are joined",
    "piles: a cycle of pairs",
    "piles: overlap in a pairing",
    "piles: partners that are not needed",
    "piles: a partner that has opened",
    "piles: sets tried before",
    "piles: cards that must go",
    "piles: a family with no plan",
    "piles: cards outside the goal may stay",
]


def test_every_break_still_applies_and_none_is_lost():
    breaks = all_breaks(PROJECT)
    assert sorted(each.name for each in breaks) == sorted(NAMES)
    for each in breaks:
        if each.path.suffix == ".py":  # any test would notice a fault of syntax
            ast.parse(each.broken_text)


def test_the_tests_that_a_break_is_put_to_are_there():
    paths = {path.removeprefix("--ignore=") for name in NAMES for path in suite_for(name)}
    assert [path for path in paths if not (PROJECT / path).exists()] == []


@pytest.mark.parametrize(
    "comment",
    [
        "# Break (the bound): `a < b` -> `a <= b`\n",
        "// Break (the bound): `a < b` -> `a <= b`\n",
        "  # Break (the bound):\n  #   `a < b`\n  #   -> `a <= b`\n  # Why a < b.\n",
    ],
)
def test_a_break_changes_the_next_line_of_code_alone(comment, tmp_path):
    path = tmp_path / "source"
    path.write_text(f"x = a < b\n{comment}y = a < b\nz = a < b\n")
    (found,) = breaks_in(path)
    assert found.name == "the bound"
    assert found.broken_text == f"x = a < b\n{comment}y = a <= b\nz = a < b\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Break (x): `a` -> `b`\nc = 1\na = 2\n", "must change, once"),
        ("# Break (x): `a` -> `b`\na = a\n", "must change, once"),
        ("# Break (x): `a` -> `a`\na = 1\n", "must change, once"),
        ("# Break (x): a to b\na = 1\n", "write it as"),
    ],
)
def test_a_stale_or_ill_formed_comment_is_refused(text, cause, tmp_path):
    path = tmp_path / "source"
    path.write_text(f"\n{text}")
    with pytest.raises(ValueError, match=f"source:2: .*{cause}"):
        breaks_in(path)
