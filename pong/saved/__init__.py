"""What the game keeps between runs, in the file state.json: records, the party, and known boards.

Start with contents.py, which lists everything in the file. store.py reads and writes it, and
upgrade.py converts the files of older releases. records.py has the high scores, and party.py has
the queue and the standings of a group of people who take turns to play.
"""
