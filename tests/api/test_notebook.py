"""The library as a notebook uses it."""

import os
from pathlib import Path

import numpy as np
import pytest

import elevens
from elevens.analysis import batch_run
from samples import DEAL_D
from systems import symlink

pytestmark = pytest.mark.usefixtures("in_scratch")


def test_numpy_integers_serve_wherever_python_s_do():
    n = np.int64
    assert elevens.solve(n(12), limits=elevens.Limits(n(999))) == elevens.solve(12)
    assert elevens.game("tens", slots=n(9), decks=n(2)) == elevens.game("tens", slots=9, decks=2)
    assert [found.deal for found in elevens.find(n(2), first=n(2), jobs=n(1))] == [12, 13]
    assert elevens.odds("fifteens", deals=n(50)).win.deals == 50


def test_a_thousand_lists_of_integers_are_a_thousand_deals():
    shuffles = [np.random.default_rng(seed).permutation(52).tolist() for seed in range(1000)]
    spelt = [" ".join("A23456789TJQK"[n % 13] + "CDHS"[n // 13] for n in s) for s in shuffles]
    options = elevens.ReadOptions(cards="suits-cdhs")
    assert elevens.summary(shuffles, options=options) == elevens.summary(spelt)
    assert elevens.summary(np.array(shuffles), options=options).deals == 1000


def test_a_dict_has_a_rule_file_s_keys():
    groups = [{"sum": 11, "count": 2, "ranks": range(1, 11)}, {"exactly": ("J", "Q", "K")}]
    rules = elevens.game({"title": 'Our "own" ♣', "slots": np.int64(9), "groups": groups})
    assert (rules.fingerprint, rules.title) == (elevens.game().fingerprint, 'Our "own" ♣')
    with pytest.raises(elevens.RulesError, match="slot: unknown key; did you mean slots"):
        elevens.game({"slot": 9, "groups": groups})
    with pytest.raises(elevens.RulesError, match="cannot hold None"):
        elevens.game({"slots": None, "groups": groups})


def test_a_position_prints_as_a_table_that_reads_back():
    for position in (elevens.deal(DEAL_D), elevens.deal(DEAL_D).play("TC AS")):
        assert "  4: Q♥   5: J♥   6: A♦\n" in str(position)
        assert elevens.deal(elevens.Text(str(position))) == position
    html = position.named("<b>")._repr_html_()
    assert (html.count("<tr>"), html.count("<td"), "<b>" in html) == (3, 9, False)


def test_batch_writes_and_resumes_the_command_s_file(cli, monkeypatch):
    write, written = batch_run.add_lines, []

    def stop_once(draft, totals, rows, counts):
        write(draft, totals, rows, counts)
        written.append(counts["deals"])
        if len(written) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(batch_run, "add_lines", stop_once)
    with pytest.raises(KeyboardInterrupt), pytest.warns(match="to go on"):
        elevens.batch(range(1, 200), "fifteens", grade=True, output="a.csv")
    totals = elevens.batch(range(1, 200), "fifteens", grade=True, output="a.csv")
    assert totals.deals == sum(written) == 199
    assert Path("a.csv").read_text() == cli("batch", "1..199", "-g", "fifteens", "--grade").out


def test_output_never_replaces_an_input_by_any_name(cli):
    Path("deals.txt").write_text("12\n")
    Path("mine.toml").write_text(elevens.game().source)
    os.link("deals.txt", "linked.csv")
    with pytest.raises(elevens.InputError, match="is an input too"):
        elevens.batch("deals.txt", output="linked.csv")
    symlink("mine.toml", "plot.png")
    assert "is an input too" in cli("odds", "-g", "mine.toml", "--plot", "plot.png").refusal
    assert Path("mine.toml").read_text() == elevens.game().source


def test_messages_name_arguments_and_not_flags(cli):
    with pytest.raises(elevens.InputError, match="`format` is csv"):
        elevens.batch(1, output="a.csv", format="pdf")
    assert "--format is csv" in cli("batch", 1, "--format", "pdf").refusal


def test_a_solution_is_whole_however_low_the_limit():
    tight = list(elevens.find(300, "fifteens", solution=True, limits=elevens.Limits(20)))
    assert all(elevens.check(found.deal, found.moves, "fifteens").won for found in tight)
    assert all(found.grade == elevens.grade(found.deal, "fifteens") for found in tight[:40])
