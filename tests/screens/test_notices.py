"""Tests of which message or advice is shown, and for how long."""

from unittest.mock import Mock

import pytest

from pong.screens.notices import Notices, Prompt, text_of


@pytest.fixture
def notices(monkeypatch):
    monkeypatch.setattr("pong.screens.notices.body_text.width_in_ems", len)  # so no font is needed
    return Notices()


def show_frame(notices, elapsed=0, advice=()):
    """Run one frame, and return the text that it shows."""
    canvas = Mock(wrap_text=lambda text, size, width: [text])
    notices.update(advice, elapsed)
    notices.draw(canvas)
    return text_of(notices.on_screen)


def test_messages_take_turns_and_a_repeat_is_not_queued(notices):
    for text in ("first", "second", "first"):
        notices.enqueue(text, seconds=2)
    shown = [show_frame(notices, elapsed=1) for _ in range(4)]
    assert shown == ["first", "second", "second", ""]


def test_only_four_messages_wait(notices):
    for text in "abcde":
        notices.enqueue(text, seconds=1)
    shown = [show_frame(notices, elapsed) for elapsed in (0, 1, 1, 1, 1)]
    assert shown == ["a", "b", "c", "d", ""]


def test_show_replaces_the_queue_and_lasts_ten_seconds(notices):
    notices.enqueue("old", seconds=99)
    notices.show("new")
    assert show_frame(notices, elapsed=9.5) == "new"
    assert show_frame(notices, elapsed=0.5) == ""


def test_show_once_does_not_show_a_message_again(notices):
    notices.show_once("hello")
    assert show_frame(notices) == "hello"
    notices.clear()
    notices.show_once("hello")
    assert show_frame(notices) == ""


def test_advice_waits_for_messages_and_then_lasts_ten_seconds(notices):
    advice = [Prompt("advice")]
    notices.show("message", seconds=30)
    shown = [show_frame(notices, elapsed, advice) for elapsed in (0, 29, 1, 9.5, 0.5)]
    assert shown == ["message", "message", "advice", "advice", ""]
    assert show_frame(notices, 0, [Prompt("advice", is_lasting=True)]) == "advice"
    assert show_frame(notices, 0, [Prompt("new"), Prompt("advice")]) == "new\nadvice"


def test_lasting_advice_does_not_time_out(notices):
    advice = [Prompt("advice", is_lasting=True)]
    assert [show_frame(notices, 60, advice) for _ in range(2)] == ["advice", "advice"]


def test_a_prompt_is_answered_once_and_only_after_it_has_been_drawn(notices):
    say_yes = Mock()
    advice = [Prompt("Connect?", answers={"y": say_yes})]
    notices.update(advice, 0)
    assert not notices.answer("y")
    show_frame(notices, 0, advice)
    assert [notices.answer(key) for key in "nyy"] == [False, True, False]
    say_yes.assert_called_once_with()
