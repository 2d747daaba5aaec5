"""Tests of sparks, shards and confetti."""

from math import cos, pi, sin
from unittest.mock import Mock

import pytest

from pong.game.objects import TICK_SECONDS
from pong.view import pictures
from pong.view.particles import Burst, Particle, Particles, faded_opacity
from tests.rig.canvas import THEME, areas, drawn, make_canvas


def with_fixed_random(choose):
    """Return particles whose random numbers are all `choose(first argument, second argument)`."""
    particles = Particles()
    particles.random = Mock(uniform=choose, gauss=choose)
    return particles


def draw_one(particles, size, time_left):
    """Draw the first burst with just one particle in it, and return the canvas."""
    canvas = make_canvas()
    particles.bursts[0].particles = [Particle(10, 20, 0, 0, size, time_left)]
    particles.draw(canvas)
    return canvas


@pytest.mark.parametrize(("fraction", "opacity"), [(1, 128), (0.5, 32), (0.56, 32), (0.57, 50)])
def test_fading_goes_in_eighths_and_is_squared(fraction, opacity):
    assert faded_opacity(128, fraction) == opacity


def test_a_burst_slows_down_falls_and_leaves_out_dead_particles():
    draw = Mock()
    alive = Particle(1, 2, 4 / TICK_SECONDS, -8 / TICK_SECONDS, 5, 3 * TICK_SECONDS)
    burst = Burst(
        [alive, alive._replace(lifetime=2 * TICK_SECONDS)],
        draw,
        drag=0.5,
        gravity=4 / TICK_SECONDS**2,
    )
    burst.tick()
    burst.tick()
    burst.draw("canvas")
    # It has moved by 1/2 + 1/4 of its speed, and has fallen by 4 and then by 2 + 4.
    draw.assert_called_once_with("canvas", [pytest.approx((4, 6, 5, TICK_SECONDS))])


def test_a_burst_ends_with_its_last_particle():
    particles = Particles()
    short_lived = Particle(0, 0, 0, 0, 1, TICK_SECONDS)
    particles.bursts.append(
        Burst([short_lived, short_lived._replace(lifetime=2 * TICK_SECONDS)], None, 1)
    )
    particles.tick()
    assert len(particles.bursts) == 1
    particles.tick()
    assert not particles.bursts


def test_only_the_newest_six_bursts_are_kept_until_cleared():
    particles = Particles()
    for x in range(7):
        particles.add_sparks(x, 0, 1)
    assert [burst.particles[0].x for burst in particles.bursts] == [1, 2, 3, 4, 5, 6]
    particles.clear()
    assert not particles.bursts


def test_sparks_start_at_the_hit_and_do_not_slow_down():
    particles = with_fixed_random(lambda mean, deviation: mean + deviation)
    particles.add_sparks(1, 2, count=2)
    [burst] = particles.bursts
    assert burst.particles == [(1, 2, 170, 170, 3, 0.35)] * 2
    assert (burst.drag, burst.gravity) == (1, 0)


@pytest.mark.parametrize(
    ("choose", "turn", "speed", "size", "lifetime"),
    [(min, -1.2, 150, 5, 0.5), (max, 1.2, 950, 13, 0.95)],
)
def test_shards_fly_toward_the_middle(choose, turn, speed, size, lifetime):
    particles = with_fixed_random(choose)
    particles.add_shards(-100, -100)
    [burst] = particles.bursts
    angle = pi / 4 + turn
    expected = (-100, -100, speed * cos(angle), speed * sin(angle), size, lifetime)
    assert burst.particles == [pytest.approx(expected)] * 30
    assert (burst.drag, burst.gravity) == (0.975, 0)


@pytest.mark.parametrize(
    ("choose", "vx", "vy", "size", "lifetime"),
    [(min, 60, -900, 6, 2.5), (max, 1100, -2100, 12, 4.5)],
)
def test_confetti_flies_up_from_both_corners(choose, vx, vy, size, lifetime):
    particles = with_fixed_random(choose)
    particles.add_confetti()
    [burst] = particles.bursts
    pair = [(-400, 300, vx, vy, size, lifetime), (400, 300, -vx, vy, size, lifetime)]
    assert burst.particles == pair * 35
    assert (burst.drag, burst.gravity) == (0.975, 380)


@pytest.mark.parametrize(("time_left", "opacity"), [(0.35, 240), (0.175, 60)])
def test_a_spark_fades(time_left, opacity):
    particles = Particles()
    particles.add_sparks(0, 0, 1)
    picture = pictures.rectangle(4, 4, THEME.ball, opacity, 0, 0)
    assert drawn(draw_one(particles, 4, time_left)) == [((408, 318, 4, 4), picture)]


@pytest.mark.parametrize(
    ("time_left", "area"), [(0.9, (404, 314, 12, 12)), (0.25, (407, 317, 6, 6))]
)
def test_a_shard_shrinks_in_its_last_half_second(time_left, area):
    particles = Particles()
    particles.add_shards(0, 0)
    assert areas(draw_one(particles, 11, time_left)) == [area]


@pytest.mark.parametrize(
    ("size", "time_left", "area", "colour_index"),
    [
        (8, 5 * pi / 16, (406, 316, 8, 8), 2),  # facing us
        (8, pi / 4, (406, 319, 8, 2), 2),  # seen from the edge
        (16, 0.125, (408, 318, 4, 4), 1),  # shrunk to a quarter
    ],
)
def test_confetti_spins_and_shrinks(size, time_left, area, colour_index):
    particles = Particles()
    particles.add_confetti()
    assert drawn(draw_one(particles, size, time_left)) == [(area, THEME.bricks[colour_index])]
