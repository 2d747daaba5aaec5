"""Tests how knobs are found in the bytes that a board sends during controller set-up."""

import pickle
from random import Random

import pytest

from pong.calibration.fields import FieldId
from pong.calibration.knob_finder import Candidate, KnobFinder, knob_field
from pong.calibration.recording import TimedRow
from pong.decoding.sketch_calibration import KnobField
from tests.rig.series import RATE, down_and_up, hold, sweep, timed_track, track

SERIAL_ENCODINGS = ("hex", "lines", "run-on", "bytes")
TURN = down_and_up()


class SetUp:
    """A knob finder and its clock."""

    def __init__(self, encodings=SERIAL_ENCODINGS):
        self.frame = 0
        self.finder = KnobFinder(encodings, 57600, now=0)

    def send(self, frames):
        """Send the bytes of each frame, and return the finder."""
        for data in frames:
            self.finder.listen(data, self.frame / RATE)
            self.frame += 1
        return self.finder

    def print(self, pattern, values):
        return self.send(pattern % value for value in values)

    def accept_best(self):
        self.finder.accept(self.finder.likeliest_candidate)
        self.finder.begin_task(self.frame / RATE)


def candidate(values, encoding="lines", place=0):
    rows = [TimedRow(index, index / RATE, "#", (value,)) for index, value in enumerate(values)]
    return Candidate(encoding, FieldId("#", place), track(values), rows)


def turned(span, **details):
    """Return a candidate that has been to both ends."""
    return candidate(down_and_up(span // 2, span, 0), **details)


def half_turned(span):
    """Return a candidate that has been to one end."""
    return candidate(hold(0) + sweep(0, span) + hold(span))


def finder_with(*candidates):
    finder = KnobFinder(SERIAL_ENCODINGS, 9600, now=0)
    finder.candidates = list(candidates)
    return finder


def found(candidates):
    return [(candidate.encoding, *candidate.field) for candidate in candidates]


# ---- One candidate ----


@pytest.mark.parametrize(
    ("values", "progress", "ends"),
    [
        (hold(400), 0, ()),
        (hold(400) + sweep(400, 1023), 1, ()),
        (hold(400) + sweep(400, 1023) + hold(1023), 2, (1023,)),
        (TURN, 3, (1023, 0)),
    ],
)
def test_progress_counts_the_turning_and_each_end(values, progress, ends):
    knob = candidate(values)
    assert (knob.progress, knob.ends, knob.is_complete) == (progress, ends, progress == 3)


@pytest.mark.parametrize(("encoding", "span"), [("joystick", 6500), ("ours", 400)])
def test_where_the_scale_is_known_a_small_turn_is_only_a_bump(encoding, span):
    assert turned(span, encoding=encoding).progress == 3
    bumped = turned(span - 1, encoding=encoding)
    assert (bumped.progress, bumped.ends) == (0, ())


def test_a_tiny_number_can_be_a_knob():
    assert candidate([value / 2000 for value in TURN]).is_complete


def test_the_position_runs_from_0_at_the_up_end_to_1_at_the_down_end():
    knob = candidate(down_and_up(down=100, up=900))
    assert [knob.position(value) for value in (999, 900, 700, 100, 0)] == [0, 0, 0.25, 1, 1]
    assert half_turned(900).position(700) is None


def test_the_usual_number_is_the_commonest():
    assert candidate([1, 2, 2, 3]).usual_number(0) == 2


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (FieldId("#,#", 1, (0, 1)), FieldId("#,#", 1, (0, 2)), True),
        (FieldId("#,#", 0), FieldId("#…", 0), True),
        (FieldId("#…", 0), FieldId("#,#", 0), True),
        (FieldId("#,#", 0), FieldId("#,#", 1), False),
        (FieldId("L#", 0), FieldId("R#", 0), False),
    ],
)
def test_whether_two_fields_share_a_column(one, other, expected):
    assert candidate([1])._replace(field=one).shares_column_with(other) is expected


@pytest.mark.parametrize(
    ("values", "top", "bottom", "steps", "noise"),
    [
        (TURN, 0, 1023, 1023, 2),
        (down_and_up(700, 500, 1023), 1023, 500, 523, 2),  # the noise of the whole scale
        (down_and_up(-700, -1023, -500), -500, -1023, 523, 2),
        (down_and_up(950, 901, 1001), 1001, 901, 100, 0.78),  # but of at most four ranges
        ([value / 100 for value in down_and_up(200, 499, 0)], 0, 4.99, 499, 0.98),
        (down_and_up(40001, 102300, 0), 0, 102300, 65535, 128.12),
        (TURN + [0, 10] * 6 + hold(0), 0, 1023, 1023, 5),  # measured noise
        (down_and_up(15, 30, 0) + [0, 1] * 6 + hold(0), 1, 30, 29, 0.06),  # too coarse to measure
    ],
)
def test_a_knob_is_saved_with_its_ends_steps_and_noise(values, top, bottom, steps, noise):
    knob = candidate(values)._replace(field=FieldId("#,#", 1, (0, 2)))
    assert knob_field(knob) == KnobField("#,#", 1, top, bottom, steps, noise, (0, 2))


# ---- Choosing between candidates ----


def index_of_best(*candidates):
    best = finder_with(*candidates).likeliest_candidate
    return [candidate is best for candidate in candidates].index(True)


def test_a_new_finder_has_found_nothing():
    finder = KnobFinder(SERIAL_ENCODINGS, 9600, now=0)
    assert finder.likeliest_candidate is None
    assert finder.may_have_another_knob is True
    assert finder.earlier_knob_was_turned is False
    assert finder.encodings == SERIAL_ENCODINGS


def test_the_best_candidate_is_the_first_with_the_most_progress():
    still = candidate(hold(5))
    clock = candidate(range(0, 90000, 1000))
    assert index_of_best(still, clock) == 0
    assert index_of_best(clock, half_turned(500), half_turned(1000)) == 1
    assert index_of_best(half_turned(1000), turned(100), half_turned(1000)) == 1


def test_a_number_that_moved_under_a_fifth_as_far_as_another_was_only_bumped():
    assert index_of_best(half_turned(201), half_turned(1005)) == 0
    assert index_of_best(half_turned(201), half_turned(1006)) == 1


def test_a_later_knob_is_best_if_it_moved_a_tenth_further_in_the_same_encoding():
    assert index_of_best(turned(1000), turned(1100)) == 0
    assert index_of_best(turned(1000), turned(1101)) == 1
    assert index_of_best(turned(1000), turned(2000, encoding="hex")) == 0


def saved_fields(finder):
    return [knob_field(knob) for knob in finder.knobs]


def test_other_knobs_count_as_turned_if_they_went_over_a_fifth_as_far():
    knob = turned(1000)
    other = turned(201)
    finder = finder_with(knob, turned(200), other, turned(900, encoding="hex"))
    assert finder.other_turned_knobs(knob) == [other]


@pytest.mark.parametrize(
    ("in_this_task", "expected"),
    [
        (turned(201), True),
        (turned(200), False),
        (half_turned(1000), False),
        (turned(1000, place=1), False),
    ],
)
def test_whether_an_earlier_knob_was_turned_again(in_this_task, expected):
    finder = finder_with()
    finder.accept(turned(1000))
    finder.earlier_knobs = [in_this_task]
    assert finder.earlier_knob_was_turned is expected


def may_have_another_knob(knob, *others):
    finder = finder_with(knob, *others)
    finder.accept(knob)
    return finder.may_have_another_knob


def test_there_may_be_another_knob_if_the_sketch_has_another_number():
    knob = turned(1000)
    assert not may_have_another_knob(knob)
    assert may_have_another_knob(knob, candidate([5, 5]))
    assert not may_have_another_knob(knob, candidate([5]))  # in a greeting
    assert not may_have_another_knob(knob, candidate([5, 5], encoding="bytes"))
    assert may_have_another_knob(turned(1000, encoding="hex"))


def test_there_may_be_another_knob_if_the_sketch_never_repeats_a_value():
    assert may_have_another_knob(candidate([1, 2, 3]))


@pytest.mark.parametrize(
    ("times", "now", "expected"),
    [
        ((1, 1.125), 1.37, False),
        ((1, 1.125), 1.375, True),
        ((1, 4), 6.99, False),
        ((1, 4), 7, True),
    ],
)
def test_there_may_be_another_knob_if_the_sketch_has_gone_quiet(times, now, expected):
    rows = [TimedRow(0, time, "#", (5,)) for time in times]
    knob = Candidate("lines", FieldId("#", 0), timed_track({0: 5}, now), rows)
    assert may_have_another_knob(knob) is expected


# ---- From bytes to a calibration ----


def test_one_knob_is_found_and_calibrated():
    set_up = SetUp()
    finder = set_up.print(b"%d\r\n", TURN)
    assert found(finder.candidates) == [("lines", "#", 0, None)]
    set_up.accept_best()
    knob = KnobField("#", 0, top=0, bottom=1023, steps=1023, noise=2)
    assert saved_fields(finder) == [knob]
    assert not finder.may_have_another_knob
    assert list(finder.splitters) == ["lines"]


def test_two_knobs_are_found_one_step_after_the_other():
    set_up = SetUp()
    finder = set_up.print(b"300,%d\n", TURN)
    set_up.accept_best()
    assert finder.may_have_another_knob
    assert finder.candidates == []
    set_up.print(b"%d,0\n", down_and_up(300, 10, 900))
    assert found(finder.candidates) == [("lines", "#,#", 0, None)]
    assert found(finder.earlier_knobs) == [("lines", "#,#", 1, None)]
    assert len(finder.likeliest_candidate.rows) == len(TURN)
    assert not finder.earlier_knob_was_turned
    set_up.accept_best()
    knobs = saved_fields(finder)
    assert [(knob.place, knob.top, knob.bottom) for knob in knobs] == [(1, 0, 1023), (0, 900, 10)]
    assert not finder.may_have_another_knob


def test_knobs_that_take_turns_on_labelled_lines():
    set_up = SetUp()
    finder = set_up.print(b"1,%d\n2,2000\n", TURN)
    set_up.accept_best()
    set_up.print(b"1,0\n2,%d\n", down_and_up(2000, 3000, 1500))
    assert found(finder.earlier_knobs) == [("lines", "#,#", 1, (0, 1))]
    set_up.accept_best()
    assert [knob.label for knob in saved_fields(finder)] == [(0, 1), (0, 2)]


def test_a_label_that_changes_only_in_the_second_step_is_given_to_both_knobs():
    set_up = SetUp()
    finder = set_up.print(b"1,%d\n", TURN)
    set_up.accept_best()
    set_up.send([b""])
    assert found(finder.earlier_knobs) == [("lines", "#,#", 1, None)]
    assert finder.earlier_knobs[0].rows == finder.knobs[0].rows[-1:]
    set_up.print(b"2,%d\n", down_and_up(300))
    set_up.accept_best()
    assert [knob.label for knob in saved_fields(finder)] == [(0, 1), (0, 2)]


def test_a_labelled_knob_does_not_give_its_label_to_a_knob_on_other_lines():
    finder = finder_with()
    finder.accept(turned(1000))
    finder.accept(turned(1000)._replace(field=FieldId("#,#", 1, (0, 2))))
    assert [knob.field.label for knob in finder.knobs] == [None, (0, 2)]


@pytest.mark.parametrize(
    ("first_step", "second_step", "is_label"),
    [
        ([1] * 10 + [2], [1, 2, 2], True),
        ([1] * 9 + [2], [1, 2, 2], False),
        ([1] * 11, [1, 2], False),
        ([300] * 11, [400, 400], False),
    ],
)
def test_a_label_had_one_value_in_the_first_step_and_mostly_others_now(
    first_step, second_step, is_label
):
    set_up = SetUp(["lines"])
    set_up.send([b"\n"])
    finder = set_up.print(b"%d,512\n", first_step)
    finder.accept(finder.candidates[1])
    finder.begin_task(set_up.frame / RATE)
    set_up.print(b"%d,512\n", second_step)
    assert (finder.earlier_knobs[0].field.label is not None) is is_label


def test_a_hexadecimal_knob_is_found():
    set_up = SetUp()
    finder = set_up.print(b"%X,5\n", TURN)
    assert (finder.likeliest_candidate.encoding, finder.likeliest_candidate.ends) == (
        "hex",
        (1023, 0),
    )
    set_up.accept_best()
    set_up.send([b"0,5\n"])
    assert found(finder.candidates) == [("hex", "#,#", 1, None)]


@pytest.mark.parametrize(
    ("values", "is_hex"),
    [([0x2A, 0x3B], True), ([0x29, 0x3B], False), ([0x2C, 0x3C], False), ([0x2F, 0x3E], True)],
)
def test_a_number_is_hexadecimal_once_its_last_digit_has_been_two_letters(values, is_hex):
    finder = SetUp(["hex"]).print(b"%X\n", [*hold(0x10), *values, 0x41])
    assert len(finder.candidates) == int(is_hex)


def test_a_hexadecimal_number_that_is_not_being_turned_is_no_candidate():
    assert SetUp(["hex"]).print(b"%X\n", [0x3FA, 0x3FB] * 3).candidates == []


def test_hexadecimal_is_not_analysed_until_a_letter_has_arrived():
    set_up = SetUp()
    assert set_up.send([b"\n512 g\n"]).has_seen_hex_letters is False
    assert set_up.send([b"F\n", b"5\n"]).has_seen_hex_letters is True


def test_a_knob_in_text_with_no_line_ends_is_found():
    finder = SetUp().print(b"<%d>", TURN)
    assert found([finder.likeliest_candidate]) == [("run-on", "><#", 0, None)]
    assert finder.likeliest_candidate.ends == (1023, 0)


def test_a_raw_byte_is_one_knob_if_both_its_halves_move():
    set_up = SetUp()
    finder = set_up.print(b"%c", down_and_up(100, 255, 0))
    assert found(finder.candidates) == [("bytes", "byte", 0, None)]
    assert finder.likeliest_candidate.ends == (255, 0)
    set_up.accept_best()
    set_up.print(b"%c", [0, 1, 2, 3])
    assert finder.candidates == []


def test_a_raw_byte_is_two_knobs_if_one_half_moves_at_a_time():
    set_up = SetUp()
    finder = set_up.print(b"%c", [16 * value + 3 for value in down_and_up(8, 15, 0)])
    set_up.accept_best()
    set_up.print(b"%c", down_and_up(3, 0, 15))
    set_up.accept_best()
    knobs = saved_fields(finder)
    assert [(knob.place, knob.top, knob.bottom) for knob in knobs] == [(1, 0, 15), (2, 15, 0)]


def test_only_this_step_decides_whether_a_byte_has_two_halves():
    set_up = SetUp()
    finder = set_up.print(b"%c", [0x80, 0x91, 0xA2])
    finder.begin_task(set_up.frame / RATE)
    set_up.print(b"%c", [0xA2, 0xA3, 0xA4])
    assert [candidate.field.place for candidate in finder.candidates] == [3, 4]


@pytest.mark.parametrize(
    ("frames", "encodings"),
    [
        ([b""], []),
        ([b"\x11\xd5"] * 4, []),  # too jumpy for a knob
        ([b"\n5\n", b"\x01" * 3], ["bytes"]),  # not text
        ([b"\n5\n"], ["lines", "bytes"]),
        ([b"a1b2c3d\n"], ["run-on", "bytes"]),
        ([b"a1b2c3d\nefghijkl"], ["bytes"]),
    ],
)
def test_the_encodings_that_are_tried_depend_on_what_arrives(frames, encodings):
    finder = SetUp().send(frames)
    tried = dict.fromkeys(candidate.encoding for candidate in finder.candidates)
    assert list(tried) == encodings


def test_after_eight_lines_of_one_shape_only_lines_are_tried():
    set_up = SetUp()
    finder = set_up.send([b"\nv1\n"] + [b"5 x\n"] * 7)
    assert list(finder.splitters) == list(SERIAL_ENCODINGS)
    set_up.send([b"5 x\n"])
    assert list(finder.splitters) == ["hex", "lines"]
    set_up.send([b"\x01" * 500])
    assert {candidate.encoding for candidate in finder.candidates} == {"lines"}
    assert len(finder.tail) == 400


def test_the_latest_value_may_be_newer_than_the_analysis():
    set_up = SetUp(["lines"])
    finder = set_up.send([b"\n1,500\n2,900\n1,501\n", b"2,901\n1,502\n"])
    [knob] = [other for other in finder.candidates if other.field.label == (0, 1)]
    assert finder.latest_value(knob) == 502
    set_up.send([b"", b"", b"1,503\n1,504\n2,902\nv7\n"])
    assert finder.latest_value(knob) == 504


def test_the_latest_value_of_a_loose_shape_is_the_newest_of_any_shape():
    set_up = SetUp(["lines"])
    finder = set_up.send([b"\n1a\n2a\n3b\n4b\n5a\n"])
    knob = finder.likeliest_candidate
    set_up.send([b"6b\n7a\n"])
    assert finder.latest_value(knob) == 7


def record_only(finder, frames, start):
    """Record the bytes of each frame, but save time by not analysing them."""
    for index, data in enumerate(frames):
        rows = finder.splitters["lines"].split(data)
        finder.recordings["lines"].add(rows, start + index / RATE)


@pytest.mark.parametrize(("row_count", "frames"), [(133, 1), (200, 2), (400, 4)])
def test_a_frame_stops_analysing_after_400_rows(row_count, frames):
    finder = KnobFinder(["lines"], 9600, now=0)
    record_only(finder, [b"\n300,400,500\n"] * row_count, start=0)
    counts = []
    for _ in range(frames):
        finder.listen(b"", now=60)
        counts.append(len(finder.candidates))
    assert counts == [0] * (frames - 1) + [3]


def test_a_slow_player_keeps_an_end_that_has_left_the_recording():
    set_up = SetUp(["lines"])
    finder = set_up.print(b"7,%d\n", hold(400) + sweep(400, 1023) + hold(1023) + [800, 500])
    record_only(finder, [b"7,500\n"] * 1000, start=set_up.frame / RATE)
    set_up.frame += 1000
    set_up.send([b""] * 3)
    assert finder.likeliest_candidate.ends == (1023,)
    assert finder.candidates[0].track.history[0].time > 2  # the 7 was not being turned


def test_silence_since_the_start_counts_only_while_the_first_row_is_recorded():
    finder = KnobFinder(["lines"], 9600, now=2)
    record_only(finder, [b"\nv1.0\n", b"512\n"], start=5)
    finder.listen(b"", now=6)
    assert [candidate.track.listening_since for candidate in finder.candidates] == [2, 2]
    finder = KnobFinder(["lines"], 9600, now=2)
    record_only(finder, [b"\n512\n"] * 1001, start=5)
    finder.listen(b"", now=60)
    finder.listen(b"", now=60)
    assert finder.likeliest_candidate.track.listening_since == 5.05


def test_listening_takes_no_more_memory_however_long_and_varied_the_stream():
    finder = KnobFinder(SERIAL_ENCODINGS, 9600, 0)
    random = Random(1)
    sizes = []
    for step in range(600):
        word = bytes(random.choices(b"abcdefgh", k=9))
        data = b"%s %d\n" % (word, step) + b"%d\n" % step * 9
        if step % 99 == 0:
            data += b"7" * 300
        for name, splitter in finder.splitters.items():
            finder.recordings[name].add(splitter.split(data), step / 15)
        if step in (299, 599):
            rows = [recording.rows for recording in finder.recordings.values()]
            sizes.append(len(pickle.dumps((rows, finder.splitters))))
    assert sizes[1] < 1.1 * sizes[0]
