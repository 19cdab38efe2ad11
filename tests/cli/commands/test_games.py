import re

import pytest

from elevens.rules.catalog import game_names


def said(cli, *words):
    """What `games` prints, in one line, once it is seen to fit a terminal."""
    outcome = cli("games", *words)
    assert outcome.status == 0
    assert max(map(len, outcome.out.splitlines())) < 80
    return " ".join(outcome.out.split())


def test_lists_every_game(cli):
    assert [row["game"] for row in cli("games", "--json").objects] == list(game_names())
    assert all(name in cli("games").out for name in game_names())


def test_unknown_game_suggests_the_nearest(cli):
    assert "did you mean fifteens?" in cli("games", "fiften").refusal


def test_strict_eighteens_gives_its_reason(cli):
    assert "the 12 of those take at most 36" in said(cli, "Eighteens Strict")


def test_a_printed_rule_file_reads_back(cli, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(cli("games", "tens", "--toml").out)
    mine, built_in = cli("games", path, "--json").json, cli("games", "tens", "--json").json
    assert mine["rules"] == built_in["rules"]
    assert "fingerprint" in mine
    assert "fingerprint" not in built_in


def test_no_two_games_are_described_alike(cli):
    said(cli)
    rows = re.findall(r"^  (\S+) +(.*(?:\n {3,}.*)*)", cli("games").out, re.M)
    described = {name: " ".join(text.split()) for name, text in rows}
    assert set(described) == {*game_names(), "duel", "eleven", "dice", "onze"}
    assert len(set(described.values())) == len(described)
    assert "2 redeals" in described["pyramid"] and "Clear the pyramid" in described["pyramid"]
    assert "no redeal" in described["pyramid-strict"] and "all 52" in described["pyramid-strict"]
    assert "8 piles of 3" in described["giza"]


@pytest.mark.parametrize(
    ("keys", "has", "lacks"),
    [
        ("", "The waste is never turned over", "redeal turns"),
        ("redeals = 3", "up to 3 times", "never"),
        ('redeals = "any"', "over, at will", "up to"),
        ("open_stock = false\ndraw = 3", "turns three of its cards", "both open"),
        ("overlap = true", "one that it alone covers", "face down"),
        ("piles = [2, 2]", "then 2 piles", "Deal 28"),
    ],
)
def test_a_house_rule_is_described_by_its_own_rules(cli, tmp_path, keys, has, lacks):
    path = tmp_path / "house.toml"
    path.write_text(f"pyramid = 7\n{keys}\n[[groups]]\nsum = 14\ncount = 2\n")
    assert has in said(cli, path) and lacks not in said(cli, path)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("onze", ["7 13 3 runs", "a joker 30, a black ace 20", "out of turn", "--any-suit"]),
        ("eleven", ["40 cards", "Nine cards", "scores 1, and a ten 2"]),
        ("dice", ["On 11 you take the till", "--doubling", "Paschen", "passes the bank"]),
        ("Paschen", ["three dice", "11 or more", "--repeat-different"]),
        ("duel", ["removes most cards"]),
        ("cover-up", ["onto each card"]),
        ("block-ten", ["the other 48 cards"]),
        ("thirteens", ["J is 11 and Q is 12."]),
    ],
)
def test_a_game_s_rules_are_stated(cli, name, facts):
    assert [fact for fact in facts if fact not in said(cli, name)] == []


def test_the_dice_games_are_two(cli):
    assert [each["game"] for each in cli("games", "dice", "--json").objects] == [
        "eleven-up",
        "paschen",
    ]
    assert "Paschen" not in said(cli, "eleven up")
