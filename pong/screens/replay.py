"""Shows the end of a match again, in slow motion.

Time is counted in ticks, of which there are 120 per second.
"""

from pong.game.objects import TICK_SECONDS
from pong.input.events import Action, InputEvent
from pong.input.gestures import GESTURE_DELAY
from pong.screens.hints import erase_net, prompt_to
from pong.screens.play import PlayScreen
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas
from pong.view.court import CourtView

SLOW_MOTION = 2  # real ticks for each tick of the replay
PAUSE_SECONDS = 1.0  # for which the final score is shown before the replay begins
TITLE_Y = 210  # down from the centre of the court, which is 600 high
HINT_Y = 248


class ReplayScreen(Screen):
    """Pauses on the final score, plays the replay, and closes. Any key or button skips it."""

    hides_pointer = True

    def __init__(self, context: Context, play_screen: PlayScreen) -> None:
        super().__init__(context)
        self.play_screen = play_screen  # which has the real match
        # `match` is a copy. Each `next(self.steps)` plays one tick of it and returns the events.
        self.match, self.steps = play_screen.referee.recorder.replay()
        self.view = CourtView(self.match)
        self.ticks = -round(
            PAUSE_SECONDS / TICK_SECONDS
        )  # since the replay began: negative in the pause

    def on_input(self, event: InputEvent) -> None:
        if event.action in (Action.TURN, Action.MOUSE_MOVE):
            return  # moving a knob or the mouse does not skip it
        if event.action is Action.BACK_AND_FORTH and self.seconds_on_top < GESTURE_DELAY:
            return  # that hand was probably still playing the rally
        self.context.screens.close(self)

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks < 0:
            self._animate_final_score()
        elif self.ticks % SLOW_MOTION == 0:
            self._step_replay()

    def _animate_final_score(self) -> None:
        """Keep the real match's effects moving, although nothing more happens in it."""
        self.play_screen.view.save_previous_positions()
        self.play_screen.view.after_step([], self.context.theme)
        self.play_screen.banners.tick([])

    def _step_replay(self) -> None:
        self.view.save_previous_positions()
        events = next(self.steps, None)
        if events is None:
            self.context.screens.close(self)
            return
        self.view.after_step(events, self.context.theme)
        self.context.play_event_sounds(self.match.rules, events)

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        if self.ticks < 0:
            self.play_screen.view.draw(canvas, overlay=self._draw_pause_text)
        else:
            # Convert the fraction of a real tick into the fraction of a slow one.
            slow_tick_fraction = (self.ticks % SLOW_MOTION + tick_fraction) / SLOW_MOTION
            self.view.draw(canvas, slow_tick_fraction, overlay=self._draw_replay_text)

    def _draw_pause_text(self, canvas: Canvas) -> None:
        self.play_screen.draw_names(canvas)
        self.play_screen.banners.draw(canvas)

    def _draw_replay_text(self, canvas: Canvas) -> None:
        self.play_screen.draw_names(canvas, self.match)
        erase_net(canvas, self.match.court.net, TITLE_Y - 24, HINT_Y + 18)
        canvas.draw_text("Replay", 0, TITLE_Y, 28, canvas.theme.accent, block_letters=True)
        canvas.draw_text(prompt_to(self.context, "skip it"), 0, HINT_Y, 19, canvas.theme.faint)
