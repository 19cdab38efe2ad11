"""Every suggestion in a message works when it is followed.

A case has a command, some words of the message that it provokes, and each way to follow that. The
words are as in the source, with {} where something is filled in, and {0}, {1}... stand for what the
message had there. A way that starts with + is added to the first command. N, FILE and their like
are filled in as a user would.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import pytest

import elevens
from elevens.analysis import find as finding
from elevens.analysis import game_odds
from elevens_cli.terminal.solitaire.words import parting_lines
from samples import DEAL_D
from suggestions import PROJECT, suggestions
from systems import windows_lacks
from tools import set_up

pytestmark = pytest.mark.usefixtures("in_scratch")

D = DEAL_D.split()
OTHER = " ".join(map(str, elevens.deal(12).cards))
LAYOUT, STOCK = " ".join(D[:9]), " ".join(D[9:])
PYRAMID = (PROJECT / "data/pyramid.txt").read_text("utf-8")
STUCK = (PROJECT / "data/pyramid-stuck.txt").read_text("utf-8")
NO_REDEALS = STUCK.replace("Redeals left: 1\n", "")
P = [str(card) for card in elevens.deal(1, "pyramid").cards]
PEAK = f'-g pyramid --layout "KC 5D 8S {"- " * 25}" --stock "2C JC" --waste none'
ENDING = "A 10 2 9 3 8 J Q K"
BEGUN = f"pyramid {' '.join(P[:21])} JD - JC - - 4D -"
HOUSE = "slots = 9\n[[groups]]\nof_a_kind = 2\n"
LOG = (PROJECT / "data/lab/student-1.txt").read_text("utf-8")

FILES = {
    "d.txt": DEAL_D,
    "two.txt": f"{DEAL_D}\n{OTHER}\n",
    "two-decks.txt": f"{DEAL_D} {OTHER}",
    "notes.txt": "my notes",
    "house.toml": HOUSE,
    "of-house.txt": f"# game: house.toml\n{DEAL_D}",
    "of-unknown.txt": f"Game: zzz\n{DEAL_D}",
    "mention.txt": f"# not fifteens\n{DEAL_D}",
    "named.txt": f"# game: tens\n# not fifteens\n{DEAL_D}",
    "turned.txt": f"# top card is last\n{DEAL_D}",
    "layout.txt": f"Layout: {LAYOUT}",
    "no-stock.txt": f"Layout: {ENDING}\nStock: none",
    "position.txt": (PROJECT / "data/position.txt").read_text("utf-8"),
    "drawn.txt": re.sub("#.*\n", "", PYRAMID),
    "stuck.txt": STUCK,
    "no-redeals.txt": NO_REDEALS,
    "draws.txt": f"{STUCK}\nDraw: 3\n",
    "threes.toml": (PROJECT / "tests/expected/pyramid_rules/threes.toml").read_text("utf-8"),
    "mixed.csv": "game,seed\nelevens,1\ntens,2\n",
    "levels.csv": "level,points\n1,500\n2,900\n",
    "pairs.csv": "1,234\n2,567\n3,890\n",
    "both.csv": f"first,second\n{DEAL_D},{OTHER}\n",
    "cards.csv": "deal,card\n1,TC\n2,4S\n",
    "series.csv": f"cards,{','.join(f'c{n}' for n in range(1, 53))}\n{OTHER},{','.join(D)}\n",
    "by-card.csv": "rank,suit,rank2,suit2\n"
    + "".join(f"{a[0]},{a[1]},{b[0]},{b[1]}\n" for a, b in zip(D, OTHER.split(), strict=True)),
    "keys.json": json.dumps({"easy": [DEAL_D, OTHER], "hard": [OTHER, DEAL_D]}),
    "seeds.json": json.dumps({"seed": 1, "more": [12, 13]}),
    "readings.json": json.dumps({"cards": OTHER, "layout": LAYOUT, "stock": STOCK}),
    "played.json": json.dumps({"cards": DEAL_D, "moves": "TC AS"}),
    "renamed.json": json.dumps({"cards": DEAL_D, "solution": "TC AS"}),
    "integers.txt": " ".join(map(str, range(52))),
    "log.txt": LOG,
    "slips.txt": (PROJECT / "data/lab/student-2.txt").read_text("utf-8") * 30,
    "rows.txt": "\n".join(" ".join(D[at : at + 12]) for at in range(0, 52, 12)),
    "gaps.txt": " ".join([*P[:27], "-", *P[28:]][::-1]),
    "many.toml": "pyramid = 7\n"
    + "".join(f"[[groups]]\nsum = {n}\ncount = 2\n" for n in (8, 13, 14)),
    "totals.txt": "Games won: 107\nGames played: 1000\n",
    "class.csv": "name,game,wins,games\nAnn,elevens,107,1000\nBob,thirteens,620,1000\n",
    "save.json": lambda path: elevens.play(12, "tens").save(path),
    "onze.json": lambda path: elevens.onze_session(1).save(path),
    "folder": lambda path: (path.mkdir(), (path / "d.txt").write_text(DEAL_D)),
    "rows.csv.partial": lambda path: [
        shutil.copy(PROJECT / f"tests/compatibility/1.1.0/files/range.csv{end}", f"rows.csv{end}")
        for end in (".partial", ".partial.checkpoint")
    ],
}

CASES = [
    # Commands.
    ("pyramid", "a command comes first: try {}`elevens games {}`", "games {1}"),
    ("pyramid", "try {} or", "{0}"),
    ("frobnicate", "{} `elevens help` lists them", "help"),
    ("solve 1 -g zzz", "; {} lists them", "{0}"),
    *[(f"solve 1 -g {g}", "not a solitaire; see {}", "{0}") for g in ("onze", "duel", "dice")],
    ("solve 1 -g eleven", "not a solitaire; see {}", "{0}"),
    ("solve 1 pyramd", "did you mean {}?", "solve 1 {0}"),
    ("solve d.tx # d.txt", "did you mean {}?", "solve {0}", "solve d.txt"),
    ("solve 1 2", "`elevens batch` takes many", "batch 1 2"),
    ("solve two.txt", "{} takes many", "batch two.txt"),
    ("solve folder", "is a folder; {} takes those", "{0} folder"),
    ("batch position.txt", "{} takes it", "solve position.txt"),
    ("solve onze.json", "a saved game of Onze; {} opens it", "{0} onze.json"),
    ("onze play save.json", "not Onze; {} opens it", "solve save.json"),
    ("play 1", "`elevens solve` and `elevens hint` do without", "solve 1", "hint --deal 1"),
    ("hint --deal 12", "For the whole solution, use `elevens solve`", "solve 12"),
    ("hint position.txt", "give it as --deal", "hint --deal position.txt"),
    ("check totals.txt", "or test the totals with {} and {}", "{0} {1} totals.txt"),
    ("batch log.txt", "which only {} reads", "{0} log.txt"),
    # Options that go together, or do not.
    ("batch 1 --checkpoint c", "--checkpoint goes with --summary; rows that", "+--summary"),
    ("batch 1 --shortest --summary", "does not go with --summary", "batch 1 --shortest"),
    (
        "batch 1 --resume",
        "--resume needs rows written to -o FILE, or --summary --checkpoint FILE",
        "+-o r.csv",
        "+--summary --checkpoint c",
    ),
    (
        "batch 1 --json --format csv",
        "give either --json or --format {}, not both",
        "batch 1 --format {0}",
    ),
    ("batch 1 -o r.dat", "end the name with {}, or give {}", "batch 1 -o r.csv", "+{1} csv"),
    ("batch 1 --format xlsx", "needs a file to write: add {} FILE", "+{0} r.xlsx"),
    ("batch 1 -o notes.txt", "name another file, or give {} to replace it", "+{0}"),
    (f"coach {LAYOUT} --save notes.txt", "name another file, or give {} to replace it", "+{0}"),
    ("onze play 1 --save notes.txt", "name another file, or give {} to replace it", "+{0}"),
    ("batch 1 -o rows.csv # rows.csv.partial", "give {} to throw that away and start", "+{0}"),
    ("games --toml", "--toml takes a game and no other option", "+tens"),
    ("games onze --slots 3", "leave out --slots and --decks", "games onze"),
    ("find --grade hard --max-deals 1", "--max-deals N sets how far", "find --max-deals 999"),
    ("find --seed 1 --from 5", "give either {} or a first deal number", "find {0} 1 --count 1"),
    ("find --ramp --hardest", "give either {} or {}", "find {0} --count 1"),
    ("odds --slots x", "write a number or a range such as 6..16", "odds simple-tens --slots 6..16"),
    ("odds --slots 5..4", "runs backwards; write {}..{}", "odds --slots {0}..{1}"),
    (
        "odds --precision x",
        "write 0.1% or 0.001",
        "odds --precision 0.1%",
        "odds --precision 0.001",
    ),
    ("odds --observed x", "write WINS/GAMES, such as 107/1000", "odds --observed 107/1000"),
    ("odds tens nines --observed 1/9", "takes one game and one number", "odds --observed 1/9"),
    ("odds --observed class.csv", "test it apart, with {}", "+{0}"),
    ("odds fifteens --deals 99 --observed 9/10", "knows every card (see --blind)", "+--blind"),
    ("check log.txt -g tens", "see {} and {}", "+{1} 9"),
    ("solve 1 giza --shortest --goal 7", "is for a win, so not with {}", "solve 1 giza {0} 7"),
    ("batch 1 --json -o r.csv", "--json would write JSON Lines to a", "batch 1 -o r.csv"),
    ("find --numbers --json", "cannot be combined with --json", "find --numbers"),
    ("odds --all -g tens", "cannot be combined with --game", "odds -g nines"),
    ("check slips.txt", "; --json has them all", "+--json"),
    # The table games.
    ("duel odds", "is an option here: `elevens duel --{}`", "duel --{0}"),
    ("duel --play --json", "cannot be combined with --odds or --json", "duel --play"),
    ("duel 1", "a first deal number and {} N", "+{0} 2"),
    ("duel 1 2 --people 2", "--people and --names belong to --play", "+--play"),
    ("duel 1 --odds", "it takes --players N and no DEAL", "duel --odds --players 3"),
    ("duel mixed.csv", "several games; choose one with {}", "+{0} tens"),
    (
        "duel 1 2 -g fifteens --max-nodes 1",
        "raise --max-nodes or --max-seconds",
        "duel 1 2 -g fifteens --max-nodes 9999999",
    ),
    ("dice simulate --plot p.svg --games 2", "so leave out --games", "dice simulate --plot p.svg"),
    ("dice simulate --doubling", "give {} N", "+{0} 50"),
    ("dice odds --doubling", "without {} {}", "+{0} 50"),
    ("dice odds --maximum 9", "belongs to the doubling variant: add {}", "+{0}"),
    ("dice odds --stake 9", "belong to Paschen: add {}", "+{0}"),
    ("dice odds --dice 3 --over 9", "belongs to the game with two dice", "dice odds --over 9"),
    ("dice odds --dice 3 --doubling", "belong to the game with two dice", "dice odds --doubling"),
    ("dice play --names A,B -p 3", "leave out --players and --people", "dice play --names A,B"),
    (
        "onze play --names Ann",
        "with commas between: Ann,computer,Bob",
        "onze play --names Ann,computer,Bob",
    ),
    # Games in progress.
    (
        "solve",
        "give a DEAL, or --layout and --stock for a game in progress",
        f'+--layout "{LAYOUT}" --stock "{STOCK}"',
    ),
    (
        "solve --layout J Q K --stock none",
        "give either a DEAL or --layout and --stock, not both; quote an option's cards",
        'solve --layout "J Q K" --stock none',
    ),
    ("hint", "give either the CARDS of the layout or --deal DEAL", "+--deal 1", "+A 10"),
    ("hint --deal 1 --stock A", "a DEAL or {} and {}", 'hint {0} "A 10" --stock none'),
    (
        "solve no-redeals.txt --redeals 1",
        "goes with --layout; in a file, write a line {}: ...",
        "solve stuck.txt",
    ),
    (
        "hint --deal no-redeals.txt --redeals 1",
        "in a file, write a line {}: ...",
        "hint --deal stuck.txt",
    ),
    (f"solve {PEAK}", "give {} beside a layout, or in a file a line Redeals left: N", "+{0}"),
    ("hint no-redeals.txt", "give {} beside a layout", "+{0}", "hint stuck.txt"),
    (
        f'solve --layout "{ENDING}"',
        "{} if it is gone, or in a file Stock: none",
        "+--stock none",
        "solve no-stock.txt",
    ),
    ("solve layout.txt", "{} advises from the cards that you can see", "hint layout.txt"),
    ("hint 12", "for a whole deal, use {}", "hint {0} 12"),
    ("coach 12", "for a whole deal, use {}", "{0} 12"),
    ("solve --layout 12", "for a whole deal, use {}", "{0} 12"),
    (f"hint {LAYOUT} --after 'TC AS'", "give {} or {}", f'+{{1}} "{STOCK}"'),
    (f"hint {LAYOUT} 2C", "see {} and {}", "+{0} thirteens", "+{1} 10"),
    (f"hint {LAYOUT}", "If some have, name them with {}.", '+{0} "2C 9C"'),
    (f"hint {LAYOUT} --stock-size 41", "size follows from {}", f'hint {LAYOUT} {{0}} "2C 9C"'),
    (
        f'hint {LAYOUT} --stock "2C ?? ??"',
        "give the layout alone, with {}",
        f'hint {LAYOUT} {{0}} "2C 9C"',
    ),
    (f"hint pyramid {' '.join(P[:28])}", "; or else {} for a nine", "+{0}"),
    (f"coach pyramid {' '.join(P[:28])}", "; or else {} for a nine", "+{0}"),
    (
        f'hint {BEGUN} KH --waste "6D ??" --redeals 1',
        "give {}, {} or both, counting the top card",
        "+{0}",
        "+{1}",
    ),
    (
        f'hint {BEGUN} KH --waste "?? ??" --stock-size 18 --redeals 1',
        "name it first in {}",
        f'hint {BEGUN} KH {{0}} "6D ??" --stock-size 18 --redeals 1',
    ),
    (
        f'hint {BEGUN} KH --waste "6D ??" --stock-size 9 --redeals 1',
        " cards; {} sharpens them.",
        "+{0} 10",
    ),
    (
        f'coach {BEGUN} KH --waste "6D ??" --stock-size 9 --redeals 1',
        "to follow the game from here, give both {}",
        "+--waste-size 10",
    ),
    (
        f"hint {BEGUN} KH --stock-size 18 --redeals 1",
        "does not follow from the rest; give {} too, and its top card if it shows",
        '+{0} --waste "6D ??"',
    ),
    (
        f"hint -g many.toml {' '.join(P[:27])} - AC --waste '6D ??' --stock-size 9",
        "could have gone to guess which; name them with {}",
        '+{0} "6S 2H" --waste-size 14',
    ),
    # Files.
    (
        "solve rows.txt -g fourteen-out --top last",
        "may be rows, or one list for {}; if a list",
        "solve d.txt -g fourteen-out --top last",
    ),
    (
        "solve gaps.txt -g pyramid --top last",
        "with gaps, {} needs the stock labelled Stock:",
        "solve stuck.txt {0}",
    ),
    ("solve house.toml", "a rule file, which goes after {}", "solve 1 {0} house.toml"),
    ("eleven solve house.toml", "a rule file, which goes after {}", "{0} house.toml 1"),
    ("solve of-house.txt", "give their file with {}", "+{0} house.toml"),
    ("solve of-unknown.txt", "name the game, or its rule file, with {}", "+{0} tens"),
    (
        "solve mention.txt",
        "say which game to play with {}, or in the file as # game: NAME",
        "+{0} tens",
        "solve named.txt",
    ),
    ("solve drawn.txt", "say which with {}, or another", "+{0}"),
    ("solve draws.txt", "give a rule file that has it with {}", "+{0} threes.toml"),
    ("solve save.json -g nines", "leave out {}, {} and {}", "solve save.json"),
    ("solve pysol:1 -g fifteens", "You may want {}", "solve pysol:1 {0}"),
    ("solve turned.txt", "if so, give {}, and if not, remove that", "+{0}"),
    ("coach turned.txt", "if so, give {}, and if not, remove that", "+{0}"),
    ("solve two-decks.txt", "give {}, or put each deal on its own line", "+{0}", "batch two.txt"),
    ("solve integers.txt", "cards written as integers need {}: {}", "+{0}"),
    (
        "solve integers.txt --cards x",
        "is not a scheme; choose {} ",
        "solve integers.txt --cards {0}",
    ),
    ("batch levels.csv", "name it with {}", "+{0} points"),
    ("batch both.csv", "name it with {}", "+{0} first", "+{0} second"),
    ("batch cards.csv", "if a column holds deal numbers, name it with {}", "+{0} deal"),
    ("batch pairs.csv", "between their digits, or give {}", "+{0}"),
    ("batch series.csv", "remove one, or choose with {}", "+{0} cards"),
    ("solve by-card.csv", "choose with {}", "+{0} rank"),
    ("batch keys.json", "both hold deals; choose one with {}", "+{0} easy", "+{0} hard"),
    ("batch seeds.json", "if it is, name it with {}", "+{0} more"),
    ("solve readings.json", "remove one, or choose with {}", "+{0} cards"),
    *[
        (
            f"{command} played.json",
            "rename them solution, and if they were played, give them with {} too",
            f"{command} renamed.json",
            f'{way} renamed.json {{0}} "TC AS"' if way else '{0} "TC AS" renamed.json',
        )
        for command, way in (("solve", "solve"), ("deal", ""))
    ],
]
# What a user would put for each word that stands for a value.
FILLED_IN = {
    "--redeals N": "--redeals 1",
    "--stock-size N": "--stock-size 18",
    "--waste-size N": "--waste-size 3",
    "SCHEME": "suits-cdhs",
}
# Words of the messages that have a test of their own below.
FOLLOWED_APART = (
    "to go on, give {} {} with another {} and no {}",
    "choose the deal, so give no DEAL with them",
    "{} takes the time",
    "For exact chances add --exact once",  # in blind/slots/test_table.py, which builds the table
    "Not saved. The moves, for --after",
    "`elevens coach FILE` goes on with it",
    "name their scheme with {}, and for numbers, {}",
    "is told them",
)
# And of those that look like suggestions, but give nothing to follow that could fail.
NO_ADVICE = (
    *("With --doubling: the most", "states a game's rules, and", " --help"),  # help
    *("or, with --doubling", "With --repeat-different", "unless you play with --any-suit"),  # rules
    *("takes at most {} counts", "{} with {} {}"),  # causes
    *("`elevens web` shows why", "More --deals may do better"),  # no promise
)


def run(cli, command):
    for name in FILES.keys() & set(command.split()):
        if not Path(name).exists():
            content = FILES[name]
            content(Path(name)) if callable(content) else Path(name).write_text(content, "utf-8")
    return cli(*shlex.split(command, comments=True))


def filled_in(words, said):
    """What the message has for each {} in these words of it; None if it does not have them."""
    pattern = re.escape(words).replace(r"\{\}", "([^;\n]*?)")
    found = re.search(pattern + "(?=[;\n]|$)" * words.endswith("{}"), said)
    return found and [re.sub("^`elevens (.*)`$", r"\1", each) for each in found.groups()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0][:30]}: {case[1][:30]}")
def test_following_a_suggestion_works(cli, case):
    command, words, *ways = case
    first = run(cli, command)
    parts = filled_in(words, first.err + first.out)
    assert parts is not None, first
    for way in ways:
        followed = way.format(*parts).replace("+", command.partition("#")[0] + " ", 1)
        for placeholder, value in FILLED_IN.items():
            followed = followed.replace(placeholder, value)
        then = run(cli, followed)
        assert then.status in (0, 1) and "error" not in then.err, (followed, then.err)
        assert filled_in(words, then.err + then.out) is None, followed


def test_no_suggestion_lacks_a_case():
    known = [*(case[1] for case in CASES), *FOLLOWED_APART, *NO_ADVICE]
    found = list(suggestions())
    lacking = [f"{place}: {text}" for place, text in found if not any(w in text for w in known)]
    assert not lacking, "\n".join(["Add a case that follows each of these:", *lacking])
    texts = "\n".join(text for _, text in found)
    assert [words for words in (*FOLLOWED_APART, *NO_ADVICE) if words not in texts] == []


def test_a_stopped_find_goes_on_as_it_says(cli, monkeypatch):
    whole, find = cli("find", "--count", 5, "--format", "csv").out.splitlines(), finding.find

    def stopped(*given, **named):
        yield from islice(find(*given, **named), 2)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(finding, "find", stopped)
        said = cli("find", "--count", 5, "-o", "a.csv").err
    flags, output = filled_in("to go on, give {} with another {} and no", said)
    assert cli("find", *flags.split(), output, "b.csv").status == 0
    first, second = (Path(name).read_text().splitlines() for name in ("a.csv", "b.csv"))
    assert first + second[1:] == whole


def test_a_game_is_had_again_as_play_and_coach_say(cli):
    assert "give no DEAL" in cli("play", 1, "--winnable").refusal
    assert "needs a terminal" in cli("play", "--winnable").refusal  # which is the last check
    game = elevens.play(12)
    game.play("TS AD")
    (moves,) = re.findall("for --after: (.*)", parting_lines(game)[-1])
    assert cli("solve", 12, "--after", *shlex.split(moves), "--json").json["already_removed"] == 2
    assert "`elevens coach FILE`" in cli("coach", LAYOUT, stdin="help\nsave FILE\n").out
    assert "10♣" in cli("coach", "FILE").out


def test_exact_odds_are_suggested_only_where_they_can_be_had(cli, monkeypatch):
    monkeypatch.setattr(game_odds, "MOST_STATES", 1)
    assert "--exact" in cli("odds", "simple-pairs", "--deals", 99).out
    assert "(exact)" in cli("odds", "simple-pairs", "--exact").out
    monkeypatch.setattr(game_odds, "_MOST_STATES_ON_REQUEST", 2)
    assert "--exact" not in cli("odds", "simple-pairs", "--deals", 99).out
    assert "too many states" in cli("odds", "simple-pairs", "--exact").refusal


def test_the_library_s_own_suggestions():
    deck = list(range(51, -1, -1))
    with pytest.raises(elevens.InputError, match=r"`ReadOptions.cards`.*a list of its own"):
        list(elevens.batch(deck))
    assert len(list(elevens.batch(deck, options=elevens.ReadOptions(cards="suits-cdhs")))) == 1
    assert len(list(elevens.batch([[number] for number in deck]))) == 52
    with pytest.raises(elevens.InputError, match=r"`elevens.coach` is told them"):
        elevens.play(DEAL_D).play("TC AS", came_up="3S TS")
    assert elevens.coach(LAYOUT).play("TC AS", came_up="3S TS")


def command_to_add(cli, monkeypatch, package, words):
    """The command that the error gives, where this package is missing."""
    with monkeypatch.context() as patch:
        for name in [package, *(each for each in sys.modules if each.startswith(f"{package}."))]:
            patch.setitem(sys.modules, name, None)
        return shlex.split(re.fullmatch(".* run `(.*)`", cli(*words.split()).refusal)[1])


@windows_lacks("shell whose quotes `shlex` reads")
@pytest.mark.parametrize(
    ("package", "words"),
    [
        ("matplotlib", "odds --plot a.png"),
        ("pyarrow", "batch 1 -o a.parquet"),
        ("pyarrow", f"batch {PROJECT / 'tests/reading/cases/binary.parquet'}"),
        ("distributed", "batch 1 --scheduler x"),
    ],
)
def test_run_adds_the_extra_that_has_the_missing_package(
    cli, monkeypatch, tmp_path, package, words
):
    (tmp_path / ".venv").mkdir()
    for name in ("run", f".venv/{set_up.LOG.name}"):
        Path(name).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    script, target, extra = command_to_add(cli, monkeypatch, package, words)
    assert (Path(script), target) == (tmp_path / "run", "extra")
    assert set_up.packages_of([extra])[0].startswith(f"{package}>=")


@windows_lacks("shell whose quotes `shlex` reads")
def test_other_installs_are_given_their_own_installer(cli, monkeypatch, tmp_path):
    def command():
        return command_to_add(cli, monkeypatch, "matplotlib", "odds --plot a.png")

    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    if find_spec("pip"):  # followed with no network, so pip only finds it where we would look
        offline = ["--no-index", "--no-deps", "--dry-run", "--disable-pip-version-check"]
        assert b"already satisfied" in subprocess.check_output([*command(), *offline])
    monkeypatch.setitem(sys.modules, "pip", None)
    assert command() == ["uv", "pip", "install", "--python", sys.executable, "matplotlib"]
    Path("pipx_metadata.json").touch()
    assert command() == ["pipx", "inject", tmp_path.name, "matplotlib"]
