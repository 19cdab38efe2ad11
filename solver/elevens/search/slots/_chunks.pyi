from elevens.rules.model import Rules
from elevens.search.slots._search import Searcher
from elevens.search.slots.ways import Ways

def decide_deals(
    searcher: Searcher, deals: int | bytes, count: int, rules: Rules, wants_most: bool, ways: Ways
) -> tuple[bytes, bytes | None, int, int, int]: ...
