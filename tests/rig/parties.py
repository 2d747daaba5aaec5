"""Makes parties, in which named guests queue to play each other, and plays their matches."""

from pong.game.objects import LEFT
from pong.saved.party import Party
from tests.rig.game import MANUAL
from tests.rig.matches import place_ball

PARTY_OPTIONS = MANUAL + "match.winning_score = 3\nmatch.replay = false\ncomputer.side = 'right'"


def party_of(names):
    """Return a party whose guests joined in this order. "ABC" gives three guests."""
    party = Party()
    for name in names:
        party.join(name)
    return party


def next_two(party):
    """Return the names of the next left and right players, joined, as in "AB"."""
    return "".join(guest.name for guest in party.queue[:2])


def invite(game, names):
    """Start a party from the menu, and type in these names."""
    game.tap("escape")
    game.choose("Party")
    for name in names:
        game.type(name)
        game.tap("enter")
    game.tap("enter")


def win(game, side):
    """Score points for one side until the match, which must be played to 3, is over."""
    for _ in range(3):
        if not game.match.is_over:
            game.tap("space")
            behind_opponent = 420 if side == LEFT else -420
            place_ball(game.match, behind_opponent, 0, 1, 0)
            game.run(0.1)
    assert game.at_end
