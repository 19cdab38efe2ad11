"""Why a hint's move is the one to make, in a few words. Each is checked against the position."""

from collections import Counter
from collections.abc import Iterator, Sequence

from elevens.analysis.ratings import RatedMove
from elevens.basics.english import joined
from elevens.blind.chance import ROUNDING
from elevens.cards import Card, spell
from elevens.cards.names import RANK_WORDS
from elevens.playing.moves import DRAW, WASTE, Move
from elevens.playing.position import Position
from elevens.rules.balance import splits_into_groups
from elevens.rules.compiled import compiled
from elevens.rules.forms import number_word

_MOST_RANKS_NAMED = 3


def why_first(position: Position, rated: Sequence[RatedMove]) -> str:
    """A reason for the first of these moves, which are rated with the stock unseen."""
    return next(_true_reasons(position, rated))


def _true_reasons(position: Position, rated: Sequence[RatedMove]) -> Iterator[str]:
    """Whatever holds, the most telling first. The last always does."""
    best = rated[0]
    like_the_best = best.move.likeness(position.rules)
    others = [each for each in rated if each.move.likeness(position.rules) != like_the_best]
    if not others:
        forced = len(rated) == 1
        yield "it is forced" if forced else "it is forced, but for which of the like cards you take"
    if not position.rules.has_choices:
        yield "any move will do, since choices do not matter in this game"
    if all(each.exact for each in rated) and not best.win_chance:
        yield "no move can win any more"
    if all(each.exact and _is_level(each, best) for each in rated):
        yield "any move will do, since all have the same chance"
    if not position.rules.has_piles:
        yield from _reasons_by_counting(position, best, others)
    can_wait = not any(WASTE in each.move.slots for each in others)
    if best.move == DRAW and can_wait and not best.exact:
        yield "the other moves can wait until you have seen more of the stock"
    if _is_level(others[0], best):
        rival = others[0].move
        yield f"it is as good as {f'a {rival}' if rival.is_turn else rival}"
    yield "it has the best chance" if best.exact else "it has the best estimated chance"


def _reasons_by_counting(
    position: Position, best: RatedMove, others: Sequence[RatedMove]
) -> Iterator[str]:
    """Those that look only at which cards are left, and not at where they lie."""
    if _is_free(position, best.move):
        yield "it costs nothing, since no win needs its cards for another group"
    if best.win_chance:
        for rival in others:
            if not rival.win_chance and (harm := _harm_done(position, rival.move)):
                name = "the other move" if len(others) == 1 else spell(rival.move.cards)
                yield f"{name} {harm}"
    if position.stock and all(len(each.move.cards) < len(best.move.cards) for each in others):
        yield "it frees most slots"
    if awkward := _most_awkward(position, best.move, [each.move for each in others]):
        yield f"it uses {_in_words([awkward])}, and no card that can go now fits fewer groups"


def _is_level(one: RatedMove, other: RatedMove) -> bool:
    return abs((one.win_chance or 0) - (other.win_chance or 0)) < ROUNDING


def _is_free(position: Position, move: Move) -> bool:
    game = compiled(position.rules)
    taken = game.kinds.group(move.cards)
    return not move.parks and any(free.cards == taken for free in game.free)


def _harm_done(position: Position, move: Move) -> str:
    """How the move loses for certain, by the cards that it leaves in play; "" if it may not.

    Taking A 6 8 from A 5 6 7 8 9 9 in Fifteens strands the rest: no sum of 15 is among them.
    """
    rules, kinds = position.rules, position.rules.kinds
    if rules.cover or move.parks:
        return ""
    left = Counter(card for card in position.cards if card.rank not in rules.leave)
    left.subtract(move.cards)
    counts = kinds.count(left.elements())
    groups = kinds.groups + kinds.parked_groups
    possible = [group for group in groups if all(group.count(k) <= counts[k] for k in group)]
    usable = {kind for group in possible for kind in group}
    stranded = [card for card in left.elements() if kinds.of(card) not in usable]
    if 0 < len({card.rank for card in stranded}) <= _MOST_RANKS_NAMED:
        return f"strands {_in_words(stranded)}"
    if stranded or splits_into_groups(counts, kinds) is False:
        return "leaves cards that cannot all be cleared"
    return ""


def _most_awkward(position: Position, move: Move, others: Sequence[Move]) -> Card | None:
    """The move's card that fits fewest groups of all that can go, unless every move has it."""
    kinds = position.rules.kinds
    fits = Counter(kind for group in kinds.groups for kind in set(group))
    card = min(move.cards, key=lambda each: fits[kinds.of(each)])
    kind = kinds.of(card)
    rivals = [set(map(kinds.of, other.cards)) for other in others]
    is_fewest = all(fits[kind] <= fits[each] for rival in rivals for each in rival)
    return card if is_fewest and not move.parks and any(kind not in r for r in rivals) else None


def _in_words(cards: Sequence[Card]) -> str:
    """Cards by rank: "a five and two nines"."""
    names = []
    for rank, count in sorted(Counter(card.rank for card in cards).items()):
        word = RANK_WORDS[rank - 1]
        if count == 1:
            names.append(f"an {word}" if word[0] in "ae" else f"a {word}")
        else:
            names.append(f"{number_word(count)} {'sixes' if word == 'six' else word + 's'}")
    return joined(names)
