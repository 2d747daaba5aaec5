"""What every screen can be asked to do, and the context: all that a screen may use."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple, Protocol

from pong.bots.bot import Bot
from pong.game.objects import WIDTH, Event, clamp
from pong.game.rules import Rules, Tone
from pong.input.controller.controllers import Controllers
from pong.input.controller.port_manager import PortManager
from pong.input.controls import Controls
from pong.input.events import InputEvent
from pong.options.live import LiveOptions
from pong.play.modes import DEFAULT_MODE
from pong.play.referee import MatchPlan
from pong.saved.store import Store
from pong.screens.notices import Notices
from pong.view.canvas import Canvas
from pong.view.sound import Speaker
from pong.view.theme import PLAIN


class LaunchOptions(NamedTuple):
    """What the command line asked for."""

    mode: str | None = None
    seed: int = 0
    exhibit: bool = False  # whether the game is running unattended
    bots: Mapping[int, Bot] = {}  # from --left and --right

    @property
    def title_plan(self) -> MatchPlan:
        """The game that the title starts."""
        stand_in = not self.mode or (self.exhibit and self.mode != DEFAULT_MODE)
        return MatchPlan(self.mode or DEFAULT_MODE, from_title=stand_in)

    @property
    def one_game_only(self) -> bool:
        return self.exhibit and self.mode is not None


class Navigation(Protocol):
    """How a screen leads to another. stack.py does it, so screens need not import each other."""

    has_played: bool  # in this run

    @property
    def ball_in_flight(self) -> bool: ...
    @property
    def is_setting_up(self) -> bool: ...
    @property
    def has_game_to_resume(self) -> bool: ...
    def open(self, screen: "Screen") -> None: ...
    def close(self, screen: "Screen") -> None: ...
    def start(self, plan: MatchPlan) -> None: ...
    def show_title(self) -> None: ...
    def show_party(self) -> None: ...
    def show_champion(self) -> None: ...
    def open_menu(self, side: int | None = None) -> None: ...
    def open_controller(self) -> None: ...
    def open_set_up(self, *, is_automatic: bool = False) -> None: ...
    def close_set_up(self) -> None: ...
    def play_after_set_up(self, sides_with_knobs: frozenset[int]) -> None: ...
    def finish(self) -> None: ...
    def quit(self) -> None: ...
    def draw_court(self, canvas: Canvas) -> None: ...


class Context:
    screens: Navigation  # the stack puts itself here
    theme = PLAIN

    def __init__(
        self,
        options: LiveOptions,
        store: Store,
        port_manager: PortManager,
        controllers: Controllers,
        controls: Controls,
        launch: LaunchOptions,
    ) -> None:
        self.options, self.store, self.controllers, self.controls = (
            options,
            store,
            controllers,
            controls,
        )
        self.port_manager = port_manager
        self.launch = launch
        self.notices = Notices()
        self.speaker = Speaker()

    @property
    def exhibit(self) -> bool:
        return self.launch.exhibit

    def key(self, name: str) -> str:
        """What is printed on the key that has this job, such as "serve"."""
        return self.controls.keyboard.label(getattr(self.options.current.keys, name))

    def sound(self, rules: Rules, events: list[Event]) -> None:
        tones = {tone: event.x for event in events if (tone := rules.tone(event))}
        for tone, x in tones.items():
            self.play_tone(tone, x)

    def play_tone(self, tone: Tone, x: float = 0) -> None:
        """On the speakers, and on the box's piezo."""
        sound = self.options.current.sound
        if sound.volume and not sound.mute:
            self.speaker.play(tone, sound.volume / 100, clamp(2 * x / WIDTH, -1, 1))
            self.controllers.play(*tone)


class Screen:
    idle_timeout = inf  # seconds for which it waits for someone to do something; then `time_out`
    max_fps = 1000  # a screen on which little moves needs few frames
    takes_text = False
    takes_every_key = False  # so that the keys for mute, full screen and so on do nothing
    allows_set_up = False  # whether controller set-up may open over it by itself
    is_part_of_set_up = False
    hides_pointer = False
    follows_knobs = False  # so closely that it is worth drawing between frames
    age = 0.0  # seconds that it has been on top

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def last_input_at(self) -> float:
        """Return the time at which someone last did something on purpose."""
        return self.context.controls.last_input_at

    def time_out(self) -> None:
        """Leave the screen, because nobody has done anything for `patience` seconds."""
        self.context.screens.show_title()

    def on_input(self, event: InputEvent) -> None:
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
