"""Cards and layouts, with the symbols and colours that the terminal has."""

from collections.abc import Container, Iterable

from elevens import Card, Position
from elevens.playing import pictures
from elevens_cli.terminal.streams import has_symbols, styled
from elevens_cli.wording.moves import with_symbols


def card_text(card: Card, width: int = 0) -> str:
    """A card with its suit symbol and colour, as far as the terminal has them."""
    text = (card.symbol if has_symbols() else str(card)).rjust(width)
    return styled(text, colour="red") if card.is_red else text


def cards_text(cards: Iterable[Card]) -> str:
    """Cards side by side."""
    return " ".join(map(card_text, cards))


def as_on_the_table(text: str) -> str:
    """A sentence of ours, with its cards written as `card_text` writes them, but for colour."""
    return with_symbols(text) if has_symbols() else text


def layout_lines(position: Position, line: bool = False, marked: Container[int] = ()) -> list[str]:
    """The layout as it lies on the table, each card after its slot number."""
    return pictures.layout_lines(position.scene(line), card_text, marked)


def table_lines(position: Position, line: bool = False) -> list[str]:
    """The layout, any parked cards, and the stock with its next card."""
    return pictures.table_lines(position.scene(line), card_text)
