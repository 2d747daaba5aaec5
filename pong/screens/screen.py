"""What every screen can be asked to do, and the context: all that a screen may use."""

from collections.abc import Mapping
from math import inf
from typing import Protocol

from pong.game.objects import WIDTH, Event, clamp
from pong.game.rules import Rules, Tone
from pong.input.controls import Controls
from pong.input.press import Press
from pong.options.live import LiveOptions
from pong.play.modes import PLAIN_PONG
from pong.play.programs import Program
from pong.play.referee import Plan
from pong.screens.notices import Notices
from pong.view.canvas import Canvas
from pong.view.sound import Speaker
from pong.view.theme import Theme


class Navigation(Protocol):
    """How a screen leads to another. stack.py does it, so screens need not import each other."""

    games_are_locked: bool  # in an exhibit of one game

    @property
    def ball_in_flight(self) -> bool: ...
    def open(self, screen: "Screen") -> None: ...
    def close(self, screen: "Screen") -> None: ...
    def start(self, plan: Plan) -> None: ...
    def show_title(self) -> None: ...
    def show_party(self) -> None: ...
    def open_menu(self, side: int | None = None) -> None: ...
    def open_controller(self) -> None: ...
    def open_teach(self) -> None: ...
    def finish(self) -> None: ...
    def quit(self) -> None: ...
    def draw_court(self, canvas: Canvas) -> None: ...


class Context:
    screens: Navigation  # the stack puts itself here
    exhibit = False  # whether the game is running unattended
    programs: Mapping[int, Program] = {}  # from --left and --right
    title_plan = Plan(PLAIN_PONG, from_title=True)  # the game that the title starts

    def __init__(self, options: LiveOptions, controls: Controls, theme: Theme) -> None:
        self.options = options
        self.controls = controls
        self.hub = controls.hub
        self.store = controls.hub.store
        self.theme = theme
        self.notices = Notices()
        self.speaker = Speaker()

    def key(self, name: str) -> str:
        """What is printed on the key that has this job, such as "serve"."""
        return self.controls.keyboard.label(getattr(self.options.now.keys, name))

    def sound(self, rules: Rules, events: list[Event]) -> None:
        tones = {tone: event.x for event in events if (tone := rules.tone(event))}
        for tone, x in tones.items():
            self.play_tone(tone, x)

    def play_tone(self, tone: Tone, x: float = 0) -> None:
        """On the speakers, and on the box's piezo."""
        sound = self.options.now.sound
        if sound.volume and not sound.mute:
            self.speaker.play(tone, sound.volume / 100, clamp(2 * x / WIDTH, -1, 1))
            self.controls.boxes.play(*tone)


class Screen:
    patience = inf  # seconds for which it waits for someone to do something; then the title
    most_fps = 1000  # a screen on which little moves needs few frames
    takes_text = False
    takes_every_key = False  # so that the keys for mute, full screen and so on do nothing
    hides_pointer = False
    follows_knobs = False  # so closely that it is worth drawing between frames
    age = 0.0  # seconds that it has been on top

    def __init__(self, context: Context) -> None:
        self.context = context

    def press(self, press: Press) -> None:
        """Someone did something."""

    def frame(self, now: float) -> None:
        """The devices have just been read."""

    def tick(self) -> None:
        """Called 120 times a second."""

    def draw(self, canvas: Canvas, alpha: float) -> None:
        raise NotImplementedError

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw what should show around a menu that was opened over this screen."""

    def configure(self) -> None:
        """The options changed."""

    def reload(self) -> None:
        """A wall or a court has been saved."""

    def resume(self) -> None:
        """The screen over this one was closed, or the whole program had stood still."""

    def lose_focus(self) -> None:
        """The player went to another window."""

    def serving_side(self) -> int | None:
        """Whose LED should be lit."""
        return None
