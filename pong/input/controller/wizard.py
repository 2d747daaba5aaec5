"""The wizard, without its screens: one task for each knob, and then saving the result.

The *wizard* is what players call controller set-up. In each *task* the game listens to every open
source, while the player turns one knob fully down and fully up. Whichever number moved like that
becomes that player's knob. The result for one source is a calibration.

There is a task for each role. One controller has the left and right knobs. With two controllers,
each has a player and their partner.

Each source has a `Listener`, whose `finder` (calibration/knob_finder.py) watches its numbers.
"""

import logging
from enum import Enum, auto
from typing import NamedTuple

from pong.calibration.copies import follows
from pong.calibration.knob_finder import BUMP_RATIO, Candidate
from pong.game.objects import RIGHT, Role
from pong.input.controller.controllers import MAX_CONTROLLERS, Controllers
from pong.input.controller.listener import Listener
from pong.input.controller.wizard_result import save_knobs
from pong.input.knob import Knob

log = logging.getLogger(__name__)


class MixUp(Enum):
    """A way in which the knobs got mixed up, so that a task had to start again."""

    TWO_AT_ONCE = auto()  # two knobs were turned in the same task
    EARLIER_KNOB = auto()  # the knob of an earlier task was turned again


class FoundKnob(NamedTuple):
    """A number that may be a knob, and where it comes from."""

    listener: Listener
    candidate: Candidate

    @property
    def value(self) -> float:
        """Return the newest value of the number."""
        return self.listener.finder.latest_value(self.candidate)


class Wizard:
    """One run through the wizard. Call `listen` in every frame."""

    def __init__(self, controllers: Controllers, *, is_automatic: bool) -> None:
        """Begin at the left knob. `is_automatic` means that the wizard opened by itself."""
        self.controllers = controllers
        self.is_automatic = is_automatic
        self.listeners: dict[str, Listener] = {}  # by identity
        self.knobs: dict[Role, FoundKnob] = {}  # from the tasks that are over
        self.role = Role.LEFT_PLAYER  # whose task it is
        self.is_finished = False
        self.mix_up: MixUp | None = None  # why this task last started again
        self.has_warned_of_two_knobs = False  # in this task
        # This task's knob as it was when it got both ends, if the other knobs were still meanwhile.
        self.earned: FoundKnob | None = None
        self.passed_knobs: list[Knob] = []  # those of the only controller that were not turned
        self.now = 0.0
        controllers.drop_unplugged()
        log.info("Controller set-up opened%s.", " by itself" if is_automatic else "")

    # ---- Listening ----

    def listen(self, now: float) -> None:
        """Take in what every source has sent in this frame."""
        self.now = now
        for source in self.controllers.sources:
            # A board that is on trial may not be a controller, so it is left out. But if the player
            # asked for the wizard, every open board takes part.
            if source.is_open and not self.is_automatic:
                source.end_trial()
            if source.is_open and not source.is_on_trial:
                identity = source.board.identity
                if identity not in self.listeners:
                    self.listeners[identity] = Listener(source, now)
                self.listeners[identity].source = source
                self.listeners[identity].listen(now)
        self._check_for_mix_up()

    @property
    def open_listeners(self) -> list[Listener]:
        """Return the listeners of the sources that could have this task's knob, and are open."""
        return [each for each in self._listeners_for(self.role) if each.source.is_open]

    @property
    def likeliest_knob(self) -> FoundKnob | None:
        """Return the number that is most likely this task's knob, or None if there is no number."""
        found = [
            FoundKnob(listener, candidate)
            for listener in self._listeners_for(self.role)
            if (candidate := listener.finder.likeliest_candidate)
        ]
        # If two have the same progress, prefer the one on a board that still needs the wizard.
        best = max(
            found,
            key=lambda knob: (knob.candidate.progress, knob.listener.lacks_calibration),
            default=None,
        )
        earned = self.earned
        if earned and best and not _moved_together(earned.candidate, best.candidate):
            # The player has gone on to the next knob without pressing Enter.
            for candidate in earned.listener.finder.candidates:
                if candidate.field == earned.candidate.field and candidate.is_complete:
                    return FoundKnob(earned.listener, candidate)
        return best

    @property
    def ends(self) -> tuple[float, ...]:
        """Return the ends that have been found in this task: none, (down,), or (down, up)."""
        best = self.likeliest_knob
        return best.candidate.ends if best else ()

    @property
    def has_two_controllers(self) -> bool:
        """Return whether the left and right players each have a controller of their own."""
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
        """Return whether the wizard opened by itself, and then no board turned out to need it."""
        boards = [listener.source for listener in self.listeners.values() if listener.is_board]
        all_work = all(board.is_live and not board.needs_wizard for board in boards)
        return self.is_automatic and bool(boards) and all_work

    # ---- Moving between the tasks ----

    def finish_task(self) -> None:
        """Keep this task's knob, if it has both ends, and go on. After the last task, save."""
        best = self.likeliest_knob
        if best and best.candidate.is_complete:
            best.listener.finder.accept(best.candidate)
            self.knobs[self.role] = best
            down, up = best.candidate.ends
            board = best.listener.source.board
            log.info(
                "%s: Set-up found knob %d, from %g to %g.", board.device, self.role + 1, down, up
            )
        remaining = [role for role in Role if role > self.role and self._has_task(role)]
        if remaining:
            self.role = remaining[0]
            self.mix_up = None
            self.has_warned_of_two_knobs = False
            self._begin_task()
        else:
            self._save()
            self.is_finished = True

    def stop(self) -> None:
        """End the wizard, whether it was finished or skipped.

        If a board still has no calibration, the wizard will not open by itself for it again.
        """
        for listener in self.listeners.values():
            listener.log_sample()
            source = listener.source
            if listener.lacks_calibration:
                self.controllers.port_manager.skip_wizard(source.board)
            if not source.is_live:
                source.restart()  # go back to the normal search for readings

    def switch_off_passed_knobs(self) -> None:
        """Switch off each knob of the only controller that the player passed. It keeps its ends."""
        for controller in self.controllers.in_use:
            for knob in controller.knobs:
                if knob in self.passed_knobs:
                    controller.change_knob(knob, off=True)

    def _begin_task(self) -> None:
        self.earned = None
        for listener in self.listeners.values():
            listener.finder.begin_task(self.now)

    def _controller_listeners(self) -> list[Listener]:
        """Return the listeners that count as controllers.

        Every open board counts. A joystick counts only if it has a knob, from this run of the
        wizard or an earlier one, because it may be just a gamepad that happens to be plugged in.
        """
        return [
            listener
            for listener in self.listeners.values()
            if listener.source.is_live
            or (listener.source.is_open and listener.is_board)
            or listener.finder.knobs
        ]

    def _listeners_for(self, role: Role) -> list[Listener]:
        """Return the listeners of the sources that could have this role's knob."""
        if role.is_partner:
            # A partner's knob must be on the same controller as their teammate's.
            teammate = self.knobs.get(role.teammate)
            return [teammate.listener] if teammate else []
        listeners = list(self.listeners.values())
        if role == RIGHT and self.has_two_controllers:
            listeners.remove(self.knobs[Role.LEFT_PLAYER].listener)
        return listeners

    def _has_task(self, role: Role) -> bool:
        """Return whether the wizard should ask for this role's knob."""
        if role.is_partner and not self.has_two_controllers:
            return False
        return any(each.finder.may_have_another_knob for each in self._listeners_for(role))

    def _check_for_mix_up(self) -> None:
        """Start the task again if a knob was turned that should have been left alone."""
        best = self.likeliest_knob
        if not (best and best.candidate.is_complete):
            self.earned = None
        if self.earned:
            return
        if any(listener.finder.earlier_knob_was_turned for listener in self.listeners.values()):
            self.mix_up = MixUp.EARLIER_KNOB
            self._begin_task()
        elif best and best.candidate.is_complete:
            others = self._turned_together_with(best)
            if not others:
                self.earned = best
            elif not self.has_warned_of_two_knobs and any(other.is_complete for other in others):
                # Warn only once in each task. A sketch may print one knob twice, such as raw and
                # smoothed. If that were taken for two knobs every time, the task could never end.
                self.has_warned_of_two_knobs = True
                self.mix_up = MixUp.TWO_AT_ONCE
                self._begin_task()

    def _turned_together_with(self, best: FoundKnob) -> list[Candidate]:
        """Return the other knobs, on any source, that moved while this one went from end to end."""
        # A number that `follows` the best one is the same knob printed again, as after map().
        # But one with a label of its own, as in `2,300`, is another knob however it moves.
        others = [
            other
            for other in best.listener.finder.other_turned_knobs(best.candidate)
            if other.field.label or not follows(best.candidate.track, other.track)
        ]
        for listener in self._listeners_for(self.role):
            other = listener.finder.likeliest_candidate
            if listener is not best.listener and other and other.progress:
                others.append(other)
        # If an earlier task's knob is being turned, this number may be only a copy of it.
        for earlier in best.listener.finder.earlier_knobs:
            if BUMP_RATIO * earlier.track.span > best.candidate.track.span:
                others.append(earlier)
        return [other for other in others if _moved_together(best.candidate, other)]

    # ---- The result ----

    def _save(self) -> None:
        """Save each knob that was found, and make the knob of each task play for its role."""
        controllers = self.controllers
        indexes = {
            listener.source: save_knobs(controllers, listener)
            for listener in self.listeners.values()
            if listener.finder.knobs
        }
        left_source = self.knobs[Role.LEFT_PLAYER].listener.source
        sources_in_use = [controller.source for controller in controllers.in_use]
        if sources_in_use == list(indexes) == [left_source]:
            [controller] = controllers.in_use
            controllers.set_swapped(indexes[left_source][0] == 1)
            if not self.has_two_controllers:
                self.passed_knobs = [
                    knob
                    for index, knob in enumerate(controller.knobs)
                    if index not in indexes[left_source] and controller.is_knob_enabled(knob)
                ]
        elif len(sources_in_use) == MAX_CONTROLLERS:
            for controller in controllers.in_use:
                if controller.source in indexes:
                    controller.save_settings(partner_first=indexes[controller.source][0] == 1)
            controllers.set_swapped(left_source is sources_in_use[RIGHT])
        self.stop()


def _moved_together(knob: Candidate, other: Candidate) -> bool:
    """Return whether another number moved while a complete knob went from one end to the other."""
    assert knob.track.last_sweep
    start, finish = knob.track.last_sweep
    sweep = knob.track.samples[start.last : finish.first + 1]
    values = [other.track.value_at(sample.time) for sample in sweep]
    return BUMP_RATIO * (max(values) - min(values)) > other.track.span
