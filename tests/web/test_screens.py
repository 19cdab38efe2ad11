"""Each screen's job, done to its end in a real browser. The library says what must be seen."""

import csv
import datetime
import re
import shutil

import pytest
from playwright.sync_api import expect

import elevens
from driving import (
    DATA,
    begin_coaching,
    button,
    choose_game,
    heading,
    key_in,
    layout,
    marked,
    pick,
    play,
    press,
    ranks,
    reload,
    settle,
    showing,
    solve_typed,
    tour,
    visit,
)

HOSTILE = "<img src=x onerror=alert(1)>"
# The things that a screen must show together, and whether each is whole, in sight and on top.
OUT_OF_REACH = """() => {
    scrollTo(0, 0);
    const tabs = document.querySelector("nav").getBoundingClientRect();
    const floor = tabs.top > innerHeight / 2 ? tabs.top : innerHeight;
    const wanted = ".place:not(.gone), .key, .message, .advice, .go > *, .turn,"
        + " .controls .button, .current .saying, .last-questions select";
    return [...document.querySelectorAll(wanted)].filter((node) => {
        if (!node.checkVisibility({ visibilityProperty: true })) return false;
        const { x, y, right, bottom, width, height } = node.getBoundingClientRect();
        const isCard = node.matches(".place");
        const hit = document.elementFromPoint(x + width / 2, y + height / (isCard ? 4 : 2));
        const isOnTop = node.contains(hit) || node.matches(".idle .key, .tops div.place");
        const isCut = x < 0 || y < 0 || right > innerWidth || bottom > floor + 1;
        return isCut || !isOnTop || (isCard && width < 23.5);
    }).map((node) => node.textContent);
}"""


def open_deal(open_app, game, deal, size="phone"):
    page = open_app(f"play?game={game}&deal={deal}", size)
    expect(heading(page)).to_contain_text(f"Deal {deal} · Shared")
    return page


def test_play_to_a_win_through_a_reload(open_app):
    page, start = open_app("play"), elevens.deal(12)
    moves = elevens.solve(start).moves
    assert showing(page) == layout(start)
    pick(page, [0, 1])
    expect(page.locator(".message")).to_contain_text("is 15, not 11")
    page.keyboard.press("Escape")
    play(page, moves[:2])
    button(page, "Undo").click()
    expect(page.locator(".message")).to_contain_text("Took back")
    reload(page)
    button(page, "Redo").click()
    expect(page.locator(".message")).to_contain_text("again")
    now = elevens.deal(12, after=moves[:2])
    assert showing(page) == layout(now)
    button(page, "Hint").click()
    expect(page.locator(".message")).to_contain_text("Hint:")
    hinted = marked(page, "hinted")
    assert now.move_at(hinted)
    button(page, "Can I win?").click()
    expect(page.locator(".message")).to_contain_text("Yes, this can still be won")
    play(page, moves[2:], made=2)
    expect(page.locator(".banner")).to_contain_text("You won!In 24 moves")


def test_after_a_retry_the_hint_wins_and_says_that_it_looked(open_app):
    """In this deal the usual hints lose, at the fifth move."""
    lost = elevens.review(9, "AS 5D 9H, 3D 4D 8C, 6S 9C, 5C AC 9S, 4C 3S 8H", "fifteens")
    page = open_deal(open_app, "fifteens", 9, "desktop")
    play(page, lost.replay.moves)
    button(page, "Review").click()
    expect(page.locator(".verdict")).to_have_text("Lost at move 5")
    expect(page.locator(".captions .current")).to_contain_text("✓ marks")
    button(page, "Retry move 5").click()
    expect(page.locator(".message")).to_contain_text("Try another")
    before = lost.replay.positions[4]
    assert showing(page) == layout(before)
    button(page, "Hint").click()
    expect(page.locator(".message")).to_contain_text("looked at the stock")
    assert elevens.solve(before.play(before.move_at(marked(page, "hinted")))).winnable


def test_play_pyramid_to_a_win(open_app):
    solution = elevens.solve(next(elevens.find(1, "pyramid")).position, shortest=True)
    page = open_deal(open_app, "pyramid", solution.position.deal)
    assert showing(page) == layout(solution.position)
    expect(page.locator('[data-slot="0"]')).to_be_disabled()
    play(page, solution.moves)
    expect(page.locator(".banner")).to_contain_text("You won!")


def test_a_hint_to_draw_marks_what_to_tap(open_app):
    starts = (elevens.deal(number, "pyramid") for number in range(1, 500))
    only_draw = next(start for start in starts if len(start.legal_moves()) == 1)
    page = open_deal(open_app, "pyramid", only_draw.deal)
    button(page, "Hint").click()
    expect(page.locator(".hinted")).to_have_text("Draw")
    press(page, ".hinted")
    expect(page.locator(".message")).to_contain_text(f"Drew {only_draw.stock[0].symbol}")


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
    expect(heading(page)).to_contain_text("0 moves")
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
        expect(heading(page)).to_contain_text(label)
        return int(re.search(r"Deal (\d+)", heading(page).text_content())[1])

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
    page.get_by_role("link", name="Elevens · Deal 12 · 1 move").click()
    expect(heading(page)).to_contain_text("Deal 12 · 1 move")
    page.goto(link)
    expect(heading(page)).to_contain_text(f"Deal {number}")
    assert showing(page) == layout(elevens.deal(number, "tens"))


def test_only_deals_that_can_be_found_are_offered(open_app):
    page = open_app("play")
    button(page, "New deal").click()
    kinds = page.get_by_role("radiogroup", name="Kind of deal").locator("label")
    choose_game(page, "eighteens-strict")
    expect(kinds).to_have_text(["Any deal"])
    choose_game(page, "elevens", slots=30)  # with so many, there is never a close call
    expect(kinds).to_have_text(["Winnable", "Any deal", "Today’s deal", "Easy"])
    choose_game(page, "suit-elevens")  # of which one deal in millions is easy
    page.get_by_label("Easy").check()
    button(page, "Deal").click()
    expect(heading(page)).to_contain_text("Easy")
    number = int(re.search(r"Deal (\d+)", heading(page).text_content())[1])
    assert elevens.grade(number, "suit-elevens").grade == "easy"


def test_a_save_opens_as_its_own_game(open_app, tmp_path):
    saved = elevens.play(1, "pyramid", after="draw")
    saved.save(tmp_path / "game.json")
    page = open_deal(open_app, "fifteens", 8)
    button(page, "New deal").click()
    page.locator("dialog input[type=file]").set_input_files(tmp_path / "game.json")
    expect(heading(page)).to_contain_text("PyramidDeal 1 · 1 move")
    assert showing(page) == layout(saved.position)


def test_own_rules_can_be_set_anywhere_and_travel_in_links(open_app):
    page = open_app("odds")
    choose_game(page, "elevens", slots=8)
    chance = float(elevens.odds(elevens.game("elevens", slots=8)).win)
    expect(page.locator(".figure")).to_have_text(f"{chance:.4%}")
    stranger = open_app(page.url.partition("#")[2])
    expect(stranger.locator(".figure")).to_have_text(f"{chance:.4%}")

    visit(page, "play", ".play")
    button(page, "New deal").click()
    choose_game(page, "pyramid", draw=3, redeals="any")
    page.get_by_label("Or a deal of your own").fill("5")
    button(page, "Deal").click()
    expect(heading(page)).to_contain_text("house rules")
    button(page, "Share").click()
    link = page.get_by_label("Link to this deal").input_value()
    assert link.endswith("#play?game=pyramid&draw=3&redeals=any&deal=5")
    stranger.goto(link)
    button(stranger, "Draw").click()
    third = elevens.deal(5, "pyramid").stock[2]
    expect(stranger.locator(".tops .place").last).to_have_attribute("data-card", str(third))

    visit(page, "coach", ".coach")
    choose_game(page, "elevens", slots=4, decks=2)
    begin_coaching(page, "5556")
    expect(page.locator(".stock")).to_have_text("Stock 100")


def test_solve_cards_that_are_tapped_in(open_app):
    page, cards = open_app("solve"), ranks(elevens.deal(12).cards)
    key_in(page, cards[:10])
    button(page, "Solve").click()
    expect(page.locator(".fit > .entry .refusal")).to_contain_text("the other 42 cards")
    reload(page)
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


def test_entry_forgives(open_app):
    page = open_app("solve", "desktop")
    menu = page.get_by_label("Game", exact=True)
    menu.focus()
    page.keyboard.type("t2345")  # T would choose Tens
    expect(menu).to_have_value("elevens")

    def entered():
        return "".join(showing(page))

    for slot, tool, keys, cards in [
        (1, "Insert", "a", "TA2345"),
        (3, "Delete", "6", "TA2456"),
        (0, None, "k", "KA2456"),
    ]:
        pick(page, [slot])
        if tool:
            button(page, tool).click()
        page.keyboard.type(keys)
        assert entered() == cards
    button(page, "Clear").click()
    assert entered() == ""
    reload(page)
    button(page, "Undo").click()
    assert entered() == "KA2456"


def test_pyramid_in_mid_game_is_tapped_in(open_app):
    """With the stock drawn, the queen lies under the 4, and only a redeal frees it for the ace."""
    page = open_app("solve?game=pyramid")
    page.get_by_label("Mid-game").check()
    page.keyboard.type("a" + "-" * 27)
    page.get_by_role("button", name="Waste 1: empty").click()
    page.keyboard.type("4q9")
    button(page, "Solve").click()
    expect(page.locator(".entry .refusal")).to_contain_text("how many redeals")
    for left, verdict in [("0", "Not winnable"), ("1", "Winnable")]:
        page.get_by_label("Redeals left").select_option(left)
        button(page, "Solve").click()
        expect(page.locator(".verdict")).to_have_text(verdict)
        page.go_back()


def test_a_lost_pyramid_shows_why_and_has_other_goals(open_app):
    page = open_app("solution?game=pyramid&deal=2", "desktop")
    expect(page.locator(".verdict")).to_have_text("Not winnable")
    start = elevens.deal(2, "pyramid")
    stuck = {start.layout[slot] for slot in marked(page, "blocking")}
    assert stuck == set(elevens.solve(start).blocking) != set()
    page.get_by_label("Goal").select_option("score")
    expect(page.locator(".outcome")).to_contain_text(str(elevens.solve(start, goal="score").score))
    page.get_by_label("Goal").select_option("7")
    sevens = elevens.solve(start, goal=7).most_of_rank
    expect(page.locator(".outcome")).to_contain_text(re.compile(rf"\b{sevens}\b.*(7|seven)"))


def test_a_solution_explains_draws_redeals_and_piles(open_app):
    page = open_app("solution?game=pyramid&layout=A&stock=&waste=4+Q+9&left=1")
    expect(page.locator(".captions .current")).to_contain_text("turn the waste over")
    button(page, "Next").click()
    expect(page.locator(".captions .current")).to_contain_text("from the stock onto the waste")
    button(page, "Edit deal").click()  # of a link, so it comes typed in
    button(page, "Solve").click()
    expect(page.locator(".captions .current")).to_contain_text("turn the waste over")
    visit(page, "solution?game=cover-up&deal=12", ".stepper")
    first, second = (card.symbol for card in elevens.deal(12, "cover-up").stock[:2])
    expect(page.locator(".captions .current")).to_contain_text(f"Deal {first} {second}")
    expect(page.locator(".findings")).to_contain_text("cards that lie under")


def test_a_refusal_stands_beside_what_was_typed(open_app):
    page = open_app("solve")
    solve_typed(page, f"AS {HOSTILE}")
    field = page.get_by_label("A deal number, or the cards")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".panel .refusal")).to_contain_text("<img")
    expect(field).to_have_value(f"AS {HOSTILE}")
    solve_typed(page, " ".join(map(str, elevens.deal(1).cards * 2)))
    expect(page.locator(".panel .refusal")).to_contain_text("“Decks” under Rules")
    solve_typed(page, "1")
    expect(page.locator(".verdict")).to_have_text("Not winnable")
    reload(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Elevens, deal 1")


def test_a_file_of_many_deals_gives_a_table_and_a_csv(open_app, tmp_path):
    path = tmp_path / "deals.csv"
    with path.open("w", newline="") as file:
        rows = [
            [f"=A{n}{HOSTILE}", " ".join(map(str, elevens.deal(n).cards))] for n in range(1, 21)
        ]
        csv.writer(file).writerows([["id", "cards"], *[["short", "AS 2S"]] * 25, *rows])
    page = open_app("solve", "desktop")
    page.get_by_label("File", exact=True).check()
    page.locator(".solve input[type=file]").set_input_files(path)
    expect(page.locator(".tile:visible")).to_have_text(
        ["2 Winnable", "18 Not winnable", "25 Not read"]
    )
    expect(page.locator(".warning:visible").first).to_contain_text("2 cards where a deal has 52")
    button(page, "2 Winnable").click()
    expect(page.locator("tbody td:first-child")).to_contain_text([f"A12{HOSTILE}", f"A13{HOSTILE}"])
    with page.expect_download() as saving:
        button(page, "Download CSV").click()
    elevens.batch(elevens.Text(path.read_bytes(), path.name), output=tmp_path / "wanted.csv")
    lines = saving.value.path().read_text().splitlines()
    assert lines[26:] == (tmp_path / "wanted.csv").read_text().splitlines()[26:] != []
    assert lines[1].startswith("short,elevens,,,")


def test_a_table_of_several_games_names_that_of_each_row(open_app):
    page = open_app("solve", "desktop")
    solve_typed(page, "game,seed\ntens,1\ngiza,2")
    expect(page.get_by_role("heading", level=1)).to_have_text("Several games, 2 deals")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["tens", "giza"])


def test_many_deals_go_on_after_a_pause_a_failure_or_a_reload(open_app, on_the_server):
    page = open_app("solve?game=pyramid")
    solve_typed(page, "1..100000")
    title = page.get_by_role("heading", level=1)

    def solved():
        return int(re.sub(r"\D", "", title.text_content()))

    expect(page.locator(".work:visible")).to_contain_text("Solved")
    button(page, "Cancel").click()
    expect(page.locator(".partial")).to_contain_text("only the first")
    paused = solved()
    page.route("**/call", lambda route: route.abort())
    reload(page, ".partial button")
    assert solved() >= paused > 0
    paused = solved()
    button(page, "Go on").click()
    expect(page.locator(".batch")).to_contain_text("The solver does not answer")
    assert solved() == paused
    page.unroute("**/call")
    reload(page, "tbody tr")
    expect(title).not_to_contain_text(f" {paused:,} deals")


def test_real_cards_are_coached_to_the_end(open_app):
    page, table = open_app("coach"), elevens.deal(12)
    key_in(page, ranks(table.layout))
    button(page, "Coach me").click()
    page.wait_for_selector(".advice")
    while table.stock:
        settle(page)
        move = table.move_at(marked(page, "chosen"))
        if len(table.stock) == 41:  # not the advice, but a move of the player's own
            move = next(each for each in table.legal_moves() if each != move)
            pick(page, move.slots)
            expect(page.locator(".advice")).to_contain_text("Your own move.")
        assert keys_that_work(page) == {*ranks(table.stock)}
        key_in(page, ranks(table.stock[: len(move.cards)]))
        table = table.play(move)
    settle(page)
    while "You won!" not in page.inner_text(".advice"):
        page.get_by_role("button", name="I have made").click()
        settle(page)
    button(page, "Review").click()
    expect(page.locator(".outcome")).to_have_text("Won Won in 24 moves.")


def keys_that_work(page):
    keys = page.locator("[data-face]:not([aria-disabled])")
    return {*keys.evaluate_all("all => all.map(key => key.dataset.face)")}


@pytest.mark.parametrize("played", [0, 14], ids=["start", "midway"])
def test_pyramid_is_coached_from_the_start_or_from_what_is_in_sight(open_app, played):
    table = elevens.solve(1, "pyramid").position
    for move in elevens.solve(table).moves[:played]:
        table = table.play(move)
    page = open_app("coach?game=pyramid")
    if played:
        page.get_by_label("Mid-game").check()
    page.keyboard.type(
        "".join(ranks(card or "-" for card in [*table.layout, table.stock[0], *table.waste[:1]]))
    )
    if played:
        button(page, "Coach me").click()
        expect(page.locator(".entry .refusal")).to_contain_text("“Cards in the stock”")
        page.get_by_label("Cards in the stock").select_option(str(len(table.stock)))
        page.get_by_label("Cards in the waste").select_option(str(len(table.waste)))
        page.get_by_label("Redeals left").select_option("2")
    begin_coaching(page, "")
    for _ in range(6):
        for move in page.evaluate(PLAN):
            table = table.play(move["turn"] or table.move_at(move["slots"]))
        while question := re.search("on the (stock|waste)|No new", page.inner_text(".prompt")):
            if question[1]:
                key_in(page, ranks(getattr(table, question[1])[:1]))
            else:
                page.get_by_role("button", name="I have made").click()
            if page.get_attribute("main section", "aria-busy") == "true":
                break
        settle(page)
        in_sight = [*table.layout, *(table.stock[:1] or [None]), *(table.waste[:1] or [None])]
        cards = page.eval_on_selector_all(".place", "all => all.map(place => place.dataset.card)")
        assert cards == [str(card or "")[:1] for card in in_sight]


# The moves that the screen advises, of which it marks only the cards.
PLAN = """async () => {
    const { keptAs } = await import("./state/kept.js");
    return keptAs("coach", location.hash.split("id=")[1]).state.view.plan;
}"""


def test_slips_in_a_pyramid_in_mid_game_are_seen_and_mended_on_one_screen(open_app):
    """Deal 7 after 20 moves of its solution, with an ace left out and the stock miscounted."""
    page = open_app("coach?game=pyramid", "short")
    page.keyboard.type("8296k429a")
    button(page, "Coach me").click()
    expect(page.locator(".entry .refusal")).to_contain_text("choose Mid-game")
    page.get_by_label("Mid-game").check()
    page.keyboard.type("-q-89----53------q-89")
    for label, count in [("in the stock", "8"), ("in the waste", "9"), ("Redeals left", "2")]:
        expect(page.get_by_label(label)).to_be_in_viewport(ratio=1)
        page.get_by_label(label).select_option(count)
    button(page, "Coach me").click()
    expect(page.locator(".entry .refusal")).to_contain_text("slot 10 is empty")
    gap = page.locator(".gap .label", has_text="10")
    expect(gap).to_be_in_viewport(ratio=1)
    pick(page, [9])
    button(page, "Insert").click()
    key_in(page, "A")
    begin_coaching(page, "")
    expect(page.locator(".tops .label")).to_have_text(["Stock 8", "Waste 9"])
    button(page, "Draw").click()
    key_in(page, "5")
    settle(page)
    button(page, "Fix a card").click()
    page.get_by_label("Stock size at first").select_option("7")
    button(page, "Apply").click()
    expect(page.locator(".tops .label")).to_have_text(["Stock 6", "Waste 10"])


def test_a_lost_game_with_real_cards_ends_though_cards_can_be_drawn(open_app):
    """The queen lies under the only ace that is left."""
    page = open_app("coach?game=pyramid")
    page.get_by_label("Mid-game").check()
    page.keyboard.type("qa" + "-" * 26 + "5-")
    for label, count in [("in the stock", "2"), ("in the waste", "0"), ("Redeals left", "0")]:
        page.get_by_label(label).select_option(count)
    begin_coaching(page, "")
    while "the game is lost" not in page.inner_text(".advice"):
        if page.locator(".keypad.idle").count():
            page.get_by_role("button", name="I have made").click()
        else:
            key_in(page, "8")
        settle(page)
    expect(page.locator(".saying")).to_have_text("No more cards can go: the game is lost.")
    expect(page.locator(".prompt")).to_be_empty()


def test_solve_sends_a_player_who_cannot_see_the_stock_to_real_cards(open_app):
    page = open_app("solve?game=pyramid")
    page.get_by_label("Mid-game").check()
    page.keyboard.type("8296k429aa-q-89----53------q8")
    page.get_by_label("Redeals left").select_option("2")
    button(page, "Solve").click()
    expect(page.locator(".entry .refusal")).to_contain_text("use Real cards")


def test_real_cards_forgive(open_app):
    page = open_app("coach")
    begin_coaching(page, "at56kk334")
    pick(page, [0, 1])
    expect(page.locator(".advice")).to_contain_text("Your own move.")
    page.keyboard.type("kk")
    settle(page)
    assert "K" not in keys_that_work(page)
    button(page, "Undo").click()  # of the first move
    settle(page)
    assert "K" in keys_that_work(page)

    pick(page, [2, 3])
    expect(page.locator(".advice")).to_contain_text("Your own move.")
    page.keyboard.type("9j")
    settle(page)
    button(page, "Erase").click()
    settle(page)
    expect(page.locator(".prompt")).to_have_text("What came up in slot 4?")
    page.keyboard.type("777")  # the last two come before the next advice has been seen
    settle(page)
    assert "".join(showing(page)) == "AT97KK334"
    expect(heading(page)).to_contain_text("1 move")

    # The 9 was really an 8, and a 3 of the layout a 2. But the 5 cannot have been another card.
    button(page, "Fix a card").click()
    page.get_by_role("group", name="Slot").get_by_role("button", name="Slot 3: 5").click()
    page.keyboard.type("q")
    button(page, "Apply").click()
    expect(page.locator(".entry .refusal")).to_contain_text("move 1 was not legal")
    button(page, "Undo").click()
    for slot, card in [(2, "8"), (6, "2")]:
        pick(page, [slot])
        key_in(page, card)
    button(page, "Apply").click()
    expect(heading(page)).to_contain_text("1 move")
    assert "".join(showing(page)) == "AT87KK234"


def test_odds_are_one_figure_and_a_part_is_called_so(open_app, on_the_server):
    page, held = open_app("odds"), []
    assert "52 cards removed: 10.7%" in page.get_attribute(".histogram", "aria-label")

    def hold_giza(route):
        held.append(route) if '"giza"' in route.request.post_data else route.continue_()

    page.route("**/call", hold_giza)
    games = len(elevens.game_names())
    button(page, f"Compare {games} games").click()
    expect(page.locator(".work").last).to_contain_text("Giza")
    choose_game(page, "nines")
    expect(page.locator(".figure")).to_contain_text("5.5")
    button(page, "Cancel").click()
    expect(page.locator(".partial")).to_contain_text(f"of {games} games")
    held[0].abort()
    page.unroute("**/call")
    reload(page)
    rows = page.locator(".ranking li")
    expect(rows).to_have_count(games)
    expect(page.locator(".partial")).to_have_count(0)
    assert not re.search(r"100(\.0*)?%", page.inner_text(".ranking"))
    button(page, "Fifteens").click()
    button(page, "Play more deals").wait_for()
    own = rows.filter(has=button(page, "Fifteens")).locator("b")
    expect(own).to_have_text(page.inner_text(".figure"))


def test_a_class_report_has_one_verdict_a_student(open_app, tmp_path):
    """Each has a count that luck explains, and one of them a log with a fault too."""
    names = [
        f"Advanced Placement Computer Science A period three assignment eleven {who}"
        for who in ("Ann", "Bob")
    ]
    for name, log in zip(names, ["student-1.txt", "student-3.txt"], strict=True):
        (folder := tmp_path / "class" / name).mkdir(parents=True)
        (folder / "counts.txt").write_text("Games won: 1070\nGames played: 10000\n")
        (folder / "Deck.java").write_text("class Deck {}")
        shutil.copy(DATA / "lab" / log, folder / "log.txt")
    page = open_app("class")
    verdicts = ["No fault found", "Faults in 1 of 1 game"]
    archive = shutil.make_archive(tmp_path / "handed-in", "zip", tmp_path / "class")
    for field, work in [("[webkitdirectory]", tmp_path / "class"), (".drop input", archive)]:
        before = page.url
        page.locator(field).set_input_files(work)
        expect(page).not_to_have_url(before)
        expect(page.locator(".finding")).to_have_text(verdicts)
        expect(page.locator(".students .name")).to_have_text(names)
    assert page.locator(".totals").bounding_box()["y"] < 200
    choose_game(page, "thirteens")
    expect(page.locator(".finding")).to_have_text(["Not read"] * 2)
    page.get_by_label("Game", exact=True).select_option("")
    expect(page.locator(".finding")).to_have_text(verdicts)


@pytest.mark.parametrize(
    ("size", "text", "scheme"),
    [("narrow", "125%", "dark"), ("short", "100%", None), ("desktop", "100%", "light")],
)
def test_every_screen_has_all_in_sight_and_passes_axe(open_app, axe, size, text, scheme):
    page = open_app("play", size, color_scheme=scheme)
    page.evaluate(f"document.documentElement.style.fontSize = '{text}'")
    for screen in tour(page):
        page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
        if not page.locator("dialog[open]").count():
            assert page.evaluate(OUT_OF_REACH) == [], screen
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), screen
        if scheme:
            assert axe(page) == [], screen
