"""Makes the game's beeps and plays them. There are no sound files.

A *tone* is a pair (frequency in hertz, duration in milliseconds), like the arguments of Arduino's
`tone()`, and it is played as a square wave. A *tune* is a tuple of tones.

To a computer, a sound is a list of numbers called *samples*. Each gives the position of the
loudspeaker at one moment. The tones for hits and misses belong to each mode's rules, in pong/game.
"""

import logging
from array import array

import pygame

from pong.game.rules import Tone

SAMPLE_RATE = 44100  # samples per second
BUFFER_SIZE = 512  # samples; this gives a delay of 12 ms from a hit to its sound
AMPLITUDE = 7000  # the height of the wave, out of 32767; it is low because a square wave is loud
FADE_SAMPLES = 90  # samples over which a tone fades out; a sudden stop would click
# To *pan* a sound is to move it left or right. For a hit at the left edge of the court, the right
# loudspeaker loses this fraction of its volume.
PAN_STRENGTH = 0.75

# Musical notes, in hertz.
REST = 0  # silence
C4 = 262
E4 = 330
G4 = 392
C5 = 523
E5 = 659
G5 = 784
C6 = 1047

# Tones. The screens, in pong/screens, play these and the tunes below.
MENU_MOVE_TONE = (G4, 20)
MENU_CHOOSE_TONE = (G5, 40)
COUNTDOWN_TONE = (C5, 60)  # for each number of "3, 2, 1"
PARTNER_JOINED_TONE = (C6, 90)  # a partner joins a doubles match
PARTNER_LEFT_TONE = (C4, 90)  # the partner leaves again
# In the wizard, the player turns each knob as far as it goes in both directions.
FIRST_END_TONE = (G5, 70)  # the knob has reached one end
SECOND_END_TONE = (C6, 120)  # it has reached the other end
# A missed ball makes a beep. A tune that starts at that moment begins with this silence, so that
# the two are not heard together.
WAIT_FOR_MISS_TONE = (REST, 270)

# Tunes.
POINT_TUNE = (WAIT_FOR_MISS_TONE, (C5, 70), (G5, 130))  # a point is scored
# A point is scored, and one more point can now win the match.
MATCH_POINT_TUNE = (WAIT_FOR_MISS_TONE, (G5, 70), (REST, 40), (G5, 70), (REST, 40), (C6, 200))
# The last brick of a wall is broken, in Breakout.
WALL_CLEARED_TUNE = ((REST, 60), (C5, 70), (E5, 70), (G5, 70), (C6, 200))
LONGEST_RALLY_TUNE = ((REST, 60), (G5, 60), (C6, 60), (G5, 60), (C6, 140))  # a record is passed
CHAMPION_TUNE = ((REST, 150), (G4, 110), (C5, 110), (E5, 110), (G5, 260), (E5, 110), (C6, 480))
GAME_OVER_TUNE = (WAIT_FOR_MISS_TONE, (G4, 200), (E4, 200), (C4, 400))

log = logging.getLogger(__name__)


def square_wave(hertz: int, milliseconds: int) -> "array[int]":
    """Return a tone as signed 16-bit stereo samples: left, right, left, right and so on."""
    length = SAMPLE_RATE * milliseconds // 1000
    # 2 * hertz * index // SAMPLE_RATE counts the half periods so far. The wave is high in the even
    # ones and low in the odd ones.
    mono = array(
        "h",  # the code for signed 16-bit numbers
        [
            -AMPLITUDE if 2 * hertz * index // SAMPLE_RATE % 2 else AMPLITUDE
            for index in range(length)
        ],
    )
    for from_end in range(min(FADE_SAMPLES, length)):
        index = length - 1 - from_end
        mono[index] = mono[index] * from_end // FADE_SAMPLES

    stereo = mono * 2  # only to get an array that is twice as long
    stereo[0::2] = mono
    stereo[1::2] = mono
    return stereo


class Speaker:
    """The computer's sound output. If there is none, the game runs without sound."""

    def __init__(self) -> None:
        self.sounds: dict[Tone, pygame.mixer.Sound] = {}  # each is made when it is first played
        self.available = False
        self.needs_reconnecting = True
        self.last_error = ""  # so that the same error is not logged at every match
        self.connect()

    def connect(self) -> None:
        """Open the sound output, unless it is working already.

        Call this now and then, because the system's sound server may start after the game does.
        """
        if not self.needs_reconnecting:
            return
        self.available = False
        if not pygame.mixer:  # on some Raspberry Pis, pygame is built without it
            self._log_error("this pygame has no mixer")
            return
        self.sounds = {}
        pygame.mixer.quit()
        try:
            # -16 means signed 16-bit samples. `allowedchanges=0` stops pygame from choosing
            # another format to suit the sound card, because `square_wave` makes only this one.
            pygame.mixer.init(
                SAMPLE_RATE, size=-16, channels=2, buffer=BUFFER_SIZE, allowedchanges=0
            )
        except pygame.error as error:
            self._log_error(str(error))
            return
        self.available = True
        self.needs_reconnecting = False
        self.last_error = ""
        has_name = hasattr(pygame.mixer, "get_driver")  # only pygame-ce has it
        log.info("Audio driver: %s.", pygame.mixer.get_driver() if has_name else "unknown")

    def on_device_removed(self) -> None:
        """Make the next `connect` start again. The device that has gone may be the one in use."""
        log.info("An audio device has gone.")
        self.needs_reconnecting = True

    def _log_error(self, error: str) -> None:
        if error != self.last_error:
            log.info("No sound: %s.", error)
            self.last_error = error

    def play(self, tone: Tone, volume: float, pan: float) -> None:
        """Start a tone. `volume` is from 0 to 1, and `pan` from -1 (left) to 1 (right)."""
        if not self.available:
            return
        if tone not in self.sounds:
            self.sounds[tone] = pygame.mixer.Sound(buffer=square_wave(*tone))
        channel = self.sounds[tone].play()
        if channel:  # None if too many sounds are playing already
            left_volume = volume * (1 - PAN_STRENGTH * max(0, pan))
            right_volume = volume * (1 + PAN_STRENGTH * min(0, pan))
            channel.set_volume(left_volume, right_volume)
