"""Random rule files over small decks, small enough for the reference solver."""

from hypothesis import assume
from hypothesis import strategies as st

from elevens import RulesError
from samples import rules_from


def _words(ranks):
    return '"' + " ".join(map(str, ranks)) + '"'


@st.composite
def _part(draw, ranks):
    some = draw(st.just(ranks) | st.lists(st.sampled_from(ranks), min_size=1, unique=True))
    cards = draw(st.lists(st.sampled_from(some), min_size=1, max_size=3))
    among = f"ranks = {_words(some)}"
    different = ["different_ranks = true"] * (len(set(cards)) == len(cards) and draw(st.booleans()))
    count = draw(st.sampled_from([len(cards), f'"{len(cards)}+"', f'"1-{len(cards)}"']))
    return draw(
        st.sampled_from(
            [
                [f"sum = {sum(cards)}", f"count = {count}", among, *different],
                [f"sum = {sum(cards)}", f"count = {count}", among],
                [f"exactly = {_words(cards)}"],
                [f"of_a_kind = {len(cards) + 1}", among],
                [f"count = {len(cards)}", among, *different],
            ]
        )
    )


@st.composite
def _group(draw, ranks, may_park):
    parts = draw(st.lists(_part(ranks), min_size=1, max_size=2))
    lines = ["[[groups]]", "parts = [" + ", ".join("{" + ", ".join(p) + "}" for p in parts) + "]"]
    lines += ["same_suit = true"] * (draw(st.integers(0, 5)) == 5)
    return "\n".join(lines + ["park = true"] * (may_park and draw(st.booleans())))


@st.composite
def small_rules(draw):
    """Rules of every form, goal and feature, with a deck of at most 24 cards."""
    decks = draw(st.sampled_from([1, 1, 2]))
    ranks = draw(st.lists(st.integers(1, 7), min_size=2, max_size=6 // decks, unique=True))
    feature = draw(st.sampled_from(["", "", "", "cover", "leave", "park"]))
    lines = [f"slots = {draw(st.integers(2, 8))}", f"decks = {decks}", f"ranks = {_words(ranks)}"]
    if feature == "cover":
        lines.append("cover = true")
    if feature == "leave":
        lines.append(f"leave = {_words([ranks.pop()])}")
    lines += draw(st.lists(_group(ranks, feature == "park"), min_size=1, max_size=3))
    try:
        rules = rules_from("\n".join(lines))
    except RulesError:
        assume(False)
    assume(len(rules.groups) + len(rules.reserves) < 150)
    return rules


def like_fifteens(chance):
    """Low cards leave in sums, and kings crowd the layout."""
    top, total = chance.choice([(3, 6), (3, 4), (4, 5), (4, 8), (4, 10)])
    return rules_from(f"""
        slots = {chance.randint(5, 7)}
        ranks = "A-{top} K"
        groups = [
            {{ sum = {total}, count = "{chance.choice("12")}+", ranks = "A-{top}" }},
            {{ of_a_kind = {chance.choice([2, 4, 4])}, ranks = "K" }},
        ]
    """)


def like_eighteens(chance):
    """A king takes two along, and an ace may also leave alone."""
    top, total = chance.choice([(3, 4), (3, 5), (3, 5), (4, 5), (4, 6)])
    pair = f'{{ count = 2, ranks = "A-{top}", sum = {total} }}'
    return rules_from(f"""
        slots = {chance.randint(4, 8)}
        ranks = "A-{top} K"
        groups = [{{ parts = [{{ count = 1, ranks = "K" }}, {pair}] }}, {{ exactly = "A" }}]
    """)
