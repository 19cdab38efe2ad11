"""`coach`, driven as a player with a hidden deck would drive it."""

import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import elevens
from elevens.cards import Card, spell
from elevens.rules.catalog import game_names

pytestmark = pytest.mark.usefixtures("in_scratch")

ENDING = "A 5 6 7 8 9 9"
ELEVENS = "A 10 2 2 3 3 4 4 K"
WITH_A_STOCK = [name for name in game_names() if not elevens.game(name).has_piles]


def hidden_game(name, seed, moves):
    """A real deck's positions as a session follows the advice, and the lines that were typed."""
    rules = elevens.game(name)
    deck = [card if rules.suited_ranks else Card(card.rank) for card in rules.deck]
    random.Random(seed).shuffle(deck)
    positions = [elevens.deal(deck, rules)]
    lines = [spell(positions[0].layout)]
    session = elevens.coach(lines[0], rules)
    while positions[-1].legal_moves() and len(lines) <= moves:
        move = session.hint().best
        lines.append(spell(positions[-1].stock[: len(move.cards)]))
        session.play(move, came_up=lines[-1])
        positions.append(positions[-1].play(move))
    return deck, positions, lines


def gone(deck, position):
    left = list(deck)
    for card in position.cards:
        left.remove(card)
    return left


@pytest.mark.parametrize("name", WITH_A_STOCK)
def test_the_advice_is_that_of_hint_on_every_turn(cli, name):
    moves = 2 if name.startswith("pysol") or name == "eighteens-distinct" else 60  # by playouts
    games = (hidden_game(name, seed, moves) for seed in range(200))
    deck, positions, lines = next(game for game in games if len(game[2]) > 2)
    *turns, review = cli("coach", "-g", name, "--json", stdin="\n".join(lines) + "\n").objects
    assert len(turns) == len(lines) - (not positions[-1].legal_moves())
    for turn, position in zip(turns, positions, strict=False):
        layout = " ".join(str(card or "-") for card in position.layout)
        known = ("--removed", spell(gone(deck, position)), "--reserve", spell(position.reserve))
        asked = cli("hint", "-g", name, "--layout", layout, *known, "--json").json
        best = asked["moves"][0]
        plan = {"plan": [best["cards"]], "plan_slots": [best["slots"]]}
        assert turn == asked | plan | {"assumed": None}
    assert (review["won"], review["removed"]) == (positions[-1].won, positions[-1].removed)
    assert review["costs"] == [0] * (len(lines) - 1)
    typed = len(" ".join(lines).split())
    assert typed == len(deck) - len(positions[-1].stock)  # each card once


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("9 X", "'x' is not a card"),
        ("9", "turns up 2 cards, not 1"),
        ("", "turns up 2 cards, not 0"),
        ("2 3: 9 Q", "the sum of 2 3 is 5"),
        ("5 6: 9 Q", "5 is not in the layout"),
        ("9C 9C", "9♣ cannot come up"),
        ("\udcff", "encoding"),
    ],
)
def test_a_slip_loses_nothing(cli, slip, cause):
    clean = cli("coach", "--json", stdin=f"{ELEVENS}\n9 Q\n")
    typed = f"{ELEVENS} 4\n{ELEVENS}\n{slip}\n9 Q\n".encode(errors="surrogateescape")
    slipped = cli("coach", "--json", stdin=typed)
    assert (slipped.out, slipped.status) == (clean.out, 0)
    assert cause.lower() in slipped.err.lower()


def test_a_fifth_card_of_a_rank_cannot_come_up(cli):
    result = cli("coach", "--json", stdin=f"{ELEVENS}\n2 9\n2 2\n")
    assert "2 cannot come up" in result.refusal


def test_undo_forgets_the_cards_and_then_the_layout(cli):
    straight = cli("coach", "--json", stdin=f"{ELEVENS}\n9 Q\n").objects
    typed = f"5 6 2 2 3 3 4 4 K\nundo\n{ELEVENS}\n7 7\nundo\n9 Q\n"
    assert cli("coach", "--json", stdin=typed).objects[-3:] == straight


def test_another_move_than_the_advised_one_is_reviewed(cli):
    result = cli("coach", "fifteens", stdin=f"{ENDING}\nA 6 8:\n")
    assert "Why: A 6 8 strands a five, a seven and two nines." in result.out
    assert "Move 1, A 6 8: a mistake, gave up 100.0 points." in result.out


def test_a_game_starts_in_the_middle_and_is_saved_and_resumed(cli):
    start = ("coach", "--removed", "5 6 J Q K", "--json")
    whole = cli(*start, stdin=f"{ELEVENS}\n9 Q\nJ 7\n5 5\n").objects
    cli(*start, "--save", "a.json", stdin=f"{ELEVENS}\n9 Q\n")
    assert cli("coach", "a.json", "--json", stdin="J 7\n5 5\n").objects == whole[1:]
    assert cli("review", "a.json", "--json").json == whole[-1]
    assert cli("hint", "a.json", "--json").json["moves"] == whole[-2]["moves"]
    assert json.loads(Path("a.json").read_text())["format"] == 2
    for command in ("solve", "play"):
        assert "unknown cards" in cli(command, "a.json").refusal
    assert "unknown cards" in cli("batch", "a.json").refusal


def test_each_turn_is_flushed_before_the_next_line_is_read():
    command = [sys.executable, "-m", "elevens_cli", "coach", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as coach:
        for typed, key in ((ELEVENS, "moves"), ("K K", "costs")):
            coach.stdin.write(f"{typed}\n".encode())
            coach.stdin.flush()
            assert key in json.loads(coach.stdout.readline())


@pytest.mark.parametrize(
    ("words", "ready", "typed", "played"),
    [
        (["coach", ELEVENS], b"came up:", b"9 Q\n", b"41 cards"),
        (["play", "12"], b"Move 1", b"23", b"Move 2"),
    ],
)
def test_a_closed_terminal_saves_the_game(words, ready, typed, played):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
    child, terminal = pty.fork()
    if not child:
        env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "PYTHONUTF8": "1"}
        os.execve(sys.executable, [sys.executable, "-m", "elevens_cli", *words], env)
    try:
        for awaited, reply in ((ready, typed), (played, b"")):
            shown = b""
            while awaited not in shown:
                shown += os.read(terminal, 65536)
            os.write(terminal, reply)
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        os.close(terminal)
        os.waitpid(child, 0)
    (save,) = Path().glob("*.json")
    assert len(elevens.check(save).moves) == 1
