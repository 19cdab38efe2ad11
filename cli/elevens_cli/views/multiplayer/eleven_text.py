"""Eleven in words."""

from collections.abc import Sequence

from elevens.multiplayer.eleven.game import Pair, Turn, deck_for, points
from elevens.multiplayer.eleven.search import ElevenSolution
from elevens.multiplayer.seats import leaders
from elevens.wording import counted
from elevens_cli.views.multiplayer.sheets import columns, from_one, numbered, winners_line
from elevens_cli.views.picture import card_text, cards_text

RULING = "a capture that can be made must be made."


def rules_lines(players: int) -> list[str]:
    """The rules in force, and the ruling on which every answer rests."""
    size = f"{players} players, {len(deck_for(players))} cards"
    line = f"Eleven ({size}): capture two cards that sum to 11; a card scores 1, a ten 2."
    return [line, f"Ruling: {RULING}"]


def turn_text(turn: Turn) -> str:
    """What a player did, to follow their name."""
    gain = f"(+{points(turn.captured)})"
    if turn.drawn is None:
        dealt = f"; dealt {cards_text(turn.dealt)}" if turn.dealt else ""
        return f"captures {cards_text(turn.captured)} {gain}{dealt}"
    drew = f"draws {card_text(turn.drawn)}"
    return f"{drew} and captures {card_text(turn.captured[1])} {gain}" if turn.captured else drew


def solution_lines(solution: ElevenSolution) -> list[str]:
    """Each turn beside the scores after it, then the result."""
    names = numbered("Seat", len(solution.scores))
    scores = [0] * len(names)
    rows = []
    for number, turn in enumerate(solution.turns, 1):
        scores[turn.seat] += points(turn.captured)
        rows.append((f"{number}.", " ".join(f"{score:>2}" for score in scores)))
    head, *starts = columns([("Turn", "Scores"), *rows], left=0)
    turns = zip(starts, solution.turns, strict=True)
    return [
        head,
        *(f"{start}  {names[turn.seat]} {turn_text(turn)}" for start, turn in turns),
        "",
        winners_line(names, leaders(scores), counted(max(scores), "point")),
    ]


def solution_fields(solution: ElevenSolution) -> dict[str, object]:
    """The same for JSON."""
    turns = [
        {
            "seat": turn.seat + 1,
            "drawn": turn.drawn and str(turn.drawn),
            "captured": [str(card) for card in turn.captured],
        }
        for turn in solution.turns
    ]
    winners = from_one(leaders(solution.scores))
    return {"scores": solution.scores, "winners": winners, "turns": turns}


def hint_lines(pairs: Sequence[Pair]) -> list[str]:
    """The best capture and why, or the advice to draw."""
    if not pairs:
        return ["No two cards make 11: draw a card."]
    best, *others = pairs
    lines = [f"Capture {cards_text(best)} for {counted(points(best), 'point')}."]
    for pair in others:
        same = points(pair) == points(best)
        lines.append(f"{cards_text(pair)} {'is as good' if same else 'scores only 2'}.")
    return lines
