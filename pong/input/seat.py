"""Who holds a paddle: the last deliberate movement, from whichever device."""

from collections.abc import Sequence

from pong.game.objects import PARTNER, TICK, clamp

SEATS = range(4)  # left, right, and their partners
TAKEOVER_DISTANCE = 0.02  # of the travel
GLIDE = 0.035  # seconds in which the paddle covers most of the way to a knob that takes over


class AbsoluteInput:
    """A knob or the mouse: something whose place is the paddle's place."""

    def __init__(self) -> None:
        self.position: float | None = None  # 0 to 1; None while it is not there
        self.threshold = TAKEOVER_DISTANCE  # moving it further than this is no accident


class MoveDetector:
    """Remembers where pointers were left, to tell a turn, however slow, from noise."""

    def __init__(self) -> None:
        self.places: dict[AbsoluteInput, float] = {}

    def moved(self, absolute_inputs: Sequence[AbsoluteInput]) -> AbsoluteInput | None:
        self.places = {
            pointer: self.places.get(pointer, pointer.position)
            for pointer in absolute_inputs
            if pointer.position is not None
        }
        for pointer, place in self.places.items():
            if abs((pointer.position or 0) - place) > pointer.threshold:
                return pointer
        return None

    def settle(self) -> None:
        """From now on, measure from where they are."""
        self.places = {each: each.position for each in self.places if each.position is not None}


class Seat:
    """One player's place. The paddle is at `base + offset`.

    While a knob or the mouse owns the paddle, `base` is its position, and `offset` fades to 0 so
    that taking over is a glide and not a jump. With no owner, `base` is 0 and keys move `offset`.
    """

    def __init__(self) -> None:
        self.owner: AbsoluteInput | None = None
        self.others = MoveDetector()  # of all but the owner, for taking over
        self.any_of_them = MoveDetector()  # for counting touches
        self.use_count = 0  # goes up whenever one of this player's devices is used on purpose
        self.travelled = 0.0  # how far their devices have gone down, less how far up
        self.base = 0.0
        self.offset = self.last_offset = 0.5

    @property
    def position(self) -> float:
        return clamp(self.base + self.offset, 0, 1)

    @property
    def has_lost_knob(self) -> bool:
        """Whether the knob that was in use has gone."""
        return self.owner is not None and self.owner.position is None

    def shown(self, alpha: float) -> float:
        """Keys move in ticks, so they are drawn between two; a knob is drawn where it is now."""
        return clamp(self.base + self.last_offset + (self.offset - self.last_offset) * alpha, 0, 1)

    def watch(
        self, absolute_inputs: Sequence[AbsoluteInput], *, pushed: bool
    ) -> AbsoluteInput | None:
        """Once a frame. Returns the pointer that has just moved on purpose, if one has."""
        if moved := self.any_of_them.moved(absolute_inputs):
            self.any_of_them.settle()
        if moved or pushed:
            self.touch()
        if self.owner and (pushed or self.owner not in absolute_inputs):
            self.release()
        mover = self.others.moved([each for each in absolute_inputs if each is not self.owner])
        if pushed:
            self.others.settle()
        elif mover and mover.position is not None:
            self.travelled += mover.position - self.others.places[mover]
            self._rebase(mover, mover.position)
            self.others.settle()
        self.follow_owner()
        return moved

    def touch(self) -> None:
        self.use_count += 1

    def follow_owner(self, least: float = 0) -> bool:
        """If it has moved by more than `least`. Says whether it had."""
        position = self.owner.position if self.owner else None
        if position is None or abs(position - self.base) <= least:
            return False
        self.travelled += position - self.base
        self.base = position
        return True

    def tick(self, stride: float) -> None:
        """`stride` is how far keys or a gamepad move the paddle in this tick."""
        self.last_offset = self.offset
        self.travelled += stride
        if self.owner is None:
            self.offset = clamp(self.offset + stride, 0, 1)
        else:
            self.offset = 0 if abs(self.offset) < 1e-3 else self.offset * (1 - TICK / GLIDE)

    def give_to(self, pointer: AbsoluteInput) -> None:
        """Let this knob or mouse have the paddle, if it is there."""
        if pointer.position is not None:
            self._rebase(pointer, pointer.position)

    def release(self) -> None:
        self._rebase(None, 0)

    def follow(self, position: float) -> None:
        """Someone else has the paddle. Whoever takes it over does so from where it is."""
        self.owner, self.base = None, 0
        self.start_from(position)

    def start_from(self, position: float) -> None:
        self.offset = self.last_offset = position - self.base

    def recentre(self) -> None:
        """For a new match. A knob that holds the paddle keeps it."""
        if self.has_lost_knob:
            self.release()
        if self.owner is None:
            self.offset = self.last_offset = 0.5

    def _rebase(self, owner: AbsoluteInput | None, base: float) -> None:
        self.offset = self.last_offset = self.position - base
        self.owner, self.base = owner, base


class ActivityTracker:
    """Who has used their controls since this was made."""

    def __init__(self, seats: Sequence[Seat], already: frozenset[int] = frozenset()) -> None:
        self.seats, self.already = seats, already
        self.before = [seat.use_count for seat in seats]

    def sides(self) -> frozenset[int]:
        now = (seat.use_count for seat in self.seats)
        return self.already | {
            n % PARTNER for n, count in enumerate(now) if count != self.before[n]
        }
