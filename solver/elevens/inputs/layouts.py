"""What was given as a layout, judged by its content: the cards in sight, or a whole game."""

from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from os import PathLike

from elevens.cards.spelling import Stray
from elevens.errors import DealError
from elevens.formats.entry import Entry
from elevens.formats.line_kinds import SLOT_NUMBER, parse_line
from elevens.formats.named_game import NamedGame
from elevens.formats.ranges import means_numbers
from elevens.inputs.arguments import CardsLike, DealLike, Input, Text, input_of
from elevens.inputs.setting import Setting
from elevens.inputs.sources import entries_of
from elevens.inputs.values import GivenCards, given_cards
from elevens.position import Position


@dataclass(frozen=True)
class Layout:
    """The cards in sight, or else in `deal` a save, a whole deal or a position with its stock."""

    cards: GivenCards = ""
    reserve: str = ""
    game: NamedGame | None = None
    deal: DealLike | Input | None = None


def read_layout(layout: DealLike, setting: Setting) -> Layout:
    """The layout in an argument, in any form that we read."""
    if isinstance(layout, Position):
        return Layout(deal=layout)
    if isinstance(layout, str | PathLike | Text):
        return _layout_in(input_of(layout).kept(), setting)
    cards = given_cards(layout)
    if isinstance(cards, str):
        return _layout_in(Input(text=cards), setting)
    if _is_a_deal(len(cards), setting):
        return Layout(deal=cards)
    return Layout(cards)


def read_card_list(cards: CardsLike) -> GivenCards:
    """The cards of a stock, a reserve or the like, or of the file that holds them."""
    if not isinstance(cards, str | PathLike | Text):
        return given_cards(cards)
    if isinstance(cards, str) and cards.strip() in ("", "-"):
        return cards  # a dash is an empty slot here
    return _unlabelled(input_of(cards).short_text())


def _layout_in(given: Input, setting: Setting) -> Layout:
    if given.text is not None and means_numbers(given.text):
        return Layout(_unlabelled(given.text))  # 7 is a card, if anything
    doubts: list[str] = []
    trial = Setting(setting.choice, setting.options, warn=doubts.append)
    try:
        with closing(entries_of(given, trial)) as entries:
            first, *others = (each for each in islice(entries, 2) if isinstance(each, Entry))
    except DealError:
        if (cards := _plain_cards(given, setting)) is None:
            raise
        return Layout(cards)
    trial.settle(first.game)
    if _has_stock(first, trial):
        return Layout(deal=given)
    if first.layout is None or others:
        if (cards := _plain_cards(given, setting)) is not None:
            return Layout(cards, game=first.game)
        if others or first.error or means_numbers(first.deal or ""):
            return Layout(deal=given)
    for doubt in doubts:
        setting.warn(doubt)
    return Layout(first.layout or first.deal or "", first.reserve, first.game)


def _has_stock(entry: Entry, setting: Setting) -> bool:
    if entry.saved or entry.stock is not None:
        return True
    text = entry.deal or entry.layout or ""
    if means_numbers(text):  # a number that could be a card is taken for one
        return any(isinstance(token, Stray) for token in setting.options.scan(text))
    return _is_a_deal(len(setting.options.scan(text)), setting)


def _is_a_deal(cards: int, setting: Setting) -> bool:
    """Whether so many cards are nearer to a deck than to a layout."""
    return 2 * cards > len(setting.deck) + setting.rules.slots


def _plain_cards(given: Input, setting: Setting) -> str | None:
    """All the input as one list of cards, on however many lines; None if it has more structure."""
    try:
        text = given.short_text()
    except DealError:
        return None
    cards = _unlabelled(text)
    has_words = any(isinstance(token, Stray) for token in setting.options.scan(cards))
    return None if has_words and "{" in text else cards


def _unlabelled(text: str) -> str:
    """The text without labels, slot numbers and comments."""
    lines = [parse_line(SLOT_NUMBER.sub(" ", line)) for line in text.split("\n")]
    return " ".join(line.cards if line.part else f"{line.label} {line.cards}" for line in lines)
