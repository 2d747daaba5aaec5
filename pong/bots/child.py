"""Starts a second Python that runs one of the game's modules, and ends it again."""

import os
import subprocess
import sys
from contextlib import suppress

from pong.bots.pipe import Pipe
from pong.bots.process_group import kill_group, start_job
from pong.support.files import PACKAGE_FOLDER

# The child's arguments are the game's folder, and then the folders that the game imports from.
COMMAND = (
    "import sys; sys.path[:] = sys.argv[1:2]; import pong; sys.path[:] = sys.argv[2:];"
    "from {module} import main; main()"
)
ENVIRONMENT_VARIABLES = {
    # A loop over a `set` goes in the same order in every run, so that a match can be repeated.
    "PYTHONHASHSEED": "0",
    # numpy does its work in one thread, and leaves the other cores to the other programs.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
EXIT_TIMEOUT = 1  # seconds in which a child may close its files

children: list["ChildProcess"] = []  # those that have not been closed


class ChildProcess:
    """A process that runs a module's `main` function, which must call `connect_to_parent`.

    The message None asks it to finish. It must also end by itself if its parent has gone.
    """

    def __init__(self, module: str, output: int | None) -> None:
        """Start it. What it prints goes to `output`, which `subprocess.Popen` takes as `stderr`."""
        start_job()
        self.process = subprocess.Popen(
            [sys.executable, "-c", COMMAND.format(module=module), PACKAGE_FOLDER.parent, *sys.path],
            env=os.environ | ENVIRONMENT_VARIABLES,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
            # In a group of its own, it never gets the terminal's Ctrl-C. The second is for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdout
        assert self.process.stdin
        self.pipe = Pipe(self.process.stdout, self.process.stdin)
        children.append(self)

    def kill(self) -> None:
        """End it and its helpers at once."""
        kill_group(self.process.pid)
        self.process.kill()

    def close(self) -> None:
        """Ask it to finish, give it a moment, and then end whatever is left."""
        self.pipe.send(None)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(EXIT_TIMEOUT)
        self.kill()
        self.process.wait()
        self.pipe.close()
        children.remove(self)
