"""Tests of the trail, the sparks and the screen shake."""

from unittest.mock import Mock

import pytest

from pong.game.objects import TICK_SECONDS, Ball, Event, EventKind
from pong.view import pictures
from pong.view.effects import Effects, draw_trail
from tests.rig.canvas import THEME, drawn, make_canvas

ALL_EFFECTS = THEME._replace(trail=4 * TICK_SECONDS, sparks=5, shake=6)


def tick(effects, event_kind=None, theme=ALL_EFFECTS):
    effects.tick(theme, [Event(event_kind, 1, 2)] if event_kind else [])


def ball_with_path(*xs):
    ball = Ball(10, 8)
    ball.path.extend((x, 0) for x in xs)
    return ball


@pytest.mark.parametrize("kind", EventKind)
def test_which_events_cause_sparks_and_shake(kind):
    effects = Effects()
    tick(effects, kind)
    sparks = [(spark.x, spark.y) for burst in effects.sparks.bursts for spark in burst.particles]
    has_sparks = kind in (EventKind.PADDLE, EventKind.BRICK, EventKind.PICK_UP, EventKind.POINT)
    assert sparks == ([(1, 2)] * 5 if has_sparks else [])
    assert bool(effects.shake_time_left) == (kind is EventKind.POINT)


def test_a_theme_without_effects_starts_none():
    effects = Effects()
    tick(effects, EventKind.POINT, theme=THEME)
    assert not effects.sparks.bursts
    assert (effects.shake_time_left, effects.shake_offset) == (0, (0, 0))


def test_the_shake_gets_weaker_and_stops():
    effects = Effects()
    effects.random = Mock(uniform=Mock(side_effect=lambda low, high: high))
    tick(effects, EventKind.POINT)
    limit = pytest.approx(6 * (0.18 - TICK_SECONDS) / 0.18)
    assert effects.shake_offset == (limit, limit)
    assert [-call.args[0] for call in effects.random.uniform.call_args_list] == [limit, limit]
    for _ in range(21):  # 0.18 seconds is 21.6 ticks
        assert effects.shake_time_left > 0
        tick(effects)
    assert (effects.shake_time_left, effects.shake_offset) == (0, (0, 0))


def test_a_trail_from_a_rule_tapers_and_is_drawn_even_without_effects():
    ball = ball_with_path(-99, 0, 20, 40, 60)
    canvas = make_canvas()
    draw_trail(canvas, ball)
    assert drawn(canvas) == []
    ball.trail = 4 * TICK_SECONDS
    draw_trail(canvas, ball)
    assert [(width, colour) for (_, _, width, _), colour in drawn(canvas)] == [
        (width, THEME.accent) for width in (1, 3, 4)
    ]


@pytest.mark.parametrize(("is_round", "radius"), [(False, 0), (True, 5)])
def test_the_trail_is_faintest_at_its_oldest_end(is_round, radius):
    canvas = make_canvas(trail=0.1, round=is_round)
    draw_trail(canvas, ball_with_path(0, 20, 40, 60))
    assert drawn(canvas) == [
        ((left, 296, 10, 8), pictures.rectangle(10, 8, THEME.ball, opacity, radius, 0))
        for left, opacity in ((395, 7), (415, 28), (435, 62))
    ]


@pytest.mark.parametrize(("sparks", "sprite_count"), [(0, 0), (5, 5)])
def test_effects_are_drawn_only_while_the_theme_has_them(sparks, sprite_count):
    effects = Effects()
    tick(effects, EventKind.PADDLE)
    tick(effects)
    assert effects.sparks.bursts[0].age == 2 * TICK_SECONDS
    canvas = make_canvas(sparks=sparks)
    effects.draw(canvas)
    assert len(canvas.sprites) == sprite_count
