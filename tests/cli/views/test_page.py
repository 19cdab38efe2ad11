"""The pages, in a real browser."""

import os

import pytest
from tools.browser import MISSING, find_browser, open_browser

from elevens.inputs.options import GameChoice
from elevens.inputs.start import read_start
from elevens.rules.catalog import game
from elevens.search.engine import solve
from elevens.search.results import Solution
from elevens_cli.views.page import review_page, solution_page

HOSTILE = "</title></script><img src=x onerror=\"document.title='x'\"><!-- $data &amp; '"
RANKS = ["", "ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@pytest.fixture(scope="module")
def browser():
    if not (path := find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    with open_browser(path) as opened:
        yield opened


@pytest.fixture
def visit(browser, tmp_path):
    """Open HTML as a file, and see afterwards that it fetched nothing and raised nothing."""
    pages, events = [], []
    file = tmp_path / "page.html"

    def load(html, width=1100, **settings):
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 740}, **settings)
        pages.append(page)
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", events.append)
        page.on("console", events.append)
        page.goto(file.as_uri())
        return page

    yield load
    for page in pages:
        page.close()
    assert events == [file.as_uri()] * len(pages)


def dealt(number, name="elevens", slots=None):
    return read_start(str(number), GameChoice(name, slots)).position


def solved(start, **options):
    return solution_page(start, solve(start), **options)


def spoken(card):
    return f"{RANKS[card.rank]} of {SUITS[card.suit]}" if card else "empty"


def test_steps_to_the_last_move_with_a_hostile_id_and_name(visit, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(game("elevens").source.replace('"Elevens"', '"<b>Mine</b> & $title"', 1))
    position = dealt(12, str(path))
    moves = solve(position).moves
    page = visit(solved(position, deal=HOSTILE))
    assert page.text_content("h1") == f"<b>Mine</b> & $title, deal {HOSTILE}"
    assert page.title().endswith(HOSTILE)
    assert page.locator("img, header b, footer b").count() == 0
    for number, move in enumerate(moves, 1):
        seen = page.evaluate(
            """() => ["#count", "#stock-count", "#layout .spoken", ".chosen .label"].map(
                (query) => [...document.querySelectorAll(query)].map((node) => node.textContent))"""
        )
        assert seen == [
            [f"Move {number} of 24"],
            [str(len(position.stock))],
            [
                f"Slot {slot + 1}: {spoken(card)}" + ", to remove" * (slot in move.slots)
                for slot, card in enumerate(position.layout)
            ],
            [str(slot + 1) for slot in move.slots],
        ]
        page.keyboard.press("ArrowRight") if number % 6 else page.click("#next")
        position = position.play(move)
    assert "Won 52 cards removed" in page.text_content("#caption")
    assert page.locator("#layout svg").count() == 0


def test_every_way_to_step_stops_at_the_ends(visit):
    page = visit(solved(dealt(12)))
    for action, count in [
        ("ArrowLeft", "Move 1 of 24"),
        ("End", "End"),
        ("ArrowRight", "End"),
        ("#back", "Move 24 of 24"),
        ("ArrowLeft", "Move 23 of 24"),
        ("Home", "Move 1 of 24"),
        ("#last", "End"),
        ("#first", "Move 1 of 24"),
        ("#moves li:nth-child(5) button", "Move 5 of 24"),
    ]:
        (page.click if action[0] == "#" else page.keyboard.press)(action)
        assert page.text_content("#count") == count, action


def test_cards_have_as_many_pips_as_their_rank(visit):
    start = dealt(1, slots=52)
    page = visit(solved(start))
    stamps = page.eval_on_selector_all("#layout svg", "all => all.map(c => c.children.length)")
    # Each has an index and a corner suit; a court card has a frame, a crown and one pip.
    assert stamps == [2 + (card.rank if card.rank <= 10 else 3) for card in start.layout]


def test_a_screen_reader_hears_the_move_and_the_cards(visit):
    start = dealt(12)
    page = visit(solved(start))
    status = page.get_by_role("status").aria_snapshot()
    assert all(spoken(card) in status for card in solve(start).moves[0].cards)
    layout = page.get_by_role("list", name="Layout").aria_snapshot()
    assert all(spoken(card) in layout for card in start.layout)
    assert page.get_by_role("button", name="Back", exact=True).is_disabled()


def test_a_review_marks_the_losing_and_the_illegal_move(visit):
    start = dealt(1, "fifteens")
    moves = solve(start).moves[:3]
    html = review_page(
        start, moves, lost_at=2, instead=moves[1], illegal="<i>9C</i>", notes={2: HOSTILE}
    )
    page = visit(html)
    assert page.text_content("#verdict") == "Lost at move 2"
    assert page.locator("#moves .losing .number").all_text_contents() == ["2"]
    page.get_by_role("button", name="Go to the losing move").click()
    assert f"Losing move {HOSTILE}" in page.text_content("#caption")
    assert page.locator(".losing .instead").count() == len(moves[1].slots)
    page.keyboard.press("End")
    assert "Move 4 is illegal <i>9C</i>" in page.text_content("#caption")


def test_piles_and_parked_cards_show(visit):
    page = visit(solved(dealt(12, "cover-up")))
    page.keyboard.press("ArrowRight")
    assert page.locator(".pile").count() == 2
    start = dealt(4, "pysol-elevens")
    moves = solve(start).moves
    first = next(number for number, move in enumerate(moves) if move.parks)
    page = visit(solved(start))
    page.locator("#moves button").nth(first + 1).click()
    parked = page.locator("#reserve .spoken").all_text_contents()
    assert parked == [spoken(moves[first].cards[0]), "empty"]


@pytest.mark.parametrize(("name", "slots"), [("eighteens", None), ("fifteens", 52)])
def test_fits_a_phone(visit, name, slots):
    page = visit(solved(dealt(1, name, slots), deal="x" * 200, line=True), width=320)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    boxes = page.eval_on_selector_all("#layout svg", "a => a.map(c => c.getBoundingClientRect())")
    assert all(box["width"] >= 40 and 0 <= box["left"] < box["right"] <= 320 for box in boxes)


def test_the_moves_show_without_the_script(visit):
    page = visit(solved(dealt(12)), java_script_enabled=False)
    assert page.locator("#moves li:visible").count() == 24 + 1


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        (Solution(None, None, (), 1), "Undecided"),
        (Solution(False, None, (), 1), "another may remove more"),
        (Solution(False, 0, (), 1), "no line removes more"),
    ],
)
def test_claims_no_more_than_the_search_proved(solution, words):
    assert words in solution_page(dealt(12), solution)


def test_an_id_from_a_badly_encoded_name_can_be_written():
    assert b"deal a b" in solved(dealt(12), deal="a\udcffb").encode()
