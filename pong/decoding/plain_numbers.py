"""Reads lines of one to three whole numbers, such as `512,300`, without a calibration.

This lets a simple sketch move the left paddle before the player has calibrated its knobs.

Lines have the same format if their shapes differ only in punctuation: `pot:#,#` and `pot=#;#` both
have the key `pot##`.
"""

import re
from collections import Counter

from pong.decoding.formats import USUAL_SCALES, DetectedFormat, FormatKind, plain_numbers_key
from pong.decoding.protocol import Reading
from pong.decoding.splitters import LABEL, LineSplitter, label_places, parse_row

# The shapes that are read, once their labels are removed: #  #,#  <#,#,#>  and the like.
# The game's own sketch puts | between its numbers. That is not allowed here, so one of its lines
# that was damaged on its way is never mistaken for plain numbers.
PLAIN_SHAPE = re.compile(r"<?#(?:[,;/-]*#){0,2}[,;/>]*")
MAX_VALUE = max(USUAL_SCALES)  # 65535, the highest reading with 16 bits
# Only the commonest format is read, so that "error: 404" moves nothing. Another format takes over
# once it has had this many more lines than the current one.
LINES_TO_TAKE_OVER = 3
MAX_FORMATS = 32  # that are counted at once, so that random text cannot fill the memory


class PlainNumberDecoder:
    """Reads the first two numbers of the commonest kind of line."""

    def __init__(self, expected_key: str = "", *, only_expected: bool = False) -> None:
        """Make a decoder, with the key of what the board sent last time if that is known.

        With `only_expected`, no other format is read until the expected one has arrived.
        """
        self.format = DetectedFormat(FormatKind.PLAIN_NUMBERS, expected_key)
        self.only_expected = only_expected
        self.line_counts: Counter[str] = Counter()  # by format key
        self.last_line: bytes | None = None

    def decode(self, line: bytes) -> Reading | None:
        """Return the reading on one whole line, or None if it is not the usual kind of line."""
        previous_line, self.last_line = self.last_line, line
        row = parse_row(line)
        if not row or b"." in line or b"0x" in line:
            return None
        if not PLAIN_SHAPE.fullmatch(LABEL.sub("", row.shape)):
            return None
        labels = label_places(row.shape)  # the 1 in `pot1: 512` is part of a name, not a value
        numbers = [int(number) for place, number in enumerate(row.numbers) if place not in labels]
        key = plain_numbers_key(row.shape)
        self._count_line(key)
        if key != self.format.key or numbers[0] > MAX_VALUE:
            return None
        self.only_expected = False
        if not self.format.row:
            # A calibration joins a bare number to a heading on the line before, so do that too.
            if previous_line is None and row.shape == "#":
                return None
            splitter = LineSplitter()
            splitter.parse_line(previous_line or b"")
            self.format = self.format._replace(row=splitter.parse_line(line))
        has_second = len(numbers) > 1 and numbers[1] <= MAX_VALUE
        return Reading((numbers[0], numbers[1] if has_second else None))

    def _count_line(self, key: str) -> None:
        """Count one line, and switch to its format if that has become the commonest."""
        usual_key = self.format.key
        if len(self.line_counts) >= MAX_FORMATS:
            self.line_counts = Counter({usual_key: self.line_counts[usual_key]})
        self.line_counts[key] += 1
        lead = self.line_counts[key] - self.line_counts[usual_key]
        if lead >= LINES_TO_TAKE_OVER and not self.only_expected:
            self.format = DetectedFormat(FormatKind.PLAIN_NUMBERS, key)
