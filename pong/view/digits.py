"""Scores as seven-segment digits made of rectangles, and where each game puts them."""

from itertools import accumulate
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.variants.arcade import COLUMN, LINE, x_at, y_at

#  aaa
# f   b     The lit segments of 0 to 9.
#  ggg
# e   c
#  ddd
SEGMENTS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
TAILLESS = (*SEGMENTS[:6], "cdefg", *SEGMENTS[7:9], "abcfg")  # the 6 and 9 of 1972


class Digits(NamedTuple):
    # For each player: an x, and how much of the number's width lies to the left of it.
    anchors: tuple[tuple[float, float], ...] = ((-70, 1), (70, 0))
    top: float = -264
    digit_width: float = 48
    digit_height: float = 84
    stroke: tuple[float, float] = (12, 12)  # across, down
    spacing: float = 22
    waist: float = 36  # from the top of a digit to the top of its middle bar
    segments: tuple[str, ...] = SEGMENTS
    brightness: float = 1
    trim_one: bool = True  # a 1 is only as wide as its stroke, or 11 would look like two paddles

    def rects(self, side: int, score: int) -> list[Rect]:
        text = str(score)
        one = self.stroke[0] if self.trim_one else self.digit_width
        pitches = [(one if digit == "1" else self.digit_width) + self.spacing for digit in text]
        anchor, share = self.anchors[side]
        left = anchor - share * (sum(pitches) - self.spacing) - self.spacing - self.digit_width
        return [
            self._segment(name, left + along)
            for along, digit in zip(accumulate(pitches), text, strict=True)
            for name in self.segments[int(digit)]
        ]

    def area(self, side: int, score: int) -> Rect:
        rects = self.rects(side, score)
        left = min(rect.x - rect.width / 2 for rect in rects)
        right = max(rect.x + rect.width / 2 for rect in rects)
        return Rect.between(left, self.top, right, self.top + self.digit_height)

    def name_place(self, side: int) -> tuple[float, float]:
        return self.anchors[side][0], self.top + self.digit_height + 27

    def lives(self, count: int) -> list[Rect]:
        return [Rect(360 - 22 * n, self.top + 21, 12, 12) for n in range(count)]

    def _segment(self, name: str, left: float) -> Rect:
        across, down = self.stroke
        right, top, bottom = left + self.digit_width, self.top, self.top + self.digit_height
        waist = top + self.waist
        edges = {
            "a": (left, top, right, top + down),
            "b": (right - across, top, right, waist + down),
            "c": (right - across, waist, right, bottom),
            "d": (left, bottom - down, right, bottom),
            "e": (left, waist, left + across, bottom),
            "f": (left, top, left + across, waist + down),
            "g": (left, waist, right, waist + down),
        }
        return Rect.between(*edges[name])


DIGITS = {
    "beside the net": Digits(),
    "in the middle": Digits(anchors=((0, 0.5),)),
    "in the corner": Digits(((-366, 0),), -272, 24, 42, (6, 6), spacing=11, waist=18),
    "1972": Digits(
        anchors=((x_at(176 + 16), 1), (x_at(368 + 16), 1)),
        top=y_at(32),
        digit_width=16 * COLUMN,
        digit_height=32 * LINE,
        stroke=(4 * COLUMN, 4 * LINE),
        spacing=16 * COLUMN,
        waist=12 * LINE,
        segments=TAILLESS,
        brightness=0.8,
        trim_one=False,
    ),
}
