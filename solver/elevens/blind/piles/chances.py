"""Each move's chance in a game with piles: how often the blind player goes on to win after it.

With few worlds that is exact. Otherwise every move meets the same sampled worlds. Those that the
solver loses are lost, and the safe ones count as won. The others take foresight, and the player is
played out in some of them to see how many it wins. A playout costs as much as a hundred verdicts,
so only the player's own move gets any, and its share stands for all. Early in a game there is time
for just a few, so they are pooled with the share that is usual for so much hope.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot, sqrt

from elevens.basics.statistics import wilson_interval
from elevens.blind.chance import EstimatedChance, WinChance
from elevens.blind.piles._player import BlindPiles
from elevens.blind.piles.looking import looking_at, places_of
from elevens.blind.piles.no_win import cannot_win_after
from elevens.playing.moves import Move
from elevens.playing.sight import Sight
from elevens.running.deadline import seconds_left, time_is_up
from elevens.search.results import LOST, UNDECIDED, WON, Limits

WORK = 1_600_000  # of one hint: half for verdicts, and the rest for playouts

_MOST_WORLDS, _LEAST_WORLDS = 400, 20
_LEAST_PLAYOUTS = 2
_WEIGHT_OF_THE_USUAL = 10  # in playouts
_ERROR_OF_PLAYOUTS = 0.015  # they stop once they leave a chance no more in doubt than this
_NODES_OF_A_PROOF = 100_000
_NODES_A_SECOND = 2_000_000  # on a slow machine


@dataclass
class _Tally:
    """How one move has fared, world by world."""

    places: int
    safe: int = 0
    lost: int = 0
    undecided: int = 0
    open: list[int] = field(default_factory=list)  # the worlds that take foresight

    @property
    def worlds(self) -> int:
        return self.safe + self.lost + self.undecided + len(self.open)

    @property
    def has_hope(self) -> bool:
        return bool(self.safe or self.open)

    def meet_the_next_world(self, player: BlindPiles) -> None:
        world = self.worlds
        if player.is_safe(self.places, world):
            self.safe += 1
        elif (verdict := player.verdict(self.places, world)) == WON:
            self.open.append(world)
        else:
            self.lost += verdict == LOST
            self.undecided += verdict == UNDECIDED

    def estimate(self, foresight: EstimatedChance) -> EstimatedChance:
        """The chance, given the player's share of the worlds that take foresight."""
        share, (least, most) = foresight.chance, foresight.interval
        wins, at_stake = self.safe + share * len(self.open), len(self.open) / self.worlds
        chance = wins / self.worlds
        low, high = wilson_interval(round(wins), self.worlds, self.undecided)
        below = hypot(chance - low, at_stake * (share - least))
        above = hypot(high - chance, at_stake * (most - share))
        return EstimatedChance(chance, (max(chance - below, 0.0), min(chance + above, 1.0)))


def pile_chances(
    sight: Sight, moves: Sequence[Move], limits: Limits, work: int
) -> dict[Move, WinChance]:
    """The chance after each move: the player's own first, and then the others from the best."""
    player = looking_at(sight)
    player.keep_to(_nodes_for(2 * len(moves), limits))
    places = {move: places_of(move, sight) for move in moves}
    chosen = player.move()
    own = next((move for move in moves if places[move] == chosen), moves[0])
    worlds, is_all = player.suppose(_MOST_WORLDS)

    found: dict[Move, WinChance]
    if is_all and worlds == 1:
        found = {move: _SURE[player.verdict(places[move], 0)] for move in moves}
    elif is_all and (best := _by_best_blind_play(player, places, worlds)):
        found = best
    else:
        tallies = {move: _Tally(places[move]) for move in moves}
        _meet_worlds(player, list(tallies.values()), worlds, player.work + work // 2)
        foresight = _play_out(player, tallies[own], sight, player.work + work // 2)
        of_a_proof = Limits(min(_NODES_OF_A_PROOF, limits.max_nodes))
        found = {}
        for move, tally in tallies.items():
            is_lost = (is_all and tally.lost == worlds) or (
                not tally.has_hope and cannot_win_after(sight, move, of_a_proof)
            )
            found[move] = 0.0 if is_lost else tally.estimate(foresight)
    return _ranked(found, own)


_SURE: dict[int, WinChance] = {WON: 1.0, LOST: 0.0, UNDECIDED: EstimatedChance(0.0, (0.0, 1.0))}


def _nodes_for(searches: int, limits: Limits) -> int:
    """What each of so many searches may take, to be done in time."""
    in_time = seconds_left() * _NODES_A_SECOND / searches
    return int(min(limits.max_nodes, max(in_time, _NODES_OF_A_PROOF)))


def _by_best_blind_play(
    player: BlindPiles, places: dict[Move, int], worlds: int
) -> dict[Move, WinChance]:
    """Every move's exact chance; or none, if one of them is out of reach."""
    found: dict[Move, WinChance] = {}
    for move, taken in places.items():
        if (wins := player.best_wins(taken)) is None:
            return {}
        found[move] = wins / worlds
    return found


def _meet_worlds(player: BlindPiles, tallies: Sequence[_Tally], worlds: int, until: int) -> None:
    for met in range(1, worlds + 1):
        for tally in tallies:
            tally.meet_the_next_world(player)
        if met >= _LEAST_WORLDS and (player.work >= until or time_is_up()):
            return


def _play_out(player: BlindPiles, tally: _Tally, sight: Sight, until: int) -> EstimatedChance:
    """The share that the player wins of the worlds that take foresight."""
    won, played = _WEIGHT_OF_THE_USUAL * _usual_share(tally, sight), _WEIGHT_OF_THE_USUAL
    for done, world in enumerate(tally.open):
        low, high = wilson_interval(round(won), played)
        is_enough = (high - low) / 2 * len(tally.open) / tally.worlds < _ERROR_OF_PLAYOUTS
        if time_is_up() or is_enough or (done >= _LEAST_PLAYOUTS and player.work >= until):
            break
        won += player.goes_on_to_win(tally.places, world)
        played += 1
    return EstimatedChance(won / played, wilson_interval(round(won), played))


def _usual_share(tally: _Tally, sight: Sight) -> float:
    """A rule of thumb, fitted to playouts. The benchmark `pile_player` tests it on other deals.

    A redeal forgives most guesses. Without one, each unseen card may call for a guess, and only
    where nearly every world can be won do they matter less. It is the same on every machine.
    """
    hope = (tally.safe + len(tally.open) + 1) / (tally.worlds + 1)
    if sight.redeals:
        return sqrt(sqrt(sqrt(hope)))
    by_guessing = min(max(1.15 - sight.talon.count(None) / 34, 0.4), 0.97)
    return by_guessing + (1 - by_guessing) * hope * hope * hope * hope


def _ranked(found: dict[Move, WinChance], own: Move) -> dict[Move, WinChance]:
    """The best first. The player's own move wins ties, and whatever the estimates cannot tell.

    The player weighed its options itself, so another move's higher estimate is brought down to it.
    """
    ours = found[own]
    if isinstance(ours, EstimatedChance) and ours.chance:
        for move, theirs in found.items():
            if isinstance(theirs, EstimatedChance) and theirs.chance > ours.chance:
                low, high = theirs.interval
                found[move] = EstimatedChance(ours.chance, (min(low, ours.chance), high))

    def rank(move: Move) -> tuple[float, bool, bool]:
        chance = found[move]
        figure = chance.chance if isinstance(chance, EstimatedChance) else chance
        return -figure, chance == 0, move != own  # a sure loss comes after an estimate of 0

    return {move: found[move] for move in sorted(found, key=rank)}
