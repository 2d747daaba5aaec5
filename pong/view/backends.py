"""Opens the operating system's window, and chooses its first size.

pygame has two ways to open a window, and each has a class here, called a *backend*. The two
classes have the same methods, so window.py can use either one. Both give the game a surface with
one pixel for each real pixel of the display, so that text is sharp.
"""

import warnings

import pygame

from pong.game.objects import HEIGHT, WIDTH

TITLE = "Knob Pong"
MAX_DISPLAY_FRACTION = 0.8  # leaves room for a title bar and a task bar
# A *video driver* is the part of pygame's SDL library that talks to the desktop: "cocoa" on macOS,
# and "wayland" or "x11" on Linux. The two below measure windows and mouse positions in a unit
# called a *point*. On a very sharp (high-DPI) display, one point is several pixels.
HIGH_DPI_DRIVERS = ("cocoa", "wayland")

Size = tuple[int, int]  # width and height


def initial_size(display_size: Size) -> Size:
    """Return the size at which the window opens on a display of this size.

    It is the court's size times 1, 1.25, 1.5 and so on. At those scales, the standard ball and
    paddles are a whole number of pixels wide.
    """
    display_width, display_height = display_size
    max_scale = MAX_DISPLAY_FRACTION * min(display_width / WIDTH, display_height / HEIGHT)
    quarters = max(4, int(4 * max_scale))  # the scale, rounded down: 5 quarters is 1.25
    return WIDTH * quarters // 4, HEIGHT * quarters // 4


class DisplayWindow:
    """The usual window, from `pygame.display`. It can update small areas and leave the rest."""

    pixels_per_point = 1.0  # this kind of window gives mouse positions in pixels already

    def __init__(self, size: Size, *, fullscreen: bool) -> None:
        pygame.display.set_caption(TITLE)
        pygame.display.set_icon(_make_icon())
        self.windowed_size = size  # to go back to after full screen
        if fullscreen:
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            # The size was chosen for the first display, so open the window there.
            pygame.display.set_mode(size, pygame.RESIZABLE, display=0)

    @property
    def surface(self) -> pygame.Surface:
        """The surface to paint on. Don't keep it, because a resize can replace it."""
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def reset(self) -> None:
        """Do nothing, because pygame replaces this window's surface by itself."""

    @property
    def refresh_rate(self) -> int:
        """The display's refresh rate in hertz, or 0 if it is unknown."""
        # The game runs on pygame or on pygame-ce (Community Edition). Only the second has this.
        if hasattr(pygame.display, "get_current_refresh_rate"):
            return pygame.display.get_current_refresh_rate()
        return 0

    def set_fullscreen(self, *, fullscreen: bool) -> None:
        """Enter full screen, or go back to a window of the earlier size."""
        if fullscreen:
            self.windowed_size = self.surface.get_size()
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            return
        # `set_mode` is called twice because of X11. There, the first call leaves full screen, but
        # ignores the size and prints a warning. The second call sets the size.
        with warnings.catch_warnings(action="ignore"):
            pygame.display.set_mode(self.windowed_size)
        pygame.display.set_mode(self.windowed_size, pygame.RESIZABLE)

    def confine_mouse(self, *, inside: bool) -> None:
        """Keep the mouse pointer inside the window, or let it leave again."""
        pygame.event.set_grab(inside)

    def show(self, changed_areas: list[pygame.Rect]) -> None:
        """Copy these areas of the surface to the display."""
        pygame.display.update(changed_areas)


class HiDpiWindow:
    """A `pygame.Window`, which only pygame-ce has, for displays with several pixels per point.

    On such a display (Apple calls it Retina), the usual window is drawn small and then stretched,
    which blurs it. Here the GPU keeps a copy of the surface, called a *texture*, and is sent only
    the areas that change.
    """

    def __init__(self, size: Size, *, fullscreen: bool) -> None:
        from pygame._sdl2.video import Renderer  # experimental, so pyproject.toml limits pygame-ce

        self.window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self.window.set_icon(_make_icon())
        # On Wayland this makes the window anew, so it must come before full screen.
        self.renderer = Renderer(self.window)
        if fullscreen:
            self.set_fullscreen(fullscreen=True)
        self.reset()

    def reset(self) -> None:
        """Make a new surface and texture, because the size has changed or the texture is lost."""
        from pygame._sdl2.video import Texture

        self.renderer.set_viewport(None)  # the whole window
        size = self.renderer.get_viewport().size  # in pixels
        self.surface = pygame.Surface(size, depth=32)
        self.texture = Texture(self.renderer, size, streaming=True)

    @property
    def pixels_per_point(self) -> float:
        """The number by which to multiply a mouse position to get pixels."""
        return self.surface.get_width() / self.window.size[0]

    @property
    def refresh_rate(self) -> int:
        """The highest rate of any display, in hertz. pygame can't say which shows the window."""
        return max(pygame.display.get_desktop_refresh_rates(), default=0)

    def set_fullscreen(self, *, fullscreen: bool) -> None:
        """Enter full screen, or go back to a window of the earlier size."""
        if fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def confine_mouse(self, *, inside: bool) -> None:
        """Keep the mouse pointer inside the window, or let it leave again."""
        self.window.grab_mouse = inside

    def show(self, changed_areas: list[pygame.Rect]) -> None:
        """Copy these areas of the surface to the texture, and show the whole texture."""
        for area in changed_areas:
            # Given a Rect and not a tuple, pygame-ce sometimes puts the pixels at (0, 0).
            self.texture.update(self.surface.subsurface(area), tuple(area))
        self.texture.draw()
        self.renderer.present()


def open_backend(*, fullscreen: bool) -> DisplayWindow | HiDpiWindow:
    """Open the kind of window that suits this computer. Raise `pygame.error` if that fails."""
    displays = pygame.display.get_desktop_sizes()  # there are none while the monitor is off
    size = initial_size(displays[0]) if displays else (WIDTH, HEIGHT)
    if pygame.display.get_driver() in HIGH_DPI_DRIVERS and hasattr(pygame, "Window"):
        return HiDpiWindow(size, fullscreen=fullscreen)
    return DisplayWindow(size, fullscreen=fullscreen)


def _make_icon() -> pygame.Surface:
    """Return the window's icon. Each rectangle in it is (left, top, width, height), in pixels."""
    icon = pygame.Surface((32, 32))
    icon.fill("white", (3, 4, 4, 14))  # the left paddle
    icon.fill("white", (25, 14, 4, 14))  # the right paddle
    icon.fill("white", (14, 13, 4, 4))  # the ball
    return icon
