"""Solutions and replays, as text for people."""

from collections.abc import Sequence

from elevens import Move, Position, Replay, Solution
from elevens.basics.english import counted
from elevens.playing.pictures import position_lines, rules_lines
from elevens.playing.replay import check
from elevens.rules.balance import why_never_won
from elevens_cli.terminal.picture import (
    as_on_the_table,
    card_text,
    cards_text,
    layout_lines,
    table_lines,
)
from elevens_cli.terminal.streams import styled
from elevens_cli.wording.advice import has_a_stock
from elevens_cli.wording.moves import move_text, runs, taken, what_is_left
from elevens_cli.wording.solutions import goal_text, not_counted


def solution_lines(solution: Solution, boards: bool, line: bool) -> list[str]:
    """The deal, the verdict and the moves; then the blind player's game, if there is one."""
    position = solution.position
    lines = [*position_lines(position.scene(line), card_text), "", verdict_line(position, solution)]
    lines += _why_lines(solution)
    if solution.goal:
        lines.append(styled(goal_text(solution), bold=True))
    lines += move_lines(position, solution.moves, boards, line)
    if blind := solution.blind:
        lines += ["", blind_line(blind), *move_lines(position, blind.moves, boards, line)]
    return lines


def _why_lines(solution: Solution) -> list[str]:
    """Why it is lost. The marks get a picture of their own, so that the first still reads back."""
    if not solution.why:
        return []
    why = as_on_the_table(solution.why)
    if not solution.blocking_slots:
        return [why]
    return [why, "", *layout_lines(solution.position, marked=solution.blocking_slots), ""]


def replay_lines(replay: Replay, line: bool) -> list[str]:
    """How the moves ended, and the table unless they won."""
    end = replay.positions[-1]
    lines = [*rules_lines(end.rules), "", _outcome(replay)]
    return lines if replay.won else [*lines, *table_lines(end, line)]


def verdict_text(position: Position, solution: Solution) -> str:
    """The verdict in a sentence or two."""
    if solution.winnable is None:
        searched = counted(solution.nodes, "position")
        return f"Undecided: the search reached its limit after {searched}."
    if solution.winnable and solution.goal and not position.won:
        return "Winnable."  # the moves are those of the other goal
    if solution.winnable:
        moves = solution.moves
        remark = {None: "", True: ", and no fewer", False: "; a limit left the fewest undecided"}
        length = counted(len(moves), "move") + remark[solution.shortest]
        return f"Winnable in {length}." if moves else "Already won."
    reason = why_never_won(position.rules)
    verdict = (
        f"Not winnable, like every deal of this game: {reason}." if reason else "Not winnable."
    )
    if not position.legal_moves():
        return f"{verdict} There is no move."
    if solution.goal:
        return verdict
    verb = taken(position.rules) + not_counted(position.rules)
    noun = "more card" if position.removed else "card"
    if solution.most_removed is None:
        found = counted(check(position, solution.moves).removed, noun)
        return f"{verdict} At least {found} can be {verb}; a limit left the most undecided."
    return f"{verdict} At most {counted(solution.most_removed, noun)} can be {verb}."


def verdict_line(position: Position, solution: Solution) -> str:
    """The verdict, in the colour of its kind."""
    colour = {True: "green", False: "red", None: "yellow"}[solution.winnable]
    return styled(verdict_text(position, solution), colour=colour, bold=True)


def blind_line(game: Replay) -> str:
    """How the blind player fared."""
    outcome = "wins" if game.won else f"loses, with {counted(game.removed, 'card')} removed"
    rules = game.positions[0].rules
    how = "Without seeing the stock" if has_a_stock(rules) else "Seeing every card"
    return styled(f"{how}, the blind player {outcome}.", bold=True)


def move_lines(position: Position, moves: Sequence[Move], boards: bool, line: bool) -> list[str]:
    """Numbered moves, with the table after each if `boards`, and else only after a lost game."""
    positions = check(position, moves).positions
    lines = []
    for number, move, times in runs(moves):
        lines.append(f"{number:>2}. {move_text(move, cards_text, times)}")
        if boards:
            after = positions[number + times - 1]
            lines += [*table_lines(after, line), ""]
    if boards:
        return lines[:-1]
    if moves and not positions[-1].won:
        lines += ["", "That leaves:", *table_lines(positions[-1], line)]
    return lines


def _outcome(result: Replay) -> str:
    end = result.positions[-1]
    gone = f"{counted(result.removed, 'card')} {taken(end.rules)}{not_counted(end.rules)}"
    so_far = f"{counted(len(result.moves), 'legal move')}, {gone}"
    if not result.legal:
        verdict = f"Move {result.first_illegal} is illegal: {as_on_the_table(result.reason)}."
        return f"{styled(verdict, colour='red', bold=True)}\nBefore it: {so_far}."
    if result.won:
        return styled(f"Won: {so_far}.", colour="green", bold=True)
    return f"Not won: {so_far}. {what_is_left(end).capitalize()}."
