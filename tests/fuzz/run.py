"""Fuzz one reader with Atheris (`pip install atheris`). It is not part of the tests or of CI.

    python tests/fuzz/run.py TARGET [-max_total_time=180] [-runs=1000000] [other libFuzzer flags]

An input that fails is written to the current folder as crash-* or timeout-*.
"""

import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import atheris

sys.path[0] = str(Path(__file__).parents[1])
with atheris.instrument_imports(include=["elevens"]):
    import elevens.formats.pysol_save
    import elevens.formats.workbooks  # noqa: F401
    from fuzz.corpus import samples
    from fuzz.targets import TARGETS, attempt

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nThe targets: {', '.join(TARGETS)}")
warnings.simplefilter("ignore")
name, *flags = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder:
    for number, sample in enumerate(samples(name)):
        Path(folder, str(number)).write_bytes(sample)
    defaults = ["-max_total_time=180", "-timeout=10", "-max_len=16384"]
    atheris.Setup([sys.argv[0], folder, *defaults, *flags], partial(attempt, name))
    atheris.Fuzz()
