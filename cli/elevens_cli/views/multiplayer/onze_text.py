"""Onze in words and as JSON fields."""

from collections.abc import Iterable, Sequence
from statistics import fmean, median_low
from textwrap import wrap

from elevens.cards import Card
from elevens.multiplayer.onze.advice import OnzeHand
from elevens.multiplayer.onze.count import OnzeCount
from elevens.multiplayer.onze.melds import Meld
from elevens.multiplayer.onze.rules import ROUNDS, Contract, contract_of
from elevens.multiplayer.onze.simulate import OnzeSummary, RoundResult, totals
from elevens.multiplayer.seats import leaders
from elevens.wording import counted, percent
from elevens_cli.views.multiplayer.sheets import columns, score_sheet, winners_line
from elevens_cli.views.picture import card_text, cards_text

_HELPERS_A_LINE = 16
COUNT_RULING = (
    "a loser sheds what extends the melds as they were laid, "
    "and any one card more for each wild card in them."
)


def identity(any_suit: bool) -> dict[str, object]:
    """The fields with which a result tells its rules."""
    return {"game": "onze", "any_suit": any_suit}


def meld_ruling(any_suit: bool) -> str:
    """The rulings on which melds depend."""
    suits = "a run may mix suits" if any_suit else "a run is of one suit"
    return f"{suits}; a red ace is always wild; there are four jokers."


def game_ruling(any_suit: bool) -> str:
    """The rulings on which a whole game depends."""
    return (
        f"{meld_ruling(any_suit)[:-1]}; the first contract laid down ends the round and scores 0; "
        f"the discard may be taken out of turn at no cost; {COUNT_RULING}"
    )


def ruling_lines(ruling: str) -> list[str]:
    """A ruling, folded to fit a terminal."""
    return wrap(f"Ruling: {ruling}", 80, subsequent_indent="  ")


def contract_line(contract: Contract) -> str:
    """What the round asks for."""
    return f"Onze, round {contract.round}: {contract}. Jokers and red aces are wild."


def melds_text(melds: Iterable[Meld]) -> str:
    """Melds side by side."""
    return " / ".join(cards_text(meld.cards) for meld in melds)


def names_of(cards: Iterable[Card]) -> list[str]:
    """Cards for JSON."""
    return [str(card) for card in cards]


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


def take_line(hand: OnzeHand, discard: Card) -> str:
    """Whether to take the discard."""
    if not hand.take:
        why = "brings the contract no nearer" if hand.cards_short else "is not needed"
        return f"Leave the {card_text(discard)}: it {why}."
    effect = "completes the contract" if hand.cards_short == 1 else "brings the contract nearer"
    return f"Take the {card_text(discard)}: it {effect}."


def throw_lines(hand: OnzeHand) -> list[str]:
    """What to discard, if anything."""
    must_draw = hand.take is False or (not hand.take and len(hand.cards) <= hand.contract.dealt)
    unless = ", unless the card you draw changes that" * must_draw
    return [f"Throw the {card_text(hand.throw)}{unless}."] if hand.throw else []


def hand_fields(hand: OnzeHand) -> dict[str, object]:
    """A judged hand for JSON."""
    return {
        "round": hand.contract.round,
        "cards": names_of(hand.cards),
        "cards_short": hand.cards_short,
        "melds": [names_of(meld.cards) for meld in hand.melds],
        "partial_melds": [names_of(meld.cards) for meld in hand.partial_melds],
        "helpers": names_of(hand.helpers),
        "take": hand.take,
        "throw": hand.throw and str(hand.throw),
    }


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


def count_fields(count: OnzeCount) -> dict[str, object]:
    """A count for JSON."""
    return {
        "score": count.score,
        "melds": [names_of(meld.cards) for meld in count.melds],
        "laid_off": [names_of(cards) for cards in count.laid_off],
        "free": names_of(count.free),
        "left": names_of(count.left),
    }


def outcome_line(result: RoundResult, names: Sequence[str]) -> str:
    """How a round ended."""
    start = f"Round {result.contract.round}, turn {result.turns}:"
    if result.winner is None:
        return f"{start} the cards or the turns ran out, so all hands count (ruling)."
    return f"{start} {names[result.winner]} lays down {melds_text(result.melds)}"


def sheet_lines(sheet: Sequence[RoundResult], names: Sequence[str]) -> list[str]:
    """The score sheet, with the winner once all the rounds are played."""
    rows = [(f"{line.contract.round}: {line.contract}", line.scores) for line in sheet]
    lines = score_sheet(names, rows, "Round")
    if len(sheet) == len(ROUNDS):
        lowest = f"the lowest total, {min(totals(sheet))}"
        lines.append(winners_line(names, leaders(totals(sheet), lowest=True), lowest))
    return lines


def round_fields(result: RoundResult) -> dict[str, object]:
    """A line of the score sheet for JSON."""
    return {
        "round": result.contract.round,
        "winner": None if result.winner is None else result.winner + 1,
        "turns": result.turns,
        "melds": [names_of(meld.cards) for meld in result.melds],
        "scores": result.scores,
    }


def lengths_lines(summary: OnzeSummary) -> list[str]:
    """How long each round lasts."""
    rows = [("Round", "Mean turns", "Median", "Longest", "Nobody wins")]
    for number, turns, unwon in zip(ROUNDS, summary.turns, summary.unwon, strict=True):
        lengths = f"{fmean(turns):.1f}", str(median_low(turns)), str(max(turns))
        rows.append((f"{number}: {contract_of(number)}", *lengths, percent(unwon / len(turns))))
    return columns(rows)


def lengths_fields(summary: OnzeSummary) -> list[dict[str, object]]:
    """The same for JSON."""
    return [
        {"round": number, "mean_turns": fmean(turns), "most_turns": max(turns), "unwon": unwon}
        for number, turns, unwon in zip(ROUNDS, summary.turns, summary.unwon, strict=True)
    ]
