"""The printouts of the AP Computer Science Elevens Lab as deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from elevens.basics.naming import function
from elevens.cards import Card, spell
from elevens.cards.spelling import scan
from elevens.reading.context import Context
from elevens.reading.cutters.lab_games import (
    LoggedGame,
    all_printouts,
    by_game_played,
    changed_slots,
    cut_into_games,
    game_shown,
)
from elevens.reading.cutters.lab_lines import (
    GAME_COMMENT,
    Board,
    Deck,
    Printout,
    Remark,
    Totals,
    printouts,
)
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.entry import Entry, Field
from elevens.reading.named_game import NamedGame

_MOST_CARDS_IN_A_REMARK = 3  # it may name those of a move


def is_printout(head: Sequence[str]) -> bool:
    """Whether these first lines are the lab's."""
    return any(map(_is_the_labs, printouts((1, line) for line in head if ":" in line[:200])))


def cut_printouts(lines: Iterable[tuple[int, str]], context: Context) -> Iterator[Entry]:
    """An entry for each game whose deck is printed; with no deck, for each that shows every card.

    Failing those too, the entry is the last board.
    """
    printed = all_printouts(printouts(lines))
    for remark in (each for each in printed if isinstance(each, Remark)):
        # What else a program prints is harmless, unless it could be part of a deal.
        cards = sum(isinstance(token, Card) for token in scan(remark.text[:1000]))
        if cards > _MOST_CARDS_IN_A_REMARK or means_numbers(remark.text):
            context.pass_over(f"line {remark.line}", remark.text)
    for found in (part for run in _under_comments(printed) for part in by_game_played(run)):
        if found and isinstance(first := found[0], Remark) and first.text.startswith(GAME_COMMENT):
            context.heed(f"line {first.line}", first.text)
        shown = game_shown(found)
        named = context.said.game or (NamedGame(shown.name, shown) if shown else None)
        for entry in _entries(cut_into_games(found, shown or context.rules).games, context):
            entry.said = replace(context.said, game=named)
            yield entry


def _under_comments(printed: Sequence[Printout]) -> Iterator[Sequence[Printout]]:
    """The printouts, cut at each line such as `# game: nines`, which we write above decks."""
    starts = [
        at
        for at, each in enumerate(printed)
        if isinstance(each, Remark) and each.text.startswith(GAME_COMMENT)
    ]
    return (printed[a:b] for a, b in pairwise([0, *starts, len(printed)]) if a < b)


def _is_the_labs(printout: Printout) -> bool:
    if isinstance(printout, Board):
        single_cards = [len(scan(slot.text)) == 1 for slot in printout.slots[:2]]
        return printout.from_zero and single_cards == [True, True]
    if isinstance(printout, Totals):
        return printout.are_the_labs
    return isinstance(printout, Deck)


def _entries(games: Sequence[LoggedGame], context: Context) -> list[Entry]:
    entries = [_from_deck(game) for game in games if game.decks]
    entries = entries or [entry for game in games if (entry := _from_boards(game, context))]
    if not entries and games:
        entries = [
            Entry(
                games[-1].line, fields=[Field("layout", _text(games[-1].boards[-1]))], ordered=True
            )
        ]
    if left_out := len(games) - len(entries):
        context.warn(
            f"the log has {len(games):,} games, but no deck for {left_out:,} of them, "
            f"which only {function('check')} reads"
        )
    return entries


def _from_deck(game: LoggedGame) -> Entry:
    """The deal; or the game in progress, if the only deck was printed after some moves."""
    entry, deck, boards = Entry(game.line, ordered=True), game.decks[0], game.boards
    undealt, dealt = (deck.sections.get(name, "") for name in ("undealt", "dealt"))
    listed = len(deck.listed("undealt"))
    if deck.size not in (None, listed):
        entry.error = f"it says size = {deck.size}, but lists {listed} undealt cards"
    elif boards and (
        len(deck.listed("dealt")) > len(boards[0].slots) or "dealt" not in deck.sections
    ):
        beside = [board for board in boards if board.line < deck.line] or boards
        entry.fields = [Field("layout", _text(beside[-1])), Field("stock", undealt)]
    else:
        entry.fields = [Field("", f"{dealt} {undealt}")]
        if boards and deck.order[: len(boards[0].slots)] != scan(_text(boards[0])):
            entry.error = "the first board is not dealt from this deck; was it shuffled again?"
    return entry


def _from_boards(game: LoggedGame, context: Context) -> Entry | None:
    """The deal, if boards printed after each move show the whole of it. Low slots refill first."""
    seen = game.boards[0].cards if len(game.boards) > 1 and not game.damage else []
    for before, after in pairwise(game.boards):
        seen += [after.cards[slot] for slot in changed_slots(before, after)]
    cards = [card for card in seen if card]
    if game.damage or len(cards) != context.size:
        return None
    return Entry(game.line, fields=[Field("", spell(cards))], ordered=True)


def _text(board: Board) -> str:
    return " ".join(slot.text for slot in board.slots)
