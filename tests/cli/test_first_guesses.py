"""What people type before they have read the help."""

import re
import shlex
import sys
from pathlib import Path

import pytest

import elevens
from elevens_cli.contents import COMMANDS
from samples import DEAL_D

pytestmark = pytest.mark.usefixtures("in_scratch")


@pytest.mark.parametrize(
    ("guess", "meant"),
    [
        ("hint fifteens A 5 6 7 8 9 9", "hint -g fifteens A 5 6 7 8 9 9"),
        ("odds nines", "odds -g nines"),
        ("solve fifteens 12", "solve 12 -g fifteens"),
        ("solve --slots 12 12 Fifteens", "solve 12 -g fifteens --slots 12"),
        ("batch tens 1..5", "batch 1..5 -g tens"),
        ("find --count=2 simple_pairs", "find -g simple-pairs --count 2"),
    ],
)
def test_a_game_s_name_needs_no_flag(cli, guess, meant):
    assert cli(*guess.split()) == cli(*meant.split())
    assert cli(*meant.split()).out


def test_a_file_with_a_game_s_name_is_still_a_file(cli):
    Path("fifteens").write_text(DEAL_D)
    assert cli("solve", "fifteens", "--json").json["cards"] == DEAL_D.split()


def test_an_option_s_value_is_never_taken_for_the_game(cli):
    assert cli("solve", 12, "--html", "fifteens", "--json").json["game"] == "elevens"
    assert Path("fifteens").exists()


@pytest.mark.parametrize(
    ("name", "command"), [("onze", "onze"), ("Eleven up", "dice"), ("eleven", "eleven")]
)
def test_a_table_game_points_to_its_command(cli, name, command):
    assert f"`elevens {command} --help`" in cli("solve", 1, "-g", name).refusal


def test_an_option_with_two_values_is_refused_unless_it_changes_no_result(cli):
    twice = cli("solve", 1, "-g", "tens", "--game=nines", "--json")
    assert twice.refusal == "error: -g is given twice, as tens and nines; give one"
    assert "given twice" in cli("batch", "elevens", "thirteens", "1..9").refusal
    assert not cli("batch", 1, "-j", 1, "-j", 2).err
    assert not cli("solve", 1, "-gtens", "-g", "tens").err


def test_the_value_of_an_unknown_option_is_not_blamed(cli):
    result = cli("find", "fifteens", "--difficulty", "hard")
    assert "--difficulty" in result.err
    assert "twice" not in result.err


def test_a_game_s_name_without_its_s_is_no_card_unless_it_is_nine(cli):
    assert "did you mean fifteens" in cli("hint", "fifteen", *"A5678").refusal
    assert cli("hint", "nine", "of", "clubs", "2D", "--json").json["game"] == "elevens"


def test_an_option_s_cards_without_quotes_are_refused(cli):
    slip = cli("hint", "fifteens", *"A567899", "--removed", "9", "6")
    assert "does 6 go with --removed? If so, put its cards in quotes" in slip.refusal
    assert not cli("hint", "--removed", "K", "thirteens", *"A234567899").err


@pytest.mark.parametrize(("flag", "label"), [("--waste", "Waste:"), ("--redeals", "Redeals left:")])
def test_a_flag_of_a_position_beside_a_deal_is_named(cli, flag, label):
    refusal = cli("solve", "pyramid", 1, flag, 2).refusal
    assert f"{flag} goes with --layout; in a file, write a line {label}" in refusal


def test_rare_options_come_last_in_the_help(cli):
    usual, rare = cli("solve", "--help").out.split("Options for unusual input:")
    assert "--help" in usual
    assert "--id-column" in rare
    assert "--cards" not in usual


def test_hint_tells_a_save_from_a_layout_by_content(cli):
    elevens.play(12, after="TS AD").save("saved.txt")
    Path("layout.json").write_text("A 5 6 7 8 9 9")
    assert cli("hint", "saved.txt", "--json").json["deal"] == "12"
    assert len(cli("hint", "layout.json", "-g", "fifteens", "--json").json["moves"]) == 4


def test_the_help_has_every_command_in_a_section_and_names_the_games(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = cli("--help").out
    summaries = dict(re.findall(r"^  ([a-z]+)  +(.*)", text, re.M))
    modules = Path(sys.modules["elevens_cli.commands"].__file__).parent.glob("*.py")
    commands = {each.stem for each in modules if "typer.Typer(" in each.read_text("utf-8")}
    assert set(summaries) == set(COMMANDS) == commands
    assert all(each.endswith((".", "?")) and "..." not in each for each in summaries.values())
    assert set(elevens.game_names()) <= set(re.findall(r"[\w-]+", text))
    assert "Pyramid" in text.splitlines()[2]
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize(
    ("guess", "meant"),
    [
        ("help", "--help"),
        ("help help", "--help"),
        ("help solve", "solve --help"),
        ("help rules", "games --help"),
        ("help onze play", "onze play --help"),
        ("help pyramid", "games pyramid"),
        ("onze help", "onze --help"),
        ("dice rules", "games dice"),
        ("rules", "games"),
        ("rules onze", "games onze"),
        ("list", "games"),
        ("version", "--version"),
        (f"solve {DEAL_D}", f"solve '{DEAL_D}'"),
        (f"solve pyramid {DEAL_D} --json", f"solve '{DEAL_D}' -g pyramid --json"),
    ],
    ids=lambda words: words[:20],
)
def test_a_first_guess_leads_somewhere(cli, guess, meant):
    assert cli(*shlex.split(guess)) == cli(*shlex.split(meant))
    assert cli(*shlex.split(guess)).out


def test_unquoted_integers_are_cards_only_with_a_scheme(cli):
    assert cli("solve", *range(52), "--cards", "suits-cdhs", "--json").json["cards"][0] == "AC"
    assert "one DEAL, not 3" in cli("solve", 1, 2, 3).refusal
    assert "does AD go with --after?" in cli("solve", 12, "--after", "TS", "AD").refusal


def test_a_random_deal_can_be_had_again_by_the_number_shown(cli):
    solved = [cli("solve", "tens", "random") for _ in range(3)]
    numbers = [re.search(r"^Deal (\d+)$", each.out, re.M)[1] for each in solved]
    assert len(set(numbers)) > 1
    assert solved[0] == cli("solve", "tens", numbers[0])
    dealt = cli("deal", "random", 12, "random")
    first, last = re.findall(r"^Deal (\d+), chosen at random", dealt.err, re.M)
    assert dealt.out == cli("deal", first, 12, last).out


def test_a_file_called_random_is_still_a_file(cli):
    Path("random").write_text(DEAL_D)
    assert cli("deal", "random") == cli("deal", DEAL_D)
