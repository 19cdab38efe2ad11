import re
import sys

import pytest

from elevens import onze_game, solve_eleven
from elevens.cards import decode
from elevens.multiplayer.onze.players import searcher
from elevens_cli.terminal.multiplayer import prompts
from systems import windows_lacks

GAMES = {
    "eleven": ("eleven", "play", 1, "--hands", 2, "--players", 3),
    "dice": ("dice", "play", "--seed", 1, "--players", 3),
    "paschen": ("dice", "play", "--seed", 1, "--dice", 3, "--tills", 60, "--players", 3),
    "onze": ("onze", "play", 1, "--players", 3),
    "duel": ("duel", "--play", 2, 8, 3),
}
each_game = pytest.mark.parametrize("words", GAMES.values(), ids=GAMES)


def last_line(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.out.splitlines()[-1]


@each_game
def test_any_mix_plays_to_the_end_and_auto_plays_as_the_computer_does(cli, words):
    endings = {
        re.sub("Player|Computer", "", last_line(cli(*words, "--people", n, stdin="auto\n" * 900)))
        for n in range(4)
    }
    (ending,) = endings
    assert re.search("(wins|tie) with", ending)


@each_game
def test_mistakes_hints_and_the_score_change_nothing(cli, words):
    noise = b"hint\nscore\nhelp\nnonsense\n\xff\xfe\n" + b"9" * 5000 + b"x\n"
    outcome = cli(*words, stdin=(noise + b"auto\n") * 5 + b"auto\n" * 900)
    assert last_line(outcome) == last_line(cli(*words, stdin="auto\n" * 900))
    assert outcome.out.count("No: ") >= 3


@each_game
@pytest.mark.parametrize("stdin", ["", "auto\nQuit\nauto\n"])
def test_leaving_early(cli, words, stdin):
    outcome = cli(*words, stdin=stdin)
    assert (outcome.status, outcome.err) == (0, "")
    assert "left unfinished" in outcome.out


@each_game
def test_ctrl_c_leaves_cleanly(cli, words, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr(prompts, "read_line", interrupt)
    outcome = cli(*words)
    assert (outcome.status, outcome.err.strip()) == (130, "")
    assert "left unfinished" in outcome.out


def test_eleven_typed_out(cli):
    turns = solve_eleven(2, 2).turns
    typed = [
        "" if turn.drawn else f"{turn.captured[0].symbol} {turn.captured[1]}" for turn in turns
    ]
    outcome = cli("eleven", "play", 2, "--names", "Ann,Bob", stdin="\n".join(typed) + "\n")
    assert last_line(outcome).endswith("wins with 25 points.")
    assert "No: " not in outcome.out


def test_eleven_will_not_let_a_capture_go(cli):
    assert "must be made" in cli("eleven", "play", 1, "--people", 2, stdin="\n").out


def test_dice_with_enter_is_the_simulated_game(cli):
    played = cli("dice", "play", "--seed", 7, "--people", 2, "--until-broke", stdin="\n" * 999)
    simulated = cli("dice", "simulate", "--seed", 7, "--until-broke")
    assert last_line(played).replace("Player", "Seat") == last_line(simulated)


def test_paschen_stakes(cli):
    words = ("dice", "play", "--dice", 3, "--stake", 5, "--seed", 1, "--tills", 1)
    outcome = cli(*words, "--names", "computer,Ann", stdin="6\n4\n")
    assert "No: that stake is not allowed" in outcome.out
    assert last_line(outcome) == "Computer 1 wins with 104 tokens."  # 4+5+6


def test_duel_typed_out(cli):
    won = next(deal for deal in range(2, 99) if cli("solve", deal).status == 0)
    moves = cli("solve", won, "--json").json["moves"]
    outcome = cli("duel", "--play", won, 1, stdin="".join(" ".join(m) + "\n" for m in moves))
    assert last_line(outcome) == "Player 1 wins with 52 cards."
    assert "is next" not in outcome.out  # the stock stays hidden


@pytest.mark.parametrize("name", ["cover-up", "fifteens", "eighteens-strict", "pysol-elevens"])
def test_computers_play_a_duel_of_any_game_and_never_beat_the_solver(cli, name):
    out = cli("duel", "--play", 1, "--players", 2, "--people", 0, "-g", name).out
    removed = map(int, re.search("^Removed(.*)", out, re.M)[1].split())
    most = cli("duel", 1, "--players", 2, "-g", name, "--json").json["removed"]
    assert all(played <= best for played, best in zip(removed, most, strict=True))


def onze_script(people):
    """What people would type to play deal 1 as the computer does, and their hand at each step."""
    typed, hands = [], []
    for round in onze_game(1, 3).rounds:
        looking = None
        while not round.over:
            action = searcher(round.view())
            if round.actor < people:
                typed += [""] * (people > 1 and looking != round.actor)
                typed.append(str(action).lower())
                hands.append(sorted(card.symbol for card in decode(round.view().hand)))
                looking = round.actor
            round.play(action)
    return "\n".join(typed) + "\n", hands


@pytest.mark.parametrize("people", [1, 2, 3])
def test_onze_typed_out_with_each_hand_hidden_from_the_next_person(cli, people):
    typed, hands = onze_script(people)
    outcome = cli("onze", "play", 1, "--players", 3, "--people", people, stdin=typed)
    total = min(cli("onze", "simulate", 1, "--json").json["scores"])
    assert last_line(outcome).endswith(f"the lowest total, {total}.")
    assert [sorted(line.split()) for line in re.findall("'s hand: (.*)", outcome.out)] == hands
    for screen in outcome.out.split("(hand hidden)"):
        assert len(set(re.findall(r"(\w+ \d)'s hand", screen))) <= 1
        assert "'s hand" not in screen.rpartition("Pass the keyboard")[0]


@windows_lacks("terminal that a test can stand in for")
def test_a_terminal_is_cleared_with_its_scrollback(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    prompts.hide_screen()
    assert capsys.readouterr().out.endswith("\x1b[2J\x1b[3J")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--players", 2, "--people", 3), "--people must be from 0 to the 2 players"),
        (("--names", "Ann,Ann"), "two players are called Ann"),
        (("--names", "Ann,"), "1 to 20 characters"),
        (("--names", "A,B,C,D,E,F,G,H,I"), "not 9"),
        (("--names", "Ann,Bob", "--players", 3), "lists everyone"),
        (("--names", "Ann Bob"), "commas between"),
        (("-",), "standard input"),
    ],
)
def test_refusals(cli, words, message):
    assert message in cli("eleven", "play", *words).refusal


@pytest.mark.parametrize("name", GAMES)
def test_a_question_mark_gives_the_rules_that_games_states(cli, name):
    stated = cli("games", "eleven-up" if name == "dice" else name).out
    points = [" ".join(each.split()) for each in stated.split("\n- ")]
    shown = " ".join(cli(*GAMES[name], stdin="?\n").out.split())
    assert len(points) > 1
    assert [each for each in points if each not in shown and "--" not in each] == []


@pytest.mark.parametrize(
    ("words", "has", "lacks"),
    [
        ("dice play", "On 12 you pay 12.", "till holds"),
        ("dice play --doubling --maximum 30", "you pay as much as the till holds, up to 30", "--"),
        ("dice play --dice 3 --names computer,A", "banker throws", "different numbers"),
        ("dice play --dice 3 --names computer,A --repeat-different", "does not count", "--"),
        ("onze play 1 --any-suit", "of any suits", "of one suit"),
        ("onze play 1 --people 2", "a black ace 20", "'s hand"),
        ("duel --play 1 2 -g pyramid", "a draw turns its top card", "slots"),
    ],
)
def test_the_rules_in_play_are_those_in_force(cli, words, has, lacks):
    shown = " ".join(cli(*words.split(), stdin="?\n").out.split())
    assert has in shown and lacks not in shown


def test_no_card_of_eleven_s_layout_moves(cli):
    out = cli("eleven", "play", 3, "--hands", 6, "--people", 2, stdin="auto\n" * 400).out
    seen = set()
    for hand in out.split(" deals\n")[1:]:
        places, lying = {}, set()
        for picture, turn in re.findall(r"((?:  .*\n){3})  Stock.*\n.*\n(.*)", hand):
            rows = [line.split() for line in picture.splitlines()]
            shown = {card: (y, x) for y, row in enumerate(rows) for x, card in enumerate(row)}
            seen |= {"gap"} if shown.pop("--", None) else set()
            seen |= {"wide"} if len(rows[0]) > 3 else set()
            assert all(places.setdefault(card, at) == at for card, at in shown.items())
            assert set(shown) == (lying or set(shown))
            lying = set(shown) ^ set(re.findall(r"\w+[♣♦♥♠]", turn.partition(" and ")[2] or turn))
    assert seen == {"gap", "wide"}
