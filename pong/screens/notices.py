"""Messages at the foot of the screen: passing ones, and what the controller needs."""

from math import copysign
from typing import TYPE_CHECKING

from pong.controller.link import Link
from pong.game.collision import Box
from pong.input.press import Press
from pong.view.canvas import LINE_HEIGHT, Canvas

if TYPE_CHECKING:
    from pong.app import App

SHOW_FOR, SHOW_BRIEFLY = 10, 2.5  # seconds
SIZE = 15


class Notices:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.now = 0.0
        self.queue: list[tuple[str, float]] = []  # words, and the seconds that they have left
        self.advice, self.advice_until = "", 0.0
        self.was_live: set[Link] = set()
        self.showing = ""  # in the last frame: a key answers only what could be seen

    def say(self, words: str, seconds: float = SHOW_FOR) -> None:
        self.queue = [(words, seconds)]

    def update(self, now: float, elapsed: float) -> None:
        self.now = now
        app = self.app
        live = {link for link in app.hub.links if link.live}
        for link in live - self.was_live - {app.hub.on_trial}:
            self.queue.append((f"Connected: {link.board}.", SHOW_BRIEFLY))
        self.was_live = live
        while app.store.problems:
            self.queue.append((app.store.problems.pop(0), SHOW_FOR))
        if self.queue:
            (words, seconds), *rest = self.queue[:4]
            self.queue = [(words, seconds - elapsed), *rest] if seconds > elapsed else rest
        advice = self._advice()
        if advice != self.advice or self.queue:
            self.advice, self.advice_until = advice, now + SHOW_FOR

    def answer(self, press: Press) -> bool:
        """Act on the keys that the advice offers, and say whether this was one."""
        hub, keys = self.app.hub, self.app.options.now.keys
        if not self.advice or self.showing != self.advice or self.advice != self._advice():
            return False
        if press.key == keys.next_format and (link := hub.on_trial or self._stranger()):
            hub.try_next_format(link)
        elif press.key == keys.accept and hub.on_trial:
            hub.keep_format(hub.on_trial)
        elif press.key == keys.accept and self.advice == self._offer():
            if len(hub.offers) == 1:
                hub.accept(hub.offers[0])
            else:
                self.app.open_controller()
        else:
            return False
        return True

    def draw(self, canvas: Canvas, patient: bool = False, over_court: bool = False) -> None:
        """On a `patient` screen, advice stays until a controller works."""
        on_floor = not all(paddle.upright for paddle in self.app.controls.paddles.values())
        self._draw(
            canvas, self._words(patient), -294 if over_court and on_floor else 294, width=660
        )

    def draw_in_play(self, canvas: Canvas, words: str = "") -> None:
        """Clear of every mode's paddles."""
        self._draw(canvas, words or self._words(), 236, width=390)

    def _draw(self, canvas: Canvas, words: str, edge: float, width: float) -> None:
        """The box grows from `edge` toward the middle of the court."""
        self.showing = words
        if words:
            height = len(canvas.wrap(words, SIZE, width - 24)) * SIZE * LINE_HEIGHT + 14
            y = edge - copysign(height / 2, edge)
            canvas.panel(Box(0, y, width, height), canvas.theme.accent)
            canvas.paragraph(words, 0, y, SIZE, width - 24)

    def _words(self, patient: bool = False) -> str:
        lasting = self.app.hub.on_trial or (patient and not self.was_live)
        advice = self.advice if lasting or self.now < self.advice_until else ""
        return self.queue[0][0] if self.queue else advice

    def _stranger(self) -> Link | None:
        links = self.app.hub.links
        return next((k for k in links if k.problem and k.problem.speaks_something_else), None)

    def _advice(self) -> str:
        hub, keys, label = self.app.hub, self.app.options.now.keys, self.app.label
        if link := hub.on_trial:
            return (
                f"Trying the {link.format} format. If the paddle follows the knob, press"
                f" {label(keys.accept)} to keep it; if not, {label(keys.next_format)} for the next."
            )
        if (link := self._stranger()) and link.problem:
            return f"{link.problem.words} Press {label(keys.next_format)} to try raw bytes."
        waiting = [link for link in hub.links if not link.live]
        for link in waiting:
            if link.problem and not (hub.offers and link.problem.is_absence):
                return link.problem.words
            if not link.problem:
                return f"Connecting to {link.board}... The keys work meanwhile."
        return self._offer()

    def _offer(self) -> str:
        offers = self.app.hub.offers
        if not offers:
            return ""
        key = self.app.label(self.app.options.now.keys.accept)
        if len(offers) > 1:
            return f"Found {len(offers)} boards. Press {key} to pick your controller."
        return f"Found {offers[0]}. Press {key} if that is your controller; connecting resets it."
