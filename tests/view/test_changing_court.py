"""Tests that the view draws whatever a rule does to the court, in the middle of a rally."""

from random import Random

import pygame
import pytest

from pong.game.collision import Rect
from pong.game.objects import LEFT, Ball, Block, Net
from pong.game.pick_up import PickUp
from pong.game.variants.powers import POWERS
from pong.view.court_view import CourtView
from pong.view.theme import load_theme
from pong.view.window import Window
from tests.rig.canvas import drawn, make_canvas
from tests.rig.effort import by_effort
from tests.rig.game import THEMES
from tests.rig.matches import BUTTON, GAMES, NO_COMMANDS, give_power, served_match


def random_rect(random):
    x, y = random.uniform(-420, 420), random.uniform(-320, 320)
    return Rect(x, y, random.uniform(0, 200), random.uniform(0, 200))


def change_something(match, random):
    """Make one of the changes that the docstring of `Rules` allows."""
    court = match.court
    ball = random.choice(match.balls)
    rect = random_rect(random)
    things = random.choice([court.walls, court.blockers, court.pick_ups])
    match random.randrange(11):
        case 0:
            kind = random.choice([PickUp, *POWERS])
            things.append(kind(rect.x, rect.y) if things is court.pick_ups else Block(rect))
        case 1 if things:
            things.remove(random.choice(things))
        case 2 if things:
            vars(random.choice(things)).update(vars(rect))
        case 3:
            vars(ball).update(vars(rect))
        case 4:
            ball.vx, ball.vy = random.uniform(-900, 900), random.uniform(-900, 900)
        case 5:
            ball.visible, ball.trail = random.random() < 0.7, random.random()
            ball.speed_factor = random.uniform(0.1, 3)
        case 6:
            match.balls.append(Ball(20, 20)) if ball is match.balls[0] else match.balls.remove(ball)
        case 7 if court.paddles:
            random.choice(court.paddles).length *= random.choice([0, 0.5, 2, 1e9])
        case 8:
            court.net = random.choice([None, Net(x=rect.x)])
            court.goals = court.goals[::-1]
        case 9 if court.bricks:
            court.bricks.remove(random.choice(list(court.bricks.cells.values())))
            court.bricks.add(random.randrange(5), 0, points=random.randint(1, 5))
        case 10:
            give_power(match, random.choice(POWERS), LEFT)


def picture(window, view, theme):
    canvas = window.new_canvas(theme)
    view.draw(canvas)
    return canvas


@pytest.mark.parametrize("seed", range(by_effort(quick=1, thorough=10)))
@pytest.mark.parametrize("mode", GAMES)
def test_an_old_view_draws_the_same_pixels_as_a_new_one(mode, seed):
    random = Random(f"{mode} {seed}")
    # Sparks and shaking are the view's own memory of what has happened.
    theme = load_theme(random.choice(THEMES))._replace(sparks=0, shake=0)
    window = Window(fullscreen=False)
    match = served_match(mode, seed, lives=99, winning_score=99)
    view = CourtView(match)
    for _ in range(30):
        view.save_previous_positions()
        change_something(match, random)
        view.after_tick(match.step(BUTTON), theme)
        window.show(picture(window, view, theme))
        old_pixels = pygame.image.tobytes(window.backend.surface, "RGBX")
        window.invalidate()
        window.show(picture(window, CourtView(match), theme))
        is_same = pygame.image.tobytes(window.backend.surface, "RGBX") == old_pixels
        assert is_same


@pytest.mark.parametrize("name", ["walls", "blockers"])
def test_a_block_that_is_added_during_a_rally_is_drawn(name):
    match = served_match()
    view = CourtView(match)
    view.draw(make_canvas())
    getattr(match.court, name).append(Block(Rect(100, 100, 20, 40)))
    canvas = make_canvas()
    view.draw(canvas, tick_fraction=0.5)
    assert (490, 380, 20, 40) in [area for area, _ in drawn(canvas)]


@pytest.mark.parametrize(("attribute", "travel"), [("length", 1), ("height", 520)])
def test_a_paddle_that_keeps_growing_fills_the_court_and_no_more(attribute, travel):
    match = served_match()
    paddle = match.court.paddles[LEFT]
    for _ in range(100):
        setattr(paddle, attribute, getattr(paddle, attribute) * 2)
        match.step(NO_COMMANDS)
    canvas = make_canvas(glow=5, round=True)
    CourtView(match).draw(canvas)
    assert (27, 0, 22, 600) in [area for area, _ in drawn(canvas)]
    assert paddle.travel == travel
