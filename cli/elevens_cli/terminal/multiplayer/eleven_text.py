"""Eleven in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from elevens.basics.english import counted
from elevens_cli.terminal.multiplayer.sheets import columns, numbered, tally_lines, winners_line
from elevens_cli.terminal.picture import card_text, cards_text
from elevens_cli.terminal.streams import folded

if TYPE_CHECKING:
    from elevens import Card, ElevenHint, ElevenMatch, ElevenOdds, ElevenSolution, Turn

_SIDE = 3


def rules_lines(players: int, cards: int, ruling: str) -> list[str]:
    """The rules in force, and the ruling on which every answer rests."""
    rules = "capture two cards that sum to 11; a card scores 1, a ten 2."
    return [
        *folded(f"Eleven ({players} players, {cards} cards): {rules}"),
        *folded(ruling, "Ruling: "),
    ]


def layout_lines(places: Sequence[Card | None]) -> list[str]:
    """The layout as it lies: three rows of three, with any further cards in columns beside them."""
    cells = [card_text(card, 3) if card else " --" for card in places]
    square, beside = cells[: _SIDE * _SIDE], cells[_SIDE * _SIDE :]
    rows = (square[_SIDE * row :][:_SIDE] + beside[row::_SIDE] for row in range(_SIDE))
    return [f"  {'  '.join(row)}" for row in rows]


def turn_text(turn: Turn) -> str:
    """What a player did, to follow their name."""
    gain = f"(+{turn.points})"
    if turn.drawn is None:
        dealt = f"; dealt {cards_text(turn.dealt)}" if turn.dealt else ""
        return f"captures {cards_text(turn.captured)} {gain}{dealt}"
    drew = f"draws {card_text(turn.drawn)}"
    return f"{drew} and captures {card_text(turn.captured[1])} {gain}" if turn.captured else drew


def solution_lines(solution: ElevenSolution) -> list[str]:
    """Each turn beside the scores after it, then the result."""
    start, *later = solution.hands
    names = numbered("Seat", len(solution.scores))
    scores = [" ".join(f"{score:>2}" for score in hand.scores) for hand in later]
    rows = [(f"{number}.", text) for number, text in enumerate(scores, 1)]
    head, *margins = columns([("Turn", "Scores"), *rows], left=0)
    turns = zip(margins, solution.turns, strict=True)
    return [
        *rules_lines(len(names), len(start.layout + start.stock), solution.ruling),
        "",
        *layout_lines(start.layout),
        "",
        head,
        *(f"{margin}  {names[turn.seat]} {turn_text(turn)}" for margin, turn in turns),
        "",
        result_line(solution, names),
    ]


def result_line(game: ElevenSolution | ElevenMatch, names: Sequence[str]) -> str:
    """Who wins the hand or the match."""
    return winners_line(names, game.winners, counted(max(game.scores), "point"))


def capture_lines(moves: Sequence[Turn]) -> list[str]:
    """The best capture and why, or the advice to draw."""
    if not moves:
        return ["No two cards make 11: draw a card."]
    best, *others = moves
    lines = [f"Capture {cards_text(best.captured)} for {counted(best.points, 'point')}."]
    for move in others:
        verdict = "is as good" if move.points == best.points else "scores only 2"
        lines.append(f"{cards_text(move.captured)} {verdict}.")
    return lines


def hint_lines(hint: ElevenHint) -> list[str]:
    """The same, with the ruling."""
    return [*capture_lines(hint.moves), f"Ruling: {hint.ruling}"]


def odds_lines(odds: ElevenOdds) -> list[str]:
    """Each seat's prospects."""
    rules = rules_lines(len(odds.seats), odds.deck_size, odds.ruling)
    sample = f"{counted(odds.seats[0].games, 'hand')} from deal {odds.first}; seat 1 plays first."
    return [*rules, "", sample, *tally_lines(odds.seats, "score")]


def draw_lines(match: ElevenMatch, names: Sequence[str]) -> list[str]:
    """The draw for dealer."""
    lines: list[str] = []
    for draw in match.draws:
        cards = ", ".join(f"{names[player]} {card_text(card)}" for player, card in draw.items())
        lines.append(f"{'Those tied draw again (ruling)' if lines else 'Draw for dealer'}: {cards}")
    return lines


def sheet_lines(match: ElevenMatch, names: Sequence[str]) -> list[str]:
    """The scores of each hand by player, with its dealer."""
    sheet = enumerate(match.sheet())
    rows = [(f"{hand + 1} ({names[match.seating(hand)[-1]]})", *scores) for hand, scores in sheet]
    return columns([("Hand (dealer)", *names), *rows, ("Total", *match.scores)])


def match_lines(match: ElevenMatch) -> list[str]:
    """A whole match, from the draw to the result."""
    names = numbered("Player", match.players)
    rules = rules_lines(match.players, len(match.deals[0]), match.ruling)
    sheet = sheet_lines(match, names)
    return [*rules, "", *draw_lines(match, names), *sheet, result_line(match, names)]
