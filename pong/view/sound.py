"""Square waves, made on the spot."""

from array import array

import pygame

RATE = 44100
BUFFER = 512  # samples: 12 ms from the hit to the sound
PEAK = 7000  # of 32767; a square wave is loud
FADE = 90  # samples at the end, or it would stop with a click
PAN = 0.75  # how much quieter the far speaker is, for a hit at the edge


def square_wave(hertz: int, milliseconds: int) -> "array[int]":
    """Stereo samples of 16 bits."""
    length = RATE * milliseconds // 1000
    mono = array("h", [-PEAK if 2 * hertz * n // RATE & 1 else PEAK for n in range(length)])
    for back in range(min(FADE, length)):
        mono[-1 - back] = mono[-1 - back] * back // FADE
    stereo = mono * 2
    stereo[0::2] = stereo[1::2] = mono
    return stereo


class Speaker:
    def __init__(self) -> None:
        self.sounds: dict[tuple[int, int], pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
            self.present = True
        except pygame.error:
            self.present = False  # the game plays, silent

    def play(self, tone: tuple[int, int], volume: float, side: float) -> None:
        """`volume` is 0 to 1, and `side` from -1 at the left to 1 at the right."""
        if not self.present:
            return
        if tone not in self.sounds:
            self.sounds[tone] = pygame.mixer.Sound(buffer=square_wave(*tone))
        if channel := self.sounds[tone].play():
            channel.set_volume(volume * (1 - PAN * max(0, side)), volume * (1 + PAN * min(0, side)))
