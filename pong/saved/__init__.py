"""What the game keeps between runs, in the file state.json.

That is the high scores and wins, the Arduino boards that the game has seen, and any party.

Start with contents.py, which lists everything in the file. store.py reads and writes it, and
upgrade.py converts the files of older releases. records.py has the high scores and wins, and
party.py has a party's queue and standings.
"""
