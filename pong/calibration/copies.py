"""Tells a second knob from a number that only follows the first, such as a smoothed copy of it.

Each number's `Travel`, which is its recent values, is scaled to run from 0 to 1. The two are
then compared at regular moments.
"""

from pong.calibration.travel import Travel, goes_one_way

CHECK_INTERVAL = 0.05  # seconds
MAX_LAG = 0.4  # seconds, of a smoothed copy
TOLERANCE = 0.15  # of a number's range


def follows(one: Travel, other: Travel) -> bool:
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
    by_input = [output for _, output in sorted(zip(inputs, outputs, strict=True))]
    return goes_one_way(by_input, max_backtrack=TOLERANCE)


def _is_lagging_copy(first: list[float], second: list[float]) -> bool:
    """Return whether the second was always near somewhere that the first was at about that time."""
    reach = round(MAX_LAG / CHECK_INTERVAL)
    for index, fraction in enumerate(second):
        nearby = first[max(0, index - reach) : index + reach + 1]
        if not min(nearby) - TOLERANCE / 2 <= fraction <= max(nearby) + TOLERANCE / 2:
            return False
    return True
