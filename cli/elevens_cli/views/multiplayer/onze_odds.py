"""The chance to be dealt each Onze contract, as a table and as JSON fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from elevens.multiplayer.onze.odds import exact_chance, sample_hands
from elevens.multiplayer.onze.rules import Contract
from elevens.statistics import wilson_interval
from elevens_cli.views.multiplayer.sheets import columns
from elevens_cli.views.terminal import progress


@dataclass(frozen=True)
class Row:
    """One contract: the sampled hands by cards short, and the exact chance if it is known."""

    contract: Contract
    hands: Sequence[int]
    exact: Fraction | None

    @property
    def sampled(self) -> float:
        """The share of the sample that holds the contract."""
        return self.hands[0] / sum(self.hands)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of that share."""
        return wilson_interval(self.hands[0], sum(self.hands))

    @property
    def mean_short(self) -> float:
        """How many cards short a hand of the sample is, on average."""
        return sum(short * count for short, count in enumerate(self.hands)) / sum(self.hands)


def rows(contracts: Sequence[Contract], deals: int, first: int, jobs: int | None) -> list[Row]:
    """Sample and count each contract."""
    with progress(deals * len(contracts), "hands") as advance:
        return [
            Row(
                each,
                sample_hands(each, deals, first, jobs=jobs, advance=advance),
                exact_chance(each),
            )
            for each in contracts
        ]


def lines(found: Sequence[Row]) -> list[str]:
    """The table."""
    table = [("Round", "Exact", "Sampled", "95% interval", "Mean short")]
    for row in found:
        low, high = row.interval
        exact = "-" if row.exact is None else f"{float(row.exact):.4%}"
        sample = f"{row.sampled:.3%}", f"{low:.3%} to {high:.3%}", f"{row.mean_short:.2f}"
        table.append((f"{row.contract.round}: {row.contract}", exact, *sample))
    return columns(table)


def fields(row: Row) -> dict[str, object]:
    """One contract for JSON. The probability is the exact one where there is one."""
    known: dict[str, object] = {"probability": row.sampled, "interval": row.interval}
    if row.exact is not None:
        known = {"probability": float(row.exact), "fraction": str(row.exact)}
    sample = {"deals": sum(row.hands), "hands_by_cards_short": row.hands}
    return {"round": row.contract.round, "exact": row.exact is not None, **known, **sample}
