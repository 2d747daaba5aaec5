"""Other people's sketches, untaught: one to three whole numbers on a line, the knobs first."""

import re
from collections import Counter

from pong.sketches.decoder import Style
from pong.sketches.protocol import Reading

NUMBERS = "numbers"
# A number, perhaps with a label such as "pot1:". LINE is up to three of them, each shown as F.
_FIELD = rb"(?:([A-Za-z][\w ]{0,15})[:=]\s*)?(\d{1,10})"
# No | is allowed, so that a damaged line of our own protocol is never taken for numbers.
LINE = re.compile(rb"\s*<?\s*F(?:(?:[\s,;/]+|-)F)?(?:[\s,;/]+F)?[\s,;/>]*".replace(b"F", _FIELD))
SCALES = (1023, 4095, 16383, 65535)  # 10, 12, 14 and 16 bits
WIDER_AFTER = 3  # lines in a row above the scale: one could be two lines run together
# A line's shape is its labels and how many numbers it has. Only the commonest shape is read, so
# that "error: 404" moves nothing. Another takes over once it has been seen this many times more.
USUAL_AFTER = 3
MOST_SHAPES = 32


class Numbers:
    def __init__(
        self, shape: str = "", scales: tuple[int, int] = (1023, 1023), only: bool = False
    ) -> None:
        """With what the board sent last time, if that is known; and `only` that may be read."""
        self.only = only
        self.style = Style(NUMBERS, scales, shape, second_is_a_guess=True)
        self.shapes: Counter[str] = Counter()
        self.above_scale: tuple[list[int], list[int]] = ([], [])
        self.only_zeros = True

    def looks_right(self, line: bytes) -> bool:
        found = None if self.only else LINE.fullmatch(line)
        return found is not None and int(found[2]) <= SCALES[-1] and len(self.shapes) < USUAL_AFTER

    def decode(self, line: bytes) -> Reading | None:
        found = LINE.fullmatch(line)
        if not found:
            return None
        fields = zip(found.groups()[::2], found.groups()[1::2], strict=True)
        labels, numbers = zip(*((label or b"", int(n)) for label, n in fields if n), strict=True)
        self.only_zeros &= len(numbers) > 1 and not any(numbers)
        if not self._is_usual((b"# ".join(labels) + b"#").decode()) or self.only_zeros:
            return None
        if numbers[0] > SCALES[-1]:
            return None
        second = self._in_scale(1, numbers[1]) if len(numbers) > 1 else None
        return Reading((self._in_scale(0, numbers[0]), second))

    def _is_usual(self, shape: str) -> bool:
        usual = self.style.shape
        if len(self.shapes) >= MOST_SHAPES:
            self.shapes = Counter({usual: self.shapes[usual]})
        self.shapes[shape] += 1
        if not self.only and self.shapes[shape] >= self.shapes[usual] + USUAL_AFTER:
            self.style = Style(NUMBERS, shape=shape, second_is_a_guess=True)
        return shape == self.style.shape

    def _in_scale(self, knob: int, value: int) -> int | None:
        """The value; or None while it is too high to be believed."""
        above, scales = self.above_scale[knob], list(self.style.scales)
        if not scales[knob] < value <= SCALES[-1]:
            above.clear()
        elif len(above) + 1 < WIDER_AFTER:
            above.append(value)
        else:
            scales[knob] = next(scale for scale in SCALES if scale >= min(value, *above))
            self.style = self.style._replace(scales=(scales[0], scales[1]))
            above.clear()
        return value if value <= scales[knob] else None
