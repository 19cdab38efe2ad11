"""A hint in words: the move, how the game stands, and each move's rating."""

from collections.abc import Hashable, Iterable
from math import ceil, floor

from elevens import Hint, Outlook, Position, RatedMove, Rules
from elevens.basics.english import percent
from elevens.rules.balance import why_never_won
from elevens_cli.wording.moves import Spell, move_text

_WINS = {True: "keeps the win", False: "loses", None: "undecided"}


def headline(position: Position, hint: Hint, spell: Spell) -> str:
    """The move to make, or why there is none."""
    if hint.best:
        text = move_text(hint.best, spell)
        return f"{text[0].upper()}{text[1:]}."
    if position.won:
        return "The game is won."
    is_stuck = not position.legal_moves()
    return f"{'No move is left' if is_stuck else 'No more cards can go'}: the game is lost."


def outlook_line(position: Position, hint: Hint) -> str:
    """Whether the game, which has a legal move, can still be won, and what we looked at."""
    knowing = "Knowing the stock: " if hint.peeks and has_a_stock(position.rules) else ""
    if hint.outlook is Outlook.NO_WIN:
        reason = why_never_won(position.rules)
        text = f"there are moves, but no win{f': {reason}' if reason else _in_what_order(hint)}."
    elif hint.outlook is Outlook.UNDECIDED and hint.peeks:
        text = "undecided, since the search reached its limit."
    elif hint.outlook is Outlook.UNDECIDED:
        text = "the blind player won none of its tries, but a win is not ruled out."
    elif hint.peeks:
        text = "the game can still be won."
    else:
        is_certain = hint.moves[0].win_chance == 1 and hint.moves[0].exact
        luck = "" if is_certain else ", if the stock allows"
        text = f"still winnable{luck}. The chance to win: {rating_text(hint.moves[0]).strip()}."
    return knowing + text if knowing else text[0].upper() + text[1:]


def _in_what_order(hint: Hint) -> str:
    """The orders of the stock in which a hint that does not peek has ruled out a win."""
    if hint.peeks or not hint.position.stock:
        return ""
    if hint.position.rules.has_waste and not hint.position.knowing({}).unseen_cards:
        return ", with the stock in the order that you have seen"
    return ", in any order of the stock"


def rating_text(rated: RatedMove) -> str:
    """A move's chance, marked exact or estimated; or, with the stock known, whether it wins."""
    if rated.win_chance is None:
        return _WINS[rated.wins]
    if rated.interval is None:
        certain = rated.win_chance in (0, 1)
        return f"{f'{rated.win_chance:.0%}' if certain else percent(rated.win_chance):>7} exact"
    low, high = rated.interval
    ends = f"{floor(low * 1000) / 1000:.1%} to {ceil(high * 1000) / 1000:.1%}"
    uncertain = min(max(rated.win_chance, 1e-9), 1 - 1e-9)  # an estimate is never certain
    return f"{percent(uncertain, 1):>7} estimated ({ends})"


def has_a_stock(rules: Rules) -> bool:
    """Whether the deal leaves any card over."""
    return len(rules.deck) > rules.slots


def distinct(rated: Iterable[RatedMove], rules: Rules) -> list[RatedMove]:
    """The first of the moves that differ only in cards that no rule tells apart."""
    first: dict[Hashable, RatedMove] = {}
    for each in rated:
        first.setdefault(each.move.likeness(rules), each)
    return list(first.values())
