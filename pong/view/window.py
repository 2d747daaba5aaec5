"""The window. It repaints only what changed since the last frame, which is usually very little."""

import os
from itertools import compress, count
from operator import ne

import pygame

from pong.game.objects import HEIGHT, WIDTH
from pong.support.files import PongError
from pong.view.backends import open_backend
from pong.view.canvas import Canvas, Place, Scatter, Sprite
from pong.view.theme import Theme

INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")  # what SDL falls back on with no display
MAX_PATCHES = 80  # past this, one large repaint is quicker than many small ones
LEAST_RATE = 60


class Window:
    def __init__(self, *, fullscreen: bool) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs it
        if "XDG_RUNTIME_DIR" not in os.environ:  # or Wayland's library prints an error of its own
            os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in INVISIBLE_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error("none was found")
            if driver == "x11":  # through OpenGL, every small patch would cost a whole frame
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            self.backend = open_backend(fullscreen=fullscreen)
        except pygame.error as error:
            raise PongError(f"Knob Pong needs a display to open its window on: {error}.") from error
        pygame.font.init()
        self.fullscreen = fullscreen
        self.invalidate()

    @property
    def refresh_rate(self) -> int:
        return max(LEAST_RATE, self.backend.refresh_rate)

    @property
    def frame(self) -> Place:
        """The largest part of the window that has the court's proportions."""
        width, height = self.backend.surface.get_size()
        scale = min(width / WIDTH, height / HEIGHT)
        across, down = max(1, round(WIDTH * scale)), max(1, round(HEIGHT * scale))
        return (width - across) // 2, (height - down) // 2, across, down

    def to_court(self, pointer: tuple[float, float]) -> tuple[float, float]:
        left, top, across, down = self.frame
        x, y = (self.backend.density * each for each in pointer)
        return ((x - left) / across - 0.5) * WIDTH, ((y - top) / down - 0.5) * HEIGHT

    def set_fullscreen(self, *, fullscreen: bool) -> None:
        if fullscreen != self.fullscreen:
            self.fullscreen = fullscreen
            self.backend.set_fullscreen(fullscreen=fullscreen)
            self.invalidate()

    def invalidate(self) -> None:
        self.painted: list[Sprite] = []

    def canvas(self, theme: Theme) -> Canvas:
        surround: Sprite = ((0, 0, *self.backend.surface.get_size()), theme.surround, 0, 0)
        return Canvas([surround], theme, self.frame)

    def show(self, canvas: Canvas) -> None:
        sprites = canvas.sprites
        if sprites == self.painted:
            return
        # The scenery comes first, and is mostly as it was.
        same = next(compress(count(), map(ne, sprites, self.painted)), 0)
        changed = set(sprites[same:]) ^ set(self.painted[same:])
        patches = [pygame.Rect(sprite[0]) for sprite in changed]
        self.painted = sprites
        if not patches:
            return
        patches = _merged(patches)
        surface, places = self.backend.surface, [sprite[0] for sprite in sprites]
        for patch in patches:
            surface.set_clip(patch)
            for index in patch.collidelistall(places):
                place, source, left, top = sprites[index]
                if isinstance(source, str):
                    surface.fill(source, place)
                elif isinstance(source, Scatter):
                    surface.set_clip(patch.clip(place))
                    colour = pygame.Color(source.colour)
                    for each in source.places:
                        surface.fill(colour, each)
                    surface.set_clip(patch)
                else:
                    surface.blit(source, place, (left, top, place[2], place[3]))
        surface.set_clip(None)
        self.backend.show(patches)


def _merged(patches: list[pygame.Rect]) -> list[pygame.Rect]:
    """Join the patches that overlap, so that no pixel is painted over and over."""
    merged: list[pygame.Rect] = []
    for patch in patches:
        while (index := patch.collidelist(merged)) >= 0:
            patch = patch.union(merged.pop(index))
        merged.append(patch)
    return merged if len(merged) <= MAX_PATCHES else [merged[0].unionall(merged)]
