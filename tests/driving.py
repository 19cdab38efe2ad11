"""Driving the browser app as a user would, for the tests in web/."""

from pathlib import Path

from playwright.sync_api import expect

import elevens

DATA = Path(__file__).parents[1] / "data"
MIDDLE_OF = """(selector) => {
    const node = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
    node.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + (node.closest(".overlapping") ? height / 4 : height / 2)];
}"""
# Holds back every call of the server's engine until `letGo()`, as a slow download would.
HELD_ENGINE = """
    export const ready = sessionStorage.loaded ? Promise.resolve() : new Promise((resolve) => {
        window.letGo = () => resolve(sessionStorage.loaded = "yes");
    });
    export const progress = (listener) => listener(0.4, "Loading the solver");
    export const call = (request) => ready
        .then(() => fetch("call", { method: "POST", body: JSON.stringify(request) }))
        .then((response) => response.json());"""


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
    return page.eval_on_selector_all(".layout .place", "all => all.map(p => p.dataset.card)")


def marked(page, kind):
    """The slots whose cards have this class."""
    return page.eval_on_selector_all(f".place.{kind}", "a => a.map(p => Number(p.dataset.slot))")


def layout(position):
    return [str(card or "") for card in position.layout]


def heading(page):
    return page.locator(".fit > .heading")


def visit(page, address, shows):
    """Go to an address within the app, and wait for the screen that has this selector."""
    page.evaluate(
        "to => { document.querySelector('main').replaceChildren();"
        " history.pushState(null, '', to); dispatchEvent(new Event('hashchange')); }",
        f"#{address}",
    )
    page.wait_for_selector(shows)


def reload(page, shows="main section"):
    page.reload()
    page.wait_for_selector(shows)


def settle(page):
    """Wait until the screen has dealt with every tap."""
    page.wait_for_selector("main section:not([aria-busy=true])")


def play(page, moves, made=0):
    for number, move in enumerate(moves, made + 1):
        pick(page, move.slots) if move.cards else press(page, ".turn")
        expect(heading(page)).to_contain_text(f"· {number} move")


def choose_game(page, name, **settings):
    page.get_by_label("Game", exact=True).select_option(name)
    if settings:
        button(page, "Rules").click()
        for key, value in settings.items():
            page.locator(f"select[name={key}]").select_option(str(value))
        button(page, "Done").click()
        expect(page.get_by_role("dialog", name="Rules")).to_be_hidden()


def solve_typed(page, text):
    page.get_by_label("Type", exact=True).check()
    page.get_by_label("A deal number, or the cards").fill(text)
    button(page, "Solve").click()


def begin_coaching(page, cards):
    page.keyboard.type("".join(cards))
    button(page, "Coach me").click()
    page.wait_for_selector(".advice")


def tour(page):
    """Show each screen in turn, in the states that need most room, and yield a name for each."""
    pyramid = ranks(elevens.deal(1, "pyramid").cards)
    fifteens = ranks(elevens.deal(8, "fifteens").cards)
    for game in ("pyramid", "fifteens"):
        visit(page, f"play?game={game}&deal=8", ".play")
        button(page, "Hint").click()
        page.wait_for_selector(".hinted")
        yield f"play {game}"
    button(page, "New deal").click()
    page.wait_for_selector("dialog[open]")
    yield "new deal"
    visit(page, "play?game=fifteens&deal=14", ".play")
    play(page, elevens.check(14, "3C 8D 4S, 7C 8H, 6S 3S 6D", "fifteens").moves)
    button(page, "Review").click()
    page.wait_for_selector(".stepper")
    yield "review"
    visit(page, "solve?game=pyramid", ".solve")
    page.get_by_label("Mid-game").check()
    page.keyboard.type("".join(pyramid[:27]) + "-" + "".join(pyramid[28:33]))
    yield "solve pyramid"
    button(page, "Rules").click()
    yield "rules"
    visit(page, "solve?game=suit-elevens", ".solve")
    page.keyboard.type("as2hqd")
    yield "solve with suits"
    visit(page, "solution?game=pyramid&deal=2", ".stepper")
    yield "solution"
    visit(page, "solution?game=elevens&deal=1..30", ".batch tbody tr")
    yield "many deals"
    visit(page, "coach?game=pyramid", ".coach")
    page.get_by_label("Mid-game").check()
    page.keyboard.type("".join(pyramid[:27]) + "-" + "".join(pyramid[28:30]))
    yield "count in mid-game"
    for game, cards in (("pyramid", pyramid[:29]), ("fifteens", fifteens[:16])):
        visit(page, f"coach?game={game}", ".coach")
        page.keyboard.type("".join(cards))
        yield f"enter {game}"
        begin_coaching(page, "")
        yield f"coach {game}"
    button(page, "Fix a card").click()
    page.wait_for_selector(".entry")
    yield "fix"
    visit(page, "odds?game=elevens", ".histogram")
    yield "odds"
    visit(page, "class", ".class")
    files = [DATA / "class.csv", *sorted((DATA / "lab").iterdir())]
    page.locator(".drop input").set_input_files(files)
    page.locator(".students summary").nth(1).click()
    yield "class"
