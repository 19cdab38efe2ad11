"""The games and their rules, as lines for people."""

from collections.abc import Iterable, Mapping, Sequence

from elevens import Rules
from elevens.playing.pictures import rules_lines
from elevens_cli.terminal.streams import folded
from elevens_cli.wording import table_rules
from elevens_cli.wording.rules import how_to_play, what_follows


def statement_lines(rules: Rules) -> list[str]:
    """One solitaire in full."""
    one_line, *ruling = rules_lines(rules)
    aliases = [f"Also called: {', '.join(rules.aliases)}."] if rules.aliases else []
    notes = [line for each in (*ruling, *aliases, *what_follows(rules)) for line in folded(each)]
    return [*folded(one_line), "", *_points(how_to_play(rules)), "", *notes]


def table_rules_lines(paragraphs: Sequence[str]) -> list[str]:
    """Rules from `table_rules`: the title, and then each point."""
    return [paragraphs[0], *_points(paragraphs[1:])]


def games_table(chosen: Sequence[Rules]) -> list[str]:
    """Each game in a few lines: the solitaires with and without choices, and the table games."""

    def described(has_choices: bool) -> dict[str, str]:
        some = (rules for rules in chosen if rules.has_choices == has_choices)
        return {rules.name: f"{rules.size_in_words}: {rules.play_in_words}" for rules in some}

    sections = {
        "Solitaires of luck, where every order of moves ends alike": described(False),
        "Solitaires of skill, where choices matter": described(True),
        "Table games, each a command of its own": table_rules.SUMMARIES,
    }
    width = max(len(name) for games in sections.values() for name in games)
    lines = []
    for heading, games in sections.items():
        lines += [f"{heading}:", *_beside(games, width), ""] if games else []
    return [*lines, "For one game's rules in full: elevens games GAME"]


def _beside(texts: Mapping[str, str], width: int) -> list[str]:
    return [line for name, text in texts.items() for line in folded(text, f"  {name:<{width}}  ")]


def _points(paragraphs: Iterable[str]) -> list[str]:
    """Each after a dash, but for the rows of a table."""
    lines = []
    for each in paragraphs:
        lines += [each] if each.startswith(" ") else folded(each, "- ")
    return lines
