"""The game itself: the ball, the paddles, the rules and the score.

Nothing here draws, reads a knob, opens a file or looks at a clock, and only the standard library
is used. In each tick, a `Command` from each player goes in, and a list of `Event`s comes out.

Start with objects.py. Then read scoreboard.py, state.py, rules.py and match.py, in that order.

The calculations use only operations that give exactly the same result on every computer, such as
`+ - * /`, `sqrt` and a seeded `Random.random()`. They avoid `sin`, `cos` and `**`, which may not.
So the same seed and the same commands always give the same match, which is how replays work.
"""
