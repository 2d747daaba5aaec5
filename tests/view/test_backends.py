"""The first window, on displays of every size and density."""

import pygame
import pytest

from pong.view import backends
from tests.rig.game import MANUAL


@pytest.mark.parametrize(
    ("display", "window"),
    [
        ((640, 480), (800, 600)),
        ((800, 600), (800, 600)),
        ((1366, 768), (800, 600)),
        ((1920, 1080), (1000, 750)),
        ((3840, 2160), (2200, 1650)),  # a laptop at 250%, as Windows gives it under permonitorv2
        ((1440, 2560), (1000, 750)),
    ],
)
def test_the_first_window_suits_the_display(start, monkeypatch, display, window):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [display])
    assert start().surface.get_size() == window


@pytest.mark.skipif(not hasattr(pygame, "Window"), reason="pygame 2.6 cannot")
def test_on_a_retina_display_every_pixel_is_drawn_and_the_mouse_still_hits(start, monkeypatch):
    class Retina(pygame.Window):
        """As in SDL on macOS: sizes and the mouse are in points, and the surface in pixels."""

        def __init__(self, title, size, **flags):
            self.density = 2 if flags.get("allow_high_dpi") else 1
            super().__init__(title, [self.density * side for side in size], **flags)

        @property
        def size(self):
            return [side // self.density for side in super().size]

    monkeypatch.setattr(pygame, "Window", Retina)
    monkeypatch.setattr(backends, "HIGH_DPI_DRIVERS", ("dummy",))
    game = start(MANUAL + "left.mouse = true")
    window = game.app.window.backend.window
    assert game.court_area == (0, 0, 1600, 1200)
    assert window.grab_mouse
    game.run(0.5)
    game.tap("escape")
    game.click(*game.place_of("Settings"))
    assert game.heading == "Settings"
    game.tap("f11")
    assert game.court_area == (0, 0, 1024, 768)
    game.tap("f11")
    assert game.court_area == (0, 0, 1600, 1200)
    window.destroy()
