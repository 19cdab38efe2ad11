"""Each screen's job, done to its end in a real browser. The library says what must be seen."""

import csv
import datetime
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import elevens

DATA = Path(__file__).parents[2] / "data"
HOSTILE = "<img src=x onerror=alert(1)>"
MIDDLE_OF = """(selector) => {
    const node = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
    node.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *selectors):
    """Tap or click, as the device would, and as fast as a practised player."""
    has_touch = page.viewport_size["width"] < 600
    for selector in selectors:
        middle = page.evaluate(MIDDLE_OF, selector)
        (page.touchscreen.tap if has_touch else page.mouse.click)(*middle)


def pick(page, slots):
    press(page, *(f'[data-slot="{slot}"]' for slot in slots))


def key_in(page, cards):
    press(page, *(f'[data-face="{card}"]' for card in cards))


def ranks(cards):
    return [str(card)[0] for card in cards]


def showing(page):
    places = page.locator(".layout .place >> visible=true")
    return places.evaluate_all("all => all.map(place => place.dataset.card)")


def layout(position):
    return [str(card or "") for card in position.layout]


def play(page, moves, made=0):
    for number, move in enumerate(moves, made + 1):
        pick(page, move.slots) if move.cards else press(page, ".turn")
        expect(page.locator(".play .heading").first).to_contain_text(f"· {number} move")


def open_deal(open_app, game, deal, size="phone"):
    page = open_app(f"play?game={game}&deal={deal}", size)
    expect(page.locator(".play .heading").first).to_contain_text(f"Deal {deal} · Shared")
    return page


def solve_typed(page, text):
    page.get_by_label("Type or paste").check()
    page.get_by_label("A deal number, or the cards").fill(text)
    button(page, "Solve").click()


def test_play_to_a_win_through_a_reload(open_app, size):
    page, start = open_app("play", size), elevens.deal(12)
    moves = elevens.solve(start).moves
    assert showing(page) == layout(start)
    pick(page, [0, 1])
    expect(page.locator(".message")).to_contain_text("is 15, not 11")
    page.keyboard.press("Escape")
    play(page, moves[:2])
    button(page, "Undo").click()
    expect(page.locator(".message")).to_contain_text("Took back")
    page.reload()
    button(page, "Redo").click()
    expect(page.locator(".message")).to_contain_text("again")
    now = elevens.deal(12, after=moves[:2])
    assert showing(page) == layout(now)
    button(page, "Hint").click()
    expect(page.locator(".message")).to_contain_text("Hint:")
    hinted = page.locator(".hinted").evaluate_all("all => all.map(c => Number(c.dataset.slot))")
    assert now.move_at(hinted)
    button(page, "Can I win?").click()
    expect(page.locator(".message")).to_contain_text("Yes, this can still be won")
    play(page, moves[2:], made=2)
    expect(page.locator(".banner")).to_contain_text("You won!In 24 moves")


def test_review_goes_back_to_the_losing_move(open_app):
    lost = elevens.review(14, "3C 8D 4S, 7C 8H, 6S 3S 6D", "fifteens")
    page = open_deal(open_app, "fifteens", 14, "desktop")
    play(page, lost.replay.moves)
    button(page, "Can I win?").click()
    expect(page.locator(".message")).to_contain_text("No, this cannot be won")
    button(page, "Review").click()
    expect(page.locator(".verdict")).to_have_text(f"Lost at move {lost.lost_at}")
    expect(page.locator(".captions .current")).to_contain_text("✓ marks")
    button(page, f"Retry move {lost.lost_at}").click()
    expect(page.locator(".message")).to_contain_text("Try another")
    assert showing(page) == layout(lost.replay.positions[lost.lost_at - 1])


def test_play_pyramid_to_a_win(open_app):
    solution = elevens.solve(next(elevens.find(1, "pyramid")).position, shortest=True)
    page = open_deal(open_app, "pyramid", solution.position.deal)
    assert showing(page) == layout(solution.position)
    expect(page.locator('[data-slot="0"]')).to_be_disabled()
    play(page, solution.moves)
    expect(page.locator(".banner")).to_contain_text("You won!")


def test_play_with_the_keyboard_alone(open_app):
    page = open_app("play", "desktop")
    page.keyboard.type("23")  # 10♠ A♦
    expect(page.locator(".message")).to_contain_text("Removed 10♠ A♦")
    page.locator('[data-slot="0"]').focus()
    for key in ("Space", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".message")).to_contain_text("Removed 5♥ 6♠")
    expect(page.locator('[data-slot="4"]')).to_be_focused()
    page.keyboard.type("uu")
    expect(page.locator(".play .heading").first).to_contain_text("0 moves")
    page.keyboard.press("n")
    expect(page.get_by_role("dialog", name="New deal")).to_be_visible()


def test_new_deals_and_their_links(open_app):
    page = open_app("play")
    play(page, elevens.solve(12).moves[:1])

    def deal(kind, label):
        button(page, "New deal").click()
        page.get_by_label("Game", exact=True).select_option("tens")
        page.get_by_label(kind).check()
        button(page, "Deal").click()
        heading = page.locator(".play .heading").first
        expect(heading).to_contain_text(label)
        return int(re.search(r"Deal (\d+)", heading.text_content())[1])

    assert elevens.grade(deal("Hard", "Hard"), "tens").grade == "hard"
    days = {datetime.date.today()}
    number = deal("Today’s deal", "Today’s deal")
    days.add(datetime.date.today())  # in case midnight has passed
    assert number in [
        next(elevens.find(1, "tens", first=int(f"{d:%Y%m%d}00000"))).deal for d in days
    ]
    button(page, "Share").click()
    link = page.get_by_label("Link to this deal").input_value()
    with page.expect_download() as saving:
        button(page, "Save the game as a file").click()
    assert elevens.deal(saving.value.path()) == elevens.deal(number, "tens")
    button(page, "Close").click()
    button(page, "New deal").click()
    button(page, "Resume the last game").click()
    expect(page.locator(".play .heading").first).to_contain_text("Deal 12 · 1 move")
    page.goto(link)
    expect(page.locator(".play .heading").first).to_contain_text("Shared")
    assert showing(page) == layout(elevens.deal(number, "tens"))


def test_solve_cards_that_are_tapped_in(open_app, size):
    page, cards = open_app("solve", size), ranks(elevens.deal(12).cards)
    key_in(page, cards[:10])
    button(page, "Solve").click()
    expect(page.locator(".solve .refusal")).to_contain_text("the other 42 cards")
    page.reload()
    page.wait_for_selector(".keypad")
    key_in(page, [*cards[10:13], "K"])
    button(page, "Erase").click()
    page.keyboard.type("".join(cards[13:]))
    button(page, "Solve").click()
    expect(page.locator(".outcome")).to_have_text("Winnable This line wins in 24 moves.")
    assert showing(page) == cards[:9]
    place = button(page, "Next").bounding_box()
    assert place["y"] + place["height"] <= page.viewport_size["height"]
    for _ in range(24):  # without moving the pointer
        page.mouse.click(place["x"] + 10, place["y"] + 10)
    expect(page.locator(".captions .current")).to_have_text("EndWon52 cards removed.")


def test_a_refusal_stands_beside_what_was_typed(open_app):
    page = open_app("solve")
    solve_typed(page, f"AS {HOSTILE}")
    field = page.get_by_label("A deal number, or the cards")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".solve .refusal")).to_contain_text("<img")
    expect(field).to_have_value(f"AS {HOSTILE}")
    solve_typed(page, "1")
    expect(page.locator(".verdict")).to_have_text("Not winnable")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Elevens, deal 1")


def test_a_file_of_many_deals_gives_a_table_and_a_csv(open_app, tmp_path):
    path = tmp_path / "deals.csv"
    with path.open("w", newline="") as file:
        rows = [
            [f"=A{n}{HOSTILE}", " ".join(map(str, elevens.deal(n).cards))] for n in range(1, 21)
        ]
        csv.writer(file).writerows([["id", "cards"], *rows, ["short", "AS 2S"]])
    page = open_app("solve", "desktop")
    page.get_by_label("Open a file").check()
    page.locator(".solve input[type=file]").set_input_files(path)
    expect(page.locator(".tile:visible")).to_have_text(
        ["2 Winnable", "18 Not winnable", "1 Not read"]
    )
    button(page, "2 Winnable").click()
    expect(page.locator("tbody td:first-child")).to_contain_text([f"A12{HOSTILE}", f"A13{HOSTILE}"])
    with page.expect_download() as saving:
        button(page, "Download CSV").click()
    elevens.batch(elevens.Text(path.read_bytes(), path.name), output=tmp_path / "wanted.csv")
    *read, unread = saving.value.path().read_text().splitlines()
    assert read == (tmp_path / "wanted.csv").read_text().splitlines()[:-1]
    assert unread.startswith("short,elevens,,,")


def test_long_work_can_be_cancelled(open_app):
    page = open_app("solve")
    page.get_by_label("Game", exact=True).select_option("fifteens")
    solve_typed(page, "1..100000")
    expect(page.locator(".solve .work")).to_contain_text("Solved")
    button(page, "Cancel").click()
    expect(page.locator(".warning")).to_contain_text("Cancelled: these are only the first")
    expect(page.locator("tbody tr")).not_to_have_count(0)


def test_real_cards_are_coached_to_the_end(open_app, size):
    page, table = open_app("coach", size), elevens.deal(12)
    key_in(page, ranks(table.layout))
    button(page, "Coach me").click()
    for number in range(24):
        expect(page.locator(".coaching .heading")).to_contain_text(f"· {number} move")
        if number == 3:
            page.reload()
            page.wait_for_selector(".keypad")
        marked = page.locator(".chosen").evaluate_all("a => a.map(c => Number(c.dataset.slot))")
        move = table.move_at(marked)
        if number == 1:  # not the advice, but a move of the player's own
            move = next(each for each in table.legal_moves() if each != move)
            pick(page, move.slots)
            expect(page.locator(".advice")).to_contain_text("Remove")
            expect(page.locator(".advice")).to_contain_text("Your own move.")
        if table.stock:
            keys = page.locator("[data-face]:not([aria-disabled])")
            assert {*keys.evaluate_all("a => a.map(k => k.dataset.face)")} == {*ranks(table.stock)}
            key_in(page, ranks(table.stock[: len(move.cards)]))
        else:
            button(page, "I have made that move").click()
        table = table.play(move)
    expect(page.locator(".advice")).to_contain_text("You won!")
    button(page, "Review").click()
    expect(page.locator(".outcome")).to_have_text("Won Won in 24 moves.")


def test_odds_and_a_class_report(open_app, size):
    page = open_app("odds", size)
    expect(page.locator(".figure")).to_have_text("10.6886%")
    assert "52 cards removed: 10.7%" in page.locator(".histogram").get_attribute("aria-label")
    page.get_by_label("Or type wins/games, or paste output").fill("107/1000")
    button(page, "Check").click()
    expect(page.locator(".verdict-cell")).to_have_text("Luck can explain it")
    logs = sorted((DATA / "lab").iterdir())
    page.locator(".odds input[type=file]").set_input_files([DATA / "class.csv", *logs])
    too_few = page.get_by_role("row").filter(has_text="student 2")
    expect(too_few).to_contain_text("Too few wins")
    faulty = {Path(game.source).name for game in elevens.check_logs(logs) if game.faults}
    reports = page.locator(".bad-log strong").all_text_contents()
    assert {report.partition(":")[0] for report in reports} == faulty != set()
    page.get_by_label("Game", exact=True).select_option("eighteens-strict")
    expect(page.locator(".figure")).to_have_text("0%")


def test_all_the_games_are_compared(open_app):
    page = open_app("odds")
    page.wait_for_selector(".histogram")
    games = len(elevens.game_names())
    button(page, f"Compare {games} games").click()
    rows = page.locator(".bars li")
    expect(rows).to_have_count(games)
    expect(rows.last).to_have_text(re.compile(r"Eighteens.*\D0%$"))
    button(page, "Nines").click()
    expect(page.locator(".figure")).to_contain_text("5.5")


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_every_screen_passes_axe(open_app, axe, size, scheme):
    page = open_app("play", size, color_scheme=scheme)
    page.keyboard.type("2")
    assert axe(page) == []
    button(page, "New deal").click()
    assert axe(page) == []
    button(page, "Close").click()
    page.get_by_role("link", name="Solve").click()
    page.wait_for_selector(".solve")
    key_in(page, "A5")
    assert axe(page) == []
    solve_typed(page, "12")
    page.wait_for_selector(".stepper")
    assert axe(page) == []
    page.get_by_role("link", name="Real cards").click()
    page.wait_for_selector(".coach")
    page.keyboard.type("at223344k")
    button(page, "Coach me").click()
    page.wait_for_selector(".advice")
    assert axe(page) == []
    page.get_by_role("link", name="Odds").click()
    page.wait_for_selector(".histogram")
    page.get_by_label("Or type wins/games, or paste output").fill("107/1000")
    button(page, "Check").click()
    page.wait_for_selector(".verdict-cell")
    assert axe(page) == []


def test_the_first_screen_is_usable_while_the_engine_loads(browser, served):
    engine = """
        export const ready = new Promise((resolve) => { window.finishLoading = resolve; });
        export const progress = (listener) => listener(0.4, "Loading the solver");
        export const call = (request) => ready
          .then(() => fetch("call", { method: "POST", body: JSON.stringify(request) }))
          .then((response) => response.json());"""
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/engine.js", lambda r: r.fulfill(body=engine, content_type="text/javascript"))
        page.goto(served)
        page.wait_for_selector(".place")
        pick(page, [1, 2])
        expect(page.locator("#loading")).to_have_text("Loading the solver")
        expect(page.locator(".chosen")).to_have_count(2)
        page.evaluate("finishLoading()")
        expect(page.locator(".message")).to_contain_text("Removed 10♠ A♦", timeout=60_000)
        expect(page.locator("#loading")).to_be_hidden()
