"""The table on the screen. Whatever a colour shows, a frame or a mark shows too."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from elevens import Session
from elevens.cards import SUIT_SYMBOLS, Card, rank_name
from elevens_cli.play.solitaire.choosing import Chosen
from elevens_cli.play.solitaire.grid import Grid, grid_for

SLOT_KEYS = "1234567890abcdef"

# Colours of the 256 that every terminal shows alike, whether its own background is light or dark.
_FELT = "#ffffff on #005f00"
_FAINT = "#afd7af on #005f00"
_BACK = "#afd7ff on #005faf"
_CURSOR = "bold #000000 on #ffd75f"
_RED, _BLACK, _EDGE = "#d70000", "#000000", "#8a8a8a"
# A card's paper and its frame: the corners, then the top and the side.
_PLAIN, _CHOSEN, _HINTED = ("#ffffff", "╭╮╰╯─│"), ("#ffd75f", "╔╗╚╝═║"), ("#afffff", "┏┓┗┛━┃")
_EMPTY = "╭╮╰╯┄┆"


class Board(Widget):
    """The layout, the stock and any reserve, with a cursor on one slot."""

    class Picked(Message):
        """A slot was clicked."""

        def __init__(self, slot: int) -> None:
            super().__init__()
            self.slot = slot

    def __init__(self, game: Session, line: bool) -> None:
        super().__init__()
        self.game = game
        self.chosen = Chosen(game.position)
        self.line = line
        self.cursor = 0
        self.hinted: tuple[int, ...] = ()
        self._strips: list[Strip] = []

    @property
    def grid(self) -> Grid | None:
        """Where the cards lie, or None if the window is too small for them."""
        rules = self.game.rules
        columns = rules.slots if self.line else rules.columns or rules.slots
        return grid_for(rules.slots, columns, *self.size)

    def step(self, across: int, down: int) -> None:
        """Move the cursor to the next card in a direction, going round at the edges."""
        layout, grid = self.game.position.layout, self.grid
        columns = grid.columns if grid else len(layout)
        places = -(-len(layout) // columns) * columns
        for distance in range(1, places):
            slot = (self.cursor + distance * (across + down * columns)) % places
            if slot < len(layout) and layout[slot]:
                self.cursor = slot
                break
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if self.grid and (slot := self.grid.slot_at(event.x, event.y)) is not None:
            self.post_message(self.Picked(slot))

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = _Canvas(*self.size)
        if grid := self.grid:
            self._draw(canvas, grid)
        else:
            canvas.put(1, 0, "The window is too small.", _FELT)
        self._strips = canvas.strips()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def _draw(self, canvas: "_Canvas", grid: Grid) -> None:
        for slot in range(grid.slots):
            self._draw_slot(canvas, grid, slot)
        if grid.beside:
            self._draw_side(canvas, grid.right + 4, (self.size.height - 13) // 2)
        else:
            self._draw_below(canvas, min(grid.bottom + 1, self.size.height - 1))

    def _draw_slot(self, canvas: "_Canvas", grid: Grid, slot: int) -> None:
        x, y = grid.corner(slot)
        pile = self.game.position.piles[slot]
        chosen, hinted = slot in self.chosen.slots, slot in self.hinted
        look = _CHOSEN if chosen else _HINTED if hinted else _PLAIN
        canvas.card(x, y, grid.width, grid.height, pile[-1] if pile else None, look)
        if len(pile) > 1 and grid.height > 1:
            under = f"+{len(pile) - 1}"
            canvas.put(x + 1, y + grid.height - 1, under, f"{_BLACK} on {look[0]}")
        label = SLOT_KEYS[slot : slot + 1] or "·"
        if grid.height == 1 and (chosen or hinted):  # such a card has no frame to show it
            label = "*" if chosen else "?"
        if slot == self.cursor and self.chosen.legal:
            canvas.put(x + (grid.width - 3) // 2, y + grid.height, f"[{label}]", _CURSOR)
        elif pile:
            canvas.put(x + (grid.width - 1) // 2, y + grid.height, label, _FAINT)

    def _draw_side(self, canvas: "_Canvas", x: int, y: int) -> None:
        position, places = self.game.position, self._reserve_places
        y += 0 if places else 3
        canvas.box(x, y, 7, 4, *((_PLAIN[1], _BACK, "░") if position.stock else (_EMPTY, _FAINT)))
        canvas.put(x + 9, y + 1, "Stock", _FELT)
        canvas.put(x + 9, y + 2, str(len(position.stock)), f"bold {_FELT}")
        canvas.put(x, y + 5, self._progress, _FELT)
        if places:
            canvas.put(x, y + 8, "Reserve", _FELT)
        for place in range(places):
            card = position.reserve[place] if place < len(position.reserve) else None
            if places <= 3:
                canvas.card(x + 6 * place, y + 9, 5, 4, card, _PLAIN)
            else:
                canvas.card(x + 4 * (place % 4), y + 9 + place // 4, 3, 1, card, _PLAIN)

    def _draw_below(self, canvas: "_Canvas", y: int) -> None:
        position = self.game.position
        parts = [f"Stock {len(position.stock)}", self._progress]
        if self._reserve_places:
            parts.append(f"Reserve {' '.join(card.symbol for card in position.reserve) or 'empty'}")
        line = "   ·   ".join(parts).center(self.size.width)
        canvas.put(0, y, line, f"bold {_FELT}")

    @property
    def _progress(self) -> str:
        rules = self.game.rules
        done = min(self.game.position.removed, rules.goal)
        return f"{'Covered' if rules.cover else 'Removed'} {done}/{rules.goal}"

    @property
    def _reserve_places(self) -> int:
        return max(map(len, self.game.rules.reserves))


class _Canvas:
    """Cells of felt to draw on. What falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", _FELT)] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str) -> None:
        for row in self._rows[y : y + 1]:
            for at, character in zip(range(x, len(row)), text, strict=False):
                row[at] = (character, style)

    def box(
        self, x: int, y: int, width: int, height: int, frame: str, style: str, fill: str = " "
    ) -> None:
        inner = width - 2
        self.put(x, y, frame[0] + frame[4] * inner + frame[1], style)
        for row in range(1, height - 1):
            self.put(x, y + row, frame[5] + fill * inner + frame[5], style)
        self.put(x, y + height - 1, frame[2] + frame[4] * inner + frame[3], style)

    def card(
        self, x: int, y: int, width: int, height: int, card: Card | None, look: tuple[str, str]
    ) -> None:
        paper, frame = look
        if card is None:
            if height > 1:
                self.box(x, y, width, height, _EMPTY, _FAINT)
            return
        ink = f"bold {_RED if card.is_red else _BLACK} on {paper}"
        if height == 1:
            self.put(x, y, card.symbol.rjust(width), ink)
            return
        self.box(x, y, width, height, frame, f"{_EDGE if look is _PLAIN else _BLACK} on {paper}")
        rank, suit, inner = rank_name(card.rank), SUIT_SYMBOLS[card.suit], width - 2
        if height == 3:
            self.put(x + 1, y + 1, card.symbol.rjust(2).ljust(3).center(inner), ink)
        elif height == 4:
            self.put(x + 1, y + 1, card.symbol if inner > 3 else rank, ink)
            self.put(x + 1, y + 2, (card.symbol if inner > 3 else suit).rjust(inner), ink)
        else:
            self.put(x + 1, y + 1, rank, ink)
            self.put(x + width // 2, y + height // 2, suit, ink)
            self.put(x + 1, y + height - 2, rank.rjust(inner), ink)

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(character for character, _ in cells), Style.parse(style))
                for style, cells in groupby(row, key=lambda cell: cell[1])
            )
            for row in self._rows
        ]
