"""Each seat's prospects in Eleven, from many numbered deals."""

from elevens.multiplayer.dealing import number_spans
from elevens.multiplayer.eleven._hands import tally_hands
from elevens.multiplayer.eleven.game import deck_for
from elevens.multiplayer.tally import SeatTally
from elevens.running.progress import Advance, ignore
from elevens.running.threads import ordered_map

_HANDS_A_PIECE = 100_000  # hundredths of a second, so Ctrl-C is prompt


def eleven_odds(
    players: int,
    hands: int,
    first: int = 1,
    *,
    jobs: int | None = None,
    advance: Advance = ignore,
) -> list[SeatTally]:
    """Each seat's tally over the deals from `first`, with best play by all."""
    ranks = bytes(card.rank for card in deck_for(players))

    def play(span: range) -> list[SeatTally]:
        sums = tally_hands(ranks, players, span.start, len(span))
        return [SeatTally(len(span), *seat) for seat in sums]

    tallies = [SeatTally() for _ in range(players)]
    for piece in ordered_map(play, number_spans(first, hands, _HANDS_A_PIECE), jobs):
        for tally, part in zip(tallies, piece, strict=True):
            tally.add(part)
        advance(piece[0].games)
    return tallies
