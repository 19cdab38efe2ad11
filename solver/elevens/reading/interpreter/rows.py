"""A field's text as rows of cards, without the numbers that count them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards import Card
from elevens.cards.schemes import list_schemes
from elevens.cards.spelling import Stray, Token, words
from elevens.reading.card_order import by_their_numbers, numbered_cards, two_orders
from elevens.reading.entry import Field
from elevens.reading.limits import DEAL_TOO_LONG, MAX_DEAL_CHARACTERS
from elevens.reading.options import ReadOptions

_VALUE = re.compile(r"(?<=\w[CDHScdhs♣♦♥♠]) ?\(\d\d?\)")  # as in "5H (5)"
_BETWEEN_LISTS = re.compile(r"(?<=[\])]),? ?(?=[\[(])")
_IN_ONE_LINE = [re.compile(mark) for mark in (r"[|;]|/(?!\S*\.\w)", ",", " ")]
# "Row 3:", "Row 3 ", "3:", "3. " or a colon alone
_ROW_NUMBER = re.compile(
    r"(?i)\s*(?:(row|pile|slot|column) ?)?(\d\d?)? ?(?::|(?<=\d)[.)] |(?(1) |(?!)))"
)
_FEWEST_INTEGER_CARDS = 20  # fewer may be the ranks of a layout

# These are read only where cards cover cards, since there the shape bears them out.
_OTHER_GAP = re.compile(r"(?i)(?<![^\s,])(?:[.·*x_]{1,3}|\[ +\]|\( *\))(?![^\s,])")
_JOINING_DASHES = re.compile(r"(?<=[^\s,-])-{2,}(?=[^\s,-])")
_RANKS_IN_A_WORD = re.compile(r"(?i)10|[02-9ATJQK]")


@dataclass(frozen=True)
class Rows:
    """All that a field's places hold, and how many each row has."""

    tokens: Sequence[Token]
    counts: Sequence[int]
    is_drawn: bool = False  # each row is labelled, or set in further than the one above
    lines: Sequence[int] = ()  # of each row, if it has its own

    def place(self, index: int) -> str:
        """A card's place for a message, with its line if there are several."""
        if len(self.lines) == len(self.counts) > 1:
            lines = [
                n for n, count in zip(self.lines, self.counts, strict=True) for _ in range(count)
            ]
            return f"card {index + 1} (line {lines[index]})"
        return f"card {index + 1}"


def rows_of(field: Field, options: ReadOptions, has_a_shape: bool = False) -> Rows:
    """The rows of a field. `has_a_shape` says that it is the layout of a game with piles."""
    if len(field.text) > MAX_DEAL_CHARACTERS:
        raise DealError(DEAL_TOO_LONG)
    if field.text.strip().lower() in ("", "empty", "(empty)", "[]"):
        return Rows([], [])
    without_values = _VALUE.sub("", field.text) if "(" in field.text else field.text
    texts = [text for text in without_values.split("\n") if text.strip()]
    if "]" in field.text or ")" in field.text:
        is_one_line = len(texts) == 1
        texts = [row for text in texts for row in _cut(text, _BETWEEN_LISTS, options, is_one_line)]
    texts, are_labelled = _without_numbers(texts, options)
    indents = [len(text) - len(text.lstrip()) for text in texts]
    is_drawn = are_labelled or sum(a < b for a, b in pairwise(indents)) > len(indents) // 2
    if has_a_shape and not options.cards:
        texts = _as_players_type(texts, options)
    tokens = options.scan("\n".join(texts))
    _refuse_integers(texts, tokens, options)
    counts = [len(options.scan(text)) for text in texts] if len(texts) > 1 else []
    if sum(counts) != len(tokens):  # a card lies across lines, so they are no rows
        return Rows(tokens, [len(tokens)])
    lines = field.lines if all(counts) else ()
    return Rows(tokens, list(filter(None, counts)), is_drawn, lines)


def _cut(text: str, mark: re.Pattern[str], options: ReadOptions, always: bool = False) -> list[str]:
    """A line's rows, unless the mark only parts single cards."""
    rows = [row for row in mark.split(text) if row.strip()]
    has_rows = len(rows) > 1 and (always or any(len(options.scan(row)) > 1 for row in rows))
    return rows if has_rows else [text]


def _without_numbers(texts: list[str], options: ReadOptions) -> tuple[list[str], bool]:
    """The rows in the order of their numbers, and whether they are labelled as rows."""
    if not texts:
        return texts, False
    listed = [numbered_cards(text, options) for text in texts]
    if sum(map(len, listed)) > 1 and all(listed):
        return by_their_numbers(listed), False
    if 2 * sum(map(bool, listed)) > len(texts) > 2:
        faulty = next(text for text, cards in zip(texts, listed, strict=True) if not cards)
        raise DealError(f"in a numbered list, {faulty.strip()[:40]!r} is no number with its card")
    labels = [_ROW_NUMBER.match(text) for text in texts]
    rows = [
        text[label.end() :] if label else text for text, label in zip(texts, labels, strict=True)
    ]
    rows = [row if row.strip() else "-" for row in rows]
    runs: dict[str, list[int]] = {}
    for label in labels:
        if label and label[2]:
            runs.setdefault((label[1] or "").lower(), []).append(int(label[2]))
    for word, numbers in runs.items():
        is_a_countdown = word == "row" and numbers == sorted(set(numbers), reverse=True)
        if numbers != sorted(set(numbers)) and not (is_a_countdown and len(numbers) == 7):
            raise DealError(two_orders("their numbers"))
    return rows, "row" in runs


def _as_players_type(texts: list[str], options: ReadOptions) -> list[str]:
    """Rows on one line, other marks for a gap, dashes between cards, and ranks with no spaces."""
    for mark in _IN_ONE_LINE:
        texts = _cut(texts[0], mark, options) if len(texts) == 1 else texts
    if len(texts) == 1 and _has_a_peak([len(_ranks_in(word)) for word in texts[0].split()]):
        texts = texts[0].split()
    if _has_a_peak([len(_ranks_in(text.strip())) for text in texts]):
        return [" ".join(_ranks_in(text.strip())) or text for text in texts]
    if len(texts) > 1:  # whose rows will be counted
        texts = [_JOINING_DASHES.sub(" ", text) for text in texts]
    return [_OTHER_GAP.sub("-", text) for text in texts]


def _ranks_in(word: str) -> list[str]:
    ranks = _RANKS_IN_A_WORD.findall(word)
    return ["T" if rank == "0" else rank for rank in ranks] if "".join(ranks) == word else []


def _has_a_peak(counts: Sequence[int]) -> bool:
    return any(list(counts[at : at + 4]) in ([1, 2, 3, 4], [4, 3, 2, 1]) for at in range(9))


def _refuse_integers(texts: Sequence[str], tokens: Sequence[Token], options: ReadOptions) -> None:
    if options.cards or any(isinstance(token, Card) and token.suit for token in tokens):
        return
    found = [word.removesuffix(".0") for word in words(" ".join(texts))]
    unclear = len(found) >= _FEWEST_INTEGER_CARDS or any(isinstance(t, Stray) for t in tokens)
    if unclear and len("".join(found)) > 2 and all(word.isdecimal() for word in found):
        need = f"cards written as integers need {argument('cards', 'SCHEME')}: {list_schemes()}"
        if len(found) < _FEWEST_INTEGER_CARDS:
            need = f"deal numbers go one to a line, or in a column headed seed; {need}"
        raise DealError(need)
