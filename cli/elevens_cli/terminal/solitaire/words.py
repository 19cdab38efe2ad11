"""What only the full-screen game says: its headings, and which key to press."""

from elevens import Move, Rules, Session
from elevens.basics.english import counted, one_line
from elevens.basics.naming import as_typed
from elevens.playing.choosing import Chosen
from elevens_cli.terminal.solitaire.board import Board
from elevens_cli.wording.moves import symbols
from elevens_cli.wording.playing import sum_text

WELCOME = "Click a card or press the key under it. A complete group leaves by itself."
_KEYS_ON_ANY_BOARD = """\
Enter                   take the chosen cards, or hear why not
Backspace, Esc          put back the last card, or all
u, r                    undo, redo
h                       a hint, from only what you can see
w                       can this still be won? (looks at the stock)
v                       review the moves (looks at the stock)"""
_LAST_KEYS = "n, s, q                 new deal, save, quit"


def keys_text(board: Board) -> str:
    """What each key does on this board."""
    return "\n".join([board.CHOOSING_HELP, _KEYS_ON_ANY_BOARD, *board.OWN_HELP, _LAST_KEYS])


def move_symbols(move: Move) -> str:
    """A move's cards with their suit symbols, or else "the draw" or "the redeal"."""
    return symbols(move.cards) or f"the {move}"


def heading(game: Session) -> str:
    """The game, its size and the deal."""
    rules = game.rules
    return one_line(f"{rules.title} · {rules.size_in_words} · deal {game.start.deal}")


def groups_line(rules: Rules) -> str:
    """The rules in force, less what the heading says."""
    line = str(rules).removeprefix(rules.title).partition(": ")[2]
    return line[0].upper() + line[1:]


def standing(game: Session, chosen: Chosen) -> str:
    """How the game has ended, or else the chosen cards and their sum."""
    if game.position.won:
        return f"You have won, in {counted(len(game.moves), 'move')}! Press n for a new deal."
    if not chosen.legal:
        return "No move is left. Press v for the review, u to undo, or n for a new deal."
    if not chosen.slots:
        turns = [f", or {move}" for move in chosen.legal if move.is_turn]
        return f"Move {len(game.moves) + 1}: choose a group{''.join(turns)}."
    return f"Chosen: {symbols(chosen.cards)}   {sum_text(chosen)}".rstrip()


def parting_lines(game: Session) -> list[str]:
    """What stays on the terminal: enough to take the game up again, however it was left."""
    lines = [f"{heading(game)}: {'won' if game.position.won else 'not won'}."]
    if game.unsaved:
        lines.append(f'Not saved. The moves, for --after: "{", ".join(map(str, game.moves))}"')
    elif game.file and not game.position.won:
        lines.append(one_line(f"To go on: elevens play {as_typed(str(game.file))}"))
    return lines
