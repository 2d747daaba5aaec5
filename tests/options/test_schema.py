"""Tests for the list of settings, and for building options from it."""

from pathlib import Path

import pytest

from pong.options.schema import DEFAULTS, SECTIONS, Setting, build_options, setting_name
from pong.options.writer import commented_defaults

EVERY_SETTING = [Setting(section, name) for section in SECTIONS for name in SECTIONS[section]]


def keys_with(**keys):
    return build_options({Setting("keys", action): key for action, key in keys.items()}).keys


def test_the_projects_options_file_gives_the_same_defaults_limits_and_help():
    path = Path(__file__).parents[2] / "options.toml"
    assert commented_defaults() == path.read_text("utf-8")


def test_every_default_is_allowed_and_is_among_the_steps_on_the_settings_screen():
    for setting in EVERY_SETTING:
        default = setting.value_in(DEFAULTS)
        assert setting.kind.parse(default) == default, setting
        if setting.kind.menu_values:
            assert default in setting.kind.menu_values, setting


def test_the_settings_screen_does_not_offer_the_baud_rate_that_starts_a_bootloader():
    baud = Setting("controller", "baud").kind
    assert baud.parse(2400) == 2400
    assert 2400 not in baud.menu_values


def test_a_setting_is_shown_with_its_section():
    assert str(Setting("ball", "speed")) == "[ball] speed"


def test_build_options_changes_only_the_given_settings():
    options = build_options({Setting("left", "name"): "Ann", Setting("left", "mouse"): True})
    assert options == DEFAULTS._replace(left=DEFAULTS.left._replace(name="Ann", mouse=True))


def test_setting_name_accepts_loose_spelling_and_old_names():
    assert setting_name("Max Speed") == "max_speed"
    assert setting_name("Next-Format") == "set_up"


def test_each_seat_has_an_up_key_and_a_down_key():
    keys = [DEFAULTS.keys.for_role(seat) for seat in range(4)]
    assert keys == [("q", "a"), ("p", "l"), ("w", "s"), ("o", "k")]


@pytest.mark.parametrize(
    ("action", "default_key"),
    [
        ("left_partner_up", "w"),
        ("left_partner_down", "s"),
        ("right_partner_up", "o"),
        ("right_partner_down", "k"),
        ("decline", "n"),
        ("release", "u"),
    ],
)
def test_an_optional_action_gives_up_its_default_key(action, default_key):
    expected = DEFAULTS.keys._replace(left_up=default_key, **{action: ""})
    assert keys_with(left_up=default_key) == expected


def test_a_required_action_and_a_key_that_the_user_chose_are_kept():
    keys = keys_with(left_partner_up="q")
    assert (keys.left_up, keys.left_partner_up) == ("q", "q")
