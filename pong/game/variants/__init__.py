"""The modes other than plain Pong.

Each is a subclass of `Rules`, from pong/game/rules.py, that overrides only what it does
differently. Start with soccer.py, which is the shortest, and then blockers.py.

solo.py and breakout.py are the one-player modes, and arcade.py imitates the machine of 1972.
power_ups.py has the pick-ups, and powers.py says what each one does. layout.py plays on a court
that is described in a file, as doubles is, and playable.py checks such a court.
"""
