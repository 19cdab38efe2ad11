"""What `elevens coach` says."""

from collections.abc import Sequence
from typing import NamedTuple

from elevens import Hint, Move, Outlook, Review, Rules, Session
from elevens.basics.english import counted
from elevens.playing.pictures import rules_lines
from elevens_cli.terminal.picture import as_on_the_table, cards_text, table_lines
from elevens_cli.terminal.streams import styled
from elevens_cli.wording.advice import headline, outlook_line, rating_text
from elevens_cli.wording.moves import move_name, move_text, runs
from elevens_cli.wording.review import review_lines, slip_lines


class _Talk(NamedTuple):
    """What differs between the conversations about a game with slots and one with piles."""

    opening: str
    examples: str
    empty_slots: str  # what is said of a first layout that has some


_WITH_SLOTS = _Talk(
    "After each move, type the cards that come up, lowest slot first.",
    """\
  4 K          I made the advised move, and a 4 and a king came up
  7 8: 4 K     I removed 7 and 8 instead, and those came up""",
    "  With slots empty, the stock is taken to be gone. If not, type undo.",
)
_WITH_PILES = _Talk(
    "Make the moves that are listed, and then type any card that the last one turns up.",
    """\
  4            I made the advised moves, and a 4 came up
  7 6, draw: 4 I made these moves instead, and a 4 came up""",
    "",
)
_ALL_IN_SIGHT = _Talk(
    "Make the moves that are listed.",
    """\
  (Enter)      I made the advised moves
  7 6, K:      I made these moves instead""",
    "",
)
TOP_PROMPT = "And the stock's top card:"
_COMMANDS = """\
  undo         take back the last line
  save FILE    save the game, now and after every move; `elevens coach FILE` goes on with it
  quit         stop, with the review so far"""


def _talk(rules: Rules) -> _Talk:
    if not rules.has_piles:
        return _WITH_SLOTS
    return _WITH_PILES if rules.has_waste else _ALL_IN_SIGHT


def help_text(rules: Rules) -> str:
    """What the player can type."""
    return f"{_talk(rules).examples}\n{_COMMANDS}"


def opening_lines(rules: Rules) -> list[str]:
    """The rules, and how to talk to the coach."""
    return [*rules_lines(rules), f"{_talk(rules).opening} Type help for more."]


def layout_prompt(rules: Rules) -> str:
    """The question for the layout."""
    example = "as in 10C 4S AH" if rules.suited_ranks else "ranks are enough"
    top = ", then the stock's top card" if rules.has_waste and rules.open_stock else ""
    return f"The {counted(rules.slots, 'card')} on the table, row by row{top} ({example}):"


def turn_lines(game: Session, advice: Hint, line: bool) -> list[str]:
    """The table, the move, why, and the chance."""
    position = game.position
    lines = table_lines(position, line)
    if not game.moves and None in position.layout and (note := _talk(game.rules).empty_slots):
        lines.append(note)
    if len(advice.plan) > 1:
        listed = (
            f"{n:>2}. {move_text(move, cards_text, times)}" for n, move, times in runs(advice.plan)
        )
        lines += [styled(each, bold=True) for each in listed]
    else:
        lines.append(styled(headline(position, advice, cards_text), bold=True))
    if advice.outlook is Outlook.WINNABLE:
        chance = rating_text(advice.moves[0]).strip()
        why = [f"Why: {as_on_the_table(advice.reason)}."] if len(advice.plan) == 1 else []
        return [*lines, *why, f"Chance to win: {chance}."]
    return [*lines, outlook_line(position, advice)] if advice.best else lines


def turn_prompt(advice: Hint) -> str:
    """The question that follows the advice."""
    if advice.best is None:
        return "Enter for the review, or undo if a card was mistyped:"
    coming, done = advice.turns_up, "it is" if len(advice.plan) == 1 else "they are"
    return f"The {counted(coming, 'card')} that came up:" if coming else f"Enter, once {done} made:"


def undone_line(moves: Sequence[Move]) -> str:
    """What an undo did."""
    names = ", ".join(move_name(move, cards_text) for move in moves)
    return f"Took back {names}, and forgot the cards that came up."


def closing_lines(review: Review) -> list[str]:
    """The review, with the moves that gave up some chance even if the game was won."""
    lines = review_lines(review)
    if not review.is_of_cards_seen:
        lines += slip_lines(review)
    return [as_on_the_table(line) for line in lines]
