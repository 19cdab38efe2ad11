"""A deal in the forms of the AP Elevens Lab and Solvitaire; and the comment that names a game."""

import json
from collections.abc import Iterable, Iterator

from elevens.basics.english import counted, one_line
from elevens.cards import TEN, Card
from elevens.cards.names import card_name
from elevens.playing.position import Position
from elevens.rules.model import Rules

PILES = "tableau piles"  # Solvitaire's key for the layout


def is_plain_elevens(rules: Rules) -> bool:
    """Whether these are the rules of a deal that names no game."""
    return rules.identity() == {"game": "elevens"}


def game_comment(rules: Rules) -> str:
    """The comment that reads back as these rules.

    >>> from elevens import game
    >>> game_comment(game("tens")), game_comment(game("tens", slots=12))
    ('# game: tens', '# game: tens (12 slots, 1 deck)')
    """
    if rules.built_in is None:
        return f"# game: {one_line(rules.name)} (fingerprint {rules.fingerprint})"
    if rules.built_in == (rules.slots, rules.decks):
        return f"# game: {rules.name}"
    return f"# game: {rules.name} ({counted(rules.slots, 'slot')}, {counted(rules.decks, 'deck')})"


def deck_printout(position: Position) -> str:
    """The deck as the lab prints it once the table is dealt, with a blank line after it."""

    def name(card: Card) -> str:
        points = card.rank if card.rank <= TEN or card.rank in position.rules.summed_ranks else 0
        return f"{card_name(card)} (point value = {points})"

    def section(cards: Iterable[Card]) -> Iterator[str]:
        names = list(map(name, cards))
        for at in range(0, len(names), 2):
            pair = ", ".join(names[at : at + 2])
            yield f"{pair}, " if at + 2 < len(names) else pair

    undealt = ["Undealt cards: ", *section(position.stock)]
    dealt = ["Dealt cards: ", *section(filter(None, position.layout))]
    return "\n".join([f"size = {len(position.stock)}", *undealt, *dealt, ""])


def solvitaire_json(position: Position) -> str:
    """The position in Solvitaire's form, after the fields of any other game than Elevens."""
    game = {} if is_plain_elevens(position.rules) else position.rules.identity()
    piles = [[str(card).replace("T", "10")] if card else [] for card in position.layout]
    stock = [str(card).replace("T", "10") for card in reversed(position.stock)]
    return json.dumps({**game, PILES: piles, "stock": stock})
