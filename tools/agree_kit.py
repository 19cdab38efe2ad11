"""Compare the JavaScript kit, under Node, with the engine: python -m tools.agree_kit [GAME...]

For each deal: the cards, the verdict, and every move of the blind player's game. Some deals are
also walked through carelessly, with the legal moves, the verdict and the blind move at each turn.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import elevens
from elevens.blind.players import player_for
from elevens.blind.slots._players import blind_move
from elevens.blind.slots.player import SlotPlayer
from elevens.blind.slots.policies import learned_file
from elevens.blind.slots.views import View
from elevens.cards import Card, spell
from elevens.cards.chunks import NumberChunk
from elevens.cards.numbers import numbered_cards
from elevens.rules.compiled import compiled
from elevens.rules.model import Rules
from elevens.search.engines import engine_for
from elevens.search.results import LOST, WON
from elevens.search.slots.engine import take_slots

KIT = Path(__file__).resolve().parents[1] / "web" / "kit"


def under_node(rules: Rules, script: str) -> list[Any]:
    """All that a script gives to `say`. It has the kit's `game` for these rules."""
    program = f"""
        import {{ Game }} from {json.dumps((KIT / "elevens.js").as_uri())};
        import * as transcript from {json.dumps((KIT / "transcript.js").as_uri())};
        const exported = {json.dumps(elevens.export(rules))};
        const game = new Game(exported);
        const say = (value) => console.log(JSON.stringify(value));
        {script}
    """
    said = subprocess.check_output(["node", "--input-type=module"], input=program.encode())
    return [json.loads(line) for line in said.splitlines()]


def outline(rules: Rules, number: int) -> dict[str, object]:
    """The engine's side of `outline` in transcript.js."""
    cards, deal = numbered_cards(rules.deck, number), NumberChunk(number, 1)
    return {
        "cards": spell(cards),
        "winnable": {WON: True, LOST: False}[engine_for(rules).classify(deal).verdicts[0]],
        "moves": list(_blind_game(rules, cards)),
        "won": bool(player_for(rules).wins(deal)[0]),
    }


def _blind_game(rules: Rules, cards: Sequence[Card]) -> Iterator[list[int]]:
    """The slots of the player's `moves`, many times sooner, since this makes no positions."""
    game, policy = compiled(rules), SlotPlayer(rules, learned_file(rules)).policy
    dealt = list(game.kinds.of_cards(cards))
    layout, stock, reserve = dealt[: rules.slots], dealt[rules.slots :], 0
    kinds, taken = range(len(game.copies)), 0
    while taken - len(game.kinds.reserves[reserve]) < rules.goal:
        view = View(tuple(map(layout.count, kinds)), tuple(map(stock.count, kinds)), reserve)
        if (number := blind_move(policy, view)) < 0:
            return
        move = game.moves[number]
        slots = take_slots(layout, move.cards)
        yield slots
        for slot in slots[: len(stock)]:
            layout[slot] = stock.pop(0)
        taken += len(slots)
        reserve = move.after if move.parks else reserve


def walk(rules: Rules, number: int) -> list[dict[str, object]]:
    """The engine's side of `walk` in transcript.js."""
    position = elevens.deal(number, rules)
    turns: list[dict[str, object]] = []
    while True:
        legal, blind = position.legal_moves(), player_for(position.rules).move(position)
        turns.append(
            {
                "layout": _names(position.layout),
                "reserve": _names(position.reserve),
                "legal": [list(move.slots) for move in legal],
                "winnable": elevens.solve(position, verdict_only=True).winnable,
                "blind": list(blind.slots) if blind else None,
            }
        )
        if not legal:
            return turns
        position = position.play(legal[number % len(legal)])


def first_difference(rules: Rules, deals: Sequence[int], walked: Sequence[int]) -> str | None:
    """The first deal on which the kit and the engine differ, in words."""
    for ask, numbers in ((outline, deals), (walk, walked)):
        digits = json.dumps([str(number) for number in numbers])
        script = f"for (const number of {digits}) say(transcript.{ask.__name__}(game, number));"
        for number, kit in zip(numbers, under_node(rules, script), strict=True):
            engine = ask(rules, number)
            if kit != engine:
                return f"deal {number}: the kit says {kit} and the engine {engine}"
    return None


def _names(cards: Sequence[Card | None]) -> list[str | None]:
    return [str(card) if card else None for card in cards]


def main() -> int:
    """Print a line a game, and return 1 if any differs."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all without piles")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--walked", type=int, default=100)
    asked = parser.parse_args()
    differs = False
    for rules in map(elevens.game, asked.games or elevens.game_names()):
        if not rules.has_piles:
            deals, walked = range(1, asked.deals + 1), range(1, asked.walked + 1)
            difference = first_difference(rules, deals, walked)
            differs |= difference is not None
            agreement = f"{len(deals):,} deals and {len(walked):,} walks agree"
            print(f"{rules.name}: {difference or agreement}", flush=True)
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
