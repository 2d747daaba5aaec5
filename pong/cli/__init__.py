"""The command line. main.py reads it, and each other file is a command."""
