"""Tests for settings that cannot be used together."""

import pytest

from pong.options.conflicts import ConflictError, check_conflicts
from pong.options.schema import Setting, build_options


def conflict_in(name_of=str, **sections):
    """Return the message for the conflict among these settings, or None if there is none."""
    values = {}
    for section, entries in sections.items():
        for name, value in entries.items():
            values[Setting(section, name)] = value
    try:
        check_conflicts(build_options(values), name_of)
    except ConflictError as error:
        return str(error)
    return None


def test_the_defaults_have_no_conflict():
    assert conflict_in() is None


def test_two_actions_cannot_share_a_key():
    assert conflict_in(keys={"mute": "q"}) == (
        '[keys] left_up and [keys] mute are both "q"; give each its own key'
    )


def test_several_actions_may_have_no_key():
    assert conflict_in(keys={"decline": "", "release": ""}) is None


def test_the_floor_paddle_may_share_keys_only_with_the_other_paddles():
    assert conflict_in(keys={"floor_left": "q", "floor_right": "l"}) is None
    assert "floor_left and [keys] floor_right" in conflict_in(keys={"floor_left": "right"})
    assert "floor_left and [keys] mute" in conflict_in(keys={"floor_left": "m"})


@pytest.mark.parametrize(
    "action",
    ["fullscreen", "mute", "timings", "controller", "accept", "decline", "release", "set_up"],
)
def test_an_action_that_works_on_every_screen_cannot_have_a_menu_key(action):
    assert conflict_in(keys={action: "enter"}) == (
        f'[keys] {action} is "enter", which the menus need; choose another key'
    )


def test_a_paddle_may_have_a_menu_key():
    assert conflict_in(keys={"right_up": "up", "right_down": "down"}) is None


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_head_start_must_be_below_the_winning_score(side):
    match = {"winning_score": 5}
    assert conflict_in(match=match, **{side: {"head_start": 4}}) is None
    assert conflict_in(match=match, **{side: {"head_start": 5}}) == (
        f"[{side}] head_start is 5; it must be less than [match] winning_score, which is 5"
    )


def test_the_caller_chooses_how_settings_are_named():
    def label(setting):
        return setting.kind.label

    assert conflict_in(label, keys={"mute": "q"}).startswith("Left paddle up and Mute are")
    assert conflict_in(label, keys={"mute": "up"}).startswith("Mute is")
    assert conflict_in(label, left={"head_start": 12}) == (
        "Head start is 12; it must be less than Winning score, which is 11"
    )
