"""What the recorder asks of a release. Add to it what a new release makes public or stores."""

HOUSE_RULE = """\
format = 1
name = "house"
title = "House Tens"
aliases = ["Kitchen Tens"]
ruling = "Court cards leave in pairs."
slots = 9
columns = 3
decks = 1
ranks = "A-K"
leave = "10"

[[groups]]
sum = 10
count = "2-3"
ranks = "A-9"

[[groups]]
of_a_kind = 2
ranks = "J-K"
"""

PYRAMID_HOUSE_RULE = """\
format = 1
name = "house-pyramid"
pyramid = 7
redeals = "any"
overlap = true
open_stock = false
draw = 3
goal = "pyramid"

[[groups]]
sum = 13
count = "1-2"
"""

# Each save: the arguments of `play`, and how many moves of the solution are made before saving.
SAVES = {
    "save-built-in.json": ("12", 3),
    "save-parking.json": ("12 -g pysol-elevens", 5),
    "save-house-rule.json": ("3 -g house.toml --slots 10", 4),
    "save-pyramid.json": ("1 -g pyramid", 6),
    "save-pyramid-house-rule.json": ("1 -g house-pyramid.toml", 4),
}
# Games that are saved as they go: the command, and what is typed to it.
_PYRAMID = "6 5 A J 4 K 6 8 2 4 9 K 6 A 8 A 5 9 7 3 8 5 4 Q J K K 3"
TYPED = {
    "save-coached.json": ("coach", "A 10 2 2 3 3 4 4 K\n9 Q\nJ 7\n"),
    "save-coached-pyramid.json": ("coach -g pyramid", f"{_PYRAMID} 3\ndraw: 9\ndraw: A\n"),
    "save-onze.json": ("onze play 1 --players 3", "auto\n" * 6),
}

# Each file, and the command that writes it or prints it.
_TABLES = ("csv", "jsonl", "xlsx", "parquet")
FILES = {
    "printed-rules.toml": "games eighteens --toml",
    **{f"deals.{end}": f"deal 11..13 -g fifteens -o deals.{end}" for end in _TABLES},
    **{f"results.{end}": f"batch 11..13 -g eighteens -o results.{end}" for end in _TABLES},
    "results.json": "batch 11..13 -g pyramid --shortest -o results.json",
    "results-graded.csv": "batch 11..13 -g tens --slots 14 --grade --blind --duplicates",
    "printed-piles.toml": "games giza --toml",
    "found.csv": "find --count 2 -g pyramid --solution -o found.csv",
    "levels.jsonl": "find --count 2 -g giza --solution --shortest -o levels.jsonl",
    "deals.txt": "deal 11..13",
    "deals-of-tens.txt": "deal 11..13 -g tens",
    "deal-ap.txt": "deal 12 --format ap",
    "deal-solvitaire.json": "deal 12 --format solvitaire",
    "solution.txt": "solve 12",
    "solution.json": "solve 8 -g fifteens --json",
    "found.txt": "find --count 2 -g eighteens",
    "found.jsonl": "find --count 2 -g eighteens --solution --json",
    "found-numbers.txt": "find --count 2 -g eighteens --numbers",
}

# Commands whose values must stay, as well as their fields.
READINGS = [
    *(f"{command} {save} --json" for save in SAVES for command in ("solve", "check")),
    *(f"deal {name} --json" for name in FILES if not name.endswith(".toml")),
    "check solution.txt --json",
    "check solution.json --json",
    "batch 1..5 -g house.toml --json",
    "batch 1..5 -g printed-rules.toml --json",
    "batch 1..5 -g printed-piles.toml --json",
    "batch 1..5 -g house-pyramid.toml --json",
    "check save-coached.json --json",
    "check save-coached-pyramid.json --json",
    "check levels.jsonl --json",
    # A deal number means the same cards for ever.
    "deal 0 1 12 4294967296 18446744073709551615 ms:1 pysol:32001 --json",
    "deal 1 -g simple-tens --json",
    "deal 1 pysol:32001 -g pysol-eighteens --json",
    "deal 1 pysol:32001 -g giza --json",
    "deal 1 pysol:32001 -g pysol-pyramid --json",
]
# Values that a later release may better: another winning line, or a grade or player of its own.
FREE_VALUES = (
    "moves",
    "move_slots",
    "grade",
    "ease",
    "only_moves",
    "blind_won",
    "player",
    "grading",
)

# Runs to stop midway. Rows are stopped by a full disk, and totals by Ctrl-C.
NUMBERS = "id,seed,day\n" + "".join(f"d{n},{n},{n % 7}\n" for n in range(1, 301))
STOPPED_ROWS = {
    "range.csv": "batch 1..2000",
    "range.xlsx": "batch 1..300 -g fifteens",
    "file.jsonl": "batch numbers.csv -g house.toml --duplicates",
    "graded-range.csv": "batch 1..300 -g eighteens --grade --blind",
    "graded-file.csv": "batch numbers.csv -g fifteens --grade --blind",
}
STOPPED_TOTALS = {
    "summary.checkpoint": "batch 1..4000000 -g fifteens --summary --json",
    "odds.checkpoint": "odds -g fifteens --deals 4000000 --json",
    "odds-blind.checkpoint": "odds -g eighteens --blind --deals 60000 --json",
}

_LAST_CARDS = "-g fifteens --layout 'A 5 6 7 8 9 9' --stock ''"
# Commands whose exit status must stay, and their JSON fields or CSV columns.
ANSWERS = [
    "solve 12 --json",
    "solve 10 --json",
    "solve 8 -g fifteens --blind --json",
    "solve 1 -g fifteens --max-nodes 1 --json",
    "solve 1 -g house.toml --json",
    f"solve {_LAST_CARDS} --json",
    "solve 'TC 4S' --json",
    "solve 12 --no-such-flag",
    "hint -g fifteens A 5 6 7 8 9 9 --json",
    "hint -g fifteens --slots 6 --decks 2 A 5 6 7 8 9 --json",
    "hint --deal 12 --json",
    "hint --deal 1 -g fifteens --max-nodes 1 --json",
    "check ms:1 '2D 9H' --json",
    "check ms:1 '2D 9H, JD JC' --json",
    "review -g fifteens 'layout: A 5 6 7 8 9 9' 'A 6 8' --json",
    "review ms:1 'JD JC' --json",
    "review save-built-in.json --json",
    "deal numbers.csv --json",
    "deal numbers.csv --format csv",
    "games --json",
    "games house.toml --json",
    "batch 10..13",
    "batch 10..13 --json",
    "batch 10..13 --expect winnable",
    "batch 1..3 -g fifteens --max-nodes 1",
    "batch numbers.csv -g house.toml --duplicates",
    "batch 1..9 -g eighteens --grade --blind",
    "batch 1..9 -g eighteens --grade --blind --duplicates --json",
    "batch 1..9 --summary --format csv",
    "batch 1..9 -g eighteens --summary --grade --blind --duplicates --json",
    "find --count 2 -g eighteens --solution --json",
    "find --count 1 -g eighteens --hardest --max-deals 100 --json",
    "find -g eighteens-strict",
    "find --max-deals 3",
    "odds -g nines --observed 5/100 --json",
    "odds -g eighteens-strict --json",
    "odds -g eighteens --deals 100 --json",
    "odds -g eighteens --slots 11 --deals 100 --blind --json",
    "solve 1 -g pyramid --shortest --json",
    "solve 2 -g pyramid --json",
    "solve 2 -g pyramid --goal score --json",
    "solve 2 -g pyramid --goal 7 --json",
    "batch 1..3 -g pyramid --shortest",
    "find --count 2 -g pyramid --shortest --solution --json",
    "find --count 2 -g eighteens --ramp --json",
    f"hint -g pyramid {_PYRAMID} 3 --waste '9 ??' --stock-size 20 --redeals 2 --json",
    "games onze --json",
    "solve save-pyramid.json --json",
    "hint save-pyramid.json --json",
    "review save-coached.json --json",
    "duel 1 --players 3 --json",
    "duel --odds -g nines --json",
    "duel --odds -g eighteens --duels 20 --json",
    "eleven solve 1 --players 3 --json",
    "eleven hint 4 7 A 2 10 3 3 5 2 --json",
    "eleven odds --deals 100 --json",
    "eleven match 1 --players 3 --json",
    "dice odds --players 3 --json",
    "dice odds --players 3 --doubling --maximum 50 --over 25 --json",
    "dice simulate --players 3 --tills 1 --json",
    "dice simulate --players 3 --tills 1 --games 5 --json",
    "onze hand 8D AH KH 8C QD JC KD 7D 6S TC TS --round 3 --discard 9C --json",
    "onze score 7S 9D KH JK 6S --melds '7C 7D AH / 2S 3S 4S 5S' --json",
    "onze odds --round 2 --deals 100 --json",
    "onze simulate 1 --players 3 --json",
    "onze simulate 1 --players 3 --games 2 --json",
]

# An example of each result, and the attributes that the manual gives it.
_LOST = "review('layout: A 5 6 7 8 9 9', ['A 6 8'], 'fifteens')"
_ONZE = "onze_hand('7C 7D 7H 8C QD JC KD 9D 6S TC TS', 1)"
ATTRIBUTES = {
    "game('tens')": "name title slots decks deck fingerprint",
    "deal(12)": "rules layout stock reserve cards piles removed won legal_moves play",
    "deal(12).legal_moves()[0]": "cards slots parks",
    "Card(1, 'S')": "rank suit symbol",
    "solve(12)": "position winnable most_removed moves nodes shortest fewest_moves blind",
    "solve(2, 'pyramid', goal='score')": "why blocking blocking_slots goal score most_of_rank",
    "next(batch_parts(12))": "header csv deals total",
    "next(check_levels(Text('deal,moves\\nms:1,2D 9H')))": "deal legal won replay error",
    "class_report(hand_ins('Ann: 107/1000'))": "odds students",
    "class_report(hand_ins('Ann: 107/1000')).students[0]": "name finding counts games errors",
    "onze_session(1)": "game company steps play undo save",
    "check(12, [])": "legal won removed first_illegal reason moves positions",
    "next(batch(12))": "deal winnable most_removed error columns",
    "summary(12)": "deals winnable unwinnable undecided invalid",
    "hint('A 5 6 7 8 9 9', 'fifteens')": "peeks outlook best moves",
    "hint('A 5 6 7 8 9 9', 'fifteens').moves[0]": "move win_chance interval exact wins",
    _LOST: "lost_at winnable still_winnable replay loss",
    f"{_LOST}.loss": "cause played winning",
    "grade(12)": "grade ease only_moves blind_won",
    "next(find(1))": "deal grade position moves fewest_moves",
    "odds('eighteens', deals=100)": "win distribution blind random best_blind",
    "odds('eighteens', deals=100).win": "won lost undecided deals interval __float__",
    "deal(1, 'pyramid')": "deal waste redeals open_cards spots unseen",
    "play(12)": "start moves position is_over play undo redo hint review save unsaved",
    "play(1, 'pyramid')": "play_turn undo_turn",
    "play(1, 'pyramid').hint()": "plan",
    "hint('A 5 6 7 8 9 9', game='fifteens')": "may_flatter reason to_dict",
    "duel([10, 12])": "removed winners",
    "solve_eleven(1, 2)": "scores",
    _ONZE: "cards_short melds helpers take throw",
    "onze_hand('7C 7D 7H 8C 8D 8H 9C 9D 9H TC TS', 1).melds[0]": "cards",
    "onze_score('7S 9D', '7C 7D 7H')": "score laid_off free left",
}
