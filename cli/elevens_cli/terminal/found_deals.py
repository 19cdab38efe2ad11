"""The deals of `elevens find`, as lines for people."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

from elevens import Card, Found
from elevens.cards import spell
from elevens.cards.numbers import numbered_cards
from elevens.playing.pictures import rules_lines
from elevens_cli.terminal.picture import card_text
from elevens_cli.wording.moves import move_text, runs


def list_lines(command: str, versions: Collection[str], deals: Iterator[Found]) -> Iterator[str]:
    """Deal numbers, under the command, the rules, and those `versions` that chose the deals."""
    for index, found in enumerate(deals):
        if index == 0:
            for comment in filter(None, (command, str(found.rules), _named(found, versions))):
                yield f"# {' '.join(comment.splitlines())}"
        yield str(found.deal)


def table_lines(deals: Iterator[Found]) -> Iterator[str]:
    """A heading, and then the text of each deal: its row, and any moves."""
    known_text = cache(card_text)  # thousands of solutions name the same few cards

    def cards_text(cards: Iterable[Card]) -> str:
        return " ".join(map(known_text, cards))

    for index, found in enumerate(deals):
        if index == 0:
            width = max(8, len(str(found.deal)))
            yield from _heading_lines(found, width)
        moves = [
            f"{number:>{width + 4}}. {move_text(move, cards_text, times)}"
            for number, move, times in runs(found.moves or ())
        ]
        yield "\n".join([_row(found, width), *moves])


def _named(found: Found, versions: Collection[str]) -> str:
    return ", ".join(f"{name} {each}" for name, each in found.versions.items() if name in versions)


def _heading_lines(first: Found, width: int) -> list[str]:
    """The rules, what the numbers mean, and the head of the table."""
    plays, easy, medium = first.scale
    if plays:
        meaning = [
            f"Ease is the share of {plays:,} tries won by the casual player, who makes slips.",
            "ONLY counts the solution's moves that were alone in keeping the win. BLIND says",
            "whether the blind player wins, who plays with care but cannot see the stock.",
        ]
    else:
        meaning = [
            "Any play wins these deals, so a grade is not skill but how close the game comes to",
            "blocking: ease is the chance of surviving each card dealt into the last free slot.",
        ]
    columns = "  ONLY  BLIND" if plays else ""
    if first.nodes is not None:
        columns += "     NODES"
    if first.counts_moves:
        columns += "  PAR"
        meaning.append("PAR is the fewest moves that win.")
    versions = _named(first, ("player", "network", "grading") if plays else ("grading",))
    return [
        *rules_lines(first.rules),
        *meaning,
        f"Easy is an ease of {easy} or more, and hard is below {medium} ({versions}).",
        "",
        f"{'DEAL':>{width}}  GRADE   EASE{columns}  CARDS",
    ]


def _row(found: Found, width: int) -> str:
    grade = found.grade
    row = f"{found.deal:>{width}}  {grade.grade:<6}  {int(grade.ease * 100 + 1e-6) / 100:.2f}"
    if grade.only_moves is not None:
        row += f"  {grade.only_moves:>4}  {'wins' if grade.blind_won else 'loses':<5}"
    if found.nodes is not None:
        row += f"  {found.nodes:>8}"
    if found.counts_moves:
        row += f"  {'?' if found.fewest_moves is None else found.fewest_moves:>3}"
    return f"{row}  {spell(numbered_cards(found.rules.deck, found.deal))}"
