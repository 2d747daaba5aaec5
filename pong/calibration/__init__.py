"""Finds the knobs in what a sketch sends, while a player follows controller set-up.

The player turns one knob fully down and fully up, and pauses at each end. recording.py keeps the
rows of numbers that arrive meanwhile, fields.py lists the numbers that could be a knob, and
travel.py, which is the place to start, says whether one of them moved like that. knob_finder.py
joins those three for one board. If there is no knob, diagnosis.py says what to check.

Nothing here opens a port or draws anything.
"""
