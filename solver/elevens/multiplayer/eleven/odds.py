"""Each seat's prospects in Eleven, from many numbered deals."""

from dataclasses import dataclass

from elevens.basics.record import Record
from elevens.multiplayer.dealing import in_pieces
from elevens.multiplayer.eleven._hands import tally_hands
from elevens.multiplayer.eleven.game import RULING, deck_for
from elevens.multiplayer.tally import SeatTally, tallies_record
from elevens.running.progress import Progress, no_progress

_HANDS_A_PIECE = 100_000  # hundredths of a second, so Ctrl-C is prompt


@dataclass(frozen=True)
class ElevenOdds:
    """Many hands, on the deals from `first`, with a deck of so many cards."""

    seats: list[SeatTally]
    first: int
    deck_size: int

    ruling = RULING

    def to_dict(self) -> Record:
        """What `elevens eleven odds --json` prints."""
        sample = {"players": len(self.seats), "deals": self.seats[0].games, "exact": False}
        return {"game": "eleven", **sample, **tallies_record(self.seats), "ruling": self.ruling}


def eleven_odds(
    players: int = 2,
    *,
    deals: int = 1_000_000,
    first: int = 1,
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> ElevenOdds:
    """Each seat's tally over the deals from `first`, with perfect play by all."""
    ranks = bytes(card.rank for card in deck_for(players))

    def play(span: range) -> list[SeatTally]:
        sums = tally_hands(ranks, players, span.start, len(span))
        return [SeatTally(len(span), *seat) for seat in sums]

    tallies = [SeatTally() for _ in range(players)]
    with progress(deals, "hands") as advance:
        for piece in in_pieces(play, first, deals, _HANDS_A_PIECE, jobs, advance):
            for tally, part in zip(tallies, piece, strict=True):
                tally.add(part)
    return ElevenOdds(tallies, first, len(ranks))
