"""Runs one match: it decides who moves each paddle, handles pauses, and records the replay.

There is no pygame here. The play screen calls `Referee.tick` for each tick, passes on the players'
button presses, and draws the match.

`Referee.drivers` has one driver for each role. The drivers for people are in humans.py, which also
decides when the computer stands in.
"""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from pong.bots.bot import Bot, ProgramDriver, close_programs, send_views
from pong.game.computer import LEVELS, ComputerDriver, levels_above
from pong.game.driver import Driver
from pong.game.match import Match
from pong.game.objects import (
    LEFT,
    RIGHT,
    TICK_SECONDS,
    Command,
    Event,
    EventKind,
    Player,
    Role,
    opposite_side,
)
from pong.game.replay import ReplayBuffer
from pong.game.setup import Setup
from pong.input.seat import Seat
from pong.options.schema import Options
from pong.play.humans import HumanDriver, PartnerDriver, StandIn
from pong.play.modes import (
    DOUBLES_MODE,
    MODES,
    computer_sides,
    has_custom_files,
    load_rules,
    setup_from_options,
)
from pong.play.record_keeper import RecordKeeper
from pong.play.rival_keeper import RivalKeeper
from pong.saved.records import Records
from pong.support.files import PongError

# After a pause, the screen counts "3, 2, 1".
COUNTDOWN_FROM = 3
SECONDS_PER_COUNT = 0.5
SECONDS_PER_COUNT_AFTER_UNPLUG = 1  # slower, as the player has just plugged the cable back in
PARTNER_WAIT = 5.5  # extra seconds before the first serve in doubles, while a partner is missing


class MatchPlan(NamedTuple):
    """A *plan* describes a match that is about to be started."""

    mode: str  # such as "solo"
    is_party: bool = False
    is_final: bool = False  # it is the party's last match, between the best two guests
    level: str = ""  # the computer's level, such as "easy"; empty for the one in the options
    # The game runs with no staff, as in a museum. If a controller is unplugged there, nobody will
    # plug it back in, so the match goes on without it.
    unattended: bool = False
    # It was started from the title screen, where nobody says how many people are playing. So the
    # computer may stand in.
    may_use_stand_in: bool = False
    active_sides: frozenset[int] = frozenset()  # sides whose player used a control to start it
    # In a rematch, the side that the computer was standing in for when the last match ended.
    stand_in_side: int | None = None
    matches_won: tuple[int, int] = (0, 0)  # by the left and the right, in the rematches so far


class Referee:
    """A match in progress, with its players, its replay and the keepers of its records."""

    def __init__(
        self,
        plan: MatchPlan,
        options: Options,
        seats: Sequence[Seat],
        records: Records,
        seed: int,
        bots: Mapping[int, Bot] = {},
    ) -> None:
        """Set up the match. `bots` is by side. Raise PongError if a bot or a mode cannot load."""
        self.plan = plan
        self.mode = plan.mode
        self.seats = seats
        self.seed = seed
        self.bots = bots if MODES[plan.mode].side_count == 2 and not plan.is_party else {}
        # Some modes are laid out in files that users can edit: a court, or a wall of bricks.
        self.warnings: list[str] = []  # about those files
        rules = load_rules(plan.mode, self.warnings.append)
        self.match = Match(rules, self._make_setup(options), seed)
        self.replay_buffer = ReplayBuffer(self.match)
        self.record_keeper = RecordKeeper(
            records, plan.mode, self.match, uses_custom_files=has_custom_files(plan.mode)
        )
        self.rival_keeper = RivalKeeper(records, plan.mode, self.match)

        # The driver of each role that the court has. `configure` fills in the rest.
        self.drivers: dict[Role, Driver | PartnerDriver] = {}
        try:
            for side, bot in self.bots.items():
                self.drivers[Role(side)] = bot.make_driver(side, seed, options.paddle.speed)
        except PongError:
            self.close()
            raise

        main_seats = [seat for seat in seats if not seat.role.is_partner]
        self.stand_in = StandIn(main_seats, plan.active_sides, plan.stand_in_side)
        self.joined_count = 0  # of partners, in the previous tick before the first serve
        self.countdown = 0.0  # seconds until play goes on
        self.seconds_per_count = SECONDS_PER_COUNT  # how long each number of the countdown is shown
        self.level_in_options = options.computer.level
        for seat in seats:
            seat.recentre()  # a paddle starts in the middle, unless it follows a knob or the mouse
        self.configure(options)

    def close(self) -> None:
        """End the processes of any programs. Call it if the match is left before its end."""
        close_programs(self.drivers.values())

    # ---- Options and players ----

    def configure(self, options: Options) -> None:
        """Apply the options, which may have changed in the middle of the match."""
        setup = self._make_setup(options)
        if setup != self.match.setup:
            self.match.configure(setup)
            self.replay_buffer.record(setup)  # so that the replay makes the same change
        if options.computer.level != self.level_in_options:
            # The player has just chosen a level, and that replaces the plan's.
            self.level_in_options = options.computer.level
            self.plan = self.plan._replace(level="")
        self.names = (options.left.name, options.right.name)
        self.paddle_speed = options.paddle.speed
        self.level = self.plan.level or self.level_in_options
        self.drivers = {
            player.role: self._choose_driver(player, options) for player in self.match.players
        }
        drivers = self.drivers.values()
        # The sides that are for people, even if the computer stands in, and any partners they have.
        self.people = [each for each in drivers if isinstance(each, HumanDriver)]
        self.partners = [
            each for each in drivers if isinstance(each, PartnerDriver) and each.may_join
        ]
        # "auto" means that the options neither give the computer a side nor forbid it to play.
        # If unattended, an unplugged side gets a stand-in even if `enabled` is false, but only if
        # both sides are people's. So the two conditions are passed separately.
        self.stand_in.configure(
            enabled=self.plan.may_use_stand_in and options.computer.side == "auto",
            is_for_two_people=len(self.people) == 2,
        )
        self._update_record_keeper()

    def _make_setup(self, options: Options) -> Setup:
        sides_without_people = {*computer_sides(self.mode, options), *self.bots}
        return setup_from_options(options, bots_only=len(sides_without_people) == 2)

    def _choose_driver(self, player: Player, options: Options) -> Driver | PartnerDriver:
        """Give a role to a bot, to the computer or to a person, in that order of preference."""
        role, side = player.role, player.role.side
        previous = self.drivers.get(role)
        level = LEVELS[self.level]
        is_for_computer = side in computer_sides(self.mode, options)
        if role.is_partner:
            may_join = bool(player.paddles) and not (is_for_computer or side in self.bots)
            if isinstance(previous, PartnerDriver) and previous.may_join == may_join:
                return previous
            return PartnerDriver(self.seats[role], self.seats[role.teammate], may_join=may_join)
        if previous and side in self.bots:
            if isinstance(previous, ProgramDriver):
                previous.paddle_speed = options.paddle.speed
            return previous
        computer = ComputerDriver(side, level, self.seed)
        if not is_for_computer:
            return HumanDriver(self.seats[role], self.stand_in, computer)
        if isinstance(previous, ComputerDriver):  # a new one would forget where the ball is going
            previous.level = level
            return previous
        return computer

    @property
    def human_sides(self) -> list[int]:
        """Return the sides that people are playing now."""
        return [person.seat.role.side for person in self.people if person.is_playing]

    def _update_record_keeper(self) -> None:
        """Tell the record keeper who is playing now."""
        self.last_stand_in_side = self.stand_in.side  # so that `tick` can notice a change
        human_sides = self.human_sides
        computer_count = len(self.match.paddles_by_side) - len(human_sides) - len(self.bots)
        self.record_keeper.configure(human_sides, computer_count, self.level, self.paddle_speed)

    def reload_rules(self, report: Callable[[str], object]) -> bool:
        """Read the mode's court or wall files again. Return whether the match was changed.

        `report` is called with a message for each problem in the files.
        """
        try:
            rules = load_rules(self.mode, report)
        except PongError as error:
            report(f"{error} The game continues without the change.")
            return False
        # A Rules object holds only what it read from its files, so this compares their contents.
        is_unchanged = vars(rules) == vars(self.match.rules)
        if is_unchanged or self.match.is_over:
            return False
        self.match.change_rules(rules)
        self.record_keeper.uses_custom_files = True
        # The old rally cannot be replayed with the new rules.
        self.replay_buffer = ReplayBuffer(self.match)
        return True

    def is_computer(self, side: int) -> bool:
        """Return whether the computer or a bot is playing this side, even as a stand-in."""
        for person in self.people:
            if person.seat.role.side == side:
                return not person.is_playing
        return True

    @property
    def joined_partner_roles(self) -> list[Role]:
        """Return the roles of the partners who have joined by using their controls."""
        return [partner.seat.role for partner in self.partners if partner.is_playing]

    @property
    def _is_doubles_starting(self) -> bool:
        return self.mode == DOUBLES_MODE and self.match.serve_count == 0

    @property
    def waits_for_partners(self) -> bool:
        """Return whether the first serve in doubles is being delayed for a partner to join."""
        return self._is_doubles_starting and len(self.joined_partner_roles) < len(self.partners)

    @property
    def next_level(self) -> str:
        """Return the next harder level if a person has just beaten the computer, or else ""."""
        winner = self.match.scoreboard.winner
        if winner is None or self.bots:
            return ""
        loser = opposite_side(winner)
        person_beat_computer = self.is_computer(loser) and not self.is_computer(winner)
        harder_levels = levels_above(self.level)
        return harder_levels[0] if person_beat_computer and harder_levels else ""

    @property
    def rematch_plan(self) -> MatchPlan:
        """Return the plan for the same match again, with this one's winner in `matches_won`."""
        winner = self.match.scoreboard.winner
        left, right = self.plan.matches_won
        return self.plan._replace(matches_won=(left + (winner == LEFT), right + (winner == RIGHT)))

    def human_positions(self, tick_fraction: float) -> dict[Role, float]:
        """Return where people are holding their paddles, from 0 to 1.

        The screen is usually drawn between two ticks. For smooth movement, `tick_fraction` chooses
        a position between that of the previous tick (0) and that of the latest one (1).
        """
        positions: dict[Role, float] = {}
        for role, driver in self.drivers.items():
            if isinstance(driver, HumanDriver | PartnerDriver) and driver.is_playing:
                positions[role] = driver.seat.drawn_position(tick_fraction)
            elif role.is_partner and role.teammate in positions:
                positions[role] = positions[role.teammate]
        return positions

    # ---- Ticks ----

    def tick(self) -> list[Event] | None:
        """Advance by one tick, and return the match's events.

        Return None if the match stood still, for a countdown or because a knob is unplugged.
        """
        self.stand_in.tick()
        if self.match.is_over:
            return self._step_finished_match()
        if self.stand_in.side != self.last_stand_in_side:
            self._update_record_keeper()

        unplugged_seats = self.unplugged_seats
        if unplugged_seats and self.plan.unattended:
            self.stand_in.replace_unplugged(unplugged_seats[0].role.side)  # the computer takes over
            self.go_on_without_knobs()
        elif unplugged_seats:
            self.start_countdown()  # it restarts in every tick, until the knob is back
        elif self.countdown == 0:
            return self._step_match()
        self.countdown = max(0, self.countdown - TICK_SECONDS)
        return None

    def _step_match(self) -> list[Event]:
        was_in_play = self.match.in_play
        if self._is_doubles_starting:
            self._delay_first_serve()
        commands = self._collect_commands()
        events = self.match.step(commands)
        self.replay_buffer.record(tuple(commands), events)

        for event in events:
            if event.kind is EventKind.POINT and not self.match.is_over:
                self.stand_in.after_point()  # if only one side is in use, it takes the other
        stand_in_side = self.stand_in.side
        if stand_in_side is not None:
            # A person who takes over then starts from where the computer left the paddle.
            self.seats[stand_in_side].follow_computer(self.match.players[stand_in_side].position)
        self.record_keeper.after_tick(events, was_in_play=was_in_play)
        if events:
            names = [self.names[side] for side in self.human_sides]
            self.rival_keeper.after_events(events, names)
        if self.match.is_over:
            self.close()
        elif self.bots:  # programs work on their next moves while the frame is drawn
            send_views(self.drivers.values(), self.match)
        return events

    def _delay_first_serve(self) -> None:
        """Give partners time to find their controls. The wait starts again whenever one joins."""
        joined_count = len(self.joined_partner_roles)
        if joined_count > self.joined_count:
            self.match.ticks = 0  # the time for which the match has been waiting to serve
        self.joined_count = joined_count
        self.match.first_serve_delay = PARTNER_WAIT if self.waits_for_partners else 0

    def _collect_commands(self) -> list[Command]:
        """Return a command for every role: first the main players, and then their partners."""
        commands: list[Command] = []
        for role, driver in self.drivers.items():
            if isinstance(driver, PartnerDriver):
                commands.append(driver.command(self.match, commands[role.teammate]))
            else:
                commands.append(driver.command(self.match))
        return commands

    def _step_finished_match(self) -> list[Event]:
        """Let people move their paddles after the end. This is not recorded for the replay."""
        positions = self.human_positions(tick_fraction=1)
        commands = [
            Command(positions.get(player.role, player.position)) for player in self.match.players
        ]
        return self.match.step(commands)

    # ---- Serves and pauses ----

    def serve(self) -> None:
        """Skip any countdown, and serve in the next tick if the match is waiting for that."""
        self.countdown = 0
        for person in self.people:
            person.wants_serve = True

    def serve_again(self) -> None:
        """Ask to repeat a serve that a player was not ready for. Do nothing during a countdown."""
        for person in self.people:
            person.wants_serve_again = self.countdown == 0

    @property
    def unplugged_seats(self) -> list[Seat]:
        """Return the seats whose knob is unplugged. The match stands still until they are back."""
        seats = [person.seat for person in self.people if person.seat.has_lost_knob]
        for partner in self.partners:
            if partner.is_playing and partner.seat.has_lost_knob:
                seats.append(partner.seat)
        return seats

    def go_on_without_knobs(self) -> None:
        """Stop waiting for unplugged knobs. Partners leave, and other players can use the keys."""
        for partner in self.partners:
            if partner.seat.has_lost_knob:
                partner.leave()
        for seat in self.unplugged_seats:
            seat.release()  # the paddle stops following the missing knob

    @property
    def countdown_number(self) -> int:
        """Return the number to show: 3, 2 or 1. It is 0 if the match is not counting down."""
        if self.countdown == 0 or self.unplugged_seats:
            return 0
        return ceil(self.countdown / self.seconds_per_count)

    def start_countdown(self) -> None:
        """Start the countdown that gives the players time to get ready after a pause."""
        for person in self.people:
            person.clear_requests()
        self.seconds_per_count = (
            SECONDS_PER_COUNT_AFTER_UNPLUG if self.unplugged_seats else SECONDS_PER_COUNT
        )
        if self.match.setup.manual_serve and self.match.awaits_button:
            self.countdown = 0  # nothing happens until somebody serves anyway
        else:
            self.countdown = COUNTDOWN_FROM * self.seconds_per_count
