"""Shows the small panel of text at the bottom of the window.

A *notice* is whatever that panel holds, and there are two sorts. A *message*, such as "Options
reloaded.", waits its turn in a queue and is shown for some seconds. *Advice* describes how things
are now, such as "Found a board on COM3. Is it your controller?" The app works the advice out in
every frame, and it shows when there is no message. Advice is a list of `Prompt` objects, because
there may be two things to say at once.

Lengths are in court units.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pong.game.collision import Rect
from pong.view import body_text
from pong.view.canvas import LINE_HEIGHT, Canvas

NOTICE_SECONDS = 10
BRIEF_NOTICE_SECONDS = 2.5
MAX_QUEUED = 4  # messages; any more than this are dropped

TEXT_SIZE = 16
HEADLINE_SIZE = 26  # on the title
BOTTOM_Y = 294  # the y of the panel's lower edge, in its usual place
TOP_Y = -294  # the y of its upper edge, when there is no room at the bottom
MAX_WIDTH = 716
# During a match the panel stays between the side paddles, and above a paddle that slides along the
# bottom, as in the game Breakout.
BOTTOM_Y_IN_PLAY = 236
MAX_WIDTH_IN_PLAY = 664
TEXT_MARGIN = 12  # the least space at each side of the text


class Prompt(NamedTuple):
    """A text for the panel, which may be a question that a key answers."""

    headline: str  # what matters most; this is all that is shown if there is little room
    detail: str = ""
    answers: Mapping[str, Callable[[], object]] = {}  # what to call, by the name of the key
    is_lasting: bool = False  # whether it stays until it is answered, and does not time out

    @property
    def text(self) -> str:
        """Return the headline and the detail together."""
        return f"{self.headline} {self.detail}".strip()


class Message(NamedTuple):
    """A text in the queue. Its time runs only while it is the first one there."""

    text: str
    seconds_left: float


class Notices:
    """The queue of messages and the current advice. Each screen draws them where it has room."""

    def __init__(self) -> None:
        self.queue: list[Message] = []
        self.advice: Sequence[Prompt] = ()
        self.advice_seconds_left = 0.0
        self.already_shown: set[str] = set()  # the texts that `show_once` has been given
        self.on_screen: Sequence[Prompt] = ()  # what the latest frame drew

    def show(self, text: str, seconds: float = NOTICE_SECONDS) -> None:
        """Show a message at once, and drop any that are waiting."""
        self.queue = [Message(text, seconds)]

    def enqueue(self, text: str, seconds: float = NOTICE_SECONDS) -> None:
        """Show a message after any that are waiting, unless it is already one of them."""
        if all(message.text != text for message in self.queue):
            self.queue.append(Message(text, seconds))

    def show_once(self, text: str, seconds: float = NOTICE_SECONDS) -> None:
        """Show a message after any that are waiting, unless it has been shown in this run."""
        if text not in self.already_shown:
            self.already_shown.add(text)
            self.enqueue(text, seconds)

    def clear(self) -> None:
        """Drop every message. The advice stays."""
        self.queue = []

    def update(self, advice: Sequence[Prompt], elapsed: float) -> None:
        """Take this frame's advice, and count `elapsed` seconds off whatever is showing.

        Call it once per frame, after the input has been handled and before the drawing.
        """
        del self.queue[MAX_QUEUED:]
        if self.queue:
            first = self.queue[0]
            if first.seconds_left > elapsed:
                self.queue[0] = Message(first.text, first.seconds_left - elapsed)
            else:
                del self.queue[0]

        if text_of(advice) != text_of(self.advice):  # the player has something new to read
            self.advice_seconds_left = NOTICE_SECONDS
        elif self.on_screen is self.advice:  # advice times out only while it can be seen
            self.advice_seconds_left -= elapsed
        self.advice = advice
        self.on_screen = ()

    def answer(self, key: str) -> bool:
        """Pass a key to the prompts that the player can see. Return whether it answered one."""
        for prompt in self.on_screen:
            if key in prompt.answers:
                self.on_screen = ()
                prompt.answers[key]()
                return True
        return False

    def draw(self, canvas: Canvas, stay_below: float = TOP_Y) -> None:
        """Draw the panel at the bottom of the window, or at the top if it would hide something.

        `stay_below` is a y coordinate, such as that of a menu's lower edge. If the panel would
        reach up to it, the panel goes to the top. The default leaves room for any panel.
        """
        self._draw_panel(canvas, self._prompts_to_show(), BOTTOM_Y, MAX_WIDTH, stay_below)

    def draw_on_title(self, canvas: Canvas, space: Rect) -> None:
        """Draw the advice in large letters at the top of `space`, and any message at its bottom."""
        messages = [Prompt(message.text) for message in self.queue[:1]]
        if self.advice:
            self._draw_large_advice(canvas, space)
        self._draw_panel(canvas, messages, space.bottom - TEXT_MARGIN, space.width)
        self.on_screen = [*messages, *self.advice]

    def _draw_large_advice(self, canvas: Canvas, space: Rect) -> None:
        first, *others = self.advice
        width = space.width - 2 * TEXT_MARGIN
        lines = [
            (line, HEADLINE_SIZE) for line in canvas.wrap_text(first.headline, HEADLINE_SIZE, width)
        ]
        for text in filter(None, [first.detail, *(other.headline for other in others)]):
            lines += [(line, TEXT_SIZE) for line in canvas.wrap_text(text, TEXT_SIZE, width)]
        height = sum(size for _, size in lines) * LINE_HEIGHT + 2 * TEXT_MARGIN
        panel = Rect(0, space.top + height / 2, space.width, height)
        theme = canvas.theme
        if first.answers:  # a question is the brightest thing on the screen
            canvas.draw_rect(panel, theme.accent)
        else:
            canvas.draw_panel(panel, theme.accent, border=3)
        colour = theme.panel if first.answers else theme.text
        top = panel.top + TEXT_MARGIN
        for line, size in lines:
            canvas.draw_text(line, 0, top + size * LINE_HEIGHT / 2, size, colour, width=width)
            top += size * LINE_HEIGHT

    def draw_in_play(self, canvas: Canvas, prompts: Sequence[Prompt] = ()) -> None:
        """Draw the panel clear of the paddles. Any `prompts` replace the messages and advice."""
        if not prompts:
            prompts = self._prompts_to_show()
        self._draw_panel(canvas, prompts, BOTTOM_Y_IN_PLAY, MAX_WIDTH_IN_PLAY)

    def _prompts_to_show(self) -> Sequence[Prompt]:
        if self.queue:
            return [Prompt(self.queue[0].text)]
        if any(prompt.is_lasting for prompt in self.advice) or self.advice_seconds_left > 0:
            return self.advice
        return ()

    def _draw_panel(
        self,
        canvas: Canvas,
        prompts: Sequence[Prompt],
        bottom_y: float,
        max_width: float,
        stay_below: float = TOP_Y,
    ) -> None:
        self.on_screen = prompts
        if not prompts:
            return
        max_text_width = max_width - 2 * TEXT_MARGIN
        # One prompt may wrap. Two get a line each for their headlines, which shrink to fit.
        lines: Sequence[str] = [prompt.headline for prompt in prompts]
        if len(lines) == 1:
            lines = canvas.wrap_text(prompts[0].text, TEXT_SIZE, max_text_width)
        # An em is the size of the text, so this gives the widest line in court units.
        text_width = TEXT_SIZE * max(body_text.width_in_ems(line) for line in lines)
        width = min(max_width, text_width + 40)
        height = len(lines) * TEXT_SIZE * LINE_HEIGHT + 14
        fits_at_bottom = bottom_y - height > stay_below
        y = bottom_y - height / 2 if fits_at_bottom else TOP_Y + height / 2
        canvas.draw_panel(Rect(0, y, width, height), canvas.theme.accent, border=2)
        canvas.draw_lines(lines, 0, y, TEXT_SIZE, max_text_width)


def text_of(prompts: Sequence[Prompt]) -> str:
    """Return the texts of the prompts, joined by line breaks."""
    return "\n".join(prompt.text for prompt in prompts)
