"""The command line's words for the library's arguments and functions, for its messages."""

from collections.abc import Collection

from elevens.basics.naming import Naming
from elevens.cards import scheme_names

SCHEMES = tuple(scheme_names.SCHEMES)  # the values of --cards

# Any other argument's flag is its own name, with hyphens: `id_column` is --id-column.
_FLAGS = {"game": "-g", "output": "-o", "first": "--from"}
_COMMANDS = {
    "game_names": "games",
    "duel": "duel --help",
    "solve_eleven": "eleven --help",
    "onze_hand": "onze --help",
    "dice_game": "dice --help",
    "onze_session": "onze play",
}
# Every command reads with the same readers, whose advice may be of an option that only some have.
_AT_HOME_IN = {
    **dict.fromkeys(("-g", "--after", "--decks", "--stock", "--redeals"), "solve"),
    **dict.fromkeys(("--deal", "--removed", "--stock-size", "--waste-size"), "hint"),
}


class Flags(Naming):
    """Names `decks=2` as --decks 2, and `elevens.batch` as `elevens batch`."""

    def __init__(self, offered: Collection[str] | None = None) -> None:
        """A flag that is not among those `offered` is named with a command that has it."""
        self._offered = offered

    def argument(self, name: str, value: object) -> str:
        flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
        if self._offered is None or flag in self._offered or flag not in _AT_HOME_IN:
            return _typed(flag, value)
        return f"`elevens {_AT_HOME_IN[flag]} {_typed(flag, value)}`"

    def function(self, name: str) -> str:
        return f"`elevens {_COMMANDS.get(name, name)}`"


def _typed(flag: str, value: object) -> str:
    if value is False:
        return f"--no-{flag.removeprefix('--')}"
    if value is None or value is True:
        return flag
    return f'{flag} "{value}"' if value == "" or " " in str(value) else f"{flag} {value}"
