"""The table of games, and the bridge from the options to a match."""

import os
from collections.abc import Callable
from typing import NamedTuple

from pong.game.objects import LEFT, RIGHT
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.game.variants.arcade import Arcade
from pong.game.variants.blockers import Blockers
from pong.game.variants.breakout import Breakout, Wall, parse_wall
from pong.game.variants.soccer import Soccer
from pong.game.variants.solo import Solo
from pong.options.schema import MAX_PADDLE_HEIGHT, Options
from pong.play.courts import parse_court, parse_rules
from pong.support.asset_folders import COURTS, WALLS
from pong.support.files import PongError


class Mode(NamedTuple):
    title: str
    summary: str
    rules: Callable[..., Rules] | None = None  # None for a court, whose file has them
    sides: int = 2
    computer: tuple[int, ...] = ()  # the sides that it plays unless the options name others


class Modes(dict[str, Mode]):
    """The games that are code. Any other name is taken for a court's, without reading its file."""

    def __missing__(self, name: str) -> Mode:
        return Mode(name[:1].upper() + name[1:], "")


MODES = Modes(
    {
        "two-player": Mode("Two players", "The ball, two paddles, and nothing else.", Rules),
        "computer": Mode(
            "Against the computer",
            "You on the left, the computer on the right.",
            Rules,
            computer=(RIGHT,),
        ),
        "solo": Mode("Solo", "Keep the ball up. Every return is a point.", Solo, sides=1),
        "arcade": Mode(
            "Arcade, 1972", "The first machine, with its own sizes, speeds and quirks.", Arcade
        ),
        "soccer": Mode(
            "Soccer", "A keeper and a forward each. Only the goal mouth scores.", Soccer
        ),
        "blockers": Mode("Blockers", "A moving blocker in each half turns the ball.", Blockers),
        "breakout": Mode(
            "Breakout",
            "Clear every wall. Higher bricks are worth more.",
            Breakout,
            sides=1,
        ),
    }
)
DEFAULT_MODE, DOUBLES = "two-player", "doubles"
COMPUTER_SIDES = {"left": (LEFT,), "right": (RIGHT,), "both": (LEFT, RIGHT)}


def mode_names() -> list[str]:
    """With the courts, of which only the folders are read."""
    return [*MODES, *sorted(COURTS.paths().keys() - MODES.keys())]


def describe(name: str) -> Mode:
    """With the title and the summary from a court's file."""
    mode = MODES[name]
    if mode.rules:
        return mode
    try:
        court = COURTS.load(name, parse_court)
    except PongError:
        return mode._replace(summary="Its file has a mistake. Play it to see which.")
    return Mode(court.title or mode.title, court.summary)


def load_rules(mode: str, report: Callable[[str], object] = lambda problem: None) -> Rules:
    rules = MODES[mode].rules
    if not rules:
        return COURTS.load(mode, parse_rules)
    if os.path.exists(hidden := COURTS.user_folder / (mode + COURTS.suffix)):
        report(f"The court {hidden.name} has the name of a built-in game. Rename it to play it.")
    return Breakout(load_walls(report)) if rules is Breakout else rules()


def load_walls(report: Callable[[str], object] = lambda problem: None) -> list[Wall]:
    """A bad one is reported, and left out."""
    walls: list[Wall] = []
    problems: list[str] = []
    for path in WALLS.paths(problems.append).values():
        try:
            walls.append(WALLS.read(path, lambda data: parse_wall(data.decode("utf-8-sig"))))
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
    """Whether the user has made the game's court, or any of its walls."""
    if not (rules := MODES[mode].rules):
        return COURTS.paths().get(mode) != COURTS.built_in_folder / (mode + COURTS.suffix)
    return rules is Breakout and any(p.parent == WALLS.user_folder for p in WALLS.paths().values())


def computer_sides(mode: str, options: Options) -> tuple[int, ...]:
    if MODES[mode].sides == 1:
        return ()
    return COMPUTER_SIDES.get(options.computer.side, MODES[mode].computer)


def setup_from(options: Options, *, bots_only: bool = False) -> Setup:
    ball, paddle, match, blockers = options.ball, options.paddle, options.match, options.blockers
    left, right = (
        min(MAX_PADDLE_HEIGHT, paddle.height * player.paddle_size / 100)
        for player in (options.left, options.right)
    )
    return Setup(
        ball_size=ball.size,
        ball_speed=ball.speed,
        speed_up=ball.speed_up,
        max_speed=ball.max_speed,
        bounce=ball.bounce,
        steepness=ball.steepness,
        paddle_lengths=(left, right),
        paddle_thickness=paddle.width,
        head_starts=(options.left.head_start, options.right.head_start),
        winning_score=match.winning_score,
        win_by_two=match.win_by_two,
        manual_serve=match.serve == "manual" and not bots_only,
        serve_wait=match.serve_wait,
        lives=match.lives,
        goal_height=options.soccer.goal_height,
        blocker_height=blockers.height,
        blocker_speed=blockers.speed,
        random_deflection=blockers.deflection == "random",
        blocker_penalty=blockers.penalty,
        bots_only=bots_only,
    )
