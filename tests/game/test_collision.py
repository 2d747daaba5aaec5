"""Rectangles, and where a moving one first touches another."""

import doctest

import pytest

from pong.game import collision
from pong.game.collision import Contact, Rect, overlap, sweep, sweep_face
from pong.game.objects import FACING_LEFT, FACING_RIGHT, FACING_UP
from tests.rig.matches import geometry

BLOCK = Rect(100, 50, 10, 20)  # from x = 95 to 105, and from y = 40 to 60


def ball_at(x, y):
    """Return a ball that touches BLOCK at x = 94 or 106, and at y = 38 or 62."""
    return Rect(x, y, 2, 4)


def test_the_worked_example_in_the_docstring_is_right():
    assert doctest.testmod(collision, verbose=False) == (0, 1)  # failed, attempted


def test_a_rect_is_located_by_its_centre():
    assert (BLOCK.top, BLOCK.bottom) == (40, 60)
    assert geometry(Rect.between(95, 40, 105, 60)) == (100, 50, 10, 20)


def test_printing_a_rect_shows_its_values():
    assert repr(BLOCK) == "Rect(x=100, y=50, width=10, height=20)"


@pytest.mark.parametrize(
    ("normal", "expected"), [((1, -1), True), ((-1, 1), True), ((1, 0), False), ((0, 1), False)]
)
def test_a_corner_has_a_normal_on_both_axes(normal, expected):
    assert Contact(0, *normal).is_corner is expected


@pytest.mark.parametrize(("x", "y"), [(94.01, 50), (105.99, 50), (100, 38.01), (100, 61.99)])
def test_rects_overlap_just_inside_each_edge(x, y):
    assert overlap(ball_at(x, y), BLOCK)


@pytest.mark.parametrize(
    ("x", "y"), [(94, 50), (106, 50), (100, 38), (100, 62), (94 + 1e-10, 50), (100, 38 + 1e-10)]
)
def test_rects_that_only_touch_do_not_overlap(x, y):
    assert not overlap(ball_at(x, y), BLOCK)


@pytest.mark.parametrize(
    ("start", "move", "contact"),
    [
        ((90, 50), (16, 0), (0.25, -1, 0)),
        ((110, 50), (-16, 0), (0.25, 1, 0)),
        ((100, 30), (0, 16), (0.5, 0, -1)),
        ((100, 70), (0, -16), (0.5, 0, 1)),
        ((90, 36), (8, 8), (0.5, -1, 0)),
        ((92, 34), (8, 8), (0.5, 0, -1)),
        ((93.75, 50), (0.5, 0), (0.5, -1, 0)),
        ((100, 37.75), (0, 0.5), (0.5, 0, -1)),
    ],
)
def test_sweep_finds_the_moment_and_the_face(start, move, contact):
    assert sweep(ball_at(*start), *move, BLOCK) == contact


def test_a_fast_ball_does_not_jump_over_an_obstacle():
    assert sweep(ball_at(-6, 50), 1000, 0, BLOCK) == (0.1, -1, 0)


def test_a_ball_that_meets_a_corner_exactly_gets_both_normals():
    assert sweep(Rect(0, 0, 2, 2), 8, 8, Rect(10, 10, 10, 10)) == (0.5, -1, -1)
    assert sweep(ball_at(90 + 1e-10, 34), 8, 8, BLOCK) == (0.5, -1, -1)
    assert sweep(ball_at(90, 34 + 1e-10), 8, 8, BLOCK) == (0.5, -1, -1)


def test_a_contact_at_the_very_end_of_a_move_belongs_to_the_next_move():
    assert sweep(ball_at(90, 50), 4, 0, BLOCK) is None
    assert sweep(ball_at(94, 50), 4, 0, BLOCK) == (0, -1, 0)
    assert sweep(ball_at(90, 50), 4.001, 0, BLOCK).fraction == pytest.approx(4 / 4.001)
    assert sweep(ball_at(100, 34), 0, 4.001, BLOCK).fraction == pytest.approx(4 / 4.001)


def test_a_rounding_error_does_not_let_the_ball_through():
    assert sweep(ball_at(94 + 1e-10, 50), 4, 0, BLOCK) == (0, -1, 0)


@pytest.mark.parametrize(
    ("start", "move"),
    [
        pytest.param((0, 50), (4, 0), id="far to the left"),
        pytest.param((100, 0), (0, 4), id="far above"),
        pytest.param((94, 50), (-4, 0), id="leaving"),
        pytest.param((94, 50), (0, 0), id="standing still"),
        pytest.param((94.01, 50), (4, 0), id="already inside"),
        pytest.param((90, 38), (16, 0), id="sliding along the top"),
        pytest.param((106, 30), (0, 16), id="sliding down the side"),
        pytest.param((90, 42), (8, -8), id="grazing the top left corner"),
        pytest.param((102, 34), (8, 8), id="grazing the top right corner"),
    ],
)
def test_sweep_finds_no_contact(start, move):
    assert sweep(ball_at(*start), *move, BLOCK) is None


def test_a_ball_that_only_just_clips_an_obstacle_hits_it():
    assert sweep(ball_at(90, 38.01), 16, 0, BLOCK) == (0.25, -1, 0)
    assert sweep(ball_at(101.99, 34), 8, 8, BLOCK) == (0.5, 0, -1)


def test_only_the_front_of_a_paddle_is_solid():
    paddle = Rect(10, 0, 2, 20)
    assert sweep_face(Rect(0, 0, 2, 2), 16, 0, paddle, FACING_LEFT) == (0.5, -1, 0)
    assert sweep_face(Rect(20, 0, 2, 2), -16, 0, paddle, FACING_LEFT) is None
    assert sweep_face(Rect(10, -20, 2, 2), 0, 16, paddle, FACING_LEFT) is None
    assert sweep_face(Rect(0, 0, 2, 2), 1, 0, paddle, FACING_LEFT) is None


def test_any_face_can_be_the_solid_one():
    assert sweep_face(ball_at(110, 50), -16, 0, BLOCK, FACING_RIGHT) == (0.25, 1, 0)
    assert sweep_face(ball_at(100, 30), 0, 16, BLOCK, FACING_UP) == (0.5, 0, -1)
    assert sweep_face(ball_at(100, 70), 0, -16, BLOCK, FACING_UP) is None


def test_the_corner_of_a_paddle_counts_as_its_front():
    assert sweep_face(ball_at(90, 34), 8, 8, BLOCK, FACING_LEFT) == (0.5, -1, 0)
