"""The row writers, the four formats, and the safety of files."""

import csv
import io
import json
import os
import subprocess
import sys
import time
from array import array

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elevens.cards.chunks import NumberIds
from elevens.running.files import replacing
from elevens.writing import tables
from elevens.writing._rows import count_code
from elevens.writing.rows import Counts, Flags, Same, Sparse, csv_rows, json_rows

LAST = 2**64 - 1
NUMBERS = st.integers(0, LAST) | st.builds(
    lambda p, d: 10**p - d, st.integers(0, 19), st.integers(0, 1)
)
TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from('",\r\n;0'), max_size=40).map(
    "x".__add__
)


@given(
    st.lists(st.tuples(NUMBERS, st.integers(0, 2), st.integers(0, 255), TEXT), max_size=4),
    TEXT,
    NUMBERS,
)
def test_compiled_rows_equal_the_standard_library(rows, prefix, first):
    first = min(first, LAST + 1 - max(1, len(rows)))
    numbers, flags, counts, texts = ([row[at] for row in rows] for at in range(4))
    columns = {
        "range": range(first, first + len(rows)),
        "id": NumberIds(prefix, array("Q", numbers)),
        prefix: Same(prefix),
        "flag": Flags(bytes(flags)),
        "count": Counts(bytes(counts)),
        "text": texts,
        "some": Sparse({at: at / 4 for at in range(0, len(rows), 2)}),
    }
    expected = [
        [
            *(str(first + at), f"{prefix}{number}", prefix, [False, True, None][flag]),
            *(None if count == 255 else count, text, None if at % 2 else at / 4),
        ]
        for at, (number, flag, count, text) in enumerate(rows)
    ]
    lines = (json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in expected)
    assert json_rows(columns, len(rows)).decode() == "".join(lines)
    assert list(csv.reader(io.StringIO(csv_rows(columns, len(rows)).decode(), newline=""))) == [
        [v if isinstance(v, str) else "" if v is None else str(v).lower() for v in row]
        for row in expected
    ]


@given(st.binary(max_size=9), st.integers(0, 700), st.integers(0, 2))
def test_count_code_equals_count(some, times, code):
    codes = bytes(byte % 3 for byte in some) * times
    assert count_code(codes, code) == codes.count(code)


def test_csv_disarms_formulas_but_not_numbers():
    cells = ["=1+1", "@A1", "+A1", "-1+1", " =1", "-5", "+0.25", "-", "a=b"]
    written = csv_rows({"id": cells}, len(cells)).decode().splitlines()
    assert written == [f"'{cell}" for cell in cells[:5]] + cells[5:]


@pytest.fixture
def deals(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text(
        f'id,deal,Winnable,input_winnable,=note\n=1+1,12,yes,007,"a, ""b""\nç"\n{LAST},7,,#N/A,\n',
        encoding="utf-8",
    )
    return path


HEADER = ["deal", "game", "winnable", "most_removed"]
HEADER += ["input_input_Winnable", "input_winnable", "=note", "error", "deal_is"]
ROWS = [
    ["=1+1", "elevens", True, 52, "yes", "007", 'a, "b"\nç', None, "your id"],
    [str(LAST), "elevens", False, 27, "", "#N/A", "", None, "your id"],
]


def test_columns_pass_through_json_and_parquet(cli, deals, tmp_path):
    expected = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    for name in ("out.jsonl", "out.PARQUET"):
        assert cli("batch", deals, "-o", tmp_path / name).status == 0
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == expected
    assert pyarrow.parquet.read_table(tmp_path / "out.PARQUET").to_pylist() == expected
    assert len(list(tmp_path.iterdir())) == 3


def test_text_stays_text_in_xlsx_and_the_bytes_repeat(cli, deals, tmp_path, monkeypatch):
    path = tmp_path / "out.xlsx"
    assert cli("batch", deals, "-o", path).status == 0
    cells = list(openpyxl.load_workbook(path).active.rows)
    expected = [[None if value == "" else value for value in row] for row in [HEADER, *ROWS]]
    assert [[cell.value for cell in row] for row in cells] == expected
    assert not {"f", "e"} & {cell.data_type for row in cells for cell in row}
    first, later = path.read_bytes(), time.localtime(time.time() + 1000)
    monkeypatch.setattr(time, "localtime", lambda *_: later)
    cli("batch", deals, "-o", path)
    assert path.read_bytes() == first


def test_a_failed_run_leaves_the_older_file(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "XLSX_ROWS", 100)
    (tmp_path / "in.txt").write_text("1..500\n7\n")
    (tmp_path / "out.xlsx").write_text("older")
    outcome = cli("batch", tmp_path / "in.txt", "-o", tmp_path / "out.xlsx", "--force")
    assert "at most 100" in outcome.refusal and "kept in" in outcome.refusal
    assert (tmp_path / "out.xlsx").read_text() == "older"


def test_an_input_is_never_overwritten(cli, deals, tmp_path):
    before = deals.read_bytes()
    os.link(deals, tmp_path / "link.csv")
    for flags in (["-o"], ["--summary", "-o"], ["--summary", "--checkpoint"]):
        assert "is an input" in cli("batch", deals, *flags, tmp_path / "link.csv").refusal
    with deals.open() as file:
        command = [sys.executable, "-m", "elevens_cli", "batch", "-", "-o", deals]
        assert b"is an input" in subprocess.run(command, stdin=file, capture_output=True).stderr
    assert deals.read_bytes() == before


def test_replacing_is_whole_or_not_at_all_and_keeps_permissions(tmp_path):
    path = tmp_path / "file"
    path.write_text("older")
    path.chmod(0o600)
    mode = path.stat().st_mode  # of which Windows keeps less
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("older", [path])
    with replacing(path) as file:
        file.write(b"newer")
    assert (path.read_text(), path.stat().st_mode) == ("newer", mode)


@pytest.mark.parametrize("rows", [csv_rows, json_rows])
def test_a_column_of_texts_is_written_as_each_text_alone_is(rows):
    """A column's plain texts are only copied; a text that is the same in every row never is."""
    characters = [*map(chr, range(256)), "♣", "\ud800"]
    texts = ["", *(form.format(each) for each in characters for form in ("{}a", "a{}", " {}a"))]
    alone = b"".join(rows({"note": Same(text)}, 1) for text in texts)
    assert rows({"note": texts}, len(texts)) == alone
