"""Plays one match, of Pong or any other mode, one tick at a time.

Start with `Match.step`, which plays a tick. Then read `Match.fly`, which moves and bounces the
ball. A match is always in one of three phases:

    From      To        When
    WAITING   RALLY     The wait for the serve is over, or a player presses a button
    RALLY     WAITING   A point or a life is lost, a wall of bricks is cleared, or the ball is stuck
    RALLY     OVER      A side has won, or the last life is lost

Whatever differs between the modes is in `Rules`, such as how the ball leaves a paddle and what
counts as a foul. Only `Match` changes the phase and the score, and reports events.
"""

from collections.abc import Sequence

from pong.game.collision import TOLERANCE, Contact, Rect, overlap, sweep, sweep_face
from pong.game.objects import (
    LEFT,
    TICK_SECONDS,
    TICKS_PER_SECOND,
    Ball,
    Block,
    Command,
    Event,
    EventKind,
    Paddle,
)
from pong.game.pick_up import PickUp
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.state import OVER, RALLY, WAITING, MatchState

MAX_BOUNCES_PER_TICK = 16  # a ball in a gap of exactly its own width would bounce forever
# After this many bounces without touching a paddle or a brick, the ball may be repeating the same
# path forever. It is then given a random angle.
MAX_IDLE_BOUNCES = 10
# A blocker pushes the ball away at this multiple of its own speed, so it cannot hit it again.
BLOCKER_PUSH_FACTOR = 1.25

Hit = tuple[Contact, Paddle | Block]  # where the ball touches something, and what it touches


class Match(MatchState):
    """A match that can be played. `MatchState` holds its data, and this class advances it."""

    def __init__(self, rules: Rules, setup: Setup, seed: int) -> None:
        ball = Ball(*rules.ball_size(setup))
        super().__init__(rules.court(), ball, rules.scoreboard(setup), setup, seed)
        self.rules = rules
        self.events: list[Event] = []  # those of the latest tick
        self.idle_bounces = 0  # bounces since the ball last hit a paddle or a brick
        self.resize_pending = False  # the settings have a new ball size that is not applied yet
        self.first_serve_delay = 0.0  # seconds to wait for the first serve, on top of the usual
        rules.fit_court(self)
        self._wait_for_serve()

    def step(self, commands: Sequence[Command]) -> list[Event]:
        """Play one tick, and return what happened in it.

        The commands are in the order left, right, left partner, right partner. If there are
        only two, each one moves all the paddles of its side.
        """
        self.events = []
        self.ticks += 1
        for player in self.players:
            command = commands[player.role % len(commands)]
            player.move_to(command.position)
        self.rules.steer_blockers(self)

        if self.phase is OVER:
            self.rules.after_game(self)
            self._move_ball_between_rallies()
        elif self.phase is WAITING:
            self._hold_ball()
            if self._should_serve(commands):
                self._serve()
        elif self.can_serve_again and any(command.serve_again for command in commands):
            self._serve()
        else:
            self._continue_rally()

        for blocker in self.court.blockers:
            blocker.y += blocker.vy * TICK_SECONDS
        for pick_up in self.court.pick_ups + self.court.won_pick_ups:
            pick_up.age += 1
        return self.events

    def configure(self, setup: Setup) -> None:
        """Apply changed settings, even in the middle of a rally."""
        old_speed = self.rules.speed(self)
        if self.serve_count == 0:  # the starting scores and lives can still change
            self.scoreboard = self.rules.scoreboard(setup)
        if self.rules.ball_size(setup) != self.rules.ball_size(self.setup):
            self.resize_pending = True
        self.setup = setup
        self.rules.fit_court(self)
        if self.resize_pending:
            self._resize_ball_if_room()
        new_speed = self.rules.speed(self)
        if new_speed != old_speed:
            for ball in self.balls:
                ball.scale_speed(old_speed, new_speed)

    def change_rules(self, rules: Rules) -> None:
        """Switch to new rules, because the file of a court or of a brick wall was edited.

        The ball is served again. In a mode with bricks, the current wall is also rebuilt, and the
        score and the lives are reset.
        """
        self.rules = rules
        self.court = rules.court()
        if self.court.bricks:
            self.scoreboard = rules.scoreboard(self.setup)
            if rules.bricks(self.wall_index) is None:  # there are fewer walls now
                self.wall_index = 0
            self.court.bricks = rules.bricks(self.wall_index)
        self.group_paddles()
        rules.fit_court(self)
        self._wait_for_serve()

    # ---- The serve ----

    @property
    def can_serve_again(self) -> bool:
        """Return whether a player may ask for the serve to be repeated.

        This helps a player who was not ready. It is allowed until the ball has been returned or
        has passed a paddle.
        """
        return (
            self.return_count == 0
            and self.in_play
            and self.rules.serves_again  # whether this mode allows it at all
            and self.court.is_between_paddles(self.ball)
        )

    @property
    def awaits_button(self) -> bool:
        """Return whether pressing a button would serve the ball now."""
        return self.rules.serves_on_button and self.phase is WAITING

    def _wait_for_serve(self) -> None:
        self.phase = WAITING
        self.ticks = 0
        self.return_count = 0
        self._remove_extra_balls()
        if self.rules.resets_court:
            self._reset_court()
        self._hold_ball()

    def _remove_extra_balls(self) -> None:
        del self.balls[1:]
        self.ball = self.balls[0]

    def _reset_court(self) -> None:
        """Replace the court and the ball with new ones. Each player's paddles stay in place."""
        positions = [player.position for player in self.players]
        self.ball = Ball(*self.rules.ball_size(self.setup))
        self.balls = [self.ball]
        self.court = self.rules.court()
        self.group_paddles()
        self.rules.fit_court(self)
        for player, position in zip(self.players, positions, strict=False):
            player.move_to(position)

    def _hold_ball(self) -> None:
        self.rules.hold_ball(self)
        self._move_ball_between_rallies()

    def _move_ball_between_rallies(self) -> None:
        """Keep the ball moving if the rules imitate the 1972 machine, whose ball never stopped."""
        if self.rules.ball_never_rests:
            event_count = len(self.events)
            self.fly()
            del self.events[event_count:]  # these bounces must not make a sound

    def _should_serve(self, commands: Sequence[Command]) -> bool:
        if self.awaits_button and any(command.button for command in commands):
            return True
        seconds = self.rules.serve_wait(self)
        if self.serve_count == 0:
            seconds += self.first_serve_delay
        return self.ticks >= seconds * TICKS_PER_SECOND

    def _serve(self) -> None:
        self.phase = RALLY
        self.ticks = 0
        self.idle_bounces = 0
        self.last_played_tick = 0
        self.last_return_position = None
        self._remove_extra_balls()
        self.ball.last_hitter = None
        self.ball.path.clear()
        self._reset_ball_size()
        self.ball.visible = True
        self.rules.serve(self)
        self.serve_count += 1
        self._add_event(EventKind.SERVE)

    # ---- The rally, and its end ----

    def _continue_rally(self) -> None:
        """Move each ball for one tick, until one of them ends the rally."""
        if self.resize_pending:
            self._resize_ball_if_room()
        self.rules.tick(self)
        for ball in self.balls.copy():  # a copy, because the rules may add a ball meanwhile
            if self.phase is RALLY:
                self.ball = ball
                self._play_ball()
        self.ball = self.balls[0]

    def _play_ball(self) -> None:
        """Move `self.ball`, and then check what it has won, and whether it has ended the rally."""
        ball = self.ball
        loser = self.fly()
        ball.path.append((ball.x, ball.y))
        for pick_up in self.court.pick_ups:
            if ball.last_hitter is not None and overlap(ball, pick_up):
                self._win_pick_up(pick_up, ball.last_hitter)

        if self.court.bricks and not self.court.bricks.cells:  # the last brick is gone
            self._start_next_wall()
        elif loser is not None:
            self._end_rally(loser)
        elif goal := self.court.goal_containing(ball):
            self._end_rally(loser=goal.side)
        elif self.rules.is_stuck(self):
            self.receiver = self.server  # nobody scores, and the next serve goes the other way
            self._wait_for_serve()

    def _win_pick_up(self, pick_up: PickUp, side: int) -> None:
        pick_up.side = side
        pick_up.age = 0
        self.court.pick_ups = [other for other in self.court.pick_ups if other is not pick_up]
        self.court.won_pick_ups.append(pick_up)
        self.events.append(Event(EventKind.PICK_UP, pick_up.x, pick_up.y, pick_up=pick_up))
        self.rules.win_pick_up(self, pick_up)

    def _end_rally(self, loser: int) -> None:
        min_lead = self.rules.lead(self.setup)  # how many points ahead the winner must be
        self.scoreboard.lose_rally(loser, self.setup.winning_score, min_lead)
        self.receiver = loser
        self._add_event(EventKind.POINT)
        if self.scoreboard.is_final:
            self._end_match()
        else:
            self._wait_for_serve()

    def _start_next_wall(self) -> None:
        """Put up the next wall of bricks. If there is none, the player has won."""
        bricks = self.rules.bricks(self.wall_index + 1)
        if bricks is None:
            self.scoreboard.declare_winner(LEFT)  # the only player counts as LEFT
            self._end_match()
        else:
            self.wall_index += 1
            self.court.bricks = bricks
            self._wait_for_serve()

    def _end_match(self) -> None:
        self.phase = OVER
        self._add_event(EventKind.END)
        self._remove_extra_balls()
        self.ball.visible = False

    def _add_event(self, kind: EventKind, points: int = 0) -> None:
        self.events.append(Event(kind, self.ball.x, self.ball.y, points))

    # ---- The ball's size ----

    def _resize_ball_if_room(self) -> None:
        if not self.in_play or self._has_room_to_resize():
            self._reset_ball_size()

    def _has_room_to_resize(self) -> bool:
        """Return whether the resized ball would be clear of every block and every paddle's path."""
        width, height = self.rules.ball_size(self.setup)
        resized = Rect(self.ball.x, self.ball.y, width, height)
        for block in self.court.blocks_near(resized, dx=0, dy=0):
            if overlap(resized, block):
                return False
        for paddle in self.court.paddles:
            coordinate = resized.x if paddle.is_vertical else resized.y
            if abs(coordinate - paddle.rail) < width / 2:
                return False
        return True

    def _reset_ball_size(self) -> None:
        self.ball.width, self.ball.height = self.rules.ball_size(self.setup)
        self.resize_pending = False

    # ---- The ball's flight ----

    def fly(self) -> int | None:
        """Move the ball for one tick, and bounce it off whatever it meets on the way.

        The ball moves to its first contact and bounces. Then it moves on for the rest of the
        tick, in which it may bounce again. collision.py explains how a contact is found.

        A foul, or a block that is a goal, stops the ball. Then return the side that has lost the
        rally. Otherwise return None.
        """
        ball = self.ball
        seconds_left = TICK_SECONDS
        paddles = self.court.paddles
        for _ in range(MAX_BOUNCES_PER_TICK):
            hits = self._first_hits(seconds_left, paddles)
            if not hits:
                ball.x += ball.vx * seconds_left
                ball.y += ball.vy * seconds_left
                return None

            # How much of the remaining move is made before the ball touches, from 0 to 1.
            fraction = min(contact.fraction for contact, _ in hits)
            ball.x += ball.vx * seconds_left * fraction
            ball.y += ball.vy * seconds_left * fraction
            seconds_left -= seconds_left * fraction
            for contact, obstacle in hits:
                if isinstance(obstacle, Paddle):
                    self._hit_paddle(obstacle)
                    # Each paddle hits only once per tick. Otherwise it could trap the ball
                    # against a wall just in front of it.
                    paddles = [paddle for paddle in paddles if paddle is not obstacle]
                else:
                    loser = self._hit_block(obstacle, contact)
                    if loser is not None:
                        return loser
        return None

    def _first_hits(self, seconds_left: float, paddles: list[Paddle]) -> list[Hit]:
        """Return what the ball touches first in the rest of this tick.

        That can be several things at the same moment, such as two neighbouring bricks.
        """
        ball = self.ball
        dx = ball.vx * seconds_left
        dy = ball.vy * seconds_left
        hits: list[Hit] = []
        for paddle in paddles:
            if contact := sweep_face(ball, dx, dy, paddle, paddle.facing):  # only its front hits
                hits.append((contact, paddle))
        for block in self.court.blocks_near(ball, dx, dy):
            if block.vy == 0:
                contact = sweep(ball, dx, dy, block)
            else:
                contact = _sweep_blocker(ball, block, seconds_left)
            if contact:
                hits.append((contact, block))
        if len(hits) < 2:
            return hits
        return _earliest_hits(hits)

    def _hit_paddle(self, paddle: Paddle) -> None:
        self.return_count += 1
        self.idle_bounces = 0
        # If the same side hits again without moving, the ball may be trapped between its paddle
        # and a wall. Such a hit leaves `last_played_tick` alone, so `Rules.is_stuck` can notice.
        is_repeat = paddle.side == self.last_hitter and paddle.position == self.last_return_position
        if not is_repeat:
            self.last_played_tick = self.ticks
        self.ball.last_hitter = paddle.side
        self.scoreboard.add(paddle.side, self.rules.points_for_a_return)
        self.rules.return_ball(self, paddle)
        # This must come after `return_ball`, which may need the position at the previous return.
        self.last_return_position = paddle.position
        self.longest_rally = max(self.longest_rally, self.return_count)
        self._add_event(EventKind.PADDLE)

    def _hit_block(self, block: Block, contact: Contact) -> int | None:
        """Bounce the ball off a block. For a goal or a foul, return the side that has lost."""
        if block.defending_side is not None:  # only a goal has one
            return block.defending_side
        self._reflect_ball(block, contact)
        is_brick = block.points != 0
        self._add_event(EventKind.BRICK if is_brick else EventKind.WALL, block.points)
        if not self.in_play:
            return None

        if is_brick and self.court.bricks:
            self.court.bricks.remove(block)
            self.scoreboard.add(LEFT, block.points)  # only one-player modes have bricks
        self.idle_bounces = 0 if is_brick else self.idle_bounces + 1
        hit_vertical_face = contact.normal_y == 0
        if self.idle_bounces >= MAX_IDLE_BOUNCES and hit_vertical_face:
            self.idle_bounces = 0
            self.rules.deflect(self)
        if self.rules.is_foul(self, block):
            return self.last_hitter
        self.rules.hit_block(self, block, contact)
        return None

    def _reflect_ball(self, block: Block, contact: Contact) -> None:
        """Turn the ball away from the face of the block that it hit."""
        ball = self.ball
        if contact.normal_x != 0:
            ball.vx = contact.normal_x * abs(ball.vx)
        if contact.normal_y != 0:
            # This is positive only for a blocker that is moving toward the ball.
            push_speed = BLOCKER_PUSH_FACTOR * block.vy * contact.normal_y
            ball.vy = contact.normal_y * max(abs(ball.vy), push_speed)
            if block.vy != 0:
                ball.limit_horizontal_speed(max(self.setup.max_speed, self.setup.ball_speed))


def _sweep_blocker(ball: Ball, blocker: Block, seconds_left: float) -> Contact | None:
    """Return where the ball touches a moving blocker in the rest of this tick, or None."""
    # `blocker.y` is only updated at the end of the tick, so work out where it is by now.
    y = blocker.y + blocker.vy * (TICK_SECONDS - seconds_left)
    # `sweep` needs an obstacle that stands still, so use the ball's move relative to the blocker.
    dx = ball.vx * seconds_left
    dy = ball.vy * seconds_left - blocker.vy * seconds_left
    return sweep(ball, dx, dy, Rect(blocker.x, y, blocker.width, blocker.height))


def _earliest_hits(hits: list[Hit]) -> list[Hit]:
    """Return the hits that happen first. If one is on a flat face, leave out those on corners."""
    earliest = min(contact.fraction for contact, _ in hits)
    face_hits = []
    corner_hits = []
    for contact, obstacle in hits:
        if contact.fraction > earliest + TOLERANCE:
            continue
        if contact.is_corner:
            corner_hits.append((contact, obstacle))
        else:
            face_hits.append((contact, obstacle))
    # Two bricks side by side make one flat surface. A ball that lands where they meet can touch
    # the face of one and the corner of the other, and bouncing off that corner would send it back.
    if face_hits:
        return face_hits
    return corner_hits
