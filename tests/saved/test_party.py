"""Tests of a party's queue and standings, and of merging two versions of a party."""

from copy import deepcopy

import pytest

from pong.game.objects import LEFT, RIGHT
from pong.options.schema import DEFAULTS, PlayerOptions
from pong.saved.party import Guest, Party, merge_parties, options_for_guests
from pong.support.typed_data import merge


def party_of(letters):
    return Party(guests=[Guest(letter) for letter in letters])


def names(guests):
    return "".join(guest.name for guest in guests)


def play_next(party, winning_side, margin=1):
    party.record_result(names(party.queue[:2]), winning_side, margin)


def test_a_new_guest_is_here_with_no_handicap_and_no_results():
    party = Party()
    party.join("A")
    assert party == Party("two-player", [Guest("A", True, 100, 0, 0, 0, 0, 0)], "")


def test_a_party_needs_three_guests_to_begin_and_two_to_go_on():
    assert not party_of("AB").can_play
    party = party_of("ABC")
    assert (party.can_play, party.has_begun) == (True, False)
    play_next(party, LEFT)
    party.leave(party.find_guest("C"))
    assert (party.can_play, party.has_begun) == (True, True)
    party.leave(party.find_guest("B"))
    assert not party.can_play


def test_guests_are_found_by_name_in_any_case():
    party = party_of("Ab")
    assert party.find_guest("a") is party.guests[0]
    assert party.find_guest("B") is party.guests[1]
    assert party.find_guest("C") is None


def test_a_name_cannot_be_used_twice():
    with pytest.raises(ValueError, match=r"^A is already in the party"):
        party_of("A").join("a")


def test_sixteen_guests_can_join_but_not_seventeen():
    party = party_of("ABCDEFGHIJKLMNO")
    party.guests.append(Guest("Z", here=False))
    party.join("P")
    with pytest.raises(ValueError, match="at most 16"):
        party.join("Q")
    assert names(party.queue) == "ABCDEFGHIJKLMNOP"


def test_a_returning_guest_keeps_their_results_and_goes_to_the_back():
    party = Party(guests=[Guest("A", here=False, wins=2), Guest("B")])
    party.join("a")
    assert party.guests == [Guest("B"), Guest("A", wins=2)]


@pytest.mark.parametrize(
    ("before", "leaver", "after"),
    [("ABCD", "A", "CBD"), ("ABC", "A", "CB"), ("AB", "A", "B"), ("ABCD", "B", "ACD")],
)
def test_when_one_of_the_next_two_leaves_the_other_keeps_their_side(before, leaver, after):
    party = party_of(before)
    party.leave(party.find_guest(leaver))
    assert names(party.guests) == after


@pytest.mark.parametrize("result", [{"wins": 1}, {"losses": 1}])
def test_a_guest_who_has_played_stays_in_the_standings_after_leaving(result):
    party = Party(guests=[Guest("A", in_a_row=1, **result), Guest("B", wins=1)])
    party.leave(party.guests[0])
    assert party.guests == [Guest("B", wins=1), Guest("A", here=False, **result)]


def test_results_add_up_and_the_loser_goes_to_the_back():
    party = party_of("ABC")
    party.guests.append(Guest("Z", here=False))
    play_next(party, LEFT, margin=5)  # A beats B
    play_next(party, LEFT, margin=2)  # A beats C
    play_next(party, RIGHT, margin=1)  # B beats A
    assert party.guests == [
        Guest("C", losses=1, lead=-2),
        Guest("B", wins=1, losses=1, lead=-4, in_a_row=1),
        Guest("A", wins=2, losses=1, lead=6),
        Guest("Z", here=False),
    ]


def test_the_winner_goes_to_the_back_after_three_matches():
    party = party_of("ABCD")
    for expected in ("ACDB", "ADBC", "BCDA"):
        play_next(party, LEFT)
        assert names(party.queue) == expected
    assert party.find_guest("A").in_a_row == 0


def test_a_loser_who_plays_again_at_once_has_had_no_break():
    party = party_of("AB")
    play_next(party, LEFT)
    play_next(party, LEFT)
    assert party.guests[1] == Guest("B", losses=2, lead=-2, in_a_row=2)


def test_a_result_brings_back_a_guest_who_was_removed_during_the_match():
    party = party_of("BC")
    party.record_result(["A", "B"], LEFT, 1)
    assert names(party.queue) == "ACB"


def ranked_party():
    return Party(
        guests=[
            Guest("F"),
            Guest("e"),
            Guest("A", wins=1, losses=2, lead=9),
            Guest("B", wins=1, losses=1, lead=1),
            Guest("C", wins=1, losses=1, lead=2),
            Guest("D", here=False, wins=2, losses=5, lead=-9),
        ]
    )


def test_standings_go_by_wins_then_losses_then_points_then_name():
    party = ranked_party()
    assert names(party.standings) == "DCBAeF"
    assert names(party.finalists) == "CB"  # D has left
    assert names(party.champions) == "D"


def test_the_winner_of_the_final_is_first_and_the_only_champion():
    party = ranked_party()
    party.champion = "B"
    assert names(party.standings) == "BDCAeF"
    assert names(party.champions) == "B"


def test_with_no_final_equal_guests_share_the_title():
    party = Party(guests=[Guest("C"), Guest("B", wins=1), Guest("A", wins=1)])
    assert names(party.champions) == "AB"
    assert party_of("ABC").champions == []
    assert Party().champions == []


def test_a_party_goes_on_if_only_one_game_ended_it():
    old, changed = party_of("ABC"), party_of("ABCD")
    assert merge(old, None, changed, merge_parties) == changed
    assert merge(old, changed, None, merge_parties) == changed
    assert merge_parties(old, None, None) is None


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("CBA", "ABCD", "CBAD"),  # only I reordered it
        ("ABCD", "CBA", "CBAD"),  # only they did
        ("BCA", "CAB", "BCA"),  # both did
        ("ABCD", "ABCE", "ABCED"),  # each added a guest
        ("AC", "CBA", "CA"),  # removing a guest is not reordering
    ],
)
def test_a_merge_keeps_the_order_of_the_queue(mine, theirs, merged):
    assert names(merge_parties(party_of("ABC"), party_of(mine), party_of(theirs)).queue) == merged


def test_a_party_that_both_games_ended_stays_ended():
    assert merge(party_of("AB"), None, None, merge_parties) is None


def test_a_merge_keeps_the_champion():
    mine = party_of("AB")
    mine.champion = "B"
    assert merge_parties(party_of("AB"), mine, party_of("ABC")).champion == "B"


def test_a_merge_adds_up_the_results_of_both_games():
    old = Party(guests=[Guest("A", wins=1, losses=2, lead=3)])
    mine = Party(guests=[Guest("A", wins=2, losses=4, lead=7, paddle_size=150)])
    theirs = Party(guests=[Guest("A", wins=11, losses=22, lead=33, head_start=4)])
    merged = Guest("A", wins=12, losses=24, lead=37, paddle_size=150, head_start=4)
    assert merge_parties(old, mine, theirs).guests == [merged]


def test_a_merge_keeps_a_guest_who_played_here_and_was_removed_there():
    old = Party(guests=[Guest("A", wins=1), Guest("B")])
    mine = Party(guests=[Guest("A", wins=2), Guest("B")])
    assert merge_parties(old, mine, party_of("B")).find_guest("A") == Guest("A", wins=2)


def test_two_parties_that_began_separately_are_joined():
    mine = Party(guests=[Guest("A", wins=1)])
    theirs = Party(guests=[Guest("A", wins=2), Guest("B")])
    assert merge_parties(None, mine, theirs).guests == [Guest("A", wins=3), Guest("B")]


def test_a_merge_keeps_a_change_of_game_from_either_side():
    old = party_of("ABC")
    changed = deepcopy(old)
    changed.mode = "soccer"
    assert merge_parties(old, changed, old).mode == "soccer"
    assert merge_parties(old, old, changed).mode == "soccer"


def test_guests_bring_their_names_and_handicaps_but_cannot_start_as_winners():
    options = DEFAULTS._replace(left=PlayerOptions(mouse=True))
    guests = [Guest("A", paddle_size=150, head_start=3), Guest("B", head_start=11)]
    assert options_for_guests(guests, options) == options._replace(
        left=PlayerOptions(name="A", paddle_size=150, head_start=3, mouse=True),
        right=PlayerOptions(name="B", head_start=10),
        computer=options.computer._replace(side="none"),
    )
