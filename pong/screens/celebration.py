"""Celebrates a point or a win with flying pieces of the ball, confetti and a tune."""

from collections.abc import Sequence

from pong.game.collision import Rect
from pong.game.objects import TICK_SECONDS, Event
from pong.game.rules import Tone
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.particles import Particles


class Celebration(Particles):
    """Adds a tune to `Particles`, which has the methods for the pieces and the confetti."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.notes_left: list[Tone] = []  # each is (hertz, milliseconds)
        self.seconds_to_next_note = 0.0

    def play_tune(self, tune: tuple[Tone, ...]) -> None:
        """Start a tune, in place of any that is playing.

        `tick` plays it one note at a time, so that a controller's piezo buzzer can play it too.
        """
        self.notes_left = list(tune)
        self.seconds_to_next_note = 0.0

    def play_pick_up_tunes(self, events: list[Event]) -> None:
        """Start the tune of any pick-up that was won in these events."""
        for event in events:
            if event.pick_up:
                self.play_tune(event.pick_up.tune)

    def stop_tune(self) -> None:
        """Drop the notes that have not been played yet."""
        self.play_tune(())

    def tick(self) -> None:
        """Move the particles on by one tick, and play the next note if it is due."""
        super().tick()
        self.seconds_to_next_note -= TICK_SECONDS
        if self.notes_left and self.seconds_to_next_note <= 0:
            note = self.notes_left.pop(0)
            hertz, milliseconds = note
            self.seconds_to_next_note = milliseconds / 1000
            if hertz:  # 0 Hz is a silence between notes
                self.context.play_tone(note)

    def draw(self, canvas: Canvas, keep_clear: Sequence[Rect] = ()) -> None:
        """Draw the particles, unless effects are switched off in the options."""
        if self.context.options.current.display.effects:
            super().draw(canvas, keep_clear)
