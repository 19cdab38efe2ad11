"""The deals of `elevens find`, as JSON fields and as lines for people."""

from elevens.analysis.find import Found
from elevens.analysis.grades import PLAYS, takes_skill, thresholds
from elevens.cards import spell
from elevens.cards.numbers import numbered_cards
from elevens.position import Move, Position
from elevens.rules.model import Rules
from elevens.search.engine import solve
from elevens.search.results import Limits
from elevens_cli.views.picture import move_text, rules_lines


def found_fields(rules: Rules, found: Found, solution: Limits | None) -> dict[str, object]:
    """A deal's fields; with `solution`, the limits under which it was won, its moves too."""
    fields: dict[str, object] = {
        **rules.identity(),
        "deal": str(found.deal),
        "cards": [str(card) for card in numbered_cards(rules.deck, found.deal)],
        **found.grade._asdict(),
    }
    if found.nodes is not None:
        fields["nodes"] = found.nodes
    if solution:
        fields["moves"] = [list(map(str, move.cards)) for move in _win(rules, found, solution)]
    return fields


def heading_lines(rules: Rules, nodes: bool) -> list[str]:
    """The rules, what the numbers mean, and the head of the table."""
    if takes_skill(rules):
        meaning = [
            f"Ease is the share of {PLAYS} tries in which a casual player wins the deal.",
            "ONLY counts the solution's moves that were the only one to keep the win; BLIND says",
            "whether the quick blind player wins.",
        ]
    else:
        meaning = [
            "Any play wins these deals, so a grade is not skill but how close the game comes to",
            "blocking: ease is the chance of surviving each card dealt into the last free slot.",
        ]
    easy, medium = thresholds(rules)
    columns = "  ONLY  BLIND" * takes_skill(rules) + "     NODES" * nodes
    return [
        *rules_lines(rules),
        *meaning,
        f"Easy is an ease of {easy} or more, and hard is below {medium}.",
        "",
        f"{'DEAL':>8}  GRADE   EASE{columns}  CARDS",
    ]


def deal_lines(rules: Rules, found: Found, solution: Limits | None) -> list[str]:
    """A deal's row, and with `solution` its numbered moves."""
    grade = found.grade
    row = f"{found.deal:>8}  {grade.grade:<6}  {int(grade.ease * 100 + 1e-6) / 100:.2f}"
    if grade.only_moves is not None:
        row += f"  {grade.only_moves:>4}  {'wins' if grade.blind_won else 'loses':<5}"
    if found.nodes is not None:
        row += f"  {found.nodes:>8}"
    moves = _win(rules, found, solution) if solution else ()
    return [
        f"{row}  {spell(numbered_cards(rules.deck, found.deal))}",
        *(f"{number:>12}. {move_text(move, rules)}" for number, move in enumerate(moves, 1)),
    ]


def _win(rules: Rules, found: Found, limits: Limits) -> tuple[Move, ...]:
    start = Position.dealt(rules, numbered_cards(rules.deck, found.deal))
    return solve(start, limits, verdict_only=True).moves
