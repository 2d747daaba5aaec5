"""Keys and short hints, drawn on the court."""

from typing import TYPE_CHECKING

from pong.game.collision import Box
from pong.game.objects import LEFT, toward
from pong.view.canvas import Canvas

if TYPE_CHECKING:
    from pong.app import App


def draw_hint(canvas: Canvas, words: str, y: float, size: float = 15, colour: str = "") -> None:
    """Across the middle, with the net cleared away behind it."""
    canvas.erase(Box(0, y, 30, size * 2.4))
    canvas.text(words, 0, y, size, colour or canvas.theme.faint, width=640)


def draw_paddle_keys(canvas: Canvas, app: "App", side: int, y: float) -> None:
    keys = app.options.now.keys
    up, down = (keys.left_up, keys.left_down) if side == LEFT else (keys.right_up, keys.right_down)
    x = toward(side) * 128
    _draw_key(canvas, app.label(up), "up", x, y - 24)
    _draw_key(canvas, app.label(down), "down", x, y + 24)


def draw_floor_keys(canvas: Canvas, app: "App", y: float) -> None:
    keys = app.options.now.keys
    _draw_key(canvas, app.label(keys.floor_left), "", -52, y)
    _draw_key(canvas, app.label(keys.floor_right), "", 52, y)


def _draw_key(canvas: Canvas, label: str, meaning: str, x: float, y: float) -> None:
    width = 40 if len(label) <= 2 else 88
    x -= 26 * bool(meaning)
    canvas.panel(Box(x, y, width, 40))
    canvas.text(label, x, y, 20 if len(label) <= 2 else 16, width=width - 8)
    canvas.text(meaning, x + width / 2 + 10, y, 16, canvas.theme.faint, align=0)
