"""PySolFC's games of our family."""

from dataclasses import dataclass, replace

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.reading.deal_numbers import DealRange
from elevens.rules.catalog import game as rules_of
from elevens.rules.model import Rules


@dataclass(frozen=True)
class PysolGame:
    """One of its games: the name there, the name here, and how a save orders the piles."""

    title: str
    ours: str
    layout_first: bool = False


GAMES = {
    38: PysolGame("Pyramid", "pysol-pyramid"),
    91: PysolGame("Simple Pairs", "simple-pairs", layout_first=True),
    96: PysolGame("Fourteen", "fourteen-out"),
    193: PysolGame("Relaxed Pyramid", "pyramid"),
    592: PysolGame("Giza", "giza"),
    593: PysolGame("Thirteens", "thirteens", layout_first=True),
    594: PysolGame("Elevens", "pysol-elevens"),
    595: PysolGame("Elevens Too", "elevens"),
    596: PysolGame("Suit Elevens", "pysol-suit-elevens"),
    597: PysolGame("Fifteens", "straight-fifteens"),
    829: PysolGame("Block Ten", "block-ten", layout_first=True),
    862: PysolGame("Simple Tens", "simple-tens", layout_first=True),
    916: PysolGame("Tens", "tens"),
    950: PysolGame("Eighteens", "pysol-eighteens"),
    961: PysolGame("Nines", "nines"),
}


def name_clash(rules: Rules) -> str:
    """A warning if PySolFC has other rules under this game's name, or ""."""
    titles = {game.ours: game.title for game in GAMES.values()}
    for game in GAMES.values():
        if rules.built_in and game.title == rules.title and game.ours != rules.name:
            these = f"; these are its {titles[rules.name]}" if rules.name in titles else ""
            theirs = argument("game", game.ours)
            return f"PySolFC's {game.title} has other rules{these}. You may want {theirs}"
    return ""


def as_dealt(numbers: DealRange, rules: Rules) -> DealRange:
    """The numbers, with a `cut` for the cards that their program deals before our first slot.

    PySolFC deals Giza's 24 cards of piles before its pyramid.

    Raises DealError if the numbering names no deal of this game.
    """
    if not (numbers.prefix and rules.has_piles):
        return numbers
    if numbers.prefix == "ms:":
        raise DealError(
            f"ms: numbers shuffle as FreeCell does, and name no app's deal of {rules.title}; "
            "type the cards, or write pysol:msN for PySolFC's"
        )
    for name, before in (("pyramid", 0), ("fourteen-out", 0), ("giza", 24)):
        theirs = rules_of(name)
        if (rules.places(), rules.deck) == (theirs.places(), theirs.deck):
            return replace(numbers, cut=before)
    raise DealError(f"PySolFC lays no game as {rules.title} is laid; type the cards instead")
