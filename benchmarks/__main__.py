"""Runs the benchmarks that are named on the command line, or all of them."""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = (  # each is a module in this package
    "latency",
    "firmware",
    "set_up",
    "cost",
    "cpu",
    "smoothness",
    "drawing",
    "sharp",
    "previous",
    "simulation",
    "levels",
    "duels",
    "fairness",
    "soak",
    "exhibit",
    "pulled",
)


def main():
    """Run each chosen benchmark, and give it a temporary folder of its own."""
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument(
        "names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all if none is given"
    )
    names = parser.parse_args().names or BENCHMARKS
    for name in names:
        if name not in BENCHMARKS:
            parser.error(f"there is no benchmark called {name}")
    for name in names:
        print(f"\n## {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            import_module(f"benchmarks.{name}").run(Path(folder))


if __name__ == "__main__":
    main()
