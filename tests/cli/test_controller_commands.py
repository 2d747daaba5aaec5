"""The `pong controller` commands."""

import os
import re
import signal
import subprocess
import sys
import time
from itertools import count

import pytest

from pong.cli.main import main
from pong.support.files import SKETCHES
from pong.support.worker import Worker


def test_pong_controller_lists_boards_without_opening_them(usb, cable, capsys):
    assert main(["controller"]) == 0
    assert "No USB serial board" in capsys.readouterr().out
    wire = usb.plug(cable())
    assert main(["controller"]) == 0
    assert f"{wire.device}  Arduino Uno" in capsys.readouterr().out
    assert not wire.ever_opened


def test_pong_controller_watch_shows_live_readings_until_ctrl_c(cable, new_uno, tmp_path):
    wire = cable()
    new_uno(1023 / 2, port=wire.master).say("live")
    command = [sys.executable, "-m", "pong", "controller", "watch", "--port", wire.device]
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as watch:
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
    wire, polls = cable(sketch(lambda s: b"LEFT-2.5,7\n")), count()

    def sleep(seconds, really=time.sleep):
        really(seconds)
        wire.run(seconds)
        if next(polls) > 500 or "LEFT-2.5,7" in (out.append(capsys.readouterr().out) or out[-1]):
            raise KeyboardInterrupt

    out = []
    monkeypatch.setattr(time, "sleep", sleep)
    assert main(["controller", "watch", "--port", wire.device]) == 0
    assert "numbers: -2.5, 7" in out[-1]


def test_pong_controller_check_reports_what_a_real_box_does(cable, new_uno, monkeypatch, capsys):
    wire, clock, jobs, submit = cable(uno := new_uno(512)), [0.0], [], Worker.submit
    monkeypatch.setattr(Worker, "submit", lambda *job: jobs.append(submit(*job)) or jobs[-1])

    def sleep(seconds, really=time.sleep):
        really(0.0005)
        while not all(job.done() for job in jobs):  # or a busy machine would run out the clock
            really(0.001)
        clock[0] += 0.2
        wire.run(0.01)
        if 8 < clock[0] < 14:
            uno.turn(0, 1023 * (clock[0] > 11))
            uno.say("button", 1, 1)

    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    assert main(["controller", "check", "--port", wire.device]) == 0
    report = capsys.readouterr().out
    assert "Format: Knob Pong at 115200 baud" in report
    assert re.search(
        r"knob 1: \d to 40\d\d of 4092\n  knob 2: no readings\n  buttons pressed: 2", report
    )
    assert uno.edges[4]
    assert uno.edges[10]


@pytest.fixture
def simulated_time(monkeypatch):
    """Runs a command with this cable, on a clock that each of its sleeps moves on by 50 ms."""

    def run(wire, command, each_step):
        clock, jobs, submit = [0.0], [], Worker.submit
        monkeypatch.setattr(Worker, "submit", lambda *job: jobs.append(submit(*job)) or jobs[-1])

        def sleep(seconds, really=time.sleep):
            while not all(job.done() for job in jobs):
                really(0.001)
            if seconds:
                clock[0] += 0.05
                each_step(clock[0])
                wire.run(0.05)

        wire.waits_for_arrival = True
        monkeypatch.setattr(time, "sleep", sleep)
        monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
        return main(["controller", command, "--port", wire.device])

    return run


@pytest.mark.parametrize(
    ("line", "status", "text"),
    [
        (lambda a, b: b"%d,%d\n" % (a, b), 0, "found a knob that goes from 1023 to 0"),
        (lambda a, b: bytes([a // 4]), 0, "found a knob that goes from 255 to 0"),
        (lambda a, b: b"1023\n", 1, "The number is stuck at 1023. If you turned"),
        (lambda a, b: b"", 1, "Nothing arrives from the board"),
    ],
)
def test_pong_controller_check_finds_what_set_up_would(
    cable, boards, simulated_time, capsys, line, status, text
):
    board = boards.Noisy(line, noise=0)

    def turn(now):
        board.turn(0, round(min(400 + 300 * max(0, now - 3), 1023, max(0, 900 * (8 - now)))))

    assert simulated_time(cable(board), "check", turn) == status
    assert text in "".join(capsys.readouterr())


@pytest.mark.parametrize("is_set_up", [False, True])
def test_pong_controller_watch_shows_the_knobs_that_the_game_would_use(
    plugged, boards, simulated_time, capsys, is_set_up
):
    game = plugged(board := boards.Noisy(lambda a, b: b"%d,%d\n" % (a, b)), fps=20)
    if is_set_up:
        game.calibrate(board, up=1023)
    game.quit()
    board.knobs = [0, 1023]

    def stop_soon(now):
        if now > 2:
            raise KeyboardInterrupt

    simulated_time(game.cables[0], "watch", stop_soon)
    output = capsys.readouterr().out
    bars = re.findall(r"\[([#.]{10}|\s+no knob)", output)[-2:]
    assert bars == (["#" * 10, "." * 10] if is_set_up else ["." * 10, "    no knob"])
    assert ("has not been set up" in output) != is_set_up


def test_pong_controller_check_stops_when_the_box_is_pulled(cable, uno, monkeypatch, capsys):
    wire, report = cable(uno), []

    def sleep(seconds, really=time.sleep):
        really(0.0005)
        report.append(capsys.readouterr().out)
        wire.unplug() if "Leave the knobs" in report[-1] else wire.run(0.01)

    monkeypatch.setattr(time, "sleep", sleep)
    assert main(["controller", "check", "--port", wire.device]) == 1
    assert "was unplugged" in capsys.readouterr().err


def test_pong_controller_check_opens_no_board_that_was_not_named(usb, cable, capsys):
    wire = usb.plug(cable())
    assert main(["controller", "check"]) == 1
    assert "--port DEVICE" in capsys.readouterr().err
    assert not wire.ever_opened


def test_pong_controller_sketch_writes_it_out_but_not_over_an_edited_one(tmp_path, capsys):
    written = tmp_path / "knob_pong/knob_pong.ino"
    assert [main(["controller", "sketch", folder]) for folder in (".", "knob_pong")] == [0, 0]
    assert written.read_bytes() == SKETCHES[0].read_bytes()
    assert (tmp_path / "two_knobs/two_knobs.ino").read_bytes() == SKETCHES[1].read_bytes()
    written.write_text("mine")
    assert main(["controller", "sketch", "."]) == 1
    assert written.read_text() == "mine"
    assert "exists and differs" in capsys.readouterr().err
