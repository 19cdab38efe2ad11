"""A match of Eleven on plain prompts."""

from collections.abc import Sequence
from functools import partial

from elevens.cards.spelling import parse_cards
from elevens.multiplayer.eleven.game import ElevenHand, captures
from elevens.multiplayer.eleven.match import Match
from elevens.multiplayer.seats import leaders
from elevens.wording import counted
from elevens_cli.play.multiplayer.prompts import Company, ask, sitting
from elevens_cli.views.multiplayer.eleven_text import hint_lines, turn_text
from elevens_cli.views.multiplayer.sheets import score_sheet, winners_line
from elevens_cli.views.picture import card_text, cards_text
from elevens_cli.views.terminal import say

_HOW = "Type two cards that sum to 11, such as 4 7; with no such pair, press Enter to draw."


def draw_lines(match: Match, names: Sequence[str]) -> list[str]:
    """The draw for dealer."""
    lines: list[str] = []
    for draw in match.draws:
        cards = ", ".join(f"{names[player]} {card_text(card)}" for player, card in draw.items())
        lines.append(f"{'Those tied draw again (ruling)' if lines else 'Draw for dealer'}: {cards}")
    return lines


def sheet_lines(match: Match, names: Sequence[str], sheet: Sequence[Sequence[int]]) -> list[str]:
    """The scores of each hand by player, with its dealer."""
    labels = (f"{hand + 1} ({names[match.seating(hand)[-1]]})" for hand in range(len(sheet)))
    return score_sheet(names, list(zip(labels, sheet, strict=True)), "Hand (dealer)")


def result_line(names: Sequence[str], sheet: Sequence[Sequence[int]]) -> str:
    """Who wins the match."""
    totals = [sum(scores) for scores in zip(*sheet, strict=True)]
    return winners_line(names, leaders(totals), counted(max(totals), "point"))


def play_match(match: Match, company: Company) -> None:
    """Play every hand, asking the people and answering for the computers."""
    names = company.names
    sheet: list[list[int]] = []
    score = partial(sheet_lines, match, names, sheet)
    with sitting(score):
        say(*draw_lines(match, names))
        for number, cards in enumerate(match.deals):
            seating, hand = match.seating(number), ElevenHand.dealt(cards, match.players)
            sheet.append([0] * match.players)
            say("", f"Hand {number + 1}: {names[seating[-1]]} deals {cards_text(hand.layout)}")
            while actions := hand.legal_actions():
                player, best = seating[hand.turn], partial(hand.play, actions[0])
                if player in company.people:
                    layout = cards_text(hand.layout) or "empty"
                    say(f"  Layout: {layout}   Stock: {len(hand.stock)}")
                    hand = ask(
                        f"{names[player]}, two cards or Enter to draw:",
                        partial(_act, hand),
                        auto=best,
                        hint=partial(hint_lines, captures(hand.layout)),
                        score=score,
                        how=_HOW,
                    )
                else:
                    hand = best()
                assert hand.last  # a turn was just played
                say(f"{names[player]} {turn_text(hand.last)}")
                sheet[-1] = match.by_player(number, hand.scores)
            say("", *score())
        say(result_line(names, sheet))


def _act(hand: ElevenHand, answer: str) -> ElevenHand:
    return hand.play(None if answer in ("", "d", "draw") else parse_cards(answer))
