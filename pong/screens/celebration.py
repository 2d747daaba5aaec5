"""Shards, confetti and a tune, for a point or a win."""

from pong.game.objects import TICK
from pong.game.rules import Tone
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.particles import Particles


class Celebration(Particles):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.play(())

    def play(self, tune: tuple[Tone, ...]) -> None:
        """Note by note, so that a box's piezo can play along."""
        self.notes = list(tune)
        self.wait = 0.0  # seconds

    def tick(self) -> None:
        super().tick()
        self.wait -= TICK
        if self.notes and self.wait <= 0:
            hertz, milliseconds = note = self.notes.pop(0)
            self.wait = milliseconds / 1000
            if hertz:
                self.context.play_tone(note)

    def draw(self, canvas: Canvas) -> None:
        if self.context.options.current.display.effects:
            super().draw(canvas)
