"""Nobody plays against an empty seat: which side, if any, the computer stands in for."""

from collections.abc import Sequence

from pong.input.seat import Seat, Touches


class StandIn:
    def __init__(self, seats: Sequence[Seat], touched: frozenset[int], empty: int | None) -> None:
        """`touched` are the sides whose controls began the match. `empty` is from the last one."""
        self.touches = Touches(seats, touched)
        self.empty = None if empty in touched else empty
        self.allowed = False

    @property
    def side(self) -> int | None:
        return self.empty if self.allowed else None

    def tick(self) -> None:
        """A touch takes over at once."""
        if self.empty is not None and self.empty in self.touches.sides():
            self.empty = None

    def after_point(self) -> None:
        touched = self.touches.sides()
        if len(touched) == 1:
            self.empty = 1 - min(touched)
