"""What a solution's page and a review's page say. Every string that they take is plain text."""

from collections.abc import Mapping, Sequence

from elevens import Review, Solution
from elevens.position import Move, Position
from elevens.wording import counted
from elevens_cli.views.advice import loss_lines, review_lines
from elevens_cli.views.page.document import Story, document
from elevens_cli.views.page.steps import Step, ending, move_steps


def solution_page(
    start: Position, solution: Solution, *, deal: str = "", line: bool = False
) -> str:
    """The page that steps through `solution` from `start`. `deal` is the deal's id, if any."""
    steps, end = move_steps(start, solution.moves)
    removed = counted(end.removed - start.removed_earlier, "card")
    if solution.winnable:
        verdict, tone = "Winnable", "good"
        summary = f"This line wins in {counted(len(solution.moves), 'move')}."
    elif solution.winnable is None:
        verdict, tone = "Undecided", ""
        summary = f"The search reached its limit. The best line that it found removes {removed}."
    else:
        verdict, tone = "Not winnable", "bad"
        if not start.legal_moves():
            summary = "There is no legal move."
        elif solution.most_removed is None:
            summary = f"This line removes {removed}; another may remove more."
        else:
            summary = f"This line removes {removed}, and no line removes more."
    return document(Story("Solution", deal, verdict, tone, [summary], [*steps, ending(end)], line))


def page_of_review(review: Review, line: bool) -> str:
    """The page of a review's findings."""
    replay, loss = review.replay, review.loss
    start = replay.positions[0]
    return review_page(
        start,
        replay.moves,
        deal=start.deal,
        lost_at=review.lost_at,
        instead=loss.winning[0].move if loss and loss.winning else None,
        illegal=replay.reason,
        notes={loss.number: " ".join(loss_lines(loss, start.rules)[2:])} if loss else None,
        summary=review_lines(review),
        line=line,
    )


def review_page(
    start: Position,
    moves: Sequence[Move],
    *,
    deal: str = "",
    lost_at: int | None = None,
    instead: Move | None = None,
    illegal: str = "",
    notes: Mapping[int, str] | None = None,
    summary: Sequence[str] = (),
    line: bool = False,
) -> str:
    """The page that steps through the legal `moves` that were played from `start`.

    `lost_at` numbers the losing move, and `instead` would have kept the win there. `illegal` says
    why the move after the last of `moves` was refused. `notes` go by move number, from 1, and
    `summary` holds the review's findings, a sentence or two each.
    """
    steps, end = move_steps(start, moves, notes, lost_at, instead)
    if illegal:
        last = Step(end, heading=f"Move {len(moves) + 1} is illegal", note=illegal, mark="illegal")
    else:
        last = ending(end)
    if lost_at:
        verdict, tone = f"Lost at move {lost_at}", "bad"
    elif end.won:
        verdict, tone = "Won", "good"
    elif illegal:
        verdict, tone = last.heading, "bad"
    else:
        verdict, tone = ("Unfinished", "") if end.hidden or end.legal_moves() else ("Lost", "bad")
    return document(Story("Review", deal, verdict, tone, summary, [*steps, last], line))
