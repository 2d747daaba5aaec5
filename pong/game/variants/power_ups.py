"""Defines Power-ups: Pong with pick-ups near the net. powers.py says what each one does.

It uses nothing that another subclass of `Rules` could not use. Lengths are in court units.
"""

from pong.game.court import Court
from pong.game.objects import HEIGHT, Paddle, clamp
from pong.game.pick_up import PickUp
from pong.game.rules import Rules
from pong.game.state import MatchState
from pong.game.variants.powers import POWERS, Power

# Where the centre of a pick-up can be: beside the net, and below the scores and the names.
MIN_X = 68  # to the left or to the right
MAX_X = 120
MIN_Y = -105
MAX_Y = 150


class PowerUps(Rules):
    """The rules of Pong, with powers that last until the point ends."""

    resets_court = True  # so a power needs no code to undo it

    def court(self) -> Court:
        court = super().court()
        court.has_obstacles = True  # a power can turn the ball
        return court

    def tick(self, match: MatchState) -> None:
        for power in _won_powers(match):
            power.tick(match)
        for ball in match.balls:  # a power may have moved one into a wall, or made it grow into one
            max_y = (HEIGHT - ball.height) / 2
            ball.y = clamp(ball.y, -max_y, max_y)

    def return_ball(self, match: MatchState, paddle: Paddle) -> None:
        """Return the ball, let the powers change that return, and offer a new power."""
        super().return_ball(match, paddle)
        match.ball.trail = 0
        for power in _won_powers(match):
            power.return_ball(match, paddle)
        if not match.court.pick_ups:
            self._add_pick_up(match)

    def win_pick_up(self, match: MatchState, pick_up: PickUp) -> None:
        if isinstance(pick_up, Power):
            pick_up.start(match)

    def _add_pick_up(self, match: MatchState) -> None:
        """Put a random power on the court. Each kind comes only once in a rally."""
        won_kinds = [type(power) for power in _won_powers(match)]
        kinds = [kind for kind in POWERS if kind not in won_kinds]
        if kinds:
            kind = kinds[int(match.random.random() * len(kinds))]
            x = match.random.uniform(MIN_X, MAX_X) * (1 if match.random_signed() > 0 else -1)
            y = match.random.uniform(MIN_Y, MAX_Y)
            match.court.pick_ups.append(kind(x, y, colour_number=POWERS.index(kind)))


def _won_powers(match: MatchState) -> list[Power]:
    return [pick_up for pick_up in match.court.won_pick_ups if isinstance(pick_up, Power)]
