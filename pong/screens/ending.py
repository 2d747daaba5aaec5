"""After the last point: the replay, and the winner's screen."""

from math import inf

from pong.game.collision import Rect
from pong.game.objects import LEFT, TICK, WIDTH
from pong.input.gestures import STILL_PLAYING
from pong.input.press import Action, Press
from pong.input.seat import Touches
from pong.screens.hints import SIDES, clear_net, how_to, only_knobs, to_choose
from pong.screens.list_screen import Item
from pong.screens.menu import Menu
from pong.screens.play import Play
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas
from pong.view.court import CourtView
from pong.view.sound import CHAMPION, GAME_OVER

SLOW = 2  # real ticks for each tick of the replay
BREATH = 1.0  # seconds on the final score, before the replay
DEAF_FOR = 0.5  # seconds in which a last, late press does not start the rematch
PATIENCE = 45  # seconds, before the title
PARTY_MOVES_ON = 6  # seconds, before the standings


class Replay(Screen):
    hides_pointer = True

    def __init__(self, context: Context, play: Play) -> None:
        super().__init__(context)
        self.play = play
        self.match, self.steps = play.referee.recorder.replay()
        self.view = CourtView(self.match)
        self.ticks = -round(BREATH / TICK)

    def press(self, press: Press) -> None:
        still_playing = press.action is Action.TO_AND_FRO and self.age < STILL_PLAYING
        if press.action not in (Action.TURN, Action.POINT) and not still_playing:
            self.context.screens.close(self)

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks < 0:
            self.play.view.hold()
            self.play.view.follow([], self.context.theme)
            self.play.banners.tick([])
        elif self.ticks % SLOW == 0:
            self.view.hold()
            events = next(self.steps, None)
            if events is None:
                self.context.screens.close(self)
                return
            self.view.follow(events, self.context.theme)
            self.context.sound(self.match.rules, events)

    def draw(self, canvas: Canvas, alpha: float) -> None:
        if self.ticks < 0:
            self.play.view.draw(canvas, overlay=self._draw_last_point)
        else:
            self.view.draw(canvas, (self.ticks % SLOW + alpha) / SLOW, overlay=self._draw_words)

    def _draw_last_point(self, canvas: Canvas) -> None:
        self.play.draw_names(canvas)
        self.play.banners.draw(canvas)

    def _draw_words(self, canvas: Canvas) -> None:
        self.play.draw_names(canvas)
        clear_net(canvas, self.match.court.net, 186, 266)
        canvas.text("Replay", 0, 210, 28, canvas.theme.accent, block=True)
        canvas.text(how_to(self.context, "skip it"), 0, 248, 19, canvas.theme.faint)


class Winner(Menu):
    most_fps = Screen.most_fps  # the arcade's ball flies on behind it
    over_court = True
    middle, list_width = 52, 280
    head, help, keys_size = 218, 0, 19
    foot = 56

    def __init__(self, context: Context, play: Play) -> None:
        super().__init__(context)
        self.play = play
        self.celebration = play.banners.celebration
        self.waited = 0.0
        self.party = play.referee.plan.party
        self.patience = inf if self.party else PATIENCE
        self.touches = Touches(context.controls.seats)
        match = play.match
        returns = "return" if match.longest_rally == 1 else "returns"
        self.facts = [f"Longest rally: {match.longest_rally} {returns}"]
        if len(match.teams) == 1:
            self._sum_up_alone()
        elif match.scoreboard.winner is not None:
            self._sum_up_match(match.scoreboard.winner)

    def _sum_up_alone(self) -> None:
        referee, board = self.play.referee, self.play.match.scoreboard
        self.heading = "Game over" if board.winner is None else "Every wall cleared"
        if referee.no_record_because:
            verdict = "hands off, so no record"
        elif referee.new_record:
            verdict = "a new record"
        else:
            verdict = f"best: {referee.records.best_score(referee.mode)}"
        self.facts.insert(0, f"Score: {board.scores[LEFT]}  ·  {verdict}")

    def _sum_up_match(self, winner: int) -> None:
        referee, name = self.play.referee, self.play.name(winner)
        self.heading = f"{name or SIDES[winner]} wins"
        if referee.is_computer(1 - winner) and not name:
            self.heading = "You win"
        if level := referee.beaten_level:
            self.facts.append(f"Wins against {level}: {referee.records.wins(level)}")
        elif referee.computers and winner in referee.people:
            self.facts.append(f"Not counted: {referee.no_record_because}")

    def items(self) -> list[Item]:
        again = "Rematch" if len(self.play.match.teams) == 2 else "Play again"
        again = "Who is next" if self.party else again
        return [Item(again, self._rematch), Item("Menu", self.back)]

    def back(self) -> None:
        self.context.screens.open_menu()

    def press(self, press: Press) -> None:
        if self.waited < DEAF_FOR:
            return
        turned = press.action is Action.TO_AND_FRO and self.waited > STILL_PLAYING
        clicked = press.action is Action.CLICK and self.row_at(press.at) != 1  # anywhere but Menu
        if turned or clicked or press.key == self.context.options.now.keys.serve:
            self._rematch()
        else:
            super().press(press)

    def tick(self) -> None:
        if not self.waited:
            self._crown()
        if self.waited < DEAF_FOR:  # a hand that is still playing is not choosing
            self.context.controls.menu_knob.follow(None)
        self.waited += TICK
        self.play.tick()
        if self.party and self.waited > PARTY_MOVES_ON:
            self._rematch()

    def _crown(self) -> None:
        won = self.play.match.scoreboard.winner is not None
        self.celebration.play(CHAMPION if won else GAME_OVER)
        if won:
            self.celebration.confetti()

    def keys(self, item: Item) -> str:
        if item.choose == self.back and not only_knobs(self.context):
            return f"{to_choose(self.context)}: menu"
        return how_to(self.context, "go on" if self.party else "play again")

    def draw_backdrop(self, canvas: Canvas, alpha: float) -> None:
        self.play.view.draw(canvas, alpha, overlay=self.play.draw_names)

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        """On a band across the whole court, under the final score."""
        accent = canvas.theme.accent
        canvas.panel(Rect(0, panel.y, WIDTH + 20, panel.height), accent, border=4)
        self.celebration.draw(canvas)
        canvas.text(self.heading, 0, panel.top + 78, 70, accent, width=740, block=True)
        canvas.paragraph("\n".join(self.facts), 0, panel.top + 168, 23, 700)

    def _rematch(self) -> None:
        if self.party:
            self.context.screens.show_party()
            return
        referee = self.play.referee
        plan = referee.plan._replace(touched=self.touches.sides(), stand_in=referee.stand_in.side)
        self.context.screens.start(plan)
