"""What the decoder of every format can do: bytes in, readings out, and no port."""

from typing import NamedTuple

from pong.decoding.protocol import Reading


class DetectedFormat(NamedTuple):
    """What a board turned out to speak, and so how to take its readings."""

    name: str = ""
    format: str = ""  # another sketch on the same board most likely has another
    scales: tuple[int, int] = (1023, 1023)  # each knob's usual highest reading
    noises: tuple[float, float] = (0, 0)  # either way, if they are known
    readings_a_round: int = 1  # 2 if the knobs take turns
    second_is_a_guess: bool = False  # it may be no knob


class Decoder:
    style = DetectedFormat()
    damaged = 0  # lines that gave no reading
    is_sure = True  # that its readings are not just any bytes
    # For the search, when there are no readings:
    unread_lines = 0
    last_text = ""  # the latest of those
    newer_sketch = False  # it has heard a later version of our protocol
    only_zeros = False  # as from a sketch that waits to be asked
    refuses = False  # what comes is plainly not in this format

    def feed(self, data: bytes) -> list[Reading]:
        raise NotImplementedError

    def trust(self, style: DetectedFormat) -> None:
        """Teach has heard these readings, so there is no need to wait for more."""
        self.style, self.is_sure = style, True

    def skip_to_next_line(self) -> None:
        """Some bytes were lost, so the next ones may be the end of something."""
