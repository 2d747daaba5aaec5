"""Decides where each player's paddle is, when several devices can move it.

A *seat* combines one role's keys, knob, mouse and gamepad into one position.

Keys and gamepads *push* a paddle: they give it a speed. A knob or the mouse is an *absolute
input*: it gives the position itself. The paddle obeys whichever was last moved on purpose. The
absolute input that it is following, if there is one, is the seat's *owner*.

How a knob takes over without a jump
------------------------------------
The keys may have left the paddle far from where the knob points. So a seat keeps the position
as a sum, `base + offset`. When a knob takes over, `base` becomes the knob's position, and `offset`
becomes whatever keeps the sum the same. Then `offset` loses about a quarter of its size each tick:

                                          base    offset   position
    The keys have moved the paddle up     0        0.20    0.20
    The knob, at 0.77, is turned to 0.80  0.80    -0.60    0.20
    After 1 tick                          0.80    -0.46    0.34
    After 2 ticks                         0.80    -0.35    0.45
    After 12 ticks (0.1 seconds)          0.80    -0.02    0.78
    After 25 ticks                        0.80     0       0.80
    A key is pressed                      0        0.80    0.80

`base` follows the knob all the time, so the paddle responds to it even during this glide. The
last row shows the keys taking the paddle back, which keeps the sum the same too.
"""

from collections.abc import Sequence

from pong.game.objects import MIDDLE_POSITION, TICK_SECONDS, Role, clamp

TAKEOVER_DISTANCE = 0.02  # of the travel; a smaller move may be only noise or a bump
GLIDE_TIME = 0.035  # seconds in which a paddle goes two thirds of the way to a knob that takes over
MIN_OFFSET = 0.001  # of the travel; closer than this, the glide is over


class AbsoluteInput:
    """A device that says where the paddle should be, such as a knob or the mouse."""

    def __init__(self) -> None:
        self.position: float | None = None  # 0 to 1; None while unknown, as when it is unplugged
        self.threshold = TAKEOVER_DISTANCE  # a move longer than this was made on purpose


class MoveDetector:
    """Notices when a knob or the mouse is moved on purpose.

    It measures from where each one was left, not from the previous frame. So even a very slow
    turn adds up until it passes the threshold, while noise never does.
    """

    def __init__(self) -> None:
        self.start_positions: dict[AbsoluteInput, float] = {}

    def find_moved(self, inputs: Sequence[AbsoluteInput]) -> AbsoluteInput | None:
        """Return the first input that is further than its threshold from its start, or None.

        An input that is new starts from where it is now. One that has gone is forgotten.
        """
        previous_starts = self.start_positions
        self.start_positions = {}
        moved = None
        for device in inputs:
            if device.position is None:
                continue
            start = previous_starts.get(device, device.position)
            self.start_positions[device] = start
            if moved is None and abs(device.position - start) > device.threshold:
                moved = device
        return moved

    def reset(self) -> None:
        """Measure from where the inputs are now."""
        self.start_positions = {
            device: device.position
            for device in self.start_positions
            if device.position is not None
        }


class Seat:
    """Combines one role's devices into one paddle position.

    Call `update` once per frame and `tick` once per tick, and then read `position`.
    """

    def __init__(self, role: Role = Role.LEFT_PLAYER) -> None:
        self.role = role
        self.owner: AbsoluteInput | None = None  # the knob or mouse that has the paddle, if any
        self.base = 0.0  # the owner's position, or 0 if there is no owner
        self.offset = MIDDLE_POSITION  # fades to 0 if there is an owner; if not, pushes change it
        self.previous_offset = MIDDLE_POSITION  # before the latest tick
        # Notices when an input other than the owner moves, so that it can become the owner.
        self.takeover_detector = MoveDetector()
        # Notices when any input moves, even the owner, which shows that the player is there.
        self.use_detector = MoveDetector()
        # Goes up whenever one of this player's devices is used on purpose. `ActivityTracker`, at
        # the end of this file, watches it.
        self.use_count = 0
        # The sum of all this player's moves, in which up cancels down, so noise adds up to nothing.
        # play/humans.py reads it, because a doubles partner joins a match by moving far enough.
        self.net_movement = 0.0

    @property
    def position(self) -> float:
        """Return where the paddle should be, from 0 to 1."""
        return clamp(self.base + self.offset, 0, 1)

    @property
    def has_lost_knob(self) -> bool:
        """Return whether the knob that has the paddle has stopped giving readings."""
        return self.owner is not None and self.owner.position is None

    def drawn_position(self, tick_fraction: float) -> float:
        """Return the position at which to draw the paddle.

        Keys move a paddle once per tick, so it is drawn between its last two ticks: `tick_fraction`
        is 0 for the earlier one and 1 for the later. A knob's newest position is used without
        delay.
        """
        change = self.offset - self.previous_offset
        return clamp(self.base + self.previous_offset + change * tick_fraction, 0, 1)

    def update(
        self, absolute_inputs: Sequence[AbsoluteInput], *, pushed: bool
    ) -> AbsoluteInput | None:
        """Give the paddle to whichever device is being used. Call this once per frame.

        `pushed` says whether a key or a gamepad is pushing the paddle, which beats any knob.
        Return the knob or mouse that has just been moved on purpose, or None.
        """
        moved = self.use_detector.find_moved(absolute_inputs)
        if moved:
            self.use_detector.reset()
        if moved or pushed:
            self.record_use()
        self._choose_owner(absolute_inputs, pushed=pushed)
        self.follow_owner()
        return moved

    def record_use(self) -> None:
        """Record that this player has used one of their devices."""
        self.use_count += 1

    def follow_owner(self, min_distance: float = 0) -> bool:
        """Set `base` to the owner's position, and return True.

        If there is no owner, or it has moved by no more than `min_distance`, only return False.
        """
        position = self.owner.position if self.owner else None
        if position is None or abs(position - self.base) <= min_distance:
            return False
        self.net_movement += position - self.base
        self.base = position
        return True

    def tick(self, distance: float) -> None:
        """Move on by one tick, in which keys or a gamepad push the paddle by `distance`.

        The distance is a fraction of the travel, and is negative for up or left.
        """
        self.previous_offset = self.offset
        self.net_movement += distance
        if self.owner is None:
            self.offset = clamp(self.offset + distance, 0, 1)
        elif abs(self.offset) < MIN_OFFSET:
            self.offset = 0
        else:
            self.offset *= 1 - TICK_SECONDS / GLIDE_TIME

    def give_to(self, device: AbsoluteInput) -> None:
        """Make this knob or mouse the owner, unless its position is unknown."""
        if device.position is not None:
            self._change_owner(device, device.position)

    def release(self) -> None:
        """Take the paddle from its owner, and leave it where it is."""
        self._change_owner(owner=None, base=0)

    def follow_computer(self, position: float) -> None:
        """Copy the position of a paddle that the computer is moving until the player joins in.

        When the player then uses a key or a knob, the paddle goes on from there without a jump.
        """
        self.owner = None
        self.base = 0
        self.start_from(position)

    def start_from(self, position: float) -> None:
        """Put the paddle at this position. If it has an owner, it glides back to the owner."""
        self.offset = position - self.base
        self.previous_offset = self.offset

    def recentre(self) -> None:
        """Put the paddle in the middle for a new match, unless a working knob or mouse has it."""
        if self.has_lost_knob:
            self.release()
        if self.owner is None:
            self.offset = MIDDLE_POSITION
            self.previous_offset = MIDDLE_POSITION

    def _choose_owner(self, inputs: Sequence[AbsoluteInput], *, pushed: bool) -> None:
        if self.owner and (pushed or self.owner not in inputs):
            self.release()
        others = [device for device in inputs if device is not self.owner]
        moved = self.takeover_detector.find_moved(others)
        if pushed:
            # A turn that is made while a key is down must not take over when the key comes up.
            self.takeover_detector.reset()
        elif moved and moved.position is not None:
            self.net_movement += moved.position - self.takeover_detector.start_positions[moved]
            self._change_owner(moved, moved.position)
            self.takeover_detector.reset()

    def _change_owner(self, owner: AbsoluteInput | None, base: float) -> None:
        """Set the owner and the base, and adjust the offset so that the paddle does not move."""
        position = self.position
        self.owner = owner
        self.base = base
        self.start_from(position)


class ActivityTracker:
    """Tells which sides have used their controls since the tracker was made."""

    def __init__(self, seats: Sequence[Seat], already_active: frozenset[int] = frozenset()) -> None:
        self.seats = seats
        self.already_active = already_active  # sides that count as active from the start
        self.initial_counts = [seat.use_count for seat in seats]

    def active_sides(self) -> frozenset[int]:
        """Return the active sides. A partner counts for their side."""
        active = set(self.already_active)
        for seat, initial_count in zip(self.seats, self.initial_counts, strict=True):
            if seat.use_count != initial_count:
                active.add(seat.role.side)
        return frozenset(active)
