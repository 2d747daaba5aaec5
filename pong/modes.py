"""The list of games, and the bridge from the options to a match."""

from pong.files import ASSETS, PongError
from pong.game.arcade import Arcade
from pong.game.blockers import Blockers
from pong.game.breakout import Breakout, Wall, parse_wall
from pong.game.objects import LEFT, RIGHT
from pong.game.rules import AgainstComputer, Rules
from pong.game.setup import Setup
from pong.game.soccer import Soccer
from pong.game.solo import Solo
from pong.options.schema import TALLEST_PADDLE, Options

MODES: dict[str, type[Rules]] = {
    mode.name: mode for mode in (Rules, AgainstComputer, Solo, Arcade, Soccer, Blockers, Breakout)
}
COMPUTER_SIDES = {"left": (LEFT,), "right": (RIGHT,), "both": (LEFT, RIGHT)}


def load_rules(name: str) -> Rules:
    return Breakout(load_walls()) if name == Breakout.name else MODES[name]()


def load_walls() -> list[Wall]:
    walls = []
    for path in sorted((ASSETS / "walls").glob("*.txt")):
        try:
            walls.append(parse_wall(path.read_text("utf-8-sig")))
        except (OSError, ValueError) as error:
            raise PongError(f"Cannot use the wall {path}: {error}.") from error
    if not walls:
        raise PongError(f"There are no walls in {ASSETS / 'walls'}.")
    return walls


def computer_sides(rules: Rules, options: Options) -> tuple[int, ...]:
    if rules.sides == 1:
        return ()
    return COMPUTER_SIDES.get(options.computer.side, rules.usual_computer)


def setup_from(options: Options) -> Setup:
    ball, paddle, match, blockers = options.ball, options.paddle, options.match, options.blockers
    left, right = (
        min(TALLEST_PADDLE, paddle.height * player.paddle_size / 100)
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
        manual_serve=match.serve == "manual",
        serve_wait=match.serve_wait,
        lives=match.lives,
        goal_height=options.soccer.goal_height,
        blocker_height=blockers.height,
        blocker_speed=blockers.speed,
        random_deflection=blockers.deflection == "random",
        blocker_penalty=blockers.penalty,
    )
