"""One match of any mode. `step` advances it by a tick; `fly` is where the ball bounces."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from pong.game.collision import SLACK, Box, Contact, overlap, sweep, sweep_face
from pong.game.objects import (
    LEFT,
    RIGHT,
    TICK,
    TICKS_A_SECOND,
    Ball,
    Block,
    Command,
    Event,
    Kind,
    Paddle,
)
from pong.game.setup import Setup

if TYPE_CHECKING:
    from pong.game.rules import Rules

MOST_CONTACTS = 16  # in one tick; a ball in a gap of its own width could make endless ones
LOOP_BOUNCES = 10  # this many without a paddle or a brick, and the ball may be going in circles
SHOVE = 1.25  # a blocker sends the ball off faster than itself, so that it cannot hit it again


class Match:
    def __init__(self, rules: "Rules", setup: Setup, seed: int) -> None:
        self.rules = rules
        self.setup = setup
        self.random = Random(seed)
        self.court = rules.court()
        self.players = rules.players(setup)
        self.ball = Ball(*rules.ball_size(setup))
        self.receiver = LEFT if self.random.random() < 0.5 else RIGHT
        self.in_play = False
        self.over = False
        self.winner: int | None = None
        self.level = 0  # in games that have several
        self.serves = 0
        self.ticks = 0  # since the last serve, or since the wait for the next one began
        self.returns = 0  # in this rally
        self.last_hitter: int | None = None
        self.idle_bounces = 0
        self.longest_rally = 0
        self.fastest_ball = 0.0
        self.events: list[Event] = []
        rules.fit_court(self)
        self.wait_for_serve()

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Advance by one tick, with a command for each player, and return what happened."""
        self.events = []
        self.ticks += 1
        self.move_paddles(commands)
        self.rules.steer_blockers(self)
        if self.over:
            self.rules.after_game(self)
        elif not self.in_play:
            self.rules.hold_ball(self)
            if self._serve_is_due(commands):
                self._serve()
        elif self.may_serve_again and any(command.serve_again for command in commands):
            self._serve()
        else:
            self._fit_ball()
            self.fly()
            self.rules.judge(self)
        for blocker in self.court.blockers:
            blocker.y += blocker.vy * TICK
        return self.events

    def move_paddles(self, commands: Sequence[Command]) -> None:
        for paddle in self.court.paddles:
            paddle.move_to(commands[paddle.side].position)

    def configure(self, setup: Setup) -> None:
        """Take on changed options in mid-match."""
        old_speed = self.rules.speed(self)
        if self.serves == 0:
            self.players = self.rules.players(setup)
        self.setup = setup
        self.rules.fit_court(self)
        self._fit_ball()
        change = self.rules.speed(self) / old_speed
        self.ball.vx *= change
        self.ball.vy *= change

    # ---- Serves and points ----

    @property
    def may_serve_again(self) -> bool:
        return self.rules.serves_again and self.in_play and self.returns == 0

    @property
    def awaits_button(self) -> bool:
        """Whether a button would serve now."""
        return self.rules.serves_on_button and not self.in_play and not self.over

    @property
    def server(self) -> int:
        return 1 - self.receiver if len(self.players) == 2 else LEFT

    def wait_for_serve(self) -> None:
        self.in_play = False
        self.ticks = self.returns = 0
        self.rules.hold_ball(self)

    def finish(self, winner: int | None) -> None:
        self.in_play, self.over, self.winner = False, True, winner
        self.ball.visible = False
        self.report(Kind.END)

    def report(self, kind: Kind, worth: int = 0) -> None:
        self.events.append(Event(kind, self.ball.x, self.ball.y, worth))

    def spread(self) -> float:
        """A random number from -1 to 1."""
        return 2 * self.random.random() - 1

    def _serve_is_due(self, commands: Sequence[Command]) -> bool:
        if self.awaits_button and any(command.button for command in commands):
            return True
        return self.ticks >= self.rules.serve_wait(self) * TICKS_A_SECOND

    def _serve(self) -> None:
        self.in_play = self.ball.visible = True
        self.ticks = self.idle_bounces = 0
        self.last_hitter = None
        self.ball.width, self.ball.height = self.rules.ball_size(self.setup)
        self.rules.serve(self)
        self.serves += 1
        self.fastest_ball = max(self.fastest_ball, self.ball.speed)
        self.report(Kind.SERVE)

    def _fit_ball(self) -> None:
        """Give the ball its size, once there is room: it must not grow into a wall or a paddle."""
        ball = self.ball
        width, height = self.rules.ball_size(self.setup)
        if (width, height) == (ball.width, ball.height):
            return
        grown = Box(ball.x, ball.y, width, height)
        blocked = any(overlap(grown, block) for block in self.court.blocks_near(grown, 0, 0))
        on_a_rail = any(
            abs((ball.x if paddle.upright else ball.y) - paddle.rail) < width / 2
            for paddle in self.court.paddles
        )
        if not self.in_play or not (blocked or on_a_rail):
            ball.width, ball.height = width, height

    # ---- The ball's flight ----

    def fly(self) -> None:
        """Sweep the ball along this tick's path, bouncing off whatever it meets on the way."""
        ball = self.ball
        remaining = TICK
        for _ in range(MOST_CONTACTS):
            contacts = self._first_contacts(remaining)
            fraction = min(contact.fraction for contact, _ in contacts) if contacts else 1
            ball.x += ball.vx * remaining * fraction
            ball.y += ball.vy * remaining * fraction
            remaining -= remaining * fraction
            if not contacts:
                return
            was_in_play = self.in_play
            for contact, thing in contacts:
                if isinstance(thing, Paddle):
                    self._hit_paddle(thing)
                else:
                    self._hit_block(thing, contact)
            if was_in_play and not self.in_play:
                return

    def _first_contacts(self, seconds: float) -> list[tuple[Contact, Paddle | Block]]:
        """Everything that the ball touches first, if it flies on for `seconds`."""
        ball = self.ball
        dx, dy = ball.vx * seconds, ball.vy * seconds
        found: list[tuple[Contact, Paddle | Block]] = []
        for paddle in self.court.paddles:
            if contact := sweep_face(ball, dx, dy, paddle, paddle.facing):
                found.append((contact, paddle))
        for block in self.court.blocks_near(ball, dx, dy):
            box: Box = block
            if block.vy:  # it has moved since the tick began, and we sweep as seen from it
                box = Box(block.x, block.y + block.vy * (TICK - seconds), block.width, block.height)
            if contact := sweep(ball, dx, dy - block.vy * seconds, box):
                found.append((contact, block))
        if len(found) < 2:
            return found
        earliest = min(contact.fraction for contact, _ in found)
        first = [pair for pair in found if pair[0].fraction <= earliest + SLACK]
        # At the seam between two bricks, a corner is only part of a flat face.
        return [pair for pair in first if not pair[0].is_corner] or first

    def _hit_paddle(self, paddle: Paddle) -> None:
        self.returns += 1
        self.idle_bounces = 0
        self.last_hitter = paddle.side
        self.rules.return_ball(self, paddle)
        self.longest_rally = max(self.longest_rally, self.returns)
        self.fastest_ball = max(self.fastest_ball, self.ball.speed)
        self.report(Kind.PADDLE)

    def _hit_block(self, block: Block, contact: Contact) -> None:
        ball = self.ball
        if contact.normal_x:
            ball.vx = contact.normal_x * abs(ball.vx)
        if contact.normal_y:
            ball.vy = contact.normal_y * max(abs(ball.vy), SHOVE * block.vy * contact.normal_y)
        self.report(Kind.BRICK if block.worth else Kind.WALL, block.worth)
        if not self.in_play:
            return
        self.idle_bounces = 0 if block.worth else self.idle_bounces + 1
        if self.idle_bounces >= LOOP_BOUNCES and not contact.normal_y:
            self.idle_bounces = 0
            self.rules.deflect(self)
        self.rules.hit_block(self, block, contact)
