"""New deals: any, winnable or of a grade."""

from contextlib import closing
from random import randrange

from elevens.analysis.find import NeverWonError, SearchEndedError, Wanted, find
from elevens.analysis.grades import GRADES
from elevens.cards.numbers import numbered_cards
from elevens.position import Position
from elevens.rules.model import Rules
from elevens.search.results import Limits
from elevens_cli.play.solitaire.state import Game

DEAL_KINDS = {kind[0]: kind for kind in ("any", "winnable", *GRADES)}  # by the key that asks

_NUMBERS = 10_000_000  # few enough digits to note down and play again
_LIMITS = Limits(max_nodes=1_000_000)  # a deal that takes longer to decide is passed over


def new_game(rules: Rules, kind: str) -> Game | str:
    """A game on a random deal of this kind, or the reason why there is none."""
    number = randrange(_NUMBERS)
    if kind != "any":
        wanted = Wanted(1, kind if kind in GRADES else None, first=number, limits=_LIMITS)
        try:
            with closing(find(rules, wanted, jobs=1)) as deals:
                number = next(deals).deal
        except NeverWonError as error:
            return str(error)
        except SearchEndedError:
            return f"the search found no {kind} deal of {rules.title}"
    return Game(str(number), Position.dealt(rules, numbered_cards(rules.deck, number)))
