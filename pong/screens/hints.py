"""Short hints, which speak of what is in the hand: a knob, the keys, a gamepad or the mouse."""

from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, LEFT, Net, toward
from pong.input.hand import Hand
from pong.screens.screen import Context
from pong.sketches.lines import OURS
from pong.view.canvas import Canvas
from pong.view.court import MARKING


class MenuWords(NamedTuple):
    """What does each of these in a menu. Empty if there is nothing to say."""

    move: str
    choose: str
    back: str


SIDES = ("Left", "Right")
MOVE = {
    Hand.KNOB: "Turn the knob",
    Hand.GAMEPAD: "Move the stick",
    Hand.MOUSE: "Move the mouse",
}
IN_MENUS = {
    Hand.KEYS: MenuWords("Up/Down", "Enter", "Esc"),
    Hand.KNOB: MenuWords("Turn", "Button", ""),
    Hand.GAMEPAD: MenuWords("Stick", "A", "B"),
    Hand.MOUSE: MenuWords("", "Click", ""),
}
WITH_NO_BUTTON = MenuWords("Turn", "Enter", "Esc")


def in_hand(context: Context, side: int | None = None) -> Hand:
    return context.controls.hands.of(side)


def only_knobs(context: Context) -> bool:
    """Our sketch cannot tell whether a button is wired until it is pressed."""
    boxes = context.controls.boxes.in_use
    return in_hand(context) is Hand.KNOB and not any(box.has_a_button for box in boxes)


def menu_words(context: Context) -> MenuWords:
    return WITH_NO_BUTTON if only_knobs(context) else IN_MENUS[in_hand(context)]


def for_menu(context: Context) -> str:
    """What opens the menu."""
    hand, key = in_hand(context), context.key("pause")
    if only_knobs(context):
        ours = any(box.source.style is OURS for box in context.controls.boxes.in_use)
        return f"Button or {key}" if ours else key
    return {Hand.KNOB: "Button", Hand.GAMEPAD: "Start", Hand.MOUSE: "Right click"}.get(hand, key)


def for_serve(context: Context) -> str:
    choose = menu_words(context).choose
    return context.key("serve") if choose == "Enter" else choose


def how_to_serve(context: Context) -> str:
    if only_knobs(context):
        return "Turn a knob to and fro to serve"
    return f"{for_serve(context)}: serve"


def for_paddle(context: Context, side: int) -> str:
    """What moves this side's paddle, as the start of a sentence."""
    up, down = _paddle_keys(context, side)
    return MOVE.get(in_hand(context, side), f"Press {up} or {down}")


def clear_net(canvas: Canvas, net: Net | None, top: float, bottom: float) -> None:
    """To make room for words. Only whole dashes go."""
    if net and (dashes := [d for d in net.dashes() if d.bottom > top and d.top < bottom]):
        top, bottom = dashes[0].top - net.gap / 2, dashes[-1].bottom + net.gap / 2
        canvas.erase(Rect.between(net.x - 10, top, net.x + 10, min(bottom, HEIGHT / 2 - MARKING)))


def draw_hint(canvas: Canvas, net: Net | None, words: str, y: float) -> None:
    """Across the middle."""
    clear_net(canvas, net, y - 18, y + 18)
    canvas.text(words, 0, y, 19, canvas.theme.faint, width=640)


def draw_paddle_hint(
    canvas: Canvas, context: Context, side: int, y: float, alone: bool = False
) -> None:
    """Someone who plays `alone` may have any side's device in their hand."""
    if (hand := in_hand(context, None if alone else side)) is not Hand.KEYS:
        canvas.text(MOVE[hand], toward(side) * 112, y, 20, width=176)
        return
    labels = _paddle_keys(context, side)
    width = _cap_width(labels)
    x = toward(side) * 116 - 26  # with its caption, it is clear of the net and of soccer's forward
    for label, meaning, row in zip(labels, ("up", "down"), (y - 24, y + 24), strict=True):
        _draw_cap(canvas, label, Rect(x, row, width, 40))
        canvas.text(meaning, x + width / 2 + 10, row, 17, canvas.theme.faint, align=0)


def draw_floor_hint(canvas: Canvas, context: Context, y: float) -> None:
    if (hand := in_hand(context)) is not Hand.KEYS:
        canvas.text(MOVE[hand], 0, y, 20)
        return
    labels = (context.key("floor_left"), context.key("floor_right"))
    width = _cap_width(labels)
    for label, way in zip(labels, (-1, 1), strict=True):
        _draw_cap(canvas, label, Rect(way * (width / 2 + 4), y, width, 40))


def _paddle_keys(context: Context, side: int) -> tuple[str, str]:
    player = "left" if side == LEFT else "right"
    return context.key(f"{player}_up"), context.key(f"{player}_down")


def _cap_width(labels: tuple[str, str]) -> float:
    return 40 if max(map(len, labels)) == 1 else 88


def _draw_cap(canvas: Canvas, label: str, cap: Rect) -> None:
    canvas.panel(cap, border=2)
    canvas.text(label, cap.x, cap.y, 20, width=cap.width - 8)
