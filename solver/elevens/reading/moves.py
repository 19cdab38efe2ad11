"""Read a list of moves: one a line, typed in a row, or as `solve` and `play` write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice, pairwise
from os import PathLike
from os.path import exists
from typing import TypeVar

from elevens.basics.english import quoted
from elevens.basics.errors import DealError, warn
from elevens.cards import CARDS_BY_CODE, Card
from elevens.cards.spelling import cleaned, only_cards, parse_cards, scan
from elevens.playing.moves import DRAW, PILE_NAMES, REDEAL, Move, MoveLike, turn_named
from elevens.reading import named_game, saved_game
from elevens.reading.arguments import input_of
from elevens.reading.containers import values
from elevens.reading.containers.json_values import parse_json
from elevens.reading.context import COMMENT
from elevens.reading.cutters.answers import MOVE_LINE, answer_game
from elevens.reading.given import MovesLike, Text
from elevens.reading.limits import MAX_MOVES
from elevens.reading.options import ReadOptions
from elevens.rules.model import Rules

_TURN = re.compile(
    r"(?i)\b(?:(?P<redeal>re-?deal|recycle|reset|turn over(?= the waste))"
    r"(?: the)?(?: waste| stock| deck)?(?: pile)?"
    r"|(?:draw|flip)(?: ?[x×]? ?(?P<times>[1-9]\d?)(?: times?| cards?)?(?![\w♣♦♥♠.)])"
    r"| (?P<word>once|twice)| (?:a|one|the next|next) card| card)?"
    r"(?: from(?: the)? (?:stock|deck))?)(?!\w)"
)
_DRAWN_CARD = re.compile(r"(?i)(draw) (?:the )?(?![(\[])(.{2,30})")
_SLOT_OF_PILE = {name: slot + 1 for slot, name in PILE_NAMES.items()}
# Words that say no more than the cards do.
_IDLE_WORDS = re.compile(
    r"(?i)\b(?:remove|cover|park|take|match|pair|discard|play|with|the|then)\b"
    r"|\b(?:from|on|in)(?: the)? (?:stock|waste|pyramid|deck|table|layout)(?: pile)?\b|\.$"
)
_NUMBER = r"(?:move )?\d{1,3}(?:[.):]|(?= +(?:remove|cover|park|draw|redeal)))"
_OPENING = re.compile(rf"(?i)(?:{_NUMBER}(?!\d) *)?(?:[-*] +)?")
_SLOTS = re.compile(r"(?i)\(((?:slots? \d\d?|stock|waste)(?:,? (?:\d\d?|stock|waste))*)\)")
_BETWEEN_BRACKETS = re.compile(r"[\])] ?,? ?[\[(](?!slot|stock|waste)")
_IN_BRACKETS = re.compile(r"[\[(][^\[\]()]{1,60}[\])]")
_NUMBERED = re.compile(r"(?i)(?:move )?\d{1,3}[.)] ")
# Slots are matched too, so that the "2)" of "(slots 1, 2)" is not taken for a move's number.
_LATER_NUMBER = re.compile(
    rf"{_SLOTS.pattern}|(?<![^\s,;])(?:move )?(?P<number>\d{{1,4}})[.):](?= *[^\s,;])"
)
_OUR_CARDS = {str(card): card for card in CARDS_BY_CODE if card.suit}
_T = TypeVar("_T")
_HEADER = re.compile(r"(?i)\"?(?:moves?|cards)\"?:?")


@dataclass(frozen=True)
class MoveList:
    """Moves as they were read, and what their file says of their game."""

    written: tuple[MoveLike, ...]
    game: named_game.NamedGame | None = None
    saved: saved_game.SavedGame | None = None

    def moves(self, rules: Rules | None = None) -> tuple[MoveLike, ...]:
        """The moves. Only the rules can tell whether "KC, KD" is one move or two."""
        moves: list[MoveLike] = []
        for written in self.written:
            if not isinstance(written, str):
                moves.append(written)
                continue
            cards = parse_cards(written)
            apart = rules and "," in written and _each_moves_alone(cards, rules)
            moves += [(card,) for card in cards] if apart else [cards]
        return tuple(moves)


def read_move_list(moves: MovesLike, options: ReadOptions) -> MoveList:
    """The moves, with whatever their file tells of their game."""
    if isinstance(moves, str) and (plain := _plain_moves(moves)) and not exists(moves):  # noqa: PTH110
        return MoveList(plain)
    if isinstance(moves, str | PathLike | Text):
        is_typed = isinstance(moves, str) and bool(_TURN.search(moves)) and not exists(moves)  # noqa: PTH110
        given = input_of(Text(str(moves)) if is_typed else moves)  # "draw" names no file
        text = given.short_text()
        try:
            return moves_in_text(cleaned(text))
        except DealError as error:
            raise DealError(given.located(error)) from None
    if not values.is_collection(moves):
        raise TypeError(f"moves are a list, a string, a path or a `Text`, not {quoted(moves)}")
    items = enumerate(values.items_of(moves), 1)
    return MoveList(tuple(_typed_move(number, item, options) for number, item in items))


def _typed_move(number: int, item: object, options: ReadOptions) -> MoveLike:
    if isinstance(item, Move):
        return item
    if isinstance(item, Card):
        raise DealError("cards in a row may be one move or several; put each move in its own list")
    if values.is_collection(item):  # in a table, the shorter moves end in empty cells
        item = [card for card in values.items_of(item) if not values.is_missing(card)]
    if turn := turn_named(item):
        return turn
    cards = values.cards_text(item)
    try:
        return only_cards(options.scan(cards))
    except DealError as error:
        raise DealError(f"move {number}, {error}") from None


def moves_with_slots(moves: str, slots: str) -> MoveList:
    """The moves of a record, with the slots that tell apart cards without suits, if it has them."""
    if moves.startswith("[[") and slots.startswith("[["):
        return moves_in_text(f'{{"moves": {moves}, "move_slots": {slots}}}')
    texts, places = moves.split(","), slots.split(",")
    if slots and len(texts) == len(places):  # as a table has them: "TS AD, draw" and "2 3, "
        numbers = [[int(n) for n in re.findall(r"\b\d\d?\b", each)] for each in places]
        return MoveList(tuple(_first_moves(map(_move, count(1), texts, numbers))))
    return moves_in_text(cleaned(moves))


def moves_in_text(text: str) -> MoveList:
    """The moves that are written in the text."""
    if plain := _plain_moves(text.strip()):
        return MoveList(plain)
    lines = [line.strip() for line in text.split("\n")]
    if game := answer_game(lines):
        return MoveList(_checked(filter(_is_a_numbered_move, lines)), game)
    lines = list(islice((line for line in lines if not _is_filler(line)), 10 * MAX_MOVES))
    if lines and re.match(r'\{|\[ ?(?:[\["\]]|$)', lines[0]) and re.search(r'["{]|^\[ ?\]$', text):
        return _from_json(parse_json(text))
    if any(map(MOVE_LINE.match, lines)):  # pasted with the verdict, or with boards between
        lines = [
            line for line in lines if _is_a_numbered_move(line) or not re.search(r":|\.$", line)
        ]
    pieces = [piece for line in lines for piece in _split_at_numbers(line)]
    return MoveList(_checked(move for piece in pieces for move in _split(piece, len(pieces) == 1)))


def _plain_moves(text: str) -> tuple[MoveLike, ...]:
    """A short way to the same, for moves in our spelling: a line each, or with commas between."""
    written = text.split("\n" if "\n" in text else ", ")
    try:
        moves = tuple([tuple([_OUR_CARDS[word] for word in move.split(" ")]) for move in written])
    except KeyError:
        return ()
    return moves if len(moves) <= MAX_MOVES and max(map(len, moves)) > 1 else ()


def _is_a_numbered_move(line: str) -> bool:
    return bool(MOVE_LINE.match(line) or _NUMBERED.match(line))


def _first_moves(moves: Iterable[_T]) -> list[_T]:
    """As many as are read. In a longer list, an illegal move comes long before the end."""
    first = list(islice(moves, MAX_MOVES + 1))
    if len(first) > MAX_MOVES:
        warn(f"only the first {MAX_MOVES:,} moves are read")
    return first[:MAX_MOVES]


def _split_at_numbers(line: str) -> list[str]:
    """A line that begins with a move's number, cut before each number that counts on from it.

    >>> _split_at_numbers("1. TC AS, 2. 9 2 3) J Q K")
    ['1. TC AS', '2. 9 2', '3) J Q K']
    """
    starts: list[int] = []
    expected = None
    for match in _LATER_NUMBER.finditer(_without_comment(line)):
        if match["number"] and (int(match["number"]) == expected or match.start() == 0):
            starts.append(match.start())
            expected = int(match["number"]) + 1
    if len(starts) < 2:
        return [line]
    return [line[start:stop].rstrip(" \t,;|/") for start, stop in pairwise([*starts, len(line)])]


def _without_comment(line: str) -> str:
    return re.split(r"\s(?:#|//)", line, maxsplit=1)[0]


def _is_filler(line: str) -> bool:
    is_a_rule = re.fullmatch(r"[\W_]*", line) and not re.search("[\U0001f0a0-\U0001f0ff]", line)
    return bool(is_a_rule or COMMENT.match(line) or _HEADER.fullmatch(line))


def _split(line: str, alone: bool) -> Iterator[str]:
    """A line's moves. A mark that has only single cards around it parts cards, not moves."""
    line = _SLOTS.sub(lambda slots: slots[0].replace(",", ""), _without_comment(line))
    if len(_IN_BRACKETS.findall(line)) > 1:
        line = _IN_BRACKETS.sub(lambda move: move[0].replace(",", " "), line)
    pieces = _BETWEEN_BRACKETS.split(_OPENING.sub("", line.strip(), count=1))
    for mark in (mark for mark in ";|/\t," if mark in line):
        parts = [part for piece in pieces for part in piece.split(mark) if part.strip()]
        several = any(len(scan(_cards_text(part))) > 1 or _TURN.search(part) for part in parts)
        if several or (alone and mark == ";"):
            pieces = parts
    for piece in pieces:
        done, drawn = 0, _DRAWN_CARD.fullmatch(_OPENING.sub("", piece.strip(), count=1))
        came = scan(drawn[2]) if drawn else []
        if drawn and len(came) == 1 and isinstance(came[0], Card) and came[0].suit:
            piece = drawn[1]  # "draw AC" only tells which card came
        for turn in _TURN.finditer(piece):
            yield from filter(_has_words, (piece[done : turn.start()], turn[0]))
            done = turn.end()
        yield from filter(_has_words, [piece[done:]]) if done else [piece]


def _has_words(text: str) -> bool:
    return bool(scan(_cards_text(text).strip(" .")))


def _cards_text(written: str) -> str:
    return _IDLE_WORDS.sub("", _OPENING.sub("", _SLOTS.sub("", written).strip(), count=1))


def _turns_in(text: str) -> tuple[Move, ...]:
    """The draws or the redeal that the text of one move stands for; () if it is something else.

    >>> [str(turn) for turn in _turns_in("draw 3 times")]
    ['draw', 'draw', 'draw']
    """
    if not (turn := _TURN.fullmatch(text.strip(" ."))):
        return ()
    times = 2 if (turn["word"] or "").lower() == "twice" else int(turn["times"] or 1)
    return (REDEAL,) if turn["redeal"] else (DRAW,) * times


def _checked(written: Iterable[str]) -> tuple[Move | str, ...]:
    moves: list[Move | str] = []
    for text in _first_moves(written):
        slots = _SLOTS.search(text)
        words = re.findall(r"\d+|stock|waste", slots[1].lower()) if slots else []
        numbers = [_SLOT_OF_PILE.get(word) or int(word) for word in words]
        turns = _turns_in(_OPENING.sub("", text.strip(), count=1))
        moves += turns or [_move(len(moves) + 1, _cards_text(text), numbers)]
    return tuple(moves)


def _move(number: int, text: str, slots: list[int]) -> Move | str:
    """The move with its slots, which tell equal cards apart, or else its text once it is valid."""
    try:
        cards = parse_cards(text)
    except DealError as error:
        if len(turns := _turns_in(text)) == 1:
            return turns[0]
        raise DealError(f"move {number}, {error}") from None
    if not cards:
        raise DealError(f"move {number} has no cards")
    return Move(cards, tuple([slot - 1 for slot in slots])) if len(slots) == len(cards) else text


def _from_json(found: list[object]) -> MoveList:
    fields: Mapping[str, object] = {"moves": found}
    if len(found) == 1:
        fields = found[0] if isinstance(found[0], dict) else {"moves": found[0]}
    if saved_game.is_save(fields):
        saved = saved_game.SavedGame.from_fields(fields)
        rules = saved.start.rules
        return MoveList(saved.moves, named_game.NamedGame(rules.name, rules, binding=True), saved)
    items, slots = fields.get("moves"), fields.get("move_slots")
    if not isinstance(items, list):
        raise DealError('the JSON has no list of "moves"')
    if not (isinstance(slots, list) and len(slots) == len(items)):
        slots = [None] * len(items)
    pairs = _first_moves(zip(items, slots, strict=True))
    moves = [_json_move(number, *pair) for number, pair in enumerate(pairs, 1)]
    game = named_game.from_fields({key: str(fields[key]) for key in fields if key != "moves"})
    return MoveList(tuple(moves), game)


def _json_move(number: int, item: object, slots: object) -> Move | str:
    if isinstance(item, dict):
        return _json_move(number, item.get("cards"), item.get("slots"))
    if not isinstance(item, str | list):
        raise DealError(f"move {number} is not a list of cards, but {quoted(item)}")
    text = item if isinstance(item, str) else " ".join(map(str, item))
    numbers = [slot for slot in slots if isinstance(slot, int)] if isinstance(slots, list) else []
    return _move(number, text, numbers)


def _each_moves_alone(cards: tuple[Card, ...], rules: Rules) -> bool:
    faces = tuple(sorted(map(rules.face, cards)))
    singles = rules.groups | rules.reserves
    return faces not in rules.groups and all((face,) in singles for face in faces)
