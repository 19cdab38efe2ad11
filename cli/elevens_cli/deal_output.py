"""Deals as `elevens deal` writes them: as text, in other programs' forms, or as a table."""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from elevens.analysis.batch_job import passed_names
from elevens.cards import CARDS_BY_CODE, decode
from elevens.cards.chunks import Chunk
from elevens.errors import DealError, InputError
from elevens.formats.ap_lab import deck_printout
from elevens.formats.json_form import solvitaire_json
from elevens.formats.writing.rows import Cells, Same, csv_rows, json_rows
from elevens.inputs.sources import Source
from elevens.position import Position
from elevens.rules.model import Rules
from elevens.wording import joined, quoted
from elevens_cli.output import formats
from elevens_cli.output.destination import open_table
from elevens_cli.views.terminal import progress

_OF_OTHERS: Mapping[str, Callable[[Position], str]] = {
    "ap": deck_printout,
    "solvitaire": solvitaire_json,
}
FORMATS = ("text", *formats.FORMATS, *_OF_OTHERS)

_NAMES = [str(card) for card in CARDS_BY_CODE]
_DEALS_A_CHUNK = 4096


def deal_format(path: Path | None, name: str | None, as_json: bool) -> str:
    """The format that the options or the file's extension name; text if none does."""
    key = name and name.lower().removesuffix("-lab")
    if key in ("text", *_OF_OTHERS):
        if as_json:
            raise InputError(f"give either --json or --format {key}, not both")
        return key
    if key not in (None, "json", "ndjson", *FORMATS):
        raise InputError(f"--format is {joined(FORMATS, 'or')}, not {quoted(name)}")
    return formats.chosen_format(path, key, as_json) or "text"


def write_deals(source: Source, form: str, path: Path | None) -> None:
    """Write every deal to a file or to standard output; DealError at the first that is faulty."""
    identity = source.rules.identity()
    columns = {name: type(value) for name, value in identity.items()} | {"deal": str, "cards": str}
    passed = {theirs: ours for ours, theirs in passed_names(source.columns, columns).items()}
    columns |= dict.fromkeys(passed.values(), str)
    formats.check_size(form, source.total or 0, len(columns))
    with (
        open_table(path, form, columns) as table,
        progress(source.total) as advance,
    ):
        for chunk in source.chunks(_DEALS_A_CHUNK):
            if errors := chunk.errors:
                raise DealError(errors[min(errors)])
            table.write(_text(chunk, source.rules, form, passed), {"deals": chunk.count})
            advance(chunk.count if path else 0)


def _text(chunk: Chunk, rules: Rules, form: str, passed: Mapping[str, str]) -> bytes | bytearray:
    if form in _OF_OTHERS:
        positions = (Position.dealt(rules, decode(deal)) for deal in _deals(chunk, rules))
        return "".join(f"{_OF_OTHERS[form](position)}\n" for position in positions).encode()
    hands = [[_NAMES[code] for code in deal] for deal in _deals(chunk, rules)]
    if form == "text":
        return "".join(f"{' '.join(hand)}\n" for hand in hands).encode()
    extra = {passed[k]: v for k, v in chunk.extra.items()}
    if form == "jsonl":  # in which alone the cards are a list
        records = (
            {**rules.identity(), "deal": str(name), "cards": hands[row]}
            | {column: cells[row] for column, cells in extra.items()}
            for row, name in enumerate(chunk.ids)
        )
        return "".join(f"{json.dumps(record)}\n" for record in records).encode()
    cells: dict[str, Cells] = {name: Same(value) for name, value in rules.identity().items()}
    cells |= {"deal": chunk.ids, "cards": [" ".join(hand) for hand in hands], **extra}
    return (csv_rows if form == "csv" else json_rows)(cells, chunk.count)


def _deals(chunk: Chunk, rules: Rules) -> Iterator[bytes]:
    codes, size = chunk.rows(rules.deck), len(rules.deck)
    return (codes[at : at + size] for at in range(0, len(codes), size))
