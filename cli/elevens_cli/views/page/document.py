"""Put a story into HTML. Users' text is escaped here, and the script never reads any as markup."""

import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from elevens.cards import Card
from elevens.pictures import rules_lines
from elevens.position import Move
from elevens.rules.model import Rules
from elevens.rules.piles import PILE_NAMES
from elevens.running.files import replacing
from elevens.wording import one_line
from elevens_cli.views.page.steps import Step
from elevens_cli.views.picture import move_text, slots_text, slots_to_mark, verb

_RANK_WORDS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUIT_WORDS = {"C": " of clubs", "D": " of diamonds", "H": " of hearts", "S": " of spades", "": ""}


@dataclass(frozen=True)
class Story:
    """All that a page tells."""

    kind: str  # "Solution" or "Review"
    deal: str
    verdict: str
    tone: str  # "good", "bad" or nothing
    summary: Sequence[str]
    steps: Sequence[Step]
    line: bool


def save_page(path: Path, page: str) -> None:
    """Write a page to its file."""
    with replacing(path) as file:
        file.write(page.encode())


def document(story: Story) -> str:
    """The whole page."""
    rules = story.steps[0].position.rules
    style, script = _asset("page.css"), _asset("page.js")
    return Template(_asset("page.html")).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        kind=story.kind,
        game=_text(rules.title),
        deal=f", deal <bdi>{_text(story.deal)}</bdi>" if story.deal else "",
        title=_text(f"{rules.title}, deal {story.deal}" if story.deal else rules.title),
        verdict=_text(story.verdict),
        tone=story.tone,
        summary="".join(f"<p>{_text(line)}</p>" for line in story.summary if line.strip()),
        rules="".join(f"<p>{_text(line)}</p>" for line in rules_lines(rules)),
        steps="\n".join(map(_item, story.steps)),
        data=json.dumps(_table_data(story, rules), separators=(",", ":")),
    )


def _table_data(story: Story, rules: Rules) -> dict[str, object]:
    """What the script draws: numbers and card names only, so nothing that needs escaping."""
    places = rules.places(story.line)
    return {
        "columns": int(max(x for x, _ in places)) + 1,
        "places": places if rules.has_piles else None,  # rows that do not overlap may be folded
        "cover": rules.cover,
        "reserve": max(map(len, rules.parked_groups), default=1) - 1,
        "stock": rules.has_waste or not rules.has_piles,
        "waste": {name: slot for slot, name in PILE_NAMES.items()} if rules.has_waste else None,
        "redeals": rules.redeals,
        "goal": rules.goal,
        "moves": sum(step.times for step in story.steps if step.move),
        "cards": {
            str(card): {"rank": card.rank, "suit": card.suit, "name": _spoken(card)}
            for card in story.steps[0].position.cards
        },
        "steps": [_step_data(step, rules) for step in story.steps],
    }


def _step_data(step: Step, rules: Rules) -> dict[str, object]:
    position = step.position
    return {
        "layout": [
            str(card) if card and slot not in position.hidden else None
            for slot, card in enumerate(position.layout)
        ],
        "open": {slot: str(card) for slot, card in position.open_cards.items()},
        "under": [len(pile[:-1]) for pile in position.piles] if rules.cover else [],
        "reserve": list(map(str, position.reserve)),
        "stock": len(position.stock),
        "waste": len(position.waste),
        "redeals": position.redeals,
        "removed": min(position.removed, rules.goal),
        "number": step.number,
        "times": step.times,
        "slots": _slots_to_mark(step.move),
        "verb": verb(step.move, rules) if step.move else "",
        "instead": _slots_to_mark(step.instead),
        "mark": step.mark,
    }


def _slots_to_mark(move: Move | None) -> tuple[int, ...]:
    return slots_to_mark(move) if move else ()


def _item(step: Step) -> str:
    """A step in the list of moves, which the script also copies above the table."""
    move, rules = step.move, step.position.rules
    if move and move.cards:
        words = (
            f"{verb(move, rules).title()} {' '.join(map(_card, move.cards))} "
            f'<span class="slots">{slots_text(move)}</span>'
        )
    elif move:
        words = move_text(move, rules, step.times).capitalize()
    else:
        words = f"<strong>{_text(step.heading)}</strong>"
    if step.mark == "losing":
        words += ' <strong class="flag">Losing move</strong>'
    if step.note:
        words += f' <span class="note">{_text(step.note)}</span>'
    return (
        f'<li class="{step.mark}"><button type="button"><span class="number">'
        f'{step.number or ""}</span> <span class="words">{words}</span></button></li>'
    )


def _card(card: Card) -> str:
    classes = "chip red" if card.is_red else "chip"
    return f'<span class="{classes}" role="img" aria-label="{_spoken(card)}">{card.symbol}</span>'


def _spoken(card: Card) -> str:
    return f"{_RANK_WORDS.get(card.rank, card.rank)}{_SUIT_WORDS[card.suit]}"


def _text(text: str) -> str:
    """Text as HTML, less whatever has no printed form or no UTF-8."""
    return escape(one_line(text))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """The name by which the page's security policy allows its own style or script, and no other."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
