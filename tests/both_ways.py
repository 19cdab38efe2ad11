"""Reading with every short way, and with none, for the tests and the fuzzer."""

import warnings
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from elevens import GameChoice, InputError, ReadOptions
from elevens.cards import decode, spell
from elevens.reading.bulk.feed import Feed
from elevens.reading.many import open_sources

_ANY_GAME, _USUAL = GameChoice(), ReadOptions()


@contextmanager
def _replaced(values):
    with ExitStack() as stack:
        for name, value in values.items():
            stack.enter_context(patch(f"elevens.reading.{name}", value))
        yield


def short_heads(rows):
    """So many rows are always read plainly, in place of hundreds; and each may then be a model."""
    return _replaced(
        {f"{module}.FIRST_ENTRIES": max(rows - 4, 2) for module in ("records", "many")}
        | {f"{module}.HEAD_ROWS": rows for module in ("forms", "cutters.trees", "cutters.sheets")}
        | {"bulk.feed._LONGEST_WAIT": 0}
    )


def outcome(source, choice=_ANY_GAME, options=_USUAL):
    """All that a reading gives: its game and columns, each row, the warnings, and any refusal."""
    rows = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            deals = open_sources(source, choice, options)
            rows.append((deals.rules, deals.columns))
            for chunk in deals.chunks(7):
                for row in (chunk.part(at, at + 1).deals for at in range(chunk.count)):
                    name, cards = str(row.ids[0]), spell(decode(row.rows(chunk.rules.deck)))
                    rows.append((name, chunk.rules.name, cards, dict(row.errors), dict(row.extra)))
                if len(rows) > 1500:  # damage has made a long range of a number
                    return rows[:1500], []
        except InputError as error:
            rows.append(str(error))
    return rows, [str(each.message) for each in caught]


def both_ways(*given, **named):
    """The outcome in bulk, which must be the plain one, and how many rows were taken in bulk."""
    taken = []

    def counted(method):
        def runs(*arguments):
            for run in method(*arguments):
                taken.append(len(run.numbers))
                yield run

        return runs

    ways = {f"bulk.feed.Feed.{way.__name__}": way for way in (Feed.rows_like, Feed.whole_deals)}
    with _replaced({name: counted(way) for name, way in ways.items()}):
        quick = outcome(*given, **named)
    short_ways = ["interpreter.meaning.plain_codes", "chunking.plain_codes"]
    short_ways += ["context.Context.is_just_a_deal", *ways]
    with _replaced(dict.fromkeys(short_ways, lambda *_: ())):
        assert quick == outcome(*given, **named)
    return quick, sum(taken)
