"""Animates small flying squares: sparks, shards and confetti.

*Sparks* fly when the ball hits something. When a point is scored, the ball breaks into pieces
called *shards*. *Confetti* is thrown for a winner. Their colours come from the player's theme.

They are plain squares because those look right in every theme. They move once per tick. Lengths are
in court units, and speeds in units per second.
"""

from collections import deque
from collections.abc import Callable, Sequence
from math import atan2, cos, sin
from random import Random
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, TICK_SECONDS, WIDTH
from pong.view.canvas import Canvas

MAX_BURSTS = 6  # one more replaces the oldest
DRAG = 0.975  # the fraction of its speed that a particle keeps from one tick to the next
NO_DRAG = 1
SHRINK_TIME = 0.5  # seconds; a shard or a piece of confetti shrinks away at the end of its life
# The canvas makes and keeps a picture for each opacity. So a fade uses only a few opacities.
FADE_STEPS = 8

SPARK_SIZE = 3
SPARK_SPEED = 170  # a typical speed (the standard deviation of the random vx and vy)
SPARK_LIFETIME = 0.35  # seconds
SPARK_OPACITY = 240  # out of 255, at the start

SHARD_COUNT = 30
SHARD_SPREAD = 1.2  # radians, to each side of the direction in which they are thrown

CONFETTI_COUNT = 70
CONFETTI_GRAVITY = 380  # units per second squared
MIN_CONFETTI_HEIGHT = 0.25  # times its width


class Particle(NamedTuple):
    """One particle, as it is at the start of its life."""

    x: float
    y: float
    vx: float  # its speed to the right
    vy: float  # its speed downward
    size: float
    lifetime: float  # seconds


ParticleState = tuple[float, float, float, float]  # x, y, size, and the seconds it has left
DrawFunction = Callable[[Canvas, list[ParticleState]], None]


class Burst:
    """A group of particles that start at the same moment.

    They all slow down at the same rate and fall by the same distance. So a tick only has to
    update a few shared numbers, however many particles there are. `draw` works out each
    particle's position from those.
    """

    def __init__(
        self,
        particles: list[Particle],
        draw_particles: DrawFunction,
        drag: float,
        gravity: float = 0,
    ) -> None:
        self.particles = particles
        self.draw_particles = draw_particles
        self.drag = drag
        self.gravity = gravity
        self.age = 0.0  # seconds
        self.lifetime = max(particle.lifetime for particle in particles)
        # Multiply a particle's starting speed by these to get its speed now, and its distance.
        self.speed_factor = 1.0
        self.distance_factor = 0.0
        self.fall_speed = 0.0
        self.fall_distance = 0.0

    def tick(self) -> None:
        """Move the particles on by one tick."""
        self.age += TICK_SECONDS
        self.speed_factor *= self.drag
        self.distance_factor += self.speed_factor * TICK_SECONDS
        self.fall_speed = self.fall_speed * self.drag + self.gravity * TICK_SECONDS
        self.fall_distance += self.fall_speed * TICK_SECONDS

    def draw(self, canvas: Canvas, keep_clear: Sequence[Rect] = ()) -> None:
        """Draw the particles that are still alive, unless they are in one of these areas."""
        age, factor, fall = self.age, self.distance_factor, self.fall_distance  # locals are faster
        states = [
            (x + vx * factor, y + vy * factor + fall, size, lifetime - age)
            for x, y, vx, vy, size, lifetime in self.particles
            if lifetime > age
        ]
        for area in keep_clear:
            states = [state for state in states if not _is_inside(state, area)]
        self.draw_particles(canvas, states)


class Particles:
    """All the bursts that are in the air.

    They have their own random number generator. Taking numbers from the match's generator would
    change the next serve.
    """

    def __init__(self) -> None:
        self.random = Random(0)
        self.bursts: deque[Burst] = deque(maxlen=MAX_BURSTS)  # oldest first

    def clear(self) -> None:
        """Remove every particle at once."""
        self.bursts.clear()

    def add_sparks(self, x: float, y: float, count: int) -> None:
        """Throw sparks in all directions from (x, y)."""
        particles = []
        for _ in range(count):
            vx = self.random.gauss(0, SPARK_SPEED)
            vy = self.random.gauss(0, SPARK_SPEED)
            particles.append(Particle(x, y, vx, vy, SPARK_SIZE, SPARK_LIFETIME))
        self.bursts.append(Burst(particles, _draw_sparks, NO_DRAG))

    def add_shards(self, x: float, y: float) -> None:
        """Throw pieces of the ball from (x, y), in a fan toward the middle of the court."""
        angle_to_middle = atan2(-y, -x)
        particles = []
        for _ in range(SHARD_COUNT):
            angle = angle_to_middle + self.random.uniform(-SHARD_SPREAD, SHARD_SPREAD)
            speed = self.random.uniform(150, 950)
            size = self.random.uniform(5, 13)
            lifetime = self.random.uniform(0.5, 0.95)
            particles.append(Particle(x, y, speed * cos(angle), speed * sin(angle), size, lifetime))
        self.bursts.append(Burst(particles, _draw_shards, DRAG))

    def add_confetti(self) -> None:
        """Throw confetti up and inward from the two bottom corners."""
        particles = []
        for _ in range(CONFETTI_COUNT // 2):
            for sign in (-1, 1):  # the left corner, then the right one
                vx = -sign * self.random.uniform(60, 1100)
                vy = -self.random.uniform(900, 2100)
                size = self.random.uniform(6, 12)
                lifetime = self.random.uniform(2.5, 4.5)
                particles.append(Particle(sign * WIDTH / 2, HEIGHT / 2, vx, vy, size, lifetime))
        self.bursts.append(Burst(particles, _draw_confetti, DRAG, CONFETTI_GRAVITY))

    def tick(self) -> None:
        """Move every burst on by one tick, and remove the oldest ones when they have ended."""
        for burst in self.bursts:
            burst.tick()
        while self.bursts and self.bursts[0].age >= self.bursts[0].lifetime:
            self.bursts.popleft()

    def draw(self, canvas: Canvas, keep_clear: Sequence[Rect] = ()) -> None:
        """Draw every burst, with the newest on top. None is drawn in the `keep_clear` areas."""
        for burst in self.bursts:
            burst.draw(canvas, keep_clear)


def faded_opacity(full_opacity: int, fraction: float) -> int:
    """Return the opacity of something that fades out as `fraction` goes from 1 down to 0."""
    rounded_fraction = round(fraction * FADE_STEPS) / FADE_STEPS
    return round(full_opacity * rounded_fraction**2)  # squared: fast at first, and then slowly


def _is_inside(state: ParticleState, area: Rect) -> bool:
    x, y, _, _ = state
    return area.contains_point(x, y)


def _draw_sparks(canvas: Canvas, states: list[ParticleState]) -> None:
    for x, y, size, time_left in states:
        opacity = faded_opacity(SPARK_OPACITY, time_left / SPARK_LIFETIME)
        canvas.draw_fixed_size_rect(Rect(x, y, size, size), canvas.theme.ball, opacity=opacity)


def _draw_shards(canvas: Canvas, states: list[ParticleState]) -> None:
    squares = []
    for x, y, size, time_left in states:
        if time_left < SHRINK_TIME:
            size *= time_left / SHRINK_TIME
        squares.append((x, y, size))
    canvas.draw_squares(squares, canvas.theme.ball)


def _draw_confetti(canvas: Canvas, states: list[ParticleState]) -> None:
    colours = canvas.theme.bricks  # a list of colours, which Breakout uses too
    for x, y, size, time_left in states:
        width = size * min(1, time_left / SHRINK_TIME)
        # A height that grows and shrinks makes the piece seem to spin.
        height = width * max(MIN_CONFETTI_HEIGHT, abs(sin(time_left * size)))
        # Each piece needs a random colour that is the same in every frame. Its `size` is random
        # and never changes, so use that: a size of 7.31 gives colour 731, wrapped around the list.
        colour = colours[int(size * 100) % len(colours)]
        canvas.draw_fixed_size_rect(Rect(x, y, width, height), colour)
