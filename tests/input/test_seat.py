"""Direct tests of which device has a paddle, and of how it takes over."""

import pytest

from pong.game.objects import Role
from pong.input.seat import AbsoluteInput, ActivityTracker, MoveDetector, Seat

FADE = 16 / 21  # what one tick leaves of the offset: 1 - (1 / 120) / 0.035


def make_knob(position):
    knob = AbsoluteInput()
    knob.position = position
    return knob


def seat_with_knob(position):
    """Return a seat whose paddle is exactly where its knob points, and the knob."""
    seat, knob = Seat(), make_knob(position)
    seat.give_to(knob)
    seat.start_from(position)
    seat.update([knob], pushed=False)
    return seat, knob


def test_a_new_seat_is_centred_and_unused():
    seat = Seat()
    assert (seat.position, seat.drawn_position(0), seat.use_count, seat.net_movement) == (
        0.5,
        0.5,
        0,
        0,
    )
    assert seat.owner is None
    assert not seat.has_lost_knob
    assert not seat.follow_owner()
    assert AbsoluteInput().position is None


@pytest.mark.parametrize(
    ("start", "end", "is_move"),
    [(0, 0.02, False), (0, 0.021, True), (0.5, 0.49, False), (0.5, 0.47, True)],
)
def test_only_a_move_past_the_threshold_is_noticed(start, end, is_move):
    detector, knob = MoveDetector(), make_knob(start)
    assert detector.find_moved([knob]) is None
    knob.position = end
    assert (detector.find_moved([knob]) is knob) == is_move


def test_a_slow_turn_adds_up_until_the_detector_is_reset():
    detector, knob = MoveDetector(), make_knob(None)
    results = []
    for knob.position in (0.5, 0.508, 0.516, 0.524, 0.524):
        results.append(detector.find_moved([knob]))
    assert results == [None, None, None, knob, knob]
    detector.reset()
    assert detector.find_moved([knob]) is None
    detector.reset()
    knob.position = 0.6
    assert detector.find_moved([knob]) is knob


def test_a_knob_that_comes_back_in_another_position_has_not_moved():
    detector, knob = MoveDetector(), make_knob(None)
    for knob.position in (0.2, None, 0.9):
        assert detector.find_moved([knob]) is None


def test_the_first_of_two_moved_inputs_is_chosen_and_an_unplugged_one_is_skipped():
    detector, knobs = MoveDetector(), [make_knob(None), make_knob(0.5), make_knob(0.5)]
    detector.find_moved(knobs)
    knobs[1].position = knobs[2].position = 0.9
    assert detector.find_moved(knobs) is knobs[1]


def test_keys_move_the_paddle_and_it_is_drawn_between_two_ticks():
    seat = Seat()
    seat.tick(0.125)
    seat.tick(0.25)
    assert (seat.position, seat.net_movement) == (0.875, 0.375)
    assert [seat.drawn_position(tick_fraction) for tick_fraction in (0, 0.5, 1)] == [
        0.625,
        0.75,
        0.875,
    ]


@pytest.mark.parametrize(("direction", "wall"), [(-1, 0), (1, 1)])
def test_the_paddle_stops_at_a_wall_and_leaves_it_at_once(direction, wall):
    seat = Seat()
    seat.tick(direction * 3)
    assert seat.position == wall
    seat.tick(-direction * 0.25)
    assert seat.position == wall - direction * 0.25


def test_the_takeover_example_in_the_docstring():
    seat, knob = Seat(), make_knob(0.77)
    seat.start_from(0.2)
    assert seat.update([knob], pushed=False) is None
    assert seat.owner is None

    knob.position = 0.8
    assert seat.update([knob], pushed=False) is knob
    assert seat.owner is knob
    assert (seat.position, seat.drawn_position(0), seat.net_movement) == pytest.approx(
        (0.2, 0.2, 0.03)
    )
    for ticks in range(1, 25):
        seat.tick(0)
        assert seat.position == pytest.approx(0.8 - 0.6 * FADE**ticks)
    seat.tick(0)
    assert seat.position == 0.8

    seat.update([knob], pushed=True)
    assert seat.owner is None
    assert (seat.base, seat.offset) == (0, 0.8)


@pytest.mark.parametrize(("offset", "after"), [(0.001, 0.001 * FADE), (0.00099, 0)])
def test_the_glide_ends_within_a_thousandth_of_the_travel(offset, after):
    seat, _ = seat_with_knob(0)
    seat.start_from(offset)
    seat.tick(0)
    assert seat.position == pytest.approx(after)


@pytest.mark.parametrize("wall", [0, 1])
def test_a_knob_that_is_turned_during_the_glide_cannot_pass_a_wall(wall):
    seat, knob = Seat(), make_knob(1 - wall)
    seat.give_to(knob)
    knob.position = wall
    seat.follow_owner()
    assert (seat.position, seat.drawn_position(0.5)) == (wall, wall)


def test_the_owner_is_followed_at_once_but_only_a_long_move_counts_as_use():
    seat, knob = seat_with_knob(0.5)
    for knob.position, use_count in [(0.51, 0), (0.6, 1), (0.6, 1), (0.4, 2)]:
        seat.update([knob], pushed=False)
        assert (seat.position, seat.drawn_position(0)) == (knob.position, knob.position)
        assert seat.use_count == use_count
    assert seat.net_movement == pytest.approx(-0.1)


def test_follow_owner_ignores_a_move_no_longer_than_the_minimum():
    seat, knob = seat_with_knob(0.5)
    assert seat.follow_owner() is False
    knob.position = 0.25
    assert seat.follow_owner(0.25) is False
    assert seat.position == 0.5
    assert seat.follow_owner(0.24) is True
    assert seat.position == 0.25


def test_a_turn_made_while_a_key_is_down_never_takes_the_paddle():
    seat, knob = seat_with_knob(0.5)
    seat.update([knob], pushed=True)
    assert seat.use_count == 1
    knob.position = 0.9
    seat.update([knob], pushed=True)
    seat.update([knob], pushed=False)
    assert (seat.owner, seat.position) == (None, 0.5)


def test_one_absolute_input_takes_over_from_another():
    seat, knob = seat_with_knob(0.25)
    mouse = make_knob(0.5)
    seat.update([knob, mouse], pushed=False)
    mouse.position = 0.75
    seat.update([knob, mouse], pushed=False)
    assert (seat.owner, seat.position, seat.net_movement) == (mouse, 0.25, 0.25)


def test_a_knob_that_is_no_longer_this_players_leaves_the_paddle_where_it_is():
    seat, _ = seat_with_knob(0.25)
    seat.update([], pushed=False)
    assert (seat.owner, seat.position) == (None, 0.25)


def test_an_unplugged_knob_keeps_the_paddle_until_a_new_match():
    seat, knob = seat_with_knob(0.25)
    assert not seat.has_lost_knob
    knob.position = None
    seat.update([knob], pushed=False)
    assert seat.has_lost_knob
    assert seat.position == 0.25
    seat.recentre()
    assert (seat.owner, seat.position, seat.drawn_position(0)) == (None, 0.5, 0.5)


def test_a_working_knob_keeps_the_paddle_in_a_new_match():
    seat, knob = seat_with_knob(0.25)
    seat.recentre()
    assert (seat.owner, seat.position) == (knob, 0.25)


def test_the_paddle_is_not_given_to_an_unplugged_knob():
    seat = Seat()
    seat.give_to(make_knob(None))
    assert seat.owner is None


def test_following_the_computer_takes_the_paddle_from_the_knob():
    seat, _ = seat_with_knob(0.25)
    seat.follow_computer(0.75)
    seat.tick(0)
    assert (seat.owner, seat.base, seat.position) == (None, 0, 0.75)


@pytest.mark.parametrize(("seat", "side"), [(0, 0), (1, 1), (2, 0), (3, 1)])
def test_a_side_is_active_if_it_was_used_after_the_tracker_was_made(seat, side):
    seats = [Seat(role) for role in Role]
    assert len(seats) == 4
    seats[1].record_use()
    tracker = ActivityTracker(seats)
    assert tracker.active_sides() == set()
    seats[seat].record_use()
    assert tracker.active_sides() == {side}


def test_a_side_can_be_active_from_the_start():
    seats = [Seat(), Seat()]
    tracker = ActivityTracker(seats, frozenset([1]))
    assert tracker.active_sides() == {1}
    seats[0].record_use()
    assert tracker.active_sides() == {0, 1}
