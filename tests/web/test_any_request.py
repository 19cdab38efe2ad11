"""Whatever fields a call is given, it gets a reply or a message, and never raises."""

import json
from base64 import b64encode
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elevens_cli.web import interface

DATA = Path(__file__).parents[2] / "data"
LAYOUT = "A 10 2 2 3 3 4 4 K"
ELEVENS = {"game": "elevens"}
MISSING = object()
NUMBERS = [0, 1, -1, 99, 2**52, 2**64, 10**400, 0.5, float("nan")]
TEXTS = ["", " ", "\n", "\0", "\ud800", "²", "x", "-", "{}", "[]", "0/0", "1..0", "9" * 5000]
HEADINGS = ["won,games\n", "deal,cards\n", "# game: tens\n", "Games won:", "0: "]
SOURCES = [
    *({"text": text} for text in TEXTS + HEADINGS),
    {},
    {"name": "", "base64": ""},
    {"base64": 1},
]
SCALARS = [None, True, False, *NUMBERS, *TEXTS, *SOURCES]
ODD_VALUES = [MISSING, *SCALARS, [], [[]], [1, 1], *([value] for value in SCALARS)]


def ask(request):
    return json.loads(interface.answer(json.dumps(request)))


@cache
def good_requests():
    """For each call, a request of every form that it takes."""
    twelve = {"game": ELEVENS, "source": {"text": "12"}}
    log = {
        "name": "log.txt",
        "base64": b64encode((DATA / "deal-d-ap-lab.txt").read_bytes()).decode(),
    }
    start = {"save": ask({"call": "open", **twelve})["save"], "real": False}
    later = {"save": ask({"call": "move", **start, "slots": [1, 2]})["save"], "real": False}
    piles = {"save": ask({"call": "open", **twelve, "game": {"game": "pyramid"}})["save"]}
    real = {"save": ask({"call": "coach", "layout": LAYOUT})["save"], "real": True}
    return {
        "opening": [{}],
        "game": [{"game": {"game": "elevens", "slots": "8"}}],
        "grades": [{"game": ELEVENS}],
        "find": [{"game": ELEVENS, "first": 1, "span": 100, "grade": "easy"}],
        "open": [twelve],
        "choose": [{**each, "slots": [1]} for each in (start, real, piles)],
        "move": [{**start, "slots": [1, 2]}, {**piles, "turn": "draw"}],
        "rewind": [{**later, "keep": 0}, {**real, "keep": 0}],
        "hint": [later, real, {**later, "peek": True}],
        "winnable": [later],
        "review": [later],
        "coach": [
            {"game": ELEVENS, "layout": LAYOUT, "removed": "", "reserve": ""},
            {
                "layout": LAYOUT,
                "moves": [{"slots": [0, 1], "asks": ["", ""]}],
                "came_up": ["5", "6"],
                "left": "",
            },
        ],
        "solve": [
            {**twelve, "aim": "", "column": "", "cards": "", "top": ""},
            {"game": ELEVENS, "layout": "A 10", "stock": "", "waste": "", "left": ""},
        ],
        "batch": [{**twelve, "job": "", "skip": 0}],
        "odds": [{"game": ELEVENS, "deals": 10, "brief": True}],
        "hand_in": [{"game": ELEVENS, "job": "", "calls": 0, "source": log}],
        "class": [{"game": ELEVENS, "job": "", "calls": 1}],
    }


def changed(fields, changes):
    return {name: value for name, value in (fields | changes).items() if value is not MISSING}


@pytest.mark.parametrize("call", interface._CALLS)
def test_each_field_may_be_missing_empty_or_of_any_type(call):
    for fields in good_requests()[call]:
        assert "error" not in ask({"call": call, **fields})
        for name in fields:
            for value in ODD_VALUES:
                ask({"call": call, **changed(fields, {name: value})})


@pytest.mark.parametrize("call", interface._CALLS)
def test_a_call_may_have_the_fields_of_any_other(call):
    for requests in good_requests().values():
        for fields in requests:
            ask({"call": call, **fields})


@settings(max_examples=300)
@given(st.data())
def test_a_saved_game_may_have_any_value_in_any_field(data):
    saves = [each for forms in good_requests().values() for each in forms if "save" in each]
    fields = data.draw(st.sampled_from(saves))
    saved = json.loads(fields["save"])
    odd = st.dictionaries(st.sampled_from(list(saved)), st.sampled_from(ODD_VALUES), max_size=2)
    call = data.draw(st.sampled_from(["choose", "move", "rewind", "winnable", "review"]))
    ask(fields | {"call": call, "save": json.dumps(changed(saved, data.draw(odd)))})
