"""The engines' questions as functions, for tests that ask them of many games."""

from unittest import mock

from elevens.search.engines import engine_for
from elevens.search.results import NO_LIMITS
from elevens.search.slots import ways


def searching_every_deal():
    """A context in which no deal is played greedily or swept."""
    return mock.patch.multiple(ways, GREED_LIMITS=NO_LIMITS, SWEEP_LIMITS=NO_LIMITS)


def solve(position, *arguments, **named):
    return engine_for(position.rules).solve(position, *arguments, **named)


def winning_moves(position, *arguments):
    return engine_for(position.rules).winning_moves(position, *arguments)


def classify(rules, *arguments, **named):
    return engine_for(rules).classify(*arguments, **named)


def winning_lines(rules, *arguments):
    return engine_for(rules).winning_lines(*arguments)


def only_moves(rules, *arguments):
    return engine_for(rules).only_moves(*arguments)
