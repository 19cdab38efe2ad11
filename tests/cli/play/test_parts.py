"""The game's parts that need no screen."""

import subprocess
import sys
from pathlib import Path

import pytest

from elevens.errors import InputError
from elevens.inputs.start import read_start
from elevens.rules.catalog import game, game_names
from elevens_cli.play.solitaire.grid import plan_for
from elevens_cli.play.solitaire.saving import SaveFile
from elevens_cli.play.solitaire.state import Game

TABLE = (80, 16)  # what the other lines leave of 80 by 24, with rules that take two


@pytest.fixture
def played(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Game("12", read_start("12").position)


def step(played):
    played.play(played.position.legal_moves()[0])


@pytest.mark.parametrize("name", game_names())
def test_built_in_games_keep_their_shape_on_the_table_and_in_a_line(name):
    rules = game(name)
    for columns in (rules.columns or rules.slots, rules.slots):
        plan = plan_for(rules.slots, columns, *TABLE)
        assert plan.columns == columns
        assert plan.height >= 3


def test_every_layout_fits_and_each_card_can_be_clicked():
    for slots in range(1, 53):
        for columns in (1, 3, 4, 7, slots):
            plan = plan_for(slots, columns, *TABLE)
            for slot in range(slots):
                x, y = plan.corner(slot)
                assert 0 <= x <= TABLE[0] - plan.width
                assert 0 <= y < TABLE[1] - plan.height - (not plan.beside)
                assert plan.slot_at(x + plan.width - 1, y + plan.height) == slot
    assert plan_for(52, 13, 20, 5) is None


def test_another_move_ends_redo(played):
    first, second = played.position.legal_moves()[:2]
    played.play(first)
    played.undo()
    played.play(second)
    assert played.redo() is None


def test_a_resumed_game_saves_to_its_own_file(played):
    SaveFile(played.record()).write(played.record(), "mine.json")
    file = SaveFile(played.record(), Path("mine.json"))
    step(played)
    file.write(played.record(), file.suggestion())
    assert read_start("mine.json").position == played.position


def test_a_save_that_has_changed_since_is_not_replaced(played):
    ours = SaveFile(played.record())
    ours.write(played.record(), "mine.json")
    theirs = SaveFile(played.record(), Path("mine.json"))
    step(played)
    theirs.write(played.record(), "mine.json")
    played.undo()
    with pytest.raises(InputError, match="not this game's save"):
        ours.write(played.record(), "mine.json")
    assert len(read_start("mine.json").moves) == 1


def test_a_deal_file_is_not_taken_for_a_save(played):
    Path("deal.json").write_text('{"deal": "12"}')
    with pytest.raises(InputError, match="not this game's save"):
        SaveFile(played.record(), Path("deal.json")).write(played.record(), "deal.json")


def test_the_suggested_name_is_free_and_in_this_folder(played):
    Path("elevens-a-b.json").touch()
    played.deal = "../a/b"
    assert SaveFile(played.record()).suggestion() == "elevens-a-b-2.json"


@pytest.mark.parametrize("name", [" ", ".", "no/folder.json", "x" * 300, "~nobody-at-all/x"])
def test_a_bad_name_is_refused(played, name):
    with pytest.raises(InputError):
        SaveFile(played.record()).write(played.record(), name)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "needs a terminal"),
        ([12], "needs a terminal"),
        ([12, "--winnable"], "give no DEAL"),
        (["--grade", "tough"], "easy, medium or hard"),
        (["-g", "elevns"], "did you mean elevens"),
    ],
)
def test_the_command_refuses_in_one_line(cli, arguments, words):
    assert words in cli("play", *arguments).refusal


def test_textual_is_not_loaded_with_the_commands():
    script = "import sys, elevens_cli.main as m; m.build_app(); sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
