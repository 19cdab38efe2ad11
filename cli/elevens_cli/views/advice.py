"""Hints and reviews as lines of text for people, and as JSON fields."""

import re
from collections.abc import Iterable
from math import ceil, floor

from elevens.analysis.hints import Hint, Outlook, RatedMove
from elevens.analysis.review import Cause, Loss, Review
from elevens.cards import spell
from elevens.position import Move, Position
from elevens.rules.balance import why_never_won
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules
from elevens.wording import counted, joined, percent
from elevens_cli.views.picture import cards_text, move_text

_MOST_NAMED = 4
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_WINS = {True: "keeps the win", False: "loses", None: "undecided"}


def headline(position: Position, hint: Hint) -> str:
    """The move to make, or why there is none."""
    if hint.best:
        text = move_text(hint.best, position.rules)
        return f"{text[0].upper()}{text[1:]}."
    return "The game is won." if position.won else "No move is left: the game is lost."


def hint_lines(position: Position, hint: Hint) -> list[str]:
    """The move, how the game stands, and then each legal move with its rating."""
    lines = [headline(position, hint)]
    if not hint.moves:
        return lines
    lines.append(outlook_line(position, hint))
    rated = _distinct(hint.moves, position.rules)
    if not kinds_of(position.rules).has_choices:
        lines.append("Any move is as good as any other: choices do not matter in this game.")
    names = ["park " * each.move.parks + cards_text(each.move.cards) for each in rated]
    widths = [len(_COLOUR.sub("", name)) for name in names]
    for each, name, width in zip(rated, names, widths, strict=True):
        lines.append(f"  {name}{' ' * (max(widths) - width)}  {rating_text(each)}")
    return lines


def outlook_line(position: Position, hint: Hint) -> str:
    """Whether the game, which has a legal move, can still be won, and what we looked at."""
    knowing = "Knowing the stock: " if hint.peeks else ""
    if hint.outlook is Outlook.NO_WIN:
        reason = why_never_won(position.rules)
        any_order = ", in any order of the stock" * bool(position.stock and not hint.peeks)
        text = f"there are moves, but no win{f': {reason}' if reason else any_order}."
    elif hint.outlook is Outlook.UNDECIDED and hint.peeks:
        text = "undecided, since the search reached its limit."
    elif hint.outlook is Outlook.UNDECIDED:
        text = "no playout won, but a win is not ruled out."
    elif hint.peeks:
        text = "the game can still be won."
    else:
        luck = ", if the stock allows" * (hint.moves[0].win_chance != 1 or not hint.moves[0].exact)
        text = f"still winnable{luck}. The chance to win: {rating_text(hint.moves[0]).strip()}."
    return knowing + text if knowing else text[0].upper() + text[1:]


def rating_text(rated: RatedMove) -> str:
    """A move's chance, marked exact or estimated; or, with the stock known, whether it wins."""
    if rated.win_chance is None:
        return _WINS[rated.wins]
    if rated.interval is None:
        certain = rated.win_chance in (0, 1)
        return f"{f'{rated.win_chance:.0%}' if certain else percent(rated.win_chance):>7} exact"
    low, high = rated.interval
    ends = f"{floor(low * 1000) / 1000:.1%} to {ceil(high * 1000) / 1000:.1%}"
    uncertain = min(max(rated.win_chance, 1e-9), 1 - 1e-9)  # even if every playout ended alike
    return f"{percent(uncertain, 1):>7} estimated ({ends})"


def rated_fields(rated: RatedMove) -> dict[str, object]:
    """A rated move in JSON. Slots count from 1."""
    fields: dict[str, object] = {
        "cards": [str(card) for card in rated.move.cards],
        "slots": [slot + 1 for slot in rated.move.slots],
    }
    if rated.win_chance is None:
        return fields | {"wins": rated.wins}
    fields |= {"win_chance": rated.win_chance, "exact": rated.exact}
    return fields | ({"interval": rated.interval} if rated.interval else {})


def review_lines(review: Review) -> list[str]:
    """The findings, in plain text: a sentence or two a line."""
    replay, end = review.replay, review.replay.positions[-1]
    lines = []
    if not replay.legal:
        lines.append(f"Move {replay.first_illegal} is illegal: {replay.reason}.")
    if review.loss:
        lines += loss_lines(review.loss, end.rules)
    elif end.won:
        return [*lines, f"Won in {counted(len(replay.moves), 'move')}."]
    elif review.winnable is False:
        reason = why_never_won(end.rules)
        lines.append(
            f"No move lost this game: it could not be won from the start"
            f"{f', since {reason}' if reason else ''}."
        )
    elif review.still_winnable:
        lines.append("No move has lost this game: it can still be won.")
    else:
        lines.append("Undecided: the search reached its limit before it found a losing move.")
    gone = f"{counted(replay.removed, 'card')} {'covered' if end.rules.cover else 'removed'}"
    left = "play can go on" if end.legal_moves() else "no move is left"
    return [*lines, f"After {counted(len(replay.moves), 'move')}, with {gone}, {left}."]


def loss_lines(loss: Loss, rules: Rules) -> list[str]:
    """The losing move, what would have won, and whether the player could have known."""
    lines = [f"Move {loss.number} lost the game: {_plain(loss.played.move)}."]
    if not loss.winning:
        return [*lines, "The search reached its limit before it found the move that wins."]
    names = [_plain(each.move) for each in _distinct(loss.winning, rules)]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"any of {len(names) - _MOST_NAMED} other moves"]
    lines.append(f"What would have kept the win: {joined(names, 'or')}.")
    cause = {
        Cause.MISTAKE: "A mistake: the cards in sight showed a better move.",
        Cause.BAD_LUCK: "Bad luck: by the cards in sight, no winning move was better.",
        Cause.UNCLEAR: "Too close to call between a mistake and bad luck.",
    }[loss.cause]
    rival = max(loss.winning, key=lambda each: each.interval or (each.win_chance or 0.0,))
    compared = [loss.played, rival]
    if loss.best.wins is False:
        compared = _distinct([*compared, loss.best], rules)
    chances = (f"after {_plain(each.move)}, {rating_text(each).strip()}" for each in compared)
    return [*lines, cause, f"The chance to win with the stock unseen: {'; '.join(chances)}."]


def review_fields(review: Review) -> dict[str, object]:
    """A review in JSON."""
    replay, loss = review.replay, review.loss
    return {
        "legal": replay.legal,
        "won": replay.won,
        "removed": replay.removed,
        "first_illegal": replay.first_illegal,
        "reason": replay.reason or None,
        "winnable": review.winnable,
        "still_winnable": review.still_winnable,
        "lost_at": review.lost_at,
        "cause": loss.cause if loss else None,
        "played": rated_fields(loss.played) if loss else None,
        "winning_moves": [rated_fields(each) for each in loss.winning] if loss else [],
    }


def _distinct(rated: Iterable[RatedMove], rules: Rules) -> list[RatedMove]:
    """The first of the moves that differ only in cards that no rule tells apart."""
    first: dict[tuple[int, ...], RatedMove] = {}
    for each in rated:
        first.setdefault(kinds_of(rules).count(each.move.cards), each)
    return list(first.values())


def _plain(move: Move) -> str:
    return "park " * move.parks + spell(move.cards)
