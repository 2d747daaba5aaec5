"""The wizard's last page, on which the players see their paddles follow the knobs.

The calibration has been saved by now, so the knobs work here as they will in a match. Lengths are
in court units.
"""

from pong.game.collision import Rect
from pong.game.objects import LEFT, Role, direction_of
from pong.input.controller.wizard import Wizard
from pong.input.events import InputEvent
from pong.screens.controller import wizard_layout as layout
from pong.screens.controller.items import always_use_port_items, reverse_item
from pong.screens.controller.wizard_page import WizardMenu
from pong.screens.hints import ROLE_NAMES
from pong.screens.list_screen import MenuItem
from pong.screens.screen import Context
from pong.view.canvas import Canvas

# Each knob has a bar, on its player's side of the page.
BAR_WIDTH = 276
BAR_GAP = 28  # between the left bar and the right one
BAR_Y, BAR_HEIGHT = -34, 44
# With partners, there are two rows of thinner bars.
PLAYER_BAR_Y, PARTNER_BAR_Y, THIN_BAR_HEIGHT = -60, -14, 18


class WizardDone(WizardMenu):
    """Shows a bar for each knob, and a menu whose first row starts or resumes a match."""

    header_height = 324  # the room above the menu's rows, which `draw_extras` fills

    def __init__(self, context: Context, wizard: Wizard) -> None:
        super().__init__(context, wizard)
        self.play_label = "Continue" if context.screens.has_game_to_resume else "Play"
        by_role = context.controllers.by_role.items()
        # Whether each knob was reversed when this page opened. A Reverse row can change that.
        self.reversed_at_first = {
            role: knob.settings.reverse for role, (_controller, knob) in by_role
        }
        self.has_missed_an_end = False
        help = "Start again if a paddle misses a wall, or reaches it too soon."
        self.start_again = MenuItem("Start again", context.screens.open_wizard, help)

    def on_frame(self, now: float) -> None:
        """Select the row Start again if a knob turns far past an end that the wizard found."""
        if self.context.controllers.has_knob_out_of_range and not self.has_missed_an_end:
            self.has_missed_an_end = True
            self.selected = self.items().index(self.start_again)

    def on_input(self, event: InputEvent) -> None:
        # On the earlier pages, Space skips the wizard. Here it goes to the menu, like other keys.
        if event.key == "space":
            self.handle(event)
        else:
            super().on_input(event)

    def leave(self) -> None:
        self.context.screens.close_wizard()

    def items(self) -> list[MenuItem]:
        context = self.context
        knobs = context.controllers.working_knobs
        help = ""
        if self.wizard.passed_knobs:
            help = "This switches off the knob that you passed. To keep it, press Esc."
        return [
            MenuItem(self.play_label, self._play, help),
            *(
                reverse_item(role, controller, knob)
                for role, controller, knob in knobs
                if controller.is_knob_enabled(knob)
            ),
            self.start_again,
            *always_use_port_items(context),
        ]

    def _play(self) -> None:
        self.wizard.switch_off_passed_knobs()
        sides = frozenset(role.side for role in self.wizard.knobs)
        self.context.screens.play_after_wizard(sides)

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        roles = self.context.controllers.roles_with_knobs
        detail = "Turn the knobs, and see the paddles follow."
        if len(roles) == 1:
            detail = "Turn the knob, and see the paddle follow."
        heading = "Ready to play"
        if self.has_missed_an_end:
            heading = "Only part of the turn is used"
            detail = "Start again, and turn each knob until it stops."
        layout.draw_tabs(canvas, self.wizard)
        layout.draw_instruction(canvas, heading, detail="")
        canvas.draw_text(
            detail, x=0, y=layout.INSTRUCTION_Y + 34, size=18, colour=canvas.theme.faint
        )
        has_partners = any(role.is_partner for role in roles)
        for role in roles:
            direction = direction_of(role.side)
            x = 0 if roles == [LEFT] else direction * (BAR_WIDTH + BAR_GAP) / 2
            if has_partners:
                y = PARTNER_BAR_Y if role.is_partner else PLAYER_BAR_Y
                self._draw_knob(canvas, role, Rect(x, y, BAR_WIDTH, THIN_BAR_HEIGHT))
            else:
                self._draw_knob(canvas, role, Rect(x, BAR_Y, BAR_WIDTH, BAR_HEIGHT))

    def _draw_knob(self, canvas: Canvas, role: Role, bar: Rect) -> None:
        [knob] = self.context.controllers.knobs(role)
        canvas.draw_text(ROLE_NAMES[role], bar.x, bar.top - 13, size=15, colour=canvas.theme.faint)
        # The bar should be full at the knob's highest number, as it was on the earlier pages. But
        # `position` is the paddle's: 0 at the top and 1 at the bottom. So it is flipped if the
        # highest number puts the paddle at the top.
        fraction = knob.position
        if fraction is not None and role in self.wizard.knobs:
            number_when_down, number_when_up = self.wizard.knobs[role].candidate.ends
            was_reversed_here = knob.settings.reverse != self.reversed_at_first.get(role)
            is_highest_at_top = number_when_up > number_when_down
            if was_reversed_here:
                is_highest_at_top = not is_highest_at_top
            if is_highest_at_top:
                fraction = 1 - fraction
        layout.draw_bar(canvas, bar, fraction)
