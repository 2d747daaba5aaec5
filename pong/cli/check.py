"""`pong controller check`: 20 seconds with a real board, and a report to paste anywhere."""

import platform
import time
from itertools import pairwise

from pong import __version__
from pong.input.box.hub import Hub
from pong.input.box.link import Link
from pong.sketches import protocol
from pong.sketches.protocol import Reading
from pong.support.files import PongError

POLL_EVERY = 0.002  # seconds
CONNECT_WITHIN = 8


class Check:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.heard: list[tuple[float, list[Reading]]] = []  # in the latest step, poll by poll
        self.tail = b""

    def run(self) -> None:
        print(f"Knob Pong {__version__}, Python {platform.python_version()}")
        print(f"System: {platform.platform()}", flush=True)
        link = self._connect()
        print(f"Speaks: {link.style.name} at {link.search.baud} baud")
        self._listen(link, "Leave the knobs alone, near the middle", 4)
        gaps = [after - before for (before, _), (after, _) in pairwise(self.heard)]
        print(f"  {link.summary}; longest gap {1000 * max(gaps, default=4):.0f} ms")
        self._show_knobs(link)
        self._listen(link, "Turn each knob from end to end, and press each button", 12)
        self._show_knobs(link)
        seen = [n + 1 for n in range(2) if any(r.buttons >> n & 1 for r in self._readings())]
        print(f"  buttons pressed: {', '.join(map(str, seen)) or 'none'}")
        for side, name in enumerate(("left", "right")):
            link.light(1 << side)
            link.send(protocol.tone_command(440 + 220 * side, 500))
            self._listen(link, f"With our sketch, the {name} LED is lit and the piezo beeps", 2)
        print(f"At the end: {link.trouble or link.summary}")

    def _connect(self) -> Link:
        hub, give_up_at = self.hub, time.perf_counter() + CONNECT_WITHIN
        while not hub.working and time.perf_counter() < give_up_at:
            self._poll()
            self.tail = (self.tail + b"".join(link.received for link in hub.links))[-48:]
            if hub.now and not (hub.links or hub.listing):
                break
        for board in hub.boards:
            print(f"Board: {board} ({board.identity})")
        for link in hub.links:
            if link.live:
                return link
        if any(link.is_open for link in hub.links) or self.tail:
            print(f"Last bytes: {self.tail!r}")
        troubles = [link.trouble or f"{link.board} gave no readings." for link in hub.links]
        raise PongError(troubles[0] if troubles else "Name the board's port: --port DEVICE.")

    def _listen(self, link: Link, task: str, seconds: float) -> None:
        print(f"{task} ({seconds} s)...", flush=True)
        self.heard, end = [], time.perf_counter() + seconds
        while (now := self._poll()) < end:
            if not link.is_open:
                raise PongError(link.trouble or f"{link.board} has gone.")
            if link.readings:
                self.heard.append((now, link.readings))

    def _poll(self) -> float:
        time.sleep(POLL_EVERY)
        self.hub.poll(now := time.perf_counter())
        return now

    def _readings(self) -> list[Reading]:
        return [reading for _, readings in self.heard for reading in readings]

    def _show_knobs(self, link: Link) -> None:
        for n, usual in enumerate(link.style.scales):
            values = [value for each in self._readings() if (value := each.knobs[n]) is not None]
            scale = link.pace.scale(n, usual)
            seen = f"{min(values)} to {max(values)} of {scale}" if values else "no readings"
            print(f"  knob {n + 1}: {seen}")
