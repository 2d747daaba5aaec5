"""The court, with the title and the keys over a computer match. Any control starts a game."""

from pong.game.objects import LEFT, RIGHT, direction_of
from pong.input.events import KEYS, Action, InputEvent
from pong.input.seat import ActivityTracker
from pong.play.modes import DEFAULT_MODE, MODES, load_rules
from pong.screens.demo import DemoMatch
from pong.screens.hints import (
    clear_net,
    device,
    draw_floor_hint,
    draw_hint,
    draw_paddle_hint,
    to_open_menu,
)
from pong.screens.screen import Context, Screen
from pong.support.files import PongError
from pong.view.canvas import Canvas


class TitleScreen(Screen):
    allows_set_up = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.demo = DemoMatch(
            load_rules(DEFAULT_MODE), context.options.current, context.launch.seed
        )
        self.for_one = MODES[context.launch.title_plan.mode].sides == 1
        self.reload()
        self.resume()

    def reload(self) -> None:
        context = self.context
        if context.launch.title_plan.mode != DEFAULT_MODE:
            try:
                rules = load_rules(context.launch.title_plan.mode)
                self.demo = DemoMatch(rules, context.options.current, self.demo.seed)
            except PongError as error:
                context.notices.show(str(error))
        context.controls.assign_paddles(self.demo.match.court.paddles)

    def resume(self) -> None:
        self.activity = ActivityTracker(self.context.controls.seats)

    def on_input(self, event: InputEvent) -> None:
        keys = self.context.options.current.keys
        paddle_keys = [*keys.for_seat(LEFT), *keys.for_seat(RIGHT)]
        if self.for_one:
            paddle_keys += [keys.floor_left, keys.floor_right]
        if event.key in (*paddle_keys, keys.serve) or event.action in (Action.SELECT, Action.CLICK):
            self._start()
        elif event.key == keys.pause or event.action in (Action.BACK, Action.BUTTON):
            self.context.screens.open_menu(event.side)

    def tick(self) -> None:
        self.demo.tick(self.context.theme)
        if self.activity.sides():
            self._start()

    def _start(self) -> None:
        self.context.screens.start(
            self.context.launch.title_plan._replace(touched=self.activity.sides())
        )

    def configure(self) -> None:
        self.demo.configure(self.context.options.current)

    def draw(self, canvas: Canvas, alpha: float) -> None:
        self.demo.view.draw(canvas, alpha, overlay=self._draw_words)

    def draw_behind(self, canvas: Canvas) -> None:
        self.demo.view.draw(canvas)

    def _draw_words(self, canvas: Canvas) -> None:
        context, theme = self.context, canvas.theme
        for word, side in (("Knob", LEFT), ("Pong", RIGHT)):
            canvas.text(
                word,
                direction_of(side) * 28,
                30 if self.for_one else -84,
                70,
                theme.accent,
                1 - side,
                300,
                block=True,
            )
        kind = device(context)
        if kind is KEYS and self.for_one:
            draw_floor_hint(canvas, context, y=106)
        elif kind is KEYS:
            for side in (LEFT, RIGHT):
                draw_paddle_hint(canvas, context, side, direction_of(side) * 116, y=66)
        y = 160 if kind is KEYS or self.for_one else 70
        net = self.demo.match.court.net
        clear_net(canvas, net, y - 26, y + 26)
        canvas.text(f"{kind.move or 'InputEvent a paddle key'} to play", 0, y, 30)
        if (menu := to_open_menu(context)) and not context.launch.one_game_only:
            draw_hint(canvas, net, f"{menu}: more games", y + 44)
        context.notices.draw(canvas, y + 56, patient=context.controllers.heard_at is None)
