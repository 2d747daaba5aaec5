"""Defines the base class of the decoders, which turn a board's bytes into knob readings.

A *reading* is the state of the knobs and buttons at one moment. A *format* is the way in which a
sketch writes its readings, such as two numbers with a comma between them (see formats.py).
"""

from pong.decoding.formats import DetectedFormat
from pong.decoding.protocol import Reading


class Decoder:
    """Reads the bytes from one board, and counts the lines that it could not read."""

    format = DetectedFormat()  # of the latest reading
    # In the format with one byte per reading, any device's bytes would give readings. So this is
    # False for that format, until enough bytes have arrived to check that they are a knob's.
    is_confirmed = True
    is_wrong_format = False  # what arrives is plainly not in this format
    has_seen_newer_protocol = False  # the board has our sketch, but from a later release
    # Both of these count lines that gave no reading. The first is shown to the player. It counts
    # every such line, but only after the first reading. The second shows that the board may have
    # another sketch. It counts from the start, but only the lines that are readable text.
    damaged_line_count = 0
    unrecognised_line_count = 0

    def feed(self, data: bytes) -> list[Reading]:
        """Take the next bytes from the port, and return the readings that they complete."""
        raise NotImplementedError

    def confirm(self, format: DetectedFormat) -> None:
        """Accept this format without checking, because the player has just calibrated it."""
        self.format = format
        self.is_confirmed = True

    def skip_to_next_line(self) -> None:
        """Drop the unfinished line, because some bytes were lost."""
