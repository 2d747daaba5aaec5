"""Makes series of numbers like those of a knob that someone turns."""

from pong.calibration.track import Sample, Track

RATE = 20  # samples per second


def hold(value, seconds=1):
    return [value] * round(seconds * RATE)


def sweep(start, end, seconds=0.5):
    """Return the values between a start and an end, but not those two."""
    count = round(seconds * RATE)
    return [round(start + (end - start) * step / count) for step in range(1, count)]


def down_and_up(start=400, down=1023, up=0):
    """Return what controller set-up asks for: a turn to each end, with a pause there."""
    return hold(start) + sweep(start, down) + hold(down) + sweep(down, up) + hold(up)


def track(values, rate=RATE):
    """Return the travel of values that arrive at a steady rate."""
    values_by_time = {index / rate: value for index, value in enumerate(values)}
    return timed_track(values_by_time, now=len(values) / rate)


def timed_track(values_by_time, now, task_began=0, listening_since=0):
    samples = [Sample(time, value) for time, value in values_by_time.items()]
    return Track(samples, listening_since=listening_since, task_began=task_began, now=now)
