"""A duel on plain prompts."""

from functools import partial
from typing import TYPE_CHECKING

from elevens import Move, Position, hint
from elevens.basics.english import counted
from elevens_cli.terminal.advice import hint_lines
from elevens_cli.terminal.games import statement_lines, table_rules_lines
from elevens_cli.terminal.multiplayer.duel_text import opening_lines
from elevens_cli.terminal.multiplayer.prompts import COMMANDS, ask, sitting
from elevens_cli.terminal.multiplayer.sheets import columns, winners_line
from elevens_cli.terminal.picture import cards_text, layout_lines, table_lines
from elevens_cli.terminal.streams import say
from elevens_cli.wording import table_rules
from elevens_cli.wording.moves import move_text

if TYPE_CHECKING:
    from elevens import Company, Duel

_HINT_LINES = 8  # the best moves only, so that the layout stays in sight
_HOW = "Type the cards of one group, such as 4S 7C, or just their ranks: 4 7."


def play_duel(game: "Duel", company: "Company") -> None:
    """Play until nobody can move. Neither hints nor computer players see the stock."""
    names, deals = company.names, ", ".join(position.deal for position in game.positions)
    say(*opening_lines(game.positions[0].rules, game.ruling), f"Deals: {deals}.", COMMANDS)

    def score() -> list[str]:
        return columns([("", *names), ("Removed", *(each.removed for each in game.positions))])

    with sitting(score):
        for name, position in zip(names, game.positions, strict=True):
            _say_if_finished(name, position)
        while (seat := game.turn) is not None:
            position = game.positions[seat]
            if seat in company.people:
                say(*_layout(names[seat], position))
                move = ask(
                    f"{names[seat]}, which cards?",
                    position.move,
                    auto=partial(_hinted_move, position),
                    hint=partial(_hint, position),
                    score=score,
                    rules=partial(_rules, position),
                    how=f"{_HOW} Or type draw, or redeal." if position.rules.has_waste else _HOW,
                )
            else:
                move = game.computer_action()
            game.play(move)
            say(f"{names[seat]}: {move_text(move, cards_text)}")
            _say_if_finished(names[seat], game.positions[seat])
        most = counted(game.positions[game.winners[0]].removed, "card")
        say("", *score(), winners_line(names, game.winners, most))


def _layout(name: str, position: Position) -> list[str]:
    if position.scene().overlapping:
        return ["", f"{name}: {position.removed} removed", *table_lines(position)]
    parked = [f"  Reserve: {cards_text(position.reserve)}"] if position.reserve else []
    head = f"{name}: {position.removed} removed, {len(position.stock)} in the stock"
    return ["", head, *layout_lines(position), *parked]


def _say_if_finished(name: str, position: Position) -> None:
    if position.won:
        say(f"{name} has cleared the deal.")
    elif not position.legal_moves():
        say(*_layout(name, position), f"{name} has no move left.")


def _hinted_move(position: Position) -> Move:
    return hint(position).moves[0].move


def _rules(position: Position) -> list[str]:
    return [*table_rules_lines(table_rules.duel()), "", *statement_lines(position.rules)]


def _hint(position: Position) -> list[str]:
    return hint_lines(position, hint(position))[:_HINT_LINES]
