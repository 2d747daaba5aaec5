"""Turns people's input into commands for a match, and tracks who is really playing."""

from collections.abc import Sequence

from pong.game.computer import ComputerDriver
from pong.game.objects import TICK_SECONDS, Command, opposite_side
from pong.game.state import MatchState
from pong.input.seat import ActivityTracker, Seat

# A partner joins by moving a quarter of the way from top to bottom. The distance is large so that
# bumping a knob or a key by accident does not count.
JOIN_DISTANCE = 0.25
FORGET_MOVEMENT_AFTER = 1  # seconds; after this pause, a movement too small to join is forgotten
LEAVE_AFTER = 20  # seconds with the ball in play and no input from the partner


class HumanDriver:
    """The driver for the main player of one side, with the computer that may stand in for them."""

    def __init__(self, seat: Seat, stand_in: "StandIn", computer: ComputerDriver) -> None:
        self.seat = seat
        self.stand_in = stand_in
        self.computer = computer
        # `Referee` sets these when a button is pressed.
        self.wants_serve = False
        # A player who was not ready can have the serve repeated, if nobody has hit the ball yet.
        self.wants_serve_again = False

    @property
    def is_playing(self) -> bool:
        """Return False while the computer is standing in for this player."""
        return self.stand_in.side != self.seat.role.side

    def command(self, match: MatchState) -> Command:
        """Return the seat's position, with any requests. Each request is sent only once."""
        if not self.is_playing:
            return self.computer.command(match)
        command = Command(self.seat.position, self.wants_serve, self.wants_serve_again)
        self.clear_requests()
        return command

    def clear_requests(self) -> None:
        self.wants_serve = False
        self.wants_serve_again = False


class PartnerDriver:
    """The driver for a partner, who may join and leave at any time.

    While they are not playing, their paddle copies their teammate's.
    """

    def __init__(self, seat: Seat, teammate_seat: Seat, *, may_join: bool) -> None:
        """Make the driver. `may_join` needs a paddle for the partner, and a person as teammate."""
        self.seat = seat
        self.teammate_seat = teammate_seat
        self.may_join = may_join
        self.last_use_count = self.seat.use_count
        self.leave()

    def leave(self) -> None:
        """Give the paddle back to the teammate, and start measuring the partner's movement anew."""
        self.is_playing = False
        self.idle_seconds = 0.0
        self.movement_at_start = self.seat.net_movement

    def command(self, match: MatchState, teammate_command: Command) -> Command:
        """Let the partner join or leave, and return this tick's command for their paddle."""
        if self.seat.use_count != self.last_use_count:
            self.last_use_count = self.seat.use_count
            self.idle_seconds = 0
        elif match.in_play or not self.is_playing:
            # A partner who has joined may rest while waiting for a serve. That time is not counted.
            self.idle_seconds += TICK_SECONDS

        max_idle_seconds = LEAVE_AFTER if self.is_playing else FORGET_MOVEMENT_AFTER
        distance_moved = abs(self.seat.net_movement - self.movement_at_start)
        if self.idle_seconds > max_idle_seconds:
            self.leave()
        elif self.may_join and not self.is_playing and distance_moved >= JOIN_DISTANCE:
            self.is_playing = True
            self.seat.start_from(teammate_command.position)  # so that the paddle does not jump
            # `StandIn` watches only the main players' seats. Tell it that somebody is on this side.
            self.teammate_seat.record_use()
        return Command(self.seat.position if self.is_playing else teammate_command.position)


class StandIn:
    """Decides when the computer *stands in*: it plays a side whose person has not turned up.

    A side is active once its knob, keys or gamepad have been used. If only one side is active
    when a point ends, the other one is empty, and the computer plays it. A person takes it back
    as soon as they use its controls.
    """

    def __init__(
        self, seats: Sequence[Seat], active_sides: frozenset[int], empty_side: int | None
    ) -> None:
        """Start watching the two main players' seats.

        `active_sides` were already used before the match, for example on the title screen.
        `empty_side` is the side that the computer stood in for in the previous match, if any.
        """
        self.seats = seats
        self.activity = ActivityTracker(seats, active_sides)
        self.empty_side = None if empty_side in active_sides else empty_side
        self.enabled = False
        self.is_for_two_people = False
        self.controller_was_unplugged = False

    def configure(self, *, enabled: bool, is_for_two_people: bool) -> None:
        """Say whether the computer may stand in, and whether both sides are meant for people."""
        self.enabled = enabled
        self.is_for_two_people = is_for_two_people

    @property
    def side(self) -> int | None:
        """Return the side that the computer is standing in for, or None."""
        if self.is_for_two_people and (self.enabled or self.controller_was_unplugged):
            return self.empty_side
        return None

    def tick(self) -> None:
        """Give the empty side back to its person if they have used their controls."""
        if self.empty_side is not None and self.empty_side in self.activity.active_sides():
            self.empty_side = None

    def replace_unplugged(self, side: int) -> None:
        """Stand in for a side whose controller was unplugged, even if `enabled` is false.

        This is for a game that is left running in a public place, such as a museum, with no staff
        to plug the controller back in.
        """
        self.activity = ActivityTracker(self.seats, frozenset([opposite_side(side)]))
        self.empty_side = side
        self.controller_was_unplugged = True

    def after_point(self) -> None:
        """Mark a side as empty if only the other side has used its controls."""
        active_sides = self.activity.active_sides()
        if len(active_sides) == 1:
            (active_side,) = active_sides
            self.empty_side = opposite_side(active_side)
