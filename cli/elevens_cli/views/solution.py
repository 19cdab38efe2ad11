"""A solved deal or position, as text for people and as JSON fields."""

from collections.abc import Sequence

from elevens.inputs.start import Start
from elevens.position import Move, Position
from elevens.replay import Replay, check
from elevens.rules.balance import why_never_won
from elevens.search.results import Solution
from elevens.wording import counted
from elevens_cli.views.picture import cards_text, move_text, rules_lines, table_lines
from elevens_cli.views.terminal import one_line, styled


def solution_fields(start: Start, solution: Solution, blind: Replay | None) -> dict[str, object]:
    """The JSON object of `solve`, with the game of the blind player if there is one."""
    position = start.position
    fields: dict[str, object] = {**start.rules.identity(), "deal": start.id}
    if start.is_fresh:
        fields["cards"] = [str(card) for card in position.cards]
    else:
        fields["layout"] = [card and str(card) for card in position.layout]
        fields["stock"] = [str(card) for card in position.stock]
        if start.rules.parked_groups:
            fields["reserve"] = [str(card) for card in position.reserve]
        fields["already_removed"] = position.removed
    fields |= {
        "winnable": solution.winnable,
        "most_removed": solution.most_removed,
        "moves": move_lists(solution.moves),
        "move_slots": [[slot + 1 for slot in move.slots] for move in solution.moves],
    }
    if blind:
        fields |= {"blind_won": blind.won, "blind_moves": move_lists(blind.moves)}
    return fields


def move_lists(moves: Sequence[Move]) -> list[list[str]]:
    """Moves as JSON has them."""
    return [[str(card) for card in move.cards] for move in moves]


def opening_lines(start: Start, line: bool) -> list[str]:
    """The rules, and the cards as they lie."""
    position = start.position
    heading = f"Deal {one_line(start.id)}"
    if not start.is_fresh:
        heading += f", with {counted(position.removed, 'card')} gone"
    lines = [*rules_lines(start.rules), "", heading, *table_lines(position, line)]
    if start.is_fresh:
        lines.append(f"  Cards: {cards_text(position.cards)}")
    elif position.stock:
        lines.append(f"  Stock from the top: {cards_text(position.stock)}")
    return lines


def verdict_text(position: Position, solution: Solution) -> str:
    """The verdict in a sentence or two."""
    if solution.winnable is None:
        searched = counted(solution.nodes, "position")
        return f"Undecided: the search reached its limit after {searched}."
    if solution.winnable:
        moves = solution.moves
        return f"Winnable in {counted(len(moves), 'move')}." if moves else "Already won."
    reason = why_never_won(position.rules)
    verdict = (
        f"Not winnable, like every deal of this game: {reason}." if reason else "Not winnable."
    )
    if not position.legal_moves():
        return f"{verdict} There is no move."
    verb = "covered" if position.rules.cover else "removed"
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
    """How the quick blind player fared."""
    outcome = "wins" if game.won else f"loses, with {counted(game.removed, 'card')} removed"
    return styled(f"Without seeing the stock, the quick player {outcome}.", bold=True)


def move_lines(position: Position, moves: Sequence[Move], boards: bool, line: bool) -> list[str]:
    """Numbered moves, with the table after each if `boards`, and else only after a lost game."""
    positions = check(position, moves).positions
    lines = []
    for number, (move, after) in enumerate(zip(moves, positions[1:], strict=True), 1):
        lines.append(f"{number:>2}. {move_text(move, position.rules)}")
        if boards:
            lines += [*table_lines(after, line), ""]
    if boards:
        return lines[:-1]
    if moves and not positions[-1].won:
        lines += ["", "That leaves:", *table_lines(positions[-1], line)]
    return lines
