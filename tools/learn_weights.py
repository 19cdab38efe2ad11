"""Learn the quick blind player's network for a game, and store it in the library.

    python -m tools.learn_weights fifteens

The same arguments give the same file on any machine. It plays the deals numbered from 2^63, which
no test or benchmark uses.
"""

import argparse
import random
from array import array

from elevens.blind._learn import learn
from elevens.blind._policy import Policy, network_size
from elevens.blind.policies import weights_path, weights_text
from elevens.blind.views import blind_game
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.rules.model import Rules
from elevens.search.engine import kind_rows

FIRST_DEAL = 2**63
ROUNDS = 200
FIRST_RATE = 0.008  # it falls in a straight line to nothing
SPREAD = 0.15  # of the weights at the start


def learned(rules: Rules, deals: int, seed: int) -> "array[float]":
    """A network after so many games of self-play."""
    packed, chance = blind_game(rules), random.Random(seed)
    weights = array("f", (SPREAD * (2 * chance.random() - 1) for _ in range(network_size(packed))))
    policy, each = Policy(packed, weights), deals // ROUNDS
    for done in range(ROUNDS):
        rows = kind_rows(rules, NumberChunk(FIRST_DEAL + done * each, each))
        learn(policy, rows, FIRST_RATE * (1 - done / ROUNDS), chance.getrandbits(64))
    return weights


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description="Learn the quick blind player's network.")
    parser.add_argument("game", help="a game's name, or a rule file")
    parser.add_argument("--slots", type=int)
    parser.add_argument("--decks", type=int)
    parser.add_argument("--deals", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    rules = game(given.game, slots=given.slots, decks=given.decks)
    command = (
        f"python -m tools.learn_weights {rules.name} --slots {rules.slots} --decks {rules.decks} "
        f"--deals {given.deals} --seed {given.seed}"
    )
    path = weights_path(rules)
    path.write_text(weights_text(learned(rules, given.deals, given.seed), command), "utf-8")
    print(path)


if __name__ == "__main__":
    main()
