"""The system's own window, in two kinds, and how large it is at first.

Both give the game a surface with one pixel for each of the display's, so that text is sharp.
"""

import warnings

import pygame

from pong.game.objects import HEIGHT, WIDTH

TITLE = "Knob Pong"
MAX_OF_DISPLAY = 0.8  # leaves room for a title bar and a task bar
DRIVERS_IN_POINTS = ("cocoa", "wayland")  # there, a point can be several pixels

Size = tuple[int, int]


def first_size(display: Size) -> Size:
    """It grows by quarters, at which the ball and the paddles are whole pixels."""
    scale = MAX_OF_DISPLAY * min(display[0] / WIDTH, display[1] / HEIGHT)
    quarters = max(4, int(4 * scale))
    return WIDTH * quarters // 4, HEIGHT * quarters // 4


class DisplayWindow:
    """pygame's usual window, which can show a few patches and leave the rest."""

    density = 1.0  # pixels for each step of the mouse

    def __init__(self, size: Size, *, fullscreen: bool) -> None:
        pygame.display.set_caption(TITLE)
        pygame.display.set_icon(_icon())
        self.windowed_size = size
        if fullscreen:
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(size, pygame.RESIZABLE, display=0)  # the one that it suits

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def refresh_rate(self) -> int:
        ask = getattr(pygame.display, "get_current_refresh_rate", None)  # not in pygame 2.6
        return ask() if ask else 0

    def set_fullscreen(self, *, fullscreen: bool) -> None:
        if fullscreen:
            self.windowed_size = self.surface.get_size()
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            return
        # On X11 this only leaves full screen, with a warning; the size takes a second go.
        with warnings.catch_warnings(action="ignore"):
            pygame.display.set_mode(self.windowed_size)
        pygame.display.set_mode(self.windowed_size, pygame.RESIZABLE)

    def confine_mouse(self, *, inside: bool) -> None:
        pygame.event.set_grab(inside)

    def show(self, patches: list[pygame.Rect]) -> None:
        pygame.display.update(patches)


class HiDpiWindow:
    """pygame-ce's Window. On a Retina display, the usual one is drawn small and then stretched."""

    def __init__(self, size: Size, *, fullscreen: bool) -> None:
        self.window = pygame.Window(
            TITLE, size, resizable=True, allow_high_dpi=True, fullscreen_desktop=fullscreen
        )
        self.window.set_icon(_icon())

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        return self.surface.get_width() / self.window.size[0]

    @property
    def refresh_rate(self) -> int:
        return max(pygame.display.get_desktop_refresh_rates())  # it cannot say which it is on

    def set_fullscreen(self, *, fullscreen: bool) -> None:
        if fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def confine_mouse(self, *, inside: bool) -> None:
        self.window.grab_mouse = inside

    def show(self, patches: list[pygame.Rect]) -> None:
        self.window.flip()


def open_backend(*, fullscreen: bool) -> DisplayWindow | HiDpiWindow:
    in_points = pygame.display.get_driver() in DRIVERS_IN_POINTS
    kind = HiDpiWindow if in_points and hasattr(pygame, "Window") else DisplayWindow
    return kind(first_size(pygame.display.get_desktop_sizes()[0]), fullscreen=fullscreen)


def _icon() -> pygame.Surface:
    icon = pygame.Surface((32, 32))
    for part in ((3, 4, 4, 14), (25, 14, 4, 14), (14, 13, 4, 4)):
        icon.fill("white", part)
    return icon
