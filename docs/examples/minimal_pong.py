"""Pong in one file, built from the game's own classes. Read this first.

    python docs/examples/minimal_pong.py          Q and A play on the left, P and L on the right
    python docs/examples/minimal_pong.py COM3     the same, with knobs on an Arduino on that port

Every frame, the loop in `main` does four things: it handles events, reads the knobs, advances the
match in fixed steps, and draws. The full game does the same, and adds menus, sound and options.
"""

import random
import sys

import pygame
import serial

from pong.decoding import protocol
from pong.decoding.splitters import LineSplitter, parse_row
from pong.game.collision import Rect
from pong.game.match import Match
from pong.game.objects import HEIGHT, LEFT, RIGHT, TICK_SECONDS, WIDTH, Command, EventKind
from pong.game.rules import Rules
from pong.game.setup import Setup
from pong.input.knob import Knob
from pong.input.seat import Seat
from pong.pacing import Ticker

FRAMES_PER_SECOND = 60
KEYS = {LEFT: (pygame.K_q, pygame.K_a), RIGHT: (pygame.K_p, pygame.K_l)}  # up, down
KEY_SPEED = 1.1  # while a key is held, the paddle crosses the court this many times per second


def parse_line(line: bytes) -> tuple[int | None, ...]:
    """Return both knobs' readings, from 0 to 1023, on one line from either of our sketches.

    A reading is None if the line is damaged, or if that knob is not wired.
    """
    reading = protocol.decode(line)  # knob_pong.ino adds up four readings, and sends a checksum
    if reading:
        return tuple(None if total is None else total // 4 for total in reading.knobs)
    row = parse_row(line)  # two_knobs.ino prints lines such as 512,300
    if row and row.shape == "#,#":
        return tuple(int(number) for number in row.numbers)
    return None, None


def feed_knobs(knobs: list[Knob], lines: list[bytes], elapsed: float) -> None:
    """Give each knob the readings that have arrived in the last `elapsed` seconds."""
    pairs = [parse_line(line) for line in lines]
    for side, knob in enumerate(knobs):
        readings = [pair[side] for pair in pairs if pair[side] is not None]
        seconds_between_readings = elapsed / max(1, len(readings))
        # The knob filters out the noise, and keeps its position as a number from 0 to 1.
        knob.feed(readings, seconds_between_readings, elapsed)


def key_direction(side: int) -> int:
    """Return -1 while this player holds the up key, 1 for the down key, and otherwise 0."""
    up_key, down_key = KEYS[side]
    is_pressed = pygame.key.get_pressed()
    return is_pressed[down_key] - is_pressed[up_key]


def draw_rect(window: pygame.Surface, rect: Rect) -> None:
    """Draw one of the game's rectangles, whose x and y are its centre."""
    # The game measures from the middle of the court, and pygame from the top left corner.
    left = WIDTH / 2 + rect.x - rect.width / 2
    top = HEIGHT / 2 + rect.y - rect.height / 2
    window.fill("white", (round(left), round(top), rect.width, rect.height))


def draw(window: pygame.Surface, font: pygame.font.Font, match: Match) -> None:
    """Draw the paddles, the ball and the score, and show them."""
    window.fill("black")
    for paddle in match.court.paddles:
        draw_rect(window, paddle)
    draw_rect(window, match.ball)
    left_score, right_score = match.scoreboard.scores
    picture = font.render(f"{left_score}     {right_score}", True, "white")
    window.blit(picture, picture.get_rect(center=(WIDTH / 2, 60)))
    pygame.display.flip()


def main() -> None:
    """Play one match, until someone wins or the window is closed."""
    # With a timeout of 0, read() returns what has arrived so far, and never waits for more.
    port = serial.Serial(sys.argv[1], protocol.BAUD, timeout=0) if len(sys.argv) > 1 else None
    splitter = LineSplitter()  # it keeps an unfinished line until the rest arrives

    pygame.init()
    pygame.display.set_caption("Minimal Pong")
    window = pygame.display.set_mode((WIDTH, HEIGHT))
    font = pygame.font.Font(None, 96)
    clock = pygame.time.Clock()

    # Try Setup(ball_speed=800), or Setup(paddle_lengths=(200, 40)).
    match = Match(Rules(), Setup(), seed=random.randrange(1_000_000))
    knobs = [Knob(), Knob()]
    seats = [Seat(), Seat()]  # a seat gives its paddle to the keys or the knob, whichever moved
    ticker = Ticker()

    while not match.is_over:
        elapsed = clock.tick(FRAMES_PER_SECOND) / 1000  # seconds since the previous frame

        # 1. Handle events.
        for event in pygame.event.get():
            is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or is_escape:
                return

        # 2. Read the knobs, and let each seat choose between its knob and its keys.
        if port:
            feed_knobs(knobs, splitter.lines(port.read(4096)), elapsed)
        for side, seat in enumerate(seats):
            seat.update([knobs[side]], pushed=key_direction(side) != 0)

        # 3. Advance the match. A tick always lasts 1/120 s, so the ball flies the same way on a
        # fast computer as on a slow one. At 60 frames per second, there are two in each frame.
        for _ in range(ticker.ticks_in(elapsed)):
            for side, seat in enumerate(seats):
                seat.tick(key_direction(side) * KEY_SPEED * TICK_SECONDS)
            # Commands go into a match, and events come out. It knows nothing of keys or knobs.
            commands = [Command(seat.position) for seat in seats]
            for match_event in match.step(commands):
                if match_event.kind is EventKind.PADDLE:
                    print(match.ball)  # the full game plays a sound here

        # 4. Draw.
        draw(window, font, match)

    print("The final score was", match.scoreboard.scores)


if __name__ == "__main__":
    main()
