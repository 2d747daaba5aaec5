"""Tests how the series of numbers that could be a knob are listed."""

import pytest

from pong.calibration.fields import (
    FieldId,
    columns_of,
    could_be_labels,
    find_fields,
    half_byte_fields,
    one_half_moved,
    rows_of,
)
from pong.calibration.recording import Recording, TimedRow
from pong.decoding.splitters import ByteSplitter, parse_row

TWO_PLAIN = [FieldId("#,#", 0), FieldId("#,#", 1)]
LABELLED = [FieldId("#,#", 0), FieldId("#,#", 1, (0, 1)), FieldId("#,#", 1, (0, 2))]


def record(rows):
    recording = Recording()
    for second, row in enumerate(rows):
        recording.add([row], now=second)
    return recording.snapshot()


def record_lines(text):
    """Record some lines, which are given with spaces between them."""
    return record(parse_row(line) for line in text.encode().split())


def byte_rows(hex_digits):
    return record(ByteSplitter().split(bytes.fromhex(hex_digits)))["byte"]


def fields_in(text, known_labels=None):
    return list(find_fields(record_lines(text), known_labels or {}))


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (FieldId("#,#", 1), True),
        (FieldId("#,#", 2), False),
        (FieldId("#;#", 1), False),
        (FieldId("#…", 0), True),
        (FieldId("#,#", 1, (0, 7)), True),
        (FieldId("#,#", 1, (0, 512)), False),
    ],
)
def test_whether_a_field_is_in_a_row(field, expected):
    assert field.is_in(TimedRow(0, 0, "#,#", (7, 512))) is expected


@pytest.mark.parametrize(
    ("field", "orders"),
    [
        (FieldId("#,#", 1), [0, 2, 3]),
        (FieldId("#,#", 1, (0, 2)), [2]),
        (FieldId("#…", 0), [0, 1, 2, 3]),
        (FieldId("b#", 0), []),
    ],
)
def test_the_rows_of_a_field_are_in_order_of_arrival(field, orders):
    rows = record_lines("1,5 6 2,7 1,8 a9")
    assert [row.order for row in rows_of(field, rows)] == orders


def test_columns_go_as_far_as_the_shortest_row():
    rows = [TimedRow(0, 0, "", (1, 2, 3)), TimedRow(1, 0, "", (4, 5))]
    assert columns_of(rows) == [(1, 4), (2, 5)]


def test_each_place_of_each_shape_is_a_field():
    assert fields_in("500,300 v7 501,302") == [*TWO_PLAIN, FieldId("v#", 0)]


@pytest.mark.parametrize(("count", "places"), [(8, [1]), (9, [0, 1])])
def test_a_number_in_a_name_is_no_field_unless_it_has_over_eight_values(count, places):
    text = " ".join(f"pot{number}:512" for number in range(count))
    assert [field.place for field in fields_in(text)] == places


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ([1, 2, 1], True),
        ([1, 1], False),
        ([0, 255], True),
        ([0, 256], False),
        ([-1, 1], False),
        ([1, 2.5], False),
        ([*range(8), 0], True),
        ([*range(9), 0], False),
        ([11, 12, 13], True),  # a jump of half the range
        ([11, 12, 13, 14], False),
        ([10, 12, 14, 15], False),
    ],
)
def test_labels_are_a_few_small_whole_numbers_that_jump(column, expected):
    assert could_be_labels(column) is expected


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("2,300 1,512 2,301 1,513", LABELLED),
        ("1,512 2,300", TWO_PLAIN),  # no label has come back yet
        ("1,512 2,513 1,514 2,515", TWO_PLAIN),  # one knob, and a button
        # Under its own label, the value must change by less than half of its jump.
        ("1,500 2,440 1,481", LABELLED),
        ("1,500 2,440 1,480", TWO_PLAIN),
        # The jump must be larger than any step under one label...
        ("1,500 2,440 1,500 1,441", LABELLED),
        ("1,500 2,440 1,500 1,440", TWO_PLAIN),
        # ...and than an eighth of the range.
        ("1,300 2,311 1,300 3,380", [*LABELLED, FieldId("#,#", 1, (0, 3))]),
        ("1,300 2,310 1,300 3,380", TWO_PLAIN),
    ],
)
def test_a_label_splits_a_column_into_several_fields(text, fields):
    assert fields_in(text) == fields


def test_a_label_may_come_after_its_value():
    expected = [FieldId("#,#", 0, (1, 1)), FieldId("#,#", 0, (1, 2)), FieldId("#,#", 1)]
    assert fields_in("512,1 300,2 513,1 301,2") == expected


def test_a_label_that_is_already_known_is_used():
    assert fields_in("1,512 2,300", known_labels={FieldId("#,#", 1): 0}) == LABELLED


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("10Dark 20Dark 30Dim 40Dim 50Lit", ["#…"]),
        ("Dark:10 Dark:20 Dim:30 Dim:40 Lit:50", ["?:#…"]),
        ("v10a v20a v30b v40b v50a", ["?#…"]),
        ("v10a v20a v30b v40b v50a w900 v50a", ["v#…", "w#"]),
        ("10Dark 20Dark 30Dim 40Dim", ["#Dark", "#Dim"]),  # one change of text is not enough
        ("L500 R300 L501 R301", ["L#", "R#"]),
        ("10a 20a 31b 40b 50a", ["#a", "#b"]),  # a larger step than any within one shape
        (" ".join(f"{100 + n}{'ab'[n % 2]}" for n in range(9)), ["#…"]),  # an eighth of the range
        (" ".join(f"{100 + n}{'ab'[n % 2]}" for n in range(8)), ["#a", "#b"]),
        ("1a 1b " * 5 + "1a 900b", ["#…"]),  # under one jump in ten
        ("1a 1b " * 5 + "900a", ["#a", "#b"]),
    ],
)
def test_a_number_that_carries_on_when_the_text_changes_is_one_field(text, shapes):
    assert fields_in(text) == [FieldId(shape, 0) for shape in shapes]


def test_a_line_may_have_several_fields_with_loose_shapes():
    text = "300,700a 310,710a 320,720b 330,730b 340,740a"
    assert fields_in(text) == [FieldId("#…", 0), FieldId("#,#…", 1)]


@pytest.mark.parametrize(
    ("hex_digits", "expected"),
    [
        ("00 10 20", True),
        ("00 01 02", True),
        ("00 11 22", False),
        ("00 10 80 90", False),  # the top bit may be a button
        ("00 01 08 09", False),
        ("00 11 21", True),
    ],
)
def test_a_half_of_a_byte_has_moved_if_it_has_had_three_values(hex_digits, expected):
    assert one_half_moved(byte_rows(hex_digits)) is expected


@pytest.mark.parametrize(
    ("hex_digits", "places"),
    [
        ("77 88", [ByteSplitter.HIGH, ByteSplitter.LOW]),
        ("83 7B", [ByteSplitter.HIGH, ByteSplitter.LOW_3_BITS]),
        ("33 CD", [ByteSplitter.HIGH_3_BITS, ByteSplitter.LOW]),
        ("08 7F", [ByteSplitter.HIGH_3_BITS, ByteSplitter.LOW_3_BITS]),
        ("F7 87", [ByteSplitter.HIGH_3_BITS, ByteSplitter.LOW_3_BITS]),
    ],
)
def test_the_top_bit_of_a_half_is_a_button_unless_the_others_change_with_it(hex_digits, places):
    fields = half_byte_fields(byte_rows(hex_digits))
    assert list(fields) == [FieldId("byte", place) for place in places]
