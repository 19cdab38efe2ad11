"""The command line's words for the library's arguments and functions, for its messages."""

from elevens.basics.naming import Naming
from elevens.cards import scheme_names

SCHEMES = tuple(scheme_names.SCHEMES)  # the values of --cards

# Any other argument's flag is its own name, with hyphens: `id_column` is --id-column.
_FLAGS = {"game": "-g", "output": "-o", "first": "--from"}
_COMMANDS = {
    "game_names": "games",
    "solve_eleven": "eleven",
    "onze_hand": "onze",
    "onze_session": "onze play",
    "dice_game": "dice",
}


class Flags(Naming):
    """Names `decks=2` as --decks 2, and `elevens.batch` as `elevens batch`."""

    def argument(self, name: str, value: object) -> str:
        flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
        if value is False:
            return f"--no-{flag.removeprefix('--')}"
        if value is None or value is True:
            return flag
        return f'{flag} "{value}"' if value == "" or " " in str(value) else f"{flag} {value}"

    def function(self, name: str) -> str:
        return f"`elevens {_COMMANDS.get(name, name)}`"
