"""Tests the reasons why a port gives no readings, and how pyserial's errors become them."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from pong.decoding.problems import Cause, Problem
from pong.input.controller import port_errors
from pong.input.controller.messages import MESSAGES, describe, full_message
from pong.input.controller.port_errors import problem_from_error


def windows_error(code, beginning="could not open port 'COM3'"):
    return OSError(f"{beginning}: OSError(22, 'It went wrong.', None, {code})")


def test_a_message_is_the_summary_and_then_the_advice(monkeypatch):
    monkeypatch.setitem(MESSAGES, Cause.BUSY, ("{device} is {detail}.", "Not {detail} {device}!"))
    monkeypatch.setitem(MESSAGES, Cause.SLOW, ("Slow{detail}.", ""))
    assert describe(Problem(Cause.BUSY, "hot"), "COM3")[0] == "COM3 is hot."
    assert full_message(Problem(Cause.BUSY, "hot"), "COM3") == "COM3 is hot. Not hot COM3!"
    assert full_message(Problem(Cause.SLOW), "COM3") == "Slow."


def test_every_cause_has_a_message_of_its_own():
    assert len({full_message(Problem(cause, "0.4"), "COM3") for cause in Cause}) == len(Cause)


def test_the_causes_that_set_up_may_help_with():
    causes = {cause for cause in Cause if Problem(cause).wizard_may_help}
    assert causes == {Cause.SILENCE, Cause.UNRECOGNISED}


def test_the_causes_that_suggest_another_device():
    causes = {cause for cause in Cause if Problem(cause).may_be_another_device}
    assert causes == {Cause.SILENCE, Cause.UNRECOGNISED, Cause.REFUSED_BAUD, Cause.FAILED_TRIAL}


@pytest.mark.parametrize(
    ("codes", "when_opening", "when_open"),
    [
        ([2, 3], Cause.MISSING, Cause.MISSING),
        ([5, 32], Cause.BUSY, Cause.UNPLUGGED),
        ([22, 433, 995, 1167], Cause.UNPLUGGED, Cause.UNPLUGGED),
        ([31], Cause.DRIVER, Cause.DRIVER),
        ([87], Cause.REFUSED_BAUD, Cause.REFUSED_BAUD),
    ],
)
def test_windows_error_codes(codes, when_opening, when_open):
    for code in codes:
        assert problem_from_error("COM3", windows_error(code)) == Problem(when_opening)
        error = windows_error(code, "Cannot configure port")
        assert problem_from_error("COM3", error) == Problem(when_open)


def test_an_unknown_windows_error_is_passed_on():
    assert problem_from_error("COM3", windows_error(121)) == Problem(Cause.BROKEN, "It went wrong")


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ([errno.ENOENT, errno.ENODEV, errno.ENXIO], Cause.MISSING),
        ([errno.EBUSY, errno.EAGAIN], Cause.BUSY),
        ([errno.EACCES, errno.EPERM], Cause.PERMISSION),
        ([errno.EIO, errno.ENOTTY, errno.EMFILE], Cause.BROKEN),
    ],
)
def test_an_error_number_is_found_in_the_error_or_in_its_message(numbers, cause):
    for number in numbers:
        quoted = OSError(f"Could not configure port: ({number}, 'Oops')")
        assert problem_from_error("port", quoted).cause is cause
        assert problem_from_error("port", OSError(number, "Oops")).cause is cause


@pytest.mark.parametrize(
    "error",
    [
        ValueError("Failed to set custom baud rate (250000): [Errno 25]"),
        ValueError("Invalid baud rate: 74880"),
        Exception(errno.EINVAL, "Invalid argument"),  # as termios raises it
    ],
)
def test_a_refused_baud_rate(error):
    assert problem_from_error("port", error) == Problem(Cause.REFUSED_BAUD)


@pytest.mark.parametrize(
    ("error", "detail"),
    [
        (OSError(errno.EIO, "Oops"), "unplugged"),
        (OSError(errno.ENOTTY, "Oops"), "a file"),
        (OSError(errno.EMFILE, "Oops"), os.strerror(errno.EMFILE)),
        (ValueError("Something odd"), "Something odd"),
    ],
)
def test_a_broken_port_comes_with_a_detail(error, detail):
    problem = problem_from_error("port", error)
    assert problem.cause is Cause.BROKEN
    assert detail in problem.detail


@pytest.mark.parametrize(
    ("platform", "device", "group"),
    [
        ("linux", "owned by uucp", "uucp"),
        ("linux", "owned by root", "dialout"),
        ("linux", "owned by a group with no name", "dialout"),
        ("linux", "unplugged", "dialout"),
        ("win32", "owned by uucp", "dialout"),
    ],
)
def test_the_advice_on_permission_names_the_group_of_the_port(monkeypatch, platform, device, group):
    group_ids = {"owned by root": 0, "owned by uucp": 1, "owned by a group with no name": 2}
    groups = {0: SimpleNamespace(gr_name="root"), 1: SimpleNamespace(gr_name="uucp")}

    def stat(path):
        if path not in group_ids:
            raise FileNotFoundError(path)
        return SimpleNamespace(st_gid=group_ids[path])

    monkeypatch.setattr(port_errors, "os", SimpleNamespace(stat=stat))
    monkeypatch.setattr(port_errors, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setitem(sys.modules, "grp", SimpleNamespace(getgrgid=groups.__getitem__))
    problem = problem_from_error(device, OSError(errno.EACCES, "Permission denied"))
    assert f"sudo usermod -aG {group} $USER" in problem.detail
