"""Direct tests of what a device does when its class overrides nothing."""

import pygame
import pytest

from pong.input.device import Device


def test_a_device_gives_no_input_by_default():
    device = Device()
    assert device.is_available_to(0) is False
    assert device.handle(pygame.event.Event(pygame.QUIT), 0) is None
    assert device.read(0) == []
    assert device.absolute_inputs((0,)) == []
    assert device.push((0,), is_vertical=True) == 0


def test_a_subclass_must_say_what_kind_it_is():
    with pytest.raises(NotImplementedError):
        _ = Device().kind
