"""Run the named benchmarks, or all but `worst`, `best` and `site`.

Each is a module whose `run()` prints a table.
"""

import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from benchmarks.harness import processor
from elevens.running.threads import cores

modules = (module.name for module in iter_modules([str(Path(__file__).parent)]))
known = [name for name in modules if name not in ("__main__", "harness", "rules_of_thumb")]
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"no benchmark {', '.join(unknown)}; there are: {', '.join(known)}")
print(f"{processor()}, {cores()} cores")
for name in sys.argv[1:] or [name for name in known if name not in ("worst", "best", "site")]:
    module = import_module(f"benchmarks.{name}")
    print(f"\n## {name}: {(module.__doc__ or '').splitlines()[0]}\n", flush=True)
    module.run()
