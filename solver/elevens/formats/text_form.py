"""Plain text: a deal or a number a line, a deal over several lines, labels, ids and dividers."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from elevens.cards import TEN, encode
from elevens.cards._shuffle import numbered_rows
from elevens.formats import line_kinds, named_game
from elevens.formats._packer import Packer
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import may_be_cards, means_numbers
from elevens.formats.decoding import TextStream, as_text, block_lines
from elevens.formats.limits import DEAL_TOO_LONG, MAX_DEAL_CHARACTERS
from elevens.formats.line_kinds import DECK, LAYOUT, RESERVE, STOCK, WHOLE, TextLine, parse_line
from elevens.formats.raw_entry import Entry, PackedLines

_HEADER = re.compile(r"(?i)\"?(?:(?:deal|seed|card|number|deck|id)s?[ _]?){1,2}\"?")
_SHORT_NUMBERS = re.compile(rb"(?:[0-9]{1,17}\n)++")  # too short to be rounded or out of range
_HAS_LAYOUT = re.compile(r"(?i)layout:[^#]*$")
_SECOND_LABEL = re.compile(r"(?i)[ ,;|](?=(?:stock|talon|reserve):)")
_SOUNDS_LIKE_A_TITLE = re.compile(r"(?i)\b(?:deals|games|seeds|numbers|elevens|list|export)|:$")


@dataclass(slots=True)
class _Record:
    """The lines of one deal, so far."""

    number: int
    fields: dict[str, str] = field(default_factory=dict)
    parts: dict[str, list[str]] = field(default_factory=dict)
    part: str = WHOLE  # that to which a line without a label belongs
    count: int = 0


def heading_game(lines: Iterable[TextLine]) -> named_game.NamedGame | None:
    """The game that is named above the first cards."""
    game = None
    for line in takewhile(lambda line: not line.cards, lines):
        game = _game_in(line) or game
    return game


def _game_in(line: TextLine) -> named_game.NamedGame | None:
    in_comment = named_game.from_comment(line.comment) if line.comment else None
    return in_comment or named_game.from_fields(line.fields)


class TextReader:
    """Gathers lines into entries. How they belong together is judged once, from the first ones.

    Lines are joined only in a file where none is a deal by itself, so that a short line among
    whole ones is an error, and never the start of its neighbour.
    """

    def __init__(self, head: Sequence[str], context: ReadContext, unit: str = "line") -> None:
        self._context, self._options, self._unit = context, context.options, unit
        self._record: _Record | None = None
        lines = [parse_line(text) for text in head]
        self._game = heading_game(lines)
        self._size = len(context.deck)
        titles = sum(1 for _ in takewhile(self._may_precede_deals, lines))
        body = lines[titles:]
        texts = [line.cards for line in body if line.cards]
        self._joins = self._should_join(texts)
        self._mostly_cards = 2 * sum(map(means_numbers, texts)) <= len(texts)
        with_ids = [line_kinds.starts_with_id(t, self._size, self._options) for t in texts[:9]]
        self._has_ids = 2 * sum(with_ids) > len(with_ids)
        self._gap_ends_a_deal = self._joins and any(
            sum(self._count(line.cards) for line in paragraph) == self._size
            for _, paragraph in groupby(body, key=lambda line: line == TextLine())
        )
        self._titles = self._title_lines(head[:titles]) if texts else set()

    def read(self, text: TextStream) -> Iterator[Entry | PackedLines]:
        """The entries of a file, through the compiled reader where that may serve."""
        packer = None if self._joins or self._has_ids else self._context.packer
        for first, block in text.blocks():
            if packer and not self._record:
                yield from self._read_packed(packer, first, block)
            else:
                yield from self._feed_all(block_lines(first, block))
        yield from self._flush()

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of numbered lines."""
        yield from self._feed_all(lines)
        yield from self._flush()

    def _read_packed(
        self, packer: Packer, first: int, block: bytes
    ) -> Iterator[Entry | PackedLines]:
        same_game = self._game is None or self._game.matches(self._context.rules)
        if same_game and not self._mostly_cards and _SHORT_NUMBERS.fullmatch(block):
            deck, deals = encode(self._context.deck), array("Q", map(int, block.split()))
            rows = b"".join([numbered_rows(deck, deal, 1) for deal in deals])
            yield PackedLines(deals, rows, self._game, numbered=True)
            return
        cards, numbers, others = packer.pack_block(block, first)
        done = 0
        for offset, number, before in [*others, (len(block), 0, len(numbers))]:
            if before > done:
                rows = cards[done * self._size : before * self._size]
                yield PackedLines(numbers[done:before], rows, self._game)
                done = before
            if offset < len(block):
                end = block.index(b"\n", offset)
                yield from self._feed(number, as_text(block[offset:end]))
                if self._record:  # a heading or a label, to which the next lines belong
                    yield from self._feed_all(block_lines(number + 1, block[end + 1 :]))
                    return

    def _feed_all(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        for number, text in lines:
            yield from self._feed(number, text)

    def _feed(self, number: int, text: str) -> Iterator[Entry]:
        if number in self._titles:
            return
        if text.isdecimal() and len(text) <= 20 and not (self._joins or self._record):
            if self._mostly_cards and int(text) <= TEN:
                self._context.warn(f"{self._unit} {number} is read as deal {text}, not as a card")
            yield Entry(number, self._unit, deal=text, game=self._game)  # common, so kept quick
            return
        if len(text.strip()) > MAX_DEAL_CHARACTERS and not text.startswith("#"):
            yield from self._flush()
            yield Entry(number, self._unit, error=DEAL_TOO_LONG)
            return
        for piece in _SECOND_LABEL.split(text) if _HAS_LAYOUT.match(text) else [text]:
            yield from self._take(number, parse_line(piece))

    def _take(self, number: int, line: TextLine) -> Iterator[Entry]:
        if line.label and not line.part:
            self._interpret_label(line)
        elif line.cards and not line.part and not self._joins:
            self._split_id(line)
        count = self._count(line.cards) if self._joins or line.part else 0
        if self._record and self._ends_before(line, count, self._record):
            yield from self._flush()
        self._game = _game_in(line) or self._game
        if not (line.fields or line.cards or line.part):
            return
        record = self._record = self._record or _Record(number)
        record.fields |= line.fields
        if line.cards or line.part:
            record.part = line.part or record.part
            record.parts.setdefault(record.part, []).append(line.cards)
            record.count += count
            if line.cards and record.part == WHOLE and not (self._joins and count):
                yield from self._flush()

    def _ends_before(self, line: TextLine, count: int, record: _Record) -> bool:
        if line.divides or any(key in record.fields for key in line.fields):
            return True
        if not record.parts or line.comment:
            return False
        if line.fields or record.count > 2 * self._size:
            return True
        if not (line.cards or line.part):
            return self._gap_ends_a_deal and record.count > 0
        if line.part in record.parts and line.label.lower() in line_kinds.PARTS:
            return True
        if line.part and line.part != WHOLE and WHOLE not in record.parts:
            return line.part != RESERVE and record.count >= self._size and count > 0
        last_line = record.parts[record.part][-1]
        if not self._joins:
            return bool(last_line)  # but a label alone on its line takes the next
        # A line that overshoots stays if that brings the count nearer a deck: "53 cards" is a
        # better message than "39" and "14". So does a card or two after a deal of longer lines.
        over = record.count + count - self._size
        short = max(0, self._size - record.count)
        is_a_leftover = over <= 2 and self._count(last_line) > 2
        return over > short and not is_a_leftover

    def _flush(self) -> Iterator[Entry]:
        record, self._record = self._record, None
        if record is None or (not record.parts and list(record.fields) == ["game"]):
            return
        extra = record.fields
        wanted = [self._options.id_column] if self._options.id_column else ["id", "name"]
        names = [key for name in wanted for key in extra if key.lower() == name.lower()]
        name = extra.pop(names[0]) if names else ""
        entry = Entry(record.number, self._unit, name, game=self._game, extra=extra)
        self._fill(entry, record.parts)
        yield entry

    def _fill(self, entry: Entry, parts: dict[str, list[str]]) -> None:
        if DECK in parts and STOCK not in parts:
            deck = parts.pop(DECK)
            parts[STOCK if parts else WHOLE] = deck
        if STOCK in parts and LAYOUT not in parts:
            stock = list(filter(None, parts[STOCK])) or [""]
            if WHOLE in parts:
                parts[LAYOUT] = parts.pop(WHOLE)
            elif self._count(stock[0]) == self._size - self._context.rules.slots:
                parts[STOCK], parts[LAYOUT] = stock[:1], stock[1:]
        text = {part: " ".join(lines) for part, lines in parts.items()}
        if set(text) <= {WHOLE}:
            entry.deal = text.get(WHOLE, "")
        elif text.get(LAYOUT) and set(text) <= {LAYOUT, STOCK, RESERVE}:
            entry.layout, entry.stock = text[LAYOUT], text.get(STOCK)
            entry.reserve = text.get(RESERVE, "")
        else:
            entry.error = "cannot tell the layout from the stock; label them Layout: and Stock:"

    def _interpret_label(self, line: TextLine) -> None:
        """A label that names no part is a slot's number, an id, or a field of a heading."""
        count = self._count(line.cards)
        if line.label.isdecimal() and self._joins and 2 * count < self._size:
            line.part = LAYOUT
        elif count > 1 or not line.cards:
            line.fields["id"] = line.label
        elif self._record and not self._record.parts:
            line.fields[line.label], line.cards = line.cards, ""
        else:
            line.cards = f"{line.label}: {line.cards}"

    def _split_id(self, line: TextLine) -> None:
        word, rest = line_kinds.first_word(line.cards)
        if word and (
            self._has_ids or line_kinds.starts_with_id(line.cards, self._size, self._options)
        ):
            line.fields["id"], line.cards = re.sub(r"^(\d+)[.)]$", r"\1", word), rest

    def _count(self, text: str) -> int:
        return len(self._options.scan(text))

    def _may_precede_deals(self, line: TextLine) -> bool:
        if line.fields or line.part:
            return False
        whole = f"{line.label} {line.cards}" if self._count(line.cards) < 4 else line.cards
        return not line.cards or line_kinds.is_prose(whole, self._options)

    def _title_lines(self, lines: Sequence[str]) -> set[int]:
        """Which of the lines of prose above the first deal are titles, and not deals gone wrong."""
        parsed = [parse_line(text) for text in lines]
        prose = {number: line.cards for number, line in enumerate(parsed, 1) if line.cards}
        headers = [number for number, text in prose.items() if _HEADER.fullmatch(text)]
        set_apart = self._joins or headers or len(lines) not in prose
        if not (set_apart or any(_SOUNDS_LIKE_A_TITLE.search(text) for text in lines)):
            return set()
        if titles := [number for number in prose if number not in headers]:
            self._context.warn(f"{self._unit} {titles[0]} holds no deal, and is taken for a title")
        return set(prose)

    def _should_join(self, texts: Sequence[str]) -> bool:
        counts = [line_kinds.count_cards(text, self._options) for text in texts]
        if any(count >= self._size for count in counts):
            return False
        numbers = sum(map(means_numbers, texts))
        if numbers and not self._options.cards:
            # 4 or 10 alone is a rank only among lines of ranks, which have no suits.
            ranks = sum(bool(re.fullmatch(r"(?i)(?:[2-9atjqk]|10|[ ,;])+", t)) for t in texts)
            return numbers < ranks == len(texts) or may_be_cards(texts, self._size)
        long_lines = sum(4 * count > 3 * self._size for count in counts)
        return any(counts) and 2 * long_lines <= len(counts)
