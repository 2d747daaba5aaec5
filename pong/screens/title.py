"""Shows the name, the controller's state and the ways to start, over the demo.

Each way to start has a *card*. The demo's ball passes behind the panels, so it never crosses a
word. Lengths are in court units.
"""

from collections.abc import Callable
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.computer import LEVELS
from pong.game.objects import LEFT, RIGHT, direction_of
from pong.game.variants.powers import POWERS
from pong.input.events import KEYBOARD, Action, InputEvent
from pong.input.seat import ActivityTracker
from pong.options.schema import Setting
from pong.play.modes import (
    COMPUTER_MODE,
    DEFAULT_MODE,
    MODES,
    POWER_UPS_MODE,
    describe_mode,
    load_rules,
)
from pong.play.referee import MatchPlan
from pong.screens.demo import DemoMatch
from pong.screens.hints import (
    device_kind,
    draw_key_row,
    floor_key_labels,
    has_keyboard,
    name_menu_button,
    paddle_key_labels,
)
from pong.screens.screen import Context, Screen
from pong.support.files import PongError
from pong.view.canvas import Canvas

PANEL_WIDTH = 660  # between the demo's paddles
BORDER = 3
NAME_PANEL = Rect(0, -226, PANEL_WIDTH, 108)  # it hides the demo's score
NAME_SIZE = 70
CARDS_TOP = 120
CARDS_BOTTOM = 248
HINT_PANEL = Rect(0, 263, PANEL_WIDTH, 34)
SMALL_CARD_WIDTH = 190  # the first card takes the rest
CARD_MARGIN = 12
# The y of each row of a card.
HEADING_Y = 144
KEYS_Y = 186
CAPTION_Y = 227
ONE_PLAYER_LIFT = 44  # the cards go higher, so that a paddle on the floor shows below them

PLAY_ALONE_KEYS = ("1", "keypad-1")
POWER_UPS_KEYS = ("2", "keypad-2")


class Card(NamedTuple):
    """One way to start a match."""

    heading: str
    start: Callable[[], None]
    draw_controls: Callable[[Canvas, Rect], None]


class TitleScreen(Screen):
    """The first screen. It starts the default game, or the one that --mode named."""

    wizard_may_open = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # The default game needs no files, so there is a demo even if `reload_game_files` fails.
        rules = load_rules(DEFAULT_MODE)
        self.demo = DemoMatch(rules, context.options.current, context.launch.seed)
        self.is_one_player_game = MODES[context.launch.title_plan.mode].side_count == 1
        self.reload_game_files()
        self.resume()

    def reload_game_files(self) -> None:
        """Make the demo show the game that this screen will start."""
        context = self.context
        mode = context.launch.title_plan.mode
        self.mode_title = describe_mode(mode).title
        if mode != DEFAULT_MODE:
            try:
                self.demo = DemoMatch(load_rules(mode), context.options.current, self.demo.seed)
            except PongError as error:
                context.notices.show(str(error))
        # `controls` watches only the players who have a paddle, so give them the demo's paddles.
        # The computer still moves those, but `tick` can now notice when someone moves a control.
        context.controls.assign_paddles(self.demo.match.court.paddles)

    def resume(self) -> None:
        """Start watching for movement from now. This is also called when a menu closes.

        Otherwise, a knob that was turned to move through that menu would start a match.
        """
        self.activity = ActivityTracker(self.context.controls.seats)

    def apply_options(self) -> None:
        self.demo.configure(self.context.options.current)

    def on_input(self, event: InputEvent) -> None:
        keys = self.context.options.current.keys
        start_keys = [*keys.for_role(LEFT), *keys.for_role(RIGHT), keys.serve]
        if self.is_one_player_game:
            start_keys += [keys.floor_left, keys.floor_right]
        # SELECT is Enter or Space. BACK is Esc, a right click, or a gamepad's B or Start.
        # BUTTON is a controller's button, or a gamepad's A.
        if event.key in start_keys or event.action is Action.SELECT:
            self._start_match()
        elif event.action is Action.CLICK:
            clicked = [card for card, area in self._cards() if area.contains_point(*event.at)]
            start = clicked[0].start if clicked else self._start_match
            start()
        elif event.key == keys.pause or event.action in (Action.BACK, Action.BUTTON):
            self.context.screens.open_menu(event.side)  # that player's knob will control the menu
        elif event.key in ("left", "right") and self._offers_level:
            self._change_level(1 if event.key == "right" else -1)
        elif event.key in PLAY_ALONE_KEYS and self._offers_computer:
            self._start_against_computer()
        elif event.key in POWER_UPS_KEYS and self._offers(POWER_UPS_KEYS):
            self._start_power_ups()

    def _offers(self, keys: tuple[str, str]) -> bool:
        """Return whether the title offers the game that these keys start."""
        is_key_free = keys[0] not in self.context.options.current.keys
        return is_key_free and not (self.is_one_player_game or self.context.launch.one_game_only)

    @property
    def _offers_computer(self) -> bool:
        """Return whether the title offers a game against the computer."""
        return self._offers(PLAY_ALONE_KEYS)

    @property
    def _offers_level(self) -> bool:
        """Return whether Left and Right change the level. An exhibit's visitors may not."""
        return self._offers_computer and not self.context.is_exhibit

    def tick(self) -> None:
        self.demo.tick(self.context.theme)
        if self.activity.active_sides():  # someone has moved a knob, a stick or the mouse
            self._start_match()

    def _change_level(self, direction: int) -> None:
        """Save the computer's next harder level (1) or next easier one (-1), if there is one."""
        from pong.screens.settings import change_setting  # only here, so the game starts sooner

        levels = list(LEVELS)
        index = levels.index(self.context.options.current.computer.level) + direction
        if 0 <= index < len(levels):
            change_setting(self.context, Setting("computer", "level"), levels[index])

    def _start_match(self) -> None:
        # Tell the match who has used a control, so that the computer can play for a missing player.
        plan = self.context.launch.title_plan._replace(active_sides=self.activity.active_sides())
        self.context.screens.start_match(plan)

    def _start_against_computer(self) -> None:
        self.context.screens.start_match(MatchPlan(COMPUTER_MODE))

    def _start_power_ups(self) -> None:
        self.context.screens.start_match(MatchPlan(POWER_UPS_MODE, may_use_stand_in=True))

    def _cards(self) -> list[tuple[Card, Rect]]:
        """Return the cards that these players can use, each with its area, from left to right."""
        cards = [Card(self.mode_title, self._start_match, self._draw_paddle_controls)]
        if self._offers_computer and has_keyboard(self.context):
            cards.append(Card("Computer", self._start_against_computer, self._draw_level))
        if self._offers(POWER_UPS_KEYS) and has_keyboard(self.context):
            cards.append(Card("Power-ups", self._start_power_ups, self._draw_powers))
        widths = [SMALL_CARD_WIDTH] * (len(cards) - 1)
        left = -PANEL_WIDTH / 2
        areas = []
        for width in (PANEL_WIDTH - sum(widths), *widths):
            areas.append(Rect.between(left, CARDS_TOP, left + width, CARDS_BOTTOM))
            left += width
        return list(zip(cards, areas, strict=True))

    # ---- Drawing ----

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        self.demo.view.draw(canvas, tick_fraction)
        accent = canvas.theme.accent
        canvas.draw_panel(NAME_PANEL, accent, BORDER)
        canvas.draw_text("Knob Pong", 0, NAME_PANEL.y, NAME_SIZE, accent, block_letters=True)
        lift = ONE_PLAYER_LIFT if self.is_one_player_game else 0
        self._draw_cards(canvas.shifted(0, -lift))
        between = Rect.between(
            -PANEL_WIDTH / 2, NAME_PANEL.bottom - BORDER, PANEL_WIDTH / 2, CARDS_TOP - lift
        )
        self.context.notices.draw_on_title(canvas, between)

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw the demo without the text, as the background of a menu."""
        self.demo.view.draw(canvas)

    def _draw_cards(self, canvas: Canvas) -> None:
        theme = canvas.theme
        self._draw_menu_hint(canvas)
        for card, area in self._cards():
            canvas.draw_panel(area)
            width = area.width - 2 * CARD_MARGIN
            canvas.draw_text(card.heading, area.x, HEADING_Y, 27, theme.accent, width=width)
            card.draw_controls(canvas, area)

    def _draw_paddle_controls(self, canvas: Canvas, area: Rect) -> None:
        kind = device_kind(self.context)  # what the players have: knobs, gamepads, a mouse or keys
        width = area.width - 2 * CARD_MARGIN
        if kind is not KEYBOARD:
            y = (KEYS_Y + CAPTION_Y) / 2 - 6
            canvas.draw_text(f"{kind.move_hint} to play", area.x, y, size=30, width=width)
            return
        if self.is_one_player_game:
            draw_key_row(canvas, floor_key_labels(self.context), area.x, KEYS_Y)
        else:
            for side in (LEFT, RIGHT):
                x = area.x + direction_of(side) * width / 4
                draw_key_row(canvas, paddle_key_labels(self.context, side), x, KEYS_Y, width / 2)
        canvas.draw_text("Press a paddle key to play", area.x, CAPTION_Y, size=19, width=width)

    def _draw_level(self, canvas: Canvas, area: Rect) -> None:
        draw_key_row(canvas, PLAY_ALONE_KEYS[:1], area.x, KEYS_Y)
        level = self.context.options.current.computer.level
        canvas.draw_text(f"‹ {level} ›" if self._offers_level else level, area.x, CAPTION_Y, 19)

    def _draw_powers(self, canvas: Canvas, area: Rect) -> None:
        draw_key_row(canvas, POWER_UPS_KEYS[:1], area.x, KEYS_Y)
        for x, power in zip((-60, -20, 20, 60), POWERS, strict=False):
            if power.picture.strip():
                rect = Rect(area.x + x, CAPTION_Y, 33, 22)
                canvas.draw_blocks(power.picture, rect, canvas.theme.text)

    def _draw_menu_hint(self, canvas: Canvas) -> None:
        hints = ["Left/Right: level"] if self._offers_level else []
        menu_button = name_menu_button(self.context)
        if menu_button and not self.context.launch.one_game_only:
            hints.append(f"{menu_button}: more games")
        if hints:
            canvas.draw_panel(HINT_PANEL)
            canvas.draw_text("  ·  ".join(hints), 0, HINT_PANEL.y + 1, 18, canvas.theme.faint)
