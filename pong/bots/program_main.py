"""Runs in a program's own process, and answers the game. program_process.py lists the messages.

The program's folder becomes the current folder, and `import` finds the modules in it, as if the
program had been run on its own.
"""

import gc
import os
import sys
from pathlib import Path
from typing import NamedTuple

from pong.bots.pipe import Pipe, connect_to_parent
from pong.bots.process_group import exit_with_helpers, start_job
from pong.bots.programs import BallView, PaddleView, Program, ProgramError, View
from pong.bots.seeding import seed_program
from pong.bots.time_limits import Seconds
from pong.bots.watchdog import start_watchdog
from pong.support.files import PACKAGE_FOLDER


class Request(NamedTuple):
    """The game's first message, which says what to run."""

    path: Path  # as the user typed it
    source: bytes
    seed: int
    per_move: Seconds


def main() -> None:
    """Load a program, and give the game its moves until the match ends or the program fails."""
    gc.freeze()  # the collector skips what has been imported, so Python exits sooner
    start_job()
    pipe = connect_to_parent()
    try:
        _play(pipe)
    except EOFError:  # the game has gone, so it cannot end the program's helpers
        exit_with_helpers()


def _play(pipe: Pipe) -> None:
    request: Request = pipe.receive()
    program = Program(request.path, request.per_move)
    start_watchdog(program, on_hang=pipe.send)
    _enter_folder(program.file)
    seed_program(request.seed)
    try:
        program.load(request.source)
        pipe.send(True)
        while message := pipe.receive():
            ball, paddle, rival = message
            view = View(BallView(*ball), PaddleView(*paddle), PaddleView(*rival))
            pipe.send(program.ask_for_target(view))
    except ProgramError as error:
        pipe.send(error)
        pipe.receive()  # wait for the end of the match, as after a good move


def _enter_folder(file: Path) -> None:
    """Let a program open and import the files beside it.

    Its folder is searched after Python's own, so that a random.py in it cannot hide the real
    module. It is searched before the game's, so that a brain.py there cannot hide its own.
    """
    game_folder = str(PACKAGE_FOLDER.parent)
    libraries = [folder for folder in map(os.path.abspath, sys.path) if folder != game_folder]
    sys.path[:] = [*libraries, str(file.parent), game_folder]
    sys.argv = [str(file)]
    os.chdir(file.parent)
