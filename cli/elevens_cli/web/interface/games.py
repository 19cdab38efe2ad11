"""What the page knows of the games, and what it can show before it has asked anything."""

from collections import Counter
from collections.abc import Iterable

import elevens
from elevens import Card, Rules
from elevens_cli.web.interface.choices import SETTINGS, choice_of, values_of
from elevens_cli.web.interface.playing import game_view
from elevens_cli.web.interface.request import Reply, Request
from elevens_cli.web.page.table import empty_table, rules_text, title_text

_FIRST_DEAL = 12  # the first deal of Elevens that can be won
_SECONDS_FOR_GRADES = 2  # a grade that takes longer to turn up would be as slow to deal


def opening(request: Request) -> Reply:
    """The same for everyone, so that a static site can hold it as a file."""
    games = [_described(elevens.game(name)) for name in elevens.game_names()]
    return {
        "games": games,
        "settings": {key: setting._asdict() for key, setting in SETTINGS.items()},
        "first": game_view(elevens.play(_FIRST_DEAL)),
    }


def described(request: Request) -> Reply:
    """The chosen `game`, as `opening` has the built-in ones."""
    return _described(request.game())


def grades(request: Request) -> Reply:
    """The grades of which the `game` has deals. With none, it has no winnable deal to be found."""
    return {"grades": elevens.grades_of(request.game(), max_seconds=_SECONDS_FOR_GRADES)}


def faces_among(cards: Iterable[Card], rules: Rules) -> dict[str, int]:
    """How many of each face there are: a face has a suit only where the rules need one."""
    return dict(Counter(str(rules.face(card)) for card in cards))


def _described(rules: Rules) -> Reply:
    return {
        "choice": choice_of(rules),
        "settings": values_of(rules),
        "title": title_text(rules),
        "rules": rules_text(rules),
        "deck": faces_among(rules.deck, rules),
        "table": empty_table(rules),
        "has_waste": rules.has_waste,
        "has_piles": rules.has_piles,
        "grades": elevens.grades_of(rules) if rules == elevens.game(rules.name) else None,
    }
