"""Prints the progress and the standings of `pong duel`, a tournament between computer players.

The package pong.bots plays the matches and ranks the players. The *standings* are the results so
far, with a row of totals for each player. The *final* is not an extra match: it is one that the
best two players have already played. Its *seed* fixes its random choices, so it can be shown again.
A *fault* is an error or a hang in a player's program, which then *forfeits* (loses) the match.

The standings go to standard output and everything else goes to standard error, so that
`> results.txt` saves only the standings.
"""

import re
import shlex
import sys
from collections.abc import Sequence
from glob import glob

from pong.bots.duel import Fault, count_cores
from pong.bots.standings import Standings
from pong.bots.tournament import Tournament
from pong.support.text import make_printable

# On Windows, no kind of quoting makes these safe in both cmd and PowerShell.
UNSAFE_ON_WINDOWS = re.compile(r'[%$`"“”!]')
NEEDS_NO_QUOTES_ON_WINDOWS = re.compile(r"[\w./\\:-]+")


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Replace each argument such as `*.py` by the files that it matches, if there are any.

    Other systems' shells do this before the game starts, but those of Windows do not.
    """
    names = []
    for argument in arguments:
        paths = sorted(glob(argument)) if "*" in argument else []
        names.extend(paths or [argument])
    return names


def play_and_print(tournament: Tournament, seed: int, flags: Sequence[str]) -> None:
    """Play a tournament while showing its progress, and then print the report."""
    standings = tournament.standings
    tournament.play(count_cores(), _print_fault, on_progress=lambda: _print_progress(standings))
    if sys.stderr.isatty():
        print(file=sys.stderr)  # end the line of progress
    names = [bot.name for bot in tournament.bots]
    print(format_report(standings, names, seed, flags))


def _print_fault(fault: Fault) -> None:
    matches = "all its matches" if fault.disqualifies else "each match in which it does that"
    print(f"{fault.message}\n    It forfeits {matches}.", file=sys.stderr)


def _print_progress(standings: Standings) -> None:
    text = f"Match {standings.count_decided()} of {len(standings.schedule)}"
    if standings.player_count == 2:
        first, second = standings.totals()
        text += f": {first.won} to {second.won}"
    line_end = "\r" if sys.stderr.isatty() else "\n"  # in a terminal, reuse the same line
    print(text, end=line_end, file=sys.stderr, flush=True)


def format_report(
    standings: Standings, names: Sequence[str], seed: int, flags: Sequence[str]
) -> str:
    """Return the standings, the seed, and a command that shows the final in the window.

    `flags` are added to that command, so that it uses the same mode and the same options file.
    """
    # A name comes from a file name, which could hold control characters. Show those as ?.
    safe_names = [make_printable(name, "?") for name in names]
    if standings.player_count == 2:
        lines = _format_two_players(standings, safe_names)
    else:
        lines = _format_table(standings, safe_names)
    lines.append(f"Seed: {seed}")

    final = standings.final()
    if final is not None:
        left, right = final.players  # indexes into `names`
        left_score, right_score = standings.results[final].scores
        command = ["pong", "--left", names[left], "--right", names[right]]
        command += ["--seed", str(final.seed), *flags]
        lines.append(f"Watch the final, which ends {left_score} to {right_score}:")
        lines.append(format_command(command))
    return "\n".join(lines)


def _format_two_players(standings: Standings, names: Sequence[str]) -> list[str]:
    rows = standings.totals()
    lines = [f"{names[row.player]} won {row.won} of {len(standings.schedule)}" for row in rows]
    if rows[0].drawn:
        lines.append(f"{rows[0].drawn} drawn")
    return lines


def _format_table(standings: Standings, names: Sequence[str]) -> list[str]:
    lines = ["Place  Won  Drawn  Lost  Points  Player"]
    for place, row in standings.ranking():
        line = f"{place:5}{row.won:5}{row.drawn:7}{row.lost:6}{row.point_difference:+8}"
        line += f"  {names[row.player]}"
        if row.forfeits:
            line += f"  ({row.forfeits} forfeited)"
        lines.append(line)
    return lines


def format_command(arguments: Sequence[str]) -> str:
    """Return a command line that is safe to paste: no file name in it can run as a command."""
    if sys.platform == "win32":
        return " ".join(_quote_for_windows(argument) for argument in arguments)
    return make_printable(shlex.join(arguments), "?")


def _quote_for_windows(argument: str) -> str:
    argument = make_printable(UNSAFE_ON_WINDOWS.sub("?", argument), "?")
    return argument if NEEDS_NO_QUOTES_ON_WINDOWS.fullmatch(argument) else f'"{argument}"'
