"""How the lines of a text belong together. That is judged once, from the first ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from elevens.basics.errors import DealError
from elevens.cards import KING, Card
from elevens.cards.names import SUIT_NAMES
from elevens.reading.card_order import numbered_cards
from elevens.reading.context import Context
from elevens.reading.cutters.lines import ROW_LABEL, TextLine, is_prose, parse_line, starts_with_id
from elevens.reading.deal_numbers import counts_up, may_be_cards, means_numbers
from elevens.reading.labels import COUNTS, WHOLES, Role, role_of
from elevens.reading.named_game import from_comment, game_mentioned

HEADER = re.compile(r"(?i)(?:[\s\",;]*(?:deal|seed|card|number|no|deck|id)s?[_\"]?){1,12}")
_SEEDS = re.compile(r"(?i)\"?(?:seeds?|deal[ _]numbers?)\"?")
_LINE_NUMBER = re.compile(r"^\s*\d\d?(?::|[.)] )")
_RANKS = re.compile(r"(?i)(?:[2-9atjqk]|10|[ ,;])+")
_NUMBER_THEN_EMPTY_CELLS = re.compile(r'"?(\d+)"?(?:[,;\t][ "]*)+')
_SOUNDS_LIKE_A_TITLE = re.compile(r"(?i)\b(?:deals|games|seeds|numbers|elevens|list|export|pysol)")


@dataclass(frozen=True)
class TextPlan:
    """What the first lines tell of all.

    Lines are joined only in a file where none is a deal by itself, so that a short line among
    whole ones is an error, and never the start of its neighbour.
    """

    titles: int  # so many lines at the top are titles and comments
    joins: bool  # a deal takes several lines
    has_labels: bool  # of parts or counts, which may follow even a whole deal
    gap_ends_a_deal: bool  # a blank line parts joined deals, and not the rows of one
    mostly_cards: bool  # and not deal numbers
    has_ids: bool  # each line begins with one
    headings_are_numbers: bool  # nothing follows any "Game 4410", so that is the deal itself


A_DEAL_A_LINE = TextPlan(
    titles=0,
    joins=False,
    has_labels=False,
    gap_ends_a_deal=False,
    mostly_cards=True,
    has_ids=False,
    headings_are_numbers=True,
)


def plan_text(head: Sequence[str], context: Context) -> TextPlan:
    """The plan for the text that begins with these lines. DealError if it has two readings."""
    lines = list(map(parse_line, head))
    above = _count_titles(lines, context)
    if has_number_title := _is_a_number_title(lines[above:], context):
        above += 1 + _count_titles(lines[above + 1 :], context)
    body = lines[above:]
    texts = [line.text.strip() for line in body if line.text and line.role is not Role.MOVES]
    numbers = sum(map(means_numbers, texts))
    says_seeds = any(_SEEDS.fullmatch(line.text.strip()) for line in lines[:above])
    joins = not (says_seeds and numbers == len(texts)) and _should_join(texts, context)
    filled = [line for line in body if line.text or line.role or line.heading_number]
    are_numbers = not any(a.heading_number and not b.heading_number for a, b in pairwise(filled))
    headings = sum(1 for line in body if line.heading_number and are_numbers)
    faults = sum(text[0] == "#" and not means_numbers(text) for text in texts)  # such as #REF!
    mostly_cards = joins or (2 * (numbers + faults) + headings <= len(texts) and not says_seeds)
    if not (joins or any(HEADER.fullmatch(line.text) for line in lines[:above])):
        _refuse_numbers_that_are_no_deals(head, body, texts, context)
    with_ids = [starts_with_id(text, context.size, context.options) for text in texts[:9]]
    is_titled = texts and (has_number_title or joins or _are_titles(lines[:above], context))
    roles = {role_of(name) for line in body for name in (line.label, *line.notes)}
    return TextPlan(
        titles=above if is_titled else 0,
        joins=joins,
        has_labels=any(line.role not in (None, *WHOLES) for line in body) or bool(roles & COUNTS),
        gap_ends_a_deal=joins and _has_a_deal_between_gaps(body, context),
        mostly_cards=mostly_cards,
        has_ids=2 * sum(with_ids) > len(with_ids),
        headings_are_numbers=are_numbers,
    )


def places_in(text: str, context: Context) -> int:
    """How many places a row has, without any numbers that count it or its cards."""
    label = ROW_LABEL.match(text)
    text = text[label.end() :] if label else text
    cards = numbered_cards(text, context.options)
    return len(cards or context.options.scan(_LINE_NUMBER.sub("", text)))


def is_a_suit(text: str) -> bool:
    """Whether the text is a suit and no more."""
    return text.strip().upper() in SUIT_NAMES


def _count_titles(lines: Sequence[TextLine], context: Context) -> int:
    """How many of the first lines are blank, comments or prose."""
    for count, line in enumerate(lines):
        is_words = line.text and is_prose(line, context.options) and not is_a_suit(line.text)
        if not (line.is_blank or is_words):
            return count
    return len(lines)


def _are_titles(lines: Sequence[TextLine], context: Context) -> bool:
    """Whether the lines of prose above the first deal are titles, and not deals gone wrong."""
    texts = [f"{line.label} {line.text}" for line in lines if line.text]
    return not (lines and lines[-1].text) or any(
        HEADER.fullmatch(text)
        or _SOUNDS_LIKE_A_TITLE.search(text)
        or from_comment(text)
        or game_mentioned(text, context.rules)
        for text in texts
    )


def _is_a_number_title(lines: Sequence[TextLine], context: Context) -> bool:
    """Whether the first line is a year or a count, above a header or deals that are all cards."""
    first, *others = [line.text.strip() for line in lines if line.text] or [""]
    if not (first.isdecimal() and lines[0] == TextLine(first) and others):
        return False
    if HEADER.fullmatch(others[0]):
        return True
    if any(map(means_numbers, others)) or not any(_has_suits(text, context) for text in others):
        return False
    is_no_rank = len(first) > 2 or int(first) > KING
    return is_no_rank if _should_join(others, context) else _stands_apart(lines)


def _refuse_numbers_that_are_no_deals(
    head: Sequence[str], body: Sequence[TextLine], texts: Sequence[str], context: Context
) -> None:
    """Refuse numbers that may be a title, or what pandas writes for a header or an index."""
    if len(texts) < 2:
        return
    as_seeds = "or if they are deal numbers, write seed on a line above them"
    if re.fullmatch(r"(?:19|20)\d\d", texts[0]) and _stands_apart(body):
        raise DealError(f"{texts[0]} at the top may be a title; remove it, {as_seeds}")
    if texts[0] == "0" and texts[1].isdecimal() and len(texts[1]) > 2:
        raise DealError(f"the 0 at the top may be pandas' header; remove it, {as_seeds}")
    numbered = [line for line in head if re.search(r"\d", line)][1:]  # the first may be a header
    matches = [_NUMBER_THEN_EMPTY_CELLS.fullmatch(line) for line in numbered]
    if counts_up(rows := [match[1] if match else "" for match in matches]) and int(rows[0]) <= 2:
        raise DealError(f"the rows may only number an empty column; fill it, {as_seeds}")
    columns = re.findall(r"\w+", texts[0]) if context.options.cards else []
    if len(columns) == context.size and counts_up(columns):
        raise DealError(
            "its first row may only number the columns, as pandas does; remove it, or if it is a "
            "deal, write cards on a line above it"
        )


def _should_join(texts: Sequence[str], context: Context) -> bool:
    """Whether the lines are pieces of deals, and not each a deal, a number or a failure at one."""
    options, size = context.options, context.size
    if any(options.count(text) >= size for text in texts if len(text) >= size):
        return False
    numbers = sum(map(means_numbers, texts))
    is_a_shape = context.rules.has_piles and 3 * numbers <= 2 * len(texts)  # whose tip may be 4
    if context.is_a_layout or 3 * sum(map(is_a_suit, texts)) > len(texts):
        return True  # in the second case, a rank is on one line and its suit on the next
    if numbers and not options.cards:
        suited = sum(_has_suits(text, context) for text in texts if not text.isdecimal())
        if suited < 2 * numbers and not (is_a_shape and len(texts) > 3):
            return _are_ranks_or_integer_cards(texts, numbers, size)
    counts = [len(numbered_cards(text, options)) or options.count(text) for text in texts]
    long_lines = sum(4 * count > 3 * size for count in counts)
    return (any(counts) or any(map(ROW_LABEL.match, texts))) and 2 * long_lines <= len(counts)


def _are_ranks_or_integer_cards(texts: Sequence[str], numbers: int, size: int) -> bool:
    """4 or 10 alone is a card only among lines of ranks, or in a list that looks like a deck."""
    ranks = sum(bool(_RANKS.fullmatch(text)) for text in texts)
    if ranks > numbers and ranks >= len(texts) - len(texts) // 10:
        return True
    integers = [text for text in texts if text.isdecimal()]
    is_a_deck = may_be_cards(integers, size) or may_be_cards(integers[1:], size)  # below a count
    return is_a_deck and len(integers) >= len(texts) - 2


def _has_suits(text: str, context: Context) -> bool:
    return any(isinstance(token, Card) and token.suit for token in context.options.scan(text))


def _has_a_deal_between_gaps(lines: Sequence[TextLine], context: Context) -> bool:
    paragraphs = [list(some) for _, some in groupby(lines, key=lambda line: line == TextLine())]
    return any(
        sum(places_in(line.text, context) for line in paragraph) == context.size
        and not any(line.role for line in paragraph)
        for paragraph in paragraphs
    )


def _stands_apart(lines: Sequence[TextLine]) -> bool:
    """Whether a gap or a rule follows the first line, and no such thing follows the next."""
    filled = [at for at, line in enumerate(lines) if line.text]
    return (
        len(filled) > 1 and filled[1] > 1 and (len(filled) < 3 or filled[2] - filled[1] < filled[1])
    )
