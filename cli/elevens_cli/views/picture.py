"""Cards, layouts and moves as lines of text for people."""

from collections.abc import Callable, Iterable

from elevens import pictures
from elevens.cards import Card
from elevens.position import Move, Position
from elevens.rules.model import Rules
from elevens_cli.views.terminal import has_symbols, styled


def card_text(card: Card, width: int = 0) -> str:
    """A card with its suit symbol and colour, as far as the terminal has them."""
    text = (card.symbol if has_symbols() else str(card)).rjust(width)
    return styled(text, colour="red") if card.is_red else text


def cards_text(cards: Iterable[Card]) -> str:
    """Cards side by side."""
    return " ".join(map(card_text, cards))


def verb(move: Move, rules: Rules) -> str:
    """What the move does: park, cover or remove."""
    return "park" if move.parks else "cover" if rules.cover else "remove"


def slots_text(move: Move) -> str:
    """A move's slots, from 1: "slot 4", or "slots 2, 3"."""
    noun = "slot" if len(move.slots) == 1 else "slots"
    return f"{noun} {', '.join(str(slot + 1) for slot in move.slots)}"


def move_text(move: Move, rules: Rules) -> str:
    """A move, naming what it does, its cards and its slots."""
    return f"{verb(move, rules)} {cards_text(move.cards)} ({slots_text(move)})"


def move_name(move: Move, spell: Callable[[Iterable[Card]], str] = cards_text) -> str:
    """A move by its cards alone, unless it parks them."""
    return f"park {spell(move.cards)}" if move.parks else spell(move.cards)


def layout_lines(position: Position, line: bool = False) -> list[str]:
    """The layout as it lies on the table, each card after its slot number."""
    return pictures.layout_lines(position, line, card_text)


def table_lines(position: Position, line: bool = False) -> list[str]:
    """The layout, any parked cards, and the stock with its next card."""
    return pictures.table_lines(position, line, card_text)
