"""Court files, written by hand or at random."""

from contextlib import suppress
from random import Random

from pong.options.toml_files import as_toml
from pong.play.courts import parse_rules


def thing(kind, **entries):
    lines = (f"{name} = {as_toml(value)}\n" for name, value in entries.items())
    return f"[[{kind}]]\n" + "".join(lines)


GOAL = thing("goal", player="left", x=-392, width=16, height=600)
PADDLE = thing("paddle", player="left", x=-356)
PLAIN = "mirror = true\n" + GOAL + PADDLE


def random_court(seed):
    """The first that is accepted. A coarse grid makes things touch and line up."""
    random = Random(seed)
    for _ in range(500):
        with suppress(ValueError):
            return parse_rules(_random_text(random).encode())
    raise AssertionError("every court was refused")


def _random_text(random):
    grid = random.choice([1, 4, 20])

    def within(low, high):
        return random.randrange(low, high + 1, grid)

    def box(least, most):
        sizes = {name: within(least, random.choice([40, most])) for name in ("width", "height")}
        return {"x": within(-400, 400), "y": within(-300, 300), **sizes}

    def travel():
        return [within(-300, -40), within(60, 300)]

    text = f"mirror = {as_toml(random.random() < 0.3)}\nserve_y = {within(-200, 200)}\n"
    for player in ["left", "right"] * random.randint(1, 2):
        text += thing("goal", player=player, **box(20, 160))
        facing, size = random.choice(["left", "right"]), within(20, 300)
        text += thing(
            "paddle", player=player, x=within(-380, 380), facing=facing, travel=travel(), size=size
        )
    for _ in range(random.randint(0, 12)):
        text += thing("wall", **box(4, 400))
    for _ in range(random.randint(0, 3)):
        text += thing("blocker", x=within(-360, 360), travel=travel(), speed=within(20, 600))
    return text
