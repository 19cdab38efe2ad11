"""Forms that other programs and players write. kinds/cases.json has the right result of each."""

import json
from pathlib import Path

import pytest

KINDS = Path(__file__).parent / "kinds"
CASES = {case["file"]: case for case in json.loads((KINDS / "cases.json").read_text())}

# Those that are refused, and the cause that the message must name. All the others are read.
CAUSES = {
    "control-foundations.txt": "'Foundations' in line 1 has cards, but Elevens has no such pile",
    "foundations.json": "'foundations' has cards, but Elevens has no such pile",
    "foundations.csv": "'foundations' has cards, but Elevens has no such pile",
    "no-redeal-count.txt": "depend on the redeals that are left; give --redeals N",
    "header-0-to-51.csv": "may only number the columns",
    "comment-top-last.txt": "line 1 says that the top card is last; if so, give --top last",
    "comment-names-game.txt": "line 1 mentions thirteens",
    "rounded-numbers.csv": "looks rounded by a spreadsheet",
    "cards-and-layout.json": "'cards' is one position, and 'layout' shows another",
    "deal-and-moves.json": "may stand before or after them",
    "float32-numbers.parquet": "a float rounds it",
    "pyramid-and-deck.json": "rows or its diagonals",
    "integer-rows.txt": "line 1 says that the top card is last",
    "boards-with-notes.txt": "is not a card",
    "marked-as-removed.json": "'removed' marks cards as gone",
    "slots-as-objects.json": "'row' is not a card",
    "moves-as-objects.json": 'no list of "moves"',
    "empty-pile-above.txt": "both above and below the pyramid",
}


def as_words(value):
    return " ".join(card or "-" for card in value) if isinstance(value, list) and value else value


@pytest.mark.parametrize("name", CASES)
def test_each_is_read_rightly_or_refused_with_its_cause(name, cli, monkeypatch):
    monkeypatch.chdir(KINDS)
    case = CASES[name]
    outcome = cli(*case["args"])
    if name in CAUSES:
        assert "refuse" in case["right"]
        assert outcome.status == 2 and CAUSES[name] in outcome.err, outcome.err
        assert all(row.get("winnable") is None for row in outcome.objects)
        return
    assert outcome.status != 2, outcome.err
    rows = zip(outcome.objects, case["expect"]["rows"], strict=True)
    assert [{key: as_words(row[key]) for key in right} for row, right in rows] == case["expect"][
        "rows"
    ]
