"""Defines `Screen`, the base class of every screen, and the `Context` that all screens share.

A *screen* is whatever fills the window: the title, a match or a menu. Screens are kept in a stack
(see stack.py), and only the top one runs.

An *exhibit* is a game that was started with `--exhibit` and runs unattended, as in a museum. Its
visitors may have nothing but a knob.
"""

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
from pong.view.theme import FALLBACK_THEME

QUIET_FRACTION = 0.3  # of the usual volume


class LaunchOptions(NamedTuple):
    """The choices that were made on the command line."""

    mode: str | None = None  # the game that --mode named, such as "breakout"
    seed: int = 0  # for the first match's random numbers
    exhibit: bool = False  # whether the game is running unattended
    bots: Mapping[int, Bot] = {}  # by side: the programs that --left and --right named

    @property
    def title_plan(self) -> MatchPlan:
        """The plan for the match that the title screen starts."""
        # The computer may take the paddle of a player who never moves, unless someone asked for
        # exactly this game with --mode. An exhibit's visitor may be alone, so there it may join
        # any game except "two-player", which asks for two people.
        computer_may_join = not self.mode or (self.exhibit and self.mode != DEFAULT_MODE)
        return MatchPlan(self.mode or DEFAULT_MODE, may_use_stand_in=computer_may_join)

    @property
    def one_game_only(self) -> bool:
        """Whether this is an exhibit whose visitors may not choose another mode."""
        return self.exhibit and self.mode is not None


class Navigation(Protocol):
    """The ways in which one screen can lead to another.

    `ScreenStack`, in stack.py, has the code of these methods. This class only lists them for the
    type checker, so that the screens need not import the stack or each other.
    """

    has_played: bool  # whether a match has been started since the program began

    @property
    def ball_in_flight(self) -> bool: ...  # whether a rally is being played right now
    @property
    def is_at_title(self) -> bool: ...
    @property
    def is_wizard_open(self) -> bool: ...
    @property
    def has_game_to_resume(self) -> bool: ...
    def open(self, screen: "Screen") -> None: ...
    def close(self, screen: "Screen") -> None: ...
    def start_match(self, plan: MatchPlan) -> None: ...
    def show_title(self) -> None: ...
    def show_party(self) -> None: ...

    def show_champion(self) -> None:
        """Show who won the party that has just ended."""

    def show_result(self) -> None:
        """Open the result of the match that has just ended, on top of its court."""

    def open_menu(self, side: int | None = None) -> None:
        """Open the main menu. If a player's `side` is given, only their knob moves through it."""

    def open_controller_screen(self) -> None:
        """Open the screen on which the player connects a board and checks its knobs."""

    def open_wizard(self, *, is_automatic: bool = False) -> None: ...
    def close_wizard(self) -> None: ...
    def play_after_wizard(self, sides_with_knobs: frozenset[int]) -> None: ...
    def quit(self) -> None: ...
    def draw_court(self, canvas: Canvas) -> None: ...


class Context:
    """Everything that a screen may use. There is one context, and every screen is given it."""

    screens: Navigation  # set by `ScreenStack`, which is created after the context
    theme = FALLBACK_THEME  # the app replaces this with the theme that the options name

    def __init__(
        self,
        options: LiveOptions,
        store: Store,
        port_manager: PortManager,
        controllers: Controllers,
        controls: Controls,
        launch: LaunchOptions,
    ) -> None:
        self.options = options  # `options.current` has the settings as they are now
        self.store = store  # what is saved between runs, such as the records
        self.port_manager = port_manager  # opens and closes the serial ports
        self.controllers = controllers  # the boards with knobs
        self.controls = controls  # every input device: keys, mouse, gamepads and knobs
        self.launch = launch
        self.notices = Notices()  # the messages at the bottom of the window
        self.speaker = Speaker()

    @property
    def is_exhibit(self) -> bool:
        """Whether the game is running unattended."""
        return self.launch.exhibit

    def key_label(self, name: str) -> str:
        """Return what is printed on the key for a setting: "Space" for "serve", for example."""
        return self.controls.keyboard.label(getattr(self.options.current.keys, name))

    def play_event_sounds(self, rules: Rules, events: list[Event]) -> None:
        """Play the tones that the rules give to a match's events, such as a paddle hit.

        If several events have the same tone, it is played only once.
        """
        x_by_tone = {}
        for event in events:
            tone = rules.tone(event)
            if tone:
                x_by_tone[tone] = event.x
        for tone, x in x_by_tone.items():
            self.play_tone(tone, x)

    def play_tone(self, tone: Tone, x: float = 0) -> None:
        """Play a tone on the speakers and on the controller's piezo buzzer, unless sound is off.

        On stereo speakers it seems to come from `x`: -400 is the court's left edge, 400 its right.
        """
        sound = self.options.current.sound
        if sound.volume and not sound.mute:
            pan = clamp(2 * x / WIDTH, -1, 1)  # -1 is the left speaker, and 1 is the right one
            self.speaker.play(tone, sound.volume / 100, pan)
            self.controllers.play(*tone)

    def play_quiet_tone(self, tone: Tone) -> None:
        """Play a tone softly, unless sound is off. A buzzer cannot do that, so it stays silent."""
        sound = self.options.current.sound
        if not sound.mute:
            self.speaker.play(tone, QUIET_FRACTION * sound.volume / 100, 0)


class Screen:
    """The base class of the screens. A subclass must have `draw`; the rest is optional.

    In each frame, the app calls the top screen's `on_input` for every event, then `on_frame`, then
    `tick` as many times as are due, and then `draw`.
    """

    # A subclass may override these attributes. app.py and stack.py read them from the top screen.
    idle_timeout = inf  # seconds without input before `on_idle_timeout` is called
    max_fps = 1000  # in effect no limit; a screen on which little moves sets a lower one
    takes_text = False  # whether it receives typed characters
    takes_every_key = False  # if so, even the keys for mute and full screen go to `on_input`
    wizard_may_open = False  # whether the wizard may open over it automatically
    is_part_of_wizard = False  # whether it is one of the wizard's pages
    hides_pointer = False  # whether the mouse pointer is hidden while this screen is on top
    # Whether to draw again as soon as a knob moves, so that a paddle need not wait for a frame.
    redraws_when_knob_moves = False
    seconds_on_top = 0.0  # since it last became the top screen; stack.py keeps this up to date

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def last_input_at(self) -> float:
        """The time, in seconds, at which someone last pressed something or moved a control."""
        return self.context.controls.last_input_at

    def on_idle_timeout(self) -> None:
        """Leave the screen, because nobody has done anything for `idle_timeout` seconds."""
        self.context.screens.show_title()

    def on_input(self, event: InputEvent) -> None:
        """Handle one key press, click, button press or turn of a knob."""

    def on_frame(self, now: float) -> None:
        """Do any work that is needed once per frame, just after the devices have been read."""

    def tick(self) -> None:
        """Move on by one tick."""

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        """Draw the screen. pacing.py explains how `tick_fraction` makes things move smoothly."""
        raise NotImplementedError

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw what should show around a menu that was opened over this screen."""

    def apply_options(self) -> None:
        """Apply the options, which have just changed."""

    def reload_game_files(self) -> None:
        """Read the files that describe the modes again, because someone has edited one.

        Players can design a court, or a wall of bricks for the game Breakout, in a text file.
        """

    def resume(self) -> None:
        """Carry on after the screen above has closed, or after the window was frozen or hidden."""

    def on_focus_lost(self) -> None:
        """React to the player going to another window."""

    def serving_side(self) -> int | None:
        """Return the side that is about to serve, or None. The app lights that side's LED."""
        return None
