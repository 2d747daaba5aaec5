"""The wizard's main page, on which one knob at a time is turned to both ends.

In each task, the player turns a knob fully down, then fully up, and then presses Enter. Each end
earns a check mark, which the text on the page calls a tick. The left knob's task comes first, and
is the only one that cannot be skipped.

    [Left knob]  Right knob  Play      a tab for each task
       Now turn it all the way up      the instruction
                  512                  the knob's number
      [v] ||||||||........ [ ]         a bar, with a square for each end
      Down                  Up

This file only shows the task, and `Wizard` does the searching. Lengths are in court units.
"""

from pong.game.collision import Rect
from pong.game.objects import LEFT, RIGHT, Role, clamp
from pong.input.controller.wizard import FoundKnob, MixUp, Wizard
from pong.input.events import Action, InputEvent
from pong.screens.controller import wizard_layout as layout
from pong.screens.controller.wizard_done import WizardDone
from pong.screens.controller.wizard_help import WizardHelp
from pong.screens.controller.wizard_page import WizardPage
from pong.screens.hints import ROLE_NAMES, choose_button_names
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.court_view import dimmed
from pong.view.sound import FIRST_END_TONE, SECOND_END_TONE

OFFER_HELP_AFTER = 6  # seconds with no end found
UNTIL_IT_STOPS = "Turn it until it stops, and wait for a tick in one of the squares."

BAR = Rect(x=0, y=74, width=432, height=64)
END_SQUARE_X = 258  # from the middle of the bar to the middle of the square at each end
NUMBER_Y = -10
NUMBER_SIZE = 56
MONITOR_Y = 206  # of the box that shows the latest text from the board
KEY_HINT_Y = 274

# The highest numbers that sketches usually send, such as 5 for volts or 1023 for analogRead().
# Until both ends are known, a full bar stands for the smallest of these that the number fits in.
BAR_SCALES = (1, 5, 15, 100, 255, 1023, 4095, 16383, 32767, 65535)
SCALE_MARGIN = 1.05  # a number may be 5% over a scale, and still fit in it
JOYSTICK_RANGE = (-32768, 32767)


class WizardKnobPage(WizardPage):
    """Shows a live bar for the knob that is being turned, and a check mark for each end."""

    def __init__(self, context: Context, wizard: Wizard) -> None:
        super().__init__(context, wizard)
        self.end_count = 0  # how many ends had been found by the previous frame
        self.waiting_since = 0.0  # `seconds_on_top` when the wait for the next end began
        self.was_reminded = False  # whether Enter was pressed too soon, with only one end found

    def on_frame(self, now: float) -> None:
        """Listen to the boards, and beep when a new end is found."""
        super().on_frame(now)
        if self.wizard.is_unnecessary:  # it opened by itself, but every board turns out to work
            self.context.screens.close_wizard()
            return
        end_count = len(self.wizard.ends)
        if end_count > self.end_count:
            self.context.play_tone(SECOND_END_TONE if end_count == 2 else FIRST_END_TONE)
            self.waiting_since = self.seconds_on_top
            self.was_reminded = False
        self.end_count = end_count

    def handle(self, event: InputEvent) -> None:
        """Act on Enter. A controller's button and a mouse click do the same.

        With both ends found, Enter goes to the next task. With one, the first press only reminds
        the player of the other end. Otherwise it opens the help page in the left knob's task, and
        skips the knob in any later task.
        """
        wizard = self.wizard
        if event.action not in (Action.SELECT, Action.BUTTON, Action.CLICK):
            return
        if wizard.role == LEFT and not wizard.ends and not wizard.open_listeners:
            return  # no board is connected, so the help page would have nothing to examine
        if len(wizard.ends) == 1 and not self.was_reminded:
            self.was_reminded = True
        elif len(wizard.ends) < 2 and wizard.role == LEFT:
            self.context.screens.open(WizardHelp(self.context, wizard))
        else:
            self._finish_task()

    def _finish_task(self) -> None:
        """Go on to the next knob. After the last one, open the "Ready to play" page."""
        self.wizard.finish_task()
        self.end_count = 0
        self.waiting_since = self.seconds_on_top
        self.was_reminded = False
        if self.wizard.is_finished:
            self.context.controls.give_paddles_to_knobs()
            self.context.screens.close_wizard()
            self.context.screens.open(WizardDone(self.context, self.wizard))

    # ---- What the page says ----

    def instruction(self) -> tuple[str, str]:
        """Return the one thing that the player should do now, and a line of help."""
        wizard = self.wizard
        if len(wizard.ends) == 2:
            return (
                f"Good. Now press {choose_button_names(self.context)}",
                "If the knob can still turn further, do that first.",
            )
        if self.context.port_manager.released_boards:
            return "Upload your sketch now", "Set-up will go on when you connect again."
        if not wizard.open_listeners:
            return "Plug the controller in again", "Set-up will go on when it is back."
        if wizard.ends:
            return self._instruction_for_second_end()
        turn_only = f"Turn only {self._knob_name()} all the way down, and leave it there."
        if wizard.mix_up is MixUp.TWO_AT_ONCE:
            return "One knob at a time", turn_only
        if wizard.mix_up is MixUp.EARLIER_KNOB:
            return "That knob is already set up", f"{turn_only}\n{self._how_to_skip_knob()}"
        return f"Turn {self._knob_name()} all the way down", self._detail_for_first_end()

    def _instruction_for_second_end(self) -> tuple[str, str]:
        knob = self.wizard.likeliest_knob
        if self.was_reminded:
            goal = "for help" if self.wizard.role == LEFT else "to go on without this knob"
            return "First turn it all the way up", f"If no second tick appears, press Enter {goal}."
        # If there was a sweep, and there is still no second end, then the wizard did not accept it:
        # the number jumped, or turned back on the way.
        if knob and knob.candidate.track.last_sweep:
            return "Turn it to the other end, more slowly", "Go all the way in one movement."
        if self.wizard.mix_up:
            return "Now turn it all the way up", "One knob at a time: leave the others alone."
        return (
            "Now turn it all the way up",
            "Turn it until it stops, and wait for a tick in the other square.",
        )

    def _detail_for_first_end(self) -> str:
        """Return the two lines of help that are shown while no end has been found."""
        wizard = self.wizard
        is_taking_long = self.seconds_on_top - self.waiting_since > OFFER_HELP_AFTER
        if wizard.role == LEFT and is_taking_long:
            return (
                "If it was already at that end, turn it away and back.\n"
                "If the bar does not follow the knob, press Enter for help."
            )
        if wizard.role == LEFT:
            return f"{UNTIL_IT_STOPS}\nYou choose which way is down."
        if is_taking_long:
            advice = "If the bar does not follow the knob, check its three wires."
        elif wizard.role.is_partner:
            side = ROLE_NAMES[wizard.role.teammate].lower()
            advice = f"It is the other knob on the {side} controller."
        elif wizard.has_two_controllers:
            advice = "Use the other controller, so that each side has its own."
        else:
            advice = UNTIL_IT_STOPS
        return f"{advice}\n{self._how_to_skip_knob()}"

    def _how_to_skip_knob(self) -> str:
        return f"If there is no {self._missing_name()}, press Enter."

    def _missing_name(self) -> str:
        """Return what is missing if this task is skipped: "right knob" or "left partner", say."""
        return "right knob" if self.wizard.role == RIGHT else ROLE_NAMES[self.wizard.role].lower()

    def _knob_name(self) -> str:
        """Return a name such as "the left knob", or "the knob" if only one number is arriving."""
        wizard = self.wizard
        number_count = sum(len(each.finder.candidates) for each in wizard.open_listeners)
        if wizard.role == LEFT and number_count == 1:
            return "the knob"
        owner = ROLE_NAMES[wizard.role].lower()
        return f"the {owner}'s knob" if wizard.role.is_partner else f"the {owner} knob"

    def _key_hint(self) -> str:
        """Return the line at the bottom of the page, which says what Enter and Esc do now."""
        wizard = self.wizard
        if len(wizard.ends) == 1:
            return "Esc: skip set-up"
        if wizard.ends:
            meaning = "next"
        else:
            meaning = "help" if wizard.role == LEFT else f"no {self._missing_name()}"
        return f"{choose_button_names(self.context)}: {meaning}  ·  Esc: skip set-up"

    # ---- The picture ----

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        """Draw the page."""
        knob = self.wizard.likeliest_knob
        self.backdrop.draw(canvas, self._paddle_positions(knob))
        layout.draw_heading(canvas)
        layout.draw_tabs(canvas, self.wizard)
        layout.draw_instruction(canvas, *self.instruction())
        self._draw_number(canvas, knob)
        self._draw_ends(canvas, knob)
        layout.draw_monitor(canvas, self.wizard.main_listener, MONITOR_Y)
        canvas.draw_text(self._key_hint(), x=0, y=KEY_HINT_Y, size=15, colour=canvas.theme.faint)
        self.context.notices.draw(canvas)

    def _paddle_positions(self, knob: FoundKnob | None) -> dict[Role, float | None]:
        """Return the paddles' positions by role.

        The knobs of the earlier tasks, in `wizard.knobs`, all move their paddles. This task's knob
        joins them once its first end has shown which way is down.
        """
        wizard = self.wizard
        positions = {
            role: earlier.candidate.position(earlier.value)
            for role, earlier in wizard.knobs.items()
        }
        if knob and knob.candidate.ends:
            fraction = _bar_fraction(knob)
            positions[wizard.role] = fraction if _is_down_high(knob) else 1 - fraction
        return positions

    def _draw_number(self, canvas: Canvas, knob: FoundKnob | None) -> None:
        """Draw the knob's number and its bar, or dashes if no number has arrived."""
        if knob is None:
            layout.draw_bar(canvas, BAR, None)
            canvas.draw_text(
                "---",
                x=0,
                y=NUMBER_Y,
                size=NUMBER_SIZE,
                colour=canvas.theme.faint,
                block_letters=True,
            )
            return
        layout.draw_bar(canvas, BAR, _bar_fraction(knob))
        text = _format_number(knob.value)
        canvas.draw_text(
            text, x=0, y=NUMBER_Y, size=NUMBER_SIZE, width=BAR.width, block_letters=True
        )

    def _draw_ends(self, canvas: Canvas, knob: FoundKnob | None) -> None:
        """Draw a square at each end of the bar, with a check mark once the knob has been there."""
        theme = canvas.theme
        ends = knob.candidate.ends if knob else ()
        down_x = None  # the x of the square for Down, which is unknown until the first end
        if knob and ends:
            down_x = END_SQUARE_X if _is_down_high(knob) else -END_SQUARE_X
        for x in (-END_SQUARE_X, END_SQUARE_X):
            square = Rect(x, BAR.y, width=BAR.height, height=BAR.height)
            if down_x is None:
                canvas.draw_panel(square, dimmed(theme, theme.text), border=3)
                continue
            is_down = x == down_x
            if is_down or len(ends) == 2:
                # Unlike `draw_rect`, this makes both squares the same size in pixels.
                canvas.draw_fixed_size_rect(
                    square, theme.accent, theme.glow, radius=8 if theme.round else 0
                )
                layout.draw_check_mark(canvas, x, BAR.y, cell_size=6, colour=theme.panel)
            else:
                canvas.draw_panel(square, theme.accent, border=3)
            canvas.draw_text(
                "Down" if is_down else "Up", x, y=square.bottom + 20, size=14, block_letters=True
            )


def _is_down_high(knob: FoundKnob) -> bool:
    """Return whether turning the knob down raises its number. The first end must be known."""
    track = knob.candidate.track
    down_end = knob.candidate.ends[0]
    return down_end > (track.low + track.high) / 2


def _bar_fraction(knob: FoundKnob) -> float:
    """Return how much of the bar is lit, from 0 to 1. A higher number always lights more."""
    low, high = _bar_range(knob)
    return clamp((knob.value - low) / (high - low), 0, 1)


def _bar_range(knob: FoundKnob) -> tuple[float, float]:
    """Return the numbers at the left and the right end of the bar."""
    ends = knob.candidate.ends
    if len(ends) == 2:
        return min(ends), max(ends)
    track = knob.candidate.track
    if knob.candidate.encoding == "joystick":  # the number is a joystick's axis
        return JOYSTICK_RANGE
    largest = max(abs(track.low), abs(track.high))
    latest_values = track.values[-8:]
    are_whole_numbers = not any(value % 1 for value in latest_values)
    has_been_turned = knob.candidate.progress > 0  # 0 until the number moves like a knob
    if are_whole_numbers and largest <= 100 and not has_been_turned:
        # This is probably analogRead() resting near 0. On a scale of 1, a flicker between 0 and 1
        # would fill the whole bar.
        largest = 1023
    scale = next((scale for scale in BAR_SCALES if largest <= SCALE_MARGIN * scale), largest)
    return (-scale if track.low < 0 else 0), scale


def _format_number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.2f}"
