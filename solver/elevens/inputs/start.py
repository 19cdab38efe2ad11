"""One game to work on: a deal, a position or a save, with any moves already played.

The readers of files and moves are imported where they are used, so that a number starts quickly.
"""

from dataclasses import dataclass, replace

from elevens.cards import Card
from elevens.errors import DealError, IllegalMoveError
from elevens.formats.entry import Entry
from elevens.inputs.arguments import Argument, input_of
from elevens.inputs.checking import meaning
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.setting import Setting
from elevens.inputs.sources import read_one
from elevens.position import Move, MoveLike, Position
from elevens.replay import check
from elevens.rules.model import Rules

_ANY_GAME = GameChoice()
_DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class Start:
    """`before` is the deal or position as given; `moves` lead from it to `position`."""

    id: str
    before: Position
    moves: tuple[Move, ...]
    position: Position
    warnings: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    @property
    def is_fresh(self) -> bool:
        """Whether `position` is a whole deal, with nothing played."""
        return len(self.position.cards) == len(self.rules.deck) and not self.position.reserve

    def after(self, moves: Argument) -> "Start":
        """The same game with more moves played, given as to `read_moves`."""
        from elevens.formats.moves import read_moves

        return self._playing(read_moves(moves, self.rules))

    def _playing(self, moves: tuple[MoveLike, ...]) -> "Start":
        replay = check(self.position, moves)
        if not replay.legal:
            raise IllegalMoveError(f"move {replay.first_illegal} is illegal: {replay.reason}")
        return replace(self, moves=self.moves + replay.moves, position=replay.positions[-1])


def read_start(
    deal: Argument, choice: GameChoice = _ANY_GAME, options: ReadOptions = _DEFAULTS
) -> Start:
    """The game that a DEAL argument names."""
    return _start(deal, Setting(choice, options))


def read_position(
    layout: Argument,
    stock: Argument | None = None,
    reserve: Argument = "",
    choice: GameChoice = _ANY_GAME,
    options: ReadOptions = _DEFAULTS,
) -> Start:
    """A game in progress, from the cards of its layout, stock and reserve, or files of them."""
    setting = Setting(choice, options)
    entry = Entry(1, layout=card_text(layout), reserve=card_text(reserve))
    entry.stock = None if stock is None else card_text(stock)
    position = meaning(entry, setting)
    assert isinstance(position, Position)
    return Start("position", position, (), position, tuple(setting.warnings))


def read_played(
    deal: Argument,
    moves: Argument | None,
    choice: GameChoice = _ANY_GAME,
    options: ReadOptions = _DEFAULTS,
) -> tuple[Start, tuple[MoveLike, ...]]:
    """A game, and moves from its `position` that are yet to be judged.

    Without `moves`, they are those in the deal's own file: a save, or an answer of `solve`. The
    moves' file may name the game if the deal does not.
    """
    from elevens.formats.moves import read_move_list

    if moves is None:
        return _own_moves(deal, Setting(choice, options))
    if deal == moves == "-":
        raise DealError("the deal and the moves cannot both come from standard input")
    listed = read_move_list(moves)
    setting = Setting(choice, options)
    setting.fallback = listed.game
    start = _start(deal, setting)
    try:
        setting.admit(listed.game)
    except DealError as error:
        raise DealError(f"the moves do not go with the deal: {error}") from None
    start = replace(start, warnings=tuple(setting.warnings))
    return _rewound(start) if listed.saved else start, listed.moves(start.rules)


def card_text(argument: Argument) -> str:
    """The cards of an argument or of the file that it names, without labels and comments."""
    from elevens.formats.documents import short_text
    from elevens.formats.line_kinds import SLOT_NUMBER, parse_line

    if argument == "-":
        return "-"  # an empty slot
    text = short_text(input_of(argument))
    lines = [parse_line(SLOT_NUMBER.sub(" ", line)) for line in text.split("\n")]
    return " ".join(line.cards if line.part else f"{line.label} {line.cards}" for line in lines)


def _start(deal: Argument, setting: Setting) -> Start:
    return _from_entry(*read_one(deal, setting), setting)


def _from_entry(entry: Entry, meant: tuple[Card, ...] | Position, setting: Setting) -> Start:
    before = meant if isinstance(meant, Position) else Position.dealt(setting.rules, meant)
    before = before.named(entry.id)
    start = Start(entry.id, before, (), before, tuple(setting.warnings))
    return start._playing(entry.saved.moves) if entry.saved else start


def _own_moves(deal: Argument, setting: Setting) -> tuple[Start, tuple[MoveLike, ...]]:
    from elevens.formats.moves import moves_in_text

    entry, meant = read_one(deal, setting)
    start = _from_entry(entry, meant, setting)
    if entry.saved:
        return _rewound(start), start.moves
    if (written := entry.extra.get("moves", entry.moves)) is None:
        raise DealError(
            "give the MOVES too; only a save of `play` or an answer of `solve` has its own"
        )
    return start, moves_in_text(written).moves(start.rules)


def _rewound(start: Start) -> Start:
    return replace(start, moves=(), position=start.before)
