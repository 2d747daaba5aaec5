"""Defines the game's settings, and reads and writes the file options.toml that holds them.

A *setting* is one value, such as `speed` in the section `[ball]`. The *options* are all of the
settings together. Start with schema.py, which lists every setting with its default and limits.

    kinds.py        The kinds of value that a setting can have: a number, a choice, a key...
    keys.py         The names of the keyboard's keys
    toml_files.py   Parses TOML text, and explains syntax errors
    tables.py       Checks the names and values in a TOML table
    conflicts.py    Checks for settings that cannot be used together
    reader.py       Uses those three to read options.toml
    writer.py       Writes options.toml
    live.py         Holds the options while the game runs, and keeps them in step with the file

Themes and court files are read with toml_files.py, tables.py and kinds.py too.
"""
