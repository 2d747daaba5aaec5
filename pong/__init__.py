"""Knob Pong: the game of Pong, played with real knobs on an Arduino.

Start with game/, which has the ball, the paddles and the rules. app.py has the main loop, which
joins the game to input/ (knobs and keys), view/ (picture and sound) and screens/ (menus).
docs/architecture.md describes every folder.
"""

__version__ = "5.0.0"
