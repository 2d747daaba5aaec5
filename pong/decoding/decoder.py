"""Defines the base class of the decoders, which turn a board's bytes into knob readings.

A *reading* is the state of the knobs and buttons at one moment. A *format* is the way in which a
sketch writes its readings, such as two numbers with a comma between them (see formats.py).
"""

from pong.decoding.formats import DetectedFormat
from pong.decoding.protocol import Reading


class Decoder:
    """Reads the bytes from one board, and counts the lines that it could not read."""

    format = DetectedFormat()  # of the latest reading
    # Some sketches send each reading as one byte, with `Serial.write(value)`. Every byte is then a
    # valid reading, even one from a device that is not a controller. So for such a sketch this is
    # False, until enough bytes have arrived to check that they change smoothly, as a knob's do.
    is_confirmed = True
    is_wrong_format = False  # what arrives is plainly not in this format
    has_seen_newer_protocol = False  # the board has our sketch, but from a later release
    # Lines that gave no reading, counted from the first reading on. The player sees this number.
    damaged_line_count = 0
    # Lines that gave no reading although they are readable text, counted from the start. If this
    # keeps rising, the board probably has a different sketch from the one that the game expects.
    unrecognised_line_count = 0

    def feed(self, data: bytes) -> list[Reading]:
        """Take the next bytes from the port, and return the readings that they complete."""
        raise NotImplementedError

    def confirm(self, format: DetectedFormat) -> None:
        """Accept this format without waiting for any bytes to check.

        This is called after controller set-up, in which the player turns each knob while the game
        watches the board's numbers. The game has then already seen that the format works.
        """
        self.format = format
        self.is_confirmed = True

    def skip_to_next_line(self) -> None:
        """Drop the unfinished line, because some bytes were lost."""
