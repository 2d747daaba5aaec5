"""Tests of our compiled sketch, firmware/knob_pong, running on a simulated Uno.

A knob's position is from 0 to 1023. The sketch adds up four samples, so it reports 0 to 4092.
"""

from itertools import pairwise
from random import Random

import pytest

from pong.decoding import protocol
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import PlainNumberDecoder

LEFT_LED_PIN = 4
RIGHT_LED_PIN = 5
PIEZO_PIN = 10


def run_and_decode(uno, seconds, received=b""):
    """Run the board for some time, and return its readings. Fail if any line is damaged."""
    decoder = LineDecoder([PlainNumberDecoder()])
    readings = decoder.feed(uno.run(seconds, received))
    assert decoder.damaged_line_count == 0
    return readings


def test_the_sketch_sends_500_valid_lines_of_20_bytes_per_second(uno):
    uno.run(0.1)
    data = uno.run(1)
    assert data.count(b"\n") == pytest.approx(500, abs=1)
    for line in data.split(b"\n")[1:-1]:  # the first and the last may be only parts of lines
        assert len(line) == 19
        assert protocol.has_valid_checksum(line)


def test_each_knob_reads_its_own_pin_over_the_whole_scale(uno):
    uno.run(0.1)
    for first, second in ((0, 1023), (1023, 0), (300, 700)):
        uno.turn(0, first)
        uno.turn(1, second)
        assert run_and_decode(uno, 0.02)[-1].knobs == pytest.approx((4 * first, 4 * second), abs=14)


def test_an_unwired_pin_is_reported_as_no_knob(new_uno):
    uno = new_uno(100)
    assert {reading.knobs[1] for reading in run_and_decode(uno, 0.3)} == {None}


def test_a_knob_that_starts_at_the_top_appears_when_it_is_turned_and_then_stays(new_uno):
    uno = new_uno(1023)
    assert run_and_decode(uno, 0.1)[-1].knobs[0] is None
    for counts in (900, 1023):
        uno.turn(0, counts)
        assert run_and_decode(uno, 0.1)[-1].knobs[0] == pytest.approx(4 * counts, abs=14)


@pytest.mark.parametrize("button", [0, 1])
def test_a_bouncing_button_counts_as_one_press(uno, button):
    data = uno.run(0.05)
    for down in (1, 0, 1, 0, 1):
        uno.send_command("button", button, down)
        data += uno.run(0.003)
    data += uno.run(0.05)
    uno.send_command("button", button, 0)
    data += uno.run(0.05)
    states = [reading.buttons for reading in LineDecoder([PlainNumberDecoder()]).feed(data)]
    assert [new for old, new in pairwise(states) if old != new] == [1 << button, 0]


def test_the_leds_follow_commands_and_turn_off_when_the_commands_stop(uno):
    uno.run(0.01)
    for led_bits in (1, 2, 0, 3):
        uno.run(0.02, protocol.leds_command(led_bits))
        assert uno.is_pin_high(LEFT_LED_PIN) + 2 * uno.is_pin_high(RIGHT_LED_PIN) == led_bits
    uno.run(2.6)
    assert not uno.is_pin_high(LEFT_LED_PIN)
    assert not uno.is_pin_high(RIGHT_LED_PIN)


def test_the_piezo_plays_a_tone_without_disturbing_the_stream(uno):
    uno.run(0.05)
    assert len(run_and_decode(uno, 0.4, protocol.tone_command(492, 200))) >= 198
    times = [microseconds for microseconds, _ in uno.pin_changes[PIEZO_PIN]]
    seconds = (times[-1] - times[0]) / 1e6
    cycles = (len(times) - 1) / 2
    assert seconds == pytest.approx(0.2, abs=0.003)
    assert cycles / seconds == pytest.approx(492, rel=0.01)


def test_the_sketch_keeps_sending_during_a_flood_of_overlapping_tones(uno):
    """A tone that the AVR core times can end during the next call of tone(), and crash it."""
    random = Random(1)
    data = uno.run(0.05)
    for _ in range(400):
        command = protocol.tone_command(random.randint(2000, 9999), random.randint(1, 3))
        data += uno.run(random.uniform(0.0015, 0.003), command)
    readings = LineDecoder([PlainNumberDecoder()]).feed(data + uno.run(0.05))
    assert len(readings) == pytest.approx(uno.microseconds / 2000, rel=0.02)
    assert readings[-1].knobs == pytest.approx((2048, 2048), abs=14)
    assert not uno.is_pin_high(PIEZO_PIN)


def test_arbitrary_bytes_from_the_host_do_nothing(uno):
    random = Random(1)
    uno.run(0.05)
    too_long = protocol.tone_command(440, 99).replace(b"\n", b"0\n")
    invalid_commands = [
        too_long,
        b"L|3|0000\n",
        b"T|" + b"9" * 900,
        b"AT\r",
        protocol.tone_command(440, 0),
    ]
    invalid_commands.append(protocol.tone_command(0, 99))
    random_bytes = [random.randbytes(500) for _ in range(20)]
    for junk in invalid_commands + random_bytes:
        assert len(run_and_decode(uno, 0.06, junk + b"\n")) >= 28
    uno.run(1)
    assert not any(uno.pin_changes.values())
    uno.run(0.05, protocol.leds_command(1))
    assert uno.is_pin_high(LEFT_LED_PIN)
