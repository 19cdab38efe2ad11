"""Random games with piles, and positions in them, small enough for the reference solver."""

from itertools import combinations_with_replacement

from elevens import deal, game, game_names
from samples import rules_from

PILE_GAMES = tuple(name for name in game_names() if game(name).has_piles)
REFILLED_GAMES = tuple(name for name in game_names() if name not in PILE_GAMES)

pile_game = game


def dealt(rules, number):
    return deal(number, rules)


def random_groups(chance, ranks):
    """Half the time each rank has one use, as in Pyramid. Otherwise any ranks may pair."""
    if chance.random() < 0.5:
        every = [*combinations_with_replacement(ranks, 2), *((rank,) for rank in ranks)]
        return chance.sample(every, chance.randint(2, len(ranks) + 1))
    return groups_of_one_use(chance, ranks)


def groups_of_one_use(chance, ranks):
    groups, waiting = [], chance.sample(ranks, len(ranks))
    while waiting:
        rank = waiting.pop()
        if waiting and chance.random() < 0.7:
            groups.append((rank, waiting.pop()))
        else:
            groups.append(chance.choice([(rank,), (rank, rank)]))
    return groups


def random_house_rules(chance, goals, has_stock=True):
    """The lines of a rule file that say how the stock is turned, what pairs, and what wins."""
    lines = [f'goal = "{chance.choice(goals)}"', f"overlap = {chance.choice(['true', 'false'])}"]
    if has_stock:
        lines.append("redeals = " + chance.choice(["0", "0", "1", "1", "2", '"any"']))
        if chance.random() < 0.5:
            lines += ["open_stock = false", f"draw = {chance.choice([1, 2, 3, 3])}"]
    return lines


def random_pile_rules(chance, most_ranks=5):
    """Any shape, goal, house rules and groups that a rule file can describe, on a short deck."""
    ranks = list(range(1, chance.randint(3, most_ranks) + 1))
    while True:
        pyramid = chance.choice([0, 2, 3, 3, 4, 4])
        piles = [chance.randint(1, 4) for _ in range(chance.choice([0, 0, 1, 2, 4, 5]))]
        if 3 <= (laid := sum(range(pyramid + 1)) + sum(piles)) <= 4 * len(ranks):
            break
    lines = [f'ranks = "{" ".join(map(str, ranks))}"']
    if pyramid:
        lines.append(f"pyramid = {pyramid}")
    if piles:
        lines.append(f"piles = {piles}")
    goals = ["deck", "layout", *["pyramid"] * 2 * bool(pyramid and piles)]
    lines += random_house_rules(chance, goals, has_stock=laid < 4 * len(ranks))
    return with_groups(lines, random_groups(chance, ranks))


def with_groups(lines, groups):
    tables = [f'[[groups]]\nexactly = "{" ".join(map(str, group))}"' for group in groups]
    return rules_from("\n".join([*lines, *tables]))


def random_rules_with_no_stock(chance, fewest_ranks, most_ranks):
    """Every card is laid. Now and then a rank has no use, or several."""
    ranks = sorted(chance.sample(range(1, 14), chance.randint(fewest_ranks, most_ranks)))
    cards = 4 * len(ranks)
    pyramid = chance.choice([0, *(rows for rows in range(2, 8) if sum(range(rows + 1)) < cards)])
    in_piles = cards - sum(range(pyramid + 1))
    piles = [1] * min(chance.randint(in_piles // 4 + 1, in_piles // 2 + 1), 13)
    for _ in range(in_piles - len(piles)):
        piles[chance.randrange(len(piles))] += 1
    lines = [f'ranks = "{" ".join(map(str, ranks))}"', f"piles = {piles}"]
    lines += [f"pyramid = {pyramid}"] if pyramid else []
    lines += random_house_rules(chance, ["deck", "pyramid" if pyramid else "layout"], False)
    groups = groups_of_one_use(chance, ranks)
    if (oddity := chance.random()) < 0.15:
        groups = groups[1:] or groups
    elif oddity < 0.3:
        groups.append(chance.choices(ranks, k=chance.randint(1, 2)))
    return with_groups(lines, groups)


def random_pyramid_rules(chance):
    """Pyramid with the whole deck, under any house rules."""
    piles = chance.choice([[], [], ["piles = [1, 1, 2]"]])
    house_rules = random_house_rules(chance, ["deck", "layout", "pyramid"])
    groups = ["[[groups]]", "sum = 13", "count = 2", "[[groups]]", 'exactly = "K"']
    return rules_from("\n".join(["pyramid = 7", *piles, *house_rules, *groups]))


def played_on(position, chance, cards):
    """After random play until so many cards are left. Draws are many, to leave a deep waste."""
    haste = chance.choice([0, 0.3, 0.6])
    least_moves = chance.choice([0, 3, 6])
    for _ in range(80):  # where redeals have no end, nor has a lost game
        moves = position.legal_moves()
        if not moves or (len(position.cards) <= cards and least_moves <= 0):
            break
        hurries = not moves[-1].cards and chance.random() < haste
        position = position.play(moves[-1] if hurries else chance.choice(moves))
        least_moves -= 1
    return position


def random_position(chance, cards=12):
    """A position of a random game, with a move to make."""
    while True:
        start = dealt(random_pile_rules(chance), chance.getrandbits(64))
        position = played_on(start, chance, cards)
        if position.legal_moves() and len(position.cards) <= cards:
            return position


def points_scored(position, moves):
    """Microsoft's score, added up move by move. An illegal move raises."""
    score, points = 0, [500, 250, 150, 100, 75, 50, 25]
    for move in moves:
        position = position.play(move)
        score += 5 * bool(move.cards)
        for row, slots in enumerate(position.rules.pyramid_rows):
            if set(slots) & set(move.slots) and not any(position.layout[slot] for slot in slots):
                score += points[row]
    return score
