"""Draws any match. It knows what is on a court, but not which mode put it there."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from math import dist

import pygame

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import HEIGHT, RIGHT, WIDTH, Event, EventKind, clamp, direction_of
from pong.view.canvas import Canvas, Sprite
from pong.view.digits import DIGITS
from pong.view.effects import Effects
from pong.view.theme import Theme

MORTAR = 3  # the gap that is drawn between bricks; to the ball there is none
MARKING = 4
NOTCH = 4
OUTLINE = 3  # of what is hollow
GOAL_TINT = 70  # of 255
STRIPE = 16  # from one stripe on a blocker to the next
DIM = 0.33
ALIKE = 160  # colours nearer than this, in red, green and blue, do not tell two sides apart


class CourtView:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.effects = Effects()
        # With a paddle in the other side's half, its place no longer says whose it is.
        self.paddles_cross_net = any(
            p.is_vertical and p.rail * direction_of(p.side) < 0 for p in match.court.paddles
        )
        self.joined: Collection[int] = ()  # the seats of partners, whose paddles are notched
        self.scenery: list[Sprite] = []
        self.scenery_for: object = None
        self.save_previous_positions()

    def save_previous_positions(self) -> None:
        """Note where things are. Call it before each step, and in each tick that has none."""
        match = self.match
        self.was = {thing: (thing.x, thing.y) for thing in (match.ball, *match.court.blockers)}
        self.paddles_were = [paddle.position for paddle in match.court.paddles]

    def follow(self, events: list[Event], theme: Theme) -> None:
        """Call it after each step."""
        ball = self.match.ball
        if (
            any(event.kind in (EventKind.SERVE, EventKind.POINT) for event in events)
            or not ball.visible
        ):
            self.was[ball] = (ball.x, ball.y)  # it jumped, so do not draw it on the way
        self.effects.tick(theme, ball, flying=self.match.in_play, events=events)

    def draw(
        self,
        canvas: Canvas,
        alpha: float = 1,
        human_positions: Mapping[int, float] | None = None,
        overlay: Callable[[Canvas], None] | None = None,
    ) -> None:
        """`alpha` is how far we are into the next tick, and `held_at` people's newest positions.

        The `overlay` goes under the ball and the paddles, so that no words ever hide them.
        """
        shaken = canvas.shifted(*self.effects.shake) if self.effects.shaking else canvas
        canvas.sprites.append((canvas.frame, canvas.theme.court, 0, 0))
        self._draw_scenery(shaken)
        canvas.scan_lines(canvas.frame)
        if overlay:
            overlay(canvas)
        self._draw_movers(shaken, alpha, human_positions or {})

    def _draw_scenery(self, canvas: Canvas) -> None:
        """All that seldom changes is listed once, and the list is used again."""
        match, bricks = self.match, self.match.court.bricks
        scenery_for = (
            (canvas.frame, canvas.origin_x, canvas.origin_y, canvas.theme, match.setup),
            (*match.scoreboard.scores, match.scoreboard.lives, match.in_play),
            bricks and (match.wall_number, len(bricks.cells)),
        )
        if scenery_for == self.scenery_for:
            canvas.sprites += self.scenery
            return
        first = len(canvas.sprites)
        self._draw_court(canvas)
        self._draw_scores(canvas)
        self.scenery, self.scenery_for = canvas.sprites[first:], scenery_for

    def _draw_court(self, canvas: Canvas) -> None:
        theme, court = canvas.theme, self.match.court
        if theme.markings:
            for x in (-1, 1):
                canvas.draw_moving_rect(
                    Rect(x * (WIDTH - MARKING) / 2, 0, MARKING, HEIGHT), theme.markings
                )
                canvas.draw_moving_rect(
                    Rect(0, x * (HEIGHT - MARKING) / 2, WIDTH, MARKING), theme.markings
                )
            if court.net:
                canvas.draw_moving_rect(Rect(0, 0, WIDTH, MARKING / 2), theme.markings)
        for wall in court.walls:
            if wall.goal_of is None:
                canvas.fill(wall, theme.lines)
            else:
                _draw_goal(canvas, wall, wall.goal_of)
        if court.net:
            for dash in court.net.dashes():
                canvas.draw_moving_rect(dash, theme.lines, theme.glow / 2)
        if court.bricks:
            for brick in court.bricks.cells.values():
                face = Rect(brick.x, brick.y, brick.width - MORTAR, brick.height - MORTAR)
                colour = theme.bricks[(brick.worth - 1) % len(theme.bricks)]
                canvas.fill(face, colour, radius=3 if theme.round else 0)

    def _draw_scores(self, canvas: Canvas) -> None:
        theme, digits, board = canvas.theme, DIGITS[self.match.court.digits], self.match.scoreboard
        colour = _between_colours(theme.court, theme.score, digits.brightness)
        dim = self.match.in_play and not self.match.court.pixel  # an old machine shows what it did
        glow = 0 if dim else theme.glow
        for side, score in enumerate(board.scores):
            segments = digits.rects(side, score)
            ink = (
                theme.paddles[side] if self.paddles_cross_net else colour
            )  # a score is like its paddles
            ink, hollow = dimmed(theme, ink) if dim else ink, self._is_hollow(side, theme)
            for segment in segments:
                canvas.fill(segment, ink, 0 if hollow else glow * digits.digit_height / 120)
            if hollow:
                for rect in segments:
                    inside = Rect(
                        rect.x, rect.y, rect.width - 2 * OUTLINE, rect.height - 2 * OUTLINE
                    )
                    canvas.fill(inside, theme.court)
        for life in digits.lives(board.lives):
            ink = dimmed(theme, theme.ball) if dim else theme.ball
            canvas.draw_moving_rect(life, ink, glow / 2, life.width / 2 if theme.round else 0)

    def _draw_movers(
        self, canvas: Canvas, alpha: float, human_positions: Mapping[int, float]
    ) -> None:
        theme, match, ball = canvas.theme, self.match, self.match.ball
        ball_x, ball_y = self._between(ball, alpha)
        for blocker in match.court.blockers:
            rect = self._box(blocker, *self._between(blocker, alpha))
            canvas.striped(rect, theme.accent, STRIPE)
        for paddle, was in zip(match.court.paddles, self.paddles_were, strict=False):
            x, y = paddle.centre_at(
                human_positions.get(paddle.seat, was + (paddle.position - was) * alpha)
            )
            self._draw_paddle(canvas, self._box(paddle, x, y), paddle.side)
            for third in (-1, 1) if paddle.seat in self.joined else ():
                notch = Rect(x, y + third * paddle.length / 6, paddle.width, NOTCH)
                canvas.draw_moving_rect(notch, theme.court)
            if not paddle.is_vertical and not match.in_play:  # the ball rides on it until the serve
                ball_x = clamp(x, ball.width / 2 - WIDTH / 2, WIDTH / 2 - ball.width / 2)
        if theme.trail or theme.sparks:
            self.effects.draw(canvas, ball)
        if ball.visible:
            radius = ball.width / 2 if theme.round else 0
            canvas.draw_moving_rect(self._box(ball, ball_x, ball_y), theme.ball, theme.glow, radius)

    def _draw_paddle(self, canvas: Canvas, rect: Rect, side: int) -> None:
        theme, thickness = canvas.theme, min(rect.width, rect.height)
        colour, radius = theme.paddles[side], thickness / 3 if theme.round else 0
        if self._is_hollow(side, theme):
            canvas.draw_moving_rect(rect, theme.court)
            canvas.hollow(rect, colour, min(OUTLINE, thickness / 4), radius)
        else:
            canvas.draw_moving_rect(rect, colour, theme.glow, radius)

    def _is_hollow(self, side: int, theme: Theme) -> bool:
        return self.paddles_cross_net and side == RIGHT and _distance(*theme.paddles) < ALIKE

    def _between(self, thing: Rect, alpha: float) -> tuple[float, float]:
        x, y = self.was[thing]
        return x + (thing.x - x) * alpha, y + (thing.y - y) * alpha

    def _box(self, thing: Rect, x: float, y: float) -> Rect:
        if pixel := self.match.court.pixel:  # its corner can only be on the machine's grid
            corner_x, corner_y = (thing.width - WIDTH) / 2, (thing.height - HEIGHT) / 2
            x = corner_x + round((x - corner_x) / pixel[0]) * pixel[0]
            y = corner_y + round((y - corner_y) / pixel[1]) * pixel[1]
        return Rect(x, y, thing.width, thing.height)


def _draw_goal(canvas: Canvas, goal: Rect, side: int) -> None:
    """In its defender's colour, and with L or R, since a theme may have one colour for both."""
    colour = canvas.theme.paddles[side]
    canvas.draw_moving_rect(goal, colour, alpha=GOAL_TINT)
    x = clamp(goal.x, 8 - WIDTH / 2, WIDTH / 2 - 8)
    y = clamp(goal.y, 8 - HEIGHT / 2, HEIGHT / 2 - 8)
    canvas.text("LR"[side], x, y, min(goal.width, goal.height, 21), canvas.theme.text, block=True)


def text_colour(match: Match, theme: Theme) -> str:
    return dimmed(theme, theme.text) if match.in_play else theme.text


@lru_cache(maxsize=16)
def dimmed(theme: Theme, colour: str) -> str:
    """For what stays on the court in a rally: much nearer its colour than the ball or a paddle."""
    faintest = min(_distance(theme.court, each) for each in (theme.ball, *theme.paddles, colour))
    return _between_colours(
        theme.court, colour, DIM * faintest / (_distance(theme.court, colour) or 1)
    )


def _between_colours(one: str, other: str, share: float) -> str:
    return "#" + bytes(pygame.Color(one).lerp(other, share)[:3]).hex()


def _distance(one: str, other: str) -> float:
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))
