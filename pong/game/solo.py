"""The one-player games, with a paddle on the floor: solo, and what Breakout shares with it."""

from pong.game.court import Court, end_walls, top_wall
from pong.game.match import Match
from pong.game.objects import FACING_UP, HEIGHT, LEFT, WIDTH, Kind, Paddle, Player, clamp
from pong.game.rules import Rules
from pong.game.scoreboard import Scoreboard
from pong.game.setup import Setup

WALL = 10  # how much of it shows
INSIDE = WIDTH / 2 - WALL
RAIL = 256


class FloorGame(Rules):
    sides = 1
    serves_again = False  # the serve leaves the player's own paddle, so it is never unfair
    scoreboard = Scoreboard(anchors=((0, 0.5),))

    def court(self) -> Court:
        paddle = Paddle(LEFT, FACING_UP, RAIL, ends=(-INSIDE, INSIDE))
        return Court([paddle], [top_wall(WALL), *end_walls(WALL)], self.scoreboard)

    def players(self, setup: Setup) -> list[Player]:
        return [Player(lives=setup.lives)]

    def hold_ball(self, match: Match) -> None:
        ball = match.ball
        room = INSIDE - ball.width / 2
        ball.x, ball.y = clamp(match.court.paddles[0].x, -room, room), RAIL - ball.height / 2

    def deflect(self, match: Match) -> None:
        """No loop to break here: only a brick keeps the ball from coming down, and bricks go."""

    def judge(self, match: Match) -> None:
        if match.in_play and match.ball.y > (HEIGHT + match.ball.height) / 2:
            player = match.players[LEFT]
            player.lives -= 1
            match.report(Kind.POINT)
            if player.lives:
                match.wait_for_serve()
            else:
                match.finish(winner=None)


class Solo(FloorGame):
    name = "solo"
    title = "Solo"
    summary = "Keep the ball up. Every return is a point."

    def serve(self, match: Match) -> None:
        self.hold_ball(match)
        match.ball.launch(FACING_UP, 1 if match.spread() > 0 else -1, self.speed(match))

    def return_ball(self, match: Match, paddle: Paddle) -> None:
        match.players[LEFT].score += 1
        direction = self.return_slope(match, paddle) or match.ball.vx
        match.ball.launch(FACING_UP, 1 if direction > 0 else -1, self.speed(match))
