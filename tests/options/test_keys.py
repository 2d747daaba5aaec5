"""Tests for the names of the keys. pygame's own scancodes are the reference."""

import string

import pygame

from pong.options.keys import KEY_NAMES, MENU_KEYS, SCANCODES

# Our name for each key, and the end of the name of pygame's constant.
PYGAME_NAMES = {
    "enter": "RETURN",
    "-": "MINUS",
    "=": "EQUALS",
    "[": "LEFTBRACKET",
    "]": "RIGHTBRACKET",
    ";": "SEMICOLON",
    "'": "APOSTROPHE",
    "`": "GRAVE",
    ",": "COMMA",
    ".": "PERIOD",
    "/": "SLASH",
    "page-up": "PAGEUP",
    "page-down": "PAGEDOWN",
    "keypad-times": "KP_MULTIPLY",
    "keypad-dot": "KP_PERIOD",
}
for name in [*string.ascii_lowercase, *string.digits, *(f"f{number}" for number in range(1, 13))]:
    PYGAME_NAMES[name] = name.upper()
for name in ["escape", "backspace", "tab", "space", "backslash", "pause", "insert", "home"]:
    PYGAME_NAMES[name] = name.upper()
for name in ["delete", "end", "right", "left", "down", "up"]:
    PYGAME_NAMES[name] = name.upper()
for name in [*string.digits, "divide", "minus", "plus", "enter"]:
    PYGAME_NAMES[f"keypad-{name}"] = f"KP_{name.upper()}"
for name in ["ctrl", "shift", "alt"]:
    PYGAME_NAMES[f"left-{name}"] = f"L{name.upper()}"
    PYGAME_NAMES[f"right-{name}"] = f"R{name.upper()}"


def test_every_key_has_the_scancode_that_pygame_gives_it():
    expected = {name: getattr(pygame, f"KSCAN_{end}") for name, end in PYGAME_NAMES.items()}
    assert expected == SCANCODES


def test_a_scancode_leads_back_to_its_name():
    assert KEY_NAMES[pygame.KSCAN_KP_8] == "keypad-8"
    assert len(KEY_NAMES) == len(SCANCODES)


def test_the_menu_keys_are_real_keys():
    assert set(SCANCODES) >= MENU_KEYS
