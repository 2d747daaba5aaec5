"""Tests of the square wave, and of how it is shared between the two speakers."""

from unittest.mock import Mock

import pygame
import pytest

from pong.view.sound import Speaker, square_wave

TONE = (440, 1)


def test_a_square_wave_has_the_same_samples_on_both_channels():
    samples = square_wave(4410, 10)  # a period is 10 samples
    assert len(samples) == 2 * 441
    assert samples[0::2] == samples[1::2]
    assert list(samples[0:40:2]) == ([7000] * 5 + [-7000] * 5) * 2


def test_the_last_90_samples_fade_out():
    left = square_wave(1, 10)[0::2]  # so low that it never changes sign
    assert [left[-91], left[-90], left[-46], left[-1]] == [7000, 6922, 3500, 0]


@pytest.mark.parametrize(("pan", "volumes"), [(-1, (0.8, 0.2)), (0, (0.8, 0.8)), (0.5, (0.5, 0.8))])
def test_panning_makes_the_far_speaker_quieter(monkeypatch, pan, volumes):
    monkeypatch.setattr(pygame, "mixer", Mock())
    Speaker().play(TONE, 0.8, pan)
    channel = pygame.mixer.Sound().play()
    assert channel.set_volume.call_args.args == pytest.approx(volumes)


def test_a_tone_is_made_only_once(monkeypatch):
    monkeypatch.setattr(pygame, "mixer", Mock())
    speaker = Speaker()
    speaker.play(TONE, 1, 0)
    speaker.play(TONE, 1, 0)
    pygame.mixer.Sound.assert_called_once_with(buffer=square_wave(*TONE))


def test_nothing_is_played_without_a_sound_device(monkeypatch):
    monkeypatch.setattr(pygame, "mixer", Mock(init=Mock(side_effect=pygame.error)))
    Speaker().play(TONE, 1, 0)
    pygame.mixer.Sound.assert_not_called()
