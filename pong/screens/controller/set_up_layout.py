"""The parts that the pages of controller set-up are drawn from."""

from collections.abc import Mapping

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import HEIGHT, LEFT, PARTNER_OFFSET, RIGHT, WIDTH, clamp, direction_of
from pong.input.controller.listener import Listener
from pong.input.controller.set_up import SetUpSession
from pong.input.seat import SEATS
from pong.play.modes import DEFAULT_MODE, load_rules, setup_from_options
from pong.screens.hints import SEAT_NAMES
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court import dimmed

HEADING = "Controller set-up"
PAGE = Rect(0, 0, 620, HEIGHT)  # the space between the paddles
TEXT_WIDTH = 600
HEADING_Y, STEPS_Y, INSTRUCTION_Y, DETAIL_Y = -256, -204, -150, -100
PARTNER_INSET = 24  # how far a partner's paddle is drawn in front of their teammate's
SEGMENT_PITCH = 12  # of a bar's lights
TICK_MARK = (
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
        match = Match(load_rules(DEFAULT_MODE), setup_from_options(context.options.current), seed=0)
        self.paddles = match.court.paddles

    def draw(self, canvas: Canvas, positions: Mapping[int, float | None]) -> None:
        """Draw the page and the paddles. A partner's appears only if they have a knob.

        `positions` has the seats whose knobs set-up has found, but not yet saved.
        """
        theme = canvas.theme
        canvas.erase(Rect(0, 0, WIDTH, HEIGHT), theme.panel)
        for seat in SEATS:
            knobs = self.controllers.knobs(seat)
            position = positions.get(seat, knobs[0].position if knobs else None)
            if position is None and seat >= PARTNER_OFFSET:
                continue
            side = seat % PARTNER_OFFSET
            paddle = self.paddles[side]
            x, y = paddle.centre_at(0.5 if position is None else position)
            if seat >= PARTNER_OFFSET:
                x -= direction_of(side) * PARTNER_INSET
            radius = paddle.width / 3 if theme.round else 0
            rect = Rect(x, y, paddle.width, paddle.height)
            canvas.draw_moving_rect(rect, theme.paddles[side], theme.glow, radius)


def draw_heading(canvas: Canvas) -> None:
    """Draw the name of the screen."""
    canvas.draw_text(
        HEADING, 0, HEADING_Y, 35, canvas.theme.accent, width=TEXT_WIDTH, block_letters=True
    )


def draw_steps(canvas: Canvas, set_up: SetUpSession) -> None:
    """Draw a row of tabs, one for each step, with the current one lit and a tick on those done."""
    theme = canvas.theme
    has_partners = set_up.has_two_controllers
    seats = list(SEATS) if has_partners else [LEFT, RIGHT]
    if set_up.is_finished:
        seats = list(set_up.knobs)
    width = min(150, TEXT_WIDTH / (len(seats) + 1))
    for index, seat in enumerate([*seats, None]):
        tab = Rect((index - len(seats) / 2) * width, STEPS_Y, width - 6, 30)
        if seat is None:
            label, is_current = "Play", set_up.is_finished
        else:
            label = SEAT_NAMES[seat] if seat >= PARTNER_OFFSET else f"{SEAT_NAMES[seat]} knob"
            is_current = seat == set_up.seat and not set_up.is_finished
        is_done = seat in set_up.knobs
        if is_current:
            canvas.draw_rect(tab, theme.accent)
        else:
            canvas.draw_panel(tab, theme.accent if is_done else dimmed(theme, theme.text))
        colour = theme.panel if is_current else theme.text if is_done else theme.faint
        if is_done:
            draw_tick(canvas, tab.x - tab.width / 2 + 13, tab.y, 2, theme.accent)
            canvas.draw_text(label, tab.x + 10, tab.y, 15, colour, width=tab.width - 28)
        else:
            canvas.draw_text(label, tab.x, tab.y, 15, colour, width=tab.width - 8)


def draw_instruction(canvas: Canvas, instruction: str, detail: str) -> None:
    """Draw the one thing to do now in large letters, with a little help under it."""
    canvas.draw_text(instruction, 0, INSTRUCTION_Y, 30, width=TEXT_WIDTH)
    canvas.draw_paragraph(detail, 0, DETAIL_Y, 18, TEXT_WIDTH, canvas.theme.faint)


def draw_bar(canvas: Canvas, rect: Rect, fraction: float | None) -> None:
    """Draw a row of lights, lit from the left up to `share`. With None, none are lit."""
    theme = canvas.theme
    count = int(rect.width // SEGMENT_PITCH)
    lit_count = 0 if fraction is None else 1 + round(clamp(fraction, 0, 1) * (count - 1))
    unlit = dimmed(theme, theme.faint)
    for index in range(count):
        x = rect.x + (index - (count - 1) / 2) * SEGMENT_PITCH
        segment = Rect(x, rect.y, SEGMENT_PITCH - 4, rect.height)
        colour = theme.accent if index < lit_count else unlit
        canvas.draw_moving_rect(segment, colour, radius=3 if theme.round else 0)


def draw_tick(canvas: Canvas, x: float, y: float, cell: float, colour: str) -> None:
    """Draw a tick mark out of squares of this size, in the style of the block letters."""
    for row, line in enumerate(TICK_MARK):
        for column, mark in enumerate(line):
            if mark == "#":
                centre_x = x + (column - (len(line) - 1) / 2) * cell
                centre_y = y + (row - (len(TICK_MARK) - 1) / 2) * cell
                canvas.draw_rect(Rect(centre_x, centre_y, cell, cell), colour)


def draw_monitor(canvas: Canvas, listener: Listener | None, y: float) -> None:
    """Draw the latest text from a board, under the board's name."""
    if listener is None:
        return
    theme = canvas.theme
    source = listener.source
    if not listener.is_board:
        canvas.draw_text(f"Listening to {source.board}", 0, y, 15, theme.faint, width=TEXT_WIDTH)
        return
    caption = f"Arriving from {source.board} ({listener.monitor.baud or source.baud} baud)"
    canvas.draw_text(caption, 0, y - 28, 15, theme.faint, width=TEXT_WIDTH)
    canvas.draw_panel(Rect(0, y + 2, TEXT_WIDTH - 20, 34), dimmed(theme, theme.text))
    lines = listener.latest_lines
    # The newest three side by side, because a knob may be on every second or third line.
    if sum(map(len, lines)) > 54:
        lines = [line[:80] for line in lines[-1:]]
    for index, line in enumerate(lines or ["nothing yet"]):
        width = (TEXT_WIDTH - 40) / max(1, len(lines))
        x = (index - (max(1, len(lines)) - 1) / 2) * width
        canvas.draw_text(line, x, y + 2, 16, theme.text if lines else theme.faint, width=width - 8)
