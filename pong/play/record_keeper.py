"""Which results count, so that records compare, and entering those that do."""

from collections.abc import Collection
from datetime import datetime

from pong.game.match import Match
from pong.game.objects import LEFT, Event, EventKind
from pong.game.setup import Setup
from pong.game.variants.arcade import Arcade
from pong.input.seat import TAKEOVER_DISTANCE
from pong.options.schema import DEFAULTS
from pong.play.modes import setup_from
from pong.saved.contents import Score
from pong.saved.records import Records

USUAL = setup_from(DEFAULTS)
LONG_RALLY = 30  # returns; by then the usual ball is at its top speed


class RecordKeeper:
    def __init__(
        self, records: Records, mode: str, match: Match, *, uses_custom_files: bool
    ) -> None:
        self.records, self.mode, self.match, self.uses_custom_files = (
            records,
            mode,
            match,
            uses_custom_files,
        )
        self.side: int | None = None  # whose result might count
        self.level = ""  # of the computer that they play, if they do
        self.no_record_reason = ""  # why it would not
        self.has_moved_paddle = False  # whether they have moved their paddle in a rally
        self.served_at = 0.5
        self.score = Score(0, began=datetime.now().isoformat())

    def configure(self, people: Collection[int], computers: int, level: str) -> None:
        """Whenever they or the options change. Once the ball is served, nothing is forgiven."""
        has_records = len(people) == 1 and computers == len(self.match.teams) - 1
        opponent = (min(people) if has_records else None, level if computers else "")
        stands_in = self.side is None and self.match.serves == 1 and not self.match.in_play
        if self.match.serves == 0 or stands_in:  # which the computer does after the first point
            (self.side, self.level), self.no_record_reason = opponent, ""
        if opponent != (self.side, self.level):
            self.spoil("the opponent changed")
        elif self.side is not None:
            self.spoil(self._what_is_easier(self.side, self.match.setup))

    def spoil(self, reason: str) -> None:
        self.no_record_reason = self.no_record_reason or reason

    @property
    def no_record_because(self) -> str:
        return self.no_record_reason or ("" if self.has_moved_paddle else "the paddle never moved")

    @property
    def place(self) -> int | None:
        """Of this game's score in the top ten, from 1."""
        games = [score.began for score in self.records.top_ten(self.mode)]
        return games.index(self.score.began) + 1 if self.score.began in games else None

    def watch(self, events: list[Event], *, was_in_play: bool) -> None:
        """After each tick."""
        match, side = self.match, self.side
        if side is None:
            return
        if any(event.kind is EventKind.SERVE for event in events):
            self.served_at = match.players[side].position
            self.spoil("a ball was served again" if was_in_play else "")
        elif was_in_play:
            self.has_moved_paddle |= (
                abs(match.players[side].position - self.served_at) > TAKEOVER_DISTANCE
            )
        if self.no_record_because:
            return
        if not self.level and match.scoreboard.scores[LEFT] != self.score.points:
            self.sign("")  # point by point, so that it does not matter how the game ends
        elif self.level and match.scoreboard.winner == side:
            self.records.add_win(self.level)

    def sign(self, name: str) -> None:
        points = self.score.points if self.no_record_reason else self.match.scoreboard.scores[LEFT]
        self.score = Score(points, name, self.score.began)
        self.records.offer_score(self.mode, self.score)

    def _what_is_easier(self, side: int, setup: Setup) -> str:
        """Than with the default options. Harder is fine."""
        sized, versus = not isinstance(self.match.rules, Arcade), bool(self.level)
        mine, theirs = setup.paddle_lengths[side], setup.paddle_lengths[1 - side]
        slower = any(setup.speed_after(n) < USUAL.speed_after(n) for n in range(LONG_RALLY))
        reasons = {
            "your paddle is longer than usual": sized and mine > USUAL.paddle_lengths[side],
            "the ball is larger than usual": sized and setup.ball_size > USUAL.ball_size,
            "the ball is slower than usual": sized and slower,
            "you have more lives than usual": not versus and setup.lives > USUAL.lives,
            "the court or a wall is your own": self.uses_custom_files,
            "the computer's paddle is shorter than yours": versus and sized and theirs < mine,
            "you have a head start": versus and setup.head_starts[side] > 0,
            "the match is shorter than usual": versus and setup.winning_score < USUAL.winning_score,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")
