"""The box at the foot of the screen: passing messages, and prompts that a key can answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pong.game.collision import Rect
from pong.view import body_text
from pong.view.canvas import LINE_HEIGHT, Canvas

NOTICE_SECONDS, BRIEF_NOTICE_SECONDS = 10, 2.5  # seconds
MAX_WAITING = 4
SIZE = 16
FOOT, HEAD = 294, -294  # the y of the box's outer edge


class Prompt(NamedTuple):
    text: str
    answers: Mapping[str, Callable[[], object]] = {}  # by the name of the key
    lasting: bool = False  # whether it stays until it is answered
    summary: str = ""  # a one-line form, for when it shares the space with another prompt


class Notices:
    def __init__(self) -> None:
        self.queue: list[tuple[str, float]] = []  # words, and the seconds that they have left
        self.advice: Sequence[Prompt] = ()  # shown whenever the queue is empty
        self.advice_left = 0.0
        self.said_once: set[str] = set()
        self.on_screen: Sequence[Prompt] = ()  # in the last frame

    def show(self, words: str, seconds: float = NOTICE_SECONDS) -> None:
        """At once, in place of whatever was waiting."""
        self.queue = [(words, seconds)]

    def enqueue(self, words: str, seconds: float = NOTICE_SECONDS) -> None:
        if words not in dict(self.queue):
            self.queue.append((words, seconds))

    def show_once(self, words: str, seconds: float = NOTICE_SECONDS) -> None:
        """Show a message after any that are waiting, unless it has been shown in this run."""
        if words not in self.said_once:
            self.said_once.add(words)
            self.enqueue(words, seconds)

    def clear(self) -> None:
        self.queue = []

    def update(self, advice: Sequence[Prompt], elapsed: float) -> None:
        """Once a frame, after the presses and before the drawing."""
        if self.queue:
            (words, seconds), *rest = self.queue[:MAX_WAITING]
            self.queue = [(words, seconds - elapsed), *rest] if seconds > elapsed else rest
        if text_of(advice) != text_of(self.advice):
            self.advice_left = NOTICE_SECONDS
        elif self.on_screen is self.advice:
            self.advice_left -= elapsed
        self.advice, self.on_screen = advice, ()

    def answer(self, key: str) -> bool:
        """Only a prompt that could be seen can be answered. Says whether this key did that."""
        for prompt in self.on_screen:
            if key in prompt.answers:
                self.on_screen = ()
                prompt.answers[key]()
                return True
        return False

    def draw(self, canvas: Canvas, taken_to: float = HEAD, *, patient: bool = False) -> None:
        """At the foot if it fits below `taken_to`, or else at the head.

        On a `patient` screen, advice does not time out.
        """
        self._draw(canvas, self._due(patient=patient), FOOT, 716, taken_to)

    def draw_in_play(self, canvas: Canvas, prompts: Sequence[Prompt] = ()) -> None:
        """Between the paddles, and above one on the floor."""
        self._draw(canvas, prompts or self._due(), 236, width=664)

    def _due(self, *, patient: bool = False) -> Sequence[Prompt]:
        if self.queue:
            return [Prompt(self.queue[0][0])]
        lasting = patient or any(prompt.lasting for prompt in self.advice)
        return self.advice if lasting or self.advice_left > 0 else ()

    def _draw(
        self,
        canvas: Canvas,
        prompts: Sequence[Prompt],
        foot: float,
        width: float,
        taken_to: float = HEAD,
    ) -> None:
        self.on_screen = prompts
        if prompts:
            # Two prompts get a line each, in smaller letters if need be.
            lines: Sequence[str] = [prompt.text for prompt in prompts]
            if len(lines) == 1:
                lines = canvas.wrap(lines[0], SIZE, width - 24)
            height = len(lines) * SIZE * LINE_HEIGHT + 14
            y = foot - height / 2 if foot - height > taken_to else HEAD + height / 2
            across = min(width, SIZE * max(map(body_text.width, lines)) + 40)
            canvas.panel(Rect(0, y, across, height), canvas.theme.accent, border=2)
            canvas.lines(lines, 0, y, SIZE, width - 24)


def text_of(prompts: Sequence[Prompt]) -> str:
    return "\n".join(prompt.text for prompt in prompts)
