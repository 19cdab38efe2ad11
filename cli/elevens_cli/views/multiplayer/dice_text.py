"""Eleven up and Paschen in words, as JSON fields and as a plot."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

from elevens.multiplayer.dice.game import DiceGame, Paschen, Throw
from elevens.multiplayer.dice.odds import LISTED, RISK, ElevenUpOdds, PaschenOdds
from elevens.multiplayer.dice.rules import MOST_THROWS, DiceRules, ElevenUpRules, PaschenRules
from elevens.multiplayer.dice.simulate import DiceSummary
from elevens.multiplayer.seats import leaders
from elevens.wording import counted, percent
from elevens_cli.views.multiplayer.sheets import columns, numbered, tally_lines, winners_line

_SHARES = (0.1, 0.25, 0.5, 0.75, 0.9, 0.99, LISTED)
_ENDINGS = {
    "tills": "the count of tills",
    "throws": "the count of throws",
    "broke": "a player who cannot pay",
    "limit": f"the limit of {MOST_THROWS:,} throws",
}


def identity(rules: DiceRules) -> dict[str, object]:
    """The fields with which a result tells its rules."""
    return {"game": "paschen" if isinstance(rules, PaschenRules) else "eleven-up", **asdict(rules)}


def rules_line(rules: DiceRules) -> str:
    """The rules in force."""
    if isinstance(rules, PaschenRules):
        again = " Three different numbers are thrown again." * rules.repeat_different
        return (
            f"Paschen ({rules.players} players, stakes up to {rules.stake:,}): "
            f"the banker wins on 11 or more, and pays even money on 10 or less.{again}"
        )
    cap = f", up to {rules.maximum:,}" if rules.maximum else ", without limit"
    twelve = f"as much as the till holds{cap}" if rules.doubling else "12"
    return (
        f"Eleven up ({rules.players} players): 11 takes the till, "
        f"a lower throw pays what it lacks, and 12 pays {twelve}."
    )


def play_ruling(rules: DiceRules, broke: bool) -> str:
    """The rulings on which the course of a game depends."""
    order = "a computer banker keeps the bank after a triple"
    if isinstance(rules, ElevenUpRules):
        order = "the next player starts a new till; one left at the end is nobody's"
    debt = "a player who cannot pay ends the game" if broke else "a purse may go into debt"
    return f"{order}; {debt}."


def odds_lines(rules: ElevenUpRules, odds: ElevenUpOdds) -> list[str]:
    """The odds of one till."""
    exactly = "" if rules.doubling else f" ({Fraction(odds.mean_payment).limit_denominator(36)})"
    seats = zip(numbered("Seat", rules.players), odds.takes, odds.edges, strict=True)
    demands = [(f"{d.tokens:,}", percent(d.at_once), percent(max(d.in_all))) for d in odds.demands]
    bring = odds.tokens_to_bring
    return [
        "Exact odds for one till, at which seat 1 throws first.",
        f"A throw pays {odds.mean_payment:.4f}{exactly} on average.",
        f"A till lasts {odds.mean_throws:.0f} throws and is taken with "
        f"{odds.mean_till:.2f} tokens in it, on average.",
        "",
        *columns(
            [
                ("Share of tills", *(f"{100 * share:g}%" for share in _SHARES)),
                ("Tokens at most", *(f"{odds.till_quantile(share):,}" for share in _SHARES)),
            ]
        ),
        "",
        *columns(
            [
                ("", "Takes the till", "Edge (tokens)"),
                *((name, percent(takes), f"{edge:+.3f}") for name, takes, edge in seats),
            ]
        ),
        "",
        *columns(
            [("Asked for more than", "Anyone, at once", "Worst seat, in all"), *demands], left=0
        ),
        "",
        f"{counted(bring, 'token') if bring else 'No amount shown'} will see any seat through "
        f"{1 - RISK:.0%} of tills.",
    ]


def odds_fields(rules: ElevenUpRules, odds: ElevenUpOdds) -> dict[str, object]:
    """The same for JSON."""
    return {
        "mean_payment": odds.mean_payment,
        "mean_till": odds.mean_till,
        "mean_throws": odds.mean_throws,
        "infinite_variance": rules.uncapped,
        "take_probabilities": odds.takes,
        "edges": odds.edges,
        "asked_for_more": [asdict(demand) for demand in odds.demands],
        "tokens_to_bring": odds.tokens_to_bring,
        "till_distribution": odds.tills,
    }


def paschen_lines(odds: PaschenOdds) -> list[str]:
    """The odds of one settlement."""
    return [
        f"The banker wins exactly {Fraction(odds.banker_win_probability)} of the throws "
        f"that count, so every seat's edge is {odds.banker_edge:g}.",
        f"A settlement takes {odds.mean_throws:g} throw{'s' * (odds.mean_throws > 1)} on average, "
        f"with {counted(int(odds.mean_till), 'token')} staked.",
        f"The banker pays {odds.mean_payment:.4g} a throw on average, and takes as much.",
        f"{percent(odds.triple_probability)} of the throws that count are triples.",
        f"A banker who never gives up the bank keeps it for {odds.mean_bank:.4f} settlements "
        "on average.",
    ]


def throw_text(throw: Throw, names: Sequence[str]) -> str:
    """One throw and what came of it."""
    faces = f"{'+'.join(map(str, throw.dice))} = {sum(throw.dice)}"
    outcome = (
        "must throw again" if throw.outcome == "again" else f"{throw.outcome} {throw.tokens:,}"
    )
    return f"{names[throw.seat]} throws {faces} and {outcome}"


def purses_lines(game: DiceGame, names: Sequence[str]) -> list[str]:
    """The tokens in each purse and in the till."""
    return columns([("", *names, "Till"), ("Tokens", *game.purses, game.till)])


def ending_lines(game: DiceGame, names: Sequence[str]) -> list[str]:
    """Why the game ended, the purses, and who has most."""
    tills = counted(game.tills, "settlement" if isinstance(game, Paschen) else "till")
    return [
        f"Ended by {_ENDINGS[str(game.ended)]}, after {counted(game.throws, 'throw')} and {tills}.",
        *purses_lines(game, names),
        winners_line(names, leaders(game.purses), counted(max(game.purses), "token")),
    ]


def summary_lines(summary: DiceSummary) -> list[str]:
    """Many games."""
    payment, till = summary.mean_payment, summary.mean_till
    return [
        *tally_lines(numbered("Seat", len(summary.seats)), summary.seats, "gain"),
        "",
        f"{counted(summary.throws.total(), 'throw')} paid {payment:.4f} on average; "
        + (f"the mean till taken was {till:.2f}." if till else "no till was taken."),
        *(
            f"{counted(games, 'game')} ended by {_ENDINGS[ending]}."
            for ending, games in sorted(summary.endings.items())
        ),
    ]


def plot_purses(path: Path, title: str, history: Sequence[Sequence[int]]) -> None:
    """Draw each seat's purse, from the start and after every throw."""
    from elevens_cli.views.plots import figure

    with figure(path, title, "Throws", "Tokens in the purse") as axes:
        for seat, purse in enumerate(zip(*history, strict=True)):
            dashes = "--" if seat >= 10 else "-"  # the colours repeat after ten
            axes.plot(purse, dashes, drawstyle="steps-post", label=f"Seat {seat + 1}")
        axes.axhline(0, color="black", linewidth=0.8)
        axes.locator_params(integer=True)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")
