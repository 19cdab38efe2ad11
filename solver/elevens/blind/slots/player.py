"""The blind player of a game with slots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from elevens.basics.errors import warn
from elevens.blind.chance import WinChance
from elevens.blind.player import Player
from elevens.blind.slots._players import blind_move, blind_wins, chance_wins
from elevens.blind.slots._policy import Policy
from elevens.blind.slots.best.needs import is_small, room_for
from elevens.blind.slots.best.plan import plan_for
from elevens.blind.slots.best.sweep import best_chance
from elevens.blind.slots.chances import Adviser
from elevens.blind.slots.networks import Network
from elevens.blind.slots.policies import (
    WeightsFile,
    general_policy,
    network_in,
    shipped_network,
    shipped_path,
)
from elevens.blind.slots.table import best_blind_chance, has_table, table_for, table_path
from elevens.blind.slots.views import blind_game, view_of
from elevens.cards.chunks import Chunk
from elevens.playing.moves import Move
from elevens.playing.position import Position
from elevens.rules.compiled import compiled
from elevens.rules.kinds import NO_KIND
from elevens.running.progress import Progress
from elevens.search.results import Limits
from elevens.search.slots.engine import kind_rows, take_slots


@dataclass(frozen=True)
class SlotPlayer(Player):
    """Scores what each move leaves: by a network if it has one, and else by a formula."""

    learned: WeightsFile | None = None  # the user's own network
    uses_table: bool = False  # which the rules alone decide, so any copy of it will do

    @property
    def network(self) -> Network | None:
        """The user's, or the one that comes with these rules."""
        return network_in(self.learned, self.rules) if self.learned else shipped_network(self.rules)

    @property
    def policy(self) -> Policy:
        """The weights by which it scores."""
        return self.network.policy if self.network else general_policy(self.rules)

    @property
    def versions(self) -> dict[str, int | str]:
        """A network that comes with the library is part of the version; the user's is named."""
        if self.learned:
            return super().versions | {"network": network_in(self.learned, self.rules).digest}
        return super().versions

    @property
    def is_trained(self) -> bool:
        return bool(self.learned or shipped_path(self.rules))

    def move(self, position: Position) -> Move | None:
        game = compiled(self.rules)
        number = blind_move(self.policy, view_of(position))
        if number < 0 or position.won:
            return None
        showing = [game.kinds.of(card) if card else NO_KIND for card in position.layout]
        return position.move_at(take_slots(showing, game.moves[number].cards))

    def wins(self, chunk: Chunk) -> bytes:
        return blind_wins(self.policy, kind_rows(self.rules, chunk))

    def random_wins(self, chunk: Chunk) -> bytes:
        """Free groups are taken at once. A deal's cards seed its choices, and so its result."""
        game = blind_game(self.rules, with_remainders=False)
        return chance_wins(game, kind_rows(self.rules, chunk))

    def chances(
        self, position: Position, moves: Sequence[Move], limits: Limits, patient: bool
    ) -> dict[Move, WinChance]:
        if self.rules.has_choices:
            favourite = self.move(position)
            moves = sorted(moves, key=lambda move: move != favourite)
        table = table_for(self.rules, build=True) if self.uses_table else None
        return Adviser(self.policy, self.network, table, limits, patient).chances(position, moves)

    @property
    def can_have_a_table(self) -> bool:
        return has_table(self.rules)

    def with_table(self, build: bool, progress: Progress) -> Self:
        if table_for(self.rules, build, progress) is None:
            return self
        if (path := table_path(self.rules)) and not path.is_file():
            warn(f"{path} could not be written, so the table was not kept")
        return replace(self, uses_table=True)

    def best_chance(self, jobs: int | None, progress: Progress, patient: bool) -> float | None:
        if (from_the_table := best_blind_chance(self.rules, progress)) is not None:
            return from_the_table
        plan = plan_for(self.rules)
        if plan is None or not (patient or is_small(plan)):
            return None
        with room_for(self.rules, plan, jobs):
            return best_chance(plan, jobs, progress)
