"""The rules by which set-up recognises a knob, on series of numbers alone."""

import tracemalloc
from math import sin
from random import Random

import pytest

from pong.calibration.copies import follows
from pong.calibration.knob_finder import KnobFinder
from pong.calibration.travel import Sample, Travel

RATE = 20  # samples per second


def hold(value, seconds=1):
    return [value] * round(seconds * RATE)


def sweep(start, end, seconds=0.5):
    count = round(seconds * RATE)
    return [round(start + (end - start) * step / count) for step in range(1, count)]


def travel(values):
    samples = [Sample(index / RATE, value) for index, value in enumerate(values)]
    return Travel(samples, listening_since=0, step_began=0, now=len(values) / RATE)


def down_and_up(start=400, down=1023, up=0):
    return hold(start) + sweep(start, down) + hold(down) + sweep(down, up) + hold(up)


@pytest.mark.parametrize(
    ("values", "ends"),
    [
        (down_and_up(), (1023, 0)),
        (down_and_up(down=61, up=962), (61, 962)),
        (down_and_up(start=3, down=6, up=1), (6, 1)),  # six values are enough
        (down_and_up(start=3, down=5, up=1), (1,)),
        (down_and_up(start=1023), (0,)),  # where it started is not an end
        (down_and_up() + sweep(0, 1023) + [1023], (0, 1023)),  # it was left at 1023
        (down_and_up() + sweep(0, 512) + hold(512), (1023, 0)),  # a stick springs back
        ([*hold(400), *sweep(400, 900), *hold(900), 4000, *hold(900)], (900,)),  # a spike
        ([value % 256 for value in down_and_up()], (0,)),  # a byte that wraps
        (hold(400) + sweep(400, 1023) + sweep(1023, 0) + sweep(0, 400), ()),  # no pause
        (list(range(0, 9000, 50)), ()),  # a clock
        ([round(512 + 500 * sin(index / 8)) for index in range(200)], ()),  # hum
        (down_and_up(start=1004, down=1009, up=1000), ()),  # drift in the last digit
        ([400, 600] * 20 + [1023, 600] * 20 + [0, 600] * 20, ()),  # two knobs, unlabelled
    ],
)
def test_the_ends_are_where_a_knob_paused(values, ends):
    assert travel(values).ends == ends


def test_a_coarse_number_that_flickers_at_its_top_ends_at_the_inner_value():
    values = [*hold(4), 5, 6, *[7, 7, 6] * 6, 5, 4, 3, 2, *hold(1)]
    assert travel(values).ends == (6, 1)


def test_silence_counts_as_keeping_still_and_as_a_pause():
    values = [*sweep(400, 1023), 1023, *sweep(1023, 0), 0]
    times = [1 + index / RATE + (index > 9) * 0.6 for index in range(len(values))]
    samples = list(map(Sample, times, values))
    now = times[-1] + 0.6
    assert Travel(samples, listening_since=0, step_began=0, now=now).ends == (1023, 0)
    assert Travel(samples, listening_since=1, step_began=1, now=now).ends == ()


@pytest.mark.parametrize(
    ("other", "is_copy"),
    [
        ([value * value // 1023 for value in down_and_up()], True),
        ([1023 - value for value in down_and_up()], True),
        (hold(400, 0.25) + down_and_up(), True),  # delayed
        (down_and_up(start=700), False),
        (hold(400, 0.8) + down_and_up(), False),
    ],
)
def test_a_copy_follows_the_knob_and_a_second_hand_does_not(other, is_copy):
    knob = down_and_up() + hold(0)
    other = (other + other[-1:] * RATE)[: len(knob)]
    assert follows(travel(knob), travel(other)) == is_copy


def test_listening_takes_no_more_memory_however_long_and_varied_the_stream():
    finder, random, sizes = KnobFinder(["hex", "lines", "run-on", "bytes"], 9600, 0), Random(1), []
    tracemalloc.start()
    for step in range(600):
        word = bytes(random.choices(b"abcdefgh", k=9))
        lines = b"%s %d\n" % (word, step) + b"%d\n" % step * 9 + b"7" * 300 * (step % 99 == 0)
        for name, splitter in finder.splitters.items():
            finder.recordings[name].add(splitter.split(lines), step / 15)
        if step in (299, 599):
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] < 1.1 * sizes[0]
