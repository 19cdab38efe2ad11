"""Build the app as a folder that any web host can serve."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from web.site.folder import build_site
from web.site.toolchain import BuildError, say

parser = ArgumentParser(prog="./run site", description=__doc__)
parser.add_argument("folder", metavar="DIR", type=Path, help="new, empty, or an earlier site")
folder = parser.parse_args().folder
try:
    build_site(folder)
except (BuildError, OSError) as error:
    say(f"error: {error}")
    sys.exit(2)
except KeyboardInterrupt:
    sys.exit(130)
say(f"The site is in {folder}. To try it, run `python3 -m http.server --bind 127.0.0.1` there.")
