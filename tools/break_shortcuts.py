"""Break each shortcut in turn, and see a test fail: python -m tools.break_shortcuts

It works on a copy of the project, and needs Cython and the test tools. The node counts are left
out of the tests that it runs, so that only a wrong answer counts as noticing.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parent.parent
# The quickest first, since a run stops at its first failure. The pinned counts of nodes are left
# out: they notice any change, sound or not.
SEARCH_TESTS = (
    "tests/rules",
    "tests/search",
    "tests/test_position.py",
    "--ignore=tests/search/test_signature.py",
    "--ignore=tests/search/piles",
)
BLIND_TESTS = ("tests/blind",)
PILE_TESTS = ("tests/search/piles",)

BREAKS = {  # shortcut: file under solver/elevens, sound text, unsound text
    "merging kinds": (
        "rules/kinds.py",
        "stands_in(a, b, groups) and stands_in(b, a, groups)",
        "stands_in(a, b, groups)",
    ),
    "free groups": ("rules/kinds.py", "if all(uses[kind] == 1", "if any(uses[kind] == 1"),
    "too few escorts": (
        "rules/balance.py",
        "counts) < 0:\n            return None",
        "counts) <= 0:\n            return None",
    ),
    "dropping groups": ("rules/balance.py", "if escort.spare(counts) == 0:", "if True:"),
    "the lattice": ("rules/balance.py", "times := left[kind] // row[kind]", "times := left[kind]"),
    "no counting when covering": (
        "rules/compiled.py",
        "    if rules.cover:  #",
        "    if False:  #",
    ),
    "dropped groups only for a win": (
        "search/engine.py",
        "Searcher(for_a_win, _lookups(compiled_for_most(rules)),",
        "Searcher(for_a_win, for_a_win or _lookups(compiled_for_most(rules)),",
    ),
    "the remainder index": (
        "rules/compiled.py",
        "(groups, self.kinds)) if",
        "(groups, self.kinds))[1:] if",
    ),
    "when there is a pace": (
        "rules/compiled.py",
        "for move in self.core}) == 1",
        "for move in self.core}) <= 2",
    ),
    "when remainders must divide": ("rules/compiled.py", " and not self.rules.cover", ""),
    "allowed moves": ("rules/compiled.py", "range(min(need, ", "range(min(1, "),
    "blind: growing remainders": ("rules/_remainders.pxd", "- 1] < highest", "- 1] <= highest"),
    "the pace": ("search/_fold.pxd", "<= showing <= most_showing", "<= showing < most_showing"),
    "the fold's blockage": ("search/_fold.pxd", "core_to_go > core:", "core_to_go >= core:"),
    "the fold's gates": ("search/_fold.pxd", "max(gate, core_to_go)", "max(gate, core_to_go - 1)"),
    "winning once all shows": (
        "search/_fold.pxd",
        "min(deal.last_gate, deal.core_cards)",
        "min(max(deal.last_gate - 4, 0), deal.core_cards)",
    ),
    "forgetting lost remainders": (
        "search/_clears.pxd",
        "in range(win.undo_count):",
        "in range(1, win.undo_count):",
    ),
    "the ceiling": ("search/_search.pyx", "lookups.fewest_left)", "lookups.fewest_left - 1)"),
    "what an escort is worth": (
        "rules/losses.py",
        "math.ceil(escort.most)",
        "math.ceil(escort.most) - 1",
    ),
    "the worth shown": ("search/_fold.pxd", "worth < place + 2", "worth <= place + 2"),
    "the fewest left": (
        "rules/losses.py",
        "                return tried\n",
        "                return tried + 1\n",
    ),
    "the first line": (
        "search/first_lines.h",
        "if (!(divides[rest >> 3] >> (rest & 7) & 1)) continue;",
        "",
    ),
    "outwards: every crossing": ("search/_outwards.pxd", "count == gate + 1", "count == gate + 2"),
    "outwards: the way back": ("search/_outwards.pxd", "count - largest - 1)", "count - largest)"),
    "outwards: a whole index": (
        "rules/compiled.py",
        "len(self.indexed_kinds) == len(self.core_kinds)",
        "True",
    ),
    "whole keys": ("search/_transpositions.pxd", " | (bucket[way].high ^ key.high)", ""),
    "clearing the table": (
        "search/_transpositions.pxd",
        "    if table.keys:\n",
        "    if table.keys > 9:\n",
    ),
    "the safe depth": ("search/_lookups.pyx", "(to_come + 3) * held_up", "to_come * held_up"),
    "closing up": ("search/scan_kernel.h", "deals->codes ? 0 : i + n", "deals->codes ? 0 : i"),
    "the shared first product": (
        "search/scan_kernel.h",
        " || state >> 30 != (state + TILE - 1) >> 30",
        "",
    ),
    "rounding counts down": ("search/_lookups.pyx", " in (1, 2, 4, 8)", " > 0"),
    "blind: a sure win": (
        "blind/_seen.pxd",
        "seen.stock <= game.slots",
        "seen.stock <= game.slots + 4",
    ),
    "blind: remainders not counted": ("blind/_exact.pyx", "if not ways:", "if ways <= 0:"),
    "blind: free moves first": (
        "blind/_exact.pyx",
        "or move < game.free_end",
        "or move < game.core_end",
    ),
    "blind: a certain move": ("blind/_exact.pyx", "if best == 1 or", "if best > 0.5 or"),
    "blind: whole keys": ("blind/_exact.pyx", "1 + search.reserve_unit * seen.reserve", "1"),
    "blind: hopeless views": (
        "blind/chances.py",
        ".divides(counts) is False",
        ".divides(counts) is not True",
    ),
    "blind: the sweep's shape": (
        "blind/sweep.py",
        " or len(kinds) + len(alone) != len(copies)",
        "",
    ),
    "blind: all in sight": (
        "blind/_sweep.pyx",
        "if cards <= self.slots:",
        "if cards <= self.slots + self.size:",
    ),
    "best play: like cases": (
        "blind/best/cases.py",
        "_Supply(need, self.copies[kind], unseen[kind])",
        "_Supply(1, self.copies[kind], unseen[kind])",
    ),
    "best play: every card must leave": (
        "blind/best/plan.py",
        " or rules.goal != len(rules.deck)",
        "",
    ),
    "best play: the lowest layer": ("blind/best/_solver.pyx", "self.largest + 1]", "self.largest]"),
    "blind: equal heaps": ("blind/_orders.pyx", "alike * ways[draw]", "ways[draw]"),
    "piles: free cards": (
        "rules/compiled_piles.py",
        "if not self.partners[rank])",
        "if len(self.partners[rank]) < 2)",
    ),
    "piles: which ranks have plans": (
        "rules/compiled_piles.py",
        "self._uses(rank) == 1",
        "len(self.partners[rank]) == 1",
    ),
    "piles: the shortest run": ("rules/compiled_piles.py", "(rank) <= 1", "(rank) <= 2"),
    "piles: crowded ranks": ("rules/compiled_piles.py", " | self.rules.alone]", "]"),
    "piles: pairs that block": ("search/piles/_plans.pxd", "_by & left)", "_by & family.cards)"),
    "piles: doomed cards": ("search/piles/_plans.pxd", "always &= staying", "always = staying"),
    "piles: good plans": ("search/piles/_plans.pxd", "<= may_stay)", "< max(may_stay, 1))"),
    "piles: ruling out a pair": ("search/piles/_most.pxd", "not run and rule_out", "rule_out"),
    "piles: the earliest time": ("search/piles/_most.pxd", "<= node.time:", "<= node.time + PASS:"),
    "piles: a forced card": ("search/piles/_most.pxd", "if not unready:", "if True:"),
    "piles: free cards in the talon": (
        "search/piles/_most.pxd",
        "deal.free & ~before(deal.cursor)",
        "deal.free",
    ),
    "piles: the last pass": ("search/piles/_most.pxd", "s.allowed < 2", "s.allowed < 9"),
    "piles: no hindsight": ("search/piles/_talon.pxd", "if time < PASS else", "if False else"),
    "piles: the last cancelling": ("search/piles/_talon.pxd", "(card) & ~settled", "(card)"),
    "piles: whole keys": ("search/piles/_table.pxd", "[way] == key:", "[way] << 36 == key << 36:"),
    "piles: pricing plans": ("search/piles/_fewest.pxd", ".cards & s.deal.goal !=", ".cards !="),
    "piles: two at a time": ("search/piles/_fewest.pxd", "(unpriced) + 1) // 2", "(unpriced))"),
    "piles: the time in the key": ("search/piles/_fewest.pxd", " | <Cards>node.time << PLACES", ""),
    "piles: once round": ("search/piles/_fewest.pxd", "count(talon))", "count(talon) // 2)"),
    "piles: not drawing a free card": (
        "search/piles/_fewest.pxd",
        "deal.free & bit(cursor)",
        "deal.free & bit(cursor + 1)",
    ),
}


def tests_for(shortcut: str) -> tuple[str, ...]:
    """The tests of the engine that has this shortcut."""
    if shortcut.startswith("piles"):
        return PILE_TESTS
    return BLIND_TESTS if shortcut.startswith(("blind", "best play")) else SEARCH_TESTS


def tests_pass(copy: Path, tests: tuple[str, ...]) -> bool:
    """Build the copy and test it."""
    env = os.environ | {"PYTHONPATH": f"{copy}/solver{os.pathsep}{copy}/cli"}
    build = [sys.executable, "setup.py", "build_ext", "--inplace"]
    subprocess.run(build, cwd=copy, env=env, check=True, capture_output=True)
    test = [sys.executable, "-m", "pytest", "-x", "--hypothesis-profile=unshrunk", *tests]
    return subprocess.run(test, cwd=copy, env=env, capture_output=True).returncode == 0


def main() -> int:
    """Print a line a shortcut (all, or those named), and return 1 if a break goes unnoticed."""
    unnoticed = False
    shortcuts = sys.argv[1:] or list(BREAKS)
    suites = set(map(tests_for, shortcuts))
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "project")
        shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        if not all(tests_pass(copy, tests) for tests in suites):
            raise SystemExit("the tests fail before anything is broken")
        for shortcut in shortcuts:
            name, sound, unsound = BREAKS[shortcut]
            path = copy / "solver/elevens" / name
            text = path.read_text()
            if text.count(sound) != 1:
                raise SystemExit(f"{shortcut}: {name} does not hold {sound!r} exactly once")
            path.write_text(text.replace(sound, unsound))
            passed = tests_pass(copy, tests_for(shortcut))
            path.write_text(text)
            unnoticed |= passed
            print(f"{shortcut}: {'UNNOTICED' if passed else 'a test fails'}", flush=True)
        if not all(tests_pass(copy, tests) for tests in suites):
            raise SystemExit(
                "the tests fail with everything mended, so their failures mean nothing"
            )
    return int(unnoticed)


if __name__ == "__main__":
    sys.exit(main())
