"""Other people's sketches, untaught: one to three whole numbers on a line, the knobs first.

That is only a guess. proof.py and second_knob.py hold it against what the numbers then do.
"""

import re
from collections import Counter

from pong.decoding.decoder import DetectedFormat
from pong.decoding.protocol import Reading
from pong.decoding.splitters import shape_of

NUMBERS = "numbers"
# A number, perhaps with a label such as "pot1:". One below 0 is read too, or its knob would
# seem to rest at 0. LINE is up to three of them, each shown as F.
_FIELD = rb"(?:[A-Za-z][\w ]{0,15}[:=]\s*)?(-?\d{1,10})"
# No | is allowed, so that a damaged line of our own protocol is never taken for numbers.
LINE = re.compile(rb"\s*<?\s*F(?:(?:[\s,;/]+|-)F)?(?:[\s,;/]+F)?[\s,;/>]*".replace(b"F", _FIELD))
PUNCTUATION = re.compile(r"[^\w#?]")
SCALES = (1023, 4095, 16383, 65535)  # 10, 12, 14 and 16 bits
# Only the commonest format is read, so that "error: 404" moves nothing. Another takes over once
# it has been seen this many times more.
USUAL_AFTER = 3
MOST_FORMATS = 32


def format_of(line: bytes) -> str:
    """Its shape, less the punctuation: `x: 512, y: 300` is x#y#."""
    return PUNCTUATION.sub("", shape_of(line))


def usual_scale(value: float) -> int:
    return next((scale for scale in SCALES if scale >= value), SCALES[-1])


class PlainNumberDecoder:
    def __init__(self, format: str = "", only: bool = False) -> None:
        """With what the board sent last time, if known. It may have to begin with `only` that."""
        self.style, self.only = DetectedFormat(NUMBERS, format, second_is_a_guess=True), only
        self.formats: Counter[str] = Counter()
        self.only_zeros = True

    def looks_right(self, line: bytes) -> bool:
        found = None if self.only else LINE.fullmatch(line)
        return found is not None and int(found[1]) <= SCALES[-1] and len(self.formats) < USUAL_AFTER

    def decode(self, line: bytes) -> Reading | None:
        if not (found := LINE.fullmatch(line)):
            return None
        first, *others = (int(number) for number in found.groups() if number)
        self.only_zeros &= bool(others) and not (first or any(others))
        if not self._is_usual(format_of(line)) or self.only_zeros or first > SCALES[-1]:
            return None
        self.only = False  # it has shown that it is the same sketch
        return Reading((first, others[0] if others and others[0] <= SCALES[-1] else None))

    def _is_usual(self, format: str) -> bool:
        usual = self.style.format
        if len(self.formats) >= MOST_FORMATS:
            self.formats = Counter({usual: self.formats[usual]})
        self.formats[format] += 1
        if not self.only and self.formats[format] >= self.formats[usual] + USUAL_AFTER:
            self.style = self.style._replace(format=format)
        return format == self.style.format
