"""Onze in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from elevens import OnzeSetting
from elevens.basics.english import counted, percent
from elevens_cli.terminal.multiplayer.sheets import columns, numbered, tally_lines, winners_line
from elevens_cli.terminal.picture import card_text, cards_text
from elevens_cli.terminal.streams import folded

if TYPE_CHECKING:
    from elevens import (
        Contract,
        ContractOdds,
        Meld,
        OnzeCount,
        OnzeGame,
        OnzeHand,
        OnzeSummary,
        Round,
    )

_HELPERS_A_LINE = 16


def ruling_lines(ruling: str) -> list[str]:
    """A ruling, folded to fit a terminal."""
    return folded(ruling, "Ruling: ")


def _report(title: str, ruling: str, lines: Iterable[str]) -> list[str]:
    return [title, *ruling_lines(ruling), "", *lines]


def contract_line(contract: Contract) -> str:
    """What the round asks for."""
    return f"Onze, round {contract.round}: {contract}. Jokers and red aces are wild."


def melds_text(melds: Iterable[Meld]) -> str:
    """Melds side by side."""
    return " / ".join(cards_text(meld.cards) for meld in melds)


def standing_lines(hand: OnzeHand) -> list[str]:
    """Whether the contract is there and, if not, what would help."""
    if not hand.cards_short:
        return [f"The contract is there: {melds_text(hand.melds)}"]
    lines = [f"{counted(hand.cards_short, 'card')} short."]
    if hand.partial_melds:
        lines[0] += f" Nearest: {melds_text(hand.partial_melds)}"
    helpers = list(hand.helpers)
    if not helpers:
        return [*lines, "Every card that would help has been seen."]
    lines.append(f"Would help ({counted(sum(hand.helpers.values()), 'card')} unseen):")
    starts = range(0, len(helpers), _HELPERS_A_LINE)
    return lines + ["  " + cards_text(helpers[at : at + _HELPERS_A_LINE]) for at in starts]


def take_line(hand: OnzeHand) -> str:
    """Whether to take the discard."""
    if not hand.take:
        why = "brings the contract no nearer" if hand.cards_short else "is not needed"
        return f"Leave the {cards_text(hand.discard)}: it {why}."
    effect = "completes the contract" if hand.cards_short == 1 else "brings the contract nearer"
    return f"Take the {cards_text(hand.discard)}: it {effect}."


def throw_lines(hand: OnzeHand) -> list[str]:
    """What to discard, if anything."""
    unless = ", unless the card you draw changes that" if hand.must_draw else ""
    return [f"Throw the {card_text(hand.throw)}{unless}."] if hand.throw else []


def hand_lines(hand: OnzeHand) -> list[str]:
    """A judged hand."""
    take = [take_line(hand)] if hand.discard else []
    lines = [*standing_lines(hand), *take, *throw_lines(hand)]
    return _report(contract_line(hand.contract), hand.contract.ruling, lines)


def count_lines(count: OnzeCount) -> list[str]:
    """What a loser sheds, and what is left."""
    lines = [
        f"  Lay {cards_text(cards)} on {cards_text(meld.cards)}"
        for cards, meld in zip(count.laid_off, count.melds, strict=True)
        if cards
    ]
    if count.free:
        lines.append(f"  Shed for the melds' wild cards: {cards_text(count.free)}")
    return [*lines, f"  Left: {cards_text(count.left) or 'nothing'}"]


def score_lines(count: OnzeCount) -> list[str]:
    """A loser's least count, and how it is reached."""
    title = f"Onze: a loser's hand against {melds_text(count.melds)}"
    return _report(title, count.ruling, [f"The least count is {count.score}.", *count_lines(count)])


def odds_lines(rounds: Sequence[ContractOdds]) -> list[str]:
    """The chance to be dealt each contract."""
    table = [("Round", "Exact", "Sampled", "95% interval", "Mean short")]
    for odds in rounds:
        low, high = odds.interval
        exact = "-" if odds.exact is None else f"{float(odds.exact):.4%}"
        sample = f"{odds.sampled:.3%}", f"{low:.3%} to {high:.3%}", f"{odds.mean_short:.2f}"
        table.append((_label(odds.contract), exact, *sample))
    hands = counted(sum(rounds[0].hands), "hand")
    title = f"Onze: the chance to be dealt the contract, with {hands} sampled."
    return _report(title, rounds[0].contract.ruling, columns(table))


def outcome_line(round: Round, names: Sequence[str]) -> str:
    """How a round ended."""
    start = f"Round {round.contract.round}, turn {round.turns}:"
    if round.winner is None:
        return f"{start} the cards or the turns ran out, so all hands count (ruling)."
    return f"{start} {names[round.winner]} lays down {melds_text(round.melds)}"


def sheet_lines(game: OnzeGame, names: Sequence[str]) -> list[str]:
    """The score sheet, with the winner once all the rounds are played."""
    rows = [(_label(round.contract), *round.scores) for round in game.finished]
    lines = columns([("Round", *names), *rows, ("Total", *game.scores)])
    if game.finished == game.rounds:
        lines.append(winners_line(names, game.winners, f"the lowest total, {min(game.scores)}"))
    return lines


def game_lines(game: OnzeGame) -> list[str]:
    """A game between computer players."""
    names = numbered("Seat", len(game.strategies))
    outcomes = [outcome_line(round, names) for round in game.finished]
    return _report(_title(game.setting, 1), game.ruling, [*outcomes, "", *sheet_lines(game, names)])


def summary_lines(summary: OnzeSummary) -> list[str]:
    """Each seat's results in many games, and how long each round lasts."""
    games = summary.seats[0].games
    rows: list[Sequence[object]] = [("Round", "Mean turns", "Median", "Longest", "Nobody wins")]
    for each in summary.rounds:
        mean, median, most = each.spread()
        rows.append(
            (_label(each.contract), f"{mean:.1f}", median, most, percent(each.unwon / games))
        )
    lines = [*tally_lines(summary.seats, "total"), "", *columns(rows)]
    return _report(_title(summary.first, games), summary.first.ruling, lines)


def _title(game: OnzeSetting, games: int) -> str:
    seats = game.strategies
    return f"Onze ({len(seats)} players: {', '.join(seats)}), {counted(games, 'game')}."


def _label(contract: Contract) -> str:
    return f"{contract.round}: {contract}"
