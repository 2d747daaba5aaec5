"""Announces what happens in a match: "First to 11", "Match point", a long rally, and each point.

A *banner* is the large text in the middle of the court. This code only reads the match and its
events, and never changes them. Whatever it shows between rallies is gone by the next serve.

Lengths are in court units.
"""

from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, Event, EventKind
from pong.game.variants.breakout import Breakout
from pong.game.variants.power_ups import PowerUps
from pong.screens.celebration import Celebration
from pong.screens.hints import erase_net
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court_view import text_colour
from pong.view.sound import LONGEST_RALLY_TUNE, MATCH_POINT_TUNE, POINT_TUNE, WALL_CLEARED_TUNE

LONG_RALLY = 10  # a rally's length is shown once it has this many returns

WALL_NUMBER_Y = -251
BANNER_Y = -90
RALLY_LENGTH_Y = 256
GAP_BELOW_BRICKS = 40  # from Breakout's wall to the middle of a banner
HEADLINE_SIZE = 42
COUNTDOWN_SIZE = 84


class Banners:
    """The announcements of one match. `is_final` says that it decides a party's champion."""

    def __init__(self, context: Context, match: Match, *, is_final: bool) -> None:
        self.match = match
        self.is_final = is_final
        self.celebration = Celebration(context)  # the tunes, and the pieces of a burst ball
        self.wall_number = match.wall_index  # which of Breakout's walls of bricks, from 0
        self.is_new_wall = True  # until the first serve at this wall
        self.rally_length = 0  # returns in this rally, or in the one that has just ended
        self.rally_to_beat: int | None = None  # the longest before it; the play screen sets this

    def tick(self, events: list[Event]) -> None:
        """Move on by one tick, given what happened in the match in it."""
        match = self.match
        for event in events:
            if event.kind is EventKind.SERVE:
                self._on_serve()
            elif event.kind is EventKind.POINT:
                self._on_point(event)
        if match.wall_index != self.wall_number:
            self.wall_number = match.wall_index
            self.is_new_wall = True
            self.celebration.play_tune(WALL_CLEARED_TUNE)
        if match.return_count != self.rally_length and match.in_play:
            was_longest = self._is_longest_rally()
            self.rally_length = match.return_count
            if self._is_longest_rally() and not was_longest:
                self.celebration.play_tune(LONGEST_RALLY_TUNE)
        if events:
            self.celebration.play_pick_up_tunes(events)
        self.celebration.tick()

    def _is_longest_rally(self) -> bool:
        """Return whether this rally is a long one, and longer than any before it."""
        to_beat = self.rally_to_beat
        return to_beat is not None and self.rally_length >= max(LONG_RALLY, to_beat + 1)

    def _on_serve(self) -> None:
        self.is_new_wall = False
        self.rally_length = 0
        self.celebration.clear()
        self.celebration.stop_tune()

    def _on_point(self, event: Event) -> None:
        match = self.match
        self.celebration.add_shards(event.x, event.y)
        # The arcade game plays its own sound for a point.
        if len(match.paddles_by_side) == 2 and not match.court.is_arcade:
            self.celebration.play_tune(MATCH_POINT_TUNE if self._is_match_point() else POINT_TUNE)

    def _is_match_point(self) -> bool:
        """Return whether one more point would win the match for either side."""
        match = self.match
        if match.is_over:
            return False
        scores = match.scoreboard.scores
        lead_needed = match.rules.lead(match.setup)  # 2 if the match must be won by two, or else 1
        for side, opponent in ((LEFT, RIGHT), (RIGHT, LEFT)):
            score_needed = max(match.setup.winning_score, scores[opponent] + lead_needed)
            if scores[side] + 1 >= score_needed:
                return True
        return False

    # ---- Drawing ----

    def draw(self, canvas: Canvas, countdown: int = 0) -> None:
        """Draw the announcements. A `countdown` of 3, 2 or 1 takes the place of the banner."""
        match = self.match
        colour = text_colour(match, canvas.theme)
        if isinstance(match.rules, Breakout):
            text = f"Wall {match.wall_index + 1}/{len(match.rules.walls)}"
            canvas.draw_text(text, 0, WALL_NUMBER_Y, size=21, colour=colour, block_letters=True)
        if self._should_show_rally_length():
            self._draw_rally_length(canvas, colour)
        self.celebration.draw(canvas)
        if countdown:
            self._draw_banner(canvas, str(countdown), "", COUNTDOWN_SIZE)
        elif not match.in_play:
            headline, subtitle = self._banner_text()
            if headline:
                self._draw_banner(canvas, headline, subtitle, HEADLINE_SIZE)

    def _draw_rally_length(self, canvas: Canvas, colour: str) -> None:
        erase_net(canvas, self.match.court.net, RALLY_LENGTH_Y - 18, RALLY_LENGTH_Y + 32)
        note = f"Best: {self.rally_to_beat}" if self.rally_to_beat else ""
        if self._is_longest_rally():
            note = "New record"
            colour = canvas.theme.accent
        text = f"Rally {self.rally_length}"
        canvas.draw_text(text, 0, RALLY_LENGTH_Y, size=21, colour=colour, block_letters=True)
        canvas.draw_text(note, 0, RALLY_LENGTH_Y + 24, size=18, colour=colour)

    def _should_show_rally_length(self) -> bool:
        if self.rally_length < LONG_RALLY or self.match.is_over:
            return False
        # In a mode for one, the score already counts the returns. The real 1972 machine did not
        # show a rally's length, so the copy of it does not either.
        return len(self.match.paddles_by_side) == 2 and not self.match.court.is_arcade

    def _banner_text(self) -> tuple[str, str]:
        """Return a headline and a line to go under it. Either may be empty."""
        if self.match.is_over:
            return "Game!", ""
        if len(self.match.paddles_by_side) == 1:
            return self._banner_text_for_one_side()
        return self._banner_text_for_two_sides()

    def _banner_text_for_one_side(self) -> tuple[str, str]:
        match = self.match
        lives = match.scoreboard.lives
        lives_text = "Last life" if lives == 1 else f"{lives} lives"
        if isinstance(match.rules, Breakout) and self.is_new_wall:
            return f"Wall {match.wall_index + 1}", lives_text
        return lives_text, ""

    def _banner_text_for_two_sides(self) -> tuple[str, str]:
        match = self.match
        winning_score = match.setup.winning_score
        must_win_by_two = match.rules.lead(match.setup) == 2
        if match.serve_count == 0:
            target = f"First to {winning_score}"
            if self.is_final:
                return "The final", target
            if isinstance(match.rules, PowerUps):
                return "Power-ups", f"Hit the ball through a pick-up. {target}."
            return target, ("Win by two" if must_win_by_two else "")
        if self._is_match_point():
            return "Match point", ""
        if must_win_by_two and min(match.scoreboard.scores) >= winning_score - 1:
            return "Deuce", "Win by two"
        return "", ""

    def _draw_banner(self, canvas: Canvas, headline: str, subtitle: str, size: float) -> None:
        court = self.match.court
        # In Breakout the banner goes below the bricks, and never above the centre of the court.
        y = max(0, court.bricks.area.bottom + GAP_BELOW_BRICKS) if court.bricks else BANNER_Y
        top = y - size / 2
        bottom = y + size / 2
        erase_net(canvas, court.net, top - 10, bottom + (38 if subtitle else 10))
        canvas.draw_text(headline, 0, y, size, canvas.theme.accent, width=600, block_letters=True)
        if subtitle:
            canvas.draw_text(subtitle, 0, bottom + 22, size=20)
