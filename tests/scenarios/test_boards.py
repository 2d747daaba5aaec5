"""Tests of our sketch on every family of boards, and of the starter sketches in the docs.

AVR boards run the really compiled sketch on a simulator. For the other families, the sketch is
compiled for this computer against an imitation Arduino core in tests/rig/cores. The pins and
the timings come from the table in docs/controller.md, so these tests check that table too.
"""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import cache, partial
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from pong.decoding import protocol
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import PlainNumberDecoder
from pong.decoding.problems import Cause, Problem
from pong.input.controller.messages import full_message
from tests.rig.effort import slow
from tests.rig.tools import need

if sys.platform != "linux":
    pytest.skip("needs Linux", allow_module_level=True)

from tests.rig import ftdi
from tests.rig.boards import (
    KNOB_PONG_SKETCH,
    LEONARDO,
    MEGA,
    NANO,
    ROOT,
    SimulatedArduino,
    Sketch,
    build_for_avr,
)

AVR_BOARDS = {"Nano": NANO, "Mega": MEGA, "Leonardo": LEONARDO}
IMITATION_CORES = {
    "Nano Every": "nano_every",
    "Uno R4 Minima": "r4_minima",
    "Uno R4 WiFi": "r4_wifi",
    "Pico": "pico",
    "Pico on Mbed": "pico_mbed",
    "ESP32": "esp32",
    "ESP32-S3": "esp32_s3",
    "ESP32-C3": "esp32_c3",
}
every_family = pytest.mark.parametrize("name", [*AVR_BOARDS, *IMITATION_CORES])


def find_table_row(name):
    """Return the cells of a board's row in the table of pins in docs/controller.md."""
    for line in (ROOT / "docs/controller.md").read_text().splitlines():
        cells = line.split("|")[1:-1]
        if len(cells) == 7 and name in cells[0].strip().split(", "):
            return cells
    raise AssertionError(f"the table has no row for {name}")


def numbers_in(cell):
    """Return the numbers in a cell of that table. A0 and A1 are pins 14 and 15."""
    cell = cell.replace("A0", "14").replace("A1", "15")
    return [int(number) for number in re.findall(r"\d+", cell)]


def documented_board(name):
    """Return a board's pins and its `period`, the seconds between readings, as the docs say."""
    _, _, knobs, buttons, leds, piezo, period_ms = find_table_row(name.removesuffix(" on Mbed"))
    return SimpleNamespace(
        knobs=numbers_in(knobs),
        buttons=numbers_in(buttons),
        leds=numbers_in(leds),
        piezo=numbers_in(piezo)[0],
        period=numbers_in(period_ms)[0] / 1000,
    )


def documented_sketch(language):
    """Return the first block of code in this language in docs/sketches.md."""
    text = (ROOT / "docs/sketches.md").read_text()
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def build_with_imitation_core(folder, name, sketch):
    """Compile a sketch for this computer, wired as the docs say. Return the command to run it."""
    core = ROOT / "tests/rig/cores" / IMITATION_CORES[name]
    pins = documented_board(name)
    flags = ["-Wall", "-Wextra", "-Werror", "-I", core]
    flags.append("-DKNOBS=" + ",".join(map(str, pins.knobs)))
    flags.append("-DBUTTONS=" + ",".join(map(str, pins.buttons)))
    source = ["-include", core / "Arduino.h", "-x", "c++", sketch]
    subprocess.run(["c++", *flags, *source, "-o", folder / "controller"], check=True)
    return [folder / "controller"]


@pytest.fixture(scope="session")
def build(tmp_path_factory, uno_command):
    """Return a function that builds our sketch for a board, and returns the command to run it."""
    need(shutil.which("c++"), "a C++ compiler")

    @cache
    def build(name):
        if name == "Uno R3":
            return uno_command
        folder = tmp_path_factory.mktemp("board")
        if name in AVR_BOARDS:
            return build_for_avr(folder, AVR_BOARDS[name])
        return build_with_imitation_core(folder, name, KNOB_PONG_SKETCH)

    return build


@pytest.fixture
def power_on():
    """Return a function that starts a board. Only the knobs that get a position are wired."""
    with ExitStack() as boards:

        def power_on(command, *knobs):
            board = boards.enter_context(closing(SimulatedArduino(command)))
            board.send_command("noise", 2)
            for knob, counts in enumerate(knobs):
                board.turn(knob, counts)
            return board

        yield power_on


def run_and_decode(board, seconds, received=b""):
    """Run a board for some time, and return the readings that it sent."""
    return LineDecoder([PlainNumberDecoder()]).feed(board.run(seconds, received))


@every_family
@slow
def test_each_knob_reads_from_0_to_4092_at_the_documented_rate(build, power_on, name):
    board = power_on(build(name), 50, 50)
    period = documented_board(name).period
    assert len(run_and_decode(board, 0.12)) <= 0.12 / period + 1  # no burst after a slow start
    for first, second in ((0, 1023), (1023, 0), (300, 700)):
        board.turn(0, first)
        board.turn(1, second)
        readings = run_and_decode(board, 0.12)
        assert len(readings) == pytest.approx(0.12 / period, abs=1)
        assert readings[-1].knobs == pytest.approx((4 * first, 4 * second), abs=14)
        assert max(max(reading.knobs) for reading in readings) <= protocol.FULL_SCALE


@every_family
@pytest.mark.parametrize("wired", [0, 1])
def test_an_empty_pin_is_not_reported_as_a_knob_whatever_the_other_knob_does(
    build, power_on, name, wired
):
    board = power_on(build(name))
    readings = []
    for counts in (0, 1023, 100, 512):
        board.turn(wired, counts)
        readings += run_and_decode(board, 0.1)
    assert {reading.knobs[1 - wired] for reading in readings} == {None}
    assert readings[-1].knobs[wired] == pytest.approx(2048, abs=14)


@every_family
def test_a_knob_that_starts_at_the_top_appears_once_it_is_turned_down(build, power_on, name):
    board = power_on(build(name), 1023)
    assert run_and_decode(board, 0.1)[-1].knobs == (None, None)
    for counts in (150, 1023):
        board.turn(0, counts)
        assert run_and_decode(board, 0.1)[-1].knobs[0] == pytest.approx(4 * counts, abs=14)


@every_family
def test_buttons_leds_and_piezo_are_on_the_documented_pins(build, power_on, name):
    board = power_on(build(name), 50, 50)
    row = documented_board(name)
    assert run_and_decode(board, 0.1)[-1].buttons == 0
    for player in (0, 1):
        board.send_command("button", player, 1)
        board.send_command("button", 1 - player, 0)
        assert (
            run_and_decode(board, 0.05, protocol.leds_command(1 << player))[-1].buttons
            == 1 << player
        )
        assert [board.is_pin_high(pin) for pin in row.leds] == [player == 0, player == 1]
    board.run(0.015, protocol.tone_command(492, 16))
    assert board.pin_changes[row.piezo]


@every_family
def test_a_new_tone_replaces_the_one_that_is_playing(build, power_on, name):
    board = power_on(build(name))
    piezo = documented_board(name).piezo
    board.run(0.02)
    board.run(0.02, protocol.tone_command(164, 260))
    board.run(0.03, protocol.tone_command(492, 16))
    silent_since, level = board.pin_changes[piezo][-1]
    assert not level
    assert (board.microseconds - silent_since) / 1000 == pytest.approx(30 - 16, abs=5)


@pytest.mark.parametrize("name", IMITATION_CORES)
def test_hundreds_of_tones_use_up_no_memory(build, power_on, name):
    board = power_on(build(name), 50)
    assert run_and_decode(board, 0.2, protocol.tone_command(492, 16) * 200)[-1].knobs[0]


@pytest.mark.parametrize("name", ["Mega", "Leonardo", *IMITATION_CORES])
def test_the_game_plays_with_each_family(build, power_on, plugged, name):
    board = power_on(build(name), 50)
    assert_the_paddle_goes_from_wall_to_wall(plugged(board), board)


def assert_the_paddle_goes_from_wall_to_wall(game, board):
    """Turn the first knob to both ends, and check that the left paddle follows."""
    paddle_ys = []
    for counts in (0, 1023):
        board.turn(0, counts)
        game.run(0.4)
        paddle_ys.append(game.match.court.paddles[0].y)
    assert paddle_ys[0] == pytest.approx(-paddle_ys[1])
    assert abs(paddle_ys[0]) > 200


def record_bytes(record, data):
    """Add some bytes to a bytearray, and return them unchanged."""
    record.extend(data)
    return data


@pytest.mark.parametrize("name", ["Uno R3", *AVR_BOARDS, *IMITATION_CORES])
@slow
def test_a_replug_with_the_knob_at_any_angle_does_not_move_the_paddle(
    build, power_on, plugged, name
):
    game = plugged(power_on(build(name), 50))
    usb_cable = game.cables[0]
    paddle = game.match.court.paddles[0]
    was_ever_undetected = False
    usb_cable.waits_for_arrival = True
    game.tap("space")
    game.run(0.1)
    for counts in (100, 512, 1023):
        usb_cable.board.turn(0, counts)
        game.run(0.25)
        y_before = paddle.y
        sent = bytearray()
        usb_cable.unplug()
        game.run(0.1)
        ball_before = game.ball()
        usb_cable.board = power_on(build(name), counts)
        usb_cable.alter_bytes = partial(record_bytes, sent)
        usb_cable.plug()
        paddle_ys = []
        while not sent and len(paddle_ys) < 100:
            paddle_ys += game.run(0.05, lambda: paddle.y)
        paddle_ys += game.run(0.4, lambda: paddle.y)
        assert paddle_ys == pytest.approx([y_before] * len(paddle_ys), abs=4)
        assert game.ball() == ball_before
        # A knob that starts at its top end looks like an empty pin until it is turned down.
        is_undetected = LineDecoder([PlainNumberDecoder()]).feed(bytes(sent))[-1].knobs[0] is None
        assert game.counting_down != is_undetected
        if is_undetected:
            assert "both ends" in game.notice
            was_ever_undetected = True
        usb_cable.board.turn(0, 0)
        game.until(lambda: game.counting_down, seconds=1)
    assert was_ever_undetected


# ---- Choosing a row of the sketch's table, by the macros in each maker's boards.txt ----


def preprocess_sketch(macros):
    """Run the C++ preprocessor on our sketch, with these macros defined. Return the result."""
    need(shutil.which("c++"), "a C++ compiler")
    flags = [f"-D{macro}" for macro in ("A0=14", "A1=15", *macros.split())]
    flags += ["-I", ROOT / "tests/rig/cores/pico_mbed"]
    return subprocess.run(
        ["c++", "-E", *flags, "-xc++", KNOB_PONG_SKETCH], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("name", "macros"),
    [
        ("Micro", "ARDUINO_ARCH_AVR ARDUINO_AVR_MICRO"),
        ("Pro Micro", "ARDUINO_ARCH_AVR ARDUINO_AVR_PROMICRO"),
        ("Pro Mini", "ARDUINO_ARCH_AVR ARDUINO_AVR_PRO"),
        ("Duemilanove", "ARDUINO_ARCH_AVR ARDUINO_AVR_DUEMILANOVE"),
        ("Nano R4", "ARDUINO_NANO_R4 ARDUINO_UNOR4_MINIMA"),
        ("Pico W", "ARDUINO_ARCH_RP2040 ARDUINO_RASPBERRY_PI_PICO_W"),
        ("Pico 2", "ARDUINO_ARCH_RP2040 ARDUINO_RASPBERRY_PI_PICO_2"),
        ("Pico 2 W", "ARDUINO_ARCH_RP2040 ARDUINO_RASPBERRY_PI_PICO_2W"),
    ],
)
def test_a_related_board_gets_its_documented_pins_and_period(name, macros):
    chosen_row = re.search("THIS_BOARD = (.*);", preprocess_sketch(macros).stdout)[1]
    row = documented_board(name)
    expected = [*row.knobs, *row.buttons, *row.leds, row.piezo, round(row.period * 1e6)]
    assert numbers_in(chosen_row)[:8] == expected


@pytest.mark.parametrize(
    "macros",
    [
        "",
        "ARDUINO_ARCH_AVR ARDUINO_AVR_GEMMA",
        "ARDUINO_ARCH_RP2040 ARDUINO_NANO_RP2040_CONNECT",
        "ARDUINO_ARCH_RP2040 ARDUINO_NANO_RP2040_CONNECT ARDUINO_ARCH_MBED",
        "ARDUINO_ARCH_RP2040 ARDUINO_GENERIC_RP2350 PICO_RP2350A=0",  # an RP2350B
        "ARDUINO_ARCH_ESP32 CONFIG_IDF_TARGET_ESP32S3 ARDUINO_NANO_ESP32",
        "ARDUINO_ARCH_ESP32 CONFIG_IDF_TARGET_ESP32 ARDUINO_TINYPICO",
    ],
)
def test_an_unsupported_board_gets_a_compiler_error_even_if_its_chip_is_supported(macros):
    result = preprocess_sketch(macros)
    assert result.returncode
    assert "no row in the table" in result.stderr


# ---- Behind an FTDI chip ----


@slow
def test_a_nano_behind_ftdi_plays_with_no_pause_and_little_delay(build, power_on, start, cable):
    driver = ftdi.Ftdi(power_on(build("Nano"), 512, 512))
    usb_cable = cable(driver)
    game = start(
        f'{ftdi.ENDLESS_MATCH_OPTIONS}controller.port = "{usb_cable.device}"', cables=[usb_cable]
    )
    game.connect()
    delays, waiting_frames = ftdi.measure_delays(game, driver, seconds=5)
    assert waiting_frames == 0
    assert median(delays) < 30  # on the simulated clock


def test_ftdi_holds_back_the_lines_of_an_uno_but_not_of_a_nano_or_an_esp32(build, power_on, uno):
    def last_gap_and_delivery_count(board):
        """Run for 900 ms. Return the ms between the last two deliveries, and their number."""
        driver = ftdi.Ftdi(board)
        delivery_times = [driver.ms for _ in range(900) if driver.run(0.001)]
        return delivery_times[-1] - delivery_times[-2], len(delivery_times)

    assert last_gap_and_delivery_count(uno) == (pytest.approx(397, abs=3), 2)
    for name in ("Nano", "ESP32"):
        assert last_gap_and_delivery_count(power_on(build(name), 50, 50)) == (
            16,
            pytest.approx(56, abs=2),
        )


# ---- The starter sketches in the docs ----


def build_for_nano(folder, code):
    """Compile this code for a Nano, and return the command that runs it on the simulator."""
    sketch = folder / "starter/starter.ino"
    sketch.parent.mkdir()
    sketch.write_text(code)
    return build_for_avr(folder / "build", NANO, sketch)


@slow
def test_the_starter_sketch_plays_even_behind_ftdi(uno_command, tmp_path, power_on, plugged):
    assert len(documented_sketch("cpp").splitlines()) <= 10
    board = power_on(build_for_nano(tmp_path, documented_sketch("cpp")), 512)
    assert_the_paddle_goes_from_wall_to_wall(plugged(ftdi.Ftdi(board)), board)


@pytest.mark.parametrize("name", ["ESP32", "ESP32-S3", "ESP32-C3"])
def test_the_starter_sketch_plays_on_each_esp32(build, tmp_path, power_on, plugged, name):
    code = documented_sketch("cpp")
    if name == "ESP32":  # change the pin, as a comment in the sketch says
        pin = re.search(r"// .*ESP32, use pin (\d+)", code)[1]
        code = code.replace("A0;", f"{pin};")
    sketch = tmp_path / "starter.ino"
    sketch.write_text(code)
    board = power_on(build_with_imitation_core(tmp_path, name, sketch), 512)
    assert_the_paddle_goes_from_wall_to_wall(plugged(board), board)


def test_the_micropython_starter_plays(plugged):
    code = documented_sketch("python")
    printed = []
    assert len(code.splitlines()) <= 10

    def run_loop_once(board):
        knob = SimpleNamespace(read_u16=lambda: board.knobs[0] * 65535 // 1023)
        machine = SimpleNamespace(ADC=lambda pin: knob, Pin=int)
        stop = patch("time.sleep_ms", sys.exit, create=True)  # ends its endless loop
        with patch.dict(sys.modules, machine=machine), stop, pytest.raises(SystemExit):
            exec(code, {"print": printed.append})
        return b"%d\r\n" % printed.pop()

    board = Sketch(run_loop_once, rate=200, baud=115200)
    assert_the_paddle_goes_from_wall_to_wall(plugged(board), board)


@slow
def test_the_delay_that_the_game_advises_fills_no_buffer_at_9600_baud(
    uno_command, tmp_path, power_on
):
    advised = re.search(r"delay\(\d+\)", full_message(Problem(Cause.SLOW), "COM3"))[0]
    code = f"""void setup() {{ Serial.begin(9600); }}
        void loop() {{ Serial.print("512,"); Serial.println(analogRead(A0)); {advised}; }}"""
    board = power_on(build_for_nano(tmp_path, code), 1023)
    board.run(1)
    board.send_command("noise", 0)
    board.turn(0, 0)
    assert b",0\r\n" in board.run(0.04)  # a full buffer alone would take 66 ms
