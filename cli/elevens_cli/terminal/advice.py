"""Hints and reviews, as the commands print them."""

from elevens import Hint, Outlook, Position, Review
from elevens.playing.pictures import rules_lines
from elevens_cli.terminal.picture import as_on_the_table, cards_text, layout_lines, table_lines
from elevens_cli.terminal.streams import shown_width
from elevens_cli.wording.advice import distinct, headline, outlook_line, rating_text
from elevens_cli.wording.moves import move_name, move_text
from elevens_cli.wording.review import review_lines


def hint_lines(position: Position, hint: Hint) -> list[str]:
    """The move, how the game stands, and then each legal move with its rating."""
    lines = [headline(position, hint, cards_text)]
    if not hint.moves:
        return lines
    lines.append(outlook_line(position, hint))
    rated = distinct(hint.moves, position.rules)
    if not position.rules.has_choices:
        lines.append("Any move is as good as any other: choices do not matter in this game.")
    names = [move_name(each.move, cards_text) for each in rated]
    if len(set(names)) < len(names):  # cards without suits, in slots that matter
        names = [move_text(each.move, cards_text) for each in rated]
    widths = [shown_width(name) for name in names]
    for each, name, width in zip(rated, names, widths, strict=True):
        lines.append(f"  {name}{' ' * (max(widths) - width)}  {rating_text(each)}")
    return lines


def hint_report(hint: Hint, is_of_a_layout: bool) -> list[str]:
    """All that `hint` prints: the advice, what it assumed and what else may help, and the rules."""
    notes = [hint.assumed] if hint.assumed else []
    if is_of_a_layout and hint.stock_given and hint.position.is_known and hint.position.stock:
        notes.append("This has its stock. To see which moves win with it, give it as --deal.")
    if hint.could_be_exact:
        notes.append("For exact chances add --exact once: it builds a table and keeps it.")
    if hint.peeks and hint.outlook is Outlook.WINNABLE:
        notes.append("For the whole solution, use `elevens solve`.")
    return [*hint_lines(hint.position, hint), "", *notes, *rules_lines(hint.position.rules)]


def review_report(review: Review, line: bool) -> list[str]:
    """All that `review` prints: the rules, the findings, and the layout where it went wrong."""
    positions = review.replay.positions
    lines = [*rules_lines(positions[0].rules), "", *map(as_on_the_table, review_lines(review))]
    if number := review.lost_at or review.replay.first_illegal:
        before = positions[number - 1]
        heaps_are_in_play = any(heap.slot is not None for heap in before.scene().heaps)
        show = table_lines if heaps_are_in_play else layout_lines  # with all open cards
        lines += ["", f"The layout before move {number}:", *show(before, line)]
    return lines
