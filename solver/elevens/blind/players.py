"""Two players who never see the stock: the quick one and a random one."""

from elevens.blind._players import chance_wins, quick_move, quick_wins
from elevens.blind.piles import simple_move
from elevens.blind.policies import policy_for
from elevens.blind.views import blind_game, view_of
from elevens.cards.chunks import Chunk
from elevens.pile_position import PilePosition
from elevens.position import Move, Position
from elevens.rules.compiled import compiled
from elevens.rules.kinds import NO_KIND
from elevens.rules.model import Rules
from elevens.rules.piles import PileRules
from elevens.search.engine import kind_rows, take_slots
from elevens.search.piles.engine import player_moves, player_wins

PLAYER_VERSION = 2  # raise it whenever the quick player's moves or chances change


def blind_move(position: Position) -> Move | None:
    """The quick blind player's move; None if the game is over."""
    if isinstance(position, PilePosition):
        return simple_move(position)
    game = compiled(position.rules)
    number = quick_move(policy_for(position.rules), view_of(position))
    if number < 0 or position.won:
        return None
    showing = [game.kinds.of(card) if card else NO_KIND for card in position.layout]
    return position.move_at(take_slots(showing, game.moves[number].cards))


def blind_moves(position: Position) -> tuple[Move, ...]:
    """The quick blind player's game from here, until it is won or no move is left."""
    if isinstance(position, PilePosition):
        return player_moves(position)
    moves = []
    while move := blind_move(position):
        moves.append(move)
        position = position.play(move)
    return tuple(moves)


def blind_wins(rules: Rules, chunk: Chunk) -> bytes:
    """For each deal, 1 if the quick blind player wins it, else 0."""
    if isinstance(rules, PileRules):
        return bytes(list(player_wins(rules, chunk)))
    return quick_wins(policy_for(rules), kind_rows(rules, chunk))


def has_random_player(rules: Rules) -> bool:
    """Whether `random_wins` knows the game. With piles there is only the simple player."""
    return not rules.has_piles


def random_wins(rules: Rules, chunk: Chunk) -> bytes:
    """For each deal, 1 if one game of random moves wins it; free groups are taken at once.

    The deal's cards seed the choices, so a deal always gets the same result.
    """
    game = blind_game(rules, with_remainders=False)
    return chance_wins(game, kind_rows(rules, chunk))
