"""The rules of the table games, for `elevens games` and for ? in play.

Each function gives paragraphs, the title first. One that starts with a space is a row of a table.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import elevens
from elevens.rules.catalog import table_game_named
from elevens_cli.wording.columns import aligned

if TYPE_CHECKING:
    from elevens import DiceRules

# A line for each, by its command.
SUMMARIES = {
    "duel": "Two Player Block Eleven: each plays a solitaire, and whoever removes most cards wins",
    "eleven": "2 to 8 players capture pairs that sum to 11 from one layout",
    "dice": "Eleven up with two dice, and Paschen with three, for tokens",
    "onze": "seven rounds of contract rummy, for 3 to 8 players",
}


def stated(name: str) -> dict[str, list[str]]:
    """The rules, with all their variants, of the table games that a name means; perhaps none."""
    games = {
        "duel": duel,
        "eleven": eleven,
        "eleven-up": eleven_up,
        "paschen": paschen,
        "onze": onze,
    }
    meant = table_game_named(name)
    names = ("eleven-up", "paschen") if meant == "dice" else (meant,)
    return {each: state() for each, state in games.items() if each in names}


def duel() -> list[str]:
    """Two Player Block Eleven."""
    return [
        "Two Player Block Eleven, for two or more players",
        "Each player has a deal of their own, of Elevens or of another solitaire, and plays it as "
        "far as it goes. Whoever removes most cards wins, and equal counts tie (ruling).",
    ]


def eleven() -> list[str]:
    """Eleven."""
    return [
        "Eleven, for 2 to 8 players",
        "Use the 40 cards from ace to ten, or two such decks for six players or more. An ace is 1.",
        "Draw for high card: the highest deals first, and those who tie draw again (ruling). The "
        "player on the dealer's left starts. The turns and the deal pass clockwise.",
        "Nine cards lie face up as a layout that all share, and the rest are the stock.",
        "On your turn, if two cards of the layout sum to 11, you must capture one such pair "
        "(ruling). Two cards are dealt in their place, while the stock lasts.",
        "If there is no pair, draw a card. If it makes 11 with a card of the layout, you capture "
        "both, and nothing is dealt. If not, it joins the layout.",
        "The hand ends when the stock is empty and no pair is left. Each card that you captured "
        "scores 1, and a ten 2. The highest score wins.",
    ]


def dice(rules: DiceRules) -> list[str]:
    """The dice game in play, with only its own variant."""
    if rules.name == "paschen":
        return paschen(rules.repeat_different)
    if not rules.doubling:
        return eleven_up("12")
    cap = f", up to {rules.maximum:,}" if rules.maximum else ""
    return eleven_up(f"as much as the till holds{cap}")


def eleven_up(
    twelve: str = "12; or, with --doubling, as much as the till holds, up to an agreed --maximum",
) -> list[str]:
    """The game with two dice, where a twelve costs so much."""
    return [
        "Eleven up, for two dice and two or more players",
        "Everyone pays one token into the till, and then you throw in turn.",
        "On 11 you take the till, and everyone pays one token again.",
        "Below 11 you pay what the throw lacks of 11: a 7 costs 4.",
        f"On 12 you pay {twelve}.",
        "Agree when to stop: after so many tills or throws, or when someone cannot pay. The "
        "fullest purse wins (ruling).",
    ]


def paschen(repeat_different: bool | None = None) -> list[str]:
    """The game with three dice. With None, its variant is stated as a choice."""
    again = "throw of three different numbers does not count, and is made again."
    variant = {None: [f"With --repeat-different, a {again}"], True: [f"A {again}"], False: []}
    return [
        "Paschen, for three dice and two or more players",
        "One player is the banker, and the others each put up a stake. The banker throws, and "
        "takes the stakes on 11 or more. On 10 or less the banker matches each stake.",
        *variant[repeat_different],
        "A banker who loses passes the bank to the right, and one who wins must keep it. After a "
        "triple, won or lost, the banker may do either.",
    ]


def onze(any_suit: bool | None = None) -> list[str]:
    """Onze. With None, the suits of a run are stated as a choice."""
    suits = {
        None: "of one suit (ruling), unless you play with --any-suit",
        True: "of any suits",
        False: "of one suit (ruling)",
    }
    rows = [[str(each.round), str(each.dealt), str(each)] for each in elevens.onze_contracts()]
    table = aligned([["Round", "Cards", "Contract"], *rows], ">><")
    return [
        "Onze, for 3 to 8 players",
        "Use two decks and four jokers (ruling). Jokers and red aces are wild, and aces are low.",
        "A set is three or more of a rank, at least two of them not wild. A run is four or more in "
        f"sequence, {suits[any_suit]}; any of them may be wild. Sets and runs are called melds, "
        "and no card is in two.",
        "Each round asks for a contract of melds:",
        *(f"    {row}" for row in table),
        "One card starts the discard pile, and play goes counterclockwise. On your turn, take the "
        "top of the draw pile or of the discards. If you then hold the contract, lay it down. If "
        "not, throw one card (ruling).",
        "When you take from the draw pile, the next player may take the top discard out of turn, "
        "at no cost (ruling).",
        "An empty draw pile is made anew by shuffling the discards, less the top one. If there are "
        "none, or after 500 turns, the round ends and all hands count (ruling).",
        "The first contract laid down ends the round, and scores 0. Each other player sheds the "
        "cards that extend those melds, and any one card more for each wild card in them (ruling).",
        "What is left counts against you: a joker 30, a black ace 20, a J, Q or K 10, and any "
        "other card its number, so a red ace 1. The lowest total after the last round wins.",
    ]
