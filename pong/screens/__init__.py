"""Everything that can fill the window: the title, a match, the menus and the results.

Each of these is a `Screen`, which receives input events, moves on at each tick, and draws itself.
Start with screen.py and stack.py. Then read title.py for a small screen, play.py for a match,
and list_screen.py and menu.py for how all the menus work.

Coordinates and sizes are in court units, whatever the size of the window.
"""
