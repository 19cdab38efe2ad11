"""A scene in lines of text, or in HTML for a notebook.

A front end passes its own `show`, which writes a card at least so many characters wide.
"""

from collections.abc import Callable, Container, Iterable

from elevens.basics.english import counted
from elevens.cards import Card
from elevens.playing.geometry import Heap, Scene, Spot, rows_of
from elevens.rules.model import Rules

ShowCard = Callable[[Card, int], str]

_CARD_STEP = 6  # characters from one card to the next, where cards cover cards


def _symbol(card: Card, width: int) -> str:
    return card.symbol.rjust(width)


def rules_lines(rules: Rules) -> list[str]:
    """The rules in force in one line, and the ruling on which they rest, if any."""
    return [str(rules), f"Ruling: {rules.ruling}"] if rules.ruling else [str(rules)]


def layout_lines(scene: Scene, show: ShowCard, marked: Container[int] = ()) -> list[str]:
    """The layout in its rows, with the numbers of the slots.

    Where cards cover cards, those in the `marked` slots stand in brackets.
    """
    return _covering_rows(scene, show, marked) if scene.overlapping else _grid_rows(scene, show)


def _grid_rows(scene: Scene, show: ShowCard) -> list[str]:
    """Each card after its slot number."""
    digits, rows = len(str(len(scene.spots))), rows_of(scene.spots)

    def cell(spot: Spot) -> str:
        top = " ??" if spot.slot in scene.hidden else show(spot.card, 3) if spot.card else " --"
        depth = f" +{spot.under:<2}" if spot.under else "    "
        return f"{spot.slot + 1:>{digits}}:{top}{depth if scene.rules.cover else ''}"

    gap = "  " if len(rows[0]) > 8 else "   "
    return [f"  {gap.join(map(cell, row))}".rstrip() for row in rows]


def _covering_rows(scene: Scene, show: ShowCard, marked: Container[int]) -> list[str]:
    """A pyramid and piles as they lie, each row after the number of its first slot."""
    lines: list[str] = []
    y_above = 0.0
    for row in rows_of(scene.spots):
        if row[0].y - y_above >= 1:
            lines.append("")
        y_above = row[0].y
        lines.append(f"  {row[0].slot + 1:>2}:{_spread_out(row, show, marked)}")
    return lines


def _spread_out(row: Iterable[Spot], show: ShowCard, marked: Container[int]) -> str:
    text, column = "", 0
    for spot in row:
        start = round(spot.x * _CARD_STEP)
        card = show(spot.card, 3) if spot.card else " --"
        text += " " * (start - column) + (f"[{card}]" if spot.slot in marked else f" {card} ")
        column = start + 5
    return text.rstrip()


def table_lines(scene: Scene, show: ShowCard) -> list[str]:
    """The layout, and what lies beside it."""
    return [*layout_lines(scene, show), *_beside_the_layout(scene, show)]


def position_lines(scene: Scene, show: ShowCard = _symbol) -> list[str]:
    """The rules, the table, and every card still to come. They read back as the same position."""
    lines = [*rules_lines(scene.rules), "", scene.heading, *table_lines(scene, show)]
    if scene.whole_deal:
        return [*lines, f"  Cards: {_side_by_side(scene.whole_deal, show)}"]
    for heap in scene.heaps:
        if heap.cards and heap.name != "reserve":
            lines.append(f"  {heap.name.title()} from the top: {_side_by_side(heap.cards, show)}")
    return lines


def position_html(scene: Scene) -> str:
    """The table in HTML. A user's text stays text."""
    from html import escape  # whose table of entities is slow to load

    title = f"{scene.rules.title}: {scene.heading}"
    if scene.overlapping:  # which a table's columns cannot show
        text = "\n".join([title, *table_lines(scene, _symbol)])
        return f"<pre>{escape(text)}</pre>"

    def cell(spot: Spot) -> str:
        number, card = f"<small>{spot.slot + 1}:</small>", spot.card
        if spot.slot in scene.hidden:
            return f"<td>{number} <big>??</big></td>"
        colour = "#d22" if card and card.is_red else "inherit"
        return f'<td style="color:{colour}">{number} <big>{card.symbol if card else ""}</big></td>'

    rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows_of(scene.spots))
    beside = "<br>".join(_beside_the_layout(scene, _symbol))
    return f"<p>{escape(title)}</p><table>{rows}</table><p>{beside}</p>"


def _beside_the_layout(scene: Scene, show: ShowCard) -> list[str]:
    lines = [f"  {heap.name.title()}: {_heap_text(heap, show)}" for heap in scene.heaps]
    return lines if scene.redeals is None else [*lines, f"  Redeals left: {scene.redeals}"]


def _heap_text(heap: Heap, show: ShowCard) -> str:
    if heap.name == "reserve":
        return _side_by_side(heap.cards, show)
    size = counted(len(heap.cards), "card") if heap.cards else "empty"
    if heap.top is None:
        return size
    return f"{size}, {show(heap.top, 0)} {'is next' if heap.slot is None else 'on top'}"


def _side_by_side(cards: Iterable[Card | None], show: ShowCard) -> str:
    return " ".join(show(card, 0) if card else "??" for card in cards)
