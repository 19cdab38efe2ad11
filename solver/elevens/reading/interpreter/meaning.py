"""What a record means in its game: deal numbers, a whole deal, or a position."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from elevens.basics.english import counted, quoted
from elevens.basics.errors import DealError, InputError
from elevens.basics.naming import argument, function
from elevens.cards import TEN, Card, decode, encode, spell
from elevens.cards.deck import check_part_of_deck, check_whole_deck
from elevens.cards.spelling import Gap, Stray, Token, why_not_a_card
from elevens.playing.position import Position, check_suits_given
from elevens.playing.starts import dealt, partly_seen
from elevens.reading.bulk._packer import Packer
from elevens.reading.context import Reading
from elevens.reading.deal_numbers import DealRange, parse_range
from elevens.reading.entry import Field
from elevens.reading.interpreter.positions import Placed, position_told, use_hint
from elevens.reading.interpreter.record import Record
from elevens.reading.interpreter.rows import Rows, rows_of
from elevens.reading.interpreter.shapes import refuse_another_game, shape_in
from elevens.reading.interpreter.told import Told, as_pile, told_in
from elevens.reading.labels import PARTS, Role, label_of, plain_name, role_of
from elevens.reading.limits import MAX_DEAL_CHARACTERS
from elevens.reading.pysol_games import as_dealt, name_clash
from elevens.rules.model import Rules
from elevens.rules.piles import PileRules

_LAYOUT_OR_STOCK = "cannot tell the layout from the stock; label them Layout: and Stock:"
_FEW = 3  # with no more cards missing, a slip in typing a whole deal is as likely as its start


class Given(IntEnum):
    """What an entry was given as. Each allows more than the one before."""

    DEAL = 0  # with every card known
    START = 1  # or the cards seen so far
    LAYOUT = 2  # so that a few cards with no label are one
    SIGHT = 3  # and then its stock is unseen


class Meant(NamedTuple):
    """A game, and what a record holds of it."""

    rules: Rules
    what: DealRange | tuple[Card, ...] | Placed


def meaning(
    record: Record, reading: Reading, given: Given = Given.DEAL, takes_moves: bool = False
) -> Meant:
    """Raises DealError if it means nothing, or two things. Moves are left to one who takes them."""
    if record.error:
        raise DealError(record.error)
    rules = reading.rules_for(record.said, record.is_numbered)
    if record.entry.saved:
        return Meant(rules, Placed(record.entry.saved.start))
    if codes := plain_codes(record, reading):
        return Meant(rules, decode(codes))
    numbers = _numbers(record, rules, reading, given)
    if numbers and (numbers.count > 1 or not record.parts):
        return Meant(rules, numbers)
    what = _cards(record, numbers, rules, reading, given)
    if Role.MOVES in record.parts and not (takes_moves or record.is_a_result):
        _refuse_moves_that_may_be_played(record.parts[Role.MOVES], what, rules)
    return Meant(rules, numbers if numbers and isinstance(what, tuple) else what)


def plain_codes(record: Record, reading: Reading) -> bytes | None:
    """A short way to the same: the codes, if the record is just a list of cards in short forms."""
    deal = record.deal
    if not deal or reading.table_deck or record.is_numbered or not record.is_plain:
        return None
    if record.entry.ordered and reading.options.is_top_last:
        return None
    rules, text = reading.rules_for(record.said), deal.text
    if "\n" in text and _is_only_wrapped(deal, rules, reading):
        text = text.replace("\n", " ")
    return packed_cell(reading.packer(rules), text)


def _is_only_wrapped(deal: Field, rules: Rules, reading: Reading) -> bool:
    """Whether the rows are even, or the last is shorter: no shape, and no misplaced stock."""
    if rules.has_piles or role_of(deal.label) in PARTS or len(deal.text) > MAX_DEAL_CHARACTERS:
        return False
    *full, last = [len(reading.options.scan(row)) for row in deal.text.split("\n")]
    dealt_first = last if reading.options.is_top_last else full[0]
    return len(set(full)) == 1 and last <= full[0] and dealt_first != len(rules.deck) - rules.slots


def packed_cell(packer: Packer, text: str) -> bytes | None:
    """The codes of a text that is plainly a whole deal, perhaps as a list."""
    is_a_list = text.startswith("[") and text.endswith("]")
    return packer.pack((text[1:-1] if is_a_list else text).encode(errors="replace"))


def whole_deal(what: tuple[Card, ...] | Placed, record: Record | None = None) -> tuple[Card, ...]:
    """The cards of a deal, or of a position in which nothing has been played."""
    if isinstance(what, tuple):
        return what
    check_is_known(what.position)
    if (record and record.entry.saved and record.entry.saved.moves) or not what.position.is_fresh:
        advice = f"{function('solve')} takes it"
        raise DealError(f"this is a game in progress, not a whole deal; {advice}")
    return what.position.cards


def check_is_known(position: Position) -> None:
    """Refuse a verdict that cannot be known."""
    if not position.is_known:
        count = position.unseen + len(position.hidden)
        unknown = counted(count, "unknown card") if count else "unknown cards"
        raise DealError(f"this game has {unknown}, but a verdict needs all; {use_hint()}")


def _numbers(record: Record, rules: Rules, reading: Reading, given: Given) -> DealRange | None:
    if record.deal is None or role_of(record.deal.label) is Role.LAYOUT:
        return None
    text, name = record.deal.text.strip(), plain_name(record.deal.label).replace(" ", "")
    if given >= Given.LAYOUT and not any(isinstance(t, Stray) for t in reading.options.scan(text)):
        return None  # 7 is a card, if anything
    numbers = parse_range(f"pysol:{text}" if "pysol" in name and text.isdecimal() else text)
    if numbers is None:
        if name == "deal" and "winnable" in record.extra and len(text) < len(rules.deck):
            raise DealError(f"this result has no cards, and {quoted(text)} is no deal number")
        return None
    if record.said.pysol and not numbers.prefix:
        advice = f"write pysol:{text}, or if the number is ours, remove that"
        raise DealError(f"{record.said.pysol} speaks of PySolFC; {advice}")
    if reading.table_deck or not numbers.prefix:
        return numbers
    if numbers.prefix.startswith("pysol") and (clash := name_clash(rules)):
        reading.warn(clash)
    return as_dealt(numbers, rules)


def _cards(
    record: Record, numbers: DealRange | None, rules: Rules, reading: Reading, given: Given
) -> tuple[Card, ...] | Placed:
    """The deal or the position that a record's fields show together."""
    options, deck = reading.options, reading.deck(rules)
    is_turned = options.is_top_last and not record.entry.ordered
    if record.said.top_last and not (options.is_top_last or record.entry.ordered or numbers):
        advice = f"if so, give {argument('top', 'last')}, and if not, remove that"
        raise DealError(f"{record.said.top_last} says that the top card is last; {advice}")
    told = told_in(record, rules, options, is_turned)
    field, layout = record.deal, record.parts.get(Role.LAYOUT)
    if numbers:
        field, is_turned = Field("", spell(decode(next(numbers.deals(encode(deck)))[1]))), False
    if Role.CARDS in record.parts:
        raise DealError(_LAYOUT_OR_STOCK)
    if field is None or not field.text.strip():
        field, layout = layout or field or Field("", ""), None
    rows = rows_of(field, options, rules.has_piles)
    is_a_layout = given >= Given.LAYOUT or role_of(field.label) is Role.LAYOUT
    tokens, is_a_deal = _arranged(field, rows, told, rules, reading, is_turned, is_a_layout)
    if layout and layout.text.strip():  # beside a whole deal, which it must only repeat
        shown = rows_of(layout, options, rules.has_piles).tokens
        if list(shown) != list(tokens[: max(rules.slots, len(shown))]):
            raise _two_readings(field, layout)
    if told.stock is not None and len(tokens) == len(deck) > rules.slots:  # likewise
        if list(told.stock) != list(tokens[rules.slots :]):
            raise _two_readings(field, record.parts[Role.STOCK])
        told.stock, is_a_deal = None, True
    if reading.table_deck:
        tokens = [*tokens, *(card or Gap.UNKNOWN for card in told.stock or ())]
        return _whole_deal(tokens, rows, rules, reading)
    has_gaps = rules.has_piles and Gap.EMPTY in tokens
    if is_a_deal and not has_gaps and told.is_nothing:
        if given is Given.DEAL or (len(tokens) >= len(deck) and Gap.UNKNOWN not in tokens):
            return _whole_deal(tokens, rows, rules, reading)
        return _start_of_a_deal(tokens, rows, rules, reading)
    told.layout = tokens
    if told.stock is None and len(tokens) > rules.slots:
        _split_off_the_stock(told, rules, is_a_deal, given)
    elif given is Given.SIGHT and told.stock and len(tokens) == rules.slots + 1 and rules.has_waste:
        told.layout, told.stock = tokens[:-1], [*as_pile(tokens[-1:]), *told.stock]  # its top
    placed = position_told(told, rules, given is Given.SIGHT)
    _refuse_other_cards(record, placed, reading)
    return placed


def _arranged(
    field: Field,
    rows: Rows,
    told: Told,
    rules: Rules,
    reading: Reading,
    is_turned: bool,
    is_a_layout: bool,
) -> tuple[Sequence[Token], bool]:
    """The field's places in dealing order, and whether they are meant for a whole deal."""
    label, tokens, size = label_of(field.label), rows.tokens, len(reading.deck(rules))
    is_long = 2 * len(tokens) > size + rules.slots or len(tokens) == size
    is_a_deal = told.stock is None and (is_long or not (is_a_layout or told.waste))
    if label.top == "?":
        raise DealError(f"{quoted(field.label)} leaves its order unclear; list it from the top")
    if label.role in PARTS - {Role.LAYOUT} and (len(rows.counts) > 1 or len(tokens) != size):
        raise DealError(_LAYOUT_OR_STOCK)
    if isinstance(rules, PileRules):
        if shape := shape_in(rows, rules, label.top):
            if is_turned and not rules.has_waste and rows.counts[0] > max(rules.piles, default=1):
                turn = argument("top", "last")
                raise DealError(f"these may be rows, or one list for {turn}; if a list, join them")
            return [*shape.layout, *(shape.beside[::-1] if is_turned else shape.beside)], is_a_deal
        if label.top == "last" and label.role is Role.LAYOUT:
            raise DealError("a layout from the bottom needs a line for each row")
    elif reading.choice.game is None and not reading.table_deck:
        refuse_another_game(rows, rules)
    is_turned = is_a_deal and (label.top == "last" or (is_turned and not label.top))
    in_stock = size - rules.slots
    has_a_stock = (
        len(tokens) == size and rows.counts.count(in_stock) == 1 and not reading.table_deck
    )
    if has_a_stock and rows.counts[-1 if is_turned else 0] == in_stock:  # in the layout's place
        raise DealError("one line is just the size of the stock; if it is that, label it Stock:")
    if is_turned and rules.has_piles and Gap.EMPTY in tokens:
        raise DealError(f"with gaps, {argument('top', 'last')} needs the stock labelled Stock:")
    return tokens[::-1] if is_turned else tokens, is_a_deal


def _split_off_the_stock(told: Told, rules: Rules, is_a_deal: bool, given: Given) -> None:
    """What follows the layout is the stock; or for one who sees only the table, its top."""
    beyond = told.layout[rules.slots :]
    if not (rules.has_waste or is_a_deal or Gap.UNKNOWN in beyond) or Gap.EMPTY in beyond:
        return  # the layout is too long, as will be said
    told.layout, stock = told.layout[: rules.slots], list(as_pile(beyond))
    is_its_top = given is Given.SIGHT and not is_a_deal and rules.has_waste
    if is_its_top and None not in stock:
        stock.append(None)
    if not rules.has_waste and stock[-1:] == [None] and not told.removed and any(stock):
        stock += [None] * (len(rules.deck) - rules.slots - len(stock) - len(told.reserve))
    told.stock = stock if any(stock) or rules.has_waste else [None]


def _whole_deal(
    tokens: Sequence[Token], rows: Rows, rules: Rules, reading: Reading
) -> tuple[Card, ...]:
    cards, deck = tuple([t for t in tokens if isinstance(t, Card)]), reading.deck(rules)
    if len(cards) < len(tokens):
        _refuse_unknown_cards(tokens)
        _refuse_strays(rows)
    try:
        check_whole_deck(cards, deck)
    except DealError as error:
        raise DealError(
            str(error) if reading.table_deck else _advised(error, cards, rules)
        ) from None
    if not reading.table_deck:
        check_suits_given(cards, rules)
    return cards


def _refuse_unknown_cards(tokens: Sequence[Token]) -> None:
    if unknown := tokens.count(Gap.UNKNOWN):
        more = f", and {unknown - 1} more" if unknown > 1 else ""
        first = tokens.index(Gap.UNKNOWN) + 1
        raise DealError(f"card {first} is unknown{more}, but a verdict needs all; {use_hint()}")


def _refuse_strays(rows: Rows) -> None:
    for index, token in enumerate(rows.tokens):
        if isinstance(token, Stray) or token is Gap.EMPTY:
            raise DealError(f"{rows.place(index)}: {why_not_a_card(token)}")


def _advised(error: DealError, cards: Sequence[Card], rules: Rules) -> str:
    size = len(rules.deck)
    if len(cards) == 2 * size and rules.decks == 1:
        advice = f"give {argument('decks', 2)}, or put each deal on its own line"
        return f"{len(cards)} cards are two decks; {advice}"
    if not 0 < len(cards) < size:
        return str(error)
    if all(card.rank <= TEN and not card.suit for card in cards):
        return f"{error}; deal numbers go one to a line"
    if len(cards) == size - rules.slots:
        return f"{error}; if they are the stock, label them Stock: and the others Layout:"
    return f"{error}; if you do not know them all, end them with ??, and {use_hint()}"


def _start_of_a_deal(
    tokens: Sequence[Token], rows: Rows, rules: Rules, reading: Reading
) -> tuple[Card, ...] | Placed:
    """A deal of which the first cards are known. A few ?? may stand for the rest."""
    size = len(rules.deck)
    if Gap.UNKNOWN not in tokens and not rules.slots <= len(tokens) < size - _FEW:
        return _whole_deal(tokens, rows, rules, reading)  # which says what is wrong
    if len(tokens) > size:
        raise DealError(f"{len(tokens)} cards where a deal has {size}")
    _refuse_strays(rows)
    cards = [token for token in tokens if isinstance(token, Card)]
    known = cards[: [*tokens, Gap.UNKNOWN].index(Gap.UNKNOWN)]
    if len(known) < rules.slots:
        raise DealError(f"card {len(known) + 1} is unknown, but it lies face up in the layout")
    check_part_of_deck(cards, rules.deck)
    return Placed(partly_seen(rules, known))


def _two_readings(one: Field, other: Field) -> DealError:
    first = quoted(one.label) if one.label else "the deal"
    advice = f"remove one, or choose with {argument('column')}"
    return DealError(f"{first} is one position, and {quoted(other.label)} shows another; {advice}")


def _refuse_other_cards(record: Record, placed: Placed, reading: Reading) -> None:
    """Cards that a position does not name have gone, so no unknown label may hold such cards."""
    for name, text in () if record.is_a_result else record.extra.items():
        tokens = reading.options.scan(text[:1000])
        are_cards = tokens and all(isinstance(token, Card) and token.suit for token in tokens)
        in_play = set(placed.position.cards) if are_cards else set()
        is_a_list = len(tokens) > 1 or text.startswith("[")
        if are_cards and is_a_list and in_play.isdisjoint(tokens) and "move" not in name.lower():
            advice = "call it stock, waste, reserve or removed"
            raise DealError(f"{quoted(name)} holds cards, but names no part that we know; {advice}")


def _refuse_moves_that_may_be_played(
    moves: Field, what: tuple[Card, ...] | Placed, rules: Rules
) -> None:
    """Moves beside a deal are its solution if they win. Otherwise the game may stand after them."""
    from elevens.playing.replay import check  # a deal without moves needs neither
    from elevens.reading.moves import moves_in_text

    if moves.text.strip().isdecimal() or not moves.text.strip("[] \n"):
        return  # a count of them, or none
    try:
        position = what.position if isinstance(what, Placed) else dealt(rules, what)
        if check(position, moves_in_text(moves.text).moves(rules)).won:
            return
    except InputError:
        pass
    raise DealError(
        f"its {quoted(moves.label)} do not win, so the game may stand before or after them; "
        f"rename them solution, and if they were played, give them with {argument('after')} too"
    )
