"""Play without seeing the stock."""

from elevens.blind.players import blind_moves, blind_wins, has_random_player, random_wins

__all__ = ["blind_moves", "blind_wins", "has_random_player", "random_wins"]
