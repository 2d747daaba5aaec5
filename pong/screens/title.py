"""The court, with the title and the keys over a computer match. Any control starts a game."""

from pong.game.objects import LEFT, RIGHT, toward
from pong.input.hand import Hand
from pong.input.press import Action, Press
from pong.input.seat import Touches
from pong.play.modes import MODES, PLAIN_PONG, load_rules
from pong.screens.demo import Demo
from pong.screens.hints import (
    MOVE,
    clear_net,
    draw_floor_hint,
    draw_hint,
    draw_paddle_hint,
    for_menu,
    in_hand,
)
from pong.screens.screen import Context, Screen
from pong.support.files import PongError
from pong.view.canvas import Canvas


class Title(Screen):
    def __init__(self, context: Context, seed: int) -> None:
        super().__init__(context)
        self.demo = Demo(load_rules(PLAIN_PONG), context.options.now, seed)
        self.for_one = MODES[context.title_plan.mode].sides == 1
        self.reload()
        self.resume()

    def reload(self) -> None:
        context = self.context
        if context.title_plan.mode != PLAIN_PONG and not self.for_one:
            try:
                rules = load_rules(context.title_plan.mode)
                self.demo = Demo(rules, context.options.now, self.demo.seed)
            except PongError as error:
                context.notices.say(str(error))
        context.controls.sit(self.demo.match.court.paddles)

    def resume(self) -> None:
        self.touches = Touches(self.context.controls.seats)

    def press(self, press: Press) -> None:
        keys = self.context.options.now.keys
        paddle_keys = [keys.left_up, keys.left_down, keys.right_up, keys.right_down]
        if self.for_one:
            paddle_keys += [keys.floor_left, keys.floor_right]
        if press.key in (*paddle_keys, keys.serve) or press.action in (Action.SELECT, Action.CLICK):
            self._start()
        elif press.key == keys.pause or press.action in (Action.BACK, Action.BUTTON):
            self.context.screens.open_menu(press.side)

    def tick(self) -> None:
        self.demo.tick(self.context.theme)
        if self.touches.sides():
            self._start()

    def _start(self) -> None:
        self.context.screens.start(self.context.title_plan._replace(touched=self.touches.sides()))

    def configure(self) -> None:
        self.demo.configure(self.context.options.now)

    def draw(self, canvas: Canvas, alpha: float) -> None:
        self.demo.view.draw(canvas, alpha, overlay=self._draw_words)

    def draw_behind(self, canvas: Canvas) -> None:
        self.demo.view.draw(canvas)

    def _draw_words(self, canvas: Canvas) -> None:
        context, theme = self.context, canvas.theme
        for word, side in (("Knob", LEFT), ("Pong", RIGHT)):
            canvas.text(word, toward(side) * 28, -84, 70, theme.accent, 1 - side, 300, block=True)
        # Each side's, so that a stray key does not take the knob's hint away.
        hands = (in_hand(context, side) for side in (LEFT, RIGHT))
        hand = next((each for each in hands if each is not Hand.KEYS), Hand.KEYS)
        if hand is Hand.KEYS and self.for_one:
            clear_net(canvas, self.demo.match.court.net, 30, 70)
            draw_floor_hint(canvas, context, y=50)
        elif hand is Hand.KEYS:
            for side in (LEFT, RIGHT):
                draw_paddle_hint(canvas, context, side, y=66)
        y = 160 if hand is Hand.KEYS else 70
        net = self.demo.match.court.net
        clear_net(canvas, net, y - 26, y + 26)
        canvas.text(f"{MOVE.get(hand, 'Press a paddle key')} to play", 0, y, 30)
        if not context.screens.games_are_locked:
            draw_hint(canvas, net, f"{for_menu(context)}: more games", y + 44)
        context.notices.draw(canvas, y + 56, patient=not context.hub.working)
