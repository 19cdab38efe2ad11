"""The JSON forms of the table games. Each function is the `to_dict` of its result's class."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING

from elevens.cards import Card
from elevens.records import Record

if TYPE_CHECKING:
    from elevens.multiplayer.dice.game import DiceGame
    from elevens.multiplayer.dice.odds import ElevenUpOdds, PaschenOdds
    from elevens.multiplayer.dice.rules import DiceRules
    from elevens.multiplayer.dice.simulate import DiceSummary
    from elevens.multiplayer.duel import DuelResult
    from elevens.multiplayer.duel_odds import DuelOdds
    from elevens.multiplayer.eleven.match import ElevenMatch
    from elevens.multiplayer.eleven.odds import ElevenOdds
    from elevens.multiplayer.eleven.search import ElevenHint, ElevenSolution
    from elevens.multiplayer.onze.advice import OnzeHand
    from elevens.multiplayer.onze.count import OnzeCount
    from elevens.multiplayer.onze.odds import ContractOdds
    from elevens.multiplayer.onze.rules import Contract
    from elevens.multiplayer.onze.simulate import OnzeGame, OnzeSummary
    from elevens.multiplayer.tally import SeatTally

# Python will not print an integer of over 4,300 digits, which very many players would need.
_MOST_BITS = 14_000


def duel(result: DuelResult) -> Record:
    """What `elevens duel --json` prints."""
    return {
        **result.positions[0].rules.identity(),
        "deal_ids": [position.deal for position in result.positions],
        "removed": list(result.removed),
        "winners": None if result.winners is None else _from_one(result.winners),
        "ruling": result.ruling,
    }


def duel_odds(odds: DuelOdds) -> Record:
    """What `elevens duel --odds --json` prints."""
    record: Record = {**odds.rules.identity(), "players": odds.players, "exact": True}
    for name, chance in (("win", odds.win), ("tie", odds.tie)):
        if isinstance(chance, Fraction):
            printable = chance.denominator.bit_length() < _MOST_BITS
            fraction = f"{chance.numerator}/{chance.denominator}" if printable else None
            record |= {f"{name}_probability": float(chance), f"{name}_fraction": fraction}
        else:
            record |= {"exact": False, "duels": chance.deals, "undecided": chance.undecided}
            record |= {f"{name}_probability": float(chance), f"{name}_interval": [*chance.interval]}
    return record | {"ruling": odds.ruling}


def eleven_solution(solution: ElevenSolution) -> Record:
    """What `elevens eleven solve --json` prints."""
    start = solution.hands[0]
    given = {"players": len(start.scores), "deal": solution.deal}
    given |= {"cards": _names(start.layout + start.stock)}
    turns = [
        {"seat": t.seat + 1, "drawn": t.drawn and str(t.drawn), "captured": _names(t.captured)}
        for t in solution.turns
    ]
    return _eleven(solution.ruling, **given, **_standing(solution), turns=turns)


def eleven_hint(hint: ElevenHint) -> Record:
    """What `elevens eleven hint --json` prints."""
    moves = [{"cards": _names(move.captured), "points": move.points} for move in hint.moves]
    return _eleven(hint.ruling, moves=moves)


def eleven_odds(odds: ElevenOdds) -> Record:
    """What `elevens eleven odds --json` prints."""
    sample = {"players": len(odds.seats), "deals": odds.seats[0].games, "exact": False}
    return _eleven(odds.ruling, **sample, **_tallies(odds.seats))


def eleven_match(match: ElevenMatch) -> Record:
    """What `elevens eleven match --json` prints."""
    sheet = enumerate(match.sheet())
    hands = [{"dealer": match.seating(hand)[-1] + 1, "scores": scores} for hand, scores in sheet]
    given = {"players": match.players, "deal": match.deal}
    return _eleven(match.ruling, **given, **_standing(match), hands=hands)


def eleven_up_odds(odds: ElevenUpOdds) -> Record:
    """What `elevens dice odds --json` prints."""
    return _dice(odds.rules) | {
        "exact": True,
        "mean_payment": odds.mean_payment,
        "mean_till": odds.mean_till,
        "mean_throws": odds.mean_throws,
        "infinite_variance": odds.rules.uncapped,
        "take_probabilities": list(odds.takes),
        "edges": list(odds.edges),
        "asked_for_more": [asdict(each) | {"in_all": list(each.in_all)} for each in odds.demands],
        "tokens_to_bring": odds.tokens_to_bring,
        "till_distribution": {str(till): chance for till, chance in odds.tills.items()},
    }


def paschen_odds(odds: PaschenOdds) -> Record:
    """What `elevens dice odds --dice 3 --json` prints."""
    figures = {name: figure for name, figure in asdict(odds).items() if name != "rules"}
    return {**_dice(odds.rules), "exact": True, **figures}


def dice_game(game: DiceGame) -> Record:
    """What `elevens dice simulate --json` prints."""
    course = {"ending": game.ended, "throws": game.throws, "tills": game.tills}
    end = {"purses": list(game.purses), "till": game.till, "winners": _from_one(game.winners)}
    return _dice_from(game, **course, **end)


def dice_summary(summary: DiceSummary) -> Record:
    """What `elevens dice simulate --games N --json` prints."""
    games = {"games": summary.seats[0].games, "endings": dict(sorted(summary.endings.items()))}
    means = {"mean_payment": summary.mean_payment, "mean_till": summary.mean_till}
    return _dice_from(summary.first, **games, **means, **_tallies(summary.seats))


def onze_hand(hand: OnzeHand) -> Record:
    """What `elevens onze hand --json` prints."""
    fields = {
        "round": hand.contract.round,
        "cards": _names(hand.cards),
        "cards_short": hand.cards_short,
        "melds": [_names(meld.cards) for meld in hand.melds],
        "partial_melds": [_names(meld.cards) for meld in hand.partial_melds],
        "helpers": _names(hand.helpers),
        "take": hand.take,
        "throw": hand.throw and str(hand.throw),
    }
    return _onze(hand.contract, **fields)


def onze_count(count: OnzeCount) -> Record:
    """What `elevens onze score --json` prints."""
    melds = [_names(meld.cards) for meld in count.melds]
    shed = {"laid_off": [_names(cards) for cards in count.laid_off], "free": _names(count.free)}
    return _onze(count, score=count.score, melds=melds, **shed, left=_names(count.left))


def contract_odds(odds: ContractOdds) -> Record:
    """A line of `elevens onze odds --json`. The probability is the exact one where there is one."""
    chance = {"exact": False, "probability": odds.sampled, "interval": list(odds.interval)}
    if odds.exact is not None:
        chance = {"exact": True, "probability": float(odds.exact), "fraction": str(odds.exact)}
    sample = {"deals": sum(odds.hands), "hands_by_cards_short": list(odds.hands)}
    return _onze(odds.contract, round=odds.contract.round, **chance, **sample)


def onze_game(game: OnzeGame) -> Record:
    """What `elevens onze simulate --json` prints."""
    rounds = [
        {
            "round": round.contract.round,
            "winner": None if round.winner is None else round.winner + 1,
            "turns": round.turns,
            "melds": [_names(meld.cards) for meld in round.melds],
            "scores": round.scores,
        }
        for round in game.finished
    ]
    return _onze_from(game, **_standing(game), rounds=rounds)


def onze_summary(summary: OnzeSummary) -> Record:
    """What `elevens onze simulate --games N --json` prints."""
    rounds = []
    for number, each in enumerate(summary.rounds, 1):
        mean, _, most = each.spread()
        rounds.append(
            {"round": number, "mean_turns": mean, "most_turns": most, "unwon": each.unwon}
        )
    seats = summary.seats
    return _onze_from(summary.first, games=seats[0].games, **_tallies(seats), rounds=rounds)


def _eleven(ruling: str, **fields: object) -> Record:
    return {"game": "eleven", **fields, "ruling": ruling}


def _dice(rules: DiceRules) -> Record:
    return {"game": rules.name, **asdict(rules)}


def _dice_from(game: DiceGame, **fields: object) -> Record:
    given = {"seed": str(game.seed), "tokens": game.tokens}
    return {**_dice(game.rules), **given, **fields, "ruling": game.ruling}


def _onze(variant: Contract | OnzeCount | OnzeGame, **fields: object) -> Record:
    return {"game": "onze", "any_suit": variant.any_suit, **fields, "ruling": variant.ruling}


def _onze_from(game: OnzeGame, **fields: object) -> Record:
    seats = list(game.strategies)
    return _onze(game, players=len(seats), strategies=seats, deal=game.deal, **fields)


def _standing(game: ElevenSolution | ElevenMatch | OnzeGame) -> Record:
    return {"scores": list(game.scores), "winners": _from_one(game.winners)}


def _tallies(seats: Sequence[SeatTally]) -> Record:
    return {
        "mean_scores": [seat.mean for seat in seats],
        "score_intervals": [seat.mean_interval and list(seat.mean_interval) for seat in seats],
        "win_probabilities": [seat.win_chance for seat in seats],
        "win_intervals": [list(seat.win_interval) for seat in seats],
        "tie_probabilities": [seat.tie_chance for seat in seats],
    }


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _from_one(seats: Iterable[int]) -> list[int]:
    return [seat + 1 for seat in seats]
