"""Advice on the next move, from what a player can see or with the stock known."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from elevens.blind.chances import Chance, chances
from elevens.blind.estimates import PlayoutChance
from elevens.blind.players import blind_move
from elevens.blind.table import table_for
from elevens.cards import Card, spell
from elevens.cards.deck import check_part_of_deck, missing_cards
from elevens.errors import DealError
from elevens.position import Move, Position, check_suits_given
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules
from elevens.running.progress import Progress, no_progress
from elevens.search.engine import winning_moves
from elevens.search.results import Limits
from elevens.wording import counted

_DEFAULT_LIMITS = Limits()


class Outlook(StrEnum):
    """How a game stands. Without peeking, WINNABLE means in some order of the unseen cards."""

    WON = "won"
    WINNABLE = "winnable"
    NO_WIN = "no_win"  # there are moves, but none can lead to a win
    NO_MOVE = "no_move"
    UNDECIDED = "undecided"  # no win was found, and none was ruled out


@dataclass(frozen=True)
class RatedMove:
    """A legal move, with `win_chance` if the stock is unseen, and with `wins` if it is known."""

    move: Move
    win_chance: float | None = None
    interval: tuple[float, float] | None = None  # 95%, if the chance is an estimate
    wins: bool | None = None  # None too if a limit left it undecided

    @property
    def exact(self) -> bool:
        """Whether the rating is certain."""
        return self.wins is not None if self.win_chance is None else self.interval is None


@dataclass(frozen=True)
class Hint:
    """Every legal move, the best first."""

    peeks: bool
    outlook: Outlook
    moves: tuple[RatedMove, ...]

    @property
    def best(self) -> Move | None:
        """The move to make, if there is one."""
        return self.moves[0].move if self.moves else None


def hint(
    position: Position,
    limits: Limits = _DEFAULT_LIMITS,
    *,
    peek: bool = False,
    exact: bool = False,
    progress: Progress = no_progress,
) -> Hint:
    """Rate every legal move. The order of the stock is used only with `peek`, within `limits`.

    `exact` first builds the game's table of exact chances, if it can have one and has none yet.

    >>> from elevens.rules.catalog import game
    >>> from elevens.cards.spelling import parse_cards
    >>> ending = seen_position(game("fifteens"), parse_cards("A 5 6 7 8 9 9"))
    >>> [(str(rated.move), rated.win_chance) for rated in hint(ending).moves]
    [('6 9', 1.0), ('A 5 9', 1.0), ('7 8', 1.0), ('A 6 8', 0.0)]
    """
    table = None if peek else table_for(position.rules, exact, progress)
    legal = position.legal_moves()
    if not legal:
        return Hint(peek, Outlook.WON if position.won else Outlook.NO_MOVE, ())
    if peek:
        rated = [RatedMove(move, wins=wins) for move, wins in winning_moves(position, limits)]
        rated.sort(key=lambda each: (True, None, False).index(each.wins))
    else:
        if kinds_of(position.rules).has_choices:
            favourite = blind_move(position)
            legal.sort(key=lambda move: move != favourite)
        rated = [_rated(*pair) for pair in chances(position, legal, table).items()]
    if any(each.wins or each.win_chance for each in rated):
        return Hint(peek, Outlook.WINNABLE, tuple(rated))
    lost = all(each.exact for each in rated)
    return Hint(peek, Outlook.NO_WIN if lost else Outlook.UNDECIDED, tuple(rated))


def seen_position(
    rules: Rules,
    layout: Sequence[Card | None],
    removed: Sequence[Card] | None = None,
    reserve: Sequence[Card] = (),
) -> Position:
    """The position that a player describes; the order of its stock means nothing.

    With an empty slot the stock is gone, and so is every card not given. With a full layout and
    `removed` not known, nothing is taken to have gone. Raises DealError if it is impossible.
    """
    showing = [card for card in layout if card]
    if len(layout) > rules.slots:
        raise DealError(
            f"{len(layout)} cards were given, but {rules.title} has {rules.slots} slots"
        )
    known = [*showing, *reserve, *(removed or ())]
    places = [f"slot {slot}" for slot, card in enumerate(layout, 1) if card]
    places += ["the reserve"] * len(reserve)
    places += [f"removed card {n}" for n in range(1, len(removed or ()) + 1)]
    check_part_of_deck(known, rules.deck, places)
    check_suits_given(known, rules)
    unseen = missing_cards(known, rules.deck)
    if len(showing) == rules.slots:
        return Position(rules, tuple(layout), tuple(unseen), tuple(reserve))
    short = f"{counted(len(showing), 'card')} in {counted(rules.slots, 'slot')}"
    if rules.cover:
        raise DealError(f"{short}, but no slot of {rules.title} is ever empty")
    if removed is not None and unseen:
        named = spell(unseen) if len(unseen) <= 8 else counted(len(unseen), "card")
        raise DealError(f"with {short} the stock is gone, but that leaves {named} unaccounted for")
    try:
        return Position(rules, tuple(layout), (), tuple(reserve))
    except DealError as error:
        raise DealError(f"with {short} the stock must be gone; {error}") from None


def _rated(move: Move, chance: Chance) -> RatedMove:
    if isinstance(chance, PlayoutChance):
        return RatedMove(move, chance.chance, chance.interval)
    return RatedMove(move, chance)
