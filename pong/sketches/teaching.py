"""Teach: the players show the game their knobs, so it need not know the format. No I/O here.

A Listener listens to one board or joystick through both players' turns. `best_knob` picks the knob
from among all the listeners, and `lesson` writes down what one of them has learnt.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pong.sketches.fields import SPLITTERS
from pong.sketches.lesson import IN_LINES, Encoding, Lesson
from pong.sketches.recording import FieldId, Recording, as_field
from pong.sketches.swing import Swing

A_COPY = 0.9  # a later field has to be this much better to win over an earlier one


class Found(NamedTuple):
    listener: "Listener"
    encoding: Encoding
    key: FieldId
    swing: Swing

    @property
    def latest(self) -> float:
        value = self.listener.recordings[self.encoding].latest(self.key)
        return self.swing.values[-1] if value is None else value


class Listener:
    def __init__(self, encodings: Sequence[Encoding], baud: int) -> None:
        """It tries each of these ways to split what it hears, and prefers the earlier."""
        self.encodings, self.baud = encodings, baud
        self.earlier: dict[Encoding, Recording] = {}  # from the left player's turn
        self.splitters = {name: SPLITTERS[name]() for name in self.encodings}
        self.recordings = {name: Recording() for name in self.encodings}

    def next_player(self) -> None:
        self.earlier = self.recordings
        self.recordings = {name: Recording() for name in self.encodings}

    def hear(self, data: bytes, now: float) -> None:
        for name, splitter in self.splitters.items():
            self.recordings[name].add(splitter.split(data), now)

    def knobs(self, now: float, left: Found | None) -> list[Found]:
        mine = left if left and left.listener is self else None
        for name in [mine.encoding] if mine else self._sensible_encodings():
            swings = self.recordings[name].knobs(now)
            found = [Found(self, name, key, swing) for key, swing in swings.items()]
            if name == "hex":  # any decimal number can be read as one too
                found = [each for each in found if _has_hex_letters(each.swing)]
            if found := [each for each in found if not mine or self._is_another(each, mine, now)]:
                return found
        return []

    def _sensible_encodings(self) -> Sequence[Encoding]:
        lines = self.recordings.get("lines")
        has_lines = lines and any(len(rows) >= 8 for rows in lines.rows.values())
        in_lines = [name for name in self.encodings if name in IN_LINES]
        return in_lines if has_lines else self.encodings

    def _is_another(self, right: Found, left: Found, now: float) -> bool:
        """Not the left knob again, nor a copy of it, nor a pin that floats along with it."""
        if right.key[:2] == left.key[:2] and not (right.key.label and left.key.label):
            return _told_apart(left, right) is not None
        before = self.earlier[left.encoding].swing(right.key, now)
        if not before or right.swing.range > 3 * before.range:
            return True  # it rested during the left player's turn
        left_now = self.recordings[left.encoding].swing(left.key, now)
        left_rests = not left_now or left_now.range < left.swing.range / 3
        restless = before.is_a_knob() and not right.swing.has_stopped
        return left_rests and not restless and right.swing.quality > left.swing.quality / 2


def best_knob(listeners: Iterable[Listener], now: float, left: Found | None = None) -> Found | None:
    best = None
    for found in (found for listener in listeners for found in listener.knobs(now, left)):
        if not best or A_COPY * found.swing.merit > best.swing.merit:
            best = found
    return best


def lesson(left: Found | None, right: Found | None, baud: int) -> Lesson:
    """From the knobs that were found on one board."""
    keys = [found and found.key for found in (left, right)]
    if left and right and left.key[:2] == right.key[:2]:
        keys = list(_told_apart(left, right) or keys)
    one, other = (
        as_field(key, found.swing) if key and found else None
        for key, found in zip(keys, (left, right), strict=True)
    )
    encoding = next(found.encoding for found in (left, right) if found)
    return Lesson(encoding, (one, other), baud)


def _has_hex_letters(swing: Swing) -> bool:
    """Several, in the last digit: the A of A512 is a label, and the C of 21C a unit."""
    return len({value % 16 for value in swing.values if value % 16 > 9}) >= 2


def _told_apart(left: Found, right: Found) -> tuple[FieldId, FieldId] | None:
    """A sketch that sends `1,512` or `2,300` only on change shows one label in each turn."""
    listener, shape = left.listener, left.key.shape
    lefts = {left.key.label} if left.key.label else listener.earlier[left.encoding].constants(shape)
    rights = listener.recordings[left.encoding].constants(shape)
    for one in sorted(filter(None, lefts)):
        for other in [right.key.label] if right.key.label else sorted(rights):
            if one[0] == other[0] and one[1] != other[1]:
                return left.key._replace(label=one), right.key._replace(label=other)
    return None
