"""All that a record tells of its game's parts, each from its top and none yet checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards import Card
from elevens.cards.spelling import Gap, Stray, Token, why_not_a_card
from elevens.reading.entry import Field
from elevens.reading.interpreter.record import Record
from elevens.reading.interpreter.rows import rows_of
from elevens.reading.labels import REDEALS, Role, label_of
from elevens.reading.options import ReadOptions
from elevens.rules.model import Rules

Pile = Sequence[Card | None]  # from the top, with None for each ??
_COUNT = re.compile(r"(\d{1,3})(?:\.0)?(?: cards?)?(?:(?:/| of )(\d{1,3}))?")


@dataclass
class Told:
    """What is None was not given, which differs from empty."""

    layout: Sequence[Token] = ()
    stock: Pile | None = None
    waste: Pile = ()
    reserve: Sequence[Card] = ()
    removed: Sequence[Card] | None = None
    stock_size: int | None = None
    waste_size: int | None = None
    redeals: int | None = None  # that are left

    @property
    def is_nothing(self) -> bool:
        """Whether no part but the layout was told of."""
        has_cards = self.waste or self.reserve or self.removed
        return not (has_cards or self.has_sizes) and self.stock is None and self.redeals is None

    @property
    def has_sizes(self) -> bool:
        """Whether the size of the stock or the waste was given."""
        return (self.stock_size, self.waste_size) != (None, None)


def told_in(record: Record, rules: Rules, options: ReadOptions, turned: bool) -> Told:
    """All but the layout. `turned` says that a list with no word on it has its top card last."""
    parts, told = record.parts, Told()
    if not parts:
        return told

    def pile(role: Role, has_an_order: bool = False) -> Pile | None:
        if role not in parts:
            return None
        field, name = parts[role], role.name.lower()
        if role is Role.REMOVED and field not in record.entry.fields:  # so it is an argument
            name = argument(name)
        top = label_of(field.label).top if has_an_order else "first"
        if top == "?":
            advice = "write (top first) or (top last)"
            raise DealError(f"{quoted(field.label)} leaves its order unclear; {advice}")
        try:
            tokens = rows_of(field, options).tokens
            cards = as_pile(
                tokens, may_be_unknown=has_an_order, may_have_gaps=role is not Role.STOCK
            )
        except DealError as error:
            raise DealError(f"{name}: {error}") from None
        return cards[::-1] if top == "last" or (turned and not top) else cards

    for role in (Role.FOREIGN, *(() if rules.has_waste else (Role.WASTE,))):
        if role in parts and any(t is not Gap.EMPTY for t in rows_of(parts[role], options).tokens):
            raise DealError(_lacking(parts[role], role, rules))
    told.stock, told.waste = pile(Role.STOCK, True), pile(Role.WASTE, True) or ()
    told.reserve = list(filter(None, pile(Role.RESERVE) or ()))
    removed = pile(Role.REMOVED)
    told.removed = None if removed is None else list(filter(None, removed))
    counts = {role: field for role, field in parts.items() if field.text.strip()}
    if record.deal and not rules.has_waste:  # then such columns are the user's own
        counts = {role: field for role, field in counts.items() if field.label not in record.extra}
    told.stock_size, told.waste_size = (
        _number(counts[role], 0, len(rules.deck), rules) if role in counts else None
        for role in (Role.STOCK_SIZE, Role.WASTE_SIZE)
    )
    for role in REDEALS & counts.keys():
        told.redeals = _redeals_left(counts[role], role, rules)
    if rules.has_waste and Role.DRAW_SIZE in counts:
        turns = counts[Role.DRAW_SIZE].text.strip()
        if int(turns) != getattr(rules, "draw", 1):
            advice = f"give a rule file that has it with {argument('game')}"
            raise DealError(f"it says draw: {turns}, which is no rule of {rules.title}; {advice}")
    is_in_parts = told.stock is not None or told.waste
    if rules.has_waste and is_in_parts and Role.UNCLEAR in counts:
        raise DealError(
            f"{quoted(counts[Role.UNCLEAR].label)} may be counted in two ways, or mean what we do "
            "not know; write Redeals left:, Redeals used:, or Pass: for the one being played"
        )
    return told


def as_pile(
    tokens: Sequence[Token], may_be_unknown: bool = True, may_have_gaps: bool = False
) -> Pile:
    """The cards of a stock or the like. Gaps alone are an empty one."""
    if len(cards := [token for token in tokens if isinstance(token, Card)]) == len(tokens):
        return cards
    are_idle = may_have_gaps or set(tokens) == {Gap.EMPTY}
    for place, token in enumerate(tokens, 1):
        is_barred = not (are_idle if token is Gap.EMPTY else may_be_unknown)
        if isinstance(token, Stray) or (isinstance(token, Gap) and is_barred):
            raise DealError(f"card {place}: {why_not_a_card(token)}")
    return [t if isinstance(t, Card) else None for t in tokens if t is not Gap.EMPTY]


def _lacking(field: Field, role: Role, rules: Rules) -> str:
    where = f" in line {field.lines[0]}" if field.lines else ""
    lacks = "no waste" if role is Role.WASTE else "no such pile"
    name = quoted(field.label.partition(" (")[0])
    return (
        f"{name}{where} has cards, but {rules.title} has {lacks}; "
        "put them where they are dealt, or if they have gone, leave them out"
    )


def _redeals_left(field: Field, role: Role, rules: Rules) -> int | None:
    """How many are left, by a count of those left or used, or by the pass being played."""
    if not rules.has_waste:
        raise DealError(f"{rules.title} has no waste and no redeals")
    if getattr(rules, "endless", False) and role is not Role.REDEALS_LEFT:
        return None
    first = 1 if role is Role.PASS else 0
    number = _number(field, first, first + rules.redeals, rules)
    return number if role is Role.REDEALS_LEFT else first + rules.redeals - number


def _number(field: Field, first: int, last: int, rules: Rules) -> int:
    text = field.text.strip()
    match = _COUNT.fullmatch("0" if text.lower() == "none" else text)
    if not (match and first <= int(match[1]) <= last and int(match[2] or last) == last):
        span = f"from {first} to {last} in {rules.title}"
        raise DealError(f"{quoted(field.label)} must be a number {span}, not {quoted(text)}")
    return int(match[1])
