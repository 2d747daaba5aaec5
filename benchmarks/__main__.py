import argparse
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "latency",
    "firmware",
    "set_up",
    "cost",
    "drawing",
    "simulation",
    "levels",
    "duels",
    "soak",
    "exhibit",
    "pulled",
)

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all if none is given")
names = parser.parse_args().names or NAMES
if unknown := set(names) - set(NAMES):
    parser.error(f"there is no benchmark called {min(unknown)}")
for name in names:
    print(f"\n## {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        import_module(f"benchmarks.{name}").run(Path(folder))
