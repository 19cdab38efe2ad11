"""An entry with its fields sorted by what they hold. Nothing has yet been asked of a game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.reading.context import Context, Said
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.entry import Entry, Field
from elevens.reading.labels import REDEALS, SOLUTION, Role, label_of, plain_name
from elevens.reading.named_game import NamedGame, from_fields
from elevens.reading.roles import Roles, roles_of_record

_SIZE = re.compile(r"(?i)\s*(\d\d?) cards?(?: left)?(?:, (\S+) (?:on top|is next))?\.?\s*")
_SIZE_OF = {Role.STOCK: Role.STOCK_SIZE, Role.WASTE: Role.WASTE_SIZE}
_MOST_ROWS = 20  # more columns than this are cards, and not rows
_JUST_A_DEAL = Roles(("",), (0,), None, (), (), (), is_a_result=False)


@dataclass(slots=True)
class Record:
    """`deal` is the field that has the whole deal, its number, or else cards with no label."""

    entry: Entry
    said: Said
    id: str = ""
    deal: Field | None = None
    parts: dict[Role, Field] = field(default_factory=dict)
    extra: Mapping[str, str] = field(default_factory=dict)  # the user's other columns
    roles: Roles = _JUST_A_DEAL  # of the entry's fields
    error: str = ""

    @property
    def is_a_result(self) -> bool:
        """Whether it is one of ours, so that any moves are a solution."""
        return self.roles.is_a_result

    @property
    def is_numbered(self) -> bool:
        """Whether its deal is given by a number."""
        return self.deal is not None and means_numbers(self.deal.text)

    @property
    def is_plain(self) -> bool:
        """Whether its deal is all that it tells, with no word on its order."""
        if self.error or self.deal is None or self.said.top_last:
            return False
        if self.parts and not (self.is_a_result and SOLUTION.issuperset(self.parts)):
            return False
        return not (self.deal.label and label_of(self.deal.label).top)

    def add(self, role: Role, given: Field) -> None:
        """Take one more part, from the entry or from an argument."""
        first, _, rest = given.text.partition("\n")
        if role in _SIZE_OF and (size := _SIZE.fullmatch(first)):
            self.add(_SIZE_OF[role], given._replace(text=size[1]))
            if not (size[2] or rest):
                return
            given = Field(given.label, rest or size[2] + ("" if size[1] == "1" else " ??"))
        if plain_name(given.label) == "draw" and given.text.strip() in ("1", "2", "3"):
            role = Role.DRAW_SIZE
        rival = self.parts.get(role)
        if role in REDEALS:
            rival = next((self.parts[each] for each in REDEALS if each in self.parts), None)
        if rival is None or not rival.text.strip():
            self.parts[role] = given
        elif role is Role.LAYOUT and rival.label != given.label:  # as a pyramid and its piles
            self.parts[role] = Field(rival.label, f"{rival.text}\n{given.text}")
        elif given.text.strip() and role not in (Role.FOREIGN, Role.UNCLEAR):
            both = f"{quoted(rival.label)} and {quoted(given.label)}"
            raise DealError(f"it tells of one thing twice, as {both}; keep one")


def record_of(entry: Entry, context: Context) -> Record:
    """Sort an entry's fields. A fault is kept in the record, so that its row still has an id."""
    record, fields = Record(entry, entry.said, entry.id, error=entry.error), entry.fields
    if entry.saved:
        rules, record.id = entry.saved.start.rules, entry.saved.id
        record.said = Said(NamedGame(rules.name, rules, binding=True))
    elif len(fields) == 1 and not (fields[0].label or entry.roles):
        record.deal = fields[0]
    elif fields:
        names, row = [each.label or "cards" for each in fields], [each.text for each in fields]
        try:
            _sort(record, entry.roles or roles_of_record(names, row, context, is_a_table=False))
        except DealError as error:
            record.error = record.error or str(error)
    if entry.said.redeals and REDEALS.isdisjoint(record.parts):
        record.parts[label_of(entry.said.redeals[0]).role] = Field(*entry.said.redeals)
    return record


def _sort(record: Record, roles: Roles) -> None:
    fields, record.roles = record.entry.fields, roles
    if roles.id is not None:
        record.id = record.id or fields[roles.id].text.strip()
    record.extra = {roles.names[at]: fields[at].text for at in roles.extra}
    if roles.game:
        record.said = _with_the_game(
            record.said, tuple([(key, fields[at].text[:200]) for key, at in roles.game])
        )
    if len(roles.deal) == 1:
        record.deal = fields[roles.deal[0]]
    elif roles.deal:
        between = "\n" if len(roles.deal) < _MOST_ROWS else " "
        record.deal = Field("", between.join([fields[at].text for at in roles.deal]).strip())
        if means_numbers(record.deal.text):
            raise DealError("it has one cell where a deal has many")
    for at, role in roles.others:
        record.add(Role.STOCK if role is Role.DECK else role, fields[at])


@lru_cache(maxsize=64)
def _with_the_game(said: Said, fields: tuple[tuple[str, str], ...]) -> Said:
    """An entry's own word on its game counts for more than its file's."""
    cells = dict(fields)
    sizes = [f"{key}: {cells[key]}" for key in ("slots", "decks") if cells.get(key, "").isdecimal()]
    named = from_fields(cells)
    if not named and sizes and said.game and said.game.rules:
        named = from_fields(cells | {"game": said.game.name})
    if named:
        return replace(said, game=named)
    if "game" in cells and not cells["game"].strip():  # in a spreadsheet it may mean "as above"
        return replace(said, mention="its game is left blank")
    unusual = [size for size in sizes if size not in ("slots: 9", "decks: 1")]
    return replace(said, mention=f"it says {unusual[0]}, but names no game") if unusual else said
