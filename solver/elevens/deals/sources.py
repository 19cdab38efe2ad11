"""Deals from whatever a user names: numbers, ranges, cards, files, folders, standard input."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from elevens.cards import Card, encode
from elevens.deals.chunks import CardChunk, Chunk, NumberChunk
from elevens.deals.numbers import numbered_cards
from elevens.deals.options import GameChoice, ReadOptions
from elevens.deck import check_whole_deck
from elevens.errors import DealError
from elevens.rules.model import Rules
from elevens.spelling import parse_cards

__all__ = ["GameChoice", "ReadOptions", "Source", "open_sources", "read_cards"]

_DEFAULTS = ReadOptions()


def _text(text: str) -> str:
    if text == "-":
        return sys.stdin.read()
    return Path(text).read_text() if os.path.isfile(text) else text  # noqa: PTH113


def read_cards(
    text: str, deck: Sequence[Card], options: ReadOptions = _DEFAULTS
) -> tuple[str, tuple[Card, ...]]:
    """The id and the cards of the one deal that a DEAL argument names."""
    if text.isdecimal():
        return text, numbered_cards(deck, int(text))
    cards = parse_cards(_text(text))
    check_whole_deck(cards, deck)
    return "cards", cards


class Source:
    """Deals to be read once, in order."""

    def __init__(self, texts: Sequence[str], rules: Rules) -> None:
        self.rules = rules
        self.total: int | None = None
        self.columns: tuple[str, ...] = ()
        self.paths = tuple(Path(text) for text in texts if os.path.isfile(text))  # noqa: PTH113
        self.warnings: list[str] = []  # may grow while the chunks are read
        self._texts = texts

    def chunks(self, numbers_per_chunk: int) -> Iterator[Chunk]:
        """The deals, in chunks whose boundaries depend on the input and the argument alone."""
        deck = self.rules.deck
        for text in self._texts:
            if match := re.fullmatch(r"(\d+)(?:\.\.(\d+))?", text):
                end = int(match[2] or match[1]) + 1
                for first in range(int(match[1]), end, numbers_per_chunk):
                    yield NumberChunk(first, min(numbers_per_chunk, end - first))
                continue
            for number, line in enumerate(_text(text).splitlines(), 1):
                try:
                    name, cards = read_cards(line, deck)
                    yield CardChunk([str(number) if name == "cards" else name], encode(cards))
                except DealError as error:
                    yield CardChunk([str(number)], encode(deck), {0: f"line {number}: {error}"})


def open_sources(
    texts: Sequence[str], rules: Rules | GameChoice, options: ReadOptions = _DEFAULTS
) -> Source:
    """The deals of SOURCE arguments. With a GameChoice, the input may name the game."""
    return Source(texts, rules if isinstance(rules, Rules) else rules.rules())
