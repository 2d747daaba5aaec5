"""Decides whether the result of a match counts as a record, and saves it if it does.

A *record* is a score in a one-player game, or a win against the computer. To keep records
comparable, a result counts only if the options were the defaults or harder, the opponent never
changed, the player never asked for a serve to be repeated, and the player moved their paddle.
A result that breaks one of these rules is *ruled out*.
"""

from collections.abc import Collection
from datetime import datetime

from pong.game.match import Match
from pong.game.objects import LEFT, MIDDLE_POSITION, Event, EventKind, opposite_side
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.variants.arcade import Arcade
from pong.game.variants.blockers import Blockers
from pong.game.variants.soccer import Soccer
from pong.input.seat import TAKEOVER_DISTANCE
from pong.options.schema import DEFAULTS
from pong.play.modes import setup_from_options
from pong.saved.contents import Score
from pong.saved.records import Records

DEFAULT_SETUP = setup_from_options(DEFAULTS)
RETURNS_TO_COMPARE = 30  # paddle hits in a rally; by then, the default ball is at its top speed
# These fields of `Setup` are neither easier nor harder, but make a different game. Each has the
# games that use it (`Rules` is all of them), and its description for the player.
OTHER_SETTINGS: dict[str, tuple[type[Rules], str]] = {
    "bounce": (Rules, "the bounce"),
    "steepness": (Rules, "steepness"),
    "goal_height": (Soccer, "goal height"),
    "blocker_height": (Blockers, "blocker height"),
    "blocker_speed": (Blockers, "blocker speed"),
    "random_deflection": (Blockers, "deflection"),
    "blocker_penalty": (Blockers, "the penalty"),
}


class RecordKeeper:
    """Watches one match, and saves its score or its win if that counts as a record."""

    def __init__(
        self, records: Records, mode: str, match: Match, *, uses_custom_files: bool
    ) -> None:
        self.records = records
        self.mode = mode
        self.match = match
        # Users can write files that lay out a court, or the bricks in the game Breakout. Their own
        # layout could be an easy one.
        self.uses_custom_files = uses_custom_files
        # The side of the person who could set a record. It is None unless exactly one person
        # plays, either alone or against the built-in computer player.
        self.side: int | None = None
        self.level = ""  # the computer's; empty if the computer is not playing
        self.broken_rule = ""  # the first rule that was broken; empty while there is none
        self.has_moved_paddle = False  # during a rally
        self.position_at_serve = MIDDLE_POSITION  # of the person's paddle, from 0 to 1
        # This match's score, as it was when `save_score` last ran. The time in `began` serves as an
        # id, by which this match's entry is found in the top ten.
        self.score = Score(points=0, began=datetime.now().isoformat())

    def configure(
        self, human_sides: Collection[int], computer_count: int, level: str, paddle_speed: float
    ) -> None:
        """Check the players and the options. Call this at the start, and whenever they change.

        After the first serve, a result that has been ruled out stays ruled out.
        """
        match = self.match
        side = None
        side_count = len(match.paddles_by_side)  # 1 in a one-player game, and otherwise 2
        if len(human_sides) == 1 and computer_count == side_count - 1:
            (side,) = human_sides
        if computer_count == 0:
            level = ""

        # Until the first serve, the players and the options may change freely. There is one later
        # chance: if a person starts a two-player match alone, the computer takes the other side
        # after the first point. That counts as a match against the computer.
        is_just_after_first_point = match.serve_count == 1 and not match.in_play
        if match.serve_count == 0 or (self.side is None and is_just_after_first_point):
            self.side = side
            self.level = level
            self.broken_rule = ""

        if side != self.side or level != self.level:
            self._rule_out("the opponent changed")
        elif side is not None:
            reason = self._find_advantage(side, match.setup) or self._find_change(paddle_speed)
            if reason:
                self._rule_out(reason)

    @property
    def why_not_a_record(self) -> str:
        """Return why the result would not count if the match ended now, or "" if it would."""
        if self.broken_rule:
            return self.broken_rule
        return "" if self.has_moved_paddle else "the paddle never moved"

    @property
    def top_ten_rank(self) -> int | None:
        """Return this match's place in the top ten, counted from 1, or None if it is not there."""
        for place, score in enumerate(self.records.top_ten(self.mode), start=1):
            if score.began == self.score.began:
                return place
        return None

    def after_tick(self, events: list[Event], *, was_in_play: bool) -> None:
        """Save a new score or a win if it counts. Call this after each tick.

        `was_in_play` says whether a rally was going on before that tick.
        """
        match = self.match
        if self.side is None:
            return
        if any(event.kind is EventKind.SERVE for event in events):
            self.position_at_serve = match.players[self.side].position
            if was_in_play:  # a serve in the middle of a rally is one that the player asked for
                self._rule_out("a ball was served again")
        elif was_in_play and not self.has_moved_paddle:
            distance = abs(match.players[self.side].position - self.position_at_serve)
            # A knob's reading wobbles even at rest. TAKEOVER_DISTANCE, 2% of the paddle's path, is
            # the limit above which a movement is taken to be made by a person.
            self.has_moved_paddle = distance > TAKEOVER_DISTANCE
        if self.broken_rule or not self.has_moved_paddle:
            return

        is_against_computer = bool(self.level)
        if is_against_computer:
            if match.scoreboard.winner == self.side:
                self.records.add_win(self.level)
        elif match.scoreboard.scores[LEFT] != self.score.points:
            # Save at every point, so that the score is kept even if the player quits suddenly.
            # The player is asked for a name only at the end.
            self.save_score(name="")

    def save_score(self, name: str) -> None:
        """Save the score under this name, without any points won since the result was ruled out."""
        points = self.score.points if self.broken_rule else self.match.scoreboard.scores[LEFT]
        self.score = Score(points, name, self.score.began)
        # This replaces the match's earlier entry. A score too low for the top ten is not kept.
        self.records.save_if_top_ten(self.mode, self.score)

    def _rule_out(self, reason: str) -> None:
        """Stop the result from counting. Only the first reason is kept."""
        if not self.broken_rule:
            self.broken_rule = reason

    def _find_advantage(self, side: int, setup: Setup) -> str | None:
        """Return what makes the game easier than the default one, or None. Harder is allowed."""
        # `Arcade` ignores the options for sizes and speeds.
        uses_size_options = not isinstance(self.match.rules, Arcade)
        is_against_computer = bool(self.level)
        paddle_length = setup.paddle_lengths[side]

        if uses_size_options:
            if paddle_length > DEFAULT_SETUP.paddle_lengths[side]:
                return "your paddle is longer than usual"
            if setup.ball_size > DEFAULT_SETUP.ball_size:
                return "the ball is larger than usual"
            if _is_ball_ever_slower(setup):
                return "the ball is slower than usual"
        if not is_against_computer and setup.lives > DEFAULT_SETUP.lives:
            return "you have more lives than usual"
        if self.uses_custom_files:
            return "the court or a wall is your own"
        if is_against_computer:
            if uses_size_options and setup.paddle_lengths[opposite_side(side)] < paddle_length:
                return "the computer's paddle is shorter than yours"
            if setup.head_starts[side] > 0:
                return "you have a head start"
            if setup.winning_score < DEFAULT_SETUP.winning_score:
                return "the match is shorter than usual"
        return None

    def _find_change(self, paddle_speed: float) -> str | None:
        """Return any other way in which the options change how this game plays, or None."""
        if paddle_speed > DEFAULTS.paddle.speed:
            return "the paddle is faster than usual"
        rules = self.match.rules
        if isinstance(rules, Arcade):  # it ignores all of these settings
            return None
        for name, (rules_class, description) in OTHER_SETTINGS.items():
            is_changed = getattr(self.match.setup, name) != getattr(DEFAULT_SETUP, name)
            if is_changed and isinstance(rules, rules_class):
                return f"the setting for {description} was changed"
        if self.level and self.match.setup.win_by_two:  # it does nothing in a game for one
            return "the setting for winning by two was changed"
        return None


def _is_ball_ever_slower(setup: Setup) -> bool:
    """Return whether the ball is slower than the default one at any moment in a rally."""
    return any(
        setup.speed_after(returns) < DEFAULT_SETUP.speed_after(returns)
        for returns in range(RETURNS_TO_COMPARE)
    )
