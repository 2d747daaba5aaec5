"""Connects a match (pong.game) to its players, its options and the high scores. It uses no pygame.

Start with referee.py, which runs a match and decides who moves each paddle. humans.py turns
people's input into commands for the match. record_keeper.py decides whether the result is saved,
as a high score or as a win against the computer.

modes.py lists the modes. Some of them are described in court files, which court_files.py reads.
"""
