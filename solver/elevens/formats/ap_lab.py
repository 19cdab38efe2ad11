"""The printouts of the AP Computer Science Elevens Lab: its deck, and its board."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from elevens.cards import TEN, Card
from elevens.cards.spelling import RANK_WORDS, SUIT_WORDS, Token, cleaned, scan
from elevens.formats.context import ReadContext
from elevens.formats.raw_entry import Entry
from elevens.position import Position

_SIZE = re.compile(r"(?i)size ?= ?(\d{1,4})\b")
_SECTION = re.compile(r"(?i)(undealt|dealt) cards ?:")
_SLOT = re.compile(r"(\d{1,3}) ?:(.{1,80})")
_MOST_LINES = 5_000  # of one game's printouts


@dataclass
class _Printouts:
    """What was printed of one game."""

    number: int
    size: int | None = None
    sections: dict[str, str] = field(default_factory=dict)
    boards: list[list[str]] = field(default_factory=list)


def is_printout(head: Sequence[str]) -> bool:
    """Whether these first lines are the lab's."""
    lines = [cleaned(line).strip() for line in head]
    slots = [match for line in lines if (match := _SLOT.fullmatch(line))]
    board = [match[1] for match in slots[:2] if len(scan(match[2])) == 1] == ["0", "1"]
    return board or any(map(_SECTION.match, lines))


def read_printouts(lines: Iterable[tuple[int, str]], context: ReadContext) -> Iterator[Entry]:
    """An entry for each deck, with the boards around it; or one for boards alone."""
    game, section = _Printouts(1), ""
    for number, raw in lines:
        line = cleaned(raw).strip()
        size, heading = _SIZE.match(line), _SECTION.match(line)
        if game.sections and (size or (heading and heading[1].lower() in game.sections)):
            yield _entry(game, context)
            game = _Printouts(number)
        if number - game.number > _MOST_LINES:
            yield Entry(game.number, error=f"one game's printouts may have {_MOST_LINES:,} lines")
            return
        context.accounts.harmless(number)
        if size:
            game.size, section = int(size[1]), ""
        elif heading:
            section = heading[1].lower()
            game.sections[section] = line[heading.end() :]
        elif slot := _SLOT.fullmatch(line):
            if int(slot[1]) == 0 or not game.boards:
                game.boards.append([])
            game.boards[-1].append(slot[2])
            section = ""
        elif section and _lists_cards(line):
            game.sections[section] += f" {line}"
    yield _entry(game, context)


def deck_printout(position: Position) -> str:
    """The deck as the lab prints it once the table is dealt, with a blank line after it."""
    summed = [part for form in position.rules.forms for part in form.parts if part.total]
    counted_ranks = {rank for part in summed for rank in part.ranks}

    def section(cards: Iterable[Card]) -> Iterator[str]:
        names = [_name(card, card.rank <= TEN or card.rank in counted_ranks) for card in cards]
        for at in range(0, len(names), 2):
            pair = ", ".join(names[at : at + 2])
            yield f"{pair}, " if at + 2 < len(names) else pair

    undealt = ["Undealt cards: ", *section(position.stock)]
    dealt = ["Dealt cards: ", *section(filter(None, position.layout))]
    return "\n".join([f"size = {len(position.stock)}", *undealt, *dealt, ""])


def _lists_cards(line: str) -> bool:
    """Whether a line below a section's heading is of its cards, and not other output."""
    tokens = [] if line.startswith("#") else scan(line)
    cards = [token for token in tokens if isinstance(token, Card)]
    return len(cards) == len(tokens) or any(card.suit for card in cards)


def _name(card: Card, counts: bool) -> str:
    rank = str(card.rank) if 1 < card.rank <= TEN else RANK_WORDS[card.rank - 1]
    suit = f" of {SUIT_WORDS[card.suit]}" if card.suit else ""
    return f"{rank}{suit} (point value = {card.rank if counts else 0})"


def _entry(game: _Printouts, context: ReadContext) -> Entry:
    entry = Entry(game.number, ordered=True)
    boards = [" ".join(board) for board in game.boards]
    undealt, dealt = (game.sections.get(name, "") for name in ("undealt", "dealt"))
    if not game.sections:
        if cards := _deal_from_boards(list(map(scan, boards)), len(context.deck)):
            context.warn("the deal is pieced together from the boards, refilling low slots first")
            entry.deal = " ".join(map(str, cards))
        else:
            entry.layout = boards[-1] if boards else ""
    elif game.size not in (None, listed := len(scan(undealt))):
        entry.error = f"it says size = {game.size}, but lists {listed} undealt cards"
    elif boards and (len(scan(dealt)) > len(game.boards[-1]) or "dealt" not in game.sections):
        entry.layout, entry.stock = boards[-1], undealt  # a game in progress
    else:
        entry.deal = f"{dealt} {undealt}"
        if boards and scan(entry.deal)[: len(game.boards[0])] != scan(boards[0]):
            entry.error = "the first board is not dealt from this deck; was it shuffled again?"
    return entry


def _deal_from_boards(boards: Sequence[list[Token]], deck_size: int) -> list[Card]:
    """The deal, if boards printed after each move show the whole of it; else no cards."""
    seen = list(boards[0]) if len(boards) > 1 else []
    for before, after in pairwise(boards):
        seen += [new for old, new in zip(before, after, strict=False) if new != old]
    cards = [token for token in seen if isinstance(token, Card)]
    return cards if len(cards) == deck_size else []
