"""Passes Python values between a process and one that it has started, its *child*."""

import os
import pickle
import sys
from typing import IO, Any

STDIN, STDOUT, STDERR = 0, 1, 2  # file descriptors
PICKLE_PROTOCOL = 3  # with a later one, an `Unpickler` would mix up the parts of two messages


class Pipe:
    """One end of a connection between two processes."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader = reader
        self.writer = writer
        self.unpickler = pickle.Unpickler(reader)  # faster than making one for each message

    def send(self, message: object) -> None:
        """Send a value. If the other process has gone, the next `receive` says so."""
        try:
            data = pickle.dumps(message, PICKLE_PROTOCOL)
            while data:  # a long message may be sent in several parts
                data = data[os.write(self.writer.fileno(), data) :]
        except OSError:
            return

    def receive(self) -> Any:
        """Wait for a value, and return it. Raise EOFError if the other process has gone."""
        try:
            return self.unpickler.load()
        except pickle.UnpicklingError:  # it went in the middle of a message
            raise EOFError from None

    def close(self) -> None:
        self.reader.close()
        self.writer.close()


def connect_to_parent() -> Pipe:
    """Return a child's end of the pipe, which it was given as its standard input and output.

    The pipe is moved out of the way of `input` and `print`. Afterwards, the standard input is
    empty, and the standard output goes where errors go.
    """
    pipe = Pipe(os.fdopen(os.dup(STDIN), "rb"), os.fdopen(os.dup(STDOUT), "wb"))
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), STDIN)
    os.dup2(STDERR, STDOUT)
    # Each line is shown at once, and printing never fails for a letter that an encoding lacks.
    for name, descriptor in (("stdout", STDOUT), ("stderr", STDERR)):
        stream = os.fdopen(descriptor, "w", 1, "utf-8", "backslashreplace", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    return pipe
