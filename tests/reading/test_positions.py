"""Games in progress, moves, saves, and `check`."""

import json

import pytest

import elevens
from deal_d import CARDS, LAYOUT, RANKS_ONLY, STOCK, D, lab_board, lab_deck, read, written
from elevens import game, game_names
from pile_samples import PILE_GAMES
from samples import save_of

# Deal D after TC AS.
NOW = ["3S", "4S", "TS", *LAYOUT[3:]]
REST = STOCK[2:]
HOUSE = "slots = 12\n[[groups]]\nof_a_kind = 2\n"


def test_a_position_in_every_way(tmp_path, cli):
    layout, stock = " ".join(NOW), " ".join(REST)
    board = written(tmp_path, lab_board(NOW), "board")
    for arguments in [
        ("--layout", layout, "--stock", stock),
        ("--layout", board, "--stock", " ".join(REST[::-1]), "--top", "last"),
        (D, "--after", "TC AS"),
        (written(tmp_path, lab_board(NOW) + lab_deck(REST, CARDS[:11]), "lab"),),
        (written(tmp_path, f"Layout: {layout}\nStock: {stock}", "text"),),
    ]:
        outcome = cli("solve", *arguments, "--json")
        assert (outcome.json["layout"], outcome.json["stock"], outcome.err) == (NOW, REST, "")
        assert len(outcome.json["moves"]) == 23


@pytest.mark.parametrize("gap", ["-", "--", "[]", "null"])
def test_empty_slots(gap, cli):
    answer = cli("solve", "--layout", f"{gap} 4S {gap} 7C", "--json").json
    assert answer["layout"] == [None, "4S", None, "7C", *[None] * 5] and answer["winnable"]


def test_empty_slots_are_refilled_from_a_stock(cli):
    layout = " ".join(["-", "4S", "-", *LAYOUT[3:]])
    outcome = cli("solve", "--layout", layout, "--stock", " ".join(STOCK), "--json")
    assert (outcome.json["layout"], outcome.json["stock"]) == (NOW, REST)


def test_a_full_layout_needs_word_of_its_stock(cli):
    layout = "AS TC 2S 9C 3S 8C JH QH KH"
    assert "hint" in cli("solve", "--layout", layout).refusal
    assert cli("solve", "--layout", layout, "--stock", "").status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--layout", " ".join(CARDS[:10]), "--stock", ""), "10 slots, but Elevens has 9"),
        (("--layout", "AS XX"), "layout: card 2: 'XX'"),
        (
            ("--layout", " ".join(LAYOUT), "--stock", "3S ??"),
            "the stock has 1 unknown card, but 42 of the deck are not named",
        ),
        (("--layout", " ".join(LAYOUT), "--stock", "3S - 7C"), "stock: card 2: an empty slot"),
        (("--layout", " ".join(LAYOUT), "--stock", " ".join(STOCK[:-1])), "impossible position"),
        (("--layout", ""), "no cards"),
        (("--stock", "AS"), "--layout"),
        ((8, "--layout", "AS"), "not both"),
        ((D, "--after", "TC AS, 4S 5H"), "move 2 is illegal"),
        ((D, "--after", "TC AS, 4S 7X"), "move 2, card 2: '7X'"),
        (("-", "--after", "-"), "standard input"),
    ],
)
def test_faulty_positions(arguments, cause, cli):
    assert cause in cli("solve", *arguments).refusal


def test_boards_printed_after_every_move_give_the_deal(tmp_path, cli):
    position, boards = elevens.deal(D), []
    while True:
        boards.append(lab_board([card and str(card) for card in position.layout]))
        if position.won:
            break
        position = position.play(position.legal_moves()[0])
    source, rows = read(written(tmp_path, "\n".join(boards)))
    assert (rows, source.warnings) == ([("1", D)], [])


@pytest.mark.parametrize(
    "moves",
    [
        "TC AS\nTS AD\n",
        "TC AS, TS AD",
        "TC,AS;TS,AD",
        "TC,AS\r\nTS,AD",
        "TC;AS\nTS;AD",
        "10c+as / 10s+ad",
        "TC-AS | TS-AD",
        "(TC, AS) (TS, AD)",
        "[['TC', 'AS'], ['TS', 'AD']]",
        '[["TC", "AS"], ["TS", "AD"]]',
        '["TC", "AS"]\n["TS", "AD"]',
        '{"moves": ["TC AS", "TS AD"]}',
        "10 A, 10 A",
        "ten of clubs and ace of spades, ten of spades and ace of diamonds",
        "# mine\nMoves:\n1. TC AS  # easy\n\n2) TS AD\n",
        "Winnable in 24 moves.\n 1. remove 10♣ A♠ (slots 1, 3)\n 2. remove 10♠ A♦ (slots 3, 6)",
    ],
)
def test_moves_in_every_way(moves, tmp_path, cli):
    expected = {"legal": True, "won": False, "removed": 4, "first_illegal": None}
    for given in (moves, "-", written(tmp_path, moves.encode("utf-16"))):
        outcome = cli("check", D, given, "--json", stdin=moves)
        assert outcome.status == 0 and expected.items() <= outcome.json.items()


def test_commas_part_moves_of_one_card_where_the_rules_have_them(cli):
    assert cli("check", D, "AS, AD", "-g", "eighteens", "--json").json["removed"] == 2
    assert cli("check", D, "TC, AS", "--json").json["removed"] == 2


def test_an_illegal_move(cli):
    outcome = cli("check", D, "TC AS, 4S 5H, TS AD", "--json")
    assert (outcome.status, outcome.json["first_illegal"], outcome.json["removed"]) == (1, 2, 2)
    assert (
        "Move 2 is illegal: the sum of 4♠ 5♥ is 9, not 11." in cli("check", D, "TC AS; 4S 5H").out
    )
    assert "Not won: 0 legal moves" in cli("check", D, "").out
    assert "give the MOVES" in cli("check", D).refusal


@pytest.mark.parametrize("flag", ["--json", "--boards", "--line"])
@pytest.mark.parametrize("name", game_names())
def test_what_solve_prints_reads_back_with_its_game(name, flag, tmp_path, cli):
    if flag == "--line" and name in PILE_GAMES:
        assert "cards cover cards" in cli("solve", 3, "-g", name, flag).refusal
        return
    answer = cli("solve", 3, "-g", name, "--json").json
    path = written(tmp_path, cli("solve", 3, "-g", name, flag).out)
    assert cli("solve", path, "--json").json == answer
    for arguments in [(3, path), (path,)]:
        checked = cli("check", *arguments, "--json").json
        assert (checked["game"], checked["legal"], checked["won"]) == (
            name,
            True,
            answer["winnable"],
        )
        assert checked["removed"] == answer["most_removed"]


@pytest.mark.parametrize("flag", ["--json", "--boards"])
@pytest.mark.parametrize(
    ("name", "moves"), [("elevens", "TC AS"), ("pysol-elevens", "QH"), ("cover-up", "TC AS")]
)
def test_what_solve_prints_of_a_position_reads_back(name, moves, flag, cli):
    arguments = ("solve", D, "-g", name, "--after", moves)
    printed = cli(*arguments, flag).out
    assert cli("solve", "-", "--json", stdin=printed).json == cli(*arguments, "--json").json


@pytest.mark.parametrize("flag", ["--json", "--line"])
def test_input_for_another_game_is_never_solved_in_silence(flag, tmp_path, cli):
    printed = cli("solve", 8, "-g", "fifteens", "--slots", 12, flag).out
    assert cli("solve", "-", "--json", stdin=printed).json["slots"] == 12
    assert "is for fifteens with --slots 12" in cli("solve", "-", "-g", "tens", stdin=printed).err
    house = written(tmp_path, HOUSE, "house.toml")
    printed = cli("solve", 8, "-g", house, flag).out
    assert "give their file with -g" in cli("solve", "-", stdin=printed).refusal
    assert cli("solve", "-", "-g", house, stdin=printed).err == ""


def test_a_list_of_numbers_keeps_the_game_of_its_header(tmp_path, cli):
    path = written(tmp_path, "# elevens find -g simple-tens --count 1\n8\n")
    source, rows = read(path)
    assert (source.rules.name, rows) == ("simple-tens", read("8", game="simple-tens")[1])
    assert "deck" in cli("solve", path, "-g", "elevens").refusal


def test_rows_for_several_games_keep_them_unless_one_is_chosen(tmp_path):
    path = written(tmp_path, "deal,game,winnable\n1,tens,true\n2,nines,true\n")
    assert [row.rules.name for row in elevens.batch(path)] == ["tens", "nines"]
    source, rows = read(path, game="tens")
    assert rows == read("1..2")[1] and "is for nines" in source.warnings[-1]


def played(deal, rules, count):
    session = elevens.play(deal, rules)
    while len(session.moves) < count and (moves := session.position.legal_moves()):
        session.play(moves[-1])
    return session


@pytest.mark.parametrize("name", game_names())
def test_a_save_reads_back(name, tmp_path):
    rules = game(name) if name in PILE_GAMES else game(name, slots=14, decks=2)
    save = played("5", rules, 6)
    again = elevens.play(written(tmp_path, save_of(save)))
    assert (again.position.deal, again.start, again.moves) == ("5", save.start, save.moves)
    assert (again.position, again.position.piles) == (save.position, save.position.piles)
    assert again.position.rules.to_dict() == rules.to_dict()


def test_a_save_outlives_its_rule_file(tmp_path, cli):
    rules = game(written(tmp_path, HOUSE, "elevens.toml"))
    path = written(tmp_path, save_of(played(RANKS_ONLY, rules, 3)))
    (tmp_path / "elevens.toml").unlink()
    for arguments in [(path,), (path, path), (RANKS_ONLY, path)]:
        checked = cli("check", *arguments, "--json").json
        assert (checked["fingerprint"], checked["removed"]) == (rules.fingerprint, 6)
    assert cli("check", path, "-", "--json", stdin=cli("solve", path).out).json["won"]
    assert "this is a save of" in cli("solve", path, "-g", "elevens").refusal
    assert "game in progress" in read(path)[1][0][1]


@pytest.mark.parametrize(
    "change",
    [
        {"slots": "9"},
        {"stock": [1]},
        {"rule_file": "x"},
        {"moves": [{"slots": [1, 2], "cards": []}]},
    ],
)
def test_a_damaged_save_is_refused(change, cli):
    fields = json.loads(save_of(played(D, game(), 1))) | change
    assert "damaged" in cli("solve", "-", stdin=json.dumps(fields)).refusal
