from elevens.rules.model import Rules
from elevens.search._search import Searcher

def decide_rows(
    searcher: Searcher, rows: bytes, rules: Rules, wants_most: bool
) -> tuple[bytes, bytes | None, int, int, int]: ...
def decide_numbers(
    searcher: Searcher, first: int, count: int, rules: Rules, wants_most: bool, form: str
) -> tuple[bytes, bytes | None, int, int, int]: ...
