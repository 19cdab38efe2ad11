"""Saving, resuming and undoing a game of Onze."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from elevens import DealError, InputError, Text, onze_session
from elevens.multiplayer.onze.rules import DECK
from systems import windows_lacks

pytestmark = pytest.mark.usefixtures("in_scratch")


def played_on(session, steps=10**6):
    while steps and session.round:
        session.play(session.game.computer_action(session.round))
        steps -= 1
    return session


def table(session):
    """Every card's place, and who must do what."""
    return [
        ([bytes(hand) for hand in each.hands], bytes(each.draw_pile), each.view(), each.actor)
        for each in session.game.rounds
    ]


@pytest.mark.parametrize("steps", [0, 1, 2, 50, 150, 10**6])
def test_a_resumed_game_ends_as_an_unbroken_one(steps):
    session = played_on(onze_session(1, "Ann,computer,Zoë,computer"), steps)
    session.save("game.json")
    resumed = onze_session("game.json")
    assert (table(resumed), resumed.company) == (table(session), session.company)
    assert played_on(resumed).game.scores == [313, 282, 223, 140]


def test_a_reshuffle_and_any_suit_are_kept():
    session = onze_session(2, ["A", *["computer"] * 7], any_suit=True)
    while not session.round.reshuffles:
        session.play(session.round.legal_actions()[0])
    session.save("game.json")
    assert table(onze_session(Text(Path("game.json").read_bytes()))) == table(session)


def test_undo_goes_back_through_each_decision_of_a_person_and_across_rounds():
    session, before = onze_session(1, "computer,Ann,Bob"), []
    while session.round.contract.round < 3:
        if session.round.actor:
            before.append((session.round.actor, table(session)))
        played_on(session, 1)
    for seat, then in reversed(before):
        assert (session.undo().seat, table(session)) == (seat, then)
    assert session.undo() is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "of format 1, not 2"),
        ({"format": True}, "format cannot be True"),
        ({"kind": None}, "its kind is missing"),
        ({"any_suit": 1}, "any_suit cannot be 1"),
        ({"names": ["A", "B"]}, "3 to 8 players, not 2"),
        ({"names": ["A", "B", "\x1b[2J"]}, "is not 1 to 20 characters"),
        ({"names": ["A", "B", 3]}, "names: each must be text"),
        ({"first_round": "7C 7D"}, "not Onze's deck"),
        ({"actions": ["draw draw"]}, "round 1, action 2: draw is not legal"),
        ({"actions": ["take draw"]}, "round 1, action 2: draw is not legal"),
        ({"actions": ["draw", "pass"]}, "round 2, action 1: pass is not legal"),
        ({"actions": ["draw pass KS"]}, "action 3: KS is not legal"),
        ({"actions": ["fly"]}, "'fly' is not a card"),
    ],
)
def test_a_damaged_save_is_refused_and_left_alone(cli, change, message):
    onze_session(1).save("game.json")
    damaged = json.dumps(json.loads(Path("game.json").read_text()) | change)
    Path("game.json").write_text(damaged)
    assert re.match(f"error: game.json: .*{message}", cli("onze", "play", "game.json").refusal)
    assert Path("game.json").read_text() == damaged


def test_a_save_that_is_cut_short_never_starts_another_game():
    played_on(onze_session(1), 20).save("game.json")
    whole = Path("game.json").read_bytes().strip()
    for size in range(40, len(whole), 7):
        with pytest.raises(DealError, match="damaged: it is not whole JSON"):
            onze_session(Text(whole[:size]))


def test_only_the_game_s_own_save_is_replaced():
    session = onze_session(1)
    Path("notes.txt").write_text("mine")
    onze_session(2).save("other.json")
    session.save("game.json")
    session.save("game.json")
    played_on(onze_session("game.json"), 1).save("game.json")  # as in a second terminal
    for name in ("notes.txt", "other.json", "game.json"):
        before = Path(name).read_text()
        with pytest.raises(InputError, match="is not this game's save"):
            session.save(name)
        assert Path(name).read_text() == before


def test_a_file_of_cards_is_a_deal_and_is_never_saved_over(cli):
    cards = " ".join(map(str, DECK))
    Path("deal.txt").write_text(cards)
    assert (
        cli("onze", "play", "deal.txt", stdin="auto\nsave deal.txt\n").out.count("Not saved") == 1
    )
    assert Path("deal.txt").read_text() == cards


@pytest.mark.parametrize("people", [1, 2])
def test_at_the_keyboard_a_game_is_left_and_taken_up_as_it_says(cli, people):
    start, rest = ("onze", "play", 1, "--people", people), "auto\n" * 2000
    left = cli(*start, stdin="auto\nauto\nSave My Game.json\n" + "auto\n" * 30)
    assert left.err.startswith("The game is saved; to go on: elevens onze play ")
    assert "brings its own players" in cli("onze", "play", "My Game.json", "-p", 4).refusal
    resumed = cli("onze", "play", "My Game.json", stdin=rest)
    assert resumed.out.splitlines()[-10:] == cli(*start, stdin=rest).out.splitlines()[-10:]
    assert onze_session("My Game.json").is_over


def test_at_the_keyboard_undo_asks_again_and_is_saved(cli):
    out = cli("onze", "play", 2, "--save", "g.json", stdin="undo\ndraw\nundo\n").out
    assert "nothing to undo" in out and "Undone: Player 1 draws." in out
    first, drawn, again = re.findall("'s hand: (.*)", out)
    assert first == again != drawn
    assert onze_session("g.json").steps == []


def test_undo_shows_nobody_another_s_hand(cli):
    typed = "\nauto\n" * 4 + "undo\n\n" * 4
    out = cli("onze", "play", 2, "--people", 3, stdin=typed).out
    assert out.count("Undone") > 1
    for screen in out.split("(hand hidden)"):
        assert len(set(re.findall(r"(\w+ \d)'s hand", screen))) <= 1


@windows_lacks("terminal that a test can stand in for")
@pytest.mark.parametrize("ending", ["quit", "SIGHUP"])
def test_a_game_at_a_terminal_is_saved_however_it_is_left(ending):
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "elevens_cli", "onze", "play", "2"]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE) as game:
        os.write(keyboard, b"draw\n")
        said = b""
        while b"throw which" not in said:
            said += game.stdout.read1() or pytest.fail(said.decode())
        os.write(keyboard, b"quit\n") if ending == "quit" else game.send_signal(signal.SIGHUP)
        game.stdout.read()
    os.close(keyboard)
    os.close(terminal)
    assert onze_session("onze-2.json").steps[0].action == "draw"
