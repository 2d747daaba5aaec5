"""Defines the base class of the *decoders*, which turn a board's bytes into knob readings."""

from pong.decoding.formats import DetectedFormat
from pong.decoding.protocol import Reading


class Decoder:
    """Reads the bytes from one board, and counts the lines that it could not read."""

    format = DetectedFormat()  # of the latest reading
    # With raw bytes, every byte is a valid reading, even from a device that is not a controller.
    # So this is then False, until enough have arrived to check that they change as a knob's do.
    is_confirmed = True
    is_wrong_format = False  # what arrives is plainly not in this format
    has_seen_newer_protocol = False  # the board has the full sketch, but from a later release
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

        This is called after the wizard, which has already seen that the format works.
        """
        self.format = format
        self.is_confirmed = True

    def skip_to_next_line(self) -> None:
        """Drop the unfinished line, because some bytes were lost."""
