"""The deals of `elevens find`, as lines for people."""

from elevens import Found
from elevens.cards import spell
from elevens.pictures import rules_lines
from elevens_cli.views.picture import move_text


def heading_lines(first: Found) -> list[str]:
    """The rules, what the numbers mean, and the head of the table."""
    plays, easy, medium = first.scale
    if plays:
        meaning = [
            f"Ease is the share of {plays} tries in which a casual player wins the deal.",
            "ONLY counts the solution's moves that were the only one to keep the win; BLIND says",
            "whether the quick blind player wins.",
        ]
    else:
        meaning = [
            "Any play wins these deals, so a grade is not skill but how close the game comes to",
            "blocking: ease is the chance of surviving each card dealt into the last free slot.",
        ]
    columns = "  ONLY  BLIND" if plays else ""
    if first.nodes is not None:
        columns += "     NODES"
    return [
        *rules_lines(first.rules),
        *meaning,
        f"Easy is an ease of {easy} or more, and hard is below {medium}.",
        "",
        f"{'DEAL':>8}  GRADE   EASE{columns}  CARDS",
    ]


def deal_lines(found: Found) -> list[str]:
    """A deal's row, and its numbered moves if it has them."""
    grade = found.grade
    row = f"{found.deal:>8}  {grade.grade:<6}  {int(grade.ease * 100 + 1e-6) / 100:.2f}"
    if grade.only_moves is not None:
        row += f"  {grade.only_moves:>4}  {'wins' if grade.blind_won else 'loses':<5}"
    if found.nodes is not None:
        row += f"  {found.nodes:>8}"
    rules, moves = found.rules, found.moves or ()
    return [
        f"{row}  {spell(found.position.cards)}",
        *(f"{number:>12}. {move_text(move, rules)}" for number, move in enumerate(moves, 1)),
    ]
