"""Tests of the size at which the window opens, and of high-resolution displays."""

from unittest.mock import Mock

import pygame
import pytest

from pong.view import backends
from tests.rig.game import MANUAL


@pytest.mark.parametrize(
    ("display_size", "window_size"),
    [
        ((640, 480), (800, 600)),
        ((800, 600), (800, 600)),
        ((1366, 768), (800, 600)),
        ((1920, 1080), (1000, 750)),
        ((3840, 2160), (2200, 1650)),  # a Windows laptop at 250% reports its real pixels
        ((1440, 2560), (1000, 750)),
        ((1249, 2000), (800, 600)),  # 80% of this width is just under 1000
        ((1250, 2000), (1000, 750)),
    ],
)
def test_initial_size_fits_the_display(display_size, window_size):
    assert backends.initial_size(display_size) == window_size


def test_window_opens_at_the_initial_size_for_the_first_display(start, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080), (640, 480)])
    assert start().surface.get_size() == (1000, 750)


@pytest.mark.skipif(not hasattr(pygame, "Window"), reason="pygame 2.6 has no Window class")
def test_retina_display_uses_every_pixel_and_mouse_clicks_still_work(start, monkeypatch):
    class RetinaWindow(pygame.Window):
        """A window as on macOS: its size is in points, and it is drawn in pixels."""

        def __init__(self, title, size, **flags):
            self.scale = 2 if flags.get("allow_high_dpi") else 1
            super().__init__(title, [self.scale * side for side in size], **flags)

        @property
        def size(self):
            return [side // self.scale for side in super().size]

    monkeypatch.setattr(pygame, "Window", RetinaWindow)
    monkeypatch.setattr(backends, "HIGH_DPI_DRIVERS", ("dummy",))
    game = start(MANUAL + "left.mouse = true")
    window = game.app.window.backend.window
    assert game.court_area == (0, 0, 1600, 1200)
    assert window.grab_mouse
    game.run(0.5)
    backend = game.app.window.backend
    backend.texture = Mock(wraps=backend.texture)
    game.hold("p", 0.1)
    areas = [area for (_, area), _ in backend.texture.update.call_args_list]
    assert 0 < sum(width * height for _, _, width, height in areas) < 0.02 * 1600 * 1200
    assert pygame.image.tobytes(backend.renderer.to_surface(), "RGB") == game.pixels()
    game.tap("escape")
    game.click(*game.place_of("Settings"))
    assert game.heading == "Settings"
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", list)  # the monitor is off
    game.tap("f11")
    assert game.court_area == (0, 0, 1024, 768)
    game.tap("f11")
    assert game.court_area == (0, 0, 1600, 1200)
    del backend.texture, backend.renderer  # they must go before their window does
    window.destroy()
