"""Helpers for files, text and threads, which any other package may use.

Nothing here knows the rules of Pong. Start with files.py, which finds, reads and writes the
game's files. asset_folders.py finds themes, walls and courts by name. disk.py and worker.py move
slow work to other threads. typed_data.py and limits.py check saved data, and text.py makes text
safe to show.
"""
