"""Tells the player what to check when the wizard finds no knob.

There are four possible answers, which `Fault` lists. Each says only what the game has seen. Rarer
causes all get `NO_KNOB`, because guessing which would often go wrong. Every piece of advice must
fit three lines of the wizard's help page.
"""

import re
from enum import Enum, auto
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from pong.calibration.knob_finder import Candidate
from pong.calibration.track import MIN_STILLNESS, Track
from pong.decoding.formats import USUAL_SCALES, usual_scale
from pong.decoding.monitor import SerialMonitor
from pong.decoding.splitters import MAX_FIELDS, MAX_LINE_LENGTH

# As fractions of the *full scale*, the highest value that a number could have, such as 1023:
STUCK_WITHIN = 0.02  # a number that changes by no more than this is stuck
MAX_SMOOTH_CHANGE = 0.25  # between two values of a number that wanders

VOLTS = 5  # the full scale of a small number with decimals
HIGHEST_READINGS = (3.3, 5, 255, *USUAL_SCALES)  # in volts, in one byte, and from analogRead
SKETCH_ADVICE = "upload our short sketch, two_knobs, from the game's firmware folder."
REQUEST_ADVICE = "If the sketch waits to be asked, choose Other sketches, then Request"
# What our sketch firmware/two_knobs sends. It is also the sketch in the README.
TWO_KNOBS_LINE = re.compile(rb"\d+,\d+")
TWO_KNOBS_BAUD = 115200
TWO_KNOBS_ADVICE = (
    "This looks like our two-knob sketch, which reads the left knob on A0 (pin 32 on the original"
    " ESP32). Check that the middle leg goes to that pin, and then check the outer legs."
)


class Fault(Enum):
    """Why the wizard found no knob."""

    NOTHING_ARRIVES = auto()
    NO_KNOB = auto()  # something arrives, but no number in it follows the knob
    STUCK = auto()  # the first number hardly changes
    WANDERS = auto()  # the first number changes all the time, by itself


class Diagnosis(NamedTuple):
    """A fault, with a short heading and some advice for the player."""

    fault: Fault
    heading: str
    advice: str  # it is logged, so only the heading may have a number that came from the board


def diagnose(monitor: SerialMonitor, candidates: list[Candidate]) -> Diagnosis:
    """Return the diagnosis for one board, from what it sent and what its numbers did."""
    diagnosis = _diagnose_any_sketch(monitor, candidates)
    is_like_ours = monitor.has_lines and all(map(TWO_KNOBS_LINE.fullmatch, monitor.lines))
    if is_like_ours and monitor.baud == TWO_KNOBS_BAUD:
        return diagnosis._replace(advice=TWO_KNOBS_ADVICE)
    return diagnosis


def _diagnose_any_sketch(monitor: SerialMonitor, candidates: list[Candidate]) -> Diagnosis:
    if not monitor.tail:
        return Diagnosis(
            Fault.NOTHING_ARRIVES,
            "Nothing arrives from the board",
            f"{REQUEST_ADVICE} or Firmata. Otherwise, {SKETCH_ADVICE}",
        )
    # Bytes that are not text (the encoding "bytes") may be only nonsense from a wrong baud rate.
    # So one particular wire is blamed only if the sketch prints a number as text.
    has_number = bool(candidates) and candidates[0].encoding != "bytes"
    if has_number and not any(candidate.progress for candidate in candidates):
        first = candidates[0].track
        if _is_stuck(first):
            return _diagnose_stuck(median_low(first.values), _full_scale(first))
        if _wanders(first):
            return Diagnosis(
                Fault.WANDERS,
                "The number wanders by itself",
                "If it comes from a knob, check the middle leg's wire, which usually goes to A0."
                " A sensor must send a position that can keep still, and not a speed.",
            )
    return Diagnosis(Fault.NO_KNOB, "No number followed the knob", _advice_on_format(monitor))


def _diagnose_stuck(value: float, full_scale: float) -> Diagnosis:
    """Name the wire to check. With no GND a knob reads its highest, and with no 5V it reads 0."""
    if any(abs(value - highest) <= STUCK_WITHIN * highest for highest in HIGHEST_READINGS):
        advice = "Start with the GND wire."
    elif abs(value) <= STUCK_WITHIN * full_scale:
        advice = f"Start with the 5V wire (3V3 on a Pico or an ESP32). {REQUEST_ADVICE}."
    else:
        advice = "Start with the middle leg's wire, which usually goes to A0."
    advice = f"If you turned the knob, check its three wires. {advice}"
    return Diagnosis(Fault.STUCK, f"The number is stuck at {value:g}", advice)


def _advice_on_format(monitor: SerialMonitor) -> str:
    if not monitor.has_lines:
        return (
            "Check the knob's wires, and that the baud rate is the number in the sketch's"
            f" Serial.begin. If they are right, {SKETCH_ADVICE}"
        )
    if monitor.has_line_over_limits:
        limits = f"{MAX_FIELDS} numbers and {MAX_LINE_LENGTH} characters"
        return f"A line may have at most {limits}. Print less, or {SKETCH_ADVICE}"
    return f"Check the knob's three wires. If they are right, {SKETCH_ADVICE}"


def _full_scale(track: Track) -> float:
    """Return a guess at the highest value that this number could have."""
    size = max(abs(track.low), abs(track.high))
    has_decimals = any(value % 1 for value in track.values)
    return VOLTS if has_decimals and size <= 1.1 * VOLTS else usual_scale(size)


def _is_stuck(track: Track) -> bool:
    """Return whether a number only flickered.

    Some sketches send a code such as 0 for stop, 1 for up and 2 for down. That changes little too,
    but it stays at more than one of its values for a while, so it does not count as stuck.
    """
    changes = [track.history[0]]
    changes += [after for before, after in pairwise(track.history) if after.value != before.value]
    end_times = [change.time for change in changes[1:]] + [track.now]
    held_values = {
        change.value
        for change, end_time in zip(changes, end_times, strict=True)
        if end_time - change.time >= MIN_STILLNESS
    }
    return track.span <= STUCK_WITHIN * _full_scale(track) and len(held_values) <= 1


def _wanders(track: Track) -> bool:
    """Return whether a number keeps going up and down by small amounts, as a loose pin does."""
    changes = [after - before for before, after in pairwise(track.values)]
    # A loose pin never keeps still, and it is not jumpy either.
    if track.has_kept_still or track.is_jumpy or not changes:
        return False
    is_smooth = max(map(abs, changes)) <= MAX_SMOOTH_CHANGE * _full_scale(track)
    return is_smooth and min(changes) < 0 < max(changes)
