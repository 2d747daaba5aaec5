"""Models of two hands on two knobs. Each yields both knobs' counts, 60 times a second."""

from math import cos, pi
from random import Random


def _hand(moves):
    """From moves of (where to, seconds on the way, seconds of rest)."""
    at = 512
    for to, moving, resting in moves:
        frames = round(60 * moving)
        for frame in range(1, frames + 1):
            yield round(at + (to - at) * (1 - cos(pi * frame / frames)) / 2)
        yield from [at := to] * round(60 * resting)


def playing_hands(seed):
    """Each goes to meet the ball, about every other second, and waits."""

    def moves(random):
        yield 512, 0, random.uniform(0, 1)
        while True:
            yield random.randrange(1024), random.uniform(0.3, 0.8), random.uniform(0.5, 1.8)

    return map(list, zip(*(_hand(moves(Random(2 * seed + n))) for n in (0, 1)), strict=True))


def trying_hands(seed):
    """Both turn to both ends and back twice, at the same time, and then play."""

    def moves(random):
        yield 512, 0, random.uniform(1, 2)
        for end in (0, 1023, 0, 1023):
            yield end, random.uniform(0.5, 1.2), random.uniform(0.2, 0.6)
        while True:
            yield random.randrange(1024), random.uniform(0.3, 0.8), random.uniform(0.5, 1.8)

    return map(list, zip(*(_hand(moves(Random(2 * seed + n))) for n in (0, 1)), strict=True))


def one_hand(seed):
    """The right player does as the hint says, while the left keeps still."""
    return ([512, right] for _, right in trying_hands(seed))
