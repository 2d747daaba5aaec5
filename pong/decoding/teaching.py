"""Teach: the players show the game their knobs, one after another, so it need not know the format.

A Listener records one board or joystick through every turn. In each, `best_knob` picks the field
that swung as a knob does. `Listener.lesson` writes those down, and `Listener.check` tries the
lesson on the recordings before anyone is told that it was learnt.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.plausibility import is_text
from pong.decoding.recording import OPENING_ROWS, FieldId, Recording, as_field
from pong.decoding.sketch_calibration import IN_LINES, Encoding, SketchCalibration
from pong.decoding.splitters import LONGEST_LINE, MOST_FIELDS, SPLITTERS, LineSplitter, Row, row_of
from pong.decoding.swing import Sample, Swing

A_COPY = 0.9  # a later field has to be this much better to win over an earlier one
STIRRED = 0.25  # of the range; to and fro by less is only a nudge
WALL_TO_WALL = 0.9
ENOUGH_LINES = 8
KEPT_BYTES = 400

# Why nothing was learnt. The likelier the reason is to be the true one, the earlier it stands.
TOO_LONG = f"a line may have {MOST_FIELDS} numbers and {LONGEST_LINE} characters, and its have more"
NO_TEXT = "it sends raw bytes in groups, which the game cannot read"
LEAPS = "its number keeps leaping, as after a decimal comma, or a turn that is too quick"
NO_SWING = "no number went to and fro through seven values or more"
BOTH_MOVED = "one knob would move another's paddle. Keep the others still, and try again"
REASONS = (TOO_LONG, NO_TEXT, LEAPS, NO_SWING)


class Found(NamedTuple):
    listener: "Listener"
    turn: int
    encoding: Encoding
    key: FieldId
    swing: Swing

    @property
    def latest(self) -> float:
        value = self.listener.turns[-1][self.encoding].latest(self.key)
        return self.swing.values[-1] if value is None else value


class Listener:
    def __init__(self, encodings: Sequence[Encoding], baud: int) -> None:
        """It tries each of these ways to split what it hears, and prefers the earlier."""
        self.encodings, self.baud = encodings, baud
        self.splitters = {name: SPLITTERS[name]() for name in encodings}
        self.turns: list[dict[Encoding, Recording]] = []
        self.chosen: list[Found] = []  # its knobs, from the turns that are over
        self.lines, self.long_lines, self.tail = LineSplitter(), 0, b""

    def hear(self, data: bytes, turn: int, now: float) -> None:
        while len(self.turns) <= turn:
            self.turns.append({name: Recording() for name in self.encodings})
        for name, splitter in self.splitters.items():
            self.turns[turn][name].add(splitter.split(data), now)
        if "lines" in self.encodings:
            self.tail = (self.tail + data)[-KEPT_BYTES:]
            self.long_lines += sum(map(_is_too_long, self.lines.lines(data)))

    def knobs(self, turn: int, now: float) -> list[Found]:
        """The fields that could be this turn's knob."""
        if turn >= len(self.turns) or len(self.chosen) == 2:
            return []
        for name in self._sensible_encodings(turn):
            swings = self.turns[turn][name].swings(now).items()
            found = [Found(self, turn, name, key, swing) for key, swing in swings]
            if name == "hex":  # any decimal number can be read as one too
                found = [each for each in found if _has_hex_letters(each.swing)]
            if found := [each for each in found if each.swing.is_a_knob() and self._is_new(each)]:
                return found
        return []

    def why_no_knob(self, now: float) -> str:
        if self.long_lines >= ENOUGH_LINES:
            return TOO_LONG
        if not is_text(self.tail):
            return NO_TEXT
        recordings = [turn[self._sensible_encodings(0)[-1]] for turn in self.turns]
        swings = (swing for each in recordings for swing in each.swings(now).values())
        return LEAPS if any(s.has_many_values and s.keeps_leaping for s in swings) else NO_SWING

    def _sensible_encodings(self, turn: int) -> Sequence[Encoding]:
        if self.chosen:
            return [self.chosen[0].encoding]
        lines = self.turns[turn].get("lines")
        counts = [self.long_lines, *map(len, lines.rows.values() if lines else ())]
        in_lines = [name for name in self.encodings if name in IN_LINES]
        return in_lines if max(counts) >= ENOUGH_LINES else self.encodings

    def _is_new(self, found: Found) -> bool:
        """Not the first knob again, nor hum that has swung all along."""
        if self.chosen and _same_place(self.chosen[0], found):
            return self._told_apart(self.chosen[0], found) is not None
        earlier = (each[found.encoding] for each in self.turns[: found.turn])
        swings = (recording.swing(found.key, found.swing.now) for recording in earlier)
        swung = any(swing and swing.legs(STIRRED * found.swing.range) > 1 for swing in swings)
        return found.swing.has_stopped or not swung

    def _told_apart(self, one: Found, other: Found) -> list[FieldId] | None:
        """A sketch that sends `1,512` or `2,300` only on change shows one label in each turn."""
        firsts, seconds = (
            {each.key.label}
            if each.key.label
            else self.turns[each.turn][each.encoding].usual_labels(each.key.shape)
            for each in (one, other)
        )
        for first in sorted(firsts):
            for second in sorted(seconds):
                if first[0] == second[0] != one.key.place and first[1] != second[1]:
                    return [one.key._replace(label=first), other.key._replace(label=second)]
        return None

    # ---- The lesson ----

    @property
    def slots(self) -> list[int]:
        """Which of its box's two knobs each chosen one is. A lone right knob is the second."""
        return [1] if [found.turn for found in self.chosen] == [1] else [0, 1][: len(self.chosen)]

    def lesson(self) -> SketchCalibration:
        keys = [found.key for found in self.chosen]
        if len(keys) == 2 and _same_place(*self.chosen):
            keys = self._told_apart(*self.chosen) or keys
        fields = {}
        for slot, key, found in zip(self.slots, keys, self.chosen, strict=True):
            swing = self.turns[found.turn][found.encoding].swing(key, found.swing.now)
            fields[slot] = as_field(key, swing if swing and swing.range else found.swing)
        return SketchCalibration(self.chosen[0].encoding, (fields.get(0), fields.get(1)), self.baud)

    def played(self, lesson: SketchCalibration, turn: int, slot: int) -> list[Sample]:
        """What this knob's readings would have been in that turn."""
        taught, samples = CalibratedDecoder(lesson), []
        for row in self.turns[turn][lesson.encoding].in_order():
            for reading in taught.read([Row(row.shape, row.numbers)]):
                if (value := reading.knobs[slot]) is not None:
                    samples.append((row.time, float(value)))
        return samples[OPENING_ROWS:]

    def check(self, lesson: SketchCalibration, now: float) -> str:
        """What is wrong with it; or nothing, if each knob moves all of its paddle and no other."""
        for slot, found in zip(self.slots, self.chosen, strict=True):
            steps = CalibratedDecoder(lesson).style.scales[slot]
            for turn in range(len(self.turns)):
                swing = Swing(self.played(lesson, turn, slot) or [(now, 0)], now)
                if turn != found.turn:
                    if swing.legs(STIRRED * steps) > 1:  # a stick that springs back makes one
                        return BOTH_MOVED
                elif swing.keeps_leaping or swing.range < WALL_TO_WALL * steps:
                    return LEAPS
        return ""


def best_knob(listeners: Iterable[Listener], turn: int, now: float) -> Found | None:
    best = None
    for found in (found for listener in listeners for found in listener.knobs(turn, now)):
        if not best or A_COPY * found.swing.merit > best.swing.merit:
            best = found
    return best


def _same_place(one: Found, other: Found) -> bool:
    return (one.key.shape, one.key.place) == (other.key.shape, other.key.place)


def _is_too_long(line: bytes) -> bool:
    return not row_of(line) and is_text(line) and any(map(str.isdigit, line.decode("latin-1")))


def _has_hex_letters(swing: Swing) -> bool:
    """Several, in the last digit: the A of A512 is a label, and the C of 21C a unit."""
    return len({value % 16 for value in swing.values if value % 16 > 9}) >= 2
