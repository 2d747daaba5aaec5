"""Helpers that write the text of court files, and a generator of random courts.

Sizes and positions are in court units. The court is 800 by 600, with (0, 0) in its middle.
"""

from contextlib import suppress
from random import Random

from pong.options.toml_files import as_toml
from pong.play.court_files import parse_rules

MAX_ATTEMPTS = 500  # to find a random court that the game accepts


def toml_table(kind, **entries):
    """Return the TOML table for one object on a court, such as a "goal" or a "wall"."""
    lines = (f"{name} = {as_toml(value)}\n" for name, value in entries.items())
    return f"[[{kind}]]\n" + "".join(lines)


GOAL = toml_table("goal", player="left", x=-392, width=16, height=600)
PADDLE = toml_table("paddle", player="left", x=-356)
PLAIN_COURT = "mirror = true\n" + GOAL + PADDLE  # an ordinary Pong court


def random_court(seed):
    """Return the rules of the first random court that the game accepts."""
    random = Random(seed)
    for _ in range(MAX_ATTEMPTS):
        with suppress(ValueError):
            return parse_rules(_random_court_text(random).encode())
    raise AssertionError("every court was refused")


def _random_court_text(random):
    """Return the text of a random court file, which may not be valid."""
    grid = random.choice([1, 4, 20])  # a coarse grid makes objects touch and line up

    def on_grid(low, high):
        return random.randrange(low, high + 1, grid)

    def random_rectangle(min_size, max_size):
        width = on_grid(min_size, random.choice([40, max_size]))
        height = on_grid(min_size, random.choice([40, max_size]))
        return {"x": on_grid(-400, 400), "y": on_grid(-300, 300), "width": width, "height": height}

    def random_travel():
        return [on_grid(-300, -40), on_grid(60, 300)]

    text = f"mirror = {as_toml(random.random() < 0.3)}\n"
    text += f"serve_y = {on_grid(-200, 200)}\n"
    for player in ["left", "right"] * random.randint(1, 2):
        text += toml_table("goal", player=player, **random_rectangle(20, 160))
        facing = random.choice(["left", "right"])
        size = on_grid(20, 300)
        x = on_grid(-380, 380)
        travel = random_travel()
        text += toml_table("paddle", player=player, x=x, facing=facing, travel=travel, size=size)
    for _ in range(random.randint(0, 12)):
        text += toml_table("wall", **random_rectangle(4, 400))
    for _ in range(random.randint(0, 3)):
        x = on_grid(-360, 360)
        text += toml_table("blocker", x=x, travel=random_travel(), speed=on_grid(20, 600))
    return text
