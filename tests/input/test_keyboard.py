"""Direct tests of the keyboard, on SDL's default US layout."""

import pygame
import pytest
from pygame.event import Event

from pong.game.objects import LEFT, RIGHT
from pong.input.events import KEYBOARD, Action, InputEvent
from pong.input.keyboard import Keyboard
from pong.options.keys import SCANCODES
from tests.rig.inputs import key_down, key_up, make_options


def make_keyboard(*held_keys, **key_settings):
    pygame.display.init()
    keyboard = Keyboard(make_options(**key_settings))
    for name in held_keys:
        keyboard.handle(key_down(name), 0)
    return keyboard


def left_push(keyboard):
    return keyboard.push((LEFT,), is_vertical=True)


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("up", Action.UP),
        ("down", Action.DOWN),
        ("left", Action.LEFT),
        ("right", Action.RIGHT),
        ("enter", Action.SELECT),
        ("keypad-enter", Action.SELECT),
        ("space", Action.SELECT),
        ("escape", Action.BACK),
        ("q", Action.OTHER),
    ],
)
def test_a_key_gives_one_event_until_it_is_released(name, action):
    keyboard = make_keyboard()
    event = keyboard.handle(key_down(name), 0)
    assert (event.action, event.key, event.device) == (action, name, KEYBOARD)
    assert event.is_still_down()
    assert keyboard.handle(key_down(name), 0) is None
    assert keyboard.handle(key_up(name), 0) is None
    assert not event.is_still_down()


def test_a_key_that_has_no_name_is_never_held():
    keyboard = make_keyboard()
    event = keyboard.handle(Event(pygame.KEYDOWN, scancode=300), 0)
    assert (event.action, event.key, event.is_still_down()) == (Action.OTHER, "", False)
    assert keyboard.handle(Event(pygame.KEYUP, scancode=300), 0) is None


def test_typed_text_is_passed_on():
    event = make_keyboard().handle(Event(pygame.TEXTINPUT, text="é"), 0)
    assert event == InputEvent(Action.TEXT, text="é")


@pytest.mark.parametrize("alt", ["left-alt", "right-alt"])
def test_alt_enter_is_the_full_screen_key_unless_alt_has_another_job(alt):
    keyboard = make_keyboard(alt)
    assert keyboard.handle(key_down("enter"), 0) == InputEvent(Action.OTHER, "f11")
    assert keyboard.handle(key_down("space"), 0).key == "space"
    assert make_keyboard(alt, left_up=alt).handle(key_down("enter"), 0).key == "enter"


@pytest.mark.parametrize(
    ("held_keys", "seats", "is_vertical", "push"),
    [
        ("", (LEFT,), True, 0),
        ("q", (LEFT,), True, -1),
        ("q a", (LEFT,), True, 1),
        ("a q l", (LEFT,), True, -1),
        ("l", (LEFT,), True, 0),
        ("l", (LEFT, RIGHT), True, 1),
        ("left", (LEFT,), True, 0),
        ("left", (LEFT,), False, -1),
        ("right q", (LEFT,), False, 1),
    ],
)
def test_the_latest_of_a_players_keys_pushes_the_paddle(held_keys, seats, is_vertical, push):
    keyboard = make_keyboard(*held_keys.split())
    assert keyboard.push(seats, is_vertical=is_vertical) == push
    keyboard.tapped.clear()
    assert keyboard.push(seats, is_vertical=is_vertical) == push


def test_a_key_that_is_already_up_again_still_pushes():
    keyboard = make_keyboard()
    for name in ("q", "a", "q"):
        keyboard.handle(key_down(name), 0)
        keyboard.handle(key_up(name), 0)
    assert keyboard.tapped == ["a", "q"]
    assert left_push(keyboard) == -1


def test_a_key_that_worked_a_menu_does_not_push_until_it_is_pressed_again():
    keyboard = make_keyboard("a", "up", left_up="up")
    keyboard.ignore_held_menu_keys()
    assert keyboard.tapped == []
    assert left_push(keyboard) == 1
    keyboard.handle(key_up("up"), 0)
    keyboard.handle(key_down("up"), 0)
    assert left_push(keyboard) == -1


def test_losing_the_focus_releases_every_key():
    keyboard = make_keyboard("up", left_up="up")
    keyboard.ignore_held_menu_keys()
    keyboard.handle(key_down("a"), 0)
    keyboard.handle(Event(pygame.WINDOWFOCUSLOST), 0)
    assert left_push(keyboard) == 0
    keyboard.handle(key_down("up"), 0)
    assert left_push(keyboard) == -1


@pytest.mark.parametrize(
    ("name", "label"), [("q", "Q"), ("", "none"), ("escape", "Esc"), ("page-up", "Page up")]
)
def test_the_label_of_a_key(name, label):
    assert make_keyboard().label(name) == label


def test_labels_follow_the_layout():
    keyboard = make_keyboard()
    keyboard.character_by_scancode = {SCANCODES["q"]: "й", SCANCODES["-"]: "ß"}
    assert (keyboard.label("q"), keyboard.label("-")) == ("Й", "ß")
    keyboard.handle(Event(pygame.KEYMAPCHANGED), 0)
    assert keyboard.label("q") == "Q"
