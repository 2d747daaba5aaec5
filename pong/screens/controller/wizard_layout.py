"""Draws the parts that the wizard's pages share. Lengths are in court units."""

from collections.abc import Mapping

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import (
    HEIGHT,
    MIDDLE_POSITION,
    WIDTH,
    Role,
    clamp,
    direction_of,
)
from pong.input.controller.listener import Listener
from pong.input.controller.wizard import Wizard
from pong.play.modes import DEFAULT_MODE, load_rules, setup_from_options
from pong.screens.hints import ROLE_NAMES
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court_view import dimmed

HEADING = "Controller set-up"
PAGE = Rect(x=0, y=0, width=620, height=HEIGHT)  # the space between the paddles
TEXT_WIDTH = 600
HEADING_Y, TABS_Y, INSTRUCTION_Y, DETAIL_Y = -256, -204, -150, -100
PARTNER_INSET = 24  # how far a partner's paddle is drawn in front of their teammate's
LIGHT_SPACING = 12  # from the middle of one light in a bar to the middle of the next
LIGHT_GAP = 4
MAX_TAB_WIDTH = 150
MAX_SIDE_BY_SIDE_CHARACTERS = 54  # if a board's latest lines have more in all, only one is shown
MAX_LINE_CHARACTERS = 80
CHECK_MARK = (
    "......#",
    ".....##",
    "#...##.",
    "##.##..",
    ".###...",
    "..#....",
)


class Backdrop:
    """An empty page with the paddles in their usual places, each following its knob."""

    def __init__(self, context: Context) -> None:
        self.controllers = context.controllers
        # This match is never played. It only gives paddles of the usual size, in the usual places.
        match = Match(load_rules(DEFAULT_MODE), setup_from_options(context.options.current), seed=0)
        self.paddles = match.court.paddles

    def draw(self, canvas: Canvas, positions: Mapping[Role, float | None]) -> None:
        """Draw the page and the paddles. A partner's paddle appears only if they have a knob.

        `positions` is for the knobs that the wizard has found but not yet saved. Any other role
        follows its usual knob.
        """
        theme = canvas.theme
        canvas.erase(Rect(0, 0, WIDTH, HEIGHT), theme.panel)
        for role in Role:
            knobs = self.controllers.knobs(role)  # a list of one knob, or an empty one
            position = positions.get(role, knobs[0].position if knobs else None)
            if position is None and role.is_partner:
                continue
            side = role.side
            paddle = self.paddles[side]
            x, y = paddle.centre_at(MIDDLE_POSITION if position is None else position)
            if role.is_partner:
                x -= direction_of(side) * PARTNER_INSET
            radius = paddle.width / 3 if theme.round else 0  # some themes have rounded corners
            rect = Rect(x, y, paddle.width, paddle.height)
            canvas.draw_fixed_size_rect(rect, theme.paddles[side], theme.glow, radius)


def draw_heading(canvas: Canvas) -> None:
    """Draw the name of the screen."""
    canvas.draw_text(
        HEADING,
        x=0,
        y=HEADING_Y,
        size=35,
        colour=canvas.theme.accent,
        width=TEXT_WIDTH,
        block_letters=True,
    )


def draw_tabs(canvas: Canvas, wizard: Wizard) -> None:
    """Draw a tab for each task. The current one is lit, and those done have a check mark."""
    theme = canvas.theme
    has_partners = wizard.has_two_controllers  # four players need two controllers
    roles = list(Role) if has_partners else [Role.LEFT_PLAYER, Role.RIGHT_PLAYER]
    if wizard.is_finished:
        roles = list(wizard.knobs)
    width = min(MAX_TAB_WIDTH, TEXT_WIDTH / (len(roles) + 1))
    for index, role in enumerate([*roles, None]):  # None stands for the last tab, Play
        tab = Rect(x=(index - len(roles) / 2) * width, y=TABS_Y, width=width - 6, height=30)
        if role is None:
            label, is_current = "Play", wizard.is_finished
        else:
            label = ROLE_NAMES[role] if role.is_partner else f"{ROLE_NAMES[role]} knob"
            is_current = role == wizard.role and not wizard.is_finished
        is_done = role in wizard.knobs
        if is_current:
            canvas.draw_rect(tab, theme.accent)
        else:
            canvas.draw_panel(tab, theme.accent if is_done else dimmed(theme, theme.text))
        colour = theme.panel if is_current else theme.text if is_done else theme.faint
        if is_done:
            mark_x = tab.x - tab.width / 2 + 13
            draw_check_mark(canvas, mark_x, tab.y, cell_size=2, colour=theme.accent)
            canvas.draw_text(label, tab.x + 10, tab.y, size=15, colour=colour, width=tab.width - 28)
        else:
            canvas.draw_text(label, tab.x, tab.y, size=15, colour=colour, width=tab.width - 8)


def draw_instruction(canvas: Canvas, instruction: str, detail: str) -> None:
    """Draw the one thing to do now in large letters, with a little help under it."""
    canvas.draw_text(instruction, x=0, y=INSTRUCTION_Y, size=30, width=TEXT_WIDTH)
    canvas.draw_paragraph(
        detail, x=0, y=DETAIL_Y, size=18, width=TEXT_WIDTH, colour=canvas.theme.faint
    )


def draw_bar(canvas: Canvas, rect: Rect, fraction: float | None) -> None:
    """Draw a row of lights. A `fraction` of 0 lights the leftmost, 1 all, and None none."""
    theme = canvas.theme
    count = int(rect.width // LIGHT_SPACING)
    lit_count = 0 if fraction is None else 1 + round(clamp(fraction, 0, 1) * (count - 1))
    unlit = dimmed(theme, theme.faint)
    for index in range(count):
        x = rect.x + (index - (count - 1) / 2) * LIGHT_SPACING
        light = Rect(x, rect.y, LIGHT_SPACING - LIGHT_GAP, rect.height)
        colour = theme.accent if index < lit_count else unlit
        # Unlike `draw_rect`, this makes every light the same size in pixels.
        canvas.draw_fixed_size_rect(light, colour, radius=3 if theme.round else 0)


def draw_check_mark(canvas: Canvas, x: float, y: float, cell_size: float, colour: str) -> None:
    """Draw a check mark centred on (x, y), with a square for each # in `CHECK_MARK`."""
    for row, line in enumerate(CHECK_MARK):
        for column, mark in enumerate(line):
            if mark == "#":
                centre_x = x + (column - (len(line) - 1) / 2) * cell_size
                centre_y = y + (row - (len(CHECK_MARK) - 1) / 2) * cell_size
                canvas.draw_rect(Rect(centre_x, centre_y, cell_size, cell_size), colour)


def draw_monitor(canvas: Canvas, listener: Listener | None, y: float) -> None:
    """Draw the latest text from a board, as the Arduino IDE's Serial Monitor would show it.

    A joystick sends no text, so only its name is drawn.
    """
    if listener is None:
        return
    theme = canvas.theme
    source = listener.source
    if not listener.is_board:
        caption = f"Listening to {source.board}"
        canvas.draw_text(caption, x=0, y=y, size=15, colour=theme.faint, width=TEXT_WIDTH)
        return
    # The wizard may be trying several baud rates. This text arrived at `monitor.baud`.
    caption = f"Arriving from {source.board} ({listener.monitor.baud or source.baud} baud)"
    canvas.draw_text(caption, x=0, y=y - 28, size=15, colour=theme.faint, width=TEXT_WIDTH)
    box = Rect(x=0, y=y + 2, width=TEXT_WIDTH - 20, height=34)
    canvas.draw_panel(box, dimmed(theme, theme.text))
    lines = listener.latest_lines
    # Show the newest three lines side by side if they fit, because some sketches print each knob
    # on a line of its own.
    if sum(map(len, lines)) > MAX_SIDE_BY_SIDE_CHARACTERS:
        lines = [line[:MAX_LINE_CHARACTERS] for line in lines[-1:]]
    for index, line in enumerate(lines or ["nothing yet"]):
        width = (TEXT_WIDTH - 40) / max(1, len(lines))
        x = (index - (max(1, len(lines)) - 1) / 2) * width
        colour = theme.text if lines else theme.faint
        canvas.draw_text(line, x, box.y, size=16, colour=colour, width=width - 8)
