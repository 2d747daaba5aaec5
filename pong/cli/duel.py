"""Prints the progress and the standings of `pong duel`, a tournament between bots.

The package pong.bots plays the matches and ranks the players. The report ends with a command that
shows the final again. That is not an extra match, but one that two of the best have already played.

The standings go to standard output and everything else goes to standard error, so that
`> results.txt` saves only the standings.
"""

import re
import shlex
import sys
from collections.abc import Sequence
from glob import glob

from pong.bots.bot import Bot
from pong.bots.duel import Fault
from pong.bots.schedule import ScheduledMatch
from pong.bots.standings import Standings
from pong.bots.tournament import Tournament
from pong.bots.workers import count_cores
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
    """Play a tournament while showing its progress, and then print the report.

    After Ctrl-C, print the standings so far, and let the KeyboardInterrupt continue.
    """
    standings = tournament.standings
    try:
        tournament.play(count_cores(), _print_fault, on_progress=lambda: _print_progress(standings))
    except KeyboardInterrupt:
        _end_progress_line()
        print(f"Partial standings, after {_format_progress(standings)} matches:")
        print(format_standings(standings, tournament.bots, seed))
        raise
    _end_progress_line()
    print(format_standings(standings, tournament.bots, seed))
    final = tournament.final()
    if final is not None:
        print(format_final(final, tournament.bots, flags))


def _print_fault(fault: Fault) -> None:
    matches = "all its matches" if fault.disqualifies else "each match in which it does that"
    print(f"{fault.message}\n    It forfeits {matches}.", file=sys.stderr)


def _print_progress(standings: Standings) -> None:
    text = f"Match {_format_progress(standings)}"
    if standings.player_count == 2:
        first, second = standings.totals()
        text += f": {first.won} to {second.won}"
    line_end = "\r" if sys.stderr.isatty() else "\n"  # in a terminal, reuse the same line
    print(text, end=line_end, file=sys.stderr, flush=True)


def _format_progress(standings: Standings) -> str:
    return f"{standings.count_decided()} of {len(standings.schedule)}"


def _end_progress_line() -> None:
    if sys.stderr.isatty():
        print(file=sys.stderr)


def format_standings(standings: Standings, bots: Sequence[Bot], seed: int) -> str:
    """Return the standings and the seed."""
    # A name comes from a file name, which could hold control characters. Show those as ?.
    names = [make_printable(bot.name, "?") for bot in bots]
    if standings.player_count == 2:
        lines = _format_two_players(standings, names)
    else:
        lines = _format_table(standings, names)
    return "\n".join([*lines, f"Seed: {seed}"])


def format_final(final: ScheduledMatch, bots: Sequence[Bot], flags: Sequence[str]) -> str:
    """Return who plays in the final, and a command that shows it in the window.

    `flags` are added to that command, so that it uses the same mode and the same options file.
    """
    left, right = (bots[player] for player in final.players)
    heading = f"Watch the final, {left.short_name(right)} against {right.short_name(left)}:"
    command = ["pong", "--left", left.name, "--right", right.name, "--seed", str(final.seed)]
    return make_printable(heading, "?") + "\n" + format_command([*command, *flags])


def _format_two_players(standings: Standings, names: Sequence[str]) -> list[str]:
    rows = standings.totals()
    lines = [f"{names[row.player]} won {row.won} of {standings.count_decided()}" for row in rows]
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
