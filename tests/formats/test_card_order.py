"""Cards listed in one order, beside numbers or labels that give another."""

import json

import pytest

from samples import DEAL_D

DEAL = DEAL_D.split()
NEW_DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


def table(name, rows):
    return "\n".join([f"card,{name}", *(f"{card},{value}" for card, value in rows)])


def objects(name, rows):
    return json.dumps([{"rank": card[0], "suit": card[1], name: value} for card, value in rows])


def mapping(name, rows):
    return json.dumps(dict(rows))


@pytest.mark.parametrize("form", [table, objects, mapping])
@pytest.mark.parametrize("name", ["draw_order", "deckIndex", "Reihenfolge"])
def test_places_under_any_name_are_a_second_reading(cli, form, name):
    places = [(card, DEAL.index(card) + 1) for card in NEW_DECK]
    assert (
        "as they are listed, or in the order of"
        in cli("deal", "-", stdin=form(name, places)).refusal
    )


@pytest.mark.parametrize("form", [table, objects, mapping])
@pytest.mark.parametrize("ids", [NEW_DECK, sorted(NEW_DECK), DEAL])
def test_ids_and_numbers_in_order_are_harmless(cli, form, ids):
    rows = [(card, ids.index(card)) for card in DEAL]
    assert cli("deal", "-", stdin=form("index", rows)).out.split() == DEAL


def test_the_deck_beside_a_layout_is_its_stock(cli):
    rows = [*((card, "deck") for card in DEAL[9:]), *((card, "table") for card in DEAL[:9])]
    assert cli("deal", "-", stdin=table("location", rows)).out.split() == DEAL
    assert (
        cli("deal", "-", stdin=table("location", [(c, "deck") for c in DEAL])).out.split() == DEAL
    )
