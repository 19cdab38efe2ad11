"""The questions that a player may ask. Each can be slow, so none runs on the screen's thread."""

from dataclasses import dataclass

from elevens.analysis import hints
from elevens.analysis import review as reviews
from elevens.formats.saved_game import SavedGame
from elevens.position import Position
from elevens.rules.balance import why_never_won
from elevens.search.engine import solve
from elevens.search.results import Limits
from elevens_cli.play.solitaire.words import symbols, with_symbols
from elevens_cli.views import advice

_LIMITS = Limits(max_seconds=10)


@dataclass(frozen=True)
class Answer:
    """A line or two to show; for a hint, the slots to mark; for a review, the whole of it."""

    text: str
    slots: tuple[int, ...] = ()
    details: tuple[str, ...] = ()
    lost_at: int | None = None


def winnable(position: Position) -> Answer:
    """Whether the game can still be won, with the stock known."""
    if reason := why_never_won(position.rules):
        return Answer(f"No deal of this game can be won: {reason}.")
    verdict = solve(position, _LIMITS, verdict_only=True).winnable
    if verdict is None:
        return Answer("Undecided: the search reached its limit.")
    if verdict:
        return Answer("Yes, this can still be won. (That answer looked at the stock.)")
    return Answer("No, this cannot be won from here. Press v for a review.")


def hint(position: Position) -> Answer:
    """The best of the legal moves, judged only from what the player can see."""
    found = hints.hint(position)
    best = found.moves[0].move
    outlook = advice.outlook_line(position, found)
    return Answer(f"Hint: {'park ' * best.parks}{symbols(best.cards)}. {outlook}", best.slots)


def review(game: SavedGame) -> Answer:
    """Where the game was lost, if it was."""
    found = reviews.review(game.start, game.moves, _LIMITS)
    lines = tuple(map(with_symbols, advice.review_lines(found)))
    moves = (
        f"{number:>3}. {'park ' * move.parks}{symbols(move.cards)}"
        + "   ◀ the losing move" * (number == found.lost_at)
        for number, move in enumerate(game.moves, 1)
    )
    return Answer(lines[0], details=(*lines, "", *moves), lost_at=found.lost_at)
