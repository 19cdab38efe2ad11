"""Read a list of moves: one a line, typed in a row, or as `solve` and `play` write them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from elevens.cards import Card
from elevens.cards.spelling import parse_cards, scan
from elevens.errors import DealError
from elevens.formats import named_game, saved_game
from elevens.formats.answer_form import MOVE_LINE, answer_game
from elevens.formats.json_form import parse_json
from elevens.formats.line_kinds import parse_line
from elevens.formats.turns import slot_numbers, turns_in
from elevens.position import Move, MoveLike, Turn
from elevens.rules.model import Rules
from elevens.wording import quoted

_NUMBER = r"(?:move )?\d{1,3}(?:[.):]|(?= +(?:remove|cover|park|draw|redeal)))"
_OPENING = re.compile(rf"(?i)(?:{_NUMBER}(?!\d) *)?(?:[-*] +)?(?:(?:remove|cover|park|take) +)?")
_SLOTS = re.compile(r"(?i)\(((?:slots? \d\d?|stock|waste)(?:,? (?:\d\d?|stock|waste))*)\)")
_BETWEEN_BRACKETS = re.compile(r"[\])] ?,? ?[\[(](?!slot|stock|waste)")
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


def moves_in_text(text: str) -> MoveList:
    """The moves that are written in the text."""
    lines = [line.strip() for line in text.split("\n")]
    if game := answer_game(lines):
        return MoveList(_checked([line for line in lines if MOVE_LINE.match(line)]), game)
    lines = [line for line in lines if not _is_filler(line)]
    if lines and re.match(r'\{|\[ ?(?:[\["\]]|$)', lines[0]) and re.search(r'["{]|^\[ ?\]$', text):
        return _from_json(parse_json(text))
    if any(map(MOVE_LINE.match, lines)):  # pasted with the verdict, or with boards between
        lines = [line for line in lines if MOVE_LINE.match(line) or not re.search(r":|\.$", line)]
    alone = len(lines) == 1
    return MoveList(_checked([move for line in lines for move in _split(line, alone)]))


def _is_filler(line: str) -> bool:
    parsed = parse_line(line)
    return not (parsed.cards or parsed.fields) or bool(_HEADER.fullmatch(line))


def _split(line: str, alone: bool) -> Iterator[str]:
    """A line's moves. A mark that has only single cards around it parts cards, not moves."""
    line = re.split(r"\s(?:#|//)", line, maxsplit=1)[0]
    line = _SLOTS.sub(lambda slots: slots[0].replace(",", ""), line)
    pieces = _BETWEEN_BRACKETS.split(line)
    for mark in ";|/\t,":
        parts = [part for piece in pieces for part in piece.split(mark) if part.strip()]
        several = any(len(scan(_cards_text(part))) > 1 for part in parts)
        several = several or any(turns_in(_cards_text(part)) for part in parts)
        if several or (alone and mark == ";"):
            pieces = parts
    yield from pieces


def _cards_text(written: str) -> str:
    return _OPENING.sub("", _SLOTS.sub("", written).strip(), count=1)


def _checked(written: list[str]) -> tuple[Move | str, ...]:
    moves: list[Move | str] = []
    for text in written:
        slots = _SLOTS.search(text)
        numbers = slot_numbers(slots[1]) if slots else []
        cards = _cards_text(text)
        moves += turns_in(cards) or [_move(len(moves) + 1, cards, numbers)]
    return tuple(moves)


def _move(number: int, text: str, slots: list[int]) -> Move | str:
    """The move with its slots, which tell equal cards apart, or else its text once it is valid."""
    if turn := Turn.named(text):
        return turn
    try:
        cards = parse_cards(text)
    except DealError as error:
        raise DealError(f"move {number}, {error}") from None
    if not cards:
        raise DealError(f"move {number} has no cards")
    return Move(cards, tuple(slot - 1 for slot in slots)) if len(slots) == len(cards) else text


def _from_json(values: list[object]) -> MoveList:
    fields: Mapping[str, object] = {"moves": values}
    if len(values) == 1:
        fields = values[0] if isinstance(values[0], dict) else {"moves": values[0]}
    if fields.get("kind") == saved_game.KIND:
        saved = saved_game.SavedGame.from_fields(fields)
        rules = saved.start.rules
        return MoveList(saved.moves, named_game.NamedGame(rules.name, rules, binding=True), saved)
    items, slots = fields.get("moves"), fields.get("move_slots")
    if not isinstance(items, list):
        raise DealError('the JSON has no list of "moves"')
    if not (isinstance(slots, list) and len(slots) == len(items)):
        slots = [None] * len(items)
    moves = [_json_move(n, *pair) for n, pair in enumerate(zip(items, slots, strict=True), 1)]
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
