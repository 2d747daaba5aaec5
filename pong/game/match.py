"""One match of any mode. `step` advances it by a tick; `fly` is where the ball bounces.

The rules say how the ball leaves a paddle, and what is a foul. Only the match acts on that: it
alone changes the phase and the score, and reports what happened as events.
"""

from collections.abc import Sequence

from pong.game.collision import SLACK, Contact, Rect, overlap, sweep, sweep_face
from pong.game.objects import (
    LEFT,
    TICK,
    TICKS_PER_SECOND,
    Ball,
    Block,
    Command,
    Event,
    EventKind,
    Paddle,
)
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.state import OVER, RALLY, WAITING, MatchState

MAX_CONTACTS = 16  # in one tick; a ball in a gap of its own width could make endless ones
LOOP_BOUNCES = 10  # this many without a paddle or a brick, and the ball may be going in circles
SHOVE = 1.25  # a blocker sends the ball off faster than itself, so that it cannot hit it again


class Match(MatchState):
    def __init__(self, rules: Rules, setup: Setup, seed: int) -> None:
        ball = Ball(*rules.ball_size(setup))
        super().__init__(rules.court(), ball, rules.scoreboard(setup), setup, seed)
        self.rules = rules
        self.events: list[Event] = []
        self.idle_bounces = 0  # since the ball last met a paddle or a brick
        self.resize_due = False  # the options have a new size for the ball
        rules.fit_court(self)
        self._wait_for_serve()

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Advance by one tick, with a command for each player, and return what happened.

        With only one for each side, that moves all of its paddles.
        """
        self.events = []
        self.ticks += 1
        for player in self.players:
            player.move_to(commands[player.seat % len(commands)].position)
        self.rules.steer_blockers(self)
        if self.phase is OVER:
            self.rules.after_game(self)
            self._let_ball_roam()
        elif self.phase is WAITING:
            self._hold_ball()
            if self._serve_is_due(commands):
                self._serve()
        elif self.may_serve_again and any(command.serve_again for command in commands):
            self._serve()
        else:
            self._play_on()
        for blocker in self.court.blockers:
            blocker.y += blocker.vy * TICK
        return self.events

    def configure(self, setup: Setup) -> None:
        """Take on changed options in mid-match."""
        old_speed = self.rules.speed(self)
        if self.serves == 0:
            self.scoreboard = self.rules.scoreboard(setup)
        self.resize_due |= self.rules.ball_size(setup) != self.rules.ball_size(self.setup)
        self.setup = setup
        self.rules.fit_court(self)
        if self.resize_due:
            self._resize_ball()
        if (speed := self.rules.speed(self)) != old_speed:
            self.ball.rescale(old_speed, speed)

    def change_rules(self, rules: Rules) -> None:
        """For an edited court or wall. The rally is begun again, and with bricks the score."""
        self.rules, self.court = rules, rules.court()
        if self.court.bricks:
            self.scoreboard = rules.scoreboard(self.setup)
            self.wall_number = self.wall_number if rules.bricks(self.wall_number) else 0
            self.court.bricks = rules.bricks(self.wall_number)
        self.take_seats()
        rules.fit_court(self)
        self._wait_for_serve()

    # ---- The serve ----

    @property
    def may_serve_again(self) -> bool:
        """Until the serve has been returned, or has passed the paddle."""
        unplayed = self.rules.serves_again and self.in_play and self.returns == 0
        return unplayed and self.court.between_paddles(self.ball)

    @property
    def awaits_button(self) -> bool:
        """Whether a button would serve now."""
        return self.rules.serves_on_button and self.phase is WAITING

    def _wait_for_serve(self) -> None:
        self.phase = WAITING
        self.ticks = self.returns = 0
        self._hold_ball()

    def _hold_ball(self) -> None:
        self.rules.hold_ball(self)
        self._let_ball_roam()

    def _let_ball_roam(self) -> None:
        """Outside a rally its bounces make no sound, so their events are dropped."""
        if self.rules.ball_never_rests:
            heard = len(self.events)
            self.fly()
            del self.events[heard:]

    def _serve_is_due(self, commands: Sequence[Command]) -> bool:
        if self.awaits_button and any(command.button for command in commands):
            return True
        return self.ticks >= self.rules.serve_wait(self) * TICKS_PER_SECOND

    def _serve(self) -> None:
        self.phase = RALLY
        self.ticks = self.idle_bounces = self.played_at = 0
        self.last_hitter = self.returned_from = None
        self.ball.width, self.ball.height = self.rules.ball_size(self.setup)
        self.ball.visible, self.resize_due = True, False
        self.rules.serve(self)
        self.serves += 1
        self._report(EventKind.SERVE)

    # ---- The rally, and its end ----

    def _play_on(self) -> None:
        if self.resize_due:
            self._resize_ball()
        loser = self.fly()
        if self.court.bricks and not self.court.bricks.cells:
            self._next_wall()
        elif loser is not None:
            self._end_rally(loser)
        elif goal := self.court.goal_holding(self.ball):
            self._end_rally(loser=goal.side)
        elif self.rules.is_stuck(self):
            self.receiver = self.server
            self._wait_for_serve()

    def _end_rally(self, loser: int) -> None:
        self.scoreboard.lose_rally(loser, self.setup.winning_score, self.rules.lead(self.setup))
        self.receiver = loser
        self._report(EventKind.POINT)
        if self.scoreboard.final:
            self._finish()
        else:
            self._wait_for_serve()

    def _next_wall(self) -> None:
        if bricks := self.rules.bricks(self.wall_number + 1):
            self.wall_number += 1
            self.court.bricks = bricks
            self._wait_for_serve()
        else:
            self.scoreboard.declare(LEFT)
            self._finish()

    def _finish(self) -> None:
        self.phase = OVER
        self.ball.visible = False
        self._report(EventKind.END)

    def _report(self, kind: EventKind, worth: int = 0) -> None:
        self.events.append(Event(kind, self.ball.x, self.ball.y, worth))

    def _resize_ball(self) -> None:
        """It waits until there is room: the ball must not grow into a wall or a paddle."""
        ball = self.ball
        width, height = self.rules.ball_size(self.setup)
        grown = Rect(ball.x, ball.y, width, height)
        blocked = any(overlap(grown, block) for block in self.court.blocks_near(grown, 0, 0))
        on_a_rail = any(
            abs((ball.x if paddle.is_vertical else ball.y) - paddle.rail) < width / 2
            for paddle in self.court.paddles
        )
        if not self.in_play or not (blocked or on_a_rail):
            ball.width, ball.height, self.resize_due = width, height, False

    # ---- The ball's flight ----

    def fly(self) -> int | None:
        """Sweep the ball along this tick's path, bouncing off whatever it meets on the way.

        A foul, or touching a goal, stops it where it is. Then this returns the side that lost.
        """
        ball = self.ball
        remaining = TICK
        paddles = self.court.paddles
        for _ in range(MAX_CONTACTS):
            contacts = self._first_contacts(remaining, paddles)
            fraction = min(contact.fraction for contact, _ in contacts) if contacts else 1
            ball.x += ball.vx * remaining * fraction
            ball.y += ball.vy * remaining * fraction
            remaining -= remaining * fraction
            if not contacts:
                break
            for contact, thing in contacts:
                if isinstance(thing, Paddle):
                    self._hit_paddle(thing)
                    # Once a tick, or it could pin the ball against a wall just in front of it.
                    paddles = [paddle for paddle in paddles if paddle is not thing]
                elif (loser := self._hit_block(thing, contact)) is not None:
                    return loser
        return None

    def _first_contacts(
        self, seconds: float, paddles: list[Paddle]
    ) -> list[tuple[Contact, Paddle | Block]]:
        """Everything that the ball touches first, if it flies on for `seconds`."""
        ball = self.ball
        dx, dy = ball.vx * seconds, ball.vy * seconds
        found: list[tuple[Contact, Paddle | Block]] = []
        for paddle in paddles:
            if contact := sweep_face(ball, dx, dy, paddle, paddle.facing):
                found.append((contact, paddle))
        for block in self.court.blocks_near(ball, dx, dy):
            rect: Rect = block
            if block.vy:  # it has moved since the tick began, and we sweep as seen from it
                rect = Rect(
                    block.x, block.y + block.vy * (TICK - seconds), block.width, block.height
                )
            if contact := sweep(ball, dx, dy - block.vy * seconds, rect):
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
        if (paddle.side, paddle.position) != (self.last_hitter, self.returned_from):
            self.played_at = self.ticks
        self.last_hitter = paddle.side
        self.scoreboard.add(paddle.side, self.rules.points_for_a_return)
        self.rules.return_ball(self, paddle)
        self.returned_from = paddle.position
        self.longest_rally = max(self.longest_rally, self.returns)
        self._report(EventKind.PADDLE)

    def _hit_block(self, block: Block, contact: Contact) -> int | None:
        """Returns the side that loses the rally, if this hit is a goal or a foul."""
        if block.goal_of is not None:
            return block.goal_of
        ball = self.ball
        if contact.normal_x:
            ball.vx = contact.normal_x * abs(ball.vx)
        if contact.normal_y:
            ball.vy = contact.normal_y * max(abs(ball.vy), SHOVE * block.vy * contact.normal_y)
            if block.vy:
                ball.slow_across_to(max(self.setup.max_speed, self.setup.ball_speed))
        self._report(EventKind.BRICK if block.worth else EventKind.WALL, block.worth)
        if not self.in_play:
            return None
        if block.worth and self.court.bricks:
            self.court.bricks.remove(block)
            self.scoreboard.add(LEFT, block.worth)
        self.idle_bounces = 0 if block.worth else self.idle_bounces + 1
        if self.idle_bounces >= LOOP_BOUNCES and not contact.normal_y:
            self.idle_bounces = 0
            self.rules.deflect(self)
        if self.rules.is_foul(self, block):
            return self.last_hitter
        self.rules.hit_block(self, block, contact)
        return None
