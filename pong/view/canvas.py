"""Provides the canvas on which every screen draws its rectangles and its text.

Positions and sizes are in court units. A colour is a string such as "#ff8800".

A canvas paints no pixels. It converts units to pixels, and adds a *sprite* to a list: a note of
what goes where. Later sprites cover earlier ones. The window then compares the list with the
previous frame's, and paints only what has changed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, WIDTH
from pong.view import body_text, letters, pictures
from pong.view.theme import Theme

LINE_HEIGHT = 1.3  # times the size of the text
OPAQUE = 255  # an opacity (or alpha) of 0 is invisible
# Floats are not exact. Where two rectangles touch, one edge may come out as 10.4999999 pixels and
# the other as 10.5000001. Adding this before rounding puts both on one pixel, and leaves no gap.
ROUNDING_NUDGE = 1e-6

# In court units:
DASH_LENGTH = 12
DASH_GAP = 8  # roughly; it is adjusted so that the dashes fill the line
DASH_THICKNESS = 2
GRAPH_THICKNESS = 2
MAX_SIZE = 2 * WIDTH  # a rule can make a shape so large that its picture would not fit in memory

PixelRect = tuple[int, int, int, int]  # left, top, width and height, in the window's pixels


class RectBatch(NamedTuple):
    """Many small rectangles of one colour. One sprite for all is much faster than one for each."""

    colour: str
    rects: tuple[PixelRect, ...]


SpriteContent = str | RectBatch | pygame.Surface  # a string is a colour to fill the area with

# A sprite is (area, content, source_x, source_y). The last two matter only for a picture: they
# say which of its pixels goes at the top left of the area. It is a plain tuple because many are
# made in every frame, and a NamedTuple takes several times longer to make.
Sprite = tuple[PixelRect, SpriteContent, int, int]


class Canvas:
    """A list of sprites, and methods that add to it.

    The court fills `court_area`, which is an area of the window. Nothing is drawn outside that
    area.
    """

    def __init__(self, sprites: list[Sprite], theme: Theme, court_area: PixelRect) -> None:
        self.sprites = sprites
        self.theme = theme
        self.court_area = court_area
        self.clip_rect = pygame.Rect(court_area)  # the same area, for cutting off what is outside
        left, top, width, height = court_area
        self.scale = width / WIDTH  # pixels per court unit
        self.origin_x = left + width / 2  # the pixel at which the court's (0, 0) is
        self.origin_y = top + height / 2

    def inset(self, x: float, y: float, width: float) -> "Canvas":
        """Return a canvas that draws a whole court, scaled down to `width`, centred on (x, y)."""
        area = Rect(x, y, width, width * HEIGHT / WIDTH)
        return Canvas(self.sprites, self.theme, self._round_edges(area))

    def shifted(self, dx: float, dy: float) -> "Canvas":
        """Return a canvas that draws everything `dx` further right and `dy` further down."""
        canvas = Canvas(self.sprites, self.theme, self.court_area)
        canvas.origin_x += round(dx * self.scale)
        canvas.origin_y += round(dy * self.scale)
        return canvas

    def to_pixels(self, length: float) -> int:
        """Convert a length to pixels. The result is at least 1, so that nothing disappears."""
        return max(1, round(length * self.scale))

    # ---- Shapes ----

    def draw_rect(self, rect: Rect, colour: str, glow: float = 0, radius: float = 0) -> None:
        """Draw a rectangle that stays still. Two that touch never get a gap between them.

        `glow` is the width of a soft halo around it, and `radius` rounds its corners.
        """
        self._add_shape(self._round_edges(rect), colour, OPAQUE, glow, radius)

    def draw_fixed_size_rect(
        self, rect: Rect, colour: str, glow: float = 0, radius: float = 0, opacity: int = OPAQUE
    ) -> None:
        """Draw a rectangle that moves or is thin. Its size in pixels is the same wherever it is.

        With `draw_rect`, rounding would make it a pixel wider in some places than in others.
        """
        self._add_shape(self._round_size(rect), colour, opacity, glow, radius)

    def draw_squares(self, squares: Sequence[tuple[float, float, float]], colour: str) -> None:
        """Draw many moving squares, each given as (x, y, size), as one sprite.

        They should be near each other, because the whole area around them is repainted.
        """
        scale, origin_x, origin_y = self.scale, self.origin_x, self.origin_y  # locals are faster
        rects = []
        for x, y, size in squares:
            width = int(size * scale) + 1  # in pixels, and never 0
            left = int(origin_x + x * scale - width / 2)
            top = int(origin_y + y * scale - width / 2)
            rects.append((left, top, width, width))
        if rects:
            bounds = pygame.Rect(rects[0]).unionall(rects)
            area = (bounds.left, bounds.top, bounds.width, bounds.height)
            self._add_sprite(area, RectBatch(colour, tuple(rects)))

    def draw_outline(self, rect: Rect, colour: str, thickness: float, radius: float = 0) -> None:
        """Draw the outline of a moving rectangle. `radius` rounds its corners."""
        area = self._round_size(rect)
        _, _, width, height = area
        picture = pictures.outline(
            width, height, colour, self.to_pixels(thickness), round(radius * self.scale)
        )
        self._add_sprite(area, picture)

    def draw_striped_rect(self, rect: Rect, colour: str, spacing: float) -> None:
        """Draw a moving rectangle with a diagonal stripe every `spacing` units."""
        area = self._round_size(rect)
        _, _, width, height = area
        picture = pictures.stripes(width, height, colour, self.theme.court, self.to_pixels(spacing))
        self._add_sprite(area, picture)

    def draw_blocks(self, rows: str, rect: Rect, colour: str) -> None:
        """Draw a picture that is given as rows of # and ., as large as it can be inside `rect`."""
        left, top, max_width, max_height = self._round_size(rect)
        picture = letters.render_picture(rows, max_width, max_height, colour)
        width, height = picture.get_size()
        area = (left + (max_width - width) // 2, top + (max_height - height) // 2, width, height)
        self._add_sprite(area, picture)

    def draw_panel(self, rect: Rect, colour: str | None = None, border: float = 1.4) -> None:
        """Draw the background of a menu or a message, with a `border` units thick in `colour`."""
        area = self._round_edges(rect)
        left, top, width, height = area
        margin = self.to_pixels(border)
        inside = (left + margin, top + margin, width - 2 * margin, height - 2 * margin)
        self._add_sprite(area, colour or self.theme.faint)
        self._add_sprite(inside, self.theme.panel)

    def draw_dashed_line(self, x: float, y: float, width: float) -> None:
        """Draw a horizontal dashed line, centred on (x, y)."""
        count = round((width + DASH_GAP) / (DASH_LENGTH + DASH_GAP))
        spacing = (width - DASH_LENGTH) / (count - 1)
        for index in range(count):
            dash_x = x + (index - (count - 1) / 2) * spacing
            self.draw_fixed_size_rect(
                Rect(dash_x, y, DASH_LENGTH, DASH_THICKNESS), self.theme.faint
            )

    def draw_graph(self, rect: Rect, values: list[float], colour: str) -> None:
        """Draw a line graph from left to right. A value of 0 is at the top, and 1 at the bottom."""
        area = self._round_edges(rect)
        _, _, width, height = area
        thickness = self.to_pixels(GRAPH_THICKNESS)
        # Keep half of the line's thickness free at the top and the bottom, so it is not cut off.
        ys = tuple(round(thickness / 2 + value * (height - thickness - 1)) for value in values)
        self._add_sprite(area, pictures.line_graph(ys, width, height, thickness, colour))

    def erase(self, rect: Rect, colour: str | None = None) -> None:
        """Cover an area with the empty court, or with an empty background of another colour."""
        self.draw_rect(rect, colour or self.theme.court)
        filled_area, _, _, _ = self.sprites[-1]
        self.draw_scan_lines(filled_area)

    def draw_scan_lines(self, area: PixelRect) -> None:
        """Draw the dark lines of an old television over an area, if the theme has them."""
        if self.theme.scan_lines:
            # There is one picture of lines, as large as the court. Each area shows its own part
            # of that picture, so the lines in neighbouring areas always match up.
            court_left, court_top, width, height = self.court_area
            picture = pictures.scan_lines(width, height, self.theme.scan_lines)
            left, top, _, _ = area
            self.sprites.append((area, picture, left - court_left, top - court_top))

    # ---- Text ----

    def draw_text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str | None = None,
        align: float = 0.5,
        width: float = WIDTH,
        *,
        block_letters: bool = False,
    ) -> None:
        """Draw one line of text, with its middle at height `y`. It shrinks to fit in `width`.

        With `align=0` the text starts at `x`, with 0.5 it is centred there, and with 1 it ends
        there. With `block_letters` it is drawn in the game's own capitals, which are made of
        squares (see letters.py). If one of its characters has no block letter, all of it is drawn
        in the ordinary font.
        """
        colour = colour or self.theme.text
        size_in_pixels = self.to_pixels(size)
        max_width = self.to_pixels(width)
        picture = None
        if block_letters:
            picture = letters.render_line(text, size_in_pixels, colour, max_width)
        if picture is None:
            picture = body_text.render_line(text, size_in_pixels, colour, max_width)

        picture_width, picture_height = picture.get_size()
        left = round(self.origin_x + x * self.scale - picture_width * align)
        top = int(self.origin_y + y * self.scale - picture_height / 2 + 0.5)  # a half rounds up
        self._add_sprite((left, top, picture_width, picture_height), picture)

    def wrap_text(self, text: str, size: float, width: float) -> tuple[str, ...]:
        """Split text into lines that fit in `width`, without drawing them."""
        return body_text.wrap(text, self.to_pixels(size), self.to_pixels(width))

    def draw_paragraph(
        self, text: str, x: float, y: float, size: float, width: float, colour: str | None = None
    ) -> None:
        """Draw text on as many lines as it needs to fit in `width`, centred on (x, y)."""
        self.draw_lines(self.wrap_text(text, size, width), x, y, size, width, colour)

    def draw_lines(
        self,
        lines: Sequence[str],
        x: float,
        y: float,
        size: float,
        width: float,
        colour: str | None = None,
    ) -> None:
        """Draw lines of text below each other, centred on (x, y)."""
        for index, line in enumerate(lines):
            y_offset = (index - (len(lines) - 1) / 2) * size * LINE_HEIGHT
            self.draw_text(line, x, y + y_offset, size, colour, width=width)

    # ---- From court units to sprites ----

    def _round_size(self, rect: Rect) -> PixelRect:
        """Convert a rectangle to pixels by rounding its size first, and then its position."""
        width = self.to_pixels(min(rect.width, MAX_SIZE))
        height = self.to_pixels(min(rect.height, MAX_SIZE))
        left = round(self.origin_x + rect.x * self.scale - width / 2)
        top = round(self.origin_y + rect.y * self.scale - height / 2)
        return left, top, width, height

    def _round_edges(self, rect: Rect) -> PixelRect:
        """Convert a rectangle to pixels by rounding each of its four edges."""
        x = self.origin_x + rect.x * self.scale
        y = self.origin_y + rect.y * self.scale
        half_width = rect.width * self.scale / 2
        half_height = rect.height * self.scale / 2
        left = round(x - half_width + ROUNDING_NUDGE)
        top = round(y - half_height + ROUNDING_NUDGE)
        right = round(x + half_width + ROUNDING_NUDGE)
        bottom = round(y + half_height + ROUNDING_NUDGE)
        return left, top, max(1, right - left), max(1, bottom - top)

    def _add_shape(
        self, area: PixelRect, colour: str, opacity: int, glow: float, radius: float
    ) -> None:
        """Add a filled rectangle. `area` is in pixels, but `glow` and `radius` are in units."""
        if opacity == OPAQUE and not glow and not radius:
            self._add_sprite(area, colour)  # a plain fill is faster than a picture
            return
        left, top, width, height = area
        halo = round(glow * self.scale)  # pixels
        picture = pictures.rectangle(
            width, height, colour, opacity, round(radius * self.scale), halo
        )
        self._add_sprite((left - halo, top - halo, width + 2 * halo, height + 2 * halo), picture)

    def _add_sprite(self, area: PixelRect, content: SpriteContent) -> None:
        """Add a sprite for the part of `area` that is inside the court, if there is any."""
        left, top, width, height = self.clip_rect.clip(area)
        if width > 0 and height > 0:
            uncut_left, uncut_top, _, _ = area
            source_x = left - uncut_left  # how much was cut off at the left
            source_y = top - uncut_top
            self.sprites.append(((left, top, width, height), content, source_x, source_y))
