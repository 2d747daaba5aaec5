"""Everything that can fill the window: the title, a match, the menus and the results.

Each of these is a `Screen`. A screen receives input events, moves on 120 times per second, and
draws itself. The open screens form a stack, like a pile of cards, and only the top one runs.
Start with screen.py and stack.py. Then read title.py for a small screen, play.py for a match,
and list_screen.py and menu.py for how all the menus work.

Positions and sizes are in *court units*. The court is 800 wide and 600 high, whatever the size
of the window. (0, 0) is its centre, and y grows downwards.
"""
