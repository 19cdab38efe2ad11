"""Load the command that was asked for, and turn every failure into one line."""

import gc
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from elevens.basics.errors import InputError
from elevens.basics.naming import in_words_of
from elevens.running.guard import guarding_files
from elevens_cli import commands, status
from elevens_cli.command import Command
from elevens_cli.contents import COMMANDS, Program, as_meant
from elevens_cli.flags import Flags
from elevens_cli.terminal import streams, system

_HELP = """Solve, play and study Elevens, Pyramid and their family of card and dice games.

Example: elevens solve pyramid random
"""


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """The program, with only the command that `arguments` name, so that it starts quickly."""
    app = typer.Typer(
        cls=Program,
        help=_HELP,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    asked_for = [name for name in COMMANDS if name in arguments[:1]]
    for name in asked_for or COMMANDS:
        app.add_typer(import_module(f"{commands.__name__}.{name}").app)
    _use_our_command_class(app)
    return app


def _use_our_command_class(app: typer.Typer) -> None:
    for command in app.registered_commands:
        command.cls = Command
    for group in app.registered_groups:
        if group.typer_instance:
            _use_our_command_class(group.typer_instance)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    # A layout whose first slot is empty would be taken for an option.
    words = [f" {word}" if re.match(r"--?[ ,]", word) else word for word in arguments]
    try:
        with guarding_files(), in_words_of(Flags()), streams.showing_warnings():
            words = as_meant(words)
            outcome = build_app(words)(words, prog_name="elevens", standalone_mode=False)
        sys.stdout.flush()
    except InputError as error:
        streams.error(str(error))
        return status.BAD_INPUT
    except KeyboardInterrupt:
        return status.INTERRUPTED
    except typer.TyperException as error:
        return _usage_error(error)
    except SystemExit as stop:
        if not system.is_closed_pipe(stop.__context__):  # which Typer turns into an exit
            raise
        return _closed_pipe()
    except OSError as error:
        if system.is_closed_pipe(error):
            return _closed_pipe()
        streams.error(f"{error.filename or 'output'}: {error.strerror or error}")
        return status.BAD_INPUT
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # as when it came in a late import
            return status.INTERRUPTED
        if os.environ.get("ELEVENS_TRACEBACK"):
            raise
        streams.error(f"our own fault, {error!r}; ELEVENS_TRACEBACK=1 shows where")
        return status.OUR_FAULT
    return outcome if isinstance(outcome, int) else status.DONE


def main() -> None:
    """Run the process's command line."""
    system.prepare_streams()
    # Most of a short command is imports, whose objects all live on: don't sweep them for cycles.
    gc.set_threshold(50_000)
    outcome = run(system.with_wildcards_expanded(sys.argv[1:]))
    gc.freeze()
    sys.exit(outcome)


def _usage_error(error: typer.TyperException) -> int:
    message = error.format_message()
    if message.startswith("Usage:"):  # a command given no arguments shows its help
        print(message)
    elif message.startswith("No such command") and message.endswith("."):  # and none is near
        streams.error(f"{message} `elevens help` lists them")
    else:
        streams.error(message)
    return status.BAD_INPUT


def _closed_pipe() -> int:
    """End quietly, with the status that a shell gives any program whose reader has left."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status.CLOSED_PIPE


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # slow to load, and only this needs it

        print(f"elevens {version('elevens')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass
