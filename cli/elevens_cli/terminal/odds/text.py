"""Odds as lines for people."""

from collections.abc import Sequence

from elevens import Estimate, Observation, Odds
from elevens.basics.english import counted, joined
from elevens.playing.pictures import rules_lines
from elevens_cli.terminal.streams import has_symbols
from elevens_cli.wording.columns import aligned
from elevens_cli.wording.odds import observed
from elevens_cli.wording.odds.chances import basis, exact_percent, one_in, short, who_plays
from elevens_cli.wording.odds.game import chance_lines

_BAR_WIDTH = 30
_EIGHTHS = " ▏▎▍▌▋▊▉"
_LEGEND = "~ marks an estimate from the first so many deal numbers, with its 95% interval."
_PERFECT = "Where choices matter, the chance is for perfect play, with every card known."


def game_lines(odds: Odds) -> list[str]:
    """All that is known of one game."""
    return [*rules_lines(odds.rules), "", *chance_lines(odds)]


def observed_lines(odds: Odds) -> list[str]:
    """The test in plain words, or as a table for a class; nothing if no count was given."""
    if not odds.observed:
        return []
    lines = _class_lines(odds.observed) if odds.observed[1:] else observed.one_count_lines(odds)
    return ["", *lines, *observed.comparison_notes(odds)]


def distribution_lines(odds: Odds) -> list[str]:
    """The chance of each number of cards removed, with bars; nothing if it is not known."""
    if not odds.distribution:
        return []
    shares = odds.distribution
    rows = [
        [
            str(cards),
            exact_percent(odds.counted.distribution[cards])
            if odds.counted
            else f"~{100 * share:.3g}%",
            bar,
        ]
        for (cards, share), bar in zip(shares.items(), _bars(list(shares.values())), strict=True)
    ]
    return ["", *aligned([["REMOVED", "CHANCE", ""], *rows], ">><")]


def sweep_lines(sweep: Sequence[Odds]) -> list[str]:
    """One game at several sizes of layout, with bars."""
    first, last = sweep[0].rules, sweep[-1].rules
    sizes = f"({first.slots} to {last.slots} slots"
    rules = [line.replace(f"({last.slots} slots", sizes, 1) for line in rules_lines(last)]
    bars = ["", *_bars([float(odds.asked_for) for odds in sweep])]
    rows = [[*row[1:], bar] for row, bar in zip(_rows(sweep), bars, strict=True)]
    notes = [*_notes(sweep), *_training_notes(sweep)]
    return [*rules, "", *aligned(rows, ">" * (len(rows[0]) - 2) + "<<"), *notes]


def all_games_lines(games: Sequence[Odds]) -> list[str]:
    """One table of several games."""
    rows = _rows(games)
    return [
        *aligned(rows, "<" + ">" * (len(rows[0]) - 2) + "<"),
        *_notes(games),
        *_untrained_note(games),
    ]


def citation(games: Sequence[Odds]) -> str:
    """The version and the shuffle, from which the figures can be made again."""
    records = [odds.to_dict() for odds in games]
    shuffles = []
    if any(record["exact"] for record in records):
        shuffles.append("exact chances are for a uniform shuffle")
    if any(isinstance(odds.win, Estimate) for odds in games):
        shuffles.append("deal numbers shuffle by Fisher–Yates with SplitMix64")
    return f"Worked out by elevens {records[0]['version']}; {'; '.join(shuffles)}."


def _class_lines(counts: Sequence[Observation]) -> list[str]:
    cells = zip(observed.class_rows(counts), counts, strict=True)
    rows = [[*row, observed.verdict(count)] for row, count in cells]
    table = aligned([[*observed.CLASS_HEADER, "VERDICT"], *rows], "<>>>><")
    return [*table, "", *observed.class_notes(counts)]


def _rows(games: Sequence[Odds]) -> list[list[str]]:
    if games[0].blind is None:
        header = ["CHANCE", "1 IN"]
        cells = [[short(odds.win), _rarity(odds)] for odds in games]
    else:
        header = ["RANDOM", "BLIND", "BEST BLIND", "PERFECT"]
        chances = [[odds.random, odds.blind, odds.best_blind, odds.win] for odds in games]
        if all(odds.best_blind is None for odds in games):
            del header[2]
            for row in chances:
                del row[2]
        cells = [["-" if chance is None else short(chance) for chance in row] for row in chances]
    return [
        ["GAME", "SLOTS", *header, "BASIS" if games[0].blind is None else "BASIS OF BLIND"],
        *(
            [odds.rules.name, str(odds.rules.slots), *row, basis(odds.blind or odds.win)]
            for odds, row in zip(games, cells, strict=True)
        ),
    ]


def _rarity(odds: Odds) -> str:
    games = one_in(odds.win)
    if not games:
        return "-"
    return f"~{games}" if isinstance(odds.win, Estimate) else games


def _notes(games: Sequence[Odds]) -> list[str]:
    sampled = [odds for odds in games if isinstance(odds.win, Estimate)]
    notes = [_LEGEND] if sampled else []
    choices = {odds.rules.has_choices for odds in sampled}
    if True in choices and games[0].blind is None:
        notes.append(_PERFECT)
    if False in choices:
        notes.append("A game without choices is sampled where it has too many states to count.")
    if games[0].blind is not None:
        notes += who_plays(games)
        notes += [
            f"{odds.rules.name}, {odds.rules.slots} slots, perfect play: {basis(odds.win)}."
            for odds in sampled
            if isinstance(odds.win, Estimate) and odds.win.undecided
        ]
    notes += [
        f"{odds.rules.name} ({counted(odds.rules.slots, 'slot')}) is never won: {odds.never_won}."
        for odds in games
        if odds.never_won
    ]
    return ["", *notes] if notes else []


def _training_notes(sweep: Sequence[Odds]) -> list[str]:
    """Why blind play jumps at some sizes, if it does."""
    if sweep[0].blind is None:
        return []
    trained = [str(odds.rules.slots) for odds in sweep if odds.player_is_trained]
    if len(trained) in (0, len(sweep)):
        return []
    return [
        f"The blind player was trained only for {joined(trained)} slots, and is weaker at others."
    ]


def _untrained_note(games: Sequence[Odds]) -> list[str]:
    """The games in which the blind player is a weaker one."""
    names = [odds.rules.name for odds in games if odds.player_is_trained is False]
    return [f"The blind player is untrained, and so weaker, in {joined(names)}."] if names else []


def _bars(values: Sequence[float]) -> list[str]:
    """Bars, of which the longest has the full width."""
    eighths = [round(8 * _BAR_WIDTH * value / (max(values) or 1)) for value in values]
    if has_symbols():
        return ["█" * (length // 8) + _EIGHTHS[length % 8] for length in eighths]
    return ["#" * round(length / 8) for length in eighths]
