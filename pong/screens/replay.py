"""Shows the end of a match again, in slow motion.

The `PlayScreen` of the finished match stays open under this screen. First its final score is shown
for a moment. Then a copy of the match, made during the last rally, is played again with the same
input as before (see pong/game/replay.py). Each match has its own `CourtView`, which draws it.
"""

from pong.game.objects import TICK_SECONDS
from pong.input.events import Action, InputEvent
from pong.screens.celebration import Celebration
from pong.screens.hints import erase_net, prompt_to
from pong.screens.play import PlayScreen
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas
from pong.view.court_view import CourtView

SLOW_MOTION = 2  # real ticks for each tick of the replay
PAUSE_SECONDS = 1.0  # for which the final score is shown before the replay begins
TITLE_Y = 252  # in court units; below the name of a power that has been won
HINT_Y = 282


class ReplayScreen(Screen):
    """Pauses on the final score, plays the replay, and closes. Any key or button skips it."""

    hides_pointer = True

    def __init__(self, context: Context, play_screen: PlayScreen) -> None:
        super().__init__(context)
        self.play_screen = play_screen
        # `match` is the copy. Each `next(self.events_by_tick)` plays one tick of it, and returns
        # what happened in that tick, such as a paddle hit.
        self.match, self.events_by_tick = play_screen.referee.replay_buffer.replay()
        self.view = CourtView(self.match)
        self.celebration = Celebration(context)  # only for its tunes
        # Real ticks since the replay began. It is negative while the final score is shown.
        self.ticks = -round(PAUSE_SECONDS / TICK_SECONDS)

    def on_input(self, event: InputEvent) -> None:
        is_only_a_move = event.action in (Action.TURN, Action.MOUSE_MOVE)
        if not is_only_a_move:
            self.context.screens.close(self)

    def tick(self) -> None:
        self.ticks += 1
        self.celebration.tick()
        if self.ticks < 0:
            self._animate_final_score()
        elif self.ticks % SLOW_MOTION == 0:
            self._tick_replay()

    def _animate_final_score(self) -> None:
        """Keep the finished match's effects moving, such as the pieces of the burst ball."""
        self.play_screen.view.save_previous_positions()
        self.play_screen.view.after_tick(events=[], theme=self.context.theme)
        self.play_screen.banners.tick(events=[])

    def _tick_replay(self) -> None:
        self.view.save_previous_positions()
        events = next(self.events_by_tick, None)
        if events is None:  # the replay has reached its end
            self.context.screens.close(self)
            return
        self.view.after_tick(events, self.context.theme)
        self.context.play_event_sounds(self.match.rules, events)
        self.celebration.play_pick_up_tunes(events)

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
        # Remove a part of the net, so that it does not run through the text.
        erase_net(canvas, self.match.court.net, top=TITLE_Y - 24, bottom=HINT_Y + 18)
        canvas.draw_text(
            "Replay", 0, TITLE_Y, size=28, colour=canvas.theme.accent, block_letters=True
        )
        hint = prompt_to(self.context, "skip it")  # such as "Space: skip it"
        canvas.draw_text(hint, 0, HINT_Y, size=19, colour=canvas.theme.faint)
