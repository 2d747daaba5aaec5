"""Tests of the drivers for people, and of when the computer stands in for one."""

from types import SimpleNamespace

import pytest

from pong.game.objects import LEFT, RIGHT, Command, Role
from pong.input.seat import Seat
from pong.play.humans import HumanDriver, PartnerDriver, StandIn

RALLY = SimpleNamespace(in_play=True)
BEFORE_SERVE = SimpleNamespace(in_play=False)
TEAMMATE = Command(0.125, button=True)


@pytest.fixture
def seats():
    return [Seat(role) for role in Role]


def test_a_request_is_sent_once_with_the_seats_position(seats):
    seats[0].start_from(0.75)
    driver = HumanDriver(seats[0], make_stand_in(seats), computer=None)
    assert driver.command(RALLY) == Command(0.75, False, False)
    driver.wants_serve = True
    assert driver.command(RALLY) == Command(0.75, True, False)
    driver.wants_serve_again = True
    assert driver.command(RALLY) == Command(0.75, False, True)
    assert driver.command(RALLY) == Command(0.75, False, False)


def move(partner, distance):
    partner.seat.tick(distance)
    partner.seat.record_use()
    return partner.command(RALLY, TEAMMATE)


def wait(partner, ticks, match=RALLY):
    for _ in range(ticks):
        partner.command(match, TEAMMATE)


@pytest.mark.parametrize(("distance", "joins"), [(0.24, False), (0.25, True), (-0.25, True)])
def test_a_partner_joins_by_moving_a_quarter_of_the_travel(seats, distance, joins):
    seats[3].net_movement = 4  # before this match
    partner = PartnerDriver(seats[3], seats[1], may_join=True)
    assert move(partner, distance) == Command(0.125)
    assert partner.is_playing is joins
    assert [seat.use_count for seat in seats[:2]] == [0, 1 if joins else 0]


def test_a_partner_who_has_joined_moves_on_from_the_teammates_position(seats):
    partner = PartnerDriver(seats[2], seats[0], may_join=True)
    move(partner, 0.25)
    assert move(partner, 0.25) == Command(0.375)


@pytest.mark.parametrize(("ticks", "joins"), [(119, True), (121, False)])
def test_a_small_movement_is_forgotten_after_a_second(seats, ticks, joins):
    partner = PartnerDriver(seats[2], seats[0], may_join=True)
    move(partner, 0.125)
    wait(partner, ticks, BEFORE_SERVE)
    move(partner, 0.125)
    assert partner.is_playing is joins


def test_a_partner_leaves_after_twenty_seconds_of_play_without_input(seats):
    partner = PartnerDriver(seats[2], seats[0], may_join=True)
    move(partner, 0.25)
    wait(partner, 100)
    move(partner, 0.25)  # which starts the count again
    wait(partner, 100, BEFORE_SERVE)
    wait(partner, 2399)
    assert partner.is_playing
    wait(partner, 2)
    assert not partner.is_playing
    assert partner.command(RALLY, TEAMMATE) == Command(0.125)


def make_stand_in(seats, active_sides=(), empty_side=None, enabled=True):
    stand_in = StandIn(seats[:2], frozenset(active_sides), empty_side)
    stand_in.configure(enabled=enabled, is_for_two_people=True)
    return stand_in


@pytest.mark.parametrize(
    ("active_sides", "expected"),
    [([], None), ([LEFT], RIGHT), ([RIGHT], LEFT), ([LEFT, RIGHT], None)],
)
def test_the_computer_stands_in_after_a_point_that_only_one_side_played(
    seats, active_sides, expected
):
    stand_in = make_stand_in(seats, active_sides)
    assert stand_in.side is None
    stand_in.after_point()
    assert stand_in.side == expected


def test_a_person_takes_their_side_back_by_using_their_controls(seats):
    stand_in = make_stand_in(seats, empty_side=LEFT)
    for side, expected in ((RIGHT, LEFT), (LEFT, None)):
        seats[side].record_use()
        stand_in.tick()
        assert stand_in.side == expected


def test_the_side_that_started_the_match_is_not_empty(seats):
    assert make_stand_in(seats, [RIGHT], empty_side=RIGHT).side is None


def test_a_stand_in_must_be_enabled_and_needs_a_game_for_two_people(seats):
    assert StandIn(seats, frozenset(), RIGHT).side is None
    stand_in = make_stand_in(seats, empty_side=RIGHT, enabled=False)
    assert stand_in.side is None
    stand_in.configure(enabled=True, is_for_two_people=False)
    assert stand_in.side is None


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_an_unplugged_side_is_replaced_until_its_controls_are_used_again(seats, side):
    stand_in = make_stand_in(seats, [LEFT, RIGHT], enabled=False)
    stand_in.replace_unplugged(side)
    stand_in.tick()
    assert stand_in.side == side
    seats[side].record_use()
    stand_in.tick()
    stand_in.after_point()
    assert stand_in.side is None
