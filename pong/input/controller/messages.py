"""Says what is wrong with a port, and what to do about it, for the screens, commands and log."""

from pong.decoding.problems import Cause, Problem

# Shown in place of the list of boards, on the screen or in the terminal, when that list is empty.
NO_BOARD_MESSAGE = (
    "No USB serial board is plugged in. If one is, try another cable, since some only carry power;"
    " or install the driver for its USB chip, such as a CH340 or a CP210x."
)
# For each cause: what is wrong, and what to do. Together they fit on two lines of the screen.
MESSAGES = {
    Cause.MISSING: ("There is no port {device}.", "Plug the board in, or check the name."),
    Cause.UNPLUGGED: ("The controller was unplugged.", ""),
    Cause.PERMISSION: ("No permission to open {device}.", "{detail}"),
    Cause.BUSY: (
        "{device} is busy.",
        "Close the Serial Monitor, or whatever else has it open; the game keeps trying.",
    ),
    Cause.BROKEN: (
        "{device} is not a working serial port ({detail}).",
        "Check the name, or plug it in again.",
    ),
    Cause.DRIVER: (
        "Windows says that {device} is not functioning.",
        "Plug it in again. If it is a CH340 board, install version 3.5 of its driver.",
    ),
    Cause.REFUSED_BAUD: (
        "{device} refuses this baud rate.",
        "Set [controller] baud to the number in its sketch's Serial.begin.",
    ),
    Cause.SILENCE: ("The board on {device} sends nothing.", ""),
    Cause.UNRECOGNISED: ("The board on {device} has not been set up for what it sends.", ""),
    Cause.WAITING_FOR_TURN: ("The controller on {device} is connected.", "Turn the knob to play."),
    Cause.SLOW: (
        "The controller sends a reading only every {detail} seconds, so the paddle lags.",
        "Shorten the delay in its sketch to delay(20).",
    ),
    Cause.BURSTS: (
        "The controller's readings arrive in bursts, {detail} seconds apart.",
        "Upload this version's sketch, or set the port's latency timer to 1 ms.",
    ),
    Cause.FELL_SILENT: (
        "The controller has stopped sending.",
        "Check its cable, and close any other program that reads {device}.",
    ),
    Cause.NEWER_SKETCH: (
        "The board on {device} has a newer sketch than this game can read.",
        "Update the game.",
    ),
    Cause.FAILED_TRIAL: (
        "The board on {device} no longer sends what it used to, so the game has closed its port.",
        "",
    ),
}


def describe(problem: Problem, device: str) -> tuple[str, str]:
    """Return one sentence about a problem on the port `device`, and the advice, which may be ""."""
    summary, advice = MESSAGES[problem.cause]
    details = {"device": device, "detail": problem.detail}
    return summary.format(**details), advice.format(**details)


def full_message(problem: Problem, device: str) -> str:
    """Return the sentence and the advice together."""
    return " ".join(describe(problem, device)).strip()
