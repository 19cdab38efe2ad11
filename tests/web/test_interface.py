"""The JSON interface, called directly."""

import gzip
import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest

import elevens
from elevens_cli.web.interface import MAX_REQUEST_BYTES, answer, coaching, games, request, solving
from elevens_cli.web.interface.choices import rules_of

DATA = Path(__file__).parents[2] / "data"


def ask(call, **fields):
    if isinstance(fields.get("game"), str):
        fields["game"] = {"game": fields["game"]}
    return json.loads(answer(json.dumps({"call": call, **fields})))


def upload(path):
    return {"name": path.name, "base64": b64encode(path.read_bytes()).decode()}


def opened(deal, game="elevens"):
    return ask("open", game=game, source={"text": str(deal)})


def test_it_needs_no_thread_server_or_terminal():
    program = """if True:
        import sys, threading
        sys.modules.update(dict.fromkeys(["typer", "textual", "starlette", "uvicorn", "tqdm"]))
        threading.Thread.start = None
        from elevens_cli.web.interface import answer
        for call in ("opening", "find", "solve", "batch", "odds"):
            fields = '"job": "", "first": 1, "source": {"text": "1..30"}'
            reply = answer('{"call": "%s", %s}' % (call, fields))
            assert not reply.startswith('{"error"'), reply"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_solve_loads_no_server():
    program = (
        "from elevens_cli.main import run; import sys; run(['solve', '12']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "elevens" in loaded and not {"starlette", "uvicorn", "elevens_cli.web"} & {*loaded}


@pytest.mark.parametrize(
    "fields",
    [
        {"call": "solve", "source": {"text": "DEAL"}},
        {"call": "batch", "job": "", "source": {"text": "DEAL"}},
        {"call": "open", "source": {"text": "DEAL"}},
        {"call": "solve", "layout": "DEAL", "stock": "DEAL"},
        {"call": "coach", "layout": "DEAL"},
        {"call": "hint", "save": "DEAL"},
        {"call": "odds", "game": {"game": "RULES"}},
        {"call": "solve", "source": {"text": "-"}},
    ],
)
def test_no_text_is_taken_for_a_path(fields):
    text = json.dumps(fields)
    for word, name in [
        ("DEAL", "deal-d.txt"),
        ("RULES", "house-rules.toml"),
    ]:
        text = text.replace(word, (DATA / name).as_posix())
    assert list(json.loads(answer(text))) == ["error"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "not a JSON object"),
        ("{}", "call must be text"),
        ('{"call": "find", "first": true}', "first must be a whole number"),
        ('{"call": "odds", "deals": 1000000000}', "from 0 to 1,000,000"),
        ('{"call": "solve", "source": {"name": "a", "base64": "!"}}', "not base64"),
        ('{"call": "game", "game": {"slots": "99"}}', "“Slots” cannot be"),
        ('{"call": "game", "game": {"game": "giza", "draw": "3"}}', "no setting"),
        ('{"call": "find", "first": 1, "game": {"game": "eighteens-strict"}}', "be won"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_request_gets_a_message(text, words):
    assert words in json.loads(answer(text))["error"]


def test_a_request_may_not_be_of_any_size():
    assert "more than the app takes" in answer(" " * (MAX_REQUEST_BYTES + 1))


def test_work_that_goes_on_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(request, "_MOST_SECONDS", 0)
    assert "too long" in ask("odds", game="fifteens", deals=1_000_000)["error"]


@pytest.mark.parametrize("name", ["deal-d.txt", "deal-d-ap-lab.txt", "deal-d-solvitaire.json"])
def test_a_file_is_read_as_the_library_reads_it(name):
    story = ask("solve", source=upload(DATA / name))["story"]
    first = [spot["card"] for spot in story["steps"][0]["table"]["spots"]]
    assert first == list(map(str, elevens.deal(DATA / name).layout))


@pytest.mark.parametrize("source", [upload(DATA / "deals.xlsx"), {"text": "1..300"}])
def test_the_parts_of_a_batch_make_the_whole(source, monkeypatch):
    """Only the first call is given the source, so no other can have read it again."""
    monkeypatch.setattr(request, "_SECONDS_A_MOMENT", 0)
    assert ask("solve", source=source)["many"]
    part = ask("batch", job="whole", source=source)
    lines = part["csv"]
    assert part["more"] and ask("batch", job="other", skip=len(lines) - 1) == {"lost": True}
    while part["more"]:
        part = ask("batch", job="whole", skip=len(lines) - 1)
        lines += part["csv"][1:]
    whole = BytesIO()
    elevens.batch(source.get("text", DATA / "deals.xlsx"), output=whole)
    assert "".join(lines) == whole.getvalue().decode()


def test_the_rows_before_a_file_breaks_off_are_kept():
    line = " ".join(map(str, elevens.deal(12).cards)) + "\n"
    cut = gzip.compress(line.encode() * 30_000, 1)[:-100]
    source = {"name": "cut.txt.gz", "base64": b64encode(cut).decode()}
    parts = [ask("batch", job="cut", source=source)]
    while parts[-1].get("more"):
        parts.append(ask("batch", job="cut", skip=sum(len(part["rows"]) - 1 for part in parts)))
    assert sum(len(part.get("rows", ())) for part in parts) > 20_000
    assert "cut off" in (parts[-1].get("error") or parts[-1]["stopped"])


def test_a_batch_says_when_it_is_cut_short(monkeypatch):
    monkeypatch.setattr(solving, "_MOST_DEALS", 5)
    for deals, is_cut in [("1..5", False), ("1..6", True), ("1..1000000000000", True)]:
        part = ask("batch", job="", source={"text": deals})
        assert (len(part["rows"]), part["more"], bool(part["stopped"])) == (1 + 5, False, is_cut)


@pytest.mark.parametrize("game", elevens.game_names())
def test_every_game_can_be_played(game):
    start = elevens.deal(3, game)
    save = opened(3, game)["save"]
    for move in elevens.solve(start).moves[:4]:
        if move.cards:
            assert ask("choose", save=save, slots=move.slots)["move"]["slots"] == list(move.slots)
        how = {"slots": move.slots} if move.cards else {"turn": str(move)}
        save, start = ask("move", save=save, **how)["save"], start.play(move)
    assert elevens.deal(elevens.Text(save)) == start


def test_a_link_never_names_a_number_that_deals_other_cards():
    cards = " ".join(map(str, elevens.deal(12).cards))
    assert opened(12)["link"] == {"game": "elevens", "deal": "12"}
    view = opened(json.dumps({"id": "7", "cards": cards.split()}))
    assert (view["deal"], view["link"]["deal"]) == ("7", cards)


def test_messages_name_the_fields_of_the_page():
    error = ask("coach", layout="A 10 2 2 3 3 4 4 K", removed="X")["error"]
    assert error.startswith("“Cards already gone”: ")


@pytest.mark.parametrize(
    ("call", "fields", "words"),
    [
        ("solve", {"game": "pyramid", "source": {"text": "Layout: K\nStock: A Q"}}, "“Redeals:”"),
        ("solve", {"source": {"text": " ".join(map(str, range(52)))}}, "“Cards as numbers”"),
        ("solve", {"source": {"text": "1"}, "top": "middle"}, "“Card dealt first”"),
        ("solve", {"game": "pyramid", "source": {"text": "1"}, "aim": "fame"}, "“Goal”"),
        ("coach", {"game": "pyramid", "layout": "K" + " -" * 27 + " 5"}, "“Cards in the stock”"),
        ("coach", {"layout": "12"}, "'12'"),
        ("odds", {"game": {"slots": "20", "decks": "2", "game": "suit-elevens"}}, "Sampled"),
    ],
)
def test_no_message_names_a_flag(call, fields, words):
    said = json.dumps(ask(call, **fields), ensure_ascii=False)
    assert words in said and not re.search("--[a-z]|command line|`|\ue000", said)


@pytest.mark.parametrize(
    "choice",
    [
        {"game": "tens", "slots": "12", "decks": "2"},
        {"game": "pyramid", "draw": "1", "redeals": "any", "overlap": "yes", "goal": "deck"},
        {"game": "giza", "goal": "pyramid"},
    ],
)
def test_own_rules_come_back_from_a_save(choice):
    view = opened(7, choice)
    again = ask("open", game="fifteens", source={"text": view["save"]})
    assert view["link"] == again["link"] == {**choice, "deal": "7"}


def test_a_class_is_handed_in_a_part_at_a_time(monkeypatch, tmp_path):
    monkeypatch.setattr(request, "_SECONDS_A_MOMENT", 0)
    archive = Path(shutil.make_archive(tmp_path / "class", "zip", DATA / "lab"))
    replies = [ask("hand_in", job="class", calls=0, source=upload(archive))]
    while replies[-1]["more"]:
        replies.append(ask("hand_in", job="class", calls=len(replies)))
    assert [reply["files"] for reply in replies] == [1, 2, 3, 3]
    report = ask("class", job="class", calls=4)
    assert [student["tone"] for student in report["students"]] == ["good", "bad", "bad"]
    assert ask("class", job="class", calls=4) == {"lost": True}


def test_a_class_takes_no_text_for_a_path():
    ask("hand_in", job="path", calls=0, source={"text": (DATA / "class.csv").as_posix()})
    (student,) = ask("class", job="path", calls=1)["students"]
    assert student["verdict"] == "Not read"


def test_a_warning_comes_with_the_reply():
    text = "# game: tens\n" + " ".join(map(str, elevens.deal(12).cards))
    assert ask("solve", source={"text": text})["story"]["game"] == "Tens"
    (warning,) = ask("solve", game="nines", source={"text": text})["warnings"]
    assert "tens" in warning


@pytest.mark.parametrize(
    "choice",
    [
        {"game": "cover-up"},
        {"game": "pysol-elevens"},
        {"game": "giza"},
        {"game": "pyramid", "draw": "3", "overlap": "yes"},
    ],
    ids=lambda choice: choice["game"],
)
def test_the_coach_asks_for_just_the_cards_that_come_up(choice):
    """A player with the real deal answers each question by its words alone."""
    table = elevens.deal(12, rules_of(choice))
    told = {"layout": " ".join(map(str, table.layout)), "moves": [], "came_up": []}
    for _ in range(2):
        view = ask("coach", game=choice, **told)
        spots = [spot["card"] for spot in view["table"]["spots"]]
        assert spots == [card and str(card) for card in table.layout]
        for move in view["plan"]:
            before, table = table, table.play(move["turn"] or table.move_at(move["slots"]))
            told["moves"].append(move)
            for question in move["asks"]:
                place, number = re.search(r"(slot|card) (\d+)", question).groups()
                cards = table.layout if place == "slot" else before.stock
                told["came_up"].append(str(cards[int(number) - 1]))
    assert told["moves"]


def coached(table, choice):
    """Each reply of the coach, and the real table then, for a player who does all that it says."""
    in_sight = [*table.layout, table.stock[0]]
    told = {"layout": " ".join(map(str, in_sight)), "moves": [], "came_up": []}
    for _ in range(200):
        view = ask("coach", game=choice, **told)
        yield view, table
        if view["ending"]:
            return
        for move in view["plan"]:
            table = table.play(move["turn"] or table.move_at(move["slots"]))
            told["moves"].append(move)
            heaps = [re.search("stock|waste", question)[0] for question in move["asks"]]
            told["came_up"] += [str(getattr(table, heap)[0]) for heap in heaps]
    pytest.fail("the coach goes round in circles")


@pytest.mark.parametrize(("deal", "ending"), [(7, "won"), (2, "lost")])
def test_the_coach_names_only_cards_that_show_until_the_game_ends(deal, ending):
    orders = []
    for view, table in coached(elevens.deal(deal, "pyramid"), "pyramid"):
        words = [move["words"] for move in view["plan"] if move["words"]]
        assert bool(words) != bool(view["ending"]) and len(words) <= 3
        for move in view["plan"]:
            if move["slots"]:
                cards = [table.choosable_cards.get(at) or table.layout[at] for at in move["slots"]]
                assert move["words"].split()[1:] == [card.symbol for card in cards]
        if len(view["plan"]) > 1 and view["advice"]["can_win"]:
            assert view["advice"]["why"] == ""
        orders += words
    assert view["ending"] == ending
    assert ending == "lost" or any(re.fullmatch(r"Draw \d+ times", each) for each in orders)


MID_GAME = {"game": "pyramid", "waste": "9", "stock_size": "7", "waste_size": "9", "left": "2"}
PYRAMID = "8 2 9 6 K 4 2 9 A A - Q - 8 9 - - - - 5 3 - - - - - - Q"


def test_the_coach_refuses_counts_that_do_not_fit_what_was_told():
    assert "“Stock’s top”" in ask("coach", layout=PYRAMID, **MID_GAME)["error"]
    unasked = [{"turn": "draw", "asks": []}]
    reply = ask("coach", layout=f"{PYRAMID} 8", moves=unasked, came_up=["5"], **MID_GAME)
    assert "move 1 would have turned up 1 card, not 0" in reply["error"]


def test_the_coach_keeps_to_the_time_limit(monkeypatch):
    """With no time, it plans no further than its first move."""
    ending = {"layout": "K K" + " -" * 26, "stock_size": "0", "waste_size": "0", "left": "0"}
    assert len(ask("coach", game="pyramid", **ending)["plan"]) == 2
    monkeypatch.setattr(coaching, "SEARCH_LIMITS", elevens.Limits(max_seconds=1e-9))
    assert len(ask("coach", game="pyramid", **ending)["plan"]) == 1


def test_the_search_for_grades_keeps_to_its_time_limit(monkeypatch):
    choice = {"game": "elevens", "slots": "52"}
    assert ask("grades", game=choice) == {"grades": ["easy"]}
    monkeypatch.setattr(games, "_SECONDS_FOR_GRADES", 1e-9)
    assert ask("grades", game=choice) == {"grades": []}
