"""Knob controllers: finding the boards, opening their ports, and reading their knobs.

Start with controllers.py, which is all that a match needs: it says which knob is whose. A
`Controller` gets its knob values from a `Source`, which is a `SerialConnection` or a joystick. The
`PortManager` owns the connections, and opens only the ports that permissions.py allows.

In the wizard (wizard.py), the players turn each knob, so that the game learns which of a sketch's
numbers it is. known_boards.py remembers the result.
"""
