"""Defines the powers of the game Power-ups. Lengths are in court units.

To add one, write a subclass of `Power`, and put it in `POWERS`, at the end of this file.
"""

from pong.game.collision import Rect
from pong.game.objects import (
    HEIGHT,
    TICK_SECONDS,
    WIDTH,
    Ball,
    Block,
    Paddle,
    direction_of,
    opposite_side,
)
from pong.game.pick_up import PickUp
from pong.game.state import MatchState


class Power(PickUp):
    """A *power* is a pick-up that changes the game, from when it is won until the point ends.

    `self.side` is the side that won it. Its methods may change whatever a rule may (see rules.py).
    Unlike a rule, a power may also store things on `self`.
    """

    def start(self, match: MatchState) -> None:
        """Do something once, at the moment when `match.ball` wins the power."""

    def tick(self, match: MatchState) -> None:
        """Do something in every tick, before the balls move."""

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        """Do something just after a paddle of either side has returned `match.ball`."""

    def own_paddle(self, match: MatchState) -> Paddle:
        return match.paddles_by_side[self.side][0]

    def rival_paddle(self, match: MatchState) -> Paddle:
        return match.paddles_by_side[opposite_side(self.side)][0]


class LongPaddle(Power):
    """Makes the winner's paddle longer."""

    name = "Long paddle"
    tune = ((392, 50), (523, 50), (659, 50), (784, 140))
    picture = """
        ##....#..
        ##...###.
        ##..#####
        ##.......
        ##..#####
        ##...###.
        ##....#..
    """

    def start(self, match: MatchState) -> None:
        self.own_paddle(match).length *= 1.6


class ShrinkRival(Power):
    """Makes the other side's paddle shorter."""

    name = "Shrink rival"
    tune = ((1319, 50), (1047, 50), (784, 50), (523, 140))
    picture = """
        ....#####
        .....###.
        ##....#..
        ##.......
        ##....#..
        .....###.
        ....#####
    """

    def start(self, match: MatchState) -> None:
        self.rival_paddle(match).length *= 0.7


class FastShots(Power):
    """Makes the winner's returns faster."""

    name = "Fast shots"
    tune = ((700, 25), (900, 25), (1150, 25), (1450, 25), (1800, 25), (2200, 60))
    picture = """
        #...#...#..
        ##..##..##.
        ###.###.###
        ##..##..##.
        #...#...#..
    """

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        if paddle.side == self.side:
            match.ball.vx *= 1.35
            match.ball.vy *= 1.35
            match.ball.trail += 0.15


class GoalWalls(Power):
    """Closes both corners of the winner's goal."""

    name = "Goal walls"
    tune = ((131, 90), (0, 50), (131, 90), (0, 50), (196, 140))
    picture = """
        ###.###.###
        ###.###.###
        ...........
        #.###.###.#
        #.###.###.#
        ...........
        ###.###.###
    """

    def start(self, match: MatchState) -> None:
        width, height = 24, 130
        x = direction_of(self.side) * (WIDTH - width) / 2
        y = (HEIGHT - height) / 2
        match.court.blockers.append(Block(Rect(x, -y, width, height)))
        match.court.blockers.append(Block(Rect(x, y, width, height)))


class BentShots(Power):
    """Makes the winner's returns turn as they cross the net."""

    name = "Bent shots"
    tune = ((988, 60), (659, 60), (988, 60), (659, 60), (988, 100))
    picture = """
        ....#......
        ...###.....
        ..##.##...#
        .##...##.##
        ##.....####
        #......####
        ......#####
    """

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        if paddle.side == self.side:
            match.ball.trail += 0.5  # so that the players can see the bend

    def tick(self, match: MatchState) -> None:
        for ball in match.balls:
            crosses_net = (ball.x < 0) != (ball.x + ball.vx * TICK_SECONDS < 0)
            if crosses_net and ball.last_hitter == self.side:
                ball.vy = -ball.vy


class SecondBall(Power):
    """Serves a second ball from the winner's paddle. At full speed, nobody could return both."""

    name = "Second ball"
    tune = ((784, 70), (0, 40), (784, 70), (0, 80), (1568, 70), (0, 40), (1568, 70))
    picture = """
        .###...###.
        #####.#####
        #####.#####
        #####.#####
        .###...###.
    """

    def start(self, match: MatchState) -> None:
        first = match.ball
        paddle = self.own_paddle(match)
        second = Ball(first.width, first.height)
        second.x = paddle.x - direction_of(self.side) * (paddle.width + second.width) / 2
        second.y = paddle.y
        second.speed_factor = 0.7
        second.last_hitter = self.side
        slope = 0.25 if first.vy < 0 else -0.25  # away from the first ball
        second.launch(paddle.facing, slope, first.speed * second.speed_factor)
        match.balls.append(second)


POWERS: list[type[Power]] = [LongPaddle, ShrinkRival, FastShots, GoalWalls, BentShots, SecondBall]
