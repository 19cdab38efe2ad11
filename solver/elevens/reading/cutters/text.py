"""Plain text: a deal or a number a line, a deal over several lines, labels, ids and dividers.

`lines` takes each line apart, and `text_plan` judges from the first ones how they belong together.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from elevens.cards import KING
from elevens.cards.spelling import cleaned
from elevens.reading.bulk.feed import Feed
from elevens.reading.bulk.notations import Span
from elevens.reading.containers.streams import as_text
from elevens.reading.context import Context, Said
from elevens.reading.cutters.lines import (
    ROW_LABEL,
    TextLine,
    first_word,
    parse_line,
    starts_with_id,
)
from elevens.reading.cutters.text_plan import HEADER, TextPlan, is_a_suit, places_in
from elevens.reading.deal_numbers import ZEROS_FOR_DIGITS, means_numbers
from elevens.reading.entry import Entry, Field, Items, PackedLines
from elevens.reading.labels import COUNTS, WHOLES, Role, is_surely_no_label, plain_name, role_of
from elevens.reading.limits import DEAL_TOO_LONG, MAX_DEAL_CHARACTERS
from elevens.reading.named_game import from_fields

# Ids in which `parse_line` finds nothing more: a word; a heading's; and before a colon, a name.
_WORD_ID = re.compile(r"(?!\d+\.$|(?i:deal|game|hand)$)[^\W_][\w.@+/-]{0,79}")
_HEADING_ID = re.compile(rf"(?!\w\w\.)(?=\D*\d){_WORD_ID.pattern}")
_LABEL_ID = re.compile(
    r"(?!(?i:row|pile|slot|column) ?\d|(?i:deal|game|hand|level|puzzle|day|round) (?:\S*\d|\w\w\.))"
    r"[^\W_][\w .'@+&/-]{0,79}"
)
_HASH_NUMBER = re.compile(r"#\d{1,4}")
_SECOND_LABEL = re.compile(r"(?i)[ ,;|](?=(?:stock|talon|reserve|waste|redeals(?: \w+)?):)")


@dataclass
class _Record:
    """The lines of one entry, so far."""

    number: int  # of the first
    said: Said
    notes: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[tuple[int, str]]] = field(default_factory=dict)  # each label's rows
    label: str = ""  # under which a line without one goes on
    count: int = 0  # of its cards
    last_count: int = 0  # of those in its last line
    heading_number: str = ""

    @property
    def role(self) -> Role | None:
        """The list that goes on, if it has a label."""
        return role_of(self.label) if self.label else None

    @property
    def game_number(self) -> str:
        """The key of "Game: 4410", which is a deal unless cards follow."""
        keys = (key for key in self.notes if plain_name(key).startswith("game"))
        return next((key for key in keys if means_numbers(self.notes[key])), "")


class TextCutter:
    """Gathers lines into entries."""

    def __init__(self, plan: TextPlan, context: Context, unit: str = "line") -> None:
        self._plan, self._context, self._unit = plan, context, unit
        self._record: _Record | None = None
        self._is_first = True
        self._headings_count = False  # as Game 1, Game 2 do

    def cut(self, lines: Iterable[tuple[int, str]], feed: Feed) -> Items:
        """The entries of lines that are drawn from the feed, which takes in bulk those it can."""
        feed.notation, feed.is_idle = self._spans, self._is_idle
        yield from self._whole_deals(feed, after=0)
        for number, text in lines:
            yield from self._feed(number, text)
            if not self._record:
                yield from self._whole_deals(feed, after=number)
        yield from self._flush()

    def cut_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of numbered lines."""
        for number, text in lines:
            yield from self._feed(number, text)
        yield from self._flush()

    def _whole_deals(self, feed: Feed, after: int) -> Iterator[PackedLines]:
        plan, context = self._plan, self._context
        if plan.joins or plan.has_ids or plan.has_labels or after < plan.titles:
            return
        if packer := plan.mostly_cards and context.packer():
            for deals in feed.whole_deals(packer, context.rules, self._unit):
                self._is_first = False
                yield deals

    def _is_idle(self, raw: bytes) -> bool:
        """Whether a line between deals is a comment that says nothing. If so, it is counted."""
        text = raw.decode(errors="replace")
        if "\ufffd" in text or len(text) > MAX_DEAL_CHARACTERS:  # perhaps a cell of several lines
            return False
        line = parse_line(text)
        return line.is_blank and self._context.skips_if_idle(line.comment)

    def _spans(self, line: bytes, model: Entry) -> list[Span]:
        """The notation of a line that ends with its deal, after nothing, a label or an id."""
        plan = self._plan
        if plan.joins or plan.has_labels or self._record or not model.fields:
            return []
        deal, *notes = model.fields
        lead, found, rest = line.rpartition(deal.text.strip().encode() or b"\n")
        if not found or rest.strip(b" ,;"):
            return []
        of_the_deal = Span(len(lead), len(lead + found), b" ")
        is_a_number = means_numbers(deal.text)
        if not notes:
            is_in_doubt = plan.has_ids or (is_a_number and plan.mostly_cards)
            return [] if is_in_doubt and not deal.label else [of_the_deal]
        if is_a_number or [each.label for each in notes] != ["id"] or not notes[0].text:
            return []
        before, name, after = lead.partition(notes[0].text.encode())
        allows = self._test_of_ids(as_text(before), as_text(after), deal.text)
        return [of_the_deal, Span(len(before), len(before + name), after, allows=allows)]

    def _test_of_ids(self, before: str, after: str, cards: str) -> Callable[[str], object]:
        """Tells whether a name that stands between these is read as the id of the cards.

        Most names are known at a glance. Any other is parsed, once for all that differ from it
        only in their digits, which the parser does not tell apart.
        """

        @lru_cache(maxsize=256)
        def is_parsed_so(name: str) -> bool:
            line = parse_line(before + name + after + cards)
            if line.label or line.notes or self._plan.has_ids:  # else the cards have a say
                self._find_id(line)
            return line == TextLine(cards, notes={"id": name})

        has_ids, glance = self._plan.has_ids, None
        if after.rstrip(" ") == ":":
            glance = {"": _LABEL_ID, "deal ": _HEADING_ID, "game ": _HEADING_ID}.get(before.lower())
        elif after.isspace() and before == ("" if has_ids else "id="):
            glance = _WORD_ID

        def is_an_id(name: str) -> bool:
            is_plain = (
                glance
                and glance.fullmatch(name)
                and (name.isascii() or cleaned(name) == name)
                and (glance is not _LABEL_ID or (is_surely_no_label(name) and " /" not in name))
            )
            return bool(is_plain) or is_parsed_so(name.translate(ZEROS_FOR_DIGITS))

        return is_an_id

    def _feed(self, number: int, text: str) -> Iterator[Entry]:
        context, plan = self._context, self._plan
        if not (self._record or text.strip(" \t,;")):
            context.skip()
        elif number <= plan.titles:
            line, place = parse_line(text), f"{self._unit} {number}"
            if line.text and not HEADER.fullmatch(line.text):
                context.pass_over(place, text, "is taken for a title")
            else:
                context.heed(place, text)
        elif text.isdecimal() and len(text) <= 20 and not (plan.mostly_cards or self._record):
            self._is_first = False  # such a line is common, so kept quick
            yield Entry(number, self._unit, [Field("", text)], said=context.said)
        elif len(text.strip()) > MAX_DEAL_CHARACTERS and not text.startswith("#"):
            yield from self._flush()
            yield Entry(number, self._unit, error=DEAL_TOO_LONG)
        else:
            has_several = text.count(":") > 1 and "#" not in text and parse_line(text).role
            for piece in _SECOND_LABEL.split(text) if has_several else [text]:
                yield from self._take(number, parse_line(piece))

    def _take(self, number: int, line: TextLine) -> Iterator[Entry]:
        context, plan = self._context, self._plan
        if context.rules.has_piles and plain_name(line.comment) == "pyramid" and line.is_blank:
            line = TextLine(label="pyramid") if self._record else line  # below its stock
        self._find_id(line)
        count = places_in(line.text, context) if plan.joins or line.role else 0
        count = 0 if plan.joins and is_a_suit(line.text) else count  # its rank has a line too
        is_a_number = self._is_a_deal_number(line)
        if self._record and self._ends_before(self._record, line, count, is_a_number):
            yield from self._flush()
        notes = line.notes and {plain_name(key): value for key, value in line.notes.items()}
        if notes and (named := from_fields(notes)):
            context.say(replace(context.said, game=named))
            line.notes = {key: text for key, text in line.notes.items() if key.lower() != "game"}
        said = context.said
        if line.comment:
            context.heed(f"{self._unit} {number}", line.comment)
        if line.is_blank:
            context.skip(0 if line.comment else 1)
            self._close_a_leading_stock(is_blank=not line.comment)
            return
        record = self._add(number, line, count)
        goes_on = plan.joins and (count or is_a_suit(line.text)) and not is_a_number
        if line.text and not plan.joins and context.said is not said:
            context.say(said)  # a comment beside a deal speaks of that alone
        is_whole = record.role in (None, Role.CARDS, Role.DEAL)
        if line.text and is_whole and not (goes_on or plan.has_labels):
            yield from self._flush()

    def _add(self, number: int, line: TextLine, count: int) -> _Record:
        record = self._record = self._record or _Record(number, self._context.said)
        record.said = self._context.said
        record.notes |= line.notes
        record.heading_number = line.heading_number or record.heading_number
        if line.role:
            record.label = line.label
            record.lists.setdefault(line.label, [])
        elif line.text:
            self._close_a_leading_stock(is_blank=bool(ROW_LABEL.match(line.text)))
        if line.text:
            record.lists.setdefault(record.label, []).append((number, line.text))
            if record.role is not Role.MOVES:
                record.count, record.last_count = record.count + count, count
        return record

    def _close_a_leading_stock(self, is_blank: bool) -> None:
        """A pile above an unlabelled layout ends at a gap, or when it is full."""
        record, context = self._record, self._context
        if not (record and record.label and record.lists[record.label]):
            return
        if "" in record.lists or {Role.LAYOUT, Role.CARDS} & set(map(role_of, record.lists)):
            return
        is_full = record.last_count == context.size - context.rules.slots
        if record.role is Role.FOREIGN or is_blank or is_full:
            record.label = ""

    def _ends_before(self, record: _Record, line: TextLine, count: int, is_a_number: bool) -> bool:
        """Whether a line, of so many cards or a deal number, belongs to the next record."""
        size = self._context.size
        if line.divides or any(key in record.notes for key in line.notes):
            return True
        if is_a_number and (record.count or record.game_number):
            return True
        if not record.lists:
            return False
        if line.notes:
            return any(role_of(key) not in COUNTS for key in line.notes)
        if line.is_blank:
            return self._plan.gap_ends_a_deal and record.count > 0 and not line.comment
        if line.role:
            has_a_deal = record.count >= size or ("" in record.lists and not self._plan.joins)
            begins_one = line.role in (*WHOLES, Role.LAYOUT, Role.STOCK)
            return line.label in record.lists or (begins_one and has_a_deal and count > 0)
        rows = record.lists.get(record.label)
        if record.role is Role.MOVES:
            return means_numbers(line.text) or 2 * places_in(line.text, self._context) > size
        if not (self._plan.joins and rows):
            return bool(rows)  # so a label alone on its line takes the next
        # A line that overshoots stays if that brings the count nearer a deck: "53 cards" is a
        # better message than "39" and "14". So does a card or two after a deal of longer lines.
        over = record.count + count - size
        is_a_leftover = over <= 2 < record.last_count
        return len(rows) > 4 * size or (over > max(0, size - record.count) and not is_a_leftover)

    def _is_a_deal_number(self, line: TextLine) -> bool:
        """Among joined lines, a bare number is a card, or a fault in the deal around it."""
        if (role := line.role) not in (None, Role.DEAL, Role.CARDS):
            return False
        may_be = not self._plan.joins or role is Role.DEAL or ":" in line.text
        return may_be and means_numbers(line.text)

    def _find_id(self, line: TextLine) -> None:
        """Move an id from the line's label or text to its notes."""
        context, plan, record = self._context, self._plan, self._record
        if line.role:
            return
        if line.label:
            count = len(context.options.scan(line.text))
            if line.label.isdecimal() and plan.joins and 2 * count < context.size:
                line.text = f"{line.label}: {line.text}"  # the number of a slot
            elif count > 1 or not line.text:
                line.notes["id"] = line.label
            elif record and not record.lists:
                line.notes[line.label], line.text = line.text, ""
            else:
                line.text = f"{line.label}: {line.text}"
            line.label = ""
        elif plan.mostly_cards and _HASH_NUMBER.fullmatch(line.text):
            line.notes["id"], line.text = line.text, ""
        elif line.text and not plan.joins:
            word, rest = first_word(line.text)
            if word and (plan.has_ids or starts_with_id(line.text, context.size, context.options)):
                line.notes["id"], line.text = re.sub(r"^(\d+)[.)]$", r"\1", word), rest

    def _flush(self) -> Iterator[Entry]:
        record, self._record = self._record, None
        if record is None:
            return
        entry = Entry(record.number, self._unit, said=record.said, error=self._doubt_about(record))
        fields = []
        for label, rows in record.lists.items():
            text = "\n".join([text for _, text in rows])
            fields.append(Field(label, text, [number for number, _ in rows]))
        if not fields and record.game_number:
            fields.append(Field("", record.notes.pop(record.game_number)))
        elif not fields and record.heading_number and self._plan.headings_are_numbers:
            fields.append(Field("", record.heading_number))
        elif not fields:
            advice = f"; for a deal number, write Deal: {record.heading_number}"
            entry.error = f"no cards follow this heading{advice if record.heading_number else ''}"
        if record.notes:  # beside which the cards must say what they are
            fields = [each._replace(label=each.label or _name_of(each.text)) for each in fields]
            fields += [Field(label, text, [record.number]) for label, text in record.notes.items()]
        entry.fields, self._is_first = fields, False
        yield entry

    def _doubt_about(self, record: _Record) -> str:
        """A bare number may be a deal, or a title, a count or what is left of a line of cards."""
        rows = record.lists.get("", ())
        number = rows[0][1].strip() if len(rows) == len(record.lists) == 1 else ""
        self._headings_count |= record.heading_number in ("0", "1")
        if not (number.isdecimal() and means_numbers(number)) or self._plan.joins:
            return ""
        advice = f"write Deal: {number} if it is a deal number"
        if record.heading_number not in ("", number) and not self._headings_count:
            return f"{record.heading_number} may be a deal, or the name of the next; {advice}"
        may_be_another = self._is_first or int(number) <= KING
        is_doubtful = self._plan.has_ids or (may_be_another and not record.notes)
        if self._plan.mostly_cards and is_doubtful:
            return f"{number} stands alone among deals in cards; remove it, or {advice}"
        return ""


def _name_of(text: str) -> str:
    return "seed" if means_numbers(text) else "cards"
