"""Shows each frame in the game's window, and repaints only what has changed.

A frame arrives as a list of sprites. A sprite that is in only one of the last two frames has
appeared, moved or gone, so its area is *dirty* and must be repainted. In a rally, that is a few
small rectangles around the ball and the paddles, which is far less work than the whole window.

The court is scaled to fit the window.
"""

import logging
import os
from functools import lru_cache
from itertools import compress, count
from operator import ne

import pygame

from pong.game.objects import HEIGHT, WIDTH
from pong.support.files import PongError
from pong.view.backends import open_backend
from pong.view.canvas import Canvas, PixelRect, RectBatch, Sprite
from pong.view.theme import Theme

# If SDL finds no display, it picks one of these video drivers, which show nothing.
INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
MAX_DIRTY_RECTS = 80  # with more, one large repaint is faster than many small ones
MIN_REFRESH_RATE = 60  # hertz

log = logging.getLogger(__name__)


class Window:
    """The game's window. Creating it raises `PongError` if there is no display.

    For each frame, get an empty canvas from `new_canvas`, draw on it, and pass it to `show`.
    """

    def __init__(self, *, fullscreen: bool) -> None:
        try:
            _init_display()
            self.backend = open_backend(fullscreen=fullscreen)
        except pygame.error as error:
            raise PongError(f"Knob Pong needs a display to open its window on: {error}.") from error
        sdl_version = ".".join(map(str, pygame.get_sdl_version()))
        name = "pygame-ce" if hasattr(pygame, "IS_CE") else "pygame"
        log.info("%s %s, SDL %s.", name, pygame.version.ver, sdl_version)
        log.info("Video driver: %s, at %d Hz.", pygame.display.get_driver(), self.refresh_rate)
        pygame.font.init()
        self.fullscreen = fullscreen
        self.previous_sprites: list[Sprite] = []  # what the window shows now

    @property
    def refresh_rate(self) -> int:
        """The display's refresh rate in hertz, but never less than `MIN_REFRESH_RATE`."""
        try:
            return max(MIN_REFRESH_RATE, self.backend.refresh_rate)
        except pygame.error:  # the only display has been switched off
            return MIN_REFRESH_RATE

    @property
    def court_area(self) -> PixelRect:
        """The area where the court goes: the largest one of the right shape, in the middle."""
        court_area, _ = _lay_out(*self.backend.surface.get_size())
        return court_area

    def to_court(self, mouse_position: tuple[float, float]) -> tuple[float, float]:
        """Convert a mouse position to the court's coordinates, where (0, 0) is the centre."""
        left, top, width, height = self.court_area
        # Some systems give mouse positions in points, each of which can be several pixels.
        mouse_x, mouse_y = mouse_position
        x = self.backend.pixels_per_point * mouse_x
        y = self.backend.pixels_per_point * mouse_y
        return ((x - left) / width - 0.5) * WIDTH, ((y - top) / height - 0.5) * HEIGHT

    def set_fullscreen(self, *, fullscreen: bool) -> None:
        """Enter or leave full screen. Do nothing if the window is that way already."""
        if fullscreen != self.fullscreen:
            self.fullscreen = fullscreen
            self.backend.set_fullscreen(fullscreen=fullscreen)
            self.invalidate()

    def invalidate(self) -> None:
        """Make the next frame repaint everything. A resize, for example, can wipe the window."""
        self.backend.reset()
        self.previous_sprites = []

    def new_canvas(self, theme: Theme) -> Canvas:
        """Return a canvas for a new frame, with only the margins around the court drawn."""
        court_area, margins = _lay_out(*self.backend.surface.get_size())
        return Canvas([(margin, theme.surround, 0, 0) for margin in margins], theme, court_area)

    def show(self, canvas: Canvas) -> None:
        """Repaint the areas in which this canvas differs from the previous one."""
        sprites = canvas.sprites
        if sprites == self.previous_sprites:
            return
        dirty_rects = _find_dirty_rects(sprites, self.previous_sprites)
        self.previous_sprites = sprites
        if dirty_rects:
            _repaint(self.backend.surface, sprites, dirty_rects)
            self.backend.show(dirty_rects)


def _init_display() -> None:
    """Start pygame's display module. Raise `pygame.error` if there is no display."""
    # Without this, Windows stretches and blurs the window on a high-resolution display.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Without this, Windows hides the list of words from an input method, such as a Chinese one.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    if "XDG_RUNTIME_DIR" not in os.environ:
        # Wayland, a Linux desktop system, prints a confusing error if SDL tries it while that
        # variable is missing. Give it an address that leads nowhere, so that it fails silently.
        os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
    pygame.display.init()
    driver = pygame.display.get_driver()
    was_requested = driver == os.environ.get("SDL_VIDEODRIVER")  # as it is in the tests
    if driver in INVISIBLE_DRIVERS and not was_requested:
        raise pygame.error("none was found")
    if driver == "x11":
        # Turn off OpenGL, with which every small update would cost as much as a whole frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


@lru_cache(maxsize=1)
def _lay_out(window_width: int, window_height: int) -> tuple[PixelRect, list[PixelRect]]:
    """Return the area of the court, and those of any margins around it."""
    scale = min(window_width / WIDTH, window_height / HEIGHT)
    width = max(1, round(WIDTH * scale))
    height = max(1, round(HEIGHT * scale))
    left = (window_width - width) // 2
    top = (window_height - height) // 2
    margins = []
    if width < window_width:
        margins.append((0, 0, left, window_height))
        margins.append((left + width, 0, window_width - left - width, window_height))
    if height < window_height:
        margins.append((0, 0, window_width, top))
        margins.append((0, top + height, window_width, window_height - top - height))
    return (left, top, width, height), margins


def _find_dirty_rects(new: list[Sprite], old: list[Sprite]) -> list[pygame.Rect]:
    """Return rectangles that cover every sprite that is in only one of the two lists."""
    # Both lists usually begin with the same background, which can be hundreds of sprites. Skip
    # it by finding the first index at which they differ. These built-in functions do that much
    # faster than a `for` loop.
    differs = map(ne, new, old)  # True or False for each index
    start = next(compress(count(), differs), 0)  # the index of the first True, or else 0
    new_set, old_set = set(new[start:]), set(old[start:])
    # A set hides twins, but two glowing balls in one place are brighter than one.
    has_twins = start + len(new_set) < len(new) or start + len(old_set) < len(old)
    changed = new_set | old_set if has_twins else new_set ^ old_set
    return _merge_overlapping([pygame.Rect(area) for area, _, _, _ in changed])


def _merge_overlapping(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Join the rectangles that overlap, so that no pixel is repainted twice."""
    merged: list[pygame.Rect] = []
    for rect in rects:
        # A rectangle grows when it is joined to another, and may then overlap a third.
        while (index := rect.collidelist(merged)) != -1:
            rect = rect.union(merged.pop(index))
        merged.append(rect)
    if len(merged) > MAX_DIRTY_RECTS:
        return [merged[0].unionall(merged)]
    return merged


def _repaint(
    surface: pygame.Surface, sprites: list[Sprite], dirty_rects: list[pygame.Rect]
) -> None:
    """In each dirty rectangle, paint every sprite that touches it, from the back to the front."""
    areas = [area for area, _, _, _ in sprites]
    for dirty_rect in dirty_rects:
        surface.set_clip(dirty_rect)  # pygame now changes no pixel outside it
        for index in dirty_rect.collidelistall(areas):
            area, content, source_x, source_y = sprites[index]
            if isinstance(content, str):  # a colour
                surface.fill(content, area)
            elif isinstance(content, RectBatch):  # many small rectangles of one colour
                surface.set_clip(dirty_rect.clip(area))  # some of them may be outside the court
                colour = pygame.Color(content.colour)
                for rect in content.rects:
                    surface.fill(colour, rect)
                surface.set_clip(dirty_rect)
            else:  # a picture, of which the part that starts at (source_x, source_y) is shown
                _, _, width, height = area
                surface.blit(content, area, (source_x, source_y, width, height))
    surface.set_clip(None)
