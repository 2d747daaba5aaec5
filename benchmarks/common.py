import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FRAME = 1 / 60


def pong(folder, options, *flags):
    """The command that starts the game with these options."""
    (folder / "options.toml").write_text(options)
    return sys.executable, "-m", "pong", "--options", folder / "options.toml", *flags


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def memory_figure(pid, name):
    """In megabytes."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) / 1024 for line in lines if line.startswith(name))
