"""Every setting, with its default and its limits.

Checking a file, `pong options`, the commented options.toml and the settings screen all come
from here.
"""

from typing import Annotated, Any, NamedTuple

from pong.decoding.formats import FORMATS
from pong.game.computer import LEVELS
from pong.game.setup import Setup
from pong.options.keys import NO_KEY
from pong.options.kinds import Choice, FileName, Key, Number, Request, SettingKind, Switch, Text
from pong.options.toml_files import normalize_name, setting_kinds
from pong.support.asset_folders import THEMES

SIZE, SPEED = "units", "units a second"
MAX_PADDLE_HEIGHT = 500
# Not 2400: each step acts at once, and that one sends an Uno R4 WiFi into its bootloader.
BAUD_RATES = (4800, 9600, 19200, 38400, 57600, 115200, 230400, 250000, 500000, 1000000)
FRAME_RATES = (20, 30, 50, 60, 75, 90, 120, 144, 165, 240, 360)


# fmt: off
class BallOptions(NamedTuple):
    speed: Annotated[float, Number(
        "Speed", "The speed of a serve", 50, 3000, 10, unit=SPEED)] = Setup.ball_speed
    speed_up: Annotated[float, Number(
        "Speed-up", "What each return adds to the speed", 0, 200, 2, unit=SPEED)] = Setup.speed_up
    max_speed: Annotated[float, Number(
        "Top speed", "Where the speeding up stops", 50, 3000, 10, unit=SPEED)] = Setup.max_speed
    size: Annotated[float, Number(
        "Size", "The ball's width and height", 2, 60, unit=SIZE)] = Setup.ball_size
    bounce: Annotated[str, Choice(
        "Bounce",
        "angle: steered by where it meets the paddle; spin: by the paddle's speed too; mirror: a"
        " plain reflection; edges: a reflection, but the paddle's outer eighths also reverse it",
        "angle", "spin", "mirror", "edges")] = Setup.bounce
    steepness: Annotated[float, Number(
        "Steepness", "The steepest return: 1 is 45 degrees", 0.2, 2, 0.1,
        unit="units sideways for each unit forward")] = Setup.steepness


class PaddleOptions(NamedTuple):
    height: Annotated[float, Number(
        "Height", "The length of a paddle",
        10, MAX_PADDLE_HEIGHT, 5, unit=SIZE)] = Setup.paddle_lengths[0]
    width: Annotated[float, Number(
        "Width", "The thickness of a paddle", 2, 40, unit=SIZE)] = Setup.paddle_thickness
    speed: Annotated[float, Number(
        "Speed", "On keys and gamepads; a knob has no speed limit", 50, 3000, 10, unit=SPEED)] = 560


class MatchOptions(NamedTuple):
    winning_score: Annotated[int, Number(
        "Winning score", "The first to this score wins", 1, 99, whole=True)] = Setup.winning_score
    win_by_two: Annotated[bool, Switch(
        "Win by two", "Play on until someone is two ahead")] = Setup.win_by_two
    serve: Annotated[str, Choice(
        "Serve", "auto: after a short wait; manual: on the serve key or a button",
        "auto", "manual")] = "auto"
    serve_wait: Annotated[float, Number(
        "Wait to serve", "The wait before an automatic serve",
        0, 10, 0.1, unit="seconds")] = Setup.serve_wait
    lives: Annotated[int, Number(
        "Lives", "Balls in solo and Breakout", 1, 9, whole=True)] = Setup.lives
    replay: Annotated[bool, Switch("Replay", "Show the winning rally in slow motion")] = True


class PlayerOptions(NamedTuple):
    name: Annotated[str, Text("Name", "Shown under the score and to the winner", 12)] = ""
    paddle_size: Annotated[float, Number(
        "Paddle size", "A handicap: this player's paddle", 50, 300, 10,
        unit="percent of the usual height")] = 100
    head_start: Annotated[int, Number(
        "Head start", "A handicap: the score that this player starts with", 0, 98, whole=True)] = 0
    mouse: Annotated[bool, Switch("Mouse", "The mouse moves this player's paddle")] = False


class ComputerOptions(NamedTuple):
    level: Annotated[str, Choice(
        "Level", "How well the computer plays", *LEVELS)] = "normal"
    side: Annotated[str, Choice(
        "Side",
        "Its side in every two-sided game; auto: a side that nobody has touched, in a game that"
        " began on the title; none: only in its own game",
        "auto", "left", "right", "both", "none")] = "auto"


class SoccerOptions(NamedTuple):
    goal_height: Annotated[float, Number(
        "Goal height", "The height of the goal mouths",
        100, 560, 10, unit=SIZE)] = Setup.goal_height


class BlockersOptions(NamedTuple):
    height: Annotated[float, Number(
        "Height", "A blocker's height", 20, 250, 5, unit=SIZE)] = Setup.blocker_height
    speed: Annotated[float, Number(
        "Speed", "A blocker's speed", 20, 600, 10, unit=SPEED)] = Setup.blocker_speed
    deflection: Annotated[str, Choice(
        "Deflection", "plain: a reflection; random: the ball leaves at any angle",
        "plain", "random")] = "plain"
    penalty: Annotated[bool, Switch(
        "Penalty", "Whoever hits the ball into a blocker loses the point")] = Setup.blocker_penalty


class DisplayOptions(NamedTuple):
    theme: Annotated[str, FileName("Theme", "The look of the game", THEMES)] = "classic"
    effects: Annotated[bool, Switch("Effects", "Trails, sparks, shake and confetti")] = True
    fullscreen: Annotated[bool, Switch("Full screen", "Fill the display")] = False
    fps: Annotated[Any, Number(
        "Frame rate", "auto follows the display, and draws a knob's paddle more often", 20, 500,
        unit="frames a second", whole=True, offered=FRAME_RATES)] = "auto"


class SoundOptions(NamedTuple):
    volume: Annotated[float, Number("Volume", "The loudness", 0, 100, 5, unit="percent")] = 60
    mute: Annotated[bool, Switch("Mute", "Silence the speakers and the box's piezo")] = False


class ControllerOptions(NamedTuple):
    port: Annotated[str, Text(
        "Port",
        "A port to open without asking, such as COM3 or /dev/ttyACM0; sim for a simulated box;"
        " empty to be offered each board that is plugged in", 200)] = ""
    baud: Annotated[Any, Number(
        "Baud rate", "The number in the sketch's Serial.begin; auto tries the usual ones",
        2400, 2000000, whole=True, offered=BAUD_RATES)] = "auto"
    format: Annotated[str, Choice(
        "Format", "; ".join(f"{name}: {format.help}" for name, format in FORMATS.items()),
        *FORMATS)] = "auto"
    request: Annotated[str, Request(
        "Request", "For a sketch that waits to be asked: what to send it for each reading, such as"
        " P; \\n is a line end", 20)] = ""
# fmt: on


class KeyOptions(NamedTuple):
    left_up: Annotated[str, Key("Left paddle up")] = "q"
    left_down: Annotated[str, Key("Left paddle down")] = "a"
    right_up: Annotated[str, Key("Right paddle up")] = "p"
    right_down: Annotated[str, Key("Right paddle down")] = "l"
    left_partner_up: Annotated[str, Key("Left partner up", yields=True)] = "w"
    left_partner_down: Annotated[str, Key("Left partner down", yields=True)] = "s"
    right_partner_up: Annotated[str, Key("Right partner up", yields=True)] = "o"
    right_partner_down: Annotated[str, Key("Right partner down", yields=True)] = "k"
    floor_left: Annotated[str, Key("Floor paddle left")] = "left"
    floor_right: Annotated[str, Key("Floor paddle right")] = "right"
    serve: Annotated[str, Key("Serve")] = "space"
    serve_again: Annotated[str, Key("Serve again")] = "r"
    pause: Annotated[str, Key("Pause")] = "escape"
    fullscreen: Annotated[str, Key("Full screen")] = "f11"
    mute: Annotated[str, Key("Mute")] = "m"
    timings: Annotated[str, Key("Show timings")] = "f3"
    controller: Annotated[str, Key("Controller screen")] = "c"
    accept: Annotated[str, Key("Accept a board")] = "y"
    decline: Annotated[str, Key("Decline a board", yields=True)] = "n"
    release: Annotated[str, Key("Free the port", yields=True)] = "u"
    set_up: Annotated[str, Key("Set up a controller")] = "f"

    def for_seat(self, seat: int) -> tuple[str, str]:
        """Up, and down: they are the first of these, in the order of the seats."""
        return self[2 * seat], self[2 * seat + 1]


class Options(NamedTuple):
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
    section: str
    name: str

    def __str__(self) -> str:
        return f"[{self.section}] {self.name}"

    @property
    def kind(self) -> SettingKind:
        return SECTIONS[self.section][self.name]

    def value_in(self, options: Options) -> Any:
        return getattr(getattr(options, self.section), self.name)


Values = dict[Setting, Any]
DEFAULTS = Options()
SECTIONS: dict[str, dict[str, SettingKind]] = {
    section: setting_kinds(type(group)) for section, group in DEFAULTS._asdict().items()
}


# Settings that were released under another name. A file may still use it.
RENAMED = {"next_format": "set_up"}


def setting_name(written: str) -> str:
    """Return the name of the setting that a file calls by this name."""
    name = normalize_name(written)
    return RENAMED.get(name, name)


def build_options(values: Values) -> Options:
    groups = DEFAULTS._asdict()
    for (section, name), value in values.items():
        groups[section] = groups[section]._replace(**{name: value})
    keys = groups["keys"]
    for name, kind in SECTIONS["keys"].items():
        key = getattr(keys, name)
        yields = isinstance(kind, Key) and kind.yields and key == getattr(DEFAULTS.keys, name)
        if yields and keys.count(key) > 1:
            groups["keys"] = groups["keys"]._replace(**{name: NO_KEY})
    return Options(**groups)
