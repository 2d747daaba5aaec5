"""Lists the *modes*, which are the kinds of game, and loads their rules and settings.

A mode is either built in, with a `Rules` class and a row in `MODES`, or a court: a TOML file that
describes the paddles, walls and goals. Breakout also reads text files, one for each wall of bricks.
Courts and walls come with the game, and users can add their own.
"""

import os
from collections.abc import Callable
from typing import NamedTuple

from pong.game.objects import LEFT, RIGHT
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.variants.arcade import Arcade
from pong.game.variants.blockers import Blockers
from pong.game.variants.breakout import Breakout, Wall, parse_wall
from pong.game.variants.power_ups import PowerUps
from pong.game.variants.soccer import Soccer
from pong.game.variants.solo import Solo
from pong.options.schema import MAX_PADDLE_HEIGHT, Options, PlayerOptions
from pong.support.asset_folders import COURTS, WALLS
from pong.support.files import PongError


class Mode(NamedTuple):
    """One game that can be chosen in the menu or with --mode."""

    title: str
    summary: str
    rules: Callable[..., Rules] | None = None  # None for a court, whose rules come from its file
    side_count: int = 2  # 1 for a mode that is played alone
    # The sides that the computer plays, unless the options choose them (see `COMPUTER_SIDES`).
    default_computer_sides: tuple[int, ...] = ()


class ModeTable(dict[str, Mode]):
    """The built-in modes by name. Looking up any other name gives a placeholder for a court.

    For example, `MODES["maze"]` has the title "Maze" and no rules, whether or not maze.toml exists.
    `describe_mode` reads the real title from the file.
    """

    def __missing__(self, name: str) -> Mode:
        return Mode(title=name[:1].upper() + name[1:], summary="")


MODES = ModeTable(
    {
        "two-player": Mode("Two players", "The ball, two paddles, and nothing else.", Rules),
        "computer": Mode(
            "Against the computer",
            "You on the left, the computer on the right.",
            Rules,
            default_computer_sides=(RIGHT,),
        ),
        "power-ups": Mode(
            "Power-ups", "Hit the ball through a pick-up, and its power is yours.", PowerUps
        ),
        "solo": Mode("Solo", "Keep the ball in play. Every return is a point.", Solo, side_count=1),
        "arcade": Mode(
            "Arcade, 1972", "The original machine, with its own sizes, speeds and quirks.", Arcade
        ),
        "soccer": Mode(
            "Soccer", "Each player has a keeper and a forward. Score in the goal.", Soccer
        ),
        "blockers": Mode("Blockers", "A moving blocker in each half deflects the ball.", Blockers),
        "breakout": Mode(
            "Breakout",
            "Clear every wall. Higher bricks are worth more.",
            Breakout,
            side_count=1,
        ),
    }
)
DEFAULT_MODE = "two-player"
COMPUTER_MODE = "computer"
POWER_UPS_MODE = "power-ups"
DOUBLES_MODE = "doubles"  # the name of the built-in court for two against two, doubles.toml
# These come first in the menu.
POPULAR_MODES = (DEFAULT_MODE, COMPUTER_MODE, POWER_UPS_MODE, DOUBLES_MODE, "breakout")
# What each value of the option `side`, in the section [computer] of options.toml, means.
COMPUTER_SIDES = {"left": (LEFT,), "right": (RIGHT,), "both": (LEFT, RIGHT)}


def mode_names() -> list[str]:
    """Return the names of all the modes, in the order of the menu. No file is opened."""
    court_names = COURTS.paths().keys() - MODES.keys()
    names = [*MODES, *sorted(court_names)]
    popular = [name for name in POPULAR_MODES if name in names]
    return popular + [name for name in names if name not in popular]


def describe_mode(name: str) -> Mode:
    """Return the named mode. For a court, read the title and the summary from its file."""
    mode = MODES[name]
    if mode.rules:
        return mode
    from pong.play.court_files import parse_court  # only here, so that the game starts sooner

    try:
        court = COURTS.load(name, parse_court)
    except PongError:
        return mode._replace(summary="Its file has a mistake. Play it to see which.")
    return Mode(court.title or mode.title, court.summary)


def load_rules(mode: str, report: Callable[[str], object] = lambda problem: None) -> Rules:
    """Return the rules of a mode. Raise PongError if its files cannot be used.

    `report` is called with a message for each problem that does not prevent play.
    """
    rules_class = MODES[mode].rules
    if rules_class is None:
        from pong.play.court_files import parse_rules  # only here, so that the game starts sooner

        return COURTS.load(mode, parse_rules)
    # A built-in mode hides a user's court of the same name, such as solo.toml, so warn about that.
    court_path = COURTS.user_folder / (mode + COURTS.suffix)
    if os.path.exists(court_path):
        name = court_path.name
        report(f"The court {name} has the name of a built-in game. Rename it to play it.")
    if rules_class is Breakout:
        return Breakout(load_walls(report))
    return rules_class()


def _parse_wall_file(data: bytes) -> Wall:
    # "utf-8-sig" is UTF-8, but it skips the invisible mark that Notepad may put first.
    return parse_wall(data.decode("utf-8-sig"))


def load_walls(report: Callable[[str], object] = lambda problem: None) -> list[Wall]:
    """Return Breakout's walls, with the user's own first. Raise PongError if none can be used.

    A wall with an error is left out, and `report` is called with a message about it.
    """
    walls: list[Wall] = []
    problems: list[str] = []
    for path in WALLS.paths(on_error=problems.append).values():
        try:
            walls.append(WALLS.read(path, _parse_wall_file))
        except PongError as error:
            problems.append(str(error))
    if not walls:
        raise PongError(
            problems[0] if problems else f"There are no walls in {WALLS.built_in_folder}."
        )
    for problem in problems:
        report(problem)
    return walls


def has_custom_files(mode: str) -> bool:
    """Return whether the user made this mode's court, or any of its walls of bricks."""
    rules_class = MODES[mode].rules
    if rules_class is None:
        built_in_path = COURTS.built_in_folder / (mode + COURTS.suffix)
        return COURTS.paths().get(mode) != built_in_path
    if rules_class is Breakout:
        return any(path.parent == WALLS.user_folder for path in WALLS.paths().values())
    return False


def computer_sides(mode: str, options: Options) -> tuple[int, ...]:
    """Return the sides that the computer plays in this mode, with these options."""
    if MODES[mode].side_count == 1:
        return ()
    return COMPUTER_SIDES.get(options.computer.side, MODES[mode].default_computer_sides)


def setup_from_options(options: Options, *, bots_only: bool = False) -> Setup:
    """Return the `Setup` of a match: the sizes, speeds and scores that the options give it.

    `bots_only` means that no person is playing, so the match never waits for a serve button, and
    has no handicaps. That keeps a tournament fair, and its final the same in the window.
    """
    if bots_only:
        options = options._replace(left=PlayerOptions(), right=PlayerOptions())

    def paddle_length(player: PlayerOptions) -> float:
        length = options.paddle.height * player.paddle_size / 100  # paddle_size is a percentage
        return min(MAX_PADDLE_HEIGHT, length)

    return Setup(
        ball_size=options.ball.size,
        ball_speed=options.ball.speed,
        speed_up=options.ball.speed_up,
        max_speed=options.ball.max_speed,
        bounce=options.ball.bounce,
        steepness=options.ball.steepness,
        paddle_lengths=(paddle_length(options.left), paddle_length(options.right)),
        paddle_thickness=options.paddle.width,
        head_starts=(options.left.head_start, options.right.head_start),
        winning_score=options.match.winning_score,
        win_by_two=options.match.win_by_two,
        manual_serve=options.match.serve == "manual" and not bots_only,
        serve_wait=options.match.serve_wait,
        lives=options.match.lives,
        goal_height=options.soccer.goal_height,
        blocker_height=options.blockers.height,
        blocker_speed=options.blockers.speed,
        random_deflection=options.blockers.deflection == "random",
        blocker_penalty=options.blockers.penalty,
        bots_only=bots_only,
    )
