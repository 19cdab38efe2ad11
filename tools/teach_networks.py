"""Teach the networks that come with the library from exact chances.

    python -m tools.teach_networks [GAME...] [--lessons FOLDER]

It writes the same files on any machine: the weights, and for Fifteens the held-out positions that
the benchmark and the tests read. Either Fifteens needs 14 GB. `--lessons` keeps what the sweep
found, so that the fitting can be changed and run again without it. All three take about 35 minutes
of processor time. The network for two-deck Fifteens is from self-play: 400,000 deals, with seed 1.
"""

import argparse
import csv
from array import array
from pathlib import Path

from elevens.blind.slots.best.needs import room_for
from elevens.blind.slots.best.plan import plan_for
from elevens.blind.slots.learning._lessons import views_after
from elevens.blind.slots.learning.lessons import Course, Lessons, bytes_for_lessons, course_for
from elevens.blind.slots.learning.teaching import taught
from elevens.blind.slots.networks import network_text
from elevens.blind.slots.policies import SHIPPED, weights_name
from elevens.blind.slots.views import blind_game
from elevens.rules.catalog import game
from elevens.rules.model import Rules
from elevens_cli.terminal.streams import progress

SEED = 1
# The deals whose positions are fitted, and the passes over them.
RECIPES = {"fifteens": (300_000, 6), "straight-fifteens": (150_000, 3), "eighteens": (400_000, 4)}
HELD_OUT = Path(__file__).parents[1] / "tests" / "expected" / "fifteens_held_out.csv"
HELD_OUT_POSITIONS = 1000


def teach(name: str, kept: Path | None) -> None:
    """Write one game's network."""
    rules, (deals, passes) = game(name), RECIPES[name]
    if kept and (kept / name / "test.chances").exists():
        course = Course(*(_read(rules, kept / name / part) for part in Course._fields))
    else:
        plan = plan_for(rules)
        assert plan
        with room_for(rules, plan, None, bytes_for_lessons(rules, deals)):
            course = course_for(rules, plan, deals, SEED, progress=progress)
        if kept:
            _keep(course, kept / name)
    network = taught(rules, course, passes, SEED, progress)
    text = network_text(network, f"python -m tools.teach_networks {name}")
    (SHIPPED / weights_name(rules)).write_text(text, "utf-8")
    if name == "fifteens":
        write_held_out(course.test)


def write_held_out(lessons: Lessons) -> None:
    """A row for each position: its layout, the cards gone, and the chance after each move."""

    def ranks(counts: list[int]) -> str:
        return "".join(rank * count for rank, count in zip("A23456789TJQK", counts, strict=True))

    with HELD_OUT.open("w", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["layout", "removed", "chances"])
        for position, chances in lessons.spread_out(HELD_OUT_POSITIONS):
            moves = []
            for view, chance in chances.items():
                taken = [a - b for a, b in zip(position.showing, view.showing, strict=True)]
                # A view is left once any four of a kind have gone too. Name the move alone.
                moves.append(f"{ranks(taken).rstrip('TJQK') or ranks(taken)[:4]}={chance:.5f}")
            gone = [4 - count for count in position.in_play]
            rows.writerow([ranks(list(position.showing)), ranks(gone), " ".join(moves)])


def _keep(course: Course, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for part, lessons in course._asdict().items():
        (folder / f"{part}.positions").write_bytes(lessons.positions)
        (folder / f"{part}.chances").write_bytes(lessons.chances)


def _read(rules: Rules, stem: Path) -> Lessons:
    positions = stem.with_suffix(".positions").read_bytes()
    views, counts = views_after(blind_game(rules), positions)
    chances = array("f", stem.with_suffix(".chances").read_bytes())
    return Lessons(len(rules.kinds.copies), positions, counts, views, chances)


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description="Teach the networks from exact chances.")
    parser.add_argument("games", nargs="*", help=f"of {', '.join(RECIPES)}; default: all")
    parser.add_argument("--lessons", type=Path, metavar="FOLDER")
    given = parser.parse_args()
    if unknown := set(given.games) - set(RECIPES):
        parser.error(f"no recipe for {', '.join(unknown)}")
    for name in given.games or RECIPES:
        teach(name, given.lessons)


if __name__ == "__main__":
    main()
