"""Connects a match (pong.game) to its players, its options and the records. It uses no pygame.

Start with referee.py, which runs a match and decides who moves each paddle. humans.py turns
people's input into commands for it, and record_keeper.py decides whether its result is a record.
modes.py lists the games that can be played, and courts.py reads those that are defined in a file.
"""
