"""The library's messages, in the words of the screen that shows them."""

import re

from elevens.basics.english import one_line
from elevens.basics.naming import Naming

# Stands for an argument that the screen has no control for. Advice that needs one is no help.
_NO_CONTROL = "\ue000"
_EVERYWHERE = {
    "game": "the Game menu",
    "slots": "“Slots” under Rules",
    "decks": "“Decks” under Rules",
    "observed": "the counts",
}
_SOLVE = {
    "column": "“Column of the deals”",
    "cards": "“Cards as numbers”",
    "top": "“Card dealt first”",
    "goal": "“Goal”",
    **{part: f"a line “{part.title()}:”" for part in ("stock", "waste", "reserve", "redeals")},
}
_BY_CALL = {
    "solve": _SOLVE,
    "batch": _SOLVE,
    "coach": {
        "removed": "“Cards already gone”",
        "reserve": "“Reserve”",
        "waste": "“Waste’s top”",
        "stock_size": "“Cards in the stock”",
        "waste_size": "“Cards in the waste”",
        "redeals": "“Redeals left”",
    },
}
_SCREENS = {
    "solve": "the Solve screen",
    "batch": "the Solve screen",
    "hint": "the Real cards screen",
    "coach": "the Real cards screen",
    "odds": "the Odds screen",
    "check": "“Check a class” under Odds",
    "game_names": "the Game menu",
}


class PageNaming(Naming):
    """Names an argument by the label of its control, on the screen that makes this call."""

    def __init__(self, call: str) -> None:
        self._labels = _EVERYWHERE | _BY_CALL.get(call, {})

    def argument(self, name: str, value: object) -> str:
        label = self._labels.get(name, _NO_CONTROL)
        if value in (None, "N", "SCHEME"):  # which stand for any value
            return label
        return f"{value or 'nothing'} in {label}"

    def function(self, name: str) -> str:
        return _SCREENS.get(name, _NO_CONTROL)


def for_the_page(message: object) -> str:
    """A message on one line, without any advice that the screen gives no way to follow."""
    first, *advice = re.split(r"(?=; )", str(message))
    kept = [first.replace(_NO_CONTROL, "that"), *(a for a in advice if _NO_CONTROL not in a)]
    return one_line("".join(kept))
