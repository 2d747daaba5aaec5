"""Tests of the `pong controller` commands: the list of boards, watch, check and sketch."""

import re
import signal
import subprocess
import sys
import time

import pytest

from pong.cli.main import main
from pong.support.files import SKETCH_FILES
from pong.support.worker import Worker

real_sleep = time.sleep  # several tests replace time.sleep, which the commands call between polls


class FakeClock:
    """A replacement for `time.perf_counter`, which moves only when a test changes `now`."""

    def __init__(self, monkeypatch):
        self.now = 0.0
        self.jobs = []
        real_submit = Worker.submit

        def record_and_submit(worker, function):
            future = real_submit(worker, function)
            self.jobs.append(future)
            return future

        monkeypatch.setattr(Worker, "submit", record_and_submit)
        monkeypatch.setattr(time, "perf_counter", lambda: self.now)

    def wait_for_jobs(self):
        """Let the worker threads finish, so that a busy computer does not cause a timeout."""
        while not all(job.done() for job in self.jobs):
            real_sleep(0.001)


def test_pong_controller_lists_boards_without_opening_them(usb, cable, capsys):
    assert main(["controller"]) == 0
    assert "No USB serial board" in capsys.readouterr().out
    usb_cable = usb.plug(cable())
    assert main(["controller"]) == 0
    assert f"{usb_cable.device}  Arduino Uno" in capsys.readouterr().out
    assert not usb_cable.ever_opened


def test_pong_controller_watch_shows_live_readings_until_ctrl_c(cable, new_uno, tmp_path):
    usb_cable = cable()
    new_uno(1023 / 2, port=usb_cable.master).send_command("live")
    command = [sys.executable, "-m", "pong", "controller", "watch", "--port", usb_cable.device]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watch:
        try:
            lines = (watch.stdout.readline() for _ in range(30))
            line = next((line for line in lines if "#" in line or "sends" in line), "")
            watch.send_signal(signal.SIGINT)
            watch.wait(20)
        finally:
            watch.kill()
    assert line.startswith("[#####.....  20")
    assert "no knob" in line
    assert "readings per second" in line
    assert watch.returncode == 0


def test_pong_controller_watch_shows_raw_lines_and_their_fields(cable, sketch, monkeypatch, capsys):
    usb_cable = cable(sketch(lambda _: b"LEFT-2.5,7\n"))
    outputs = []  # what was printed before each sleep

    def sleep(seconds):
        real_sleep(seconds)
        usb_cable.run(seconds)
        outputs.append(capsys.readouterr().out)
        if "LEFT-2.5,7" in outputs[-1] or len(outputs) > 500:
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", sleep)
    assert main(["controller", "watch", "--port", usb_cable.device]) == 0
    assert "numbers: -2.5, 7" in outputs[-1]


def test_pong_controller_check_reports_on_our_own_sketch(cable, new_uno, monkeypatch, capsys):
    uno = new_uno(512)
    usb_cable = cable(uno)
    clock = FakeClock(monkeypatch)

    def sleep(seconds):
        real_sleep(0.0005)
        clock.wait_for_jobs()
        clock.now += 0.2
        usb_cable.run(0.01)
        if 8 < clock.now < 14:  # turn the knob to both ends, with the second button down
            uno.turn(0, 1023 if clock.now > 11 else 0)
            uno.send_command("button", 1, 1)

    monkeypatch.setattr(time, "sleep", sleep)
    assert main(["controller", "check", "--port", usb_cable.device]) == 0
    report = capsys.readouterr().out
    assert "Format: Knob Pong at 115200 baud" in report
    assert re.search(
        r"knob 1: \d to 40\d\d of 4092\n  knob 2: no readings\n  buttons pressed: 2", report
    )
    assert uno.pin_changes[4]  # an LED was lit
    assert uno.pin_changes[10]  # the piezo sounded


@pytest.fixture
def run_command(monkeypatch):
    """Return a function that runs a command on a cable's port, and returns its exit status.

    Each of the command's sleeps moves a fake clock on by 50 ms, and calls `on_step(now)`.
    """

    def run(usb_cable, command, on_step):
        clock = FakeClock(monkeypatch)

        def sleep(seconds):
            clock.wait_for_jobs()
            if seconds:
                clock.now += 0.05
                on_step(clock.now)
                usb_cable.run(0.05)

        usb_cable.waits_for_arrival = True
        monkeypatch.setattr(time, "sleep", sleep)
        return main(["controller", command, "--port", usb_cable.device])

    return run


@pytest.mark.parametrize(
    ("line", "status", "text"),
    [
        (
            lambda left, right: b"%d,%d\n" % (left, right),
            0,
            "found a knob that goes from 1023 to 0",
        ),
        (lambda knob, _: bytes([knob // 4]), 0, "found a knob that goes from 255 to 0"),
        (lambda *_: b"1023\n", 1, "The number is stuck at 1023. If you turned"),
        (lambda *_: b"", 1, "Nothing arrives from the board"),
    ],
)
def test_pong_controller_check_finds_the_same_knobs_and_faults_as_set_up(
    cable, boards, run_command, capsys, line, status, text
):
    board = boards.NoisySketch(line, noise=0)

    def turn(now):
        """Rest for 3 s, turn up to 1023, wait there, and turn down to reach 0 at 8 s."""
        rising = 400 + 300 * max(0, now - 3)
        falling = max(0, 900 * (8 - now))
        board.turn(0, round(min(rising, 1023, falling)))

    assert run_command(cable(board), "check", turn) == status
    assert text in "".join(capsys.readouterr())


def test_pong_controller_check_asks_only_about_knobs_if_a_sketch_has_nothing_else(
    plugged, boards, run_command, capsys
):
    board = boards.NoisySketch(lambda left, right: b"%d,%d\n" % (left, right))
    game = plugged(board, fps=20)
    game.calibrate(board)
    game.quit()

    assert run_command(game.cables[0], "check", lambda now: None) == 0
    report = capsys.readouterr().out
    assert re.search(r"end to end \(12 s\)...\n  knob 1: .+ of \d+\n  knob 2: .+ of ", report)
    assert "button" not in report
    assert "LED" not in report


@pytest.mark.parametrize("is_set_up", [False, True])
def test_pong_controller_watch_shows_the_knobs_that_the_game_would_use(
    plugged, boards, run_command, capsys, is_set_up
):
    board = boards.NoisySketch(lambda left, right: b"%d,%d\n" % (left, right))
    game = plugged(board, fps=20)
    if is_set_up:
        game.calibrate(board, up=1023)
    game.quit()
    board.knobs = [0, 1023]

    def stop_soon(now):
        if now > 2:
            raise KeyboardInterrupt

    run_command(game.cables[0], "watch", stop_soon)
    output = capsys.readouterr().out
    bars = re.findall(r"\[([#.]{10}|\s+no knob)", output)[-2:]
    assert bars == (["#" * 10, "." * 10] if is_set_up else ["." * 10, "    no knob"])
    assert ("has not been set up" in output) != is_set_up


def test_pong_controller_check_stops_when_the_controller_is_unplugged(
    cable, uno, monkeypatch, capsys
):
    usb_cable = cable(uno)

    def sleep(seconds):
        real_sleep(0.0005)
        if "Leave the knobs" in capsys.readouterr().out:
            usb_cable.unplug()
        else:
            usb_cable.run(0.01)

    monkeypatch.setattr(time, "sleep", sleep)
    assert main(["controller", "check", "--port", usb_cable.device]) == 1
    assert "was unplugged" in capsys.readouterr().err


def test_pong_controller_check_opens_no_board_that_was_not_named(usb, cable, capsys):
    usb_cable = usb.plug(cable())
    assert main(["controller", "check"]) == 1
    assert "--port DEVICE" in capsys.readouterr().err
    assert not usb_cable.ever_opened


def test_pong_controller_sketch_writes_the_sketches_but_keeps_an_edited_one(tmp_path, capsys):
    sketch_path = tmp_path / "knob_pong/knob_pong.ino"
    assert [main(["controller", "sketch", folder]) for folder in (".", "knob_pong")] == [0, 0]
    assert sketch_path.read_bytes() == SKETCH_FILES[0].read_bytes()
    assert (tmp_path / "two_knobs/two_knobs.ino").read_bytes() == SKETCH_FILES[1].read_bytes()
    sketch_path.write_text("mine")
    assert main(["controller", "sketch", "."]) == 1
    assert sketch_path.read_text() == "mine"
    assert "exists and differs" in capsys.readouterr().err
