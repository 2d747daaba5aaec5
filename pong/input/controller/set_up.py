"""Controller set-up, without its screens: one step for each knob, and then saving the result.

In each step the game listens to every open board and joystick, while the player turns one knob
fully down and fully up. Whichever number moved like that becomes that player's knob.
"""

from enum import Enum, auto
from typing import NamedTuple

from pong.calibration.copies import follows
from pong.calibration.knob_finder import Candidate
from pong.decoding.calibrated import to_steps
from pong.decoding.formats import OWN_PROTOCOL
from pong.game.objects import LEFT, PARTNER_OFFSET, RIGHT
from pong.input.controller.controllers import MAX_CONTROLLERS, Controllers
from pong.input.controller.listener import Listener
from pong.input.seat import SEATS


class MixUp(Enum):
    """A way in which the knobs got mixed up, so that a step had to start again."""

    TWO_AT_ONCE = auto()
    EARLIER_KNOB = auto()


class FoundKnob(NamedTuple):
    """A number that may be a knob, and where it comes from."""

    listener: Listener
    candidate: Candidate

    @property
    def value(self) -> float:
        """Return the newest value of the number."""
        return self.listener.finder.latest_value(self.candidate)


class SetUpSession:
    """One run through controller set-up. Call `listen` in every frame."""

    def __init__(self, controllers: Controllers, *, is_automatic: bool) -> None:
        """Begin at the left knob. Unless it `is_automatic`, the player has asked for set-up."""
        self.controllers = controllers
        self.is_automatic = is_automatic
        self.listeners: dict[str, Listener] = {}  # by the identity of the board
        self.knobs: dict[int, FoundKnob] = {}  # by seat, from the steps that are over
        self.seat = LEFT  # whose step it is
        self.is_finished = False
        self.mix_up: MixUp | None = None  # why this step last started again
        self.has_warned_of_two = False  # in this step
        self.now = 0.0

    # ---- Listening ----

    def listen(self, now: float) -> None:
        """Take in what every source has sent in this frame."""
        self.now = now
        for source in self.controllers.sources:
            if source.is_open and not self.is_automatic:
                source.claim()
            if source.is_open and not source.is_on_trial:
                identity = source.board.identity
                if identity not in self.listeners:
                    self.listeners[identity] = Listener(source, now)
                self.listeners[identity].source = source
                self.listeners[identity].listen(now)
        self._check_for_mix()

    @property
    def open_listeners(self) -> list[Listener]:
        """Return the listeners of the sources that could have this step's knob, and are open."""
        return [each for each in self._listeners_for(self.seat) if each.source.is_open]

    @property
    def likeliest_knob(self) -> FoundKnob | None:
        """Return the number that is most likely this step's knob, or None if there is no number."""
        found = [
            FoundKnob(listener, candidate)
            for listener in self._listeners_for(self.seat)
            if (candidate := listener.finder.likeliest_candidate)
        ]
        return max(
            found,
            key=lambda knob: (knob.candidate.progress, knob.listener.lacks_calibration),
            default=None,
        )

    @property
    def ends(self) -> tuple[float, ...]:
        """Return the ends that have been found in this step: none, (down,), or (down, up)."""
        best = self.likeliest_knob
        return best.candidate.ends if best else ()

    @property
    def has_two_controllers(self) -> bool:
        """Return whether each side has a controller of its own."""
        return len(self._controller_listeners()) >= MAX_CONTROLLERS

    @property
    def main_listener(self) -> Listener | None:
        """Return the listener of the source that the player is most likely trying to use."""
        best = self.likeliest_knob
        if best and best.candidate.progress:
            return best.listener
        return max(
            self.open_listeners,
            key=lambda each: (each.lacks_calibration, each in self._controller_listeners()),
            default=None,
        )

    @property
    def is_unnecessary(self) -> bool:
        """Return whether set-up opened by itself, and then every board turned out to need none."""
        boards = [listener.source for listener in self.listeners.values() if listener.is_board]
        all_work = all(board.is_live and not board.needs_set_up for board in boards)
        return self.is_automatic and bool(boards) and all_work

    # ---- Moving between the steps ----

    def finish_step(self) -> None:
        """Keep this step's knob, if it has both ends, and go on. After the last step, save."""
        best = self.likeliest_knob
        if best and best.candidate.is_complete:
            best.listener.finder.accept(best.candidate)
            self.knobs[self.seat] = best
        remaining = [seat for seat in SEATS if seat > self.seat and self._has_step(seat)]
        if remaining:
            self.seat = remaining[0]
            self.mix_up = None
            self.has_warned_of_two = False
            self._begin_step()
        else:
            self._save()
            self.is_finished = True

    def stop(self) -> None:
        """End set-up, and keep it from opening again for a board that still has no calibration."""
        for listener in self.listeners.values():
            source = listener.source
            if listener.lacks_calibration:
                self.controllers.port_manager.skip_set_up(source.board)
            if not source.is_live:
                source.restart()

    def ignore_restless_numbers(self) -> None:
        """Keep a floating pin or a clock from moving the left paddle, and so starting games."""
        for listener in self.listeners.values():
            controller = self.controllers.controller_of(listener.source)
            candidates = listener.finder.candidates
            if controller and listener.source.needs_set_up and candidates:
                controller.is_knob_wired[0] = candidates[0].travel.has_kept_still

    def _begin_step(self) -> None:
        for listener in self.listeners.values():
            listener.finder.begin_step(self.now)

    def _controller_listeners(self) -> list[Listener]:
        """Return the listeners of the open boards, and of the joysticks that are knobs."""
        return [
            listener
            for listener in self.listeners.values()
            if listener.source.is_live
            or (listener.source.is_open and listener.is_board)
            or listener.finder.knobs
        ]

    def _listeners_for(self, seat: int) -> list[Listener]:
        """Return the listeners of the sources that could have this seat's knob."""
        if seat >= PARTNER_OFFSET:
            teammate = self.knobs.get(seat - PARTNER_OFFSET)
            return [teammate.listener] if teammate else []
        listeners = list(self.listeners.values())
        if seat == RIGHT and self.has_two_controllers:
            listeners.remove(self.knobs[LEFT].listener)
        return listeners

    def _has_step(self, seat: int) -> bool:
        if seat >= PARTNER_OFFSET and not self.has_two_controllers:
            return False
        return any(each.finder.may_have_another_knob for each in self._listeners_for(seat))

    def _check_for_mix(self) -> None:
        """Start the step again if a knob was turned that should have been left alone."""
        if any(listener.finder.earlier_knob_was_turned for listener in self.listeners.values()):
            self.mix_up = MixUp.EARLIER_KNOB
            self._begin_step()
        elif not self.has_warned_of_two and self._two_knobs_were_turned():
            # Only once, or a copy that passed for a second knob would be a trap.
            self.has_warned_of_two = True
            self.mix_up = MixUp.TWO_AT_ONCE
            self._begin_step()

    def _two_knobs_were_turned(self) -> bool:
        best = self.likeliest_knob
        if not best or not best.candidate.is_complete:
            return False
        for listener in self._listeners_for(self.seat):
            if listener is not best.listener:
                other = listener.finder.likeliest_candidate
                if other and other.is_complete:
                    return True
        others = best.listener.finder.other_turned_knobs(best.candidate)
        return any(not follows(best.candidate.travel, other.travel) for other in others)

    # ---- The result ----

    def _save(self) -> None:
        for listener in self.listeners.values():
            if listener.finder.knobs:
                self._save_calibration(listener)
        left = self.knobs[LEFT]
        sources_in_use = [controller.source for controller in self.controllers.in_use]
        if len(sources_in_use) == MAX_CONTROLLERS:
            self.controllers.set_swapped(left.listener.source is sources_in_use[RIGHT])
        else:
            uses_own_protocol = left.listener.source.format is OWN_PROTOCOL
            self.controllers.set_swapped(uses_own_protocol and left.candidate.field.place == RIGHT)
        self.stop()

    def _save_calibration(self, listener: Listener) -> None:
        source = listener.source
        finder = listener.finder
        calibration = finder.calibration()
        fields = [field for field in calibration.knobs if field]
        uses_own_protocol = calibration.encoding == "ours"
        if (
            not uses_own_protocol
        ):  # our own sketch needs only its ends, and so keeps its buttons and LEDs
            self.controllers.use_calibration(source, calibration)
        controller = self.controllers.controller_of(source)
        if not controller:
            return
        if uses_own_protocol:
            controller.calibrate_own_protocol(fields)
        elif source.is_live:
            values = map(finder.latest_value, finder.knobs)
            controller.start_from(list(map(to_steps, fields, values)))
        controller.was_live = controller.is_announced = source.is_live  # the last page says enough
