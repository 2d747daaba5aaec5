"""Finds which of the numbers from one board or joystick are knobs, during the wizard.

Each task asks the player to turn one knob fully down and then fully up, with a pause at each
end. Suppose that the sketch prints these lines meanwhile:

    512,300   512,0   512,0   512,640   512,1023   512,1023

There are two fields, and each is a *candidate* for the knob. Here the second one moved, and paused
at 0 and at 1023. Both of its ends are known, so it is *complete*, and the caller can `accept` it.

The game does not yet know the sketch's encoding, so the same bytes are read in several at once.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pong.calibration.fields import (
    FieldId,
    columns_of,
    could_be_labels,
    find_fields,
    half_byte_fields,
    one_half_moved,
    rows_of,
)
from pong.calibration.recording import MAX_ROWS, Recording, RowsByShape, TimedRow
from pong.calibration.track import Sample, Track, without_idle_value
from pong.decoding.plausibility import is_smooth, is_text
from pong.decoding.sketch_calibration import (
    LINE_ENCODINGS,
    MAX_STEPS,
    MIN_STEPS,
    Encoding,
    KnobField,
)
from pong.decoding.splitters import SPLITTERS, ByteSplitter, shape_matches

# The analysis is spread over several frames, so that a fast sketch with many numbers does not
# slow the game down. A frame stops analysing once it has looked at this many rows.
ROWS_PER_FRAME = 400
CHECKED_BYTES = 400  # the latest ones, which show whether the sketch sends text
LINES_TO_BE_SURE = 8  # after so many of one shape, the sketch is known to print lines
MIN_SILENCE = 0.25  # seconds; a shorter gap between rows does not mean that a sketch has stopped
HEX_LETTER = re.compile(rb"[A-F]")
# A *bump* is a small movement of a knob that the player touched by accident.
BUMP_RATIO = 5  # a number was only bumped if another moved this many times as far
MIN_LEAD = 1.1  # a number must move this many times as far to beat one that is printed before it
# For two encodings the full range is known, so a movement of under about a tenth of it is a bump.
# A joystick's axis has a range of 65535. The game's own sketch ("ours") adds up four results of
# analogRead, so its range is 4 * 1023 = 4092.
MIN_SPANS = {"joystick": 6500, "ours": 400}
# A raw byte may be only a part of a number, which overflows as the knob turns. With fewer readings
# than this from one end to the other, it can jump over every overflow and seem to go one way.
MIN_BYTES_IN_SWEEP = 9
SMALL_BYTE_CHANGE = 1 / 8  # of all possible values; fewer readings are enough if all are this close
USUAL_NOISE = 2 / 1023  # analogRead usually wobbles up or down by 2, out of 1023
NEARLY_ALL = 0.9  # a knob's label must be in more than this fraction of its rows


class Candidate(NamedTuple):
    """A field that could be a knob, and what it has done in this task."""

    encoding: Encoding
    field: FieldId
    track: Track
    rows: Sequence[TimedRow]  # that had the field in this task

    @property
    def progress(self) -> int:
        """Return 0 if it is not being turned, 1 if it is, and 1 more for each end that it has."""
        track = self.track
        # `moves_like_a_hand` rules out a printed millis() and an unconnected pin, which never rest.
        if track.span < MIN_SPANS.get(self.encoding, 0) or not track.moves_like_a_hand:
            return 0
        return 1 + len(self._sure_ends)

    @property
    def ends(self) -> tuple[float, ...]:
        """Return the ends that have been found: none, or (down,), or (down, up)."""
        return self._sure_ends if self.progress else ()

    @property
    def _sure_ends(self) -> tuple[float, ...]:
        """Return the track's ends, or only the latest if raw bytes were too few to be sure."""
        track = self.track
        if self.encoding == "bytes" and 0 < len(track.sweep) < MIN_BYTES_IN_SWEEP:
            largest_change = max(abs(after - before) for before, after in pairwise(track.sweep))
            if largest_change > SMALL_BYTE_CHANGE * ByteSplitter.VALUE_COUNTS[self.field.place]:
                return (track.pauses[-1].value,)
        return track.ends

    @property
    def is_complete(self) -> bool:
        """Return whether both ends have been found."""
        return len(self.ends) == 2

    def position(self, value: float) -> float | None:
        """Return this value's position from 0 (up) to 1 (down), or None if an end is unknown."""
        if not self.is_complete:
            return None
        down, up = self.ends
        return min(max((value - up) / (down - up), 0), 1)

    def usual_number(self, place: int) -> float:
        """Return the commonest number at another place in its rows, which may be its label."""
        [(number, _)] = Counter(row.numbers[place] for row in self.rows).most_common(1)
        return number

    def shares_column_with(self, other: FieldId) -> bool:
        """Return whether another field is at the same place in the same kind of row."""
        shape, place, _ = self.field
        if place != other.place:
            return False
        # Either field may have a loose shape, but only the second argument may, so try both orders.
        return shape_matches(shape, other.shape, place) or shape_matches(other.shape, shape, place)


class KnobFinder:
    """Records what one board or joystick sends, and lists the fields that could be a knob."""

    def __init__(self, encodings: Sequence[Encoding], baud: int, now: float) -> None:
        """Start listening. Each of the `encodings` is tried until one is clearly right."""
        self.encodings = encodings
        self.baud = baud
        self.splitters = {name: SPLITTERS[name]() for name in encodings}
        self.recordings = {name: Recording() for name in encodings}
        self.tail = b""  # the latest bytes
        self.listening_since = now
        self.knobs: list[Candidate] = []  # accepted in earlier tasks
        self.may_have_another_knob = True  # if not, the wizard need not look here for a second one
        self.has_seen_hex_letters = False
        self.begin_task(now)

    def begin_task(self, now: float) -> None:
        """Start looking for a knob that moves from now on."""
        self.task_began = now
        self.candidates: list[Candidate] = []  # in the order in which the sketch prints them
        self.earlier_knobs: list[Candidate] = []  # what the accepted knobs have done in this task
        self._analysis: Iterator[Candidate] | None = None  # it may take several frames
        self._analysed: list[Candidate] = []  # its results so far

    def listen(self, data: bytes, now: float) -> None:
        """Record the bytes of one frame, and do one frame's part of the analysis."""
        self.tail = (self.tail + data)[-CHECKED_BYTES:]
        self.has_seen_hex_letters |= bool(HEX_LETTER.search(data))
        for name, splitter in self.splitters.items():
            self.recordings[name].add(splitter.split(data), now)
        if self._analysis is None:
            self._analysis = self._find_candidates(now)
        rows_seen = 0
        for candidate in self._analysis:
            # Any decimal number can be read as a hexadecimal one too, so a "hex" candidate is kept
            # only if it moves and has letters, or if an earlier knob has settled the encoding.
            # `progress` is slow the first time. Asking every candidate for it here spreads that
            # work over the frames too.
            is_hex_knob = candidate.progress and _has_hex_letters(candidate.track.values)
            if candidate.encoding != "hex" or is_hex_knob or self.knobs:
                self._analysed.append(candidate)
            rows_seen += len(candidate.track.history)
            if rows_seen >= ROWS_PER_FRAME:
                return
        self._finish_analysis()

    @property
    def likeliest_candidate(self) -> Candidate | None:
        """Return the candidate that is most likely the knob being turned, or else the first."""
        spans = [candidate.track.span for candidate in self.candidates if candidate.progress]
        longest = max(spans, default=0)
        best = None
        for candidate in self.candidates:
            if not candidate.is_complete and BUMP_RATIO * candidate.track.span < longest:
                continue  # it was only bumped
            if best is None or candidate.progress > best.progress:
                best = candidate
            elif candidate.is_complete and candidate.encoding == best.encoding:
                is_further = candidate.track.span > MIN_LEAD * best.track.span
                best = candidate if is_further else best
        return best

    def other_turned_knobs(self, knob: Candidate) -> list[Candidate]:
        """Return the other candidates that have been turned nearly as far as `knob`."""
        return [
            other
            for other in self.candidates
            if other is not knob
            and other.encoding == knob.encoding
            and other.progress
            and BUMP_RATIO * other.track.span > knob.track.span
        ]

    @property
    def earlier_knob_was_turned(self) -> bool:
        """Return whether a knob from an earlier task has been turned back and forth in this one."""
        for turned in self.earlier_knobs:
            for accepted in self.knobs:
                is_same_knob = accepted.shares_column_with(turned.field)
                went_far = BUMP_RATIO * turned.track.span > accepted.track.span
                if is_same_knob and turned.is_complete and went_far:
                    return True
        return False

    def latest_value(self, candidate: Candidate) -> float:
        """Return a candidate's newest number, which may be newer than its analysis."""
        field = candidate.field
        newest = candidate.rows[-1]
        for rows in self.recordings[candidate.encoding].rows.values():
            for row in reversed(rows):
                if row.order <= newest.order:
                    break
                if field.is_in(row):
                    newest = row
                    break
        return newest.numbers[field.place]

    def accept(self, knob: Candidate) -> None:
        """Take a complete candidate as the next knob of this board or joystick."""
        for index, earlier in enumerate(self.knobs):
            if knob.field.label and earlier.shares_column_with(knob.field):
                # While only `1,512` and the like arrived, the 1 did not look like a label. Now that
                # `2,300` has arrived too, the earlier knob needs its label as well.
                place, _ = knob.field.label
                label = (place, earlier.usual_number(place))
                self.knobs[index] = earlier._replace(field=earlier.field._replace(label=label))
        self.may_have_another_knob = not self.knobs and self._may_hide_another_knob(knob)
        self.knobs.append(knob)
        self._keep_encodings([knob.encoding])

    def _may_hide_another_knob(self, knob: Candidate) -> bool:
        """Return False if the sketch sends all the time, and has no number but this knob's.

        A sketch that prints only while a knob turns may have a second knob that it has not shown.
        """
        rows = knob.rows
        repeats = any(before.numbers == after.numbers for before, after in pairwise(rows))
        usual_gap = (rows[-1].time - rows[0].time) / len(rows)
        is_sending_now = knob.track.now - rows[-1].time < max(2 * usual_gap, MIN_SILENCE)
        # A number that arrived only once does not count: it may be from a start-up message such as
        # "Version 2". Hexadecimal numbers are not listed until they move, so there may be more.
        has_other_number = knob.encoding == "hex" or any(
            other is not knob and other.encoding == knob.encoding and len(other.track.history) > 1
            for other in self.candidates
        )
        return has_other_number or not (repeats and is_sending_now)

    def _finish_analysis(self) -> None:
        """Replace the candidates with those of the analysis that has just ended."""
        self.candidates = []
        self.earlier_knobs = []
        for candidate in self._analysed:
            if self._is_accepted(candidate.field):
                self.earlier_knobs.append(candidate)
            else:
                self.candidates.append(candidate)
        self._analysis = None
        self._analysed = []

    def _is_accepted(self, field: FieldId) -> bool:
        """Return whether this field is a knob that was accepted in an earlier task."""
        same_column = [knob for knob in self.knobs if knob.shares_column_with(field)]
        if field.label is None:
            return bool(same_column)
        place, label = field.label
        return any(knob.usual_number(place) == label for knob in same_column)

    def _find_candidates(self, now: float) -> Iterator[Candidate]:
        """Analyse the fields one at a time, as they stand now, so that the caller can pause."""
        snapshots = {
            name: self.recordings[name].snapshot()
            for name in self._likely_encodings()
            if name != "hex" or self.has_seen_hex_letters
        }
        for encoding, rows in snapshots.items():
            for field in self._fields(encoding, rows):
                field_rows = rows_of(field, rows)
                history = [Sample(row.time, row.numbers[field.place]) for row in field_rows]
                history = self._older_samples(encoding, field, before=history[0].time) + history
                track = Track(
                    without_idle_value(history),
                    listening_since=self._silent_since(field_rows[0], rows),
                    task_began=self.task_began,
                    now=now,
                )
                in_task = [row for row in field_rows if row.time >= self.task_began]
                yield Candidate(encoding, field, track, in_task or field_rows[-1:])

    def _older_samples(self, encoding: Encoding, field: FieldId, before: float) -> list[Sample]:
        """Return a moving field's older values, from the previous analysis.

        A recording keeps only the latest `MAX_ROWS` rows, which a fast sketch fills in 16 seconds.
        If the player takes longer than that to reach the second end, the pause at the first end
        is no longer in the recording. These values keep it from being forgotten.
        """
        for known in self.candidates:
            if (known.encoding, known.field) == (encoding, field) and known.progress:
                # Leave out the values that hardly differ from the one before, to save room.
                return known.track.changes_before(before)[-MAX_ROWS:]
        return []

    def _silent_since(self, first_row: TimedRow, rows: RowsByShape) -> float:
        """Return the time from which the sketch is known not to have sent a field, until this row.

        Many sketches send only while a knob turns, so that wait counts as the knob resting.
        If the recording still has its very first row (`order` 0), the wait began when listening
        began. Otherwise the dropped rows may have had the field, so no wait is counted.
        """
        has_first_row = min(group[0].order for group in rows.values()) == 0
        return self.listening_since if has_first_row else first_row.time

    def _likely_encodings(self) -> Sequence[Encoding]:
        """Return the encodings that could be right for what has arrived, the likeliest first."""
        # With so few encodings left, there is nothing more to rule out. Either few were given to
        # begin with, as for a joystick, or `_keep_encodings` has dropped the others.
        if len(self.splitters) <= len(LINE_ENCODINGS):
            return list(self.splitters)
        if not is_text(self.tail):
            return ["bytes"]
        line_count = 0  # of the commonest shape
        for name in LINE_ENCODINGS:
            for rows in self.recordings[name].rows.values():
                line_count = max(line_count, len(rows))
        if line_count >= LINES_TO_BE_SURE:
            self._keep_encodings(LINE_ENCODINGS)
        if line_count:
            return [*LINE_ENCODINGS, "bytes"]
        # This is text without line ends ("run-on"), or else a raw byte that only looks like text:
        # a knob that rests at 65 sends AAAA.
        return ["run-on", "bytes"] if b"\n" not in self.tail.strip() else ["bytes"]

    def _keep_encodings(self, encodings: Sequence[Encoding]) -> None:
        self.splitters = {name: self.splitters[name] for name in encodings}

    def _fields(self, encoding: Encoding, rows: RowsByShape) -> Iterator[FieldId]:
        """Yield the fields of one encoding.

        A raw byte may be one knob from 0 to 255, which is one field. Or it may hold two knobs from
        0 to 15, one in its high four bits and one in its low four bits, which is two fields.
        """
        if encoding != "bytes":
            yield from find_fields(rows, self._labels_that_changed(rows))
            return
        byte_rows = rows.get(ByteSplitter.SHAPE, [])
        if not is_smooth(bytes(int(row.numbers[ByteSplitter.WHOLE]) for row in byte_rows)):
            return
        whole = FieldId(ByteSplitter.SHAPE, ByteSplitter.WHOLE)
        if self.knobs:
            is_one_knob = self.knobs[0].field == whole
        else:
            in_task = [row for row in byte_rows if row.time >= self.task_began]
            is_one_knob = not one_half_moved(in_task)
        if is_one_knob:
            yield whole
        else:
            yield from half_byte_fields(byte_rows)

    def _labels_that_changed(self, rows: RowsByShape) -> dict[FieldId, int]:
        """Find the label of a sketch that sends `1,512` or `2,300` only when that knob turns.

        Only one knob turns in each task, so the label never changes within a task. It is found as
        the number that was nearly always 1 for the earlier knob, and is now mostly something else.
        """
        labels = {}
        for knob in self.knobs:
            field = knob.field._replace(label=None)
            all_rows = rows_of(field, rows)
            in_task = [row for row in all_rows if row.time >= self.task_began]
            for place, column in enumerate(columns_of(all_rows)):
                if place != field.place and in_task and could_be_labels(column):
                    label = knob.usual_number(place)
                    was_usual = _fraction_with(label, place, knob.rows) > NEARLY_ALL
                    if was_usual and _fraction_with(label, place, in_task) < 0.5:
                        labels[field] = place
        return labels


def knob_field(knob: Candidate) -> KnobField:
    """Return the form in which a complete candidate is saved."""
    track = knob.track
    down, up = track.ends
    distance = abs(up - down)
    steps = max(MIN_STEPS, min(round(distance / track.resolution), MAX_STEPS))
    # Noise depends on the highest value that the board can read, not on how far the knob goes: it
    # is the same for 600 to 1000 as for 0 to 1000. So guess that value from the larger end. Limit
    # the guess, or a sketch that maps its knob to 5000 to 5100 would seem to be very noisy.
    full_scale = min(max(abs(down), abs(up)), 4 * distance)
    # A coarse knob flickers by a whole step however small its noise is, so the measured noise would
    # be much too large.
    measured_noise = 0 if track.is_coarse else track.noise
    noise_in_steps = max(measured_noise, USUAL_NOISE * full_scale) * steps / distance
    shape, place, label = knob.field
    return KnobField(
        shape, place, top=up, bottom=down, steps=steps, noise=round(noise_in_steps, 2), label=label
    )


def _fraction_with(number: float, place: int, rows: Sequence[TimedRow]) -> float:
    """Return the fraction of some rows that have this number at this place."""
    return sum(row.numbers[place] == number for row in rows) / len(rows)


def _has_hex_letters(values: Sequence[float]) -> bool:
    """Return whether these values, in hexadecimal, end in at least two different letters A to F.

    One letter is not enough, because a temperature such as 21C always ends in C.
    """
    return len({value % 16 for value in values if value % 16 > 9}) >= 2
