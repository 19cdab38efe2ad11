"""The conversation of `elevens coach`: advice, then a line from the player, until the game ends."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from elevens import Hint, InputError, Rules, Session, Text
from elevens.basics.errors import TopCardError
from elevens_cli import status
from elevens_cli.terminal import coach_text as words
from elevens_cli.terminal.leaving import claim_save, closing_stops_us, keep_saved, rescued
from elevens_cli.terminal.streams import error, print_json, say, warn

_LONGEST_LINE = 20_000


class _QuitError(Exception):
    """The player has left, or the input has ended."""


@dataclass
class Coaching:
    """One game's conversation. A line that cannot be used is asked for again, and loses nothing."""

    rules: Rules
    begin: Callable[[str | Text, str | None], Session]  # from a layout, and any stock's top
    save_in: Path | None
    force: bool  # whether that may be another game's file
    line: bool
    as_json: bool
    _game: Session | None = None
    _awaiting_top: str | Text | None = None  # a layout that came without the stock's top card
    _lacking: TopCardError | None = None  # what to say if that card never comes
    _refused: bool = False  # whether the last line was
    _is_behind: bool = False  # whether the last try to keep it saved failed

    def run(self, layout: str | None) -> int:
        """Go through the game, end with its review, and return the exit status."""
        if layout:
            self._lay_out(layout)
        if self.save_in:
            claim_save(self._game, self.save_in, self.force)
        at_terminal = sys.stdin.isatty()  # which a closed one no longer says
        try:
            with closing_stops_us():
                self._converse()
        except _QuitError:
            pass
        finally:
            if (
                self._game
                and (at_terminal or self._is_behind)
                and (kept := rescued(self._game, "coach"))
            ):
                warn(kept)
        if self._awaiting_top and self._lacking:
            raise self._lacking
        if self._game is None:
            raise InputError("no layout was given, so there was no game to coach")
        review = self._game.review()
        if self.as_json:
            print_json(review.to_dict())
        else:
            say("", *words.closing_lines(review))
        has_failed = self._is_behind or (self._refused and not at_terminal)
        return status.BAD_INPUT if has_failed else status.DONE

    def _converse(self) -> None:
        self._say(*words.opening_lines(self._game.rules if self._game else self.rules))
        if self._game:
            self._keep_saved(self._game)
        while True:
            game = self._game
            if game is None:
                self._ask_for_the_table()
                continue
            advice = game.hint()
            if game.position.won or (self.as_json and not advice.best):
                return
            if self.as_json:
                print_json(advice.to_dict())
            self._say("", *words.turn_lines(game, advice, self.line))
            self._ask(words.turn_prompt(advice), partial(self._move, game, advice))

    def _ask_for_the_table(self) -> None:
        if self._awaiting_top:
            self._ask(words.TOP_PROMPT, partial(self._add_top, self._awaiting_top))
        else:
            self._ask(words.layout_prompt(self.rules), lambda typed: self._lay_out(Text(typed)))

    def _ask(self, prompt: str, use: Callable[[str], None]) -> None:
        """Read lines until one changes the game."""
        while True:
            typed = self._read(prompt)
            word, _, rest = typed.partition(" ")
            self._refused = False
            try:
                if word.lower() in ("quit", "exit"):
                    raise _QuitError
                if typed.lower() in ("help", "?"):
                    self._say(words.help_text(self._game.rules if self._game else self.rules))
                elif word.lower() == "save":
                    self._save(rest.strip())
                else:
                    (self._undo if word.lower() in ("undo", "u") else use)(typed)
                    break
            except InputError as fault:
                self._refused = True
                error(f"{fault}; nothing has changed, so type it again")
        if self._game:
            self._keep_saved(self._game)

    def _read(self, prompt: str) -> str:
        sys.stdout.flush()
        if sys.stdin.isatty():
            print(prompt, end=" ", file=sys.stderr, flush=True)
        typed = sys.stdin.buffer.readline(_LONGEST_LINE)
        if not typed:
            raise _QuitError
        return typed.decode("utf-8-sig", errors="replace").strip()

    def _lay_out(self, layout: str | Text) -> None:
        try:
            self._game = self.begin(layout, None)
        except TopCardError as lacking:
            self._awaiting_top, self._lacking = layout, lacking

    def _add_top(self, layout: str | Text, typed: str) -> None:
        if not typed:
            raise InputError("give the card that lies face up on the stock")
        self._game, self._awaiting_top = self.begin(layout, typed), None

    def _move(self, game: Session, advice: Hint, typed: str) -> None:
        if advice.best is None:
            if typed:
                raise InputError("no move is left: type undo, or an empty line for the review")
            raise _QuitError
        other_moves, colon, came_up = typed.rpartition(":")
        if typed and not colon and not advice.turns_up:
            raise InputError(
                "no card comes up now: give an empty line, or another MOVE and a colon"
            )
        game.play_turn(other_moves if colon else advice.plan, came_up)

    def _undo(self, typed: str) -> None:
        if self._awaiting_top:
            self._awaiting_top = None  # to type the layout again
        elif self._game is None:
            raise InputError("there is nothing to undo")
        elif moves := self._game.undo_turn():
            self._say(words.undone_line(moves))
        else:
            self.save_in = self.save_in or self._game.file
            self.rules, self._game = self._game.rules, None  # to type the layout again

    def _save(self, name: str) -> None:
        if self._game is None:
            raise InputError("there is no game to save yet")
        self._game.save(name or self._game.suggested_name())
        self.save_in, self._is_behind = None, False
        self._say(f"Saved in {self._game.file}.")

    def _keep_saved(self, game: Session) -> None:
        """A game that has a file is saved after every change."""
        if place := self.save_in or game.file:
            self._is_behind = not keep_saved(game, place, is_claimed=self.save_in is not None)
            if not self._is_behind:
                self.save_in = None

    def _say(self, *lines: str) -> None:
        if not self.as_json:
            say(*lines)
