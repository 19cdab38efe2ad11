"""Learning to play a house rule."""

from elevens.basics.errors import InputError
from elevens.basics.integers import as_int
from elevens.basics.naming import argument
from elevens.blind.slots.learning.learn import FEWEST_DEALS, MOST_DEALS, Learned, learn_network
from elevens.reading.options import GameAsked, as_choice
from elevens.running.progress import Progress, no_progress


def learn(
    game: GameAsked,
    *,
    deals: int | None = None,
    seed: int = 1,
    exact: bool = False,
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> Learned:
    """Learn a network for rules that come with none, and keep it in the user's cache folder.

    From then on the blind player and the hints use it. It is taught exact chances where they
    are quick to work out, and with `exact` even where they are not; else it learns by self-play.
    """
    deals, seed = as_int(deals), as_int(seed)
    if deals is not None and not FEWEST_DEALS <= deals <= MOST_DEALS:
        limits = f"from {FEWEST_DEALS:,} to {MOST_DEALS:,}"
        raise InputError(f"{argument('deals')} must be {limits}, not {deals:,}")
    if not 0 <= seed < 2**64:
        raise InputError(f"{argument('seed')} must be from 0 to 2^64 - 1, not {seed}")
    return learn_network(as_choice(game).rules(), deals, seed, exact, jobs, progress)
