"""Tests how real data is told from the nonsense of a wrong baud rate."""

import pytest

from pong.decoding.plausibility import could_be_wrong_baud, is_smooth, is_text


def test_the_bytes_that_are_text():
    text_bytes = [byte for byte in range(256) if is_text(bytes([byte]))]
    assert text_bytes == [9, 10, 13, *range(32, 127)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", True),
        (b"ab\x01c", True),  # a quarter may be something else
        (b"ab\x01cd\x01e", False),
        ("Angle: 90°\r\n".encode(), True),
        (b"\xb0 Angle: 90\xc2", True),  # characters that were cut in half
        (b"A\xb0ngle: 90", False),
        (b"Angle: 90\xb0\n", False),
    ],
)
def test_text_is_utf8_and_mostly_ascii(data, expected):
    assert is_text(data) is expected


def test_the_bytes_that_a_wrong_baud_rate_gives():
    typical = [byte for byte in range(256) if could_be_wrong_baud(bytes([byte]))]
    assert bytes(typical) == bytes.fromhex("00 80 C0 E0 F0 F8 FC FE FF")
    assert not could_be_wrong_baud(b"\x00\x80\x81")


@pytest.mark.parametrize(
    ("hex_digits", "expected"),
    [
        ("F8 FC FE FF", True),  # a knob that is reaching the top
        ("F0 FC FE", False),
        ("F0 FC FC", True),  # two values are not enough to judge
        ("F0 FC FD", True),
    ],
)
def test_three_bytes_typical_of_a_wrong_rate_are_not_smooth(hex_digits, expected):
    assert is_smooth(bytes.fromhex(hex_digits)) is expected


def test_fewer_than_one_byte_in_four_may_jump():
    assert is_smooth(bytes.fromhex("11 11 11 11 D5"))
    assert not is_smooth(bytes.fromhex("11 11 11 D5"))
    assert not is_smooth(b"")


def test_a_change_of_up_to_80_is_no_jump():
    assert is_smooth(bytes([1, 81]))
    assert not is_smooth(bytes([1, 82]))
    assert not is_smooth(bytes([82, 1]))


@pytest.mark.parametrize("change", range(8))
@pytest.mark.parametrize("bits_to_shift", [0, 4], ids=["low half", "high half"])
def test_a_half_byte_jumps_if_it_changes_by_three_to_five(change, bits_to_shift):
    # The top bit changes too, as a button would, so the byte as a whole always jumps.
    before = 0x08
    after = 0x88 + (change << bits_to_shift)
    expected = change not in (3, 4, 5)
    assert is_smooth(bytes([before, after])) is expected
    assert is_smooth(bytes([after, before])) is expected


def test_it_is_the_change_in_each_half_that_counts_and_not_its_value():
    assert is_smooth(bytes([0x22, 0xBB]))
