"""Works out the rectangles that show a score, in the style of a seven-segment display.

Each game mode chooses one of the layouts in `SCORE_LAYOUTS`, which says where its scores go and how
large they are. All lengths are in court units.
"""

from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.court import Court

# The layout "1972" copies the first Pong arcade machine, whose sizes are given in the columns and
# lines (rows) of a television picture. These four convert such sizes to court units.
from pong.game.variants.arcade import COLUMN_WIDTH, LINE_HEIGHT, column_to_x, line_to_y

# The segments that are lit for each digit from 0 to 9. They have their usual names:
#
#      aaa     A 1 of b and c would look like a paddle.     ih
#     f   b    So it has a stem (h), a flag (i) and a        h
#      ggg     foot (d) instead.                             h
#     e   c                                                  h
#      ddd                                                 ddddd
SEGMENTS = (
    "abcdef",
    "dhi",
    "abdeg",
    "abcdg",
    "bcfg",
    "acdfg",
    "acdefg",
    "abc",
    "abcdefg",
    "abcdfg",
)
# On the 1972 machine, the 1 is plain, the 6 has no top bar, and the 9 has no bottom bar.
SEGMENTS_1972 = ("abcdef", "bc", *SEGMENTS[2:6], "cdefg", *SEGMENTS[7:9], "abcfg")

NAME_OFFSET = 27  # from the bottom of a score down to the middle of the player's name
MIN_PADDLE_DISTANCE = 320  # from the net; a nearer paddle would cross the usual scores or names

# Each life that a player has left is shown as a small square, at the top right.
LIFE_SIZE = 12
LIFE_SPACING = 22
FIRST_LIFE_X = 360  # the middle of the square that is furthest right
LIFE_OFFSET = 21  # from the top of the scores down to the middle of the squares


class Anchor(NamedTuple):
    """The horizontal position of one score."""

    x: float
    align: float  # with 0 the score starts at x, with 0.5 it is centred there, with 1 it ends there


class ScoreLayout(NamedTuple):
    """The position, size and style of the scores."""

    # One for each side. The layouts for one-player modes have only one.
    anchors: tuple[Anchor, ...] = (Anchor(x=-70, align=1), Anchor(x=70, align=0))
    top: float = -264  # the y of the top of the digits
    digit_width: float = 48
    digit_height: float = 84
    stroke_width: float = 12  # of a vertical segment
    stroke_height: float = 12  # of a horizontal segment
    gap: float = 22  # between two digits
    middle_bar_offset: float = 36  # from the top of a digit down to the top of segment g
    segments: tuple[str, ...] = SEGMENTS
    brightness: float = 1  # 0 is the colour of the court, and 1 is the theme's colour for scores
    name_size: float = 27
    name_width: float = 250
    name_lines: int = 1  # the most that a name may take

    def rects(self, side: int, score: int) -> list[Rect]:
        """Return a rectangle for each lit segment of this side's score."""
        digits = [int(char) for char in str(score)]
        spacing = self.digit_width + self.gap
        anchor_x, align = self.anchors[side]
        start = anchor_x - align * (len(digits) * spacing - self.gap)
        rects = []
        for index, digit in enumerate(digits):
            for segment in self.segments[digit]:
                rects.append(self._segment_rect(segment, start + index * spacing))
        return rects

    def area(self, side: int, score: int) -> Rect:
        """Return the smallest rectangle that holds this side's score."""
        rects = self.rects(side, score)
        left = min(rect.x - rect.width / 2 for rect in rects)
        right = max(rect.x + rect.width / 2 for rect in rects)
        return Rect.between(left, self.top, right, self.top + self.digit_height)

    def name_position(self, side: int) -> tuple[float, float]:
        """Return the (x, y) for a player's name, which goes under the score."""
        anchor_x, _ = self.anchors[side]
        return anchor_x, self.top + self.digit_height + NAME_OFFSET

    def life_rects(self, lives: int) -> list[Rect]:
        """Return a small square for each life, from right to left."""
        y = self.top + LIFE_OFFSET
        return [
            Rect(FIRST_LIFE_X - LIFE_SPACING * index, y, LIFE_SIZE, LIFE_SIZE)
            for index in range(lives)
        ]

    def _segment_rect(self, segment: str, left: float) -> Rect:
        """Return one segment of a digit whose left edge is at `left`."""
        right = left + self.digit_width
        top = self.top
        bottom = top + self.digit_height
        middle_top = top + self.middle_bar_offset
        middle_bottom = middle_top + self.stroke_height
        stem_left = left + (self.digit_width - self.stroke_width) / 2
        stem_right = stem_left + self.stroke_width
        edges = {  # (left, top, right, bottom)
            "a": (left, top, right, top + self.stroke_height),
            "b": (right - self.stroke_width, top, right, middle_bottom),
            "c": (right - self.stroke_width, middle_top, right, bottom),
            "d": (left, bottom - self.stroke_height, right, bottom),
            "e": (left, middle_top, left + self.stroke_width, bottom),
            "f": (left, top, left + self.stroke_width, middle_bottom),
            "g": (left, middle_top, right, middle_bottom),
            "h": (stem_left, top, stem_right, bottom),
            "i": (left, top, stem_right, top + self.stroke_height),
        }
        return Rect.between(*edges[segment])


SCORE_LAYOUTS = {
    "beside the net": ScoreLayout(),
    # This one fits between the net and Foozpong's forwards, and so do the names.
    "close to the net": ScoreLayout(
        anchors=(Anchor(x=-26, align=1), Anchor(x=26, align=0)),
        digit_width=40,
        digit_height=70,
        stroke_width=10,
        stroke_height=10,
        gap=14,
        middle_bar_offset=30,
        name_size=21,
        name_width=104,
        name_lines=2,
    ),
    "in the middle": ScoreLayout(anchors=(Anchor(x=0, align=0.5),)),
    "in the corner": ScoreLayout(
        anchors=(Anchor(x=-366, align=0),),
        top=-272,
        digit_width=24,
        digit_height=42,
        stroke_width=6,
        stroke_height=6,
        gap=11,
        middle_bar_offset=18,
    ),
    "1972": ScoreLayout(
        # The last digits of the two scores start in columns 176 and 368, and are 16 wide.
        anchors=(
            Anchor(x=column_to_x(176 + 16), align=1),
            Anchor(x=column_to_x(368 + 16), align=1),
        ),
        top=line_to_y(32),
        digit_width=16 * COLUMN_WIDTH,
        digit_height=32 * LINE_HEIGHT,
        stroke_width=4 * COLUMN_WIDTH,
        stroke_height=4 * LINE_HEIGHT,
        gap=16 * COLUMN_WIDTH,
        middle_bar_offset=12 * LINE_HEIGHT,
        segments=SEGMENTS_1972,
        brightness=0.8,
    ),
}


def score_layout(court: Court) -> ScoreLayout:
    """Return the layout that the court asks for, or a narrow one if its paddles are in the way."""
    if court.score_style == "beside the net":
        for paddle in court.paddles:
            if abs(paddle.rail) < MIN_PADDLE_DISTANCE:
                return SCORE_LAYOUTS["close to the net"]
    return SCORE_LAYOUTS[court.score_style]
