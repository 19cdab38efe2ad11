"""Record the installed release: files that it writes, and what programs may rely on.

At the top of the project, with a Python that has the release and its `parquet` extra:

    python -m tests.compatibility.record

That makes a folder here, named for the version, which the test finds by itself. Never record a
release twice: its folder stands for what its users have.
"""

import json
import os
import pty
import resource
import select
import shlex
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import elevens

from ..manual_signatures import page, signatures
from . import cases, surface

ROOM_ON_THE_DISK = 6000  # bytes in one file


def main():
    folder = Path(__file__).with_name(version("elevens"))
    (folder / "files").mkdir(parents=True)
    os.chdir(folder / "files")
    write_files()
    shown = signatures(page("library.md"), page("table-games.md"))
    records = {
        "stopped": {
            "rows": {name: stop_rows(name, line) for name, line in cases.STOPPED_ROWS.items()},
            "totals": {
                name: stop_totals(name, line) for name, line in cases.STOPPED_TOTALS.items()
            },
        },
        "names": {
            name: surface.promised(name, surface.public_name(name), shown)
            for name in elevens.__all__
        },
        "attributes": {
            example: surface.attributes(example, names.split())
            for example, names in cases.ATTRIBUTES.items()
        },
        "flags": surface.flags(),
        "answers": {line: answer(line) for line in cases.ANSWERS},
        "readings": {line: reading(line) for line in cases.READINGS},
    }
    for name, record in records.items():
        entries = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(entries) + "\n}\n")


def command(line):
    return [sys.executable, "-m", "elevens_cli", *shlex.split(line)]


def run(line, **how):
    return subprocess.run(command(line), capture_output=True, encoding="utf-8", **how)


def write_files():
    Path("house.toml").write_text(cases.HOUSE_RULE)
    Path("house-pyramid.toml").write_text(cases.PYRAMID_HOUSE_RULE)
    Path("numbers.csv").write_text(cases.NUMBERS)
    for name, line in cases.FILES.items():
        printed = run(line, check=True).stdout
        if not Path(name).exists():
            Path(name).write_text(printed, "utf-8")
    for name, (line, typed) in cases.TYPED.items():
        run(f"{line} --save {name}", input=typed)
        assert Path(name).exists(), line
    for name, (arguments, count) in cases.SAVES.items():
        moves = json.loads(run(f"solve {arguments} --json").stdout)["moves"][:count]
        after = ", ".join(" ".join(move) for move in moves)
        save_game(name, f"play {arguments} --after '{after}'")


def save_game(name, line):
    """Play in a terminal: press s, and accept the name that is offered."""
    before = set(Path().iterdir())
    keyboard, terminal = pty.openpty()
    settings = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(command(line), env=settings, **streams) as game:
        select.select([keyboard], [], [], 60)
        for keys in ("s", "\r", ""):
            next_key = time.monotonic() + 2
            while time.monotonic() < next_key:
                if select.select([keyboard], [], [], 0.1)[0]:
                    os.read(keyboard, 2**16)  # the game would wait for its screen to be read
            os.write(keyboard, keys.encode())
        game.kill()
    (save,) = set(Path().iterdir()) - before
    save.rename(name)


def stop_rows(name, line):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM_ON_THE_DISK, ROOM_ON_THE_DISK))

    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # or that would be cut short too
    run(f"{line} -o {name} --jobs 1", preexec_fn=fill_the_disk, env=settings)
    assert Path(f"{name}.partial.checkpoint").exists(), line
    return line


def stop_totals(name, line):
    with subprocess.Popen(command(f"{line} --checkpoint {name} --jobs 1")) as process:
        while process.poll() is None and not Path(name).exists():
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130, f"{line}: ended before it was stopped; give it more deals"
    return line


def answer(line):
    done = run(line)
    has_fields = done.stdout and ("--json" in line or line.startswith(("batch", "deal")))
    return {"status": done.returncode, "fields": surface.fields(done.stdout) if has_fields else []}


def reading(line):
    done = run(line)
    assert done.stdout, f"{line}: {done.stderr}"
    objects = [
        {key: value for key, value in json.loads(text).items() if key not in cases.FREE_VALUES}
        for text in done.stdout.splitlines()
    ]
    return {"status": done.returncode, "objects": objects}


if __name__ == "__main__":
    main()
