"""The last page of controller set-up, on which the players see their paddles follow the knobs."""

from pong.game.collision import Rect
from pong.game.objects import LEFT, PARTNER_OFFSET, RIGHT, direction_of
from pong.input.controller.set_up import SetUpSession
from pong.input.events import InputEvent
from pong.screens.controller import set_up_layout as layout
from pong.screens.controller.items import always_use_port_items, reverse_item
from pong.screens.controller.set_up_page import SetUpMenu
from pong.screens.hints import SEAT_NAMES
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.view.canvas import Canvas

BARS_Y, BAR_WIDTH = -46, 276


class SetUpDone(SetUpMenu):
    """The calibration is already saved. Enter starts or resumes a game."""

    header_height = 324

    def __init__(self, context: Context, set_up: SetUpSession) -> None:
        super().__init__(context, set_up)
        self.play_label = "Continue" if context.screens.has_game_to_resume else "Play"
        seated = enumerate(context.controllers.by_seat)
        self.reversed_at_first = {seat: knob.calibration.reverse for seat, (_, knob) in seated}
        self.has_missed_an_end = False
        help = "Start again if a paddle misses a wall, or reaches it too soon."
        self.start_again = MenuItem("Start again", context.screens.open_set_up, help)

    @property
    def last_input_at(self) -> float:
        return self.context.controls.last_input_at  # the knobs are real now, so a turn counts

    def on_frame(self, now: float) -> None:
        """Point to Start again if a knob turns far past an end that set-up found."""
        is_past_an_end = any(each.is_out_of_range for each in self.context.controllers.in_use)
        if is_past_an_end and not self.has_missed_an_end:
            self.has_missed_an_end = True
            self.selected = self.items().index(self.start_again)

    def on_input(self, event: InputEvent) -> None:
        if event.key == "space":  # there is nothing left to skip
            self.handle(event)
        else:
            super().on_input(event)

    def on_idle_timeout(self) -> None:
        self.leave()

    def leave(self) -> None:
        self.context.screens.close_set_up()

    def items(self) -> list[MenuItem]:
        context = self.context
        knobs = context.controllers.working_knobs
        return [
            MenuItem(self.play_label, self._play),
            *(
                reverse_item(seat, owner, knob)
                for seat, owner, knob in knobs
                if owner.is_in_use(knob)
            ),
            self.start_again,
            *always_use_port_items(context),
        ]

    def _play(self) -> None:
        sides = frozenset(seat % PARTNER_OFFSET for seat in self.set_up.knobs)
        self.context.screens.play_after_set_up(sides)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        seats = self.context.controllers.seats_with_knobs
        detail = "Turn the knobs, and see the paddles follow."
        if len(seats) == 1:
            detail = "Turn the knob, and see the paddle follow."
        heading = "Ready to play"
        if self.has_missed_an_end:
            heading = "Only part of the turn is used"
            detail = "Start again, and turn each knob until it stops."
        layout.draw_steps(canvas, self.set_up)
        layout.draw_instruction(canvas, heading, "")
        canvas.draw_text(detail, 0, layout.INSTRUCTION_Y + 34, 18, canvas.theme.faint)
        has_partners = any(seat >= PARTNER_OFFSET for seat in seats)
        for seat in seats:
            x = direction_of(seat % PARTNER_OFFSET) * (BAR_WIDTH / 2 + 14) if seats != [LEFT] else 0
            if has_partners:
                y = BARS_Y + (32 if seat > RIGHT else -14)
                self._draw_knob(canvas, seat, Rect(x, y, BAR_WIDTH, 18))
            else:
                self._draw_knob(canvas, seat, Rect(x, BARS_Y + 12, BAR_WIDTH, 44))

    def _draw_knob(self, canvas: Canvas, seat: int, bar: Rect) -> None:
        [knob] = self.context.controllers.knobs(seat)
        canvas.draw_text(SEAT_NAMES[seat], bar.x, bar.top - 13, 15, canvas.theme.faint)
        # As in its step, the bar is full at the knob's highest number, whichever end that is.
        fraction = knob.position
        if fraction is not None and seat in self.set_up.knobs:
            down, up = self.set_up.knobs[seat].candidate.ends
            was_reversed_here = knob.calibration.reverse != self.reversed_at_first.get(seat)
            fraction = 1 - fraction if (up > down) != was_reversed_here else fraction
        layout.draw_bar(canvas, bar, fraction)
