"""The main page of controller set-up, on which one knob at a time is turned to both ends."""

from pong.game.collision import Rect
from pong.game.objects import LEFT, PARTNER_OFFSET, RIGHT, clamp
from pong.input.controller.set_up import FoundKnob, MixUp, SetUpSession
from pong.input.events import Action, InputEvent
from pong.screens.controller import set_up_layout as layout
from pong.screens.controller.set_up_done import SetUpDone
from pong.screens.controller.set_up_help import SetUpHelp
from pong.screens.controller.set_up_page import SetUpPage
from pong.screens.hints import SEAT_NAMES, name_choose_buttons
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court import dimmed
from pong.view.sound import FIRST_END_TONE, SECOND_END_TONE

OFFER_HELP_AFTER = 6  # seconds with no end found
UNTIL_IT_STOPS = "Turn it until it stops, and wait until a tick appears."
BAR = Rect(0, 74, 432, 64)
END_X = 258  # of the squares at the ends of the bar
NUMBER_Y, MONITOR_Y, KEYS_Y = -10, 206, 274
# Until both ends are known, the bar shows the smallest of these ranges that holds the number.
BAR_SCALES = (1, 5, 15, 100, 255, 1023, 4095, 16383, 32767, 65535)


class SetUpStep(SetUpPage):
    """Shows a live bar for the knob that is being turned, and a tick for each end."""

    def __init__(self, context: Context, set_up: SetUpSession) -> None:
        super().__init__(context, set_up)
        self.end_count = 0  # in the last frame
        self.progress_at = 0.0  # the page's age when the step began, or an end was found
        self.was_reminded = False  # that the knob needs its other end

    def on_frame(self, now: float) -> None:
        super().on_frame(now)
        if self.set_up.is_unnecessary:
            self.context.screens.close_set_up()
            return
        end_count = len(self.set_up.ends)
        if end_count > self.end_count:
            self.context.play_tone(SECOND_END_TONE if end_count == 2 else FIRST_END_TONE)
            self.touched_at = now
            self.progress_at = self.seconds_on_top
            self.was_reminded = False
        self.end_count = end_count

    def handle(self, event: InputEvent) -> None:
        set_up = self.set_up
        is_enter = event.action in (Action.SELECT, Action.BUTTON, Action.CLICK)
        if not is_enter or not (set_up.open_listeners or set_up.ends or set_up.seat != LEFT):
            return
        if len(set_up.ends) == 1 and not self.was_reminded:
            self.was_reminded = True
        elif len(set_up.ends) < 2 and set_up.seat == LEFT:
            self.context.screens.open(SetUpHelp(self.context, set_up))
        else:
            self._finish_step()

    def _finish_step(self) -> None:
        self.set_up.finish_step()
        self.end_count = 0
        self.progress_at = self.seconds_on_top
        self.was_reminded = False
        if self.set_up.is_finished:
            self.context.controls.give_paddles_to_knobs()
            self.context.screens.close_set_up()
            self.context.screens.open(SetUpDone(self.context, self.set_up))

    # ---- What the page says ----

    def instruction(self) -> tuple[str, str]:
        """Return the one thing that the player should do now, and a line of help."""
        set_up = self.set_up
        if len(set_up.ends) == 2:
            return (
                f"Good. Now press {name_choose_buttons(self.context)}",
                "If the knob can still turn further, do that first.",
            )
        if self.context.port_manager.are_ports_released:
            return "Upload your sketch now", "Set-up will go on when the port is back."
        if not set_up.open_listeners:
            return "Plug the controller in again", "Set-up will go on when it is back."
        if set_up.ends:
            return self._instruction_for_second_end()
        turn_only = f"Turn only {self._knob_name()} all the way down, and leave it there."
        if set_up.mix_up is MixUp.TWO_AT_ONCE:
            return "One knob at a time", turn_only
        if set_up.mix_up is MixUp.EARLIER_KNOB:
            return "That knob is already set up", f"{turn_only}\n{self._how_to_skip_knob()}"
        return f"Turn {self._knob_name()} all the way down", self._detail_for_first_end()

    def _instruction_for_second_end(self) -> tuple[str, str]:
        best = self.set_up.likeliest_knob
        if self.was_reminded:
            goal = "for help" if self.set_up.seat == LEFT else "to go on without this knob"
            return "First turn it all the way up", f"If no second tick appears, press Enter {goal}."
        if best and best.candidate.travel.last_sweep:
            return "Turn it to the other end, more slowly", "Go all the way in one movement."
        if self.set_up.mix_up:
            return "Now turn it all the way up", "One knob at a time: leave the others alone."
        return (
            "Now turn it all the way up",
            "Turn it until it stops, and wait until the second tick appears.",
        )

    def _detail_for_first_end(self) -> str:
        set_up = self.set_up
        is_taking_long = self.seconds_on_top - self.progress_at > OFFER_HELP_AFTER
        if set_up.seat == LEFT and is_taking_long:
            return (
                "If it was already at that end, turn it away and back.\n"
                "If the bar does not follow the knob, press Enter for help."
            )
        if set_up.seat == LEFT:
            return f"{UNTIL_IT_STOPS}\nYou choose which way is down."
        if is_taking_long:
            advice = "If the bar does not follow the knob, check its three wires."
        elif set_up.seat >= PARTNER_OFFSET:
            side = SEAT_NAMES[set_up.seat - PARTNER_OFFSET].lower()
            advice = f"It is the other knob on the {side} controller."
        elif set_up.has_two_controllers:
            advice = "Use the other controller, so that each side has its own."
        else:
            advice = UNTIL_IT_STOPS
        return f"{advice}\n{self._how_to_skip_knob()}"

    def _how_to_skip_knob(self) -> str:
        return f"If there is no {self._missing_name()}, press Enter."

    def _missing_name(self) -> str:
        return "right knob" if self.set_up.seat == RIGHT else SEAT_NAMES[self.set_up.seat].lower()

    def _knob_name(self) -> str:
        set_up = self.set_up
        number_count = sum(len(each.finder.candidates) for each in set_up.open_listeners)
        if set_up.seat == LEFT and number_count == 1:
            return "the knob"
        owner = SEAT_NAMES[set_up.seat].lower()
        return f"the {owner}'s knob" if set_up.seat >= PARTNER_OFFSET else f"the {owner} knob"

    def _keys(self) -> str:
        set_up = self.set_up
        if len(set_up.ends) == 1:
            return "Esc: skip set-up"
        if set_up.ends:
            meaning = "next"
        else:
            meaning = "help" if set_up.seat == LEFT else f"no {self._missing_name()}"
        return f"{name_choose_buttons(self.context)}: {meaning}  ·  Esc: skip set-up"

    # ---- The picture ----

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        best = self.set_up.likeliest_knob
        self.backdrop.draw(canvas, self._paddle_positions(best))
        layout.draw_heading(canvas)
        layout.draw_steps(canvas, self.set_up)
        layout.draw_instruction(canvas, *self.instruction())
        self._draw_number(canvas, best)
        self._draw_ends(canvas, best)
        layout.draw_monitor(canvas, self.set_up.main_listener, MONITOR_Y)
        canvas.draw_text(self._keys(), 0, KEYS_Y, 15, canvas.theme.faint)
        self.context.notices.draw(canvas)

    def _paddle_positions(self, best: FoundKnob | None) -> dict[int, float | None]:
        """Return where the paddles are, by seat, for the knobs whose direction is known."""
        set_up = self.set_up
        positions = {
            seat: knob.candidate.position(knob.value) for seat, knob in set_up.knobs.items()
        }
        if best and best.candidate.ends:
            fraction = _bar_fraction(best)
            positions[set_up.seat] = fraction if _is_down_high(best) else 1 - fraction
        return positions

    def _draw_number(self, canvas: Canvas, knob: FoundKnob | None) -> None:
        if knob is None:
            layout.draw_bar(canvas, BAR, None)
            canvas.draw_text("---", 0, NUMBER_Y, 56, canvas.theme.faint, block_letters=True)
            return
        layout.draw_bar(canvas, BAR, _bar_fraction(knob))
        canvas.draw_text(
            _format_number(knob.value), 0, NUMBER_Y, 56, width=BAR.width, block_letters=True
        )

    def _draw_ends(self, canvas: Canvas, knob: FoundKnob | None) -> None:
        """Draw a square at each end of the bar, with a tick in it once the knob has been there."""
        theme = canvas.theme
        ends = knob.candidate.ends if knob else ()
        down_x = None
        if knob and ends:
            down_x = END_X if _is_down_high(knob) else -END_X
        for x in (-END_X, END_X):
            square = Rect(x, BAR.y, BAR.height, BAR.height)
            if down_x is None:
                canvas.draw_panel(square, dimmed(theme, theme.text), border=3)
                continue
            is_down = x == down_x
            if is_down or len(ends) == 2:
                canvas.draw_moving_rect(
                    square, theme.accent, theme.glow, radius=8 if theme.round else 0
                )
                layout.draw_tick(canvas, x, BAR.y, 6, theme.panel)
            else:
                canvas.draw_panel(square, theme.accent, border=3)
            canvas.draw_text(
                "Down" if is_down else "Up", x, square.bottom + 20, 14, block_letters=True
            )


def _is_down_high(knob: FoundKnob) -> bool:
    """Return whether the end that is down has the higher number. It must have been found."""
    travel = knob.candidate.travel
    return knob.candidate.ends[0] > (travel.low + travel.high) / 2


def _bar_fraction(knob: FoundKnob) -> float:
    low, high = _bar_range(knob)
    return clamp((knob.value - low) / (high - low), 0, 1)


def _bar_range(knob: FoundKnob) -> tuple[float, float]:
    """Return the numbers at the left and the right end of the bar."""
    ends = knob.candidate.ends
    if len(ends) == 2:
        return min(ends), max(ends)
    travel = knob.candidate.travel
    size = max(abs(travel.low), abs(travel.high))
    if knob.candidate.encoding == "joystick":
        return -32768, 32767
    is_whole = not any(value % 1 for value in travel.values[-8:])
    if is_whole and size <= 100 and not knob.candidate.progress:
        size = 1023  # so that a flicker between 0 and 1 does not fill the bar
    scale = next((scale for scale in BAR_SCALES if size <= 1.05 * scale), size)
    return (-scale if travel.low < 0 else 0), scale


def _format_number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.2f}"
