"""Short hints on what to press or turn.

On the court, a hint names a side's knob, else its gamepad, else its mouse, else its keys. Menus
name the keys, and any button that has been pressed. An exhibit names only what visitors have.
"""

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, LEFT, PARTNER, RIGHT, Net
from pong.input.events import KEYS, KNOB, DeviceKind
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court import MARKING

SIDES = ("Left", "Right", "Left partner", "Right partner")  # by seat


def device(context: Context, side: int | None = None) -> DeviceKind:
    """This side's; or with no side, anybody's."""
    return context.controls.kind_for(*((LEFT, RIGHT) if side is None else (side,)))


def only_knobs(context: Context) -> bool:
    """Our sketch cannot tell whether a button is wired until it is pressed."""
    return device(context) is KNOB and KNOB not in context.controls.devices_with_buttons


def has_keys(context: Context) -> bool:
    return not context.exhibit or device(context).is_keyboard_or_mouse


def has_a_device(context: Context, seat: int) -> bool:
    on_keys = has_keys(context) and all(context.options.current.keys.for_seat(seat))
    return on_keys or context.controls.kind_for(*context.controls.reach[seat]) is not KEYS


def to_choose(context: Context, *, guarded: bool = False) -> str:
    """What chooses a row of a menu. For a `guarded` row, a button must be held."""
    buttons = [
        ("hold " if guarded else "") + kind.button for kind in context.controls.devices_with_buttons
    ]
    return " or ".join([KEYS.button, *buttons] if has_keys(context) else buttons) or (
        device(context).button
    )


def to_open_menu(context: Context) -> str:
    """Empty if a visitor has no way to."""
    if device(context) is KEYS or only_knobs(context):
        return context.key("pause") if has_keys(context) else ""
    return device(context).menu


def how_to(context: Context, goal: str) -> str:
    """For the one thing that the court is waiting for, such as to serve."""
    if only_knobs(context):
        return f"Turn a knob to and fro to {goal}"
    kind = device(context)
    return f"{context.key('serve') if kind is KEYS else kind.button}: {goal}"


def for_paddle(context: Context, side: int) -> str:
    """What moves this side's paddle, as the start of a sentence."""
    up, down = _paddle_keys(context, side)
    return device(context, side).move or f"Press {up} or {down}"


def clear_net(canvas: Canvas, net: Net | None, top: float, bottom: float) -> None:
    """To make room for words. Only whole dashes go."""
    if net and (dashes := [d for d in net.dashes() if d.bottom > top and d.top < bottom]):
        top, bottom = dashes[0].top - net.gap / 2, dashes[-1].bottom + net.gap / 2
        canvas.erase(Rect.between(net.x - 10, top, net.x + 10, min(bottom, HEIGHT / 2 - MARKING)))


def draw_hint(canvas: Canvas, net: Net | None, words: str, y: float) -> None:
    """Across the middle."""
    clear_net(canvas, net, y - 18, y + 18)
    canvas.text(words, 0, y, 19, canvas.theme.faint, width=640)


def draw_paddle_hint(canvas: Canvas, context: Context, seat: int, x: float, y: float) -> None:
    kind = context.controls.kind_for(*context.controls.reach[seat])
    if not has_a_device(context, seat):
        return
    if seat >= PARTNER:
        canvas.text("Partner", x, y - (58 if kind is KEYS else 26), 17, canvas.theme.accent)
    if kind is not KEYS:
        canvas.text(kind.move, x, y, 20, width=150)
        return
    labels = _paddle_keys(context, seat)
    width, x = _cap_width(labels), x - 26  # to leave room for its caption
    for label, meaning, row in zip(labels, ("up", "down"), (y - 24, y + 24), strict=True):
        _draw_cap(canvas, label, Rect(x, row, width, 40))
        canvas.text(meaning, x + width / 2 + 10, row, 17, canvas.theme.faint, align=0)


def draw_floor_hint(canvas: Canvas, context: Context, y: float) -> None:
    if move := device(context).move:
        canvas.text(move, 0, y, 20)
        return
    labels = (context.key("floor_left"), context.key("floor_right"))
    width = _cap_width(labels)
    for label, way in zip(labels, (-1, 1), strict=True):
        _draw_cap(canvas, label, Rect(way * (width / 2 + 4), y, width, 40))


def _paddle_keys(context: Context, seat: int) -> tuple[str, str]:
    up, down = map(context.controls.keyboard.label, context.options.current.keys.for_seat(seat))
    return up, down


def _cap_width(labels: tuple[str, str]) -> float:
    return 40 if max(map(len, labels)) == 1 else 88


def _draw_cap(canvas: Canvas, label: str, cap: Rect) -> None:
    canvas.panel(cap, border=2)
    canvas.text(label, cap.x, cap.y, 20, width=cap.width - 8)
