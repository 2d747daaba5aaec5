"""Draws a match. The same code serves every game mode: it draws whatever is in `match.court`.

A frame usually falls between two ticks, so moving things are drawn between their previous and their
current positions. That is called interpolation, and it makes the movement smooth.

The canvas has two ways to round a rectangle to pixels. `draw_rect` leaves no gap between two that
touch. `draw_fixed_size_rect` gives the same size at every position, so it is also used for things
that stand still but must all look alike, such as the dashes of the net.
"""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from math import dist

import pygame

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import (
    HEIGHT,
    LEFT,
    RIGHT,
    WIDTH,
    Ball,
    Block,
    Event,
    EventKind,
    Paddle,
    Role,
    clamp,
    direction_of,
)
from pong.game.state import WAITING
from pong.view.canvas import Canvas, Sprite
from pong.view.digits import score_layout
from pong.view.effects import Effects, draw_trail
from pong.view.pick_ups import draw_pick_ups
from pong.view.theme import Theme

# In court units:
BRICK_GAP = 3  # only in the picture; for the ball, the bricks touch
BRICK_RADIUS = 3  # of the corners, in a theme with round shapes
MARKING_WIDTH = 4  # the width of the lines around the court, like those on a table tennis table
NOTCH_HEIGHT = 4  # of each of the two gaps that mark a partner's paddle
OUTLINE_WIDTH = 3  # of a hollow paddle or score
STRIPE_SPACING = 16  # on a blocker
NET_GAP_AROUND_BALL = 44  # above and below a ball that is waiting for a serve
# The arrow beside that ball is made of thin columns, each shorter than the one before.
ARROW_COLUMN_HEIGHTS = (28, 20, 12, 4)
ARROW_COLUMN_WIDTH = 4
ARROW_GAP = 16  # from the edge of the ball
GOAL_LINE_WIDTH = 2
GOAL_LETTER_MARGIN = 8  # from the middle of the letter to the edge of the court
MAX_GOAL_LETTER_SIZE = 21
# A score's glow is in proportion to the height of its digits. Digits as tall as this would get the
# theme's full glow, as the ball does.
FULL_GLOW_HEIGHT = 120

JUMP_EVENTS = (EventKind.SERVE, EventKind.POINT)
GOAL_OPACITY = 70  # out of 255
DIM_FRACTION = 0.33  # see `dimmed`
MIN_COLOUR_DISTANCE = 160  # two colours that are closer than this are hard to tell apart


class CourtView:
    """Draws one match, and remembers what that needs from one frame to the next.

    For each tick, call `save_previous_positions`, then `Match.step`, and then `after_tick`. For
    each frame, call `draw`.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.effects = Effects()
        # In some modes, such as Soccer, a side also has a paddle in its opponent's half. Players
        # then can't tell whose a paddle is from where it is, so colours or outlines must show it.
        self.paddles_cross_net = False  # found out with the background
        # The roles of the partners who have joined a doubles match. The play screen sets this.
        self.joined_roles: Collection[Role] = ()
        # The sprites of the walls, net, bricks and scores are kept from frame to frame. They are
        # made again when their key changes: a tuple of everything that they depend on.
        self.background: list[Sprite] = []
        self.background_key: object = None
        self.save_previous_positions()

    def save_previous_positions(self) -> None:
        """Remember where everything is. Call it in every tick, even if the match stands still."""
        court = self.match.court
        self.previous_centres = {
            rect: (rect.x, rect.y) for rect in self.match.balls + court.blockers
        }
        self.previous_positions = {paddle: paddle.position for paddle in court.paddles}

    def after_tick(self, events: list[Event], theme: Theme) -> None:
        """Update the effects after one tick of the match, given the events of that tick."""
        ball = self.match.ball
        ball_jumped = events and any(event.kind in JUMP_EVENTS for event in events)
        if ball_jumped or not ball.visible:
            # The ball may have been put straight into a new place, ready for a serve. Forget its
            # old place, or interpolation would draw it half way between the two.
            self.previous_centres[ball] = (ball.x, ball.y)
        self.effects.tick(theme, events)

    def draw(
        self,
        canvas: Canvas,
        tick_fraction: float = 1,
        human_positions: Mapping[Role, float] | None = None,
        overlay: Callable[[Canvas], None] | None = None,
    ) -> None:
        """Draw the whole court.

        `tick_fraction` says when this frame is, from 0 at the previous tick to 1 at the latest one.

        `human_positions` has the newest paddle position, from 0 to 1, for each role that a person
        plays. Those paddles are drawn there and not interpolated, so that they follow a knob
        with the least delay.

        `overlay` is a function that draws text. It is called before the ball and the paddles are
        drawn, so that the text never hides them.
        """
        shaken = canvas
        if self.effects.shake_time_left:
            shaken = canvas.shifted(*self.effects.shake_offset)
        # Fill the whole court with its colour.
        canvas.sprites.append((canvas.court_area, canvas.theme.court, 0, 0))
        self._draw_background(shaken)
        canvas.draw_scan_lines(canvas.court_area)
        if self.match.court.pick_ups or self.match.court.won_pick_ups:
            draw_pick_ups(shaken, self.match.court)
        if overlay:
            overlay(canvas)
        self._draw_moving_objects(shaken, tick_fraction, human_positions or {})

    # ---- The background: everything that seldom changes ----

    def _draw_background(self, canvas: Canvas) -> None:
        """Draw the walls, net, bricks and scores.

        They can be hundreds of sprites, so the previous frame's sprites are used again for as
        long as nothing that they depend on has changed.
        """
        match = self.match
        court = match.court
        ball = match.ball
        key = (
            (canvas.court_area, canvas.origin_x, canvas.origin_y, canvas.theme),
            (*match.scoreboard.scores, match.scoreboard.lives, match.phase, match.receiver),
            (court, court.net, list(court.bricks.cells.values()) if court.bricks else None),
            [
                (wall.x, wall.y, wall.width, wall.height, wall.defending_side)
                for wall in court.walls
            ],
            (ball.x, ball.y, ball.width, ball.height) if self._shows_serve() else None,
        )
        if key == self.background_key:
            canvas.sprites += self.background
            return
        self.paddles_cross_net = any(_is_in_other_half(paddle) for paddle in court.paddles)
        first_index = len(canvas.sprites)
        self._draw_markings(canvas)
        self._draw_walls_and_net(canvas)
        self._draw_bricks(canvas)
        self._draw_scores(canvas)
        self._draw_lives(canvas)
        if self._shows_serve():
            self._draw_serve_arrow(canvas)
        self.background = canvas.sprites[first_index:]
        self.background_key = key

    def _draw_markings(self, canvas: Canvas) -> None:
        colour = canvas.theme.markings
        if not colour:
            return
        for sign in (-1, 1):
            end_line = Rect(sign * (WIDTH - MARKING_WIDTH) / 2, 0, MARKING_WIDTH, HEIGHT)
            side_line = Rect(0, sign * (HEIGHT - MARKING_WIDTH) / 2, WIDTH, MARKING_WIDTH)
            canvas.draw_fixed_size_rect(end_line, colour)
            canvas.draw_fixed_size_rect(side_line, colour)
        if self.match.court.net:
            centre_line = Rect(0, 0, WIDTH, MARKING_WIDTH / 2)
            canvas.draw_fixed_size_rect(centre_line, colour)

    def _draw_walls_and_net(self, canvas: Canvas) -> None:
        theme = canvas.theme
        court = self.match.court
        for wall in court.walls:
            if wall.defending_side is None:  # only a block that is a goal has a defending side
                canvas.draw_rect(wall, theme.lines)
            else:
                _draw_goal(canvas, wall, wall.defending_side)
        if court.net:
            ball = self.match.ball
            for dash in court.net.dashes():
                is_near_ball = abs(dash.y - ball.y) < ball.height / 2 + NET_GAP_AROUND_BALL
                if not (is_near_ball and self._shows_serve()):
                    canvas.draw_fixed_size_rect(dash, theme.lines, glow=theme.glow / 2)

    def _draw_bricks(self, canvas: Canvas) -> None:
        bricks = self.match.court.bricks
        if not bricks:
            return
        colours = canvas.theme.bricks
        radius = BRICK_RADIUS if canvas.theme.round else 0
        for brick in bricks.cells.values():
            rect = Rect(brick.x, brick.y, brick.width - BRICK_GAP, brick.height - BRICK_GAP)
            colour = colours[(brick.points - 1) % len(colours)]  # a brick is worth 1 point or more
            canvas.draw_rect(rect, colour, radius=radius)

    def _draw_scores(self, canvas: Canvas) -> None:
        theme = canvas.theme
        layout = score_layout(self.match.court)
        for side, score in enumerate(self.match.scoreboard.scores):
            if self.paddles_cross_net:
                colour = theme.paddles[side]  # to show which paddles are whose
            else:
                colour = _blend(theme.court, theme.score, layout.brightness)
            glow = theme.glow * layout.digit_height / FULL_GLOW_HEIGHT
            if self._is_score_dim(side):
                colour = dimmed(theme, colour)
                glow = 0

            segments = layout.rects(side, score)  # the bars of the seven-segment digits
            if self._is_hollow(side, theme):
                _draw_hollow_score(canvas, segments, colour)
            else:
                for segment in segments:
                    canvas.draw_rect(segment, colour, glow)

    def _draw_lives(self, canvas: Canvas) -> None:
        theme = canvas.theme
        colour = dimmed(theme, theme.ball) if self._is_score_dim(LEFT) else theme.ball
        glow = 0 if self._is_score_dim(LEFT) else theme.glow / 2
        layout = score_layout(self.match.court)
        for rect in layout.life_rects(self.match.scoreboard.lives):
            radius = rect.width / 2 if theme.round else 0
            canvas.draw_fixed_size_rect(rect, colour, glow, radius)

    def _is_score_dim(self, side: int) -> bool:
        """Return whether to dim a side's score. The arcade game's never is.

        In a rally, both are dim, so that the ball can be seen as it passes over them. After a
        point, only the score that has changed lights up.
        """
        match = self.match
        has_just_lost_point = (
            self._shows_serve() and match.serve_count > 0 and side == match.receiver
        )
        return not match.court.is_arcade and (match.in_play or has_just_lost_point)

    def _shows_serve(self) -> bool:
        """Return whether the ball can be seen waiting for a serve, in a game with two sides."""
        match = self.match
        return match.phase is WAITING and match.ball.visible and len(match.paddles_by_side) == 2

    def _draw_serve_arrow(self, canvas: Canvas) -> None:
        """Draw a triangle beside the waiting ball, which points to the side that receives it."""
        ball = self.match.ball
        direction = direction_of(self.match.receiver)
        for column, height in enumerate(ARROW_COLUMN_HEIGHTS):
            distance = ball.width / 2 + ARROW_GAP + column * ARROW_COLUMN_WIDTH
            rect = Rect(ball.x + direction * distance, ball.y, ARROW_COLUMN_WIDTH, height)
            canvas.draw_rect(rect, canvas.theme.accent)

    # ---- Everything that moves ----

    def _draw_moving_objects(
        self, canvas: Canvas, tick_fraction: float, human_positions: Mapping[Role, float]
    ) -> None:
        theme = canvas.theme
        court = self.match.court
        ball = self.match.ball
        carried_x = None  # of a ball that is on a paddle

        for blocker in court.blockers:
            x, y = self._interpolate(blocker, tick_fraction)
            canvas.draw_striped_rect(self._rect_at(blocker, x, y), theme.accent, STRIPE_SPACING)

        for paddle in court.paddles:
            previous = self.previous_positions.get(paddle, paddle.position)
            interpolated = previous + (paddle.position - previous) * tick_fraction
            x, y = paddle.centre_at(human_positions.get(paddle.role, interpolated))
            self._draw_paddle(canvas, self._rect_at(paddle, x, y), paddle.side)
            if paddle.role in self.joined_roles:
                _draw_notches(canvas, paddle, x, y)
            if not paddle.is_vertical and not self.match.in_play:
                # In a one-player game, the paddle moves sideways and carries the ball until the
                # serve. So draw the ball at the same x as the paddle.
                carried_x = clamp(x, ball.width / 2 - WIDTH / 2, WIDTH / 2 - ball.width / 2)

        self.effects.draw(canvas)
        for ball in self.match.balls:
            if not ball.visible:
                continue
            if self.match.in_play:
                draw_trail(canvas, ball)
            x, y = self._interpolate(ball, tick_fraction)
            rect = self._rect_at(ball, x if carried_x is None else carried_x, y)
            radius = ball.width / 2 if theme.round else 0
            canvas.draw_fixed_size_rect(rect, theme.ball, theme.glow, radius)

    def _draw_paddle(self, canvas: Canvas, rect: Rect, side: int) -> None:
        theme = canvas.theme
        colour = theme.paddles[side]
        thickness = min(rect.width, rect.height)
        radius = thickness / 3 if theme.round else 0
        if self._is_hollow(side, theme):
            canvas.draw_fixed_size_rect(rect, theme.court)  # hides whatever is behind it
            canvas.draw_outline(rect, colour, min(OUTLINE_WIDTH, thickness / 4), radius)
        else:
            canvas.draw_fixed_size_rect(rect, colour, theme.glow, radius)

    def _is_hollow(self, side: int, theme: Theme) -> bool:
        """Return whether to draw a side's paddles and score as outlines.

        The right side gets outlines when the two sides' paddles are mixed together on the court,
        and the theme gives them nearly the same colour.
        """
        return (
            self.paddles_cross_net
            and side == RIGHT
            and _colour_distance(*theme.paddles) < MIN_COLOUR_DISTANCE
        )

    def _interpolate(self, rect: Ball | Block, tick_fraction: float) -> tuple[float, float]:
        """Return the point that is `tick_fraction` of the way to the current centre."""
        x, y = self.previous_centres.get(rect) or (rect.x, rect.y)  # it may be new in this tick
        return x + (rect.x - x) * tick_fraction, y + (rect.y - y) * tick_fraction

    def _rect_at(self, rect: Rect, x: float, y: float) -> Rect:
        """Return a copy of a rectangle, centred on (x, y).

        The Arcade mode imitates the large pixels of the 1972 machine. In that mode, the rectangle
        is moved a little, so that its top left corner is on the corner of such a pixel.
        """
        if self.match.court.pixel_size:
            pixel_width, pixel_height = self.match.court.pixel_size
            # Where the centre would be if the rectangle were in the court's top left corner.
            first_x = (rect.width - WIDTH) / 2
            first_y = (rect.height - HEIGHT) / 2
            x = first_x + round((x - first_x) / pixel_width) * pixel_width
            y = first_y + round((y - first_y) / pixel_height) * pixel_height
        return Rect(x, y, rect.width, rect.height)


def _is_in_other_half(paddle: Paddle) -> bool:
    # The product is negative in the opponent's half.
    return paddle.is_vertical and paddle.rail * direction_of(paddle.side) < 0


def _draw_goal(canvas: Canvas, goal: Rect, side: int) -> None:
    """Draw a goal in the colour of the side that defends it.

    A goal that is not in its defender's half also gets the letter L or R, because a theme may have
    one colour for both sides.
    """
    colour = canvas.theme.paddles[side]
    is_in_own_half = goal.x * direction_of(side) > 0
    if is_in_own_half and goal.height >= HEIGHT:  # the whole end is the goal, so a line is enough
        front_x = goal.x - direction_of(side) * goal.width / 2
        goal = Rect(front_x, 0, GOAL_LINE_WIDTH, HEIGHT)
    canvas.draw_fixed_size_rect(goal, colour, opacity=GOAL_OPACITY)
    if is_in_own_half:
        return
    x = clamp(goal.x, GOAL_LETTER_MARGIN - WIDTH / 2, WIDTH / 2 - GOAL_LETTER_MARGIN)
    y = clamp(goal.y, GOAL_LETTER_MARGIN - HEIGHT / 2, HEIGHT / 2 - GOAL_LETTER_MARGIN)
    size = min(goal.width, goal.height, MAX_GOAL_LETTER_SIZE)
    letter = "R" if side == RIGHT else "L"
    canvas.draw_text(letter, x, y, size, canvas.theme.text, block_letters=True)


def _draw_hollow_score(canvas: Canvas, segments: list[Rect], colour: str) -> None:
    for segment in segments:
        canvas.draw_rect(segment, colour)
    # The segments overlap, so their insides are cleared only after all of them are drawn.
    for segment in segments:
        width = segment.width - 2 * OUTLINE_WIDTH
        height = segment.height - 2 * OUTLINE_WIDTH
        canvas.draw_rect(Rect(segment.x, segment.y, width, height), canvas.theme.court)


def _draw_notches(canvas: Canvas, paddle: Paddle, x: float, y: float) -> None:
    """Draw two gaps that divide the paddle at (x, y) into thirds, to mark it as a partner's."""
    for sign in (-1, 1):
        notch = Rect(x, y + sign * paddle.length / 6, paddle.width, NOTCH_HEIGHT)
        canvas.draw_fixed_size_rect(notch, canvas.theme.court)


# ---- Colours, which are all strings of the form "#rrggbb" ----


def text_colour(match: Match, theme: Theme) -> str:
    """Return the colour for text on the court. It is dim while the ball is in play."""
    return dimmed(theme, theme.text) if match.in_play else theme.text


@lru_cache(maxsize=16)
def dimmed(theme: Theme, colour: str) -> str:
    """Return a faint version of a colour, for things that stay on the court during a rally.

    Contrast here is the distance from the court's colour. The result has `DIM_FRACTION` of the
    lowest contrast among the ball, the paddles and `colour`, so it is never mistaken for them.
    """
    lowest_contrast = min(
        _colour_distance(theme.court, other) for other in (theme.ball, *theme.paddles, colour)
    )
    contrast = _colour_distance(theme.court, colour)
    if contrast == 0:
        return colour
    return _blend(theme.court, colour, DIM_FRACTION * lowest_contrast / contrast)


def _blend(start: str, end: str, fraction: float) -> str:
    """Return the colour that is this fraction of the way from `start` to `end`."""
    colour = pygame.Color(start).lerp(end, fraction)
    return f"#{colour.r:02x}{colour.g:02x}{colour.b:02x}"


def _colour_distance(first: str, second: str) -> float:
    """Return the distance between two (red, green, blue) points. Black to white is 442."""
    return dist(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
