"""Drawing in court units. A canvas only lists sprites; the window paints those that changed."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, WIDTH
from pong.view import body_text, letters, pictures
from pong.view.theme import Theme

Place = tuple[int, int, int, int]


class Scatter(NamedTuple):
    """Many small rectangles as one sprite, which costs far less than a sprite for each."""

    colour: str
    places: tuple[Place, ...]


# Where it goes, what goes there, and for a picture, which of its points goes at the top left.
Sprite = tuple[Place, str | Scatter | pygame.Surface, int, int]

LINE_HEIGHT = 1.3  # times the size of the text


class Canvas:
    def __init__(self, sprites: list[Sprite], theme: Theme, frame: Place) -> None:
        """The court fills `frame`, and nothing is drawn outside it."""
        self.sprites = sprites
        self.theme = theme
        self.frame = frame
        self.clip = pygame.Rect(frame)
        self.scale = frame[2] / WIDTH  # pixels for each unit
        self.origin_x, self.origin_y = frame[0] + frame[2] / 2, frame[1] + frame[3] / 2

    def inset(self, x: float, y: float, width: float) -> "Canvas":
        """A whole court in small."""
        return Canvas(
            self.sprites, self.theme, self._edges(Rect(x, y, width, width * HEIGHT / WIDTH))
        )

    def shifted(self, x: float, y: float) -> "Canvas":
        moved = Canvas(self.sprites, self.theme, self.frame)
        moved.origin_x += round(x * self.scale)
        moved.origin_y += round(y * self.scale)
        return moved

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def fill(self, rect: Rect, colour: str, glow: float = 0, radius: float = 0) -> None:
        """For things that stay put: rectangles that touch in units also touch in pixels."""
        self._shape(self._edges(rect), colour, 255, glow, radius)

    def draw_moving_rect(
        self, rect: Rect, colour: str, glow: float = 0, radius: float = 0, alpha: int = 255
    ) -> None:
        """For things that move, or are thin: the size in pixels is the same wherever it is."""
        self._shape(self._place(rect), colour, alpha, glow, radius)

    def squares(self, squares: Sequence[tuple[float, float, float]], colour: str) -> None:
        """Movers that are near each other, each an x, a y and a size."""
        scale, left, top = self.scale, self.origin_x, self.origin_y
        places = []
        for x, y, size in squares:
            side = int(size * scale) + 1
            places.append(
                (int(left + x * scale - side / 2), int(top + y * scale - side / 2), side, side)
            )
        if places:
            around = pygame.Rect(places[0]).unionall(places)
            self._put((around.x, around.y, around.w, around.h), Scatter(colour, tuple(places)))

    def hollow(self, rect: Rect, colour: str, pen: float, radius: float = 0) -> None:
        """A mover's outline."""
        place, corner = self._place(rect), round(radius * self.scale)
        self._put(place, pictures.outline(*place[2:], colour, self.pixels(pen), corner))

    def striped(self, rect: Rect, colour: str, pitch: float) -> None:
        """A mover in slanting stripes."""
        place = self._place(rect)
        self._put(place, pictures.stripes(*place[2:], colour, self.theme.court, self.pixels(pitch)))

    def panel(self, rect: Rect, colour: str | None = None, border: float = 1.4) -> None:
        left, top, width, height = edges = self._edges(rect)
        pen = self.pixels(border)
        self._put(edges, colour or self.theme.faint)
        self._put((left + pen, top + pen, width - 2 * pen, height - 2 * pen), self.theme.panel)

    def rule(self, x: float, y: float, width: float) -> None:
        """A dashed line, like a net on its side."""
        count = round((width + 8) / 20)
        pitch = (width - 12) / (count - 1)
        for n in range(count):
            self.draw_moving_rect(
                Rect(x + (n - (count - 1) / 2) * pitch, y, 12, 2), self.theme.faint
            )

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: str | None = None,
        align: float = 0.5,  # 0 starts at x, and 1 ends there
        width: float = WIDTH,
        *,
        block: bool = False,  # in the game's own letters, if it has them all
    ) -> None:
        details = (words, self.pixels(size), colour or self.theme.text, self.pixels(width))
        picture = (letters.line(*details) if block else None) or body_text.line(*details)
        across, down = picture.get_size()
        left = round(self.origin_x + x * self.scale - across * align)
        self._put(
            (left, int(self.origin_y + y * self.scale - down / 2 + 0.5), across, down), picture
        )

    def wrap(self, words: str, size: float, width: float) -> tuple[str, ...]:
        return body_text.wrap(words, self.pixels(size), self.pixels(width))

    def paragraph(
        self, words: str, x: float, y: float, size: float, width: float, colour: str | None = None
    ) -> None:
        """Centred on (x, y)."""
        self.lines(self.wrap(words, size, width), x, y, size, width, colour)

    def lines(
        self,
        lines: Sequence[str],
        x: float,
        y: float,
        size: float,
        width: float,
        colour: str | None = None,
    ) -> None:
        for n, line in enumerate(lines):
            down = (n - (len(lines) - 1) / 2) * size * LINE_HEIGHT
            self.text(line, x, y + down, size, colour, width=width)

    def trace(self, rect: Rect, values: list[float], colour: str) -> None:
        """A line from left to right, through values from 0 (the top) to 1."""
        _, _, width, height = edges = self._edges(rect)
        pen = self.pixels(2)
        points = tuple(round(pen / 2 + value * (height - pen - 1)) for value in values)
        self._put(edges, pictures.trace(points, width, height, pen, colour))

    def erase(self, rect: Rect, colour: str | None = None) -> None:
        """Back to the bare court, or to a bare page of another colour."""
        self.fill(rect, colour or self.theme.court)
        self.scan_lines(self.sprites[-1][0])

    def scan_lines(self, over: Place) -> None:
        if self.theme.scan_lines:
            lines = pictures.scan_lines(*self.frame[2:], self.theme.scan_lines)
            self.sprites.append((over, lines, over[0] - self.frame[0], over[1] - self.frame[1]))

    def _place(self, rect: Rect) -> Place:
        width, height = self.pixels(rect.width), self.pixels(rect.height)
        left = round(self.origin_x + rect.x * self.scale - width / 2)
        top = round(self.origin_y + rect.y * self.scale - height / 2)
        return left, top, width, height

    def _edges(self, rect: Rect) -> Place:
        x, y = self.origin_x + rect.x * self.scale, self.origin_y + rect.y * self.scale
        across, down = rect.width * self.scale / 2, rect.height * self.scale / 2
        # The nudge keeps two edges that fall on the same half pixel from rounding apart.
        left, top = round(x - across + 1e-6), round(y - down + 1e-6)
        right, bottom = round(x + across + 1e-6), round(y + down + 1e-6)
        return left, top, max(1, right - left), max(1, bottom - top)

    def _shape(self, place: Place, colour: str, alpha: int, glow: float, radius: float) -> None:
        if alpha == 255 and not glow and not radius:
            self._put(place, colour)
            return
        left, top, width, height = place
        halo = round(glow * self.scale)
        picture = pictures.shape(width, height, colour, alpha, round(radius * self.scale), halo)
        self._put((left - halo, top - halo, width + 2 * halo, height + 2 * halo), picture)

    def _put(self, place: Place, source: str | Scatter | pygame.Surface) -> None:
        left, top, width, height = self.clip.clip(place)
        if width > 0 and height > 0:
            self.sprites.append(
                ((left, top, width, height), source, left - place[0], top - place[1])
            )
