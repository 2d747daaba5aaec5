"""Defines the base class of the decoders, which turn a board's bytes into knob readings."""

from pong.decoding.formats import DetectedFormat
from pong.decoding.protocol import Reading


class Decoder:
    """Reads one kind of stream, and counts what it could not read."""

    format = DetectedFormat()  # of the latest reading
    is_confirmed = True  # False while its readings could be any device's bytes
    is_wrong_format = False  # what arrives is plainly not in this format
    has_seen_newer_protocol = False
    damaged_lines = 0  # how many lines have given no reading, counted from the first reading
    unrecognised_line_count = 0  # how many lines were clean text, but gave no reading

    def feed(self, data: bytes) -> list[Reading]:
        """Take the next bytes from the port, and return the readings that they complete."""
        raise NotImplementedError

    def confirm(self, format: DetectedFormat) -> None:
        """Accept this format at once, because controller set-up has just seen it work."""
        self.format = format
        self.is_confirmed = True

    def skip_to_next_line(self) -> None:
        """Drop the unfinished line, because some bytes were lost."""
