"""A match in progress: who plays each side, the countdown after a pause, the replay.

There is no pygame here. The play screen passes presses in, and draws what it finds.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pong.bots.bot import Bot, ProgramDriver
from pong.game.computer import LEVELS, ComputerDriver, levels_above
from pong.game.match import Match
from pong.game.objects import LEFT, PARTNER, RIGHT, TICK, Command, Event, EventKind
from pong.game.replay import Recorder
from pong.game.runner import Driver, MatchRunner
from pong.game.setup import Setup
from pong.input.seat import Seat
from pong.options.schema import Options
from pong.play.humans import HumanDriver, PartnerDriver, StandIn
from pong.play.modes import MODES, computer_sides, has_custom_files, load_rules, setup_from
from pong.play.record_keeper import RecordKeeper
from pong.saved.records import Records
from pong.support.files import PongError

BEAT = 0.5  # seconds for each of 3, 2 and 1
FAULT_BEAT = 1  # the same, for a hand that has to get from the cable back to the knob


class MatchPlan(NamedTuple):
    """The match that is wanted."""

    mode: str
    party: bool = False  # between the party's next two guests
    final: bool = False  # or between its best two
    level: str = ""  # the computer's, if not the one in the options
    unattended: bool = False  # so it cannot wait for a box that has been pulled
    from_title: bool = False  # then the computer stands in for a player who never turns up
    touched: frozenset[int] = frozenset()  # the sides whose controls began it
    stand_in: int | None = None  # the side that the computer had as the last match ended


class Referee(MatchRunner):
    def __init__(
        self,
        plan: MatchPlan,
        options: Options,
        seats: Sequence[Seat],
        records: Records,
        seed: int,
        bots: Mapping[int, Bot] = {},
    ) -> None:
        self.plan, self.mode = plan, plan.mode
        self.bots = bots if MODES[plan.mode].sides == 2 and not plan.party else {}
        random.seed(seed)  # for a program that uses it, as in a duel
        speed = options.paddle.speed
        self.programs = {side: each.driver(side, seed, speed) for side, each in self.bots.items()}
        self.seats = seats
        self.seed = seed
        self.problems: list[str] = []  # with the files that the game is made from
        rules = load_rules(plan.mode, self.problems.append)
        super().__init__(Match(rules, self._setup(options), seed))
        self.recorder = Recorder(self.match)
        self.people: dict[int, HumanDriver] = {}  # by side
        self.partners: dict[int, PartnerDriver] = {}  # by seat, beside people
        self.computers: dict[int, ComputerDriver] = {}
        self.seated: list[Driver] = []  # the drivers, unless the computer stands in for one
        self.stand_in = StandIn(seats[:PARTNER], plan.touched, plan.stand_in)
        self.record_keeper = RecordKeeper(
            records, plan.mode, self.match, uses_custom_files=has_custom_files(plan.mode)
        )
        self.countdown, self.beat = 0.0, BEAT
        self.set_level = options.computer.level
        for seat in seats:
            seat.recentre()
        self.configure(options)

    def configure(self, options: Options) -> None:
        if (setup := self._setup(options)) != self.match.setup:
            self.match.configure(setup)
            self.recorder.note(setup)
        if options.computer.level != self.set_level:  # the later word wins
            self.plan, self.set_level = self.plan._replace(level=""), options.computer.level
        self.level = self.plan.level or self.set_level
        self._choose_drivers(options)
        self.stand_in.allow(
            wanted=self.plan.from_title and options.computer.side == "auto",
            two_people=len(self.people) == 2,
        )
        self._tell_keeper_who_plays()

    def _tell_keeper_who_plays(self) -> None:
        self.stands_in = self.stand_in.side
        computers = {*self.computers, self.stands_in} - {None}
        self.record_keeper.configure(self.people.keys() - computers, len(computers), self.level)

    def _choose_drivers(self, options: Options) -> None:
        level, playing = LEVELS[self.level], self.computers
        self.people, self.computers, self.seated = {}, {}, []
        for side in range(len(self.match.teams)):
            if side in self.programs:
                self.seated.append(program := self.programs[side])
                if isinstance(program, ProgramDriver):
                    program.speed = options.paddle.speed
            elif side in computer_sides(self.mode, options):
                # One that is playing already keeps what it has seen of the ball.
                self.computers[side] = playing.get(side) or ComputerDriver(side, level, self.seed)
                self.computers[side].level = level
                self.seated.append(self.computers[side])
            else:
                self.people[side] = HumanDriver(self.seats[side])
                self.seated.append(self.people[side])
        self.partners = {
            player.seat: self.partners.get(player.seat) or PartnerDriver(self.seats, player.seat)
            for player in self.match.players[PARTNER:]
            if player.paddles and player.seat - PARTNER in self.people
        }
        self.spare_computers = [ComputerDriver(side, level, self.seed) for side in (LEFT, RIGHT)]

    def reload(self, report: Callable[[str], object]) -> bool:
        """Take on the game's files as they are now, and say whether they had changed."""
        try:
            rules = load_rules(self.mode, report)
        except PongError as error:
            report(f"{error} The game goes on as it was.")
            return False
        same = vars(rules) == vars(self.match.rules)  # all that rules hold is from their files
        if same or self.match.over:
            return False
        self.match.change_rules(rules)
        self.record_keeper.uses_custom_files = True
        self.recorder = Recorder(self.match)
        return True

    def tick(self) -> list[Event] | None:
        """What happened in the match; or None if it stood still."""
        self.stand_in.tick()
        if self.match.over:
            return self._tick_after_the_end()
        if self.stand_in.side != self.stands_in:
            self._tell_keeper_who_plays()
        if (waiting_for := self.waiting_for) and self.plan.unattended:
            self.stand_in.take(self.seats.index(waiting_for[0]) % PARTNER)
            self.go_on_without_knobs()
        elif waiting_for:
            self.count_down()  # afresh in each tick, until the knob is back
        elif not self.countdown:
            return self._play_on()
        self.countdown = max(0, self.countdown - TICK)
        return None

    def _play_on(self) -> list[Event]:
        self.drivers = self.seated.copy()
        if (side := self.stand_in.side) is not None:
            self.drivers[side] = self.spare_computers[side]
        was_in_play = self.match.in_play
        events = self.step()
        self.recorder.note(tuple(self.commands), events)
        if any(event.kind is EventKind.POINT for event in events) and not self.match.over:
            self.stand_in.after_point()
        if (side := self.stand_in.side) is not None:
            self.seats[side].follow(self.match.players[side].position)
        self.record_keeper.watch(events, was_in_play=was_in_play)
        return events

    def _commands(self) -> list[Command]:
        commands = super()._commands()
        for player in self.match.players[PARTNER:]:
            partner, teammates = self.partners.get(player.seat), commands[player.seat - PARTNER]
            commands.append(partner.command(self.match, teammates) if partner else teammates)
        return commands

    @property
    def next_level(self) -> str:
        """Up the ladder, if a person has just beaten the computer and it can do better."""
        winner, above = self.match.scoreboard.winner, levels_above(self.level)
        if winner is None or self.is_computer(winner) or self.bots or not above:
            return ""
        return above[0] if self.is_computer(1 - winner) else ""

    @property
    def joined(self) -> list[int]:
        """The seats of the partners who are playing."""
        return [seat for seat, partner in self.partners.items() if partner.joined]

    def is_computer(self, side: int) -> bool:
        return side in self.computers or side in self.programs or side == self.stand_in.side

    # ---- Serves and pauses ----

    def serve(self) -> None:
        self.countdown = 0
        for person in self.people.values():
            person.button = True

    def serve_again(self) -> None:
        for person in self.people.values():
            person.serve_again = not self.countdown

    @property
    def waiting_for(self) -> list[Seat]:
        """The seats whose knob has gone. The match stands still until they are back."""
        playing = [*self.people, *self.joined] if self.partners else self.people
        return [self.seats[n] for n in playing if self.seats[n].has_lost_knob]

    def go_on_without_knobs(self) -> None:
        for partner in self.partners.values():
            if partner.seat.has_lost_knob:
                partner.leave()
        for seat in self.waiting_for:
            seat.release()

    def count_down(self) -> None:
        """After a pause, so that nobody is caught out."""
        for person in self.people.values():
            person.button = person.serve_again = False
        waits_anyway = self.match.setup.manual_serve and self.match.awaits_button
        self.beat = FAULT_BEAT if self.waiting_for else BEAT
        self.countdown = 0 if waits_anyway else 3 * self.beat

    def _tick_after_the_end(self) -> list[Event]:
        """People can still move their paddles. It is no part of the replay."""
        held = self.human_positions(1)
        return self.match.step([Command(held.get(p.seat, p.position)) for p in self.match.players])

    def human_positions(self, alpha: float) -> dict[int, float]:
        """Where people have their paddles just now, by seat."""
        held = {n: self.seats[n].shown(alpha) for n in self.people if not self.is_computer(n)}
        for seat, partner in self.partners.items():
            if partner.joined:
                held[seat] = self.seats[seat].shown(alpha)
            elif seat - PARTNER in held:
                held[seat] = held[seat - PARTNER]
        return held

    def _setup(self, options: Options) -> Setup:
        return setup_from(
            options, bots_only=len({*computer_sides(self.mode, options), *self.bots}) == 2
        )
