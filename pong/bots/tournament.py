"""`pong duel`: everyone plays everyone, on both sides, and the standings are printed."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from glob import glob
from itertools import combinations
from typing import NamedTuple

from pong.bots.bot import find_bot
from pong.bots.duel import Duel, Result, play_all
from pong.game.objects import LEFT
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.options.reader import OptionsError
from pong.support.text import printable

MAX_PLAYERS, MAX_MATCHES = 30, 10_000
SMALL_CLASS = 6  # players; they play 10 matches a pair, and more play 2


class Fixture(NamedTuple):
    players: tuple[int, int]  # on the left, and on the right
    seed: int


@dataclass
class Line:
    """Of the standings."""

    name: str
    won: int = 0
    drawn: int = 0
    lead: int = 0  # points won, less points lost
    forfeits: int = 0


class Tournament:
    def __init__(self, typed: Sequence[str], matches: int | None, seed: int) -> None:
        # Windows leaves a * for the program to fill in.
        names = [name for each in typed for name in ("*" in each and sorted(glob(each))) or [each]]
        if not 2 <= len(names) <= MAX_PLAYERS:
            raise OptionsError(f"A duel takes 2 to {MAX_PLAYERS} players, and not {len(names)}.")
        pairs = list(combinations(range(len(names)), 2))
        usual = 10 if len(names) <= SMALL_CLASS else 2
        matches, most = usual if matches is None else matches, MAX_MATCHES // len(pairs)
        if not 1 <= matches <= most:
            raise OptionsError(f"--matches must be from 1 to {most}.")
        self.bots, self.seed = [find_bot(name) for name in names], seed
        self.each_plays = matches * (len(names) - 1)
        self.fixtures = [
            Fixture((other, one) if n % 2 else (one, other), seed + n)
            for n in range(matches)
            for one, other in pairs
        ]
        self.results: dict[Fixture, Result] = {}
        self.out: set[int] = set()  # those who forfeit all their matches
        self.reported: set[tuple[int, str]] = set()  # players, with the files and lines at fault

    def play(self, rules: Rules, setup: Setup, paddle_speed: float, cores: int) -> None:
        def duel(fixture: Fixture) -> tuple[Fixture, Duel]:
            left, right = (self.bots[player] for player in fixture.players)
            return fixture, Duel((left, right), fixture.seed, rules, setup, paddle_speed)

        duels = (duel(each) for each in self.fixtures if self.out.isdisjoint(each.players))
        for fixture, result in play_all(duels, cores):
            self.results[fixture] = result
            self._note_fault(fixture, result)
            self._show_progress()
        if len(left_in := {*range(len(self.bots))} - self.out) == 1:
            # It may have won without ever running, and be as broken as the rest.
            against_itself = duel(Fixture((min(left_in),) * 2, self.seed))
            for fixture, result in play_all(iter([against_itself]), cores):
                self._note_fault(fixture, result)
        if sys.stderr.isatty():
            print(file=sys.stderr)

    def _note_fault(self, fixture: Fixture, result: Result) -> None:
        player = fixture.players[result.winner == LEFT]
        if result.forfeits_all:
            self.out.add(player)
        fault = (player, result.fault.partition(": ")[0])
        if result.fault and fault not in self.reported:
            self.reported.add(fault)
            what = "all its matches" if result.forfeits_all else "each match in which it does that"
            print(f"{result.fault}\n    It forfeits {what}.", file=sys.stderr)

    def _show_progress(self) -> None:
        done = sum(
            each in self.results or bool(self.out & {*each.players}) for each in self.fixtures
        )
        words = f"Match {done} of {len(self.fixtures)}"
        if len(self.bots) == 2:
            words += ": {} to {}".format(*(line.won for line in self.lines()))
        ending = "\r" if sys.stderr.isatty() else "\n"
        print(words, end=ending, file=sys.stderr, flush=True)

    def lines(self) -> list[Line]:
        """In the order in which the players were named."""
        lines = [Line(printable(rival.name, "?")) for rival in self.bots]
        for fixture in self.fixtures:
            result = self.results.get(fixture)
            for side, player in enumerate(fixture.players):
                line, rival = lines[player], fixture.players[1 - side]
                if player in self.out:
                    line.forfeits += 1
                elif rival in self.out:
                    line.won += 1
                elif result:
                    line.won += result.winner == side
                    line.drawn += result.winner is None
                    line.forfeits += bool(result.fault) and result.winner != side
                    line.lead += result.scores[side] - result.scores[1 - side]
        return lines

    def report(self, flags: Sequence[str]) -> str:
        """`flags` are what a command needs for the same game and options."""
        lines = self.lines()
        ranks = [(-line.won, -line.drawn, line.forfeits, -line.lead) for line in lines]
        order = sorted(range(len(lines)), key=ranks.__getitem__)
        if len(lines) == 2:
            table = [f"{line.name} won {line.won} of {self.each_plays}" for line in lines]
            table += [f"{lines[0].drawn} drawn"] if lines[0].drawn else []
        else:
            table = ["Place  Won  Drawn  Lost  Points  Player"]
            for player in order:
                line, place = lines[player], sorted(ranks).index(ranks[player]) + 1
                lost = self.each_plays - line.won - line.drawn
                row = f"{place:5}{line.won:5}{line.drawn:7}{lost:6}{line.lead:+8}  {line.name}"
                table.append(row + (f"  ({line.forfeits} forfeited)" if line.forfeits else ""))
        return "\n".join([*table, f"Seed: {self.seed}", *self._final(order[0], order[1], flags)])

    def _final(self, first: int, second: int, flags: Sequence[str]) -> list[str]:
        """A match between these that was played out; if there is one, a win for the first."""
        finals = [
            (fixture.players[result.winner] != first, fixture, result)
            for fixture, result in self.results.items()
            if {*fixture.players} == {first, second} - self.out
            and result.winner is not None
            and not result.fault
        ]
        if not finals:
            return []
        _, fixture, result = min(finals)
        left, right = (self.bots[player].name for player in fixture.players)
        words = ["pong", "--left", left, "--right", right, "--seed", str(fixture.seed), *flags]
        return ["Watch the final, which ends {} to {}:".format(*result.scores), _command(words)]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _command(words: list[str]) -> str:
    """Names stay text. On Windows, no quotes keep both of its shells from reading % $ and `."""
    if sys.platform != "win32":
        return printable(shlex.join(words), "?")
    safe = (printable(re.sub(r'[%$`"“”!]', "?", word), "?") for word in words)
    return " ".join(word if re.fullmatch(r"[\w./\\:-]+", word) else f'"{word}"' for word in safe)
