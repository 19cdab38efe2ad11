"""Cards, layouts and moves as lines of text for people."""

from collections.abc import Iterable

from elevens.cards import Card
from elevens.position import Move, Position
from elevens.rules.model import Rules
from elevens.wording import counted
from elevens_cli.views.terminal import has_symbols, styled


def card_text(card: Card, width: int = 0) -> str:
    """A card with its suit symbol and colour, as far as the terminal has them."""
    text = (card.symbol if has_symbols() else str(card)).rjust(width)
    return styled(text, colour="red") if card.is_red else text


def cards_text(cards: Iterable[Card]) -> str:
    """Cards side by side."""
    return " ".join(map(card_text, cards))


def rules_lines(rules: Rules) -> list[str]:
    """The rules in force in one line, and the ruling on which they rest, if any."""
    return [str(rules), *([f"Ruling: {rules.ruling}"] if rules.ruling else [])]


def verb(move: Move, rules: Rules) -> str:
    """What the move does: park, cover or remove."""
    return "park" if move.parks else "cover" if rules.cover else "remove"


def move_text(move: Move, rules: Rules) -> str:
    """A move, naming its cards and its slots (from 1)."""
    slots = ", ".join(str(slot + 1) for slot in move.slots)
    return (
        f"{verb(move, rules)} {cards_text(move.cards)} (slot{'s' * (len(move.slots) > 1)} {slots})"
    )


def layout_lines(position: Position, line: bool = False) -> list[str]:
    """The layout as it lies on the table, each card after its slot number."""
    rules = position.rules
    columns = rules.slots if line else rules.columns or rules.slots
    digits = len(str(rules.slots))
    cells = []
    for slot, pile in enumerate(position.piles, 1):
        cell = f"{slot:>{digits}}:" + (card_text(pile[-1], 3) if pile else " --")
        if rules.cover:
            cell += f" +{len(pile) - 1:<2}" if len(pile) > 1 else "    "
        cells.append(cell)
    gap = "  " if columns > 8 else "   "
    return [
        ("  " + gap.join(cells[start : start + columns])).rstrip()
        for start in range(0, len(cells), columns)
    ]


def table_lines(position: Position, line: bool = False) -> list[str]:
    """The layout, any parked cards, and the stock with its next card."""
    lines = layout_lines(position, line)
    if position.reserve:
        lines.append(f"  Parked: {cards_text(position.reserve)}")
    stock = position.stock
    rest = f"{counted(len(stock), 'card')}, {card_text(stock[0])} is next" if stock else "empty"
    return [*lines, f"  Stock: {rest}"]
