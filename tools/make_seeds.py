"""Make every list in seeds/ again, after a change to the grading, the player or the search.

python -m tools.make_seeds [--fair-only] [GAME...]
"""

import argparse
import sys
from pathlib import Path

from elevens.analysis.ease import measure_of
from elevens.analysis.versions import GRADES
from elevens.rules.balance import why_never_won
from elevens.rules.catalog import game, game_names
from elevens_cli.main import run

SEEDS = Path(__file__).parent.parent / "seeds"
COUNT = 20


def lists_of(name: str) -> dict[str, list[str]]:
    """The options of `find` for each of a game's lists."""
    rules = game(name)
    if why_never_won(rules):
        return {}
    if measure_of(rules).scale.plays is None:
        return {"winnable": [], **{grade: ["--grade", grade] for grade in GRADES}}
    graded = {grade: ["--grade", grade, "--fair"] for grade in GRADES}
    return {"winnable": [], **graded, "hardest": ["--hardest"]}


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description="Make the lists in seeds/ again.")
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: every built-in game")
    parser.add_argument(
        "--fair-only", action="store_true", help="only the lists that the blind player helps choose"
    )
    given = parser.parse_args()
    for name in given.games or game_names():
        for title, options in lists_of(name).items():
            if given.fair_only and "--fair" not in options:
                continue
            path = SEEDS / name / f"{title}.txt"
            path.parent.mkdir(exist_ok=True)
            command = ["find", "-g", name, "--count", str(COUNT), *options, "--numbers"]
            if run([*command, "-o", str(path)]) != 0:
                sys.exit(f"{path} is not complete")
            print(path)


if __name__ == "__main__":
    main()
