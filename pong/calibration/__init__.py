"""Finds the knobs in what a sketch sends, while a player follows the wizard.

In each task, the player turns one knob fully down and fully up, and pauses at each end.

    recording.py     keeps the numbers that arrive meanwhile
    fields.py        lists the numbers that could be a knob, such as the second on each line
    track.py        says whether one of them moved like that knob; start reading here
    knob_finder.py   joins those three for one board
    copies.py        tells a second knob from a second number that comes from the first knob
    diagnosis.py     says what to check if no knob is found

Nothing here opens a port or draws anything.
"""
