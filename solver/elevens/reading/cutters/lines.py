"""What one line of text is: a comment, a divider, a heading, labelled cards, or prose."""

import re
from dataclasses import dataclass, field

from elevens.cards import Card
from elevens.cards.spelling import PLAIN_CARDS, SHORT_FORMS, Stray, cleaned
from elevens.reading.context import COMMENT
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.labels import COUNTS, PARTS, WHOLES, Role, role_of
from elevens.reading.named_game import from_comment
from elevens.reading.options import USUAL_READING, ReadOptions

LISTS = WHOLES | PARTS | {Role.MOVES}  # under whose labels the next lines may go on
ROW_LABEL = re.compile(r"(?i)\s*(?::|(?:row|pile|slot|column) ?\d\d?(?: ?:|[.)]? ))")

_HEADED = (Role.LAYOUT, Role.STOCK, Role.WASTE, Role.RESERVE)  # a word alone may label these
_PLAIN_NUMBER = re.compile(r"(?a)(?:ms:|pysol:)?\d{1,20}")
_COUNTED = re.compile(r"[^(\d]*+\d")  # a digit, outside any aside
_HASH_ID = re.compile(r"(#\d{1,9})[.:)]?[\s,;|]+(?:[-–—] )?(.+)")
_NO_TITLE = re.compile(r"\d|:$")
_LATE_COMMENT = re.compile(r"\s(?:#(?!\d)|//)")
_NOTHING = re.compile(r"""(?i)[\s,;"']*|[(\[{]+|[)\]}]+|sep=.?|f\w+:(?: ?(?:[cdhs]-0|-))+""")
_DIVIDER = re.compile(r"[-=_*~—]{3,}")
_NOTE = re.compile(r"""([^\W\d][\w.-]{0,40})=("[^"]*"|[^\s,;]*)[\s,;]*""")
_HEADING = re.compile(r"(?i)(?:deal|game|hand) (?:no\. ?|#)?([^\s:]*\d[^\s:]*) ?(?::|$)")
_NUMBER_HEADING = re.compile(r"(?i)(?:deal|game|seed) (?:no\.? ?|number )?((?:ms:|pysol:)?\d+)")
_LEVEL = re.compile(r"(?i)((?:level|puzzle|day|round) \d+)(?: [-–—] |$)")
_LABEL = re.compile(r"([^:=]{1,80})[:=]|([A-Za-z ]{4,30}) (?=\d{1,2}(?: of \d+)?$)")
_FIRST_WORD = re.compile(r"""["']?([^\s,;|"']+)["']?[\s,;|]+""")
_PROSE = re.compile(r"[^\W\d_]{3}")
_MOST_WORDS_OF_PROSE = 25


@dataclass(slots=True)
class TextLine:
    """A line taken apart. Of an empty one, every field is empty."""

    text: str = ""  # cards, a deal number or prose. With no label, it keeps its indent
    label: str = ""  # as written; if it is none of `LISTS`, it may be an id
    notes: dict[str, str] = field(default_factory=dict)  # such as an id, or the redeals left
    heading_number: str = ""  # of "Game 4410": the id of what follows, or else the deal
    comment: str = ""  # the whole line, or its end
    divides: bool = False

    @property
    def role(self) -> Role | None:
        """The list that its label names, if any."""
        return role if self.label and (role := role_of(self.label)) in LISTS else None

    @property
    def is_blank(self) -> bool:
        """Whether it has nothing for an entry."""
        return not (self.text or self.label or self.notes)


def parse_line(raw: str) -> TextLine:
    """Take a line apart."""
    if not raw or PLAIN_CARDS.fullmatch(raw) or _PLAIN_NUMBER.fullmatch(raw):
        return TextLine(raw)  # as most are, in which the questions below would find nothing
    spaced = cleaned(raw).expandtabs(4).rstrip(" ,;\r")
    text = spaced.lstrip()
    if len(text) < 100 and not _NO_TITLE.search(text) and from_comment(text):
        return TextLine(comment=text)  # such as Fifteens
    if label := _label_alone(text):
        return TextLine(label=label)
    if (match := _HASH_ID.match(text)) and not means_numbers(text):
        if not (means_numbers(match[2]) or USUAL_READING.count(match[2]) > 8):
            return TextLine(comment=text)
        line = parse_line(match[2].lstrip("#"))
        line.notes["id"] = match[1]
        return line
    if COMMENT.match(text):
        return TextLine(comment=text)
    content, *comment = _LATE_COMMENT.split(text, maxsplit=1)
    line = _parse_content(content.strip(" ,;"))
    line.comment = "".join(comment)
    if line.text and not (line.label or line.notes):
        line.label = _label_alone(line.comment)
        line.text = spaced[: len(spaced) - len(text)] + line.text
    return line


def _parse_content(text: str) -> TextLine:
    if _NOTHING.fullmatch(text):
        return TextLine()
    if _DIVIDER.fullmatch(text):
        return TextLine(divides=True)
    if text.isdecimal() or means_numbers(text) or ROW_LABEL.match(text):
        return TextLine(text)
    if re.match(r"\d+ ?:.*\s\d+ ?:", text):  # slots side by side
        return TextLine(text)
    if heading := _NUMBER_HEADING.fullmatch(text):
        return TextLine(notes={"id": heading[1]}, heading_number=heading[1])
    notes = {}
    while (match := _NOTE.match(text)) and role_of(match[1]) not in LISTS:
        notes[match[1]], text = match[2].strip('"'), text[match.end() :]
    if heading := _HEADING.match(text) or _LEVEL.match(text):
        return TextLine(text[heading.end() :].strip(), notes=notes | {"id": heading[1]})
    if match := _LABEL.match(text):
        label, rest = (match[1] or match[2]).strip(), text[match.end() :].strip()
        role = role_of(label)
        if role in COUNTS or (match[1] and role in (Role.ID, Role.GAME)):
            return TextLine(notes=notes | {label: rest})
        if match[0].endswith(":") or (match[1] and role in LISTS):
            return TextLine(rest, label, notes)
    return TextLine(text, notes=notes)


def _label_alone(text: str) -> str:
    """A heading or a comment, if it names a part of a position and says nothing else."""
    label = text.strip("#/ ,;:") if len(text) < 50 and not _COUNTED.match(text) else ""
    return label if label and ":" not in label and role_of(label) in _HEADED else ""


def is_prose(line: TextLine, options: ReadOptions) -> bool:
    """Whether the line is a few words for people, and no attempt at a deal."""
    if line.notes or line.role or line.text.lstrip().startswith("#") or means_numbers(line.text):
        return False
    tokens = options.scan(line.text)
    tokens = options.scan(f"{line.label} {line.text}") if len(tokens) < 4 else tokens
    return (
        len(tokens) <= _MOST_WORDS_OF_PROSE
        and any(isinstance(token, Stray) and _PROSE.search(token.word) for token in tokens)
        and sum(isinstance(token, Card) and bool(token.suit) for token in tokens) < 2
        and not ROW_LABEL.match(line.text)
    )


def first_word(text: str) -> tuple[str, str]:
    """The first word, and the rest."""
    match = _FIRST_WORD.match(text := text.lstrip())
    return (match[1], text[match.end() :]) if match else ("", text)


def starts_with_id(text: str, deck_size: int, options: ReadOptions) -> bool:
    """Whether a whole deal follows a first word that is not a card in the deal's own spelling."""
    word, rest = first_word(text)
    if not word or (word.upper() in SHORT_FORMS and not re.fullmatch(r"(?i)[cdhs]?\d+", word)):
        return False
    tokens = options.scan(rest)
    if len(tokens) != deck_size or len(options.scan(text)) == deck_size:
        return False
    suited = any(isinstance(token, Card) and token.suit for token in tokens)
    if word.rstrip(".)").isdecimal():
        return word[-1] in ".)" or (suited and not options.cards)
    if re.fullmatch(r"(?i)[cdhs][-_.]?\d+", word):
        return rest[:1].upper() not in "CDHS"  # d1 is an id, unless the deal has its suits first
    if suited and re.fullmatch(r"(?i)[a-z]\d+", word):  # q2 is no queen and two among suits
        return True
    return all(isinstance(token, Stray) for token in options.scan(word))
