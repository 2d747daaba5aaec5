"""Decides which baud rates and decoders to try on a board, and in which order.

The game does not know a board's format in advance. So a `BaudSearch` goes through a list of
attempts, each with a baud rate and a decoder. This file makes that list, for these kinds of format:

- Our own protocol, which every `LineDecoder` understands.
- Plain numbers, such as "512,300".
- A calibrated format, which the wizard found. Its encoding is lines of text (the `LINE_ENCODINGS`),
  "run-on" text with no line ends, or binary data. Its baud rate is saved in its `KnownSketch`.
- A built-in format, such as "firmata", which has a ready-made calibration in `FORMATS`.
"""

from collections.abc import Sequence
from functools import partial

from pong.decoding.baud_search import (
    BAUD_RATES,
    LISTEN_TIME,
    TUTORIAL_BAUD,
    Attempt,
    BaudSearch,
    WizardBaudSearch,
)
from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.formats import AUTO, FORMATS, FormatKind, calibrated_key, kind_of_key
from pong.decoding.lines import LineDecoder
from pong.decoding.plain_numbers import PlainNumberDecoder
from pong.decoding.requests import BOOT_TIME
from pong.decoding.sketch_calibration import LINE_ENCODINGS, SketchCalibration
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.ports import Board
from pong.options.schema import ControllerOptions

TEXT_ATTEMPTS_FIRST = 2  # how many baud rates are tried for lines of text, before other encodings


def make_baud_search(
    known_boards: KnownBoards,
    board: Board,
    settings: ControllerOptions,
    only_format_key: str = "",
    *,
    is_sketch_certain: bool = False,
) -> BaudSearch:
    """Return a search that tries first whatever worked last time.

    With `only_format_key`, it reads nothing but that format and our own protocol.
    `is_sketch_certain` means that the wizard has only just seen the board's last format.
    """
    last_key = only_format_key or known_boards.get(board).format
    last_sketch = known_boards.last_sketch(board)
    calibrations = known_boards.calibrations(board)
    if only_format_key:
        calibrations = [each for each in calibrations if calibrated_key(each) == only_format_key]
    likeliest, built_in_name = _likeliest_calibration(calibrations, last_key, settings.format)
    fixed_baud = _fixed_baud(board, settings)

    def attempt_for(calibration: SketchCalibration, name: str = "") -> Attempt:
        saved_baud = known_boards.sketch(board, calibrated_key(calibration)).baud
        usual_baud = FORMATS[name].baud if name else saved_baud or TUTORIAL_BAUD
        make_decoder = partial(CalibratedDecoder, calibration, name)
        return Attempt(fixed_baud or usual_baud, make_decoder, calibration.encoding != "run-on")

    known_baud = fixed_baud or last_sketch.baud
    if likeliest:
        known_baud = attempt_for(likeliest, built_in_name).baud
    # A request that is sent at a wrong rate arrives garbled. So if there is a request and no rate
    # is known, begin at 9600, which most tutorials use. Otherwise begin at our own sketch's rate.
    first_baud = known_baud or (TUTORIAL_BAUD if settings.request else BAUD_RATES[0])
    make_decoder = partial(
        _make_line_decoder, calibrations, last_key, only_last=bool(only_format_key)
    )
    attempts = [Attempt(baud, make_decoder) for baud in _baud_rates(first_baud, fixed_baud)]

    # A binary decoder finds readings in almost any bytes, even in text. So formats without lines
    # are tried only after text at the two likeliest rates, unless the board is expected to use one.
    for calibration in calibrations:
        if calibration is not likeliest and calibration.encoding not in LINE_ENCODINGS:
            attempts.insert(TEXT_ATTEMPTS_FIRST, attempt_for(calibration))
    if likeliest and likeliest.encoding not in LINE_ENCODINGS:
        attempts.insert(0, attempt_for(likeliest, built_in_name))

    # At a lower rate, the text of our own sketches would pass for a knob's raw bytes. So listen for
    # that text first, in case one of them has been uploaded since.
    expects_bytes = likeliest is not None and likeliest.encoding == "bytes"
    check_first = None
    if expects_bytes and not (is_sketch_certain or fixed_baud or settings.request):
        check_first = Attempt(BAUD_RATES[0], make_decoder)

    return BaudSearch(
        attempts,
        trusts_first_attempt=bool(known_baud),  # if so, silence does not make it try another rate
        sends_on_change=last_sketch.on_change,
        check_first=check_first,
        # Allow for the time that a board takes to start, in which no request is sent either.
        first_listen_time=LISTEN_TIME + (BOOT_TIME if settings.request or check_first else 0),
    )


def make_wizard_search(
    known_boards: KnownBoards, board: Board, settings: ControllerOptions, first_baud: int
) -> WizardBaudSearch:
    """Return a search for the wizard.

    A normal search leaves a baud rate that gives anything but text. This one stays if the bytes
    could be knob values from Serial.write().
    """
    calibrations = known_boards.calibrations(board)
    make_decoder = partial(_make_line_decoder, calibrations, last_key="", only_last=False)
    baud_rates = _baud_rates(first_baud, _fixed_baud(board, settings))
    attempts = [Attempt(baud, make_decoder) for baud in baud_rates]
    return WizardBaudSearch(
        attempts,
        # A sketch that needs a request is silent at a wrong rate, so other rates must be tried.
        trusts_first_attempt=not settings.request,
        sends_on_change=known_boards.last_sketch(board).on_change,
    )


def _likeliest_calibration(
    calibrations: Sequence[SketchCalibration], last_key: str, format_option: str
) -> tuple[SketchCalibration | None, str]:
    """Return the calibration that the board last played with, or else that of a built-in format.

    The second value is the name of the built-in format, or is empty.
    """
    for calibration in calibrations:
        if calibrated_key(calibration) == last_key:
            return calibration, ""
    was_built_in = kind_of_key(last_key) is FormatKind.BUILT_IN
    name = last_key if format_option == AUTO and was_built_in else format_option
    return FORMATS[name].calibration, name


def _fixed_baud(board: Board, settings: ControllerOptions) -> int | None:
    """Return the baud rate that the user has chosen, if there is one and it is safe to use."""
    return settings.baud if settings.baud != AUTO and board.supports_baud(settings.baud) else None


def _baud_rates(first_baud: int, fixed_baud: int | None) -> list[int]:
    """Return only the fixed rate if there is one, or else the usual rates, `first_baud` first."""
    if fixed_baud:
        return [fixed_baud]
    return sorted(BAUD_RATES, key=lambda baud: baud != first_baud)


def _make_line_decoder(
    calibrations: Sequence[SketchCalibration], last_key: str, *, only_last: bool
) -> LineDecoder:
    """Return a decoder for every format that has lines of text.

    With `only_last`, plain numbers are accepted only if their key is `last_key`.
    """
    decoders: list[CalibratedDecoder | PlainNumberDecoder] = [
        CalibratedDecoder(calibration)
        for calibration in calibrations
        if calibration.encoding in LINE_ENCODINGS
    ]
    if kind_of_key(last_key) is FormatKind.PLAIN_NUMBERS:
        decoders.append(PlainNumberDecoder(last_key, only_expected=only_last))
    elif not only_last:
        decoders.append(PlainNumberDecoder())
    return LineDecoder(decoders)
