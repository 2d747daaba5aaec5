"""Tests the store of recent rows."""

from pong.calibration.recording import Recording, TimedRow
from pong.decoding.splitters import Row


def rows(*numbers, shape="#"):
    return [Row(shape, (number,)) for number in numbers]


def kept_numbers(recording):
    return [row.numbers[0] for row in recording.snapshot()["#"]]


def test_rows_are_numbered_and_grouped_by_shape():
    recording = Recording()
    recording.add([Row("a#", (5,)), Row("#,#", (6, 7))], now=1)
    recording.add([Row("a#", (8,))], now=2)
    assert recording.snapshot() == {
        "a#": [TimedRow(0, 1, "a#", (5,)), TimedRow(2, 2, "a#", (8,))],
        "#,#": [TimedRow(1, 1, "#,#", (6, 7))],
    }


def test_a_snapshot_does_not_change():
    recording = Recording()
    recording.add(rows(1), now=0)
    snapshot = recording.snapshot()
    recording.add(rows(2), now=1)
    assert len(snapshot["#"]) == 1


def test_a_row_with_another_count_of_numbers_is_left_out():
    recording = Recording()
    recording.add([Row("#", (1,)), Row("#", (2, 3)), Row("#", (4,))], now=0)
    assert kept_numbers(recording) == [1, 4]


def test_of_each_fifteenth_of_a_second_the_first_three_rows_and_the_last_are_kept():
    recording = Recording()
    recording.add(rows(1, 2, 3, 4, 5), now=1.001)
    assert kept_numbers(recording) == [1, 2, 3, 5]
    recording.add(rows(6), now=1.066)
    recording.add(rows(7, 8, 9, 10, 11), now=1.067)
    assert kept_numbers(recording) == [1, 2, 3, 6, 7, 8, 9, 11]


def test_the_last_1000_rows_are_kept():
    recording = Recording()
    for second in range(1001):
        recording.add(rows(second), now=second)
    assert kept_numbers(recording) == list(range(1, 1001))


def test_the_33rd_shape_replaces_the_rarest():
    recording = Recording()
    for shape in range(32):
        recording.add(rows(1, shape=str(shape)) * (1 if shape == 7 else 2), now=0)
    assert len(recording.rows) == 32
    recording.add(rows(1, shape="32"), now=0)
    assert set(recording.rows) == {str(shape) for shape in range(33) if shape != 7}
