"""A seeded random walk over each screen: taps, undo, reload, Back and a second tab.

Each screen has a model, which acts on the page and on itself alike. After every step the page must
come to show what the model holds: so nothing entered is lost, and nothing freezes.
ELEVENS_WALK_SEED picks another walk.
"""

import os
from copy import copy
from random import Random

import pytest
from playwright.sync_api import expect

import elevens
from driving import (
    begin_coaching,
    button,
    choose_game,
    heading,
    key_in,
    layout,
    pick,
    press,
    ranks,
    settle,
    showing,
    visit,
)

SEED = int(os.environ.get("ELEVENS_WALK_SEED", "1"))
# On the static site each reload starts the engine anew, which takes seconds.
STEPS, RELOADS = (8, 1) if "ELEVENS_SITE" in os.environ else (14, 3)


def expect_cards(page, cards):
    page.wait_for_function(
        "cards => !document.querySelector('[aria-busy=true]') && cards ==="
        " [...document.querySelectorAll('.layout .place')].map((p) => p.dataset.card).join()",
        arg=",".join(cards),
    )


class Play:
    address, shows, is_shared = "play?game=pyramid&deal=3", ".play", True

    def __init__(self, page):
        self.line, self.made = (elevens.deal(3, "pyramid"),), 0

    def act(self, page, random):
        now = self.line[self.made]
        if self.made and random.random() < 0.25:
            button(page, "Undo").click()
            self.made -= 1
        elif self.made < len(self.line) - 1 and random.random() < 0.5:
            button(page, "Redo").click()
            self.made += 1
        else:
            move = random.choice(now.legal_moves())
            pick(page, move.slots) if move.cards else press(page, ".turn")
            self.line, self.made = (*self.line[: self.made + 1], now.play(move)), self.made + 1

    def check(self, page):
        expect(heading(page)).to_contain_text(f"· {self.made} move")
        expect_cards(page, layout(self.line[self.made]))


class Solve:
    address, shows, is_shared = "solve?game=fifteens", ".solve", False

    def __init__(self, page):
        self.cards, self.earlier = "", ()

    def act(self, page, random):
        cards, at = self.cards, random.randrange(len(self.cards) or 1)
        card = random.choice([rank for rank in "A23456789TJQK" if cards.count(rank) < 4])
        others = ["Erase", "Insert", "Delete", "Clear"] if cards else []
        match random.choice([*["add"] * 4, *others]) if len(cards) < 14 else "Erase":
            case "add":
                key_in(page, card)
                self.cards += card
            case "Erase":
                button(page, "Erase").click()
                self.cards = cards[:-1]
            case "Insert":
                pick(page, [at])
                button(page, "Insert").click()
                key_in(page, card)
                self.cards = cards[:at] + card + cards[at:]
            case "Delete":
                pick(page, [at])
                button(page, "Delete").click()
                self.cards = cards[:at] + cards[at + 1 :]
            case "Clear":
                button(page, "Clear").click()
                assert not any(showing(page))
                button(page, "Undo").click()

    def check(self, page):
        expect_cards(page, [*self.cards, *[""] * (16 - len(self.cards))])


class Solution:
    address, shows, is_shared = "solution?game=elevens&deal=12", ".stepper", False

    def __init__(self, page):
        self.positions, self.at = elevens.check(12, elevens.solve(12).moves).positions, 0

    def act(self, page, random):
        name, step = random.choice([("Next", 1), ("Next", 1), ("Back", -1)][: 3 if self.at else 1])
        button(page, name).click()
        self.at += step

    def check(self, page):
        expect_cards(page, layout(self.positions[self.at]))


class RealCards:
    address, shows, is_shared = "coach?game=elevens", ".coach", True

    def __init__(self, page):
        self.line, self.move, self.told = (elevens.deal(12),), None, 0
        begin_coaching(page, ranks(self.line[0].layout))

    def act(self, page, random):
        now = self.line[-1]
        settle(page)
        if self.told and random.random() < 0.2:
            button(page, "Erase").click()
            self.told -= 1
        elif not self.move and len(self.line) > 1 and random.random() < 0.3:
            button(page, "Undo").click()
            self.line = self.line[:-1]
        else:
            if not self.move:
                self.move = random.choice(now.legal_moves())
                pick(page, self.move.slots)
                expect(page.locator(".advice")).to_contain_text("Your own move.")
            key_in(page, ranks([now.stock[self.told]]))
            self.told += 1
            if self.told == len(self.move.slots):
                self.line, self.move, self.told = (*self.line, now.play(self.move)), None, 0

    def check(self, page):
        cards = list(self.line[-1].layout)
        for at in range(self.told):
            cards[self.move.slots[at]] = self.line[-1].stock[at]
        expect(heading(page)).to_contain_text(f"{len(self.line) - 1} move")
        expect_cards(page, ranks(cards))


class Odds:
    address, shows, is_shared = "odds?game=nines", ".odds", False

    def __init__(self, page):
        self.game = "nines"

    def act(self, page, random):
        self.game = random.choice(["nines", "elevens", "thirteens"])
        choose_game(page, self.game)

    def check(self, page):
        expect(page.locator(".figure")).to_have_text(f"{float(elevens.odds(self.game).win):.4%}")


class Class:
    address, shows, is_shared = "class", ".class", False

    def __init__(self, page):
        self.text, self.checked = "", 0

    def act(self, page, random):
        self.text += f"Student {'x' * self.text.count('/')}: {random.randrange(200)}/1000\n"
        page.get_by_label("Or type wins/games").fill(self.text)
        if random.random() < 0.4:
            before = page.url
            button(page, "Check").click()
            expect(page).not_to_have_url(before)
            self.checked = self.text.count("/")

    def check(self, page):
        expect(page.get_by_label("Or type wins/games")).to_have_value(self.text)
        expect(page.locator(".finding")).to_have_count(self.checked)


def walk(screen, page, second, random):
    visit(page, screen.address, screen.shows)
    model = screen(page)
    detours = ["reload"] * RELOADS + ["away", "tab", "tab"] + [""] * (STEPS - RELOADS - 3)
    random.shuffle(detours)
    for detour in detours:
        model.act(page, random)
        if detour == "reload":  # at once, with whatever was tapped still on its way
            page.reload()
        elif detour == "away":
            page.locator("nav a:not([aria-current])").first.click()
            expect(page.locator(screen.shows)).to_have_count(0)
            page.go_back()
        model.check(page)
        if detour == "tab":
            visit(second, page.url.partition("#")[2], screen.shows)
            model.check(second)
            # A game is the same in both tabs. Anything else is each tab's own from here on.
            theirs = model if screen.is_shared else copy(model)
            theirs.act(second, random)
            theirs.check(second)
            model.check(page)


@pytest.mark.parametrize("seed", [SEED])
def test_nothing_is_lost_and_nothing_freezes(open_app, seed):
    page = open_app("play")
    second = open_app("play", beside=page)
    for screen in (Play, Solve, Solution, RealCards, Odds, Class):
        walk(screen, page, second, Random(f"{seed} {screen.__name__}"))
        expect(page.locator("#notice")).to_be_hidden()
