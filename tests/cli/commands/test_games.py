from elevens.rules.catalog import game_names


def test_lists_every_game(cli):
    assert [row["game"] for row in cli("games", "--json").objects] == list(game_names())
    assert all(name in cli("games").out for name in game_names())


def test_unknown_game_suggests_the_nearest(cli):
    assert "did you mean fifteens?" in cli("games", "fiften").refusal


def test_strict_eighteens_gives_its_reason(cli):
    assert "the 12 of those take at most 36" in cli("games", "Eighteens Strict").out


def test_a_printed_rule_file_reads_back(cli, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(cli("games", "tens", "--toml").out)
    mine, built_in = cli("games", path, "--json").json, cli("games", "tens", "--json").json
    assert mine["rules"] == built_in["rules"]
    assert "fingerprint" in mine
    assert "fingerprint" not in built_in
