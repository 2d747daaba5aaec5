"""Lists every setting, with its default and its limits.

Each class such as `BallOptions` is one section of options.toml, and each field is one setting:

    lives: Annotated[
        int,                                      # its type in Python
        Number("Lives", "Number of lives", ...),  # its kind, which checks the value
    ] = 3                                         # its default

A kind's first argument is the setting's label on the settings screen, and its second is the help
text. `increment` is how much one press of an arrow key changes a number on that screen.

To add a setting, add a field like this one, and describe it in docs/options.md. kinds.py has the
kinds to choose from. The checks on the file, the command `pong options`, the comments in a new
options.toml and the settings screen are all made from these fields. The game reads the value
as `options.match.lives`.

Settings that affect a match take their defaults from `Setup`. Lengths are in court units.
"""

from typing import Annotated, Any, NamedTuple

from pong.decoding.formats import FORMATS
from pong.game.computer import LEVELS
from pong.game.objects import LEFT
from pong.game.setup import Setup
from pong.options.keys import NO_KEY
from pong.options.kinds import (
    LENGTH_UNIT,
    SLOPE_UNIT,
    SPEED_UNIT,
    Choice,
    FileName,
    Key,
    Number,
    RequestText,
    SettingKind,
    Switch,
    Text,
)
from pong.options.tables import field_kinds, normalize_name
from pong.support.asset_folders import THEMES

MAX_PADDLE_HEIGHT = 500  # court units
MAX_NAME_LENGTH = 12  # characters in a player's name
# The baud rates that the settings screen offers. The game uses a rate as soon as it is shown, even
# if the player is only passing it on the way to another. So 2400 is left out: at that rate, an
# Uno R4 WiFi stops its sketch and waits for an upload.
BAUD_RATES = (4800, 9600, 19200, 38400, 57600, 115200, 230400, 250000, 500000, 1000000)
FRAME_RATES = (20, 30, 50, 60, 75, 90, 120, 144, 165, 240, 360)
FORMAT_HELP = ". ".join(f"{name}: {format.help}" for name, format in FORMATS.items())


class BallOptions(NamedTuple):
    """The settings in the section `[ball]`."""

    speed: Annotated[
        float,
        Number("Speed", "Speed of a serve", low=50, high=3000, increment=10, unit=SPEED_UNIT),
    ] = Setup.ball_speed
    speed_up: Annotated[
        float,
        Number(
            "Speed-up",
            "Speed that the ball gains with each return",
            low=0,
            high=200,
            increment=2,
            unit=SPEED_UNIT,
        ),
    ] = Setup.speed_up
    max_speed: Annotated[
        float,
        Number(
            "Top speed",
            "Highest speed of the ball",
            low=50,
            high=3000,
            increment=10,
            unit=SPEED_UNIT,
        ),
    ] = Setup.max_speed
    size: Annotated[
        float,
        Number("Size", "Width and height of the ball", low=2, high=60, unit=LENGTH_UNIT),
    ] = Setup.ball_size
    bounce: Annotated[
        str,
        Choice(
            "Bounce",
            "How the ball leaves a paddle. angle: aimed by where it hits."
            " spin: also by the paddle's movement. mirror: reflected."
            " edges: reflected, but the tips send it back the way it came",
            choices=["angle", "spin", "mirror", "edges"],
        ),
    ] = Setup.bounce
    steepness: Annotated[
        float,
        Number(
            "Steepness",
            "Slope of the steepest return (1 is 45 degrees)",
            low=0.2,
            high=2,
            increment=0.1,
            unit=SLOPE_UNIT,
        ),
    ] = Setup.steepness


class PaddleOptions(NamedTuple):
    """The settings in the section `[paddle]`, which apply to both players."""

    height: Annotated[
        float,
        Number(
            "Height",
            "Length of a paddle",
            low=10,
            high=MAX_PADDLE_HEIGHT,
            increment=5,
            unit=LENGTH_UNIT,
        ),
    ] = Setup.paddle_lengths[LEFT]  # the right paddle's default is the same
    width: Annotated[
        float,
        Number("Width", "Thickness of a paddle", low=2, high=40, unit=LENGTH_UNIT),
    ] = Setup.paddle_thickness
    speed: Annotated[
        float,
        Number(
            "Speed",
            "Speed on keys and gamepads (a knob has no limit)",
            low=50,
            high=3000,
            increment=10,
            unit=SPEED_UNIT,
        ),
    ] = 560


class MatchOptions(NamedTuple):
    """The settings in the section `[match]`: serving, scoring and winning."""

    winning_score: Annotated[
        int,
        Number("Winning score", "Points needed to win a match", low=1, high=99, whole=True),
    ] = Setup.winning_score
    win_by_two: Annotated[
        bool,
        Switch("Win by two", "Keep playing until someone is two points ahead"),
    ] = Setup.win_by_two
    serve: Annotated[
        str,
        Choice(
            "Serve",
            "When the ball is served. auto: after a short wait."
            " manual: when you press the serve key or a button",
            choices=["auto", "manual"],
        ),
    ] = "auto"
    serve_wait: Annotated[
        float,
        Number(
            "Wait to serve",
            "Time before an automatic serve",
            low=0,
            high=10,
            increment=0.1,
            unit="seconds",
        ),
    ] = Setup.serve_wait
    lives: Annotated[
        int,
        Number("Lives", "Number of lives in Solo and Breakout", low=1, high=9, whole=True),
    ] = Setup.lives
    replay: Annotated[
        bool,
        Switch("Replay", "Show the winning rally in slow motion"),
    ] = True


class PlayerOptions(NamedTuple):
    """The settings for one player. The sections `[left]` and `[right]` each have them."""

    name: Annotated[
        str,
        Text(
            "Name",
            "Name shown under the score, and when this player wins",
            max_length=MAX_NAME_LENGTH,
        ),
    ] = ""
    paddle_size: Annotated[
        float,
        Number(
            "Paddle size",
            "Length of this player's paddle, to even out a match",
            low=50,
            high=300,
            increment=10,
            unit="percent of the usual height",
        ),
    ] = 100
    head_start: Annotated[
        int,
        Number(
            "Head start",
            "Points that this player starts with, to even out a match",
            low=0,
            high=98,
            whole=True,
        ),
    ] = 0
    mouse: Annotated[
        bool,
        Switch("Mouse", "The mouse moves this player's paddle"),
    ] = False


class ComputerOptions(NamedTuple):
    """The settings in the section `[computer]`, for the built-in opponent."""

    level: Annotated[
        str,
        Choice("Level", "How well the computer plays", choices=LEVELS),
    ] = "normal"
    side: Annotated[
        str,
        Choice(
            "Side",
            "Which side the computer plays. auto: a side that nobody has joined, if the game"
            " began on the title screen. none: only if you choose to play against it",
            choices=["auto", "left", "right", "both", "none"],
        ),
    ] = "auto"


class SoccerOptions(NamedTuple):
    """The settings in the section `[soccer]`, for the game of that name."""

    goal_height: Annotated[
        float,
        Number(
            "Goal height",
            "Height of the goals",
            low=100,
            high=560,
            increment=10,
            unit=LENGTH_UNIT,
        ),
    ] = Setup.goal_height


class BlockersOptions(NamedTuple):
    """The settings in the section `[blockers]`, for the game with moving obstacles."""

    height: Annotated[
        float,
        Number("Height", "Height of a blocker", low=20, high=250, increment=5, unit=LENGTH_UNIT),
    ] = Setup.blocker_height
    speed: Annotated[
        float,
        Number("Speed", "Speed of a blocker", low=20, high=600, increment=10, unit=SPEED_UNIT),
    ] = Setup.blocker_speed
    deflection: Annotated[
        str,
        Choice(
            "Deflection",
            "How the ball leaves a blocker. plain: reflected. random: at any angle",
            choices=["plain", "random"],
        ),
    ] = "plain"
    penalty: Annotated[
        bool,
        Switch("Penalty", "Whoever hits the ball into a blocker loses the point"),
    ] = Setup.blocker_penalty


class DisplayOptions(NamedTuple):
    """The settings in the section `[display]`."""

    theme: Annotated[
        str,
        FileName("Theme", "Colours and style of the game", THEMES),
    ] = "classic"
    effects: Annotated[
        bool,
        Switch("Effects", "Show trails, sparks, screen shake and confetti"),
    ] = True
    fullscreen: Annotated[
        bool,
        Switch("Full screen", "Use the whole screen"),
    ] = False
    fps: Annotated[
        Any,  # an int, or "auto"
        Number(
            "Frame rate",
            "How often the game is drawn (auto matches the display, and draws a knob's paddle"
            " more often)",
            low=20,
            high=500,
            unit="frames per second",
            whole=True,
            presets=FRAME_RATES,
        ),
    ] = "auto"


class SoundOptions(NamedTuple):
    """The settings in the section `[sound]`."""

    volume: Annotated[
        float,
        Number("Volume", "Loudness of the sounds", low=0, high=100, increment=5, unit="percent"),
    ] = 60
    mute: Annotated[
        bool,
        Switch("Mute", "Silence the speakers and the controller's buzzer"),
    ] = False


class ControllerOptions(NamedTuple):
    """The settings in the section `[controller]`, for the serial connection to the Arduino."""

    port: Annotated[
        str,
        Text(
            "Port",
            "A port to open without asking, such as COM3 or /dev/ttyACM0, or sim for a simulated"
            " controller. If it is empty, the game asks about each new board",
            max_length=200,
        ),
    ] = ""
    baud: Annotated[
        Any,  # an int, or "auto"
        Number(
            "Baud rate",
            "The number in the sketch's Serial.begin (auto tries the usual ones)",
            low=2400,
            high=2000000,
            whole=True,
            presets=BAUD_RATES,
        ),
    ] = "auto"
    format: Annotated[
        str,
        Choice("Format", FORMAT_HELP, choices=FORMATS),
    ] = "auto"
    request: Annotated[
        str,
        RequestText(
            "Request",
            "Text to send for each reading, such as P, if the sketch waits to be asked."
            " Write \\n for a line end",
            max_length=20,
        ),
    ] = ""


class KeyOptions(NamedTuple):
    """The settings in the section `[keys]`: the name of the key for each action.

    An *action* is something that a player can do. In `mute = "m"`, the action is "mute". The floor
    paddle (players see "bottom paddle") moves left and right, as in Breakout.
    """

    left_up: Annotated[str, Key("Left paddle up")] = "q"
    left_down: Annotated[str, Key("Left paddle down")] = "a"
    right_up: Annotated[str, Key("Right paddle up")] = "p"
    right_down: Annotated[str, Key("Right paddle down")] = "l"
    left_partner_up: Annotated[str, Key("Left partner up", optional=True)] = "w"
    left_partner_down: Annotated[str, Key("Left partner down", optional=True)] = "s"
    right_partner_up: Annotated[str, Key("Right partner up", optional=True)] = "o"
    right_partner_down: Annotated[str, Key("Right partner down", optional=True)] = "k"
    floor_left: Annotated[str, Key("Bottom paddle left")] = "left"
    floor_right: Annotated[str, Key("Bottom paddle right")] = "right"
    serve: Annotated[str, Key("Serve")] = "space"
    # Repeats a serve that has not been returned yet.
    serve_again: Annotated[str, Key("Serve again")] = "r"
    pause: Annotated[str, Key("Pause")] = "escape"
    fullscreen: Annotated[str, Key("Full screen")] = "f11"
    mute: Annotated[str, Key("Mute")] = "m"
    timings: Annotated[str, Key("Show the frame rate")] = "f3"
    controller: Annotated[str, Key("Controller screen")] = "c"
    # These two answer the game's question whether a board that it has found is the controller.
    accept: Annotated[str, Key("Accept a board")] = "y"
    decline: Annotated[str, Key("Decline a board", optional=True)] = "n"
    # Closes the serial port, so that the Arduino IDE can upload a sketch.
    release: Annotated[str, Key("Free the port", optional=True)] = "u"
    set_up: Annotated[str, Key("Set up a controller")] = "f"

    def for_role(self, role: int) -> tuple[str, str]:
        """Return the up key and the down key for a `Role`."""
        keys_by_role = [
            (self.left_up, self.left_down),
            (self.right_up, self.right_down),
            (self.left_partner_up, self.left_partner_down),
            (self.right_partner_up, self.right_partner_down),
        ]
        return keys_by_role[role]


class Options(NamedTuple):
    """The values of all the settings. Each field is one section of options.toml."""

    ball: BallOptions = BallOptions()
    paddle: PaddleOptions = PaddleOptions()
    match: MatchOptions = MatchOptions()
    left: PlayerOptions = PlayerOptions()
    right: PlayerOptions = PlayerOptions()
    computer: ComputerOptions = ComputerOptions()
    soccer: SoccerOptions = SoccerOptions()
    blockers: BlockersOptions = BlockersOptions()
    display: DisplayOptions = DisplayOptions()
    sound: SoundOptions = SoundOptions()
    controller: ControllerOptions = ControllerOptions()
    keys: KeyOptions = KeyOptions()


class Setting(NamedTuple):
    """Identifies one setting, such as `Setting("ball", "speed")`. It does not hold a value."""

    section: str
    name: str

    def __str__(self) -> str:
        return f"[{self.section}] {self.name}"

    @property
    def kind(self) -> SettingKind:
        """The object that has this setting's label and help, and that checks its values."""
        return SECTIONS[self.section][self.name]

    def value_in(self, options: Options) -> Any:
        """Return the value that this setting has in the given options."""
        section = getattr(options, self.section)
        return getattr(section, self.name)


# Values for only some of the settings, such as those that a file mentions.
SettingValues = dict[Setting, Any]
DEFAULTS = Options()
# The kind of every setting, as in SECTIONS["ball"]["speed"].
SECTIONS: dict[str, dict[str, SettingKind]] = {
    name: field_kinds(type(section)) for name, section in DEFAULTS._asdict().items()
}
# Old names that a file may still use, and the settings that they mean.
RENAMED_SETTINGS = {"next_format": "set_up"}


def setting_name(written_name: str) -> str:
    """Return a setting's name in its standard spelling, or its new name if it was renamed."""
    name = normalize_name(written_name)
    return RENAMED_SETTINGS.get(name, name)


def build_options(values: SettingValues) -> Options:
    """Return the options that have these values, and the default for every other setting."""
    sections = DEFAULTS._asdict()
    for (section, name), value in values.items():
        sections[section] = sections[section]._replace(**{name: value})
    sections["keys"] = _clear_taken_optional_keys(sections["keys"])
    return Options(**sections)


def _clear_taken_optional_keys(keys: KeyOptions) -> KeyOptions:
    """Leave each optional action with no key, if its default key is also another action's key.

    For example, `left_up = "w"` is not a conflict. It leaves `left_partner_up` with no key.
    """
    cleared = {}
    for action, kind in SECTIONS["keys"].items():
        key = getattr(keys, action)
        is_optional = isinstance(kind, Key) and kind.optional
        is_default = key == getattr(DEFAULTS.keys, action)
        if is_optional and is_default and keys.count(key) > 1:
            cleared[action] = NO_KEY
    return keys._replace(**cleared)
