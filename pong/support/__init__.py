"""Helpers for files, text and threads, which any other package may use.

Nothing here knows the rules of Pong. Start with files.py, which finds, reads and writes the
game's files. asset_folders.py finds files that users can add to, such as colour themes. disk.py
and worker.py move slow work to other threads. typed_data.py and limits.py check the data that the
game saves between runs, text.py makes text safe to show, and log_file.py starts the log.
"""
