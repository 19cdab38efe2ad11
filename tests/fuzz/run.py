"""Fuzz one reader with Atheris (`pip install atheris`). It is not part of the tests or of CI.

    python tests/fuzz/run.py TARGET [--full] [-runs=1000000] [other libFuzzer flags] [FOLDER]

The deck has twelve cards, or with --full 52. Inputs that reach new code are kept in FOLDER, from
which another run goes on. One that fails is written to the current folder as crash-* or timeout-*.

Half the mutations swap whole words, lines or JSON values. Any error but an InputError fails, and so
does a deal that is not the deck or is lost with no message. `workbook` changes only a sheet's XML,
and `parquet` seldom gets past pyarrow's own checks. Checkpoints and weights have no target.
"""

import gc
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from types import FunctionType

import atheris

import elevens

sys.path.insert(0, str(Path(__file__).parents[1]))
from fuzz.corpus import samples
from fuzz.mutations import Mutations
from fuzz.sizes import FULL, SMALL
from fuzz.targets import TARGETS, attempt


def instrument(files):
    """Count the branches of these files alone. Tracing comparisons too would halve the speed."""
    names = set(map(str, files))
    for each in gc.get_objects():
        if isinstance(each, FunctionType) and each.__code__.co_filename in names:
            each.__code__ = atheris.patch_code(each.__code__, trace_dataflow=False, nested=True)


def mutate(mutations, data, most_bytes, seed):
    """Half the changes are of whole pieces, and half are libFuzzer's own."""
    changed = mutations.changed(data) if seed % 2 else None
    return changed if changed and len(changed) <= most_bytes else atheris.Mutate(data, most_bytes)


def fuzz(name, size, flags):
    inputs, run = samples(name, size), partial(attempt, name, size)
    for sample in inputs:
        run(sample)  # which loads whatever is imported late
    package = Path(elevens.__file__).parent
    files = [file for each in TARGETS[name].modules.split() for file in package.glob(f"{each}.py")]
    instrument(files)
    gc.freeze()
    deal = " ".join(size.cards).encode()
    mutator = partial(mutate, Mutations(inputs, [file.read_bytes() for file in files], deal))
    with tempfile.TemporaryDirectory() as seeds:
        for number, sample in enumerate(inputs):
            Path(seeds, str(number)).write_bytes(sample)
        defaults = ["-runs=1000000", "-timeout=10", "-entropic_scale_per_exec_time=1"]
        defaults.append(f"-max_len={max(map(len, inputs)) + len(deal) + 4}")
        atheris.Setup([sys.argv[0], *defaults, *flags, seeds], run, custom_mutator=mutator)
        atheris.Fuzz()


if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nThe targets: {', '.join(TARGETS)}")
warnings.simplefilter("ignore")
fuzz(
    sys.argv[1],
    FULL if "--full" in sys.argv else SMALL,
    [flag for flag in sys.argv[2:] if flag != "--full"],
)
