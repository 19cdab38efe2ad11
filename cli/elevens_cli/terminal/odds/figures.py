"""Odds as figures. An estimate is drawn with its interval, and the axis says so."""

from collections.abc import Sequence

from elevens import Estimate, Odds
from elevens.basics.english import counted
from elevens.running.outputs import Output
from elevens_cli.terminal.plots import figure
from elevens_cli.wording.odds.chances import Chance, players, short

_UNTRAINED = "blind player, untrained"
_COLOURS = {
    "random play": "#b0b0b0",
    _UNTRAINED: "#cc79a7",
    "blind player": "#e69f00",
    "best blind play": "#009e73",
    "perfect play": "#0072b2",
}
_PLAIN, _WON = "#0072b2", "#009e73"


def draw_distribution(output: Output, odds: Odds) -> None:
    """The chance of each number of cards removed."""
    rules, shares = odds.rules, odds.distribution or {}
    title = f"{rules.title} ({counted(rules.slots, 'slot')}, {len(rules.deck)} cards)"
    label = f"Chance, % ({'exact' if odds.counted else 'sampled'})"
    with figure(output, f"{title}: {short(odds.win)} won", "Most cards removed", label) as axes:
        colours = [_WON if cards == rules.removed_in_a_win else _PLAIN for cards in shares]
        axes.bar(list(shares), [100 * share for share in shares.values()], color=colours)
        axes.locator_params(axis="x", integer=True)


def draw_sweep(output: Output, sweep: Sequence[Odds]) -> None:
    """The chance to win by the size of the layout, with a line for each way of playing."""
    rules = sweep[0].rules
    title = f"{rules.title} ({len(rules.deck)} cards) by the size of the layout"
    with figure(output, title, "Slots", _chance_label(sweep)) as axes:
        for name, points in _by_player(sweep).items():
            heights, errors = _with_errors(list(points.values()))
            slots = [sweep[at].rules.slots for at in points]
            line = "none" if name == "blind player" and _is_mixed(sweep) else "solid"
            axes.errorbar(
                slots, heights, errors, marker="o", linestyle=line, color=_COLOURS[name], label=name
            )
        axes.locator_params(axis="x", integer=True)
        axes.set_ylim(bottom=0)
        if sweep[0].blind is not None:
            axes.legend()


def draw_games(output: Output, games: Sequence[Odds]) -> None:
    """A bar for each game and each way of playing it, where that makes a difference."""
    games = sorted(games, key=lambda odds: float(odds.win))
    bars = [_players(odds) if odds.random != odds.win else {"": odds.win} for odds in games]
    height = 1.8 + 0.17 * sum(len(each) + 0.6 for each in bars)
    with figure(output, "How often each game is won", _chance_label(games), "", height) as axes:
        at, middles, keys = 0.0, [], {}
        for chances in bars:
            middles.append(at + (len(chances) - 1) / 2)
            for name, chance in chances.items():
                (length,), errors = _with_errors([chance])
                colour = _COLOURS.get(name, "#56b4e9")
                keys[name or "any play"] = axes.barh(at, length, 0.9, xerr=errors, color=colour)
                axes.text(length + errors[1][0] + 0.8, at, short(chance), va="center", size=8)
                at += 1
            at += 0.6
        axes.set_yticks(middles, [odds.rules.name for odds in games])
        axes.set(xlim=(0, 112), xticks=range(0, 101, 20), ylim=(-1, at - 0.6))
        axes.grid(axis="y", visible=False)
        axes.grid(axis="x", alpha=0.3)
        if len(keys) > 1:
            names = [name for name in (*reversed(_COLOURS), "any play") if name in keys]
            axes.figure.legend(
                [keys[name].patches[0] for name in names],
                names,
                loc="outside lower center",
                ncols=min(len(names), 3),
                frameon=False,
                fontsize="small",
            )


def _players(odds: Odds) -> dict[str, Chance]:
    """As `players`; but one with no network for these rules is a weaker player, drawn apart."""
    weaker = {"blind player": _UNTRAINED} if odds.player_is_trained is False else {}
    return {weaker.get(name, name): chance for name, chance in players(odds).items()}


def _is_mixed(sweep: Sequence[Odds]) -> bool:
    """Whether the player is trained at only some sizes, between which no line should be drawn."""
    return any(odds.player_is_trained is False for odds in sweep)


def _by_player(sweep: Sequence[Odds]) -> dict[str, dict[int, Chance]]:
    lines: dict[str, dict[int, Chance]] = {}
    for at, odds in enumerate(sweep):
        for name, chance in _players(odds).items():
            lines.setdefault(name, {})[at] = chance
    return lines


def _with_errors(chances: Sequence[Chance]) -> tuple[list[float], list[list[float]]]:
    """Percentages, and how far below and above each its interval reaches."""
    ends = [c.interval if isinstance(c, Estimate) else (float(c), float(c)) for c in chances]
    errors = [
        [100 * abs(each[side] - float(c)) for c, each in zip(chances, ends, strict=True)]
        for side in (0, 1)
    ]
    return [100 * float(chance) for chance in chances], errors


def _chance_label(games: Sequence[Odds]) -> str:
    sampled = any(isinstance(odds.win, Estimate) for odds in games)
    is_perfect = games[0].blind is None and any(odds.rules.has_choices for odds in games)
    basis = "estimates have 95% intervals" if sampled else "exact"
    return f"Chance to win{' with perfect play' if is_perfect else ''}, % ({basis})"
