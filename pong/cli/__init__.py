"""The `pong` command and its subcommands.

Start with main.py, which parses the command line and calls the right function. new.py is
`pong new`, and duel.py prints the results of `pong duel`. terminal.py and check.py hold the
`pong controller` commands, which examine a board without opening the game's window.
"""
