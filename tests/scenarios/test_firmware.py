"""The compiled sketch, on a simulated Uno."""

from itertools import pairwise
from random import Random

import pytest

from pong.decoding import protocol
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import PlainNumberDecoder


def readings(uno, seconds, received=b""):
    parser = LineDecoder([PlainNumberDecoder()])
    found = parser.feed(uno.run(seconds, received))
    assert parser.damaged_lines == 0
    return found


def test_it_sends_500_intact_lines_a_second_of_20_bytes(uno):
    uno.run(0.1)
    data = uno.run(1)
    assert data.count(b"\n") == pytest.approx(500, abs=1)
    assert {(len(line), protocol.has_valid_checksum(line)) for line in data.split(b"\n")[1:-1]} == {
        (19, True)
    }


def test_each_knob_reads_its_own_pin_over_the_whole_scale(uno):
    uno.run(0.1)
    for one, two in ((0, 1023), (1023, 0), (300, 700)):
        uno.turn(0, one)
        uno.turn(1, two)
        assert readings(uno, 0.02)[-1].knobs == pytest.approx((4 * one, 4 * two), abs=14)


def test_an_unwired_pin_is_reported_as_such_whatever_its_neighbour_does(new_uno):
    uno = new_uno(100)
    assert {reading.knobs[1] for reading in readings(uno, 0.3)} == {None}


def test_a_knob_that_starts_at_the_top_appears_when_it_is_turned_and_then_stays(new_uno):
    uno = new_uno(1023)
    assert readings(uno, 0.1)[-1].knobs[0] is None
    for counts in (900, 1023):
        uno.turn(0, counts)
        assert readings(uno, 0.1)[-1].knobs[0] == pytest.approx(4 * counts, abs=14)


@pytest.mark.parametrize("button", [0, 1])
def test_a_rattling_button_is_one_press(uno, button):
    data = uno.run(0.05)
    for down in (1, 0, 1, 0, 1):
        uno.say("button", button, down)
        data += uno.run(0.003)
    data += uno.run(0.05)
    uno.say("button", button, 0)
    states = [
        reading.buttons
        for reading in LineDecoder([PlainNumberDecoder()]).feed(data + uno.run(0.05))
    ]
    assert [new for old, new in pairwise(states) if old != new] == [1 << button, 0]


def test_the_leds_obey_and_go_out_when_the_game_has_gone(uno):
    uno.run(0.01)
    for lit in (1, 2, 0, 3):
        uno.run(0.02, protocol.leds_command(lit))
        assert uno.lit(4) + 2 * uno.lit(5) == lit
    uno.run(2.6)
    assert not uno.lit(4)
    assert not uno.lit(5)


def test_the_piezo_plays_a_tone_without_disturbing_the_stream(uno):
    uno.run(0.05)
    assert len(readings(uno, 0.4, protocol.tone_command(492, 200))) >= 198
    times = [time for time, _ in uno.edges[10]]
    assert (times[-1] - times[0]) / 1000 == pytest.approx(200, abs=3)
    assert (len(times) - 1) / 2 / (times[-1] - times[0]) * 1e6 == pytest.approx(492, rel=0.01)


def test_it_goes_on_sending_under_a_flood_of_overlapping_tones(uno):
    """A tone that the AVR core times may end inside the next call of tone(), which can crash it."""
    random, data = Random(1), uno.run(0.05)
    for _ in range(400):
        command = protocol.tone_command(random.randint(2000, 9999), random.randint(1, 3))
        data += uno.run(random.uniform(0.0015, 0.003), command)
    found = LineDecoder([PlainNumberDecoder()]).feed(data + uno.run(0.05))
    assert len(found) == pytest.approx(uno.microseconds / 2000, rel=0.02)
    assert found[-1].knobs == pytest.approx((2048, 2048), abs=14)
    assert not uno.lit(10)


def test_arbitrary_bytes_from_the_host_do_nothing(uno):
    random = Random(1)
    uno.run(0.05)
    too_long = protocol.tone_command(440, 99).replace(b"\n", b"0\n")
    almost = [too_long, b"L|3|0000\n", b"T|" + b"9" * 900, b"AT\r", protocol.tone_command(440, 0)]
    for junk in [
        *almost,
        protocol.tone_command(0, 99),
        *(random.randbytes(500) for _ in range(20)),
    ]:
        assert len(readings(uno, 0.06, junk + b"\n")) >= 28
    uno.run(1)
    assert not any(uno.edges.values())
    uno.run(0.05, protocol.leds_command(1))
    assert uno.lit(4)
