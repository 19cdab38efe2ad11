import json
import socket
from fractions import Fraction

import pytest

from elevens.analysis.odds import Estimate
from elevens.rules.catalog import game_names
from elevens.search.slots.engine import SlotEngine
from elevens.teaching.observed import p_value

ELEVENS = "135528433265058017167416678875877619324826/1267970709742491186578322321454365697265625"


def test_exact_fields(cli):
    fields = cli("odds", "--json").json
    assert (fields["game"], fields["slots"], fields["exact"]) == ("elevens", 9, True)
    assert fields["win_fraction"] == ELEVENS
    assert (
        fields["win_probability"]
        == fields["cards_removed_distribution"]["52"]
        == float(Fraction(ELEVENS))
    )
    assert fields["mean_cards_removed"] == pytest.approx(13.808160)
    assert fields["no_first_move"] == pytest.approx(0.08283428)
    assert "interval" not in fields


def test_exact_text(cli):
    out = cli("odds", "-g", "nines").out
    assert "Chance to win: 5.5452% (exact), 1 in 18.03" in out
    assert "No first move: 5.5628%" in out
    assert "█" in out


def test_a_rule_file_with_other_slots_and_decks(cli, tmp_path):
    path = tmp_path / "tiny.toml"
    path.write_text('slots = 5\nranks = "A-2"\ngroups = [{of_a_kind = 2}]')
    fields = cli("odds", "-g", path, "--slots", 2, "--decks", 2, "--json").json
    # With two slots every two cards in turn must be a pair: 8 pairs, of which 4 are aces.
    assert Fraction(fields["win_fraction"]) == Fraction(70, 12870)
    assert {"fingerprint", "decks"} <= set(fields)


def test_the_strict_game_is_zero_with_the_reason(cli):
    assert "at most 36" in cli("odds", "-g", "eighteens-strict").out
    fields = cli("odds", "-g", "eighteens-strict", "--blind", "--json").json
    assert (fields["exact"], fields["win_fraction"]) == (True, "0/1")


def test_a_sample_counts_the_first_deal_numbers(cli):
    fields = cli("odds", "-g", "eighteens", "--deals", 200000, "--json").json
    assert (fields["won"], fields["lost"], fields["undecided"]) == (142269, 57731, 0)  # wins.csv
    assert not fields["exact"] and "win_fraction" not in fields
    assert fields["interval"] == pytest.approx([0.70936, 0.71333], abs=1e-5)
    out = cli("odds", "-g", "eighteens", "--deals", 200000).out
    assert "about 71.13% (95% interval 70.94% to 71.33%)" in out


def test_a_sample_is_the_deals_from_one(cli):
    for deals in range(1, 9):
        totals = cli("batch", f"1..{deals}", "-g", "eighteens", "--summary", "--json").json
        fields = cli("odds", "-g", "eighteens", "--deals", deals, "--json").json
        assert fields["won"] == totals["winnable"]


def test_undecided_deals_are_counted_apart(cli):
    fields = cli("odds", "-g", "fifteens", "--deals", 2000, "--max-nodes", 12, "--json").json
    assert fields["undecided"] > 100
    assert fields["won"] + fields["lost"] + fields["undecided"] == 2000
    assert fields["interval"][0] < 0.974 < fields["interval"][1]


def test_too_large_a_count_is_sampled_and_says_so(cli):
    arguments = ("odds", "-g", "tens", "--decks", 2, "--deals", 20000)
    assert "too many states" in cli(*arguments).out
    fields = cli(*arguments, "--json").json
    assert not fields["exact"]
    assert sum(fields["cards_removed_distribution"].values()) == pytest.approx(1)
    assert "too many states" in cli(*arguments, "--exact").refusal


def test_precision_stops_at_the_first_round_that_reaches_it(cli):
    one = cli("odds", "-g", "eighteens", "--precision", "0.5%", "--json", "-j", 1).json
    assert one == cli("odds", "-g", "eighteens", "--precision", 0.005, "--json", "-j", 3).json
    assert one["deals"] == 32000  # 1.96² × 0.71 × 0.29 / 0.005² = 31,640


def test_blind_play_lies_between_random_and_all_seeing(cli):
    fields = cli("odds", "-g", "eighteens", "--blind", "--deals", 5000, "--json").json
    assert fields["random"]["win_probability"] == pytest.approx(0.23, abs=0.02)
    assert fields["win_probability"] == pytest.approx(0.66, abs=0.025)
    assert fields["all_seeing"]["win_probability"] == pytest.approx(0.71, abs=0.02)
    assert cli("odds", "--blind", "--json").json["win_fraction"] == ELEVENS


def test_the_best_blind_play_is_exact(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    arguments = ("odds", "-g", "eighteens-distinct", "--blind", "--exact", "--deals", 1000)
    fields = cli(*arguments, "--json").json
    assert fields["exact"] and not fields["quick_blind"]["exact"]
    assert fields["win_probability"] == pytest.approx(0.3353642, abs=1e-6)
    assert "best blind play  33.5364% (exact)" in cli(*arguments).out


def test_all_games_mark_their_estimates(cli):
    rows = {
        line.split()[0]: line
        for line in cli("odds", "--all", "--deals", 500).out.split("\n")
        if "%" in line
    }
    assert set(game_names()) <= set(rows)
    assert "~" in rows["fifteens"] and "exact" not in rows["fifteens"]
    assert "~" not in rows["tens"] and "exact" in rows["tens"]


def test_a_sweep(cli):
    sweep = cli("odds", "-g", "simple-pairs", "--slots", "1..14", "--json").objects
    assert [fields["slots"] for fields in sweep] == list(range(1, 15))
    chances = [fields["win_probability"] for fields in sweep]
    assert (chances[0], chances[-1]) == (0, 1)  # 14 cards of 13 ranks always hold a pair
    assert chances[7:9] == pytest.approx([0.0541606590401, 0.243898516127])
    assert "(8 to 9 slots" in cli("odds", "--slots", "8..9").out


@pytest.mark.parametrize(
    ("count", "words"),
    [
        ("67561/5000000", "cannot explain this count (p < 1e-300): there are too few"),
        ("1,300 / 10,000", "too many"),
        ("107/1000", "no sign of a fault"),
        ("1000/10000", "only just (p = 0.026)"),
    ],
)
def test_an_observed_count(cli, count, words):
    assert words in cli("odds", "--observed", count).out


def test_an_observed_count_against_a_sample(cli):
    arguments = ("odds", "-g", "eighteens", "--deals", 100, "--json", "--observed")
    assert cli(*arguments, "700000/1000000").json["luck_can_explain"]
    assert not cli(*arguments, "230000/1000000").json["luck_can_explain"]
    assert p_value(90, 100, Estimate(500, 1000)) < 1e-9
    assert p_value(90, 100, Estimate(500, 1000, undecided=450)) > 0.9


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--slots 7..9",
        "-g eighteens --deals 300",
        "-g eighteens --deals 300 --blind",
        "-g eighteens --deals 300 --blind --slots 1..5",
    ],
)
def test_plots(cli, tmp_path, arguments):
    assert cli("odds", *arguments.split(), "--plot", tmp_path / "a.svg").status == 0
    assert "</svg>" in (tmp_path / "a.svg").read_text()


def test_a_png_plot(cli, tmp_path):
    cli("odds", "--plot", tmp_path / "a.PNG")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--slots 16..6", "runs backwards; write 6..16"),
        ("--slots 6..999999999", "from 1 to 52, not 999999999"),
        ("--slots many", "a number or a range"),
        ("--observed 7/5", "7 wins in 5 games is impossible"),
        ("--observed 0/0", "from 1 to"),
        ("--observed 10%", "WINS/GAMES"),
        ("--observed 1/9 --all", "one game"),
        ("--deals 0", "from 1 to"),
        ("--deals 5 --precision 1%", "not both"),
        ("--precision 1", "below 50%"),
        ("--precision nan", "below 50%"),
        ("--precision fine", "0.1% or 0.001"),
        ("--all -g tens", "--all cannot"),
        ("--plot odds.pdf", ".png or .svg"),
        ("--plot no/such/odds.png", "no folder"),
        ("-g fifteens --exact", "can only be sampled"),
        ("-g fifteens --decks 2 --exact --blind", "is out of reach"),
    ],
)
def test_refusals(cli, arguments, words):
    assert words in cli("odds", *arguments.split()).refusal


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr("elevens.running.cluster.SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:  # ours, and not listening
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        for command in ("odds", "find"):
            assert "cannot reach" in cli(command, "--scheduler", address).refusal


def test_a_cluster_gives_the_same_output(cli):
    from distributed import LocalCluster

    options = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, dashboard_address=None, **options) as cluster:
        for command in ("odds --blind --deals 3000", "find --count 40 --grade hard"):
            arguments = (*command.split(), "-g", "fifteens", "--json")
            there = cli(*arguments, "--scheduler", cluster.scheduler_address)
            assert there.objects and there.out == cli(*arguments).out


@pytest.mark.parametrize("size", ["--deals 30000", "--precision 0.6%"])
def test_an_interrupted_sweep_goes_on_from_its_checkpoint(cli, monkeypatch, tmp_path, size):
    arguments = ("odds", "-g", "eighteens", "--slots", "11..12", *size.split(), "--json", "-j", 1)
    unbroken = cli(*arguments)
    resumable = (*arguments, "--checkpoint", tmp_path / "totals")
    classify, counted = SlotEngine.classify, []

    def interrupted(engine, chunk, *more, **named):
        counted.append(chunk.count)
        if len(counted) % 7 == 0:
            counted[-1] = 0
            raise KeyboardInterrupt
        return classify(engine, chunk, *more, **named)

    monkeypatch.setattr(SlotEngine, "classify", interrupted)
    outcomes = [cli(*resumable) for _ in range(15)]
    assert outcomes[0].status == 130
    assert "repeat the command to go on" in outcomes[0].err
    assert outcomes[-1] == unbroken
    assert sum(counted) == sum(fields["deals"] for fields in unbroken.objects)
    assert json.loads((tmp_path / "totals").read_text())["version"] == 1
    assert "other rules" in cli(*resumable, "--decks", 2).refusal
    assert "other options" in cli(*resumable, "--blind").refusal


def test_a_checkpoint_of_another_command_is_called_that(cli, tmp_path):
    kept = ("--checkpoint", tmp_path / "totals")
    cli("batch", "1..9", "--summary", *kept)
    assert "was of another command" in cli("odds", *kept).refusal


def test_a_count_that_fits_random_play_is_not_called_a_bug(cli):
    asked = ("odds", "-g", "fifteens", "--blind", "--deals", 1000, "--observed")
    said = cli(*asked, "340/1000").out  # random play wins 34%
    assert "The count does fit random play" in said
    assert "Check the rules" not in said
    assert "Check the rules" in cli(*asked, "50/1000").out


def test_a_sweep_tells_where_the_blind_player_was_trained(cli):
    asked = ("odds", "-g", "fifteens", "--blind", "--deals", 50, "--slots")
    assert "trained only for 16 slots" in cli(*asked, "15..16").out
    assert "trained" not in cli(*asked, "14..15").out


def test_a_legend_covers_no_bar(cli, monkeypatch, tmp_path):
    drawn = []
    monkeypatch.setattr(
        "matplotlib.figure.Figure.savefig", lambda self, *_, **__: drawn.append(self)
    )
    cli("odds", "-g", "fifteens", "--blind", "--deals", 50, "--plot", tmp_path / "a.png")
    drawn[0].draw_without_rendering()
    (legend,), (axes,) = drawn[0].legends, drawn[0].axes
    assert not legend.get_window_extent().overlaps(axes.get_tightbbox())
