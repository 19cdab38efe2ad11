"""One game to work on: a deal, a position or a save, with any moves already played.

A file, text, Python values and the arguments that go with a layout all become one record, which
the interpreter reads. The reader of moves is imported where it is used, so a number starts quickly.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike

from elevens.basics.errors import DealError, IllegalMoveError
from elevens.basics.naming import argument, function
from elevens.cards import Card, decode, encode
from elevens.cards.numbers import check_number
from elevens.playing.moves import Move, MoveLike
from elevens.playing.position import Position
from elevens.playing.replay import check
from elevens.playing.starts import dealt, numbered_position, position_of
from elevens.reading.arguments import Input, input_of
from elevens.reading.containers import values
from elevens.reading.context import Context, Reading, Said
from elevens.reading.deal_numbers import DealRange, means_numbers
from elevens.reading.entry import Entry, Field
from elevens.reading.given import CardsLike, DealLike, MovesLike, Text
from elevens.reading.interpreter.meaning import Given, Meant, check_is_known, meaning, whole_deal
from elevens.reading.interpreter.positions import Placed
from elevens.reading.interpreter.record import Record, record_of
from elevens.reading.labels import TOP_LAST, Role, label_of, role_of
from elevens.reading.named_game import NamedGame, describe
from elevens.reading.options import USUAL_READING, GameChoice, ReadOptions
from elevens.reading.records import records_of
from elevens.rules.model import Rules

_ANY_GAME = GameChoice()
_EMPTY = ("", "-", "none", "empty")  # for a part with no cards, which names no file


@dataclass(frozen=True)
class Start:
    """`before` is the deal or position as given; `moves` lead from it to `position`."""

    before: Position
    moves: tuple[Move, ...]
    position: Position
    options: ReadOptions = field(default=USUAL_READING, compare=False)  # for reading more moves
    stock_given: bool = True  # if not, the order of the stock means nothing
    assumed: str = ""  # what was taken for granted, as a sentence for the player
    redeals_unknown: bool = False  # none were given, so it has them all, which may be too many

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    def after(self, moves: MovesLike) -> "Start":
        """The same game with more moves played."""
        from elevens.reading.moves import read_move_list

        return self.playing(read_move_list(moves, self.options).moves(self.rules))

    def playing(self, moves: Sequence[MoveLike]) -> "Start":
        """As `after`, for moves that have been read."""
        replay = check(self.position, moves)
        if not replay.legal:
            raise IllegalMoveError(f"move {replay.first_illegal} is illegal: {replay.reason}")
        return replace(self, moves=self.moves + replay.moves, position=replay.positions[-1])

    def rewound(self) -> "Start":
        """The same game before its moves."""
        return replace(self, moves=(), position=self.before)

    def with_redeals(self, left: int) -> "Start":
        """The same game, had it been given with so many redeals left."""
        parts = replace(self.before.parts(), redeals=left)
        before = position_of(self.rules, parts, self.before.deal)
        return replace(self, before=before, redeals_unknown=False).rewound().playing(self.moves)


def read_start(
    deal: DealLike,
    choice: GameChoice = _ANY_GAME,
    options: ReadOptions = USUAL_READING,
    after: MovesLike | None = None,
    *,
    partial: bool = False,
) -> Start:
    """The game that a DEAL argument names. If `partial`, it may be known only by the cards seen."""
    _check_one_input(deal, after)
    given = Given.START if partial else Given.DEAL
    start = _read(deal, Reading(choice, options), given, takes_moves=after is not None)[1]
    return start if after is None else start.after(after)


def read_position(
    layout: DealLike,
    choice: GameChoice = _ANY_GAME,
    options: ReadOptions = USUAL_READING,
    *,
    in_sight: bool = False,
    **parts: CardsLike | int | None,
) -> Start:
    """A game from its layout and other `parts`, each named as a label is: stock, waste_size.

    If `in_sight`, a layout with no stock is what a player sees. A save or a whole deal will do too.

    >>> start = read_position("AC - TD", in_sight=True)
    >>> start.position.removed, start.assumed
    (50, 'With 2 cards in 9 slots, the stock is taken to be gone.')
    """
    fields = [
        _part(name, given, options)
        for name, given in parts.items()
        if given is not None and (name in ("stock", "removed") or not _is_blank(given))
    ]
    is_dash = not in_sight and isinstance(layout, str) and layout == "-"  # and not standard input
    reading, given = Reading(choice, options), Given.SIGHT if in_sight else Given.LAYOUT
    try:
        start = _read(Text("-") if is_dash else layout, reading, given, fields=fields)[1]
    except DealError as error:
        text = getattr(layout, "content", layout)
        if isinstance(text, str | int) and means_numbers(str(text)):
            raise DealError(f"{error}; for a whole deal, use {argument('deal')}") from None
        raise
    if in_sight and start.stock_given and parts.get("stock") is None:
        return start
    return replace(
        start, before=start.before.named("position"), position=start.position.named("position")
    )


def read_played(
    deal: DealLike,
    moves: MovesLike | None,
    choice: GameChoice = _ANY_GAME,
    options: ReadOptions = USUAL_READING,
) -> tuple[Start, tuple[MoveLike, ...]]:
    """A game, and moves from its `position` that are yet to be judged.

    Without `moves`, they are those in the deal's own file: a save, or an answer of `solve`. The
    moves' file may name the game if the deal does not.
    """
    from elevens.reading.moves import read_move_list

    if moves is None:
        return with_own_moves(*_read(deal, Reading(choice, options), Given.START, takes_moves=True))
    _check_one_input(deal, moves)
    listed = read_move_list(moves, options)
    reading = Reading(choice, options, fallback=listed.game)
    start = _read(deal, reading, Given.START, takes_moves=True)[1]
    if listed.game and not listed.game.matches(start.rules):
        clash = f"they are for {listed.game}, and the game in force is {describe(start.rules)}"
        if choice.game is None or listed.game.binding:
            raise DealError(f"the moves do not go with the deal: {clash}")
        reading.warn(f"the moves are played, though {clash}")
    return start.rewound() if listed.saved else start, listed.moves(start.rules)


def read_cards(
    deal: DealLike, deck: Sequence[Card], options: ReadOptions = USUAL_READING
) -> tuple[str, tuple[Card, ...]]:
    """The id and the cards of the one deal that a DEAL argument names, for any deck."""
    if isinstance(deal, Position):
        return deal.deal, read_cards(whole_deal(Placed(deal)), deck)[1]
    reading = Reading(_ANY_GAME, options, deck)
    record, meant = _read_one(deal, reading, Given.DEAL, False, ())
    assert not isinstance(meant.what, DealRange)
    return record.id, whole_deal(meant.what, record)


def start_of(record: Record, meant: Meant, options: ReadOptions) -> Start:
    """The game that a record means, after the moves of a save."""
    assert not isinstance(meant.what, DealRange)
    placed = (
        meant.what if isinstance(meant.what, Placed) else Placed(dealt(meant.rules, meant.what))
    )
    before = placed.position.named(record.id)
    start = Start(
        before, (), before, options, placed.stock_given, placed.assumed, placed.redeals_unknown
    )
    return start.playing(record.entry.saved.moves) if record.entry.saved else start


def with_own_moves(record: Record, start: Start) -> tuple[Start, tuple[MoveLike, ...]]:
    """A game, and the moves that its record holds."""
    from elevens.reading.moves import moves_with_slots

    if record.entry.saved:
        return start.rewound(), start.moves
    if Role.MOVES not in record.parts:
        raise DealError(
            "give the MOVES too; only a save of `play` or an answer of `solve` has its own"
        )
    slots = record.parts.get(Role.MOVE_SLOTS, Field("", "")).text
    return start, moves_with_slots(record.parts[Role.MOVES].text, slots).moves(start.rules)


def in_force(position: Position, reading: Reading) -> Position:
    """The position, unless the user has chosen another game."""
    rules = reading.likely_rules(Said(NamedGame(position.rules.name, position.rules)))
    if position.rules.fingerprint != rules.fingerprint:
        raise DealError(f"the position is one of {position.rules.title}, not of that game")
    return position


def one_of(numbers: DealRange, record: Record, meant: Meant, reading: Reading) -> Meant:
    """The first deal of a range in its place. The record takes its number, if it has no id."""
    name, codes = next(numbers.deals(encode(reading.deck(meant.rules))))
    record.id = record.id or name
    return Meant(meant.rules, decode(codes))


def _read(
    deal: DealLike,
    reading: Reading,
    given: Given,
    takes_moves: bool = False,
    fields: Sequence[Field] = (),
) -> tuple[Record, Start]:
    if type(deal) is int and given < Given.LAYOUT:  # which needs no reading
        deal = numbered_position(reading.usual, deal)
    if isinstance(deal, Position):
        if fields:
            raise _holds_the_rest(fields)
        record = Record(Entry(1), Said(), deal.deal)
        meant = Meant(deal.rules, Placed(in_force(deal, reading)))
    else:
        record, meant = _read_one(deal, reading, given, takes_moves, fields)
    start = start_of(record, meant, reading.options)
    if given is Given.DEAL:
        check_is_known(start.before)
    return record, start


def _read_one(
    deal: DealLike, reading: Reading, given: Given, takes_moves: bool, fields: Sequence[Field]
) -> tuple[Record, Meant]:
    """The one record that an argument names, with an id, and its cards or position."""
    source, (record, *others) = _first_records(deal, reading, given >= Given.LAYOUT)
    if any(role_of(each.label) in record.parts for each in fields) or (
        fields and record.entry.saved
    ):
        raise _holds_the_rest(fields)
    meanings = []
    for each in (record, *others):
        try:
            for part in fields if each is record else ():
                record.add(role_of(part.label), part)
            meanings.append(meaning(each, reading, given, takes_moves))
        except DealError as error:
            raise DealError(source.located(error, each.entry.place)) from None
    meant = meanings[0]
    if others or (isinstance(meant.what, DealRange) and meant.what.count > 1):
        advice = f"{function('batch')} takes many"
        raise DealError(source.located(f"there is more than one deal; {advice}"))
    if isinstance(meant.what, DealRange):
        meant = one_of(meant.what, record, meant, reading)
    is_nameless = source.name in ("", "standard input")
    record.id = record.id or ("cards" if is_nameless else source.name.rpartition("/")[2])
    return record, meant


def _first_records(deal: object, reading: Reading, is_a_layout: bool) -> tuple[Input, list[Record]]:
    if values.is_frame(deal):
        from elevens.reading.collections import as_file

        deal = as_file(deal, reading.options, len(reading.deck(reading.usual))) or deal
    if isinstance(deal, str | PathLike | Text):
        source = input_of(deal)
        with closing(records_of(source, reading, is_a_layout=is_a_layout)) as records:
            return source, [each for each in islice(records, 2) if isinstance(each, Record)]
    if isinstance(deal, set | frozenset):
        raise DealError(values.NO_ORDER)
    if (number := values.integer(deal)) is not None:
        check_number(number)
    elif not (values.is_collection(deal) or isinstance(deal, bytes)):
        raise DealError(values.why_not_a_deal(deal))
    label = "layout" if is_a_layout and number is not None else ""
    entry = Entry(1, "", [Field(label, values.cards_text(deal))])
    return Input(), [record_of(entry, Context(reading))]


def _is_blank(given: object) -> bool:
    return isinstance(given, str) and not given


def _part(name: str, given: object, options: ReadOptions) -> Field:
    """A count, the cards of a stock or the like, or those of the file that holds them."""
    label = f"{name} (top {options.top})" if name in ("stock", "waste") else name
    if not isinstance(given, str | PathLike | Text):
        return Field(label, values.cards_text(given))
    if isinstance(given, str) and given.strip().lower() in _EMPTY:
        return Field(label, "")
    from elevens.reading.cutters.lines import parse_line

    try:
        lines = list(map(parse_line, input_of(given).short_text().split("\n")))
    except DealError as error:
        raise DealError(f"{argument(name)}: {error}") from None
    rows = []
    for line in lines:
        is_its_own = line.role in (role_of(name), Role.DECK, Role.CARDS)
        if order := label_of(line.label).top if is_its_own else "":
            label = f"{name} (top {order})" if order != "?" else line.label
        if TOP_LAST.search(line.comment):
            label = f"{name} (top last)"
        rows.append(f"{line.label}: {line.text}" if line.label and not is_its_own else line.text)
    return Field(label, "\n".join(rows))


def _holds_the_rest(fields: Sequence[Field]) -> DealError:
    if any(role_of(each.label) is Role.REMOVED for each in fields):
        return DealError(f"{argument('removed')} is for a layout alone; this tells what has gone")
    return DealError("the layout holds the rest of the position too; give it alone")


def _check_one_input(deal: object, moves: object) -> None:
    if all(isinstance(given, str) and given == "-" for given in (deal, moves)):
        raise DealError("the deal and the moves cannot both come from standard input")
