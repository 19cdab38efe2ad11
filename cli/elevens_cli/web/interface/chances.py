"""The Odds screen's call: a game's chance."""

from dataclasses import replace
from functools import partial

import elevens
from elevens import Estimate, Odds
from elevens_cli.web.interface.naming import for_the_page
from elevens_cli.web.interface.request import SAMPLE_LIMITS, Reply, Request
from elevens_cli.web.page.table import rules_text, title_text
from elevens_cli.wording.moves import taken
from elevens_cli.wording.odds import chances
from elevens_cli.wording.odds.game import chance_lines

_FIRST_SAMPLE, _LARGEST_SAMPLE, _GROWTH = 100, 1_000_000, 4
_THINNING_WITH_PILES = 16
_QUICK, _SLOW = 0.6, 5  # seconds


def odds(request: Request) -> Reply:
    """A game's odds, from so many `deals` if they must be sampled.

    `next` is then a larger sample, unless this one was slow; `is_quick` says that the page may go
    on to it unasked. With `brief`, there is only the chance of perfect play.
    """
    rules, in_full = request.game(), not request.field("brief", bool, False)
    # With piles, to play a deal blind takes far longer than to decide it, so fewer are played.
    thinning = _THINNING_WITH_PILES if rules.has_piles else 1
    deals = request.number("deals", _LARGEST_SAMPLE, _FIRST_SAMPLE * thinning)
    sampled = partial(elevens.odds, rules, limits=SAMPLE_LIMITS, jobs=1, progress=request.progress)
    if in_full and rules.has_piles:
        played = sampled(deals=max(deals // thinning, 1), blind=True)
        found = replace(played, win=sampled(deals=deals).win)
    else:
        found = sampled(deals=deals, blind=in_full, distribution=in_full)
    is_sampled = isinstance(found.win, Estimate) or bool(found.distribution and not found.counted)
    can_grow = is_sampled and deals < _LARGEST_SAMPLE and request.seconds < _SLOW
    return _odds_view(found) | {
        "deals": deals if is_sampled else None,
        "next": min(_GROWTH * deals, _LARGEST_SAMPLE) if can_grow else None,
        "is_brief": not in_full,
        "is_quick": request.seconds < _QUICK or deals == _FIRST_SAMPLE,
    }


def _odds_view(found: Odds) -> Reply:
    players = chances.players(found)
    players_differ = len(set(players.values())) > 1
    return {
        "title": title_text(found.rules),
        "rules": rules_text(found.rules),
        "win": chance_view(found.win),
        "players": [
            {"name": name.capitalize(), **chance_view(chance)}
            for name, chance in players.items()
            if players_differ
        ],
        "distribution": sorted((found.distribution or {}).items()),
        "win_count": found.rules.removed_in_a_win,
        "counted": found.counted is not None,
        "verb": taken(found.rules),
        "notes": list(map(for_the_page, chance_lines(found))),
    }


def chance_view(chance: chances.Chance) -> Reply:
    """A chance as a figure and as words."""
    return {
        "value": float(chance),
        "text": chances.short(chance),
        "basis": chances.basis(chance),
        "one_in": chances.one_in(chance) if 0 < float(chance) < 0.5 else "",
        "interval": chance.interval if isinstance(chance, Estimate) else None,
    }
