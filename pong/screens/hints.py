"""Chooses and draws the *hints*: short texts and pictures that say what to press or turn.

On the court, a hint names a side's knob if it has one, or else its gamepad, its mouse or its
keys, in that order. Menus name the keys, and any button that has been pressed. An exhibit names
only what its visitors have.

Lengths are in court units.
"""

from collections.abc import Sequence

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, LEFT, RIGHT, WIDTH, Net, Role
from pong.input.events import KEYBOARD, KNOB, DeviceKind
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court_view import MARKING_WIDTH

ROLE_NAMES = ("Left", "Right", "Left partner", "Right partner")

# A hint for a key is a small picture of the key.
KEY_HEIGHT = 40
NARROW_KEY_WIDTH = 40  # for one character
WIDE_KEY_WIDTH = 88  # for a word
KEY_GAP = 8

# ---- Which devices the players have ----


def device_kind(context: Context, side: int | None = None) -> DeviceKind:
    """Return the kind of device that hints should name for this side, or for either side."""
    if side is None:
        return context.controls.device_kind_for(LEFT, RIGHT)
    return context.controls.device_kind_for(side)


def has_knobs_but_no_button(context: Context) -> bool:
    """Return whether the players use knobs, and have never pressed a controller's button.

    A sketch cannot tell whether a button is wired until someone presses it.
    """
    return device_kind(context) is KNOB and KNOB not in context.controls.devices_with_buttons


def has_keyboard(context: Context) -> bool:
    """Return False in an exhibit with knobs or gamepads, where the keyboard may be hidden."""
    return not context.is_exhibit or device_kind(context).is_keyboard_or_mouse


def role_has_device(context: Context, role: int) -> bool:
    """Return whether there is anything with which a person could move this role's paddle."""
    # A role's up key and down key are empty strings if the options give it none.
    has_paddle_keys = has_keyboard(context) and all(context.options.current.keys.for_role(role))
    return has_paddle_keys or _device_kind_for_role(context, role) is not KEYBOARD


def _device_kind_for_role(context: Context, role: int) -> DeviceKind:
    # Usually this is only the role itself. Someone who plays alone may use either side's devices.
    roles_that_move_paddle = context.controls.device_roles[role]
    return context.controls.device_kind_for(*roles_that_move_paddle)


# ---- The wording ----


def choose_button_names(context: Context, *, needs_long_press: bool = False) -> str:
    """Return the names of the keys and buttons that choose a menu's row, such as "Enter or A".

    A is a gamepad's button. With `needs_long_press`, the result is "Enter or hold A".
    """
    names = [KEYBOARD.button_name] if has_keyboard(context) else []
    for kind in context.controls.devices_with_buttons:  # those whose button has been pressed
        names.append(f"hold {kind.button_name}" if needs_long_press else kind.button_name)
    if not names:
        return device_kind(context).button_name
    return " or ".join(names)


def name_menu_button(context: Context) -> str | None:
    """Return the name of the key or button that opens the menu, or None if visitors have none."""
    kind = device_kind(context)
    if kind is KEYBOARD or has_knobs_but_no_button(context):
        return context.key_label("pause") if has_keyboard(context) else None
    return kind.menu_button_name


def prompt_to(context: Context, goal: str) -> str:
    """Return how to do the one thing that the game is waiting for, such as "Space: serve"."""
    if has_knobs_but_no_button(context):
        return f"Turn a knob back and forth to {goal}"
    kind = device_kind(context)
    button = context.key_label("serve") if kind is KEYBOARD else kind.button_name
    return f"{button}: {goal}"


def how_to_move_paddle(context: Context, side: int) -> str:
    """Return the start of a sentence, such as "Turn the knob" or "Press Q or A"."""
    kind = device_kind(context, side)
    if kind is not KEYBOARD:
        return kind.move_hint
    up_label, down_label = paddle_key_labels(context, side)
    return f"Press {up_label} or {down_label}"


def paddle_key_labels(context: Context, role: int) -> tuple[str, str]:
    """Return what is printed on a role's up key and down key."""
    up_key, down_key = context.options.current.keys.for_role(role)
    keyboard = context.controls.keyboard
    return keyboard.label(up_key), keyboard.label(down_key)


def floor_key_labels(context: Context) -> tuple[str, str]:
    """Return what is printed on the keys that move a paddle left and right, as in Breakout."""
    return context.key_label("floor_left"), context.key_label("floor_right")


# ---- Drawing ----


def erase_net(canvas: Canvas, net: Net | None, top: float, bottom: float) -> None:
    """Erase the net between two values of y, to make room for text. No dash is cut in half."""
    if not net:
        return
    dashes = [dash for dash in net.dashes() if dash.bottom > top and dash.top < bottom]
    if not dashes:
        return
    wall_line_y = HEIGHT / 2 - MARKING_WIDTH  # the line along the bottom of the court must stay
    erase_top = dashes[0].top - net.gap / 2
    erase_bottom = min(dashes[-1].bottom + net.gap / 2, wall_line_y)
    canvas.erase(Rect.between(net.x - 10, erase_top, net.x + 10, erase_bottom))


def draw_hint(canvas: Canvas, net: Net | None, text: str, y: float) -> None:
    """Draw one faint line of text across the net."""
    erase_net(canvas, net, y - 18, y + 18)
    canvas.draw_text(text, 0, y, size=19, colour=canvas.theme.faint, width=640)


def draw_paddle_hint(canvas: Canvas, context: Context, role: Role, x: float, y: float) -> None:
    """Show what moves a role's paddle up and down: two keys, or a line such as "Turn the knob"."""
    if not role_has_device(context, role):
        return
    kind = _device_kind_for_role(context, role)
    if role.is_partner:
        distance_above = 58 if kind is KEYBOARD else 26  # two keys are taller than a line of text
        canvas.draw_text("Partner", x, y - distance_above, size=17, colour=canvas.theme.accent)
    if kind is not KEYBOARD:
        canvas.draw_text(kind.move_hint, x, y, size=20, width=150)
        return
    up_label, down_label = paddle_key_labels(context, role)
    width = _key_width(up_label, down_label)
    key_x = x - 26  # to leave room for the captions on the right
    caption_x = key_x + width / 2 + 10
    offset = (KEY_HEIGHT + KEY_GAP) / 2
    for label, caption, key_y in ((up_label, "up", y - offset), (down_label, "down", y + offset)):
        _draw_key(canvas, label, Rect(key_x, key_y, width, KEY_HEIGHT))
        canvas.draw_text(caption, caption_x, key_y, size=17, colour=canvas.theme.faint, align=0)


def draw_floor_hint(canvas: Canvas, context: Context, y: float) -> None:
    """Show what moves a paddle that lies on the floor and goes left and right, as in Breakout."""
    kind = device_kind(context)
    if kind is not KEYBOARD:
        canvas.draw_text(kind.move_hint, 0, y, size=20)
        return
    draw_key_row(canvas, floor_key_labels(context), 0, y)


def draw_key_row(
    canvas: Canvas, labels: Sequence[str], x: float, y: float, max_width: float = WIDTH
) -> None:
    """Draw some keys side by side, centred on (x, y)."""
    spacing = min(_key_width(*labels) + KEY_GAP, max_width / len(labels))
    for index, label in enumerate(labels):
        key_x = x + (index - (len(labels) - 1) / 2) * spacing
        _draw_key(canvas, label, Rect(key_x, y, spacing - KEY_GAP, KEY_HEIGHT))


def _key_width(*labels: str) -> float:
    """Return one width that suits all of these keys."""
    longest = max(len(label) for label in labels)
    return NARROW_KEY_WIDTH if longest == 1 else WIDE_KEY_WIDTH


def _draw_key(canvas: Canvas, label: str, rect: Rect) -> None:
    canvas.draw_panel(rect, border=2)
    canvas.draw_text(label, rect.x, rect.y, size=20, width=rect.width - 8)
