"""Direct tests of the simulated controller."""

import pytest

from pong.decoding import protocol
from pong.input.controller.simulated import BOARD, SimulatedController


def read_all(controller):
    return [protocol.decode(line) for line in controller.read(100_000).splitlines()]


def test_it_sends_500_lines_per_second_and_keeps_only_the_newest_200():
    controller = SimulatedController()
    for now, line_count in [(0.125, 62), (0.125, 0), (0.25, 63), (1000, 200)]:
        controller.run_until(now)
        assert len(read_all(controller)) == line_count
    controller.run_until(1001)
    controller.press(down=True)
    controller.run_until(1001.125)
    assert [reading.buttons for reading in read_all(controller)] == [0] * 138 + [1] * 62


@pytest.mark.parametrize(
    ("position", "low", "high"), [(None, 2043, 2049), (0, 0, 3), (1, 4089, 4092)]
)
def test_it_has_one_slightly_noisy_knob(position, low, high):
    controller = SimulatedController()
    if position is not None:
        controller.turn_to(position)
    controller.run_until(1)
    knobs = {reading.knobs for reading in read_all(controller)}
    assert knobs == {(value, None) for value in range(low, high + 1)}


def test_a_click_between_two_lines_is_sent_once():
    controller = SimulatedController()
    controller.press(down=False)
    controller.run_until(0.003)
    controller.press(down=True)
    controller.press(down=False)
    controller.run_until(0.007)
    assert [reading.buttons for reading in read_all(controller)] == [0, 1, 0]


def test_it_acts_like_a_serial_port():
    controller = SimulatedController()
    port = controller.open(BOARD, 9600)
    assert (port.baudrate, port.write(b"abc")) == (115200, 3)
    controller.run_until(1)
    assert [port.read(1), port.read(2)] == [b"P", b"1|"]
    port.close()
    assert port.read(100) == b""
