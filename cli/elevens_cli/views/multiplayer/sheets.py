"""Score sheets and tables of results, as lines of text and as JSON fields."""

from collections.abc import Iterable, Sequence

from elevens.multiplayer.tally import SeatTally
from elevens.wording import joined, percent
from elevens_cli.views.terminal import aligned


def columns(rows: Iterable[Sequence[object]], left: int = 1) -> list[str]:
    """Rows in aligned columns: the first `left` to the left, and the others to the right."""
    cells = [[str(cell) for cell in row] for row in rows]
    return aligned(cells, ("<" * left).ljust(len(cells[0]), ">"))


def percent_span(interval: tuple[float, float]) -> str:
    """An interval of chances."""
    return f"{percent(interval[0])} to {percent(interval[1])}"


def numbered(noun: str, count: int) -> list[str]:
    """Seat 1, Seat 2 and so on."""
    return [f"{noun} {number}" for number in range(1, count + 1)]


def from_one(seats: Iterable[int]) -> list[int]:
    """Seats as people and JSON count them."""
    return [seat + 1 for seat in seats]


def winners_line(names: Sequence[str], winners: Sequence[int], achievement: str) -> str:
    """Who wins or ties, and with what."""
    verb = "wins" if len(winners) == 1 else "tie"
    return f"{joined([names[seat] for seat in winners])} {verb} with {achievement}."


def score_sheet(
    names: Sequence[str], lines: Sequence[tuple[str, Sequence[int]]], heading: str
) -> list[str]:
    """A labelled line of scores for each hand, and the totals."""
    totals = [sum(scores[seat] for _, scores in lines) for seat in range(len(names))]
    rows = [(label, *scores) for label, scores in (*lines, ("Total", totals))]
    return columns([(heading, *names), *rows])


def tally_lines(names: Sequence[str], tallies: Sequence[SeatTally], score: str) -> list[str]:
    """Each seat's mean and its chances to win outright and to tie for first place."""
    rows = [("", f"Mean {score}", "95% interval", "Wins", "95% interval", "Ties")]
    for name, tally in zip(names, tallies, strict=True):
        low, high = tally.mean_interval
        mean = f"{tally.mean:.3f}", f"{low:.3f} to {high:.3f}" if tally.games > 1 else "-"
        wins = percent(tally.wins / tally.games), percent_span(tally.win_interval)
        rows.append((name, *mean, *wins, percent(tally.ties / tally.games)))
    return columns(rows)


def tally_fields(tallies: Sequence[SeatTally]) -> dict[str, object]:
    """The same for JSON, each field a list by seat."""
    return {
        "mean_scores": [tally.mean for tally in tallies],
        "score_intervals": [tally.mean_interval if tally.games > 1 else None for tally in tallies],
        "win_probabilities": [tally.wins / tally.games for tally in tallies],
        "win_intervals": [tally.win_interval for tally in tallies],
        "tie_probabilities": [tally.ties / tally.games for tally in tallies],
    }
