"""A match being played: commands in; pictures, sounds and lights out."""

from math import ceil
from typing import TYPE_CHECKING

from pong.game.collision import Box
from pong.game.computer import LEVELS, Computer
from pong.game.match import Match
from pong.game.objects import LEFT, TICK, Command, Kind
from pong.game.replay import Recorder
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.input.press import Action, Press
from pong.modes import computer_sides, setup_from
from pong.screens.hints import draw_floor_keys, draw_hint, draw_paddle_keys
from pong.screens.screen import Screen
from pong.view import pictures
from pong.view.canvas import Canvas
from pong.view.court import CourtView

if TYPE_CHECKING:
    from pong.app import App

BEAT = 0.5  # seconds for each of 3, 2 and 1
FAULT_BEAT = 1  # the same, for a hand that has to get from the cable back to the knob
LATE_SERVE = 0.3  # seconds; a button this soon after the serve was meant to serve, not to pause


class Play(Screen):
    hides_pointer = True

    def __init__(self, app: "App", rules: Rules) -> None:
        super().__init__(app)
        self.seed = next(app.seeds)
        self.match = Match(rules, self._setup(rules), self.seed)
        self.recorder = Recorder(self.match)
        self.view = CourtView(self.match)
        self.computers: dict[int, Computer] = {}
        self.line_ups: set[tuple[tuple[int, ...], str]] = set()  # who the computer has been
        self.countdown, self.beat = 0.0, BEAT
        self.button = self.serve_again = False
        for seat in app.controls.seats:
            seat.recentre()
        self.configure()

    def configure(self) -> None:
        options, match = self.app.options.now, self.match
        if (setup := self._setup(match.rules)) != match.setup:
            self.recorder.configure(setup)
            self.view.hold()
        sides, level = computer_sides(match.rules, options), LEVELS[options.computer.level]
        self.computers = {
            side: self.computers.get(side) or Computer(side, level, self.seed) for side in sides
        }
        for computer in self.computers.values():
            computer.level = level
        if match.serves == 0:
            self.line_ups.clear()
        self.line_ups.add((sides, options.computer.level))
        self.app.controls.sit(p for p in match.court.paddles if p.side not in sides)

    def name(self, side: int) -> str:
        """Empty for a person who has given none."""
        options = self.app.options.now
        if side in self.computers:
            return f"Computer ({options.computer.level})"
        name = (options.left, options.right)[side].name
        return name if name and pictures.can_draw(name) else ""

    # ---- Input ----

    def press(self, press: Press) -> None:
        keys, match = self.app.options.now.keys, self.match
        button, click = press.action is Action.BUTTON, press.action is Action.CLICK
        serve = button or press.key == keys.serve
        just_served = match.in_play and match.ticks * TICK < LATE_SERVE
        if press.key == keys.pause or (press.action is Action.BACK and not press.key):
            self.app.open_menu()
        elif self._abandoned() and serve:
            for side in self._abandoned():
                self.app.controls.seats[side].release()
        elif press.key == keys.serve_again or (click and match.in_play):
            self.serve_again = not self.countdown
        elif match.awaits_button and (serve or click):
            self.button, self.countdown = True, 0
        elif button and not just_served:
            self.app.open_menu()

    def resume(self) -> None:
        self.button = self.serve_again = False
        waits_anyway = self.match.setup.manual_serve and self.match.awaits_button
        self.beat = FAULT_BEAT if self._abandoned() else BEAT
        self.countdown = 0 if waits_anyway else 3 * self.beat

    def lose_focus(self) -> None:
        self.app.open_menu()

    def leave(self) -> None:
        self.keep_best_score()

    def keep_best_score(self) -> bool:
        """Say whether it is a new record."""
        match, store = self.match, self.app.store
        score, mode = match.players[LEFT].score, match.rules.name
        if len(match.players) == 2 or score <= store.now.best_scores.get(mode, 0):
            return False
        with store.edit() as saved:
            saved.best_scores[mode] = max(score, saved.best_scores.get(mode, 0))
        return True

    # ---- The match ----

    def tick(self) -> None:
        self.view.hold()
        if self._abandoned():
            self.resume()
        if self.countdown or self._abandoned():
            self.countdown = max(0, self.countdown - TICK)
            return
        events = self.recorder.step(
            [self._command(side) for side in range(len(self.match.players))]
        )
        self.button = self.serve_again = False
        self.view.follow(events, self.app.theme)
        if events:
            self.app.sound(self.match.rules, events)
            if events[-1].kind is Kind.END:
                self.app.finish(self)

    def serving_side(self) -> int | None:
        match = self.match
        return None if match.in_play or match.over else match.server

    def _command(self, side: int) -> Command:
        if side in self.computers:
            return self.computers[side].command(self.match)
        return Command(self.app.controls.seats[side].position, self.button, self.serve_again)

    def _setup(self, rules: Rules) -> Setup:
        options = self.app.options.now
        nobody_to_serve = len(computer_sides(rules, options)) == 2
        setup = setup_from(options)
        return setup._replace(manual_serve=False) if nobody_to_serve else setup

    def _abandoned(self) -> list[int]:
        controls = self.app.controls
        return [side for side in controls.paddles if controls.seats[side].abandoned]

    # ---- The picture ----

    def draw(self, canvas: Canvas, alpha: float) -> None:
        self.view.draw(canvas, alpha, self._hands(alpha), self._draw_words)

    def draw_behind(self, canvas: Canvas) -> None:
        self.view.draw(canvas, 1, self._hands(1), self.draw_names)

    def draw_names(self, canvas: Canvas) -> None:
        board = self.match.court.scoreboard
        for side in range(2 if len(self.match.players) == 2 else 0):
            if name := self.name(side):
                x, y = board.name_place(side)
                canvas.text(name, x, y, 16, canvas.theme.faint, board.anchors[side][1], 190)

    def _hands(self, alpha: float) -> dict[int, float]:
        controls = self.app.controls
        return {side: controls.seats[side].shown(alpha) for side in controls.paddles}

    def _draw_words(self, canvas: Canvas) -> None:
        self.draw_names(canvas)
        if self._abandoned():
            self.app.notices.draw_in_play(canvas, self._fault())
            return
        if self.countdown:
            canvas.panel(Box(0, -70, 76, 76))
            canvas.text(str(ceil(self.countdown / self.beat)), 0, -70, 52)
        elif not self.match.in_play:
            self._draw_serve_hints(canvas)
        self.app.notices.draw_in_play(canvas)

    def _draw_serve_hints(self, canvas: Canvas) -> None:
        app, match, keys = self.app, self.match, self.app.options.now.keys
        hints = [f"{app.label(keys.serve)}: serve"] if match.awaits_button else []
        if match.serves == 0:
            for side, paddle in app.controls.paddles.items():
                if paddle.upright:
                    draw_paddle_keys(canvas, app, side, y=0)
                else:
                    draw_floor_keys(canvas, app, y=40)
            if match.rules.serves_again:
                hints.append(f"{app.label(keys.serve_again)}: serve again")
            hints.append(f"{app.label(keys.pause)}: menu")
        elif not match.setup.manual_serve:
            return
        if hints:
            draw_hint(canvas, "     ".join(hints), 95)

    def _fault(self) -> str:
        problems = [box.link.problem for box in self.app.controls.boxes.in_use]
        # After a reset, the sketch cannot tell a knob at the top of its turn from an empty pin.
        waiting = "Waiting for the knob. If the box is plugged in, turn it."
        cause = next((problem.words for problem in problems if problem), waiting)
        key = self.app.label(self.app.options.now.keys.serve)
        way_on = f"Play resumes when it is back. To go on with the keys, press {key}."
        return "\n".join(filter(None, (cause, way_on, self.app.notices.offer())))
