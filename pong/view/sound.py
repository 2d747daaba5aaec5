"""Square waves, made on the spot, and the short tunes that are played with them."""

from array import array

import pygame

from pong.game.rules import Tone

RATE = 44100
BUFFER = 512  # samples: 12 ms from the hit to the sound
PEAK = 7000  # of 32767; a square wave is loud
FADE = 90  # samples at the end, or it would stop with a click
PAN = 0.75  # how much quieter the far speaker is, for a hit at the edge

REST, C4, E4, G4, C5, E5, G5, C6 = 0, 262, 330, 392, 523, 659, 784, 1047  # hertz
JOINED, GONE = (C6, 90), (C4, 90)  # a partner
FIRST_END, SECOND_END = (G5, 70), (C6, 120)  # the ticks of controller set-up
AFTER_THE_MISS = (REST, 270)  # the miss has a tone of its own
POINT = (AFTER_THE_MISS, (C5, 70), (G5, 130))
MATCH_POINT = (AFTER_THE_MISS, (G5, 70), (REST, 40), (G5, 70), (REST, 40), (C6, 200))
WALL_CLEARED = ((REST, 60), (C5, 70), (E5, 70), (G5, 70), (C6, 200))
CHAMPION = ((REST, 150), (G4, 110), (C5, 110), (E5, 110), (G5, 260), (E5, 110), (C6, 480))
GAME_OVER = (AFTER_THE_MISS, (G4, 200), (E4, 200), (C4, 400))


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
        self.sounds: dict[Tone, pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
            self.present = True
        except pygame.error:
            self.present = False  # the game plays, silent

    def play(self, tone: Tone, volume: float, side: float) -> None:
        """`volume` is 0 to 1, and `side` from -1 at the left to 1 at the right."""
        if not self.present:
            return
        if tone not in self.sounds:
            self.sounds[tone] = pygame.mixer.Sound(buffer=square_wave(*tone))
        if channel := self.sounds[tone].play():
            channel.set_volume(volume * (1 - PAN * max(0, side)), volume * (1 + PAN * min(0, side)))
