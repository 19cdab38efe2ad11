"""Who sits at a table game: people by their names, and computers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from elevens.basics.english import quoted
from elevens.basics.errors import InputError

COMPUTER = "computer"
_LONGEST_NAME = 20


@dataclass(frozen=True)
class Company:
    """The players' names in the order of play, and the seats that people hold."""

    names: tuple[str, ...]
    people: frozenset[int]

    @classmethod
    def of(cls, listed: Iterable[str], place: str) -> Self:
        """From each person's name, or "computer". An error starts with `place`.

        >>> Company.of(["Ann", "computer"], "names")
        Company(names=('Ann', 'Computer 2'), people=frozenset({0}))
        """
        given = [name.strip() for name in listed]
        people = frozenset(seat for seat, name in enumerate(given) if name.lower() != COMPUTER)
        names = [name if at in people else f"Computer {at + 1}" for at, name in enumerate(given)]
        for name in names:
            if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
                raise InputError(f"{place}: {quoted(name)} is not 1 to {_LONGEST_NAME} characters")
            if names.count(name) > 1:
                raise InputError(f"{place}: two players are called {name}")
        return cls(tuple(names), people)

    @property
    def listed(self) -> list[str]:
        """What `of` makes this from."""
        return [name if at in self.people else COMPUTER for at, name in enumerate(self.names)]
