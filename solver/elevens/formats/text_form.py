"""Plain text: a deal or a number a line, a deal over several lines, labels, ids and dividers."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from elevens.cards import KING, Card, encode
from elevens.cards._shuffle import numbered_rows
from elevens.cards.names import SUIT_NAMES
from elevens.errors import DealError
from elevens.formats import line_kinds, named_game, pile_text
from elevens.formats._packer import Packer
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import may_be_cards, means_numbers
from elevens.formats.decoding import TextStream, as_text, block_lines
from elevens.formats.limits import DEAL_TOO_LONG, MAX_DEAL_CHARACTERS
from elevens.formats.line_kinds import DECK, LAYOUT, RESERVE, STOCK, WHOLE, TextLine, parse_line
from elevens.formats.options import ReadOptions
from elevens.formats.raw_entry import Entry, PackedLines
from elevens.wording import quoted

_HEADER = re.compile(r"(?i)\"?(?:(?:deal|seed|card|number|deck|id)s?[ _]?){1,2}\"?")
_SHORT_NUMBERS = re.compile(rb"(?:[0-9]{1,17}\n)++")  # too short to be rounded or out of range
_HAS_LAYOUT = re.compile(r"(?i)layout:[^#]*$")
_SECOND_LABEL = re.compile(r"(?i)[ ,;|](?=(?:stock|talon|reserve):)")
_SEEDS = re.compile(r"(?i)\"?(?:seeds?|deal[ _]numbers?)\"?")
_RANKS = re.compile(r"(?i)(?:[2-9atjqk]|10|[ ,;])+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SOUNDS_LIKE_A_TITLE = re.compile(r"(?i)\b(?:deals|games|seeds|numbers|elevens|list|export)|:$")


@dataclass(slots=True)
class _Record:
    """The lines of one deal, so far."""

    number: int
    fields: dict[str, str] = field(default_factory=dict)
    parts: dict[str, list[str]] = field(default_factory=dict)
    part: str = WHOLE  # that to which a line without a label belongs
    count: int = 0
    lines: list[int] = field(default_factory=list)
    card_lines: list[int] = field(default_factory=list)  # if lines are joined: that of each card
    error: str = ""
    redeals: str = ""

    @property
    def game_number(self) -> str:
        """The number in "Game: 4410", which is a deal unless cards follow."""
        text = next((value for key, value in self.fields.items() if key.lower() == "game"), "")
        return text if means_numbers(text) else ""


def heading_game(head: Sequence[str], options: ReadOptions) -> named_game.NamedGame | None:
    """The game that is named above the first cards."""
    game = None
    for text in head:
        line = _parse(text)
        if line.cards and not _is_prose(line, options):
            break
        game = (named_game.from_comment(text) if line.cards else _game_in(line)) or game
    return game


def _parse(text: str) -> TextLine:
    """As `parse_line`; but a line that only names a game, such as "Fifteens", is a comment."""
    if len(text) < 100 and not re.search(r"\d", text) and named_game.from_comment(text):
        line = parse_line(text)
        return line if line.fields else TextLine(comment=text)
    return parse_line(text)


def _game_in(line: TextLine) -> named_game.NamedGame | None:
    if line.comment:
        return named_game.from_comment(line.comment)
    fields = {key.lower(): value for key, value in line.fields.items()}
    return named_game.from_fields(fields) if fields else None


def _is_prose(line: TextLine, options: ReadOptions) -> bool:
    if line.fields or line.part or line_kinds.OTHER_PILES.fullmatch(line.label):
        return False
    if _is_a_suit(line.cards):
        return False
    whole = f"{line.label} {line.cards}" if len(options.scan(line.cards)) < 4 else line.cards
    return line_kinds.is_prose(whole, options) and not line_kinds.SHEET_ERROR.match(line.cards)


class TextReader:
    """Gathers lines into entries. How they belong together is judged once, from the first ones.

    Lines are joined only in a file where none is a deal by itself, so that a short line among
    whole ones is an error, and never the start of its neighbour.
    """

    def __init__(self, head: Sequence[str], context: ReadContext, unit: str = "line") -> None:
        self._context, self._options, self._unit = context, context.options, unit
        self._record: _Record | None = None
        self._game_numbers_are_names = False
        self._accounts, self._size = context.accounts, len(context.deck)
        self._game = heading_game(head, context.options)
        lines = [TextLine() if self._redeals_in(text) else _parse(text) for text in head]
        titles = sum(1 for _ in takewhile(self._may_precede_deals, lines))
        if is_number_title := self._is_a_number_title(lines[titles:]):
            titles += 1
            titles += sum(1 for _ in takewhile(self._may_precede_deals, lines[titles:]))
        body, self._lines_above = lines[titles:], titles
        texts = [line.cards for line in body if line.cards]
        says_seeds = any(_SEEDS.fullmatch(line.cards) for line in lines[:titles])
        self._joins = self._should_join(texts) and not (
            says_seeds and all(map(means_numbers, texts))
        )
        self._mostly_cards = self._joins or 2 * sum(map(means_numbers, texts)) <= len(texts)
        with_ids = [line_kinds.starts_with_id(t, self._size, self._options) for t in texts[:9]]
        self._has_ids = 2 * sum(with_ids) > len(with_ids)
        self._gap_ends_a_deal = self._joins and any(
            sum(self._count(line.cards) for line in paragraph) == self._size
            for _, paragraph in groupby(body, key=lambda line: line == TextLine())
        )
        is_titled = texts and (is_number_title or self._are_titles(head[:titles]))
        self._titles = {n for n, line in enumerate(lines[:titles], 1) if line.cards and is_titled}
        if not self._mostly_cards and _YEAR.fullmatch(texts[0]) and _stands_apart(body):
            context.warn(f"{unit} {titles + 1} is read as deal {texts[0]}, not as a title")

    def read(self, text: TextStream) -> Iterator[Entry | PackedLines]:
        """The entries of a file, through the compiled reader where that may serve."""
        packer = None if self._joins or self._has_ids else self._context.packer
        for first, block in _titles_apart(text.blocks(), self._lines_above):
            if packer and not self._record:
                yield from self._read_packed(packer, first, block)
            else:
                yield from self._feed_all(block_lines(first, block))
        yield from self._flush()

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of numbered lines."""
        yield from self._feed_all(lines)
        yield from self._flush()

    def may_be_a_deal(self, text: str) -> bool:
        """Whether a line has cards or a deal number, and not just words."""
        cards = _parse(text).cards
        return bool(self._count_cards(cards)) or means_numbers(cards)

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
                line = as_text(block[offset:end])
                self._accounts.open(number, line)
                yield from self._feed(number, line)
                if self._record:  # a heading or a label, to which the next lines belong
                    yield from self._feed_all(block_lines(number + 1, block[end + 1 :]))
                    return

    def _feed_all(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        for number, text in self._accounts.lines(lines, self._unit):
            yield from self._feed(number, text)

    def _feed(self, number: int, text: str) -> Iterator[Entry]:
        if number in self._titles:
            self._take_title(number, text)
            return
        is_number = text.isdecimal() and len(text) <= 20
        if is_number and not (self._mostly_cards or self._record):
            yield Entry(number, self._unit, deal=text, game=self._game)  # common, so kept quick
            return
        if len(text.strip()) > MAX_DEAL_CHARACTERS and not text.startswith("#"):
            yield from self._flush()
            yield Entry(number, self._unit, error=DEAL_TOO_LONG)
            return
        if redeals := self._redeals_in(text):
            self._record = self._record or _Record(number)
            self._record.redeals = redeals
            self._record.lines.append(number)
            return
        for piece in _SECOND_LABEL.split(text) if _HAS_LAYOUT.match(text) else [text]:
            yield from self._take(number, _parse(piece))

    def _redeals_in(self, text: str) -> str:
        return pile_text.redeals_in(text) if self._context.rules.has_waste else ""

    def _take_title(self, number: int, text: str) -> None:
        if _HEADER.fullmatch(parse_line(text).cards):
            self._accounts.harmless(number)
        else:
            self._accounts.remark(number, text)
            self._accounts.report(number, f"is taken for a title: {quoted(text.strip())}")

    def _take(self, number: int, line: TextLine) -> Iterator[Entry]:
        if self._context.rules.has_waste and pile_text.WASTE_LABEL.fullmatch(line.label):
            line.part = pile_text.WASTE
        if line.cards and not line.part and line_kinds.OTHER_PILES.fullmatch(line.label):
            yield from self._take_other_pile(number, line)
            return
        if self._mostly_cards and re.fullmatch(r"#\d{1,4}", line.cards) and not line.label:
            line.fields["id"], line.cards = line.cards, ""
        elif line.label and not line.part:
            self._interpret_label(line)
        elif line.cards and not line.part and not self._joins:
            self._split_id(line)
        count = self._count(line.cards) if self._joins or line.part else 0
        is_a_suit = self._joins and _is_a_suit(line.cards)  # whose rank has a line of its own
        count = 0 if is_a_suit else count
        is_a_number = self._is_a_deal_number(line)
        if self._record and self._ends_before(line, count, self._record, is_a_number):
            yield from self._flush()
        self._game = _game_in(line) or self._game
        if line.remark:
            self._accounts.remark(number, line.remark)
        if not (line.fields or line.cards or line.part):
            self._accounts.harmless(number)
            return
        record = self._record = self._record or _Record(number)
        record.lines.append(number)
        record.fields |= line.fields
        if line.cards or line.part:
            record.part = line.part or record.part
            record.parts.setdefault(record.part, []).append(line.cards)
            record.count += count
            record.card_lines += [number] * count
            goes_on = self._joins and (count or is_a_suit) and not is_a_number
            if line.cards and record.part == WHOLE and not goes_on:
                yield from self._flush()

    def _take_other_pile(self, number: int, line: TextLine) -> Iterator[Entry]:
        """Such a line spoils the deal that it is in, or else the next."""
        if self._record and self._record.count >= self._size:
            yield from self._flush()
        record = self._record = self._record or _Record(number)
        record.lines.append(number)
        record.count += 1  # so that the next lines join it
        record.error = (
            f"{quoted(line.label)} in {self._unit} {number} is a pile that this game lacks; "
            "if its cards are part of the deal, put them where they are dealt, without the label"
        )

    def _is_a_deal_number(self, line: TextLine) -> bool:
        """Among joined lines, a bare number is a card, or a fault in the deal around it."""
        if line.part not in ("", WHOLE) or not means_numbers(line.cards):
            return False
        is_labelled = line.part == WHOLE and line.label.lower() != "cards"
        return not self._joins or is_labelled or ":" in line.cards

    def _ends_before(self, line: TextLine, count: int, record: _Record, is_a_number: bool) -> bool:
        if line.divides or any(key in record.fields for key in line.fields):
            return True
        if is_a_number and (record.count or record.game_number):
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
        if record is None:
            return
        keys = [key.lower() for key in record.fields]
        if keys == ["game"] and not (record.parts or record.error or record.game_number):
            self._accounts.harmless(record.number)
            return
        self._settle_numbers(record)
        extra = record.fields
        wanted = [self._options.id_column] if self._options.id_column else ["id", "name"]
        names = [key for name in wanted for key in extra if key.lower() == name.lower()]
        name = extra.pop(names[0]) if names else ""
        entry = Entry(record.number, self._unit, name, game=self._game, extra=extra)
        entry.covers, entry.card_lines = record.lines, record.card_lines
        entry.waste, entry.redeals = " ".join(record.parts.pop(pile_text.WASTE, ())), record.redeals
        self._fill(entry, record.parts)
        entry.error = record.error or entry.error
        if not (record.parts or entry.error) and means_numbers(name):
            entry.error = f"no cards follow this heading; for a deal number, write Deal: {name}"
        yield entry

    def _settle_numbers(self, record: _Record) -> None:
        """A number may be a deal, a deal's name, or a card without its suit. Say which it is."""
        place = f"{self._unit} {record.number}"
        first = next(iter(record.parts.get(WHOLE, ())), "")
        if (number := record.game_number) and not record.parts:
            record.parts[WHOLE] = [number]
            record.fields = {k: v for k, v in record.fields.items() if k.lower() != "game"}
        elif number and not self._game_numbers_are_names:
            self._game_numbers_are_names = True
            self._context.warn(f"{place}: game {number} is taken for the name of the cards below")
        elif self._mostly_cards and record.parts == {WHOLE: [first]} and _is_bare_number(first):
            self._context.warn(f"{place} is read as deal {first}, though others are cards")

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
        try:
            for part in {WHOLE, LAYOUT} & set(parts):
                text[part] = pile_text.in_dealing_order(parts[part], self._context)
        except DealError as error:
            entry.error = str(error)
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

    def _count_cards(self, text: str) -> int:
        return line_kinds.count_cards(text, self._options)

    def _may_precede_deals(self, line: TextLine) -> bool:
        if line.fields or line.part:
            return False
        return not line.cards or _is_prose(line, self._options)

    def _is_a_number_title(self, lines: Sequence[TextLine]) -> bool:
        """Whether the first line is a year or a count, above deals that are all in cards."""
        first, *others = [line.cards for line in lines if line.cards] or [""]
        if not (first.isdecimal() and lines[0] == TextLine(first) and others):
            return False
        if _HEADER.fullmatch(others[0]):
            return True
        if any(map(means_numbers, others)) or not any(map(self._has_suits, others)):
            return False
        is_no_rank = len(first) > 2 or int(first) > KING
        return is_no_rank if self._should_join(others) else _stands_apart(lines)

    def _are_titles(self, texts: Sequence[str]) -> bool:
        """Whether the lines of prose above the first deal are titles, and not deals gone wrong."""
        lines = list(map(_parse, texts))
        if not lines or self._joins or not lines[-1].cards:
            return True
        return any(_HEADER.fullmatch(line.cards) for line in lines) or any(
            _SOUNDS_LIKE_A_TITLE.search(text) or named_game.from_comment(text) for text in texts
        )

    def _has_suits(self, text: str) -> bool:
        return any(isinstance(token, Card) and token.suit for token in self._options.scan(text))

    def _should_join(self, texts: Sequence[str]) -> bool:
        if any(self._count_cards(text) >= self._size for text in texts if len(text) >= self._size):
            return False
        numbers = sum(map(means_numbers, texts))
        if 3 * sum(map(_is_a_suit, texts)) > len(texts):
            return True
        suited = sum(self._has_suits(text) for text in texts if numbers and not text.isdecimal())
        if numbers and not self._options.cards and suited < 2 * numbers:
            # 4 or 10 alone is a rank only among lines of ranks, or of cards that have their suits.
            ranks = sum(bool(_RANKS.fullmatch(text)) for text in texts)
            integers = [text for text in texts if text.isdecimal()]
            is_ranks = numbers < ranks >= len(texts) - len(texts) // 10
            return is_ranks or (
                len(integers) >= len(texts) - 2
                and any(may_be_cards(some, self._size) for some in (integers, integers[1:]))
            )
        counts = list(map(self._count_cards, texts))
        long_lines = sum(4 * count > 3 * self._size for count in counts)
        return any(counts) and 2 * long_lines <= len(counts)


def _titles_apart(blocks: Iterable[tuple[int, bytes]], count: int) -> Iterator[tuple[int, bytes]]:
    """The blocks, with the first lines in one of their own, so that the rest may go in bulk."""
    for first, block in blocks:
        rest = block.split(b"\n", count)[-1] if first == 1 and count else block
        if 0 < len(rest) < len(block):
            yield first, block[: -len(rest)]
            yield first + count, rest
        else:
            yield first, block


def _is_a_suit(text: str) -> bool:
    return text.upper() in SUIT_NAMES


def _is_bare_number(text: str) -> bool:
    return text.isdecimal() and means_numbers(text)


def _stands_apart(lines: Sequence[TextLine]) -> bool:
    """Whether a gap or a rule follows the first line, and no such thing follows the next."""
    filled = [at for at, line in enumerate(lines) if line.cards]
    return (
        len(filled) > 1 and filled[1] > 1 and (len(filled) < 3 or filled[2] - filled[1] < filled[1])
    )
