"""A batch as a DataFrame."""

import io
import subprocess
import sys

import pandas
import pytest

import elevens
from elevens import Limits, Text, batch, data_frame

TYPES = {"deal": "string", "winnable": "boolean", "most_removed": "Int64", "error": "string"}


def types(frame, names=TYPES):
    return {name: str(frame[name].dtype) for name in names}


def test_it_holds_what_the_csv_holds():
    source = Text("id,game,seed,level,winnable\na,elevens,12,007,yes\nb,tens,x,8,\nc,tens,1,9,no\n")
    written = io.BytesIO()
    batch(source, grade=True, blind=True, output=written)
    table = pandas.read_csv(io.BytesIO(written.getvalue()), dtype=str, keep_default_na=False)
    frame = data_frame(batch(source, grade=True, blind=True))
    assert set(frame.columns) == set(table.columns)
    for name in table:
        cells = ["" if cell is pandas.NA else str(cell).lower() for cell in frame[name]]
        assert cells == list(table[name].str.lower()), name
    assert list(frame.level) == ["007", "8", "9"]
    assert frame.winnable.isna().tolist() == frame.error.notna().tolist() == [False, True, False]
    assert list(frame[frame.winnable].deal) == ["a"]
    assert types(frame) == TYPES


def test_undecided_deals_keep_every_type():
    frame = data_frame(batch("1..3", "pyramid", grade=True, limits=Limits(max_nodes=1)))
    assert frame.winnable.isna().any()
    unknown = data_frame(batch(1, "pyramid", grade=True, limits=Limits(max_nodes=1)))
    assert unknown.winnable.isna().all()
    wanted = TYPES | {"ease": "Float64", "only_moves": "Int64", "grade": "string"}
    assert types(frame, wanted) == types(unknown, wanted) == wanted


def test_no_rows_still_have_their_columns():
    frame = data_frame(row for row in batch(1) if row.winnable)
    assert (len(frame), types(frame)) == (0, TYPES)
    assert list(frame.columns) == list(data_frame(batch(1)).columns)


def test_it_reads_back_as_the_same_deals():
    frame = data_frame(batch([12, 2**64 - 1], "tens"))
    with pytest.warns(UserWarning, match="read as deal numbers"):
        assert data_frame(batch(frame))[list(TYPES)].equals(frame[list(TYPES)])


def test_pandas_is_optional(monkeypatch):
    code = "import sys, elevens; elevens.data_frame; sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(elevens.InputError, match="needs pandas: run"):
        data_frame(batch(1))
