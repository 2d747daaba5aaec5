"""The one sketch on every family of boards, wired as the manual says; and the starter sketches."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import cache
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from pong.decoding import protocol
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import PlainNumberDecoder
from pong.decoding.problems import Cause, Problem
from tests.conftest import need

if sys.platform != "linux":
    pytest.skip("needs Linux", allow_module_level=True)

from tests.rig import ftdi
from tests.rig.boards import LEONARDO, MEGA, NANO, ROOT, SKETCH, Sketch, Uno, build_uno

REAL_BUILDS = {"Nano": NANO, "Mega": MEGA, "Leonardo": LEONARDO}
CORES = {
    "Nano Every": "nano_every",
    "Uno R4 Minima": "r4_minima",
    "Uno R4 WiFi": "r4_wifi",
    "Pico": "pico",
    "Pico on Mbed": "pico_mbed",
    "ESP32": "esp32",
    "ESP32-S3": "esp32_s3",
    "ESP32-C3": "esp32_c3",
}
every_family = pytest.mark.parametrize("name", [*REAL_BUILDS, *CORES])


def manual_row(name):
    """A board's pins, and the seconds from line to line, from the manual's table."""
    name = name.removesuffix(" on Mbed")
    rows = (row.split("|")[1:-1] for row in (ROOT / "docs/controller.md").read_text().split("\n"))
    row = next(row for row in rows if len(row) == 7 and name in row[0].strip().split(", "))
    text = ("|".join(row[2:])).replace("A0", "14").replace("A1", "15")
    knobs, buttons, leds, piezo, period = (re.findall(r"\d+", cell) for cell in text.split("|"))
    return SimpleNamespace(
        wiring=[f"-DKNOBS={','.join(knobs)}", f"-DBUTTONS={','.join(buttons)}"],
        knobs=[int(pin) for pin in knobs],
        buttons=[int(pin) for pin in buttons],
        leds=[int(pin) for pin in leds],
        piezo=int(piezo[0]),
        period=int(period[0]) / 1000,
    )


def manual_code(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/sketches.md").read_text(), re.S)[1]


def on_stand_in(folder, name, sketch):
    core = ROOT / "tests/rig/cores" / CORES[name]
    flags = ["-Wall", "-Wextra", "-Werror", *manual_row(name).wiring, "-I", core]
    source = ["-include", core / "Arduino.h", "-x", "c++", sketch]
    subprocess.run(["c++", *flags, *source, "-o", folder / "box"], check=True)
    return [folder / "box"]


@pytest.fixture(scope="session")
def build(tmp_path_factory, uno_command):
    need(shutil.which("c++"), "a C++ compiler")

    @cache
    def build(name):
        if name == "Uno R3":
            return uno_command
        folder = tmp_path_factory.mktemp("board")
        if name in REAL_BUILDS:
            return build_uno(folder, REAL_BUILDS[name])
        return on_stand_in(folder, name, SKETCH)

    return build


@pytest.fixture
def power():
    """Starts a board that has these knobs."""
    with ExitStack() as boards:

        def power(command, *knobs):
            board = boards.enter_context(closing(Uno(command)))
            board.say("noise", 2)
            for knob, counts in enumerate(knobs):
                board.turn(knob, counts)
            return board

        yield power


def readings(board, seconds, received=b""):
    return LineDecoder([PlainNumberDecoder()]).feed(board.run(seconds, received))


@every_family
def test_each_knob_reads_from_0_to_4092_at_the_rate_in_the_manual(build, power, name):
    board, period = power(build(name), 50, 50), manual_row(name).period
    assert len(readings(board, 0.12)) <= 0.12 / period + 1  # no burst after a slow start
    for one, two in ((0, 1023), (1023, 0), (300, 700)):
        board.turn(0, one)
        board.turn(1, two)
        found = readings(board, 0.12)
        assert len(found) == pytest.approx(0.12 / period, abs=1)
        assert found[-1].knobs == pytest.approx((4 * one, 4 * two), abs=14)
        assert max(max(reading.knobs) for reading in found) <= protocol.FULL_SCALE


@every_family
@pytest.mark.parametrize("wired", [0, 1])
def test_an_empty_pin_is_no_knob_whatever_its_neighbour_does(build, power, name, wired):
    board, found = power(build(name)), []
    for counts in (0, 1023, 100, 512):
        board.turn(wired, counts)
        found += readings(board, 0.1)
    assert {reading.knobs[1 - wired] for reading in found} == {None}
    assert found[-1].knobs[wired] == pytest.approx(2048, abs=14)


@every_family
def test_a_knob_that_starts_at_the_top_appears_once_it_is_turned_down(build, power, name):
    board = power(build(name), 1023)
    assert readings(board, 0.1)[-1].knobs == (None, None)
    for counts in (150, 1023):
        board.turn(0, counts)
        assert readings(board, 0.1)[-1].knobs[0] == pytest.approx(4 * counts, abs=14)


@every_family
def test_buttons_leds_and_piezo_are_on_the_pins_in_the_manual(build, power, name):
    board, row = power(build(name), 50, 50), manual_row(name)
    assert readings(board, 0.1)[-1].buttons == 0
    for player in (0, 1):
        board.say("button", player, 1)
        board.say("button", 1 - player, 0)
        assert readings(board, 0.05, protocol.leds_command(1 << player))[-1].buttons == 1 << player
        assert [board.lit(pin) for pin in row.leds] == [player == 0, player == 1]
    board.run(0.015, protocol.tone_command(492, 16))
    assert board.edges[row.piezo]


@every_family
def test_a_tone_takes_the_place_of_the_one_that_is_playing(build, power, name):
    board, piezo = power(build(name)), manual_row(name).piezo
    board.run(0.02)
    board.run(0.02, protocol.tone_command(164, 260))
    board.run(0.03, protocol.tone_command(492, 16))
    silent_since, level = board.edges[piezo][-1]
    assert not level
    assert (board.microseconds - silent_since) / 1000 == pytest.approx(30 - 16, abs=5)


@pytest.mark.parametrize("name", CORES)
def test_hundreds_of_tones_use_up_no_memory(build, power, name):
    board = power(build(name), 50)
    assert readings(board, 0.2, protocol.tone_command(492, 16) * 200)[-1].knobs[0]


@pytest.mark.parametrize("name", ["Mega", "Leonardo", *CORES])
def test_the_game_plays_with_each_family(build, power, plugged, name):
    board = power(build(name), 50)
    assert_the_paddle_goes_from_wall_to_wall(plugged(board), board)


def assert_the_paddle_goes_from_wall_to_wall(game, board):
    tops = []
    for counts in (0, 1023):
        board.turn(0, counts)
        game.run(0.4)
        tops.append(game.match.court.paddles[0].y)
    assert tops[0] == pytest.approx(-tops[1])
    assert abs(tops[0]) > 200


@pytest.mark.parametrize("name", ["Uno R3", *REAL_BUILDS, *CORES])
def test_a_replug_at_any_angle_puts_the_paddle_only_where_the_knob_is(build, power, plugged, name):
    game = plugged(power(build(name), 50))
    wire, paddle, was_unheard = game.cables[0], game.match.court.paddles[0], False
    wire.waits_for_arrival = True
    game.tap("space")
    game.run(0.1)
    for counts in (100, 512, 1023):
        wire.board.turn(0, counts)
        game.run(0.25)
        place, sent = paddle.y, bytearray()
        wire.unplug()
        game.run(0.1)
        ball = game.ball()
        wire.board = power(build(name), counts)
        wire.damage = lambda data, sent=sent: sent.extend(data) or data
        wire.plug()
        places = []
        while not sent and len(places) < 100:
            places += game.run(0.05, lambda: paddle.y)
        places += game.run(0.4, lambda: paddle.y)
        assert places == pytest.approx([place] * len(places), abs=4)
        assert game.ball() == ball
        unheard = LineDecoder([PlainNumberDecoder()]).feed(bytes(sent))[-1].knobs[0] is None
        assert game.counting_down != unheard
        assert "both ends" in game.notice or not unheard
        was_unheard |= unheard
        wire.board.turn(0, 0)
        game.until(lambda: game.counting_down, seconds=1)
    assert was_unheard


# ---- Which row a board gets, by the macros that its maker's boards.txt gives it ----


def preprocessed(macros):
    need(shutil.which("c++"), "a C++ compiler")
    flags = [f"-D{macro}" for macro in ("A0=14", "A1=15", *macros.split())]
    flags += ["-I", ROOT / "tests/rig/cores/pico_mbed"]
    return subprocess.run(["c++", "-E", *flags, "-xc++", SKETCH], capture_output=True, text=True)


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
def test_a_close_relative_gets_the_row_that_the_manual_gives_it(name, macros):
    found = re.findall(r"\d+", re.search("THIS_BOARD = (.*);", preprocessed(macros).stdout)[1])
    row = manual_row(name)
    expected = [*row.knobs, *row.buttons, *row.leds, row.piezo, round(row.period * 1e6)]
    assert [int(number) for number in found[:8]] == expected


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
def test_a_board_with_no_row_is_told_so_even_if_it_has_the_chip_of_one_that_has(macros):
    result = preprocessed(macros)
    assert result.returncode
    assert "no row in the table" in result.stderr


# ---- Behind an FTDI chip ----


def test_a_nano_behind_ftdi_plays_with_no_pause_and_little_delay(build, power, start, cable):
    wire = cable(driver := ftdi.Ftdi(power(build("Nano"), 512, 512)))
    game = start(f'{ftdi.ENDLESS}controller.port = "{wire.device}"', cables=[wire])
    game.connect()
    delays, stopped = ftdi.play(game, driver, seconds=5)
    assert stopped == 0
    assert median(delays) < 30  # on the simulated clock


def test_ftdi_hoards_the_lines_of_an_uno_but_not_of_a_nano_or_an_esp32(build, power, uno):
    def longest_wait(board):
        driver = ftdi.Ftdi(board)
        times = [driver.ms for _ in range(900) if driver.run(0.001)]
        return times[-1] - times[-2], len(times)

    assert longest_wait(uno) == (pytest.approx(397, abs=3), 2)
    for name in ("Nano", "ESP32"):
        assert longest_wait(power(build(name), 50, 50)) == (16, pytest.approx(56, abs=2))


# ---- The manual's own sketches ----


def compiled(folder, code):
    (sketch := folder / "starter/starter.ino").parent.mkdir()
    sketch.write_text(code)
    return build_uno(folder / "build", NANO, sketch)


def test_the_starter_sketch_plays_even_behind_ftdi(uno_command, tmp_path, power, plugged):
    assert len(manual_code("cpp").splitlines()) <= 10
    board = power(compiled(tmp_path, manual_code("cpp")), 512)
    assert_the_paddle_goes_from_wall_to_wall(plugged(ftdi.Ftdi(board)), board)


@pytest.mark.parametrize("name", ["ESP32", "ESP32-S3", "ESP32-C3"])
def test_the_starter_sketch_plays_on_each_esp32(build, tmp_path, power, plugged, name):
    code = manual_code("cpp")
    if name == "ESP32":  # as its comment says
        code = code.replace("A0;", re.search(r"// .*ESP32, (\d+)", code)[1] + ";")
    (sketch := tmp_path / "starter.ino").write_text(code)
    board = power(on_stand_in(tmp_path, name, sketch), 512)
    assert_the_paddle_goes_from_wall_to_wall(plugged(board), board)


def test_the_micropython_starter_plays(plugged):
    code, printed = manual_code("python"), []
    assert len(code.splitlines()) <= 10

    def one_line(board):
        knob = SimpleNamespace(read_u16=lambda: board.knobs[0] * 65535 // 1023)
        machine = SimpleNamespace(ADC=lambda pin: knob, Pin=int)
        stop = patch("time.sleep_ms", sys.exit, create=True)  # ends its endless loop
        with patch.dict(sys.modules, machine=machine), stop, pytest.raises(SystemExit):
            exec(code, {"print": printed.append})
        return b"%d\r\n" % printed.pop()

    board = Sketch(one_line, rate=200, baud=115200)
    assert_the_paddle_goes_from_wall_to_wall(plugged(board), board)


def test_the_delay_that_the_game_advises_fills_no_buffer_at_9600_baud(uno_command, tmp_path, power):
    advised = re.search(r"delay\(\d+\)", Problem(Cause.SLOW).message("COM3"))[0]
    code = f"""void setup() {{ Serial.begin(9600); }}
        void loop() {{ Serial.print("512,"); Serial.println(analogRead(A0)); {advised}; }}"""
    board = power(compiled(tmp_path, code), 1023)
    board.run(1)
    board.say("noise", 0)
    board.turn(0, 0)
    assert b",0\r\n" in board.run(0.04)  # a full buffer alone would take 66 ms
