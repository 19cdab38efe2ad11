"""The text that `solve` and `find` print for people, read back as deals and positions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from elevens.cards.spelling import Stray, cleaned, scan
from elevens.reading.context import Context
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.entry import Entry, Field
from elevens.reading.named_game import NamedGame, from_rules_line

MOVE_LINE = re.compile(r"\d+\. (?:(?:remove|cover|park) |draw\b|redeal$)")

_HEADING = re.compile(r"Deal (.+?)(?:, with \d+ cards? gone)?")
_LIST_HEADER = re.compile(r"DEAL +GRADE .* CARDS")
_LIST_ROW = re.compile(r"(\d+) +(?:easy|medium|hard) .*  (.+)")
_SLOT_NUMBER = re.compile(r"(?<!\S)\d\d?:")
_LABELS = ("Cards", "Stock from the top", "Waste from the top", "Redeals left", "Reserve", "Parked")
_PILE_DEPTH = re.compile(r"\+\d+")


def answer_game(head: Sequence[str]) -> NamedGame | None:
    """The game of an answer that begins in these lines; None if they are not one."""
    lines = [cleaned(line).strip() for line in head[:12]]
    if not any(_HEADING.fullmatch(line) or _LIST_HEADER.fullmatch(line) for line in lines):
        return None
    return next(filter(None, map(from_rules_line, lines)), None)


def cut_answers(lines: Iterable[tuple[int, str]], context: Context) -> Iterator[Entry]:
    """An entry for each answer. Only its first table counts; the others follow from moves."""
    entry: Entry | None = None
    fields: dict[str, str] = {}
    in_table = False
    for number, raw in lines:
        line = cleaned(raw).strip()
        label, _, cards = line.partition(":")
        context.skip()
        if named := from_rules_line(line):
            context.say(replace(context.said, game=named))
        elif heading := _HEADING.fullmatch(line) or _LIST_ROW.fullmatch(line):
            if entry:
                yield _with_fields(entry, fields)
            entry = Entry(number, id=heading[1], ordered=True, said=context.said)
            in_table = heading.re is _HEADING
            fields = {"solution": ""} | ({"layout": ""} if in_table else {"Cards": heading[2]})
        elif entry and MOVE_LINE.match(line):
            fields["solution"] += f"{line}\n"
        elif in_table and _SLOT_NUMBER.match(line):
            fields["layout"] += " " + _PILE_DEPTH.sub("", _SLOT_NUMBER.sub(" ", line))
        elif in_table and (label in _LABELS or line == "Stock: empty"):
            fields[label] = cards
        elif line and not (in_table and label in ("Stock", "Waste")):
            in_table = False
            # Verdicts and later tables are harmless. No answer has bare cards or a number.
            if means_numbers(line) or not any(isinstance(token, Stray) for token in scan(line)):
                context.pass_over(f"line {number}", line)
            else:
                context.hides_a_deal(f"line {number}", line)
    if entry:
        yield _with_fields(entry, fields)


def _with_fields(entry: Entry, fields: dict[str, str]) -> Entry:
    if "Cards" in fields:
        fields = {"Cards": fields["Cards"], "solution": fields["solution"]}
    entry.fields = [Field(label, text) for label, text in fields.items()]
    return entry
