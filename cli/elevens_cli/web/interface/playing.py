"""The Play screen's calls. A game travels as its save, and comes back with its picture."""

import json
from contextlib import closing

import elevens
from elevens import (
    Hint,
    InputError,
    Move,
    Outlook,
    Position,
    RatedMove,
    SearchEndedError,
    Session,
)
from elevens.basics.english import one_line, percent
from elevens.playing.choosing import Chosen
from elevens.playing.moves import DRAW, STOCK
from elevens_cli.web.interface.choices import choice_of
from elevens_cli.web.interface.request import SAMPLE_LIMITS, SEARCH_LIMITS, Reply, Request
from elevens_cli.web.page.stories import review_story
from elevens_cli.web.page.table import move_words, rules_text, table_data, title_text
from elevens_cli.wording.advice import headline, outlook_line
from elevens_cli.wording.moves import symbols, with_symbols
from elevens_cli.wording.playing import never_won_line, parking_note, played, refusal, sum_text

_FIRST_SPAN, _WIDEST_SPAN = 200, 2**24  # deals to look at in a call
_LARGEST_FIRST = 2**52  # which JavaScript still counts exactly


def game_view(game: Session) -> Reply:
    """All that the page shows of a game, and the save from which it goes on."""
    position, rules = game.position, game.rules
    legal = position.legal_moves()
    return {
        "save": json.dumps(game.to_dict()),
        "game": rules.name,
        "choice": choice_of(rules),
        "title": title_text(rules),
        "deal": one_line(game.start.deal),
        "link": _link(game),
        "rules": rules_text(rules),
        "table": table_data(position, game.start),
        "moves": len(game.moves),
        "turns": [move.verb for move in legal if move.is_turn],
        "ending": "won" if position.won else "" if legal else "lost",
    }


def find(request: Request) -> Reply:
    """The first winnable deal from `first` on, of a `grade` if given, among `span` deals.

    If there is none, the reply has the `first` and the `span` to go on with. That grows while the
    search is quick, since in some games only one deal in millions will do.
    """
    first = request.number("first", _LARGEST_FIRST)
    span = request.number("span", _WIDEST_SPAN, _FIRST_SPAN)
    deals = elevens.find(
        1,
        request.game(),
        grade=request.field("grade", str, "") or None,
        first=first,
        max_deals=span,
        limits=SAMPLE_LIMITS,
        jobs=1,
        progress=request.progress,
    )
    try:
        with closing(deals):
            return {"deal": str(next(deals).deal)}
    except SearchEndedError as error:
        if error.never_won:
            raise InputError(str(error)) from None
        wider = span if request.has_had_its_moment else min(2 * span, _WIDEST_SPAN)
        return {"first": first + span, "span": wider}


def open_game(request: Request) -> Reply:
    """The game that a deal number, cards or a save begins."""
    return game_view(elevens.play(request.source(), request.game_unless_named()))


def choose(request: Request) -> Reply:
    """What the cards in `slots` come to: a `move`, the start of one, or neither."""
    game = request.session()
    chosen = Chosen(game.position)
    for slot in request.items("slots", int):
        chosen.toggle(slot)
    if move := chosen.move():
        return {
            "move": move_view(move, game.position),
            "could_grow": chosen.could_grow(now=True),
            "text": "",
        }
    if not chosen.could_grow():
        return {"move": None, "could_grow": False, "text": refusal(chosen)}
    text = f"Chosen: {symbols(chosen.cards)}."
    if running := sum_text(chosen):
        text += f" {running}."
    return {"move": None, "could_grow": True, "text": text}


def move_view(move: Move, position: Position) -> Reply:
    """A move that is about to be made. With real cards, it `asks` for each that it turns up."""
    return {
        "slots": move.slots,
        "turn": move.verb if move.is_turn else None,
        "words": move_words(move),
        "verb": move.verb,
        "note": parking_note(move, position),
        "asks": _questions(move, position),
    }


def _questions(move: Move, position: Position) -> list[str]:
    coming = position.turns_up(move)
    if not position.rules.has_piles:
        return [f"What came up in slot {slot + 1}?" for slot in move.slots[:coming]]
    after = position.play(move)
    is_face_down = any(heap.face_down for heap in position.scene().heaps)
    is_new_top = coming and after.stock and not is_face_down and STOCK not in after.open_cards
    # These are asked while the table still shows the cards from before the move.
    stock = ["Then what is on the stock?"] if is_new_top else []
    others = coming - len(stock)
    if move != DRAW:
        return stock + ["Then what is on the waste?"] * others
    drawn = [f"Which was card {n} of the draw?" for n in range(1, others + 1)]
    return (["Which card did you draw?"] if others == 1 else drawn) + stock


def move_named(request: Request, position: Position) -> Move:
    """The move that takes the cards in `slots`, or else a `turn`: a draw or a redeal."""
    if request.has("turn"):
        return position.move(request.field("turn", str))
    return position.move_at(request.items("slots", int))


def move(request: Request) -> Reply:
    """The game after a move."""
    game = request.session()
    before = game.position
    made = game.play(move_named(request, before))
    return game_view(game) | {"said": parking_note(made, before) or played(game, made)}


def rewind(request: Request) -> Reply:
    """The game with only its first `keep` moves."""
    game = request.session()
    keep = request.number("keep", len(game.moves))
    while len(game.moves) > keep:
        game.undo()
    return game_view(game)


def hint(request: Request) -> Reply:
    """The best move by the cards in sight; or with `peek`, one that wins with this very stock."""
    position = request.session().position
    if request.field("peek", bool, False):
        solution = elevens.solve(position, limits=SEARCH_LIMITS)
        if solution.winnable and solution.moves:
            why = "This move wins. To find it, the hint looked at the stock."
            return {"move": move_view(solution.moves[0], position), "detail": why}
    found = elevens.hint(position, limits=SEARCH_LIMITS)
    advice = advice_view(found)
    chance = (
        f" Chance to win: {advice['chance']}." if advice["can_win"] and advice["chance"] else ""
    )
    best = move_view(found.best, position) if found.best else None
    return {"move": best, "detail": (advice["why"] + chance).strip()}


def advice_view(advice: Hint) -> Reply:
    """Why the best move is best, or else how the game stands; and the chance to win."""
    if advice.best is None:
        why = headline(advice.position, advice, symbols)
        return {"why": why, "can_win": False, "chance": ""}
    can_win, reason = advice.outlook is Outlook.WINNABLE, with_symbols(advice.reason)
    why = reason and f"{reason[0].upper()}{reason[1:].removesuffix('.')}."
    return {
        "why": why if can_win else outlook_line(advice.position, advice),
        "can_win": can_win,
        "chance": _chance_text(advice.moves[0]),
    }


def _chance_text(rated: RatedMove) -> str:
    """An estimate is marked, and never reads as certain, even if every playout ended alike."""
    if rated.win_chance is None:
        return ""
    if rated.exact:
        return percent(rated.win_chance, 1)
    return f"~{min(max(rated.win_chance, 0.001), 0.999):.1%}"


def winnable(request: Request) -> Reply:
    """Whether the game can still be won, with the stock known."""
    position = request.session().position
    if never := never_won_line(position.rules):
        return {"winnable": False, "text": never}
    verdict = elevens.solve(position, verdict_only=True, limits=SEARCH_LIMITS).winnable
    text = {
        True: "Yes, this can still be won. That answer looked at the whole deal.",
        False: "No, this cannot be won from here. The review tells why.",
        None: "Undecided: the search reached its limit.",
    }
    return {"winnable": verdict, "text": text[verdict]}


def review(request: Request) -> Reply:
    """The moves so far as a story, and the number of the one that lost."""
    game = request.session()
    if not game.moves:
        raise InputError("there is nothing to review before the first move")
    found = elevens.review(game.start, game.moves, limits=SEARCH_LIMITS, progress=request.progress)
    return {"story": review_story(found).to_dict(), "lost_at": found.lost_at}


def _link(game: Session) -> Reply | None:
    """The game and the deal that a link must name to deal just these cards, if one can."""
    choice, start = choice_of(game.rules), game.start
    if choice is None or not start.is_fresh:
        return None
    # An id may look like a number and be a user's own name for other cards.
    is_its_number = start.deal.isdecimal() and _deals(start.deal, game)
    deal = start.deal if is_its_number else " ".join(map(str, start.cards))
    return {**choice, "deal": deal}


def _deals(number: str, game: Session) -> bool:
    try:
        return elevens.deal(elevens.Text(number), game.rules).cards == game.start.cards
    except InputError:
        return False
