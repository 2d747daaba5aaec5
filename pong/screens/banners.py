"""What a match tells the room: the target, match point, a long rally, and each point as it falls.

It only reads the match and its events. Whatever it shows between rallies is gone by the serve.
"""

from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, TICK, Event, EventKind
from pong.game.variants.breakout import Breakout
from pong.screens.celebration import Celebration
from pong.screens.hints import clear_net
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court import text_colour
from pong.view.digits import DIGITS
from pong.view.sound import MATCH_POINT, POINT, WALL_CLEARED

LONG_RALLY = 10  # returns
BANNER_Y, COUNT_Y = -80, 268
POINT_LASTS = 1.6  # seconds, unless the serve comes sooner


class Banners:
    def __init__(self, context: Context, match: Match, *, final: bool) -> None:
        self.match, self.final = match, final
        self.celebration = Celebration(context)
        self.wall_number = match.wall_number
        self.new_wall = True  # until the first serve at it
        self.returns = 0  # in this rally, or in the one that has just ended
        self.scorer: int | None = None  # of the point that has just fallen
        self.since_point = 0.0
        self.plate = Rect(0, 0, 0, 0)  # over the score that has changed

    def tick(self, events: list[Event]) -> None:
        match = self.match
        for event in events:
            if event.kind is EventKind.SERVE:
                self.scorer, self.new_wall = None, False
                self.celebration.clear()
                self.celebration.play(())
            elif event.kind is EventKind.POINT:
                self._point(event)
        if match.wall_number != self.wall_number:
            self.wall_number, self.new_wall = match.wall_number, True
            self.celebration.play(WALL_CLEARED)
        if match.in_play:
            self.returns = match.returns
        self.since_point += TICK
        self.celebration.tick()

    def _point(self, event: Event) -> None:
        match = self.match
        self.celebration.shatter(event.x, event.y)
        if len(match.teams) == 2:
            self.scorer, self.since_point = 1 - match.receiver, 0
            area = DIGITS[match.court.digits].area(
                self.scorer, match.scoreboard.scores[self.scorer]
            )
            # Clear of the name, and still over a score that shakes.
            self.plate = Rect(area.x, area.y - 4, area.width + 56, area.height + 16)
            if not match.court.pixel:  # an old machine has its own sound for a point
                self.celebration.play(MATCH_POINT if self._at_match_point() else POINT)

    def _at_match_point(self) -> bool:
        match, scores = self.match, self.match.scoreboard.scores
        return not match.over and any(
            scores[side] + 1
            >= max(match.setup.winning_score, scores[1 - side] + match.rules.lead(match.setup))
            for side in (LEFT, RIGHT)
        )

    # ---- The picture ----

    def draw(self, canvas: Canvas, countdown: int = 0) -> None:
        match, rules = self.match, self.match.rules
        ink = text_colour(match, canvas.theme)
        if isinstance(rules, Breakout):
            wall = f"Wall {match.wall_number + 1}/{len(rules.walls)}"
            canvas.text(wall, 0, -251, 21, ink, block=True)
        # Alone, the score is the count. An old machine shows only what it showed.
        counted = len(match.teams) == 2 and not match.court.pixel
        if counted and self.returns >= LONG_RALLY and not match.over:
            clear_net(canvas, match.court.net, COUNT_Y - 18, COUNT_Y + 32)
            canvas.text(f"Rally {self.returns}", 0, COUNT_Y, 21, ink, block=True)
        if self.scorer is not None and self.since_point < POINT_LASTS:
            plate, score = self.plate, str(match.scoreboard.scores[self.scorer])
            canvas.fill(plate, canvas.theme.accent)
            canvas.text(score, plate.x, plate.y, 63, canvas.theme.panel, block=True)
        self.celebration.draw(canvas)
        if countdown:
            self._draw_banner(canvas, str(countdown), size=84)
        elif not match.in_play:
            self._draw_banner(canvas, *self._news())

    def _news(self) -> tuple[str, str]:
        """A headline, and a line to go under it. Either may be empty."""
        match, board, setup = self.match, self.match.scoreboard, self.match.setup
        if match.over:
            return "Game!", ""
        if len(match.teams) == 1:
            lives = "Last life" if board.lives == 1 else f"{board.lives} lives"
            fresh_wall = isinstance(match.rules, Breakout) and self.new_wall
            return (f"Wall {match.wall_number + 1}", lives) if fresh_wall else (lives, "")
        lead = match.rules.lead(setup)
        if match.serves == 0:
            target = f"First to {setup.winning_score}"
            return ("The final", target) if self.final else (target, "Win by two" * (lead == 2))
        if self._at_match_point():
            return "Match point", ""
        if lead == 2 and min(board.scores) >= setup.winning_score - 1:
            return "Deuce", "Win by two"
        return "", ""

    def _draw_banner(self, canvas: Canvas, words: str, more: str = "", size: float = 42) -> None:
        if not words:
            return
        court = self.match.court
        y = max(0, court.bricks.area.bottom + 40) if court.bricks else BANNER_Y
        clear_net(canvas, court.net, y - size / 2 - 10, y + size / 2 + (38 if more else 10))
        canvas.text(words, 0, y, size, canvas.theme.accent, width=600, block=True)
        if more:
            canvas.text(more, 0, y + size / 2 + 22, 20)
