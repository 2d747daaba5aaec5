"""Tells a second knob from a number that only follows the first, such as a smoothed copy of it.

For example, a sketch may print both `analogRead(A0)` and the angle that `map()` makes of it. Both
numbers move when the player turns one knob, but they must not be given to two paddles.

Each number is scaled to run from 0 to 1, and the two are then compared at regular moments.
"""

from pong.calibration.track import Track, goes_one_way

CHECK_INTERVAL = 0.05  # seconds
MAX_LAG = 0.4  # seconds by which a smoothed copy may be behind the original
TOLERANCE = 0.15  # how far a copy may be off, as a fraction of the number's span


def follows(one: Track, other: Track) -> bool:
    """Return whether two numbers that both moved seem to come from the same knob."""
    start = max(one.samples[0].time, other.samples[0].time)
    count = int((one.now - start) / CHECK_INTERVAL) + 1
    times = [start + index * CHECK_INTERVAL for index in range(count)]
    first = [(one.value_at(time) - one.low) / one.span for time in times]
    second = [(other.value_at(time) - other.low) / other.span for time in times]
    upside_down = [1 - fraction for fraction in second]
    return (
        _is_function_of(first, second)
        or _is_function_of(second, first)
        or _is_lagging_copy(first, second)
        or _is_lagging_copy(first, upside_down)
    )


def _is_function_of(inputs: list[float], outputs: list[float]) -> bool:
    """Return whether the output rises steadily with the input, or falls, as after `map()`."""
    # With the pairs sorted by input, the outputs of a copy are in order too.
    by_input = [output for _, output in sorted(zip(inputs, outputs, strict=True))]
    return goes_one_way(by_input, max_backtrack=TOLERANCE)


def _is_lagging_copy(first: list[float], second: list[float]) -> bool:
    """Return whether each value of `second` is near the values of `first` at about that time."""
    reach = round(MAX_LAG / CHECK_INTERVAL)  # how many values to look back, and ahead
    for index, fraction in enumerate(second):
        nearby = first[max(0, index - reach) : index + reach + 1]
        if not min(nearby) - TOLERANCE / 2 <= fraction <= max(nearby) + TOLERANCE / 2:
            return False
    return True
