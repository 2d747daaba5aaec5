"""Reads the keyboard, the knobs, the gamepads and the mouse.

The rest of the game gets two things from this package: a position for each player's paddle, and a
list of input events, such as "up" or "select", for the menus. It need not know which device they
came from.

Start with controls.py, which reads every device once per frame. seat.py decides which device moves
a paddle, and knob.py removes the noise from a knob's readings. The controller/ folder talks to the
Arduino boards.
"""
