"""Knob controllers: finding the boards, opening their ports, and reading their knobs.

Start with controllers.py, which is all that a match needs: it says which knob is whose. A
`Controller` gets its readings from a `Source`, which is a `SerialConnection` or a joystick. The
`PortManager` owns the connections, and opens only the ports that permissions.py allows. set_up.py
takes the players through controller set-up, and known_boards.py remembers the result.
"""
