"""Draws the game and plays its sounds. Nothing in this package changes a match.

Start with court_view.py, which draws a match. Every frame is made in two stages. First, the game
draws on a `Canvas` (canvas.py), which only makes a list of what should be seen. Then the `Window`
(window.py) compares that list with the previous frame's, and repaints the parts that differ.
Usually those are just the ball and the paddles, so the game needs very little CPU time.

The other modules help with one part each:

    body_text.py, letters.py   Ordinary text, and the game's own block letters
    fonts.py                   Finding a font that has a given letter
    pick_ups.py                The pick-ups of the game Power-ups
    digits.py                  The shapes of the scores
    effects.py, particles.py   The ball's trail, screen shake, sparks and confetti
    pictures.py                Cached images of rounded, glowing and striped shapes
    theme.py                   The colours
    backends.py                The operating system's window
    sound.py                   Tones and tunes
"""
