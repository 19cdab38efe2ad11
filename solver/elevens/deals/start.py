"""One game to work on: a deal, a position or a save, with any moves already played."""

import json
from dataclasses import dataclass

from elevens.deals.moves import read_moves
from elevens.deals.options import GameChoice, ReadOptions
from elevens.deals.saved_game import SavedGame
from elevens.deals.sources import read_cards
from elevens.errors import IllegalMoveError
from elevens.position import Move, Position
from elevens.replay import check
from elevens.rules.model import Rules
from elevens.spelling import parse_cards

_ANY_GAME = GameChoice()
_DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class Start:
    """`before` is the deal or position as given; `moves` lead from it to `position`."""

    id: str
    before: Position
    moves: tuple[Move, ...]
    position: Position
    warnings: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    @property
    def is_fresh(self) -> bool:
        """Whether `position` is a whole deal, with nothing played."""
        return len(self.position.cards) == len(self.rules.deck) and not self.position.reserve

    def after(self, moves: str) -> "Start":
        """The same game with more moves played, given as to `read_moves`."""
        replay = check(self.position, read_moves(moves))
        if not replay.legal:
            raise IllegalMoveError(f"move {replay.first_illegal} is illegal: {replay.reason}")
        played = self.moves + replay.moves
        return Start(self.id, self.before, played, replay.positions[-1], self.warnings)


def read_start(
    deal: str, choice: GameChoice = _ANY_GAME, options: ReadOptions = _DEFAULTS
) -> Start:
    """The game that a DEAL argument names."""
    if deal.endswith(".json"):
        with open(deal) as file:  # noqa: PTH123
            saved = SavedGame.from_fields(json.load(file))
        return Start(
            saved.id, saved.start, saved.moves, check(saved.start, saved.moves).positions[-1]
        )
    rules = choice.rules()
    name, cards = read_cards(deal, rules.deck, options)
    position = Position.dealt(rules, cards)
    return Start(name, position, (), position)


def read_position(
    layout: str,
    stock: str = "",
    reserve: str = "",
    choice: GameChoice = _ANY_GAME,
    options: ReadOptions = _DEFAULTS,
) -> Start:
    """A game in progress, from the cards of its layout, stock and reserve."""
    position = Position(choice.rules(), *map(parse_cards, (layout, stock, reserve)))
    return Start("position", position, (), position)
