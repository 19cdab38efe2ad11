"""The one vocabulary: what a label in text, a column's name, a key or a flag means."""

import re
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from elevens.cards.memo import remembered
from elevens.reading.named_game import GAME_FIELDS, OTHER_GAME_FIELDS


class Role(Enum):
    """What a field holds."""

    CARDS = auto()  # a whole deal; or beside a stock, the layout
    DEAL = auto()  # its number or its cards; or beside cards, its id
    DECK = auto()  # a whole deal; or beside a layout, the stock
    LAYOUT = auto()
    STOCK = auto()
    WASTE = auto()
    RESERVE = auto()
    REMOVED = auto()
    FOREIGN = auto()  # a pile of other solitaires, which has no place in ours
    STOCK_SIZE = auto()
    WASTE_SIZE = auto()
    REDEALS_LEFT = auto()
    REDEALS_USED = auto()
    DRAW_SIZE = auto()  # how many cards a draw turns
    PASS = auto()  # the one being played
    UNCLEAR = auto()  # something else about the stock, the waste or the redeals
    MOVES = auto()
    MOVE_SLOTS = auto()
    ID = auto()
    GAME = auto()
    OTHER = auto()


WHOLES = frozenset((Role.CARDS, Role.DEAL, Role.DECK))
PARTS = frozenset((Role.LAYOUT, Role.STOCK, Role.WASTE, Role.RESERVE, Role.REMOVED, Role.FOREIGN))
SOLUTION = frozenset((Role.MOVES, Role.MOVE_SLOTS))
REDEALS = frozenset((Role.REDEALS_LEFT, Role.REDEALS_USED, Role.PASS))
COUNTS = REDEALS | {Role.STOCK_SIZE, Role.WASTE_SIZE, Role.UNCLEAR}

_STOCK = "(?:stock|talon|draw|stockpile|drawpile)"
_WASTE = "(?:waste|wastepile|discards?|discarded)"
_REDEALS = "(?:re ?deals?|recycles?|resets?)"
_OF_THE_STOCK = f"stock|talon|waste|{_REDEALS}|pass|passes|cycles?"
_SIZE = "(?:size|count|length)"

# Each is matched with a plain name that has lost its `_FILLER`. The first that fits counts.
_NAMES = {
    Role.CARDS: "|deal cards",
    Role.DEAL: "(?:pysol(?: ?fc)? |py sol(?: fc)? )(?:deal|game|seed|number)(?: number| no)?s?"
    "|seed|number|(?:deal|seed)(?: number| no| #)?",
    Role.DECK: "deck",
    Role.LAYOUT: "layout|tableau|tableau piles|table|board|pyramid|piles",
    Role.STOCK: f"{_STOCK}|remaining|remaining deck|rest deck",
    Role.WASTE: _WASTE,
    Role.RESERVE: "reserves?|parked",
    Role.REMOVED: "removed|gone",
    Role.FOREIGN: "foundations?|free ?cells?|cells|(?:black )?hole",
    Role.STOCK_SIZE: f"{_STOCK} {_SIZE}|{_SIZE} {_STOCK}",
    Role.WASTE_SIZE: f"{_WASTE} {_SIZE}|{_SIZE} {_WASTE}",
    Role.REDEALS_LEFT: f"{_REDEALS} ?(?:left|remaining)|remaining {_REDEALS}|redeals",
    Role.REDEALS_USED: f"{_REDEALS} ?(?:used|made|done|taken)",
    Role.PASS: "pass(?: ?number| ?no)?|current pass",
    Role.MOVE_SLOTS: "move slots",
    Role.MOVES: "moves|moves played|played|history|solution",
    Role.ID: "id|deal id|name|deal name|label|#",
    Role.GAME: "|".join((*GAME_FIELDS, *OTHER_GAME_FIELDS, "game (?:number|no|#)")),
    Role.UNCLEAR: rf".*\b(?:{_OF_THE_STOCK})\b.*",
}
_ROLES = re.compile("|".join(f"(?P<{role.name}>{names})" for role, names in _NAMES.items()))
_FILLER = re.compile(r"\b(?:the|my|of|in|on|cards|pile(?!$)|(?<=. )pile)\b")

# Each of those names has one of these in it: "#", "id", or four letters that it cannot lack.
_STEMS = {"#", "id", *(word[:4] for word in re.findall(r"[a-z]{4,}(?!\?)", str(_NAMES.values())))}
_STEM = re.compile(  # by their first letters, which makes the search several times quicker
    "|".join(
        f"{first}(?:{'|'.join(stem[1:] for stem in stems)})"
        for first, stems in groupby(sorted(_STEMS), key=lambda stem: stem[0])
    )
)
_UNCLEAR_STEM = re.compile(_OF_THE_STOCK.replace(" ?", "[ _.-]*"))
_DIGIT = re.compile(r"\d")

TOP_LAST = re.compile(
    r"(?i)\b(?:top(?: card)?(?: is| comes|:)? (?:last|at the end)"
    r"|last(?: card)? is (?:the |on )?top"
    r"|bottom(?: card| row)?[ -](?:first|to[ -]top|up)|from (?:the )?(?:bottom|end))\b"
)
_TOP_FIRST = re.compile(r"\b(?:top(?: card| row)? (?:first|to bottom|down)|from (?:the )?top)\b")
_ASIDE = re.compile(r"\([^()]*\)")
_OF_AN_ORDER = re.compile(r"\b(?:first|last|top|bottom|order|right|revers)")


class Label(NamedTuple):
    """What a label says."""

    role: Role
    top: str = ""  # where its list has the top card: "first", "last", or "?" if that is unclear


@remembered
def plain_name(name: str) -> str:
    """A name without its case and punctuation: Deal_ID and dealId are "deal id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.sub(r"[\s_.:,\ufeff-]|^#(?=.*\w)", " ", spaced).lower().split())


@remembered
def label_of(written: str) -> Label:
    """What a label means.

    >>> label_of("Waste (bottom to top)"), label_of("redealsRemaining").role
    (Label(role=<Role.WASTE: 6>, top='last'), <Role.REDEALS_LEFT: 12>)
    """
    if not _STEM.search(written[:200].lower()):
        return Label(Role.OTHER)
    name, top = plain_name(written[:200]), ""
    for order, pattern in (("last", TOP_LAST), ("first", _TOP_FIRST)):
        name, found = pattern.subn("", name)
        top = order if found else top
    if not top and any(map(_OF_AN_ORDER.search, _ASIDE.findall(name))):
        top = "?"
    bare = " ".join(_FILLER.sub("", _ASIDE.sub("", name)).split())
    match = _ROLES.fullmatch(bare) if bare or "cards" in name else None
    return Label(Role[match.lastgroup], top) if match and match.lastgroup else Label(Role.OTHER)


@remembered
def role_of(written: str) -> Role:
    """What a field with this label holds."""
    return label_of(written).role


def is_surely_no_label(word: str) -> bool:
    """A quick test that a word with no brackets has the role OTHER.

    >>> [is_surely_no_label(word) for word in ("Anna", "deal-7f", "My deck", "pass 2")]
    [True, True, False, False]
    """
    if _DIGIT.search(word):  # which only the pattern of UNCLEAR lets through
        return not _UNCLEAR_STEM.search(word.lower())
    return not _STEM.search(word.lower()) or role_of(word) is Role.OTHER


def is_a_total(label: str) -> bool:
    """Whether a row with this label adds up the others."""
    return label.strip().lower().rstrip(":") in ("total", "totals", "sum", "grand total")
