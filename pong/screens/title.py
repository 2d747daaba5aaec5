"""Shows the title and the controls over the demo. Any control starts a match.

Lengths are in court units.
"""

from pong.game.computer import LEVELS
from pong.game.objects import LEFT, RIGHT, Role, direction_of
from pong.input.events import KEYBOARD, Action, InputEvent
from pong.input.seat import ActivityTracker
from pong.options.schema import Setting
from pong.play.modes import COMPUTER_MODE, DEFAULT_MODE, MODES, POWER_UPS_MODE, load_rules
from pong.play.referee import MatchPlan
from pong.screens.demo import DemoMatch
from pong.screens.hints import (
    device_kind,
    draw_floor_hint,
    draw_hint,
    draw_paddle_hint,
    erase_net,
    has_keyboard,
    name_menu_button,
)
from pong.screens.screen import Context, Screen
from pong.support.files import PongError
from pong.view.canvas import Canvas

TITLE_Y = -96
ONE_PLAYER_TITLE_Y = 30  # lower, to be clear of Breakout's bricks
TITLE_SIZE = 70
TITLE_GAP = 28  # from the net to each word
PADDLE_KEYS_X = 116  # to the left and to the right
PADDLE_KEYS_Y = 34
FLOOR_KEYS_Y = 106  # the keys for a paddle that slides along the bottom, as in Breakout
# The y of "... to play", which goes below the pictures of the keys, if there are any.
PROMPT_Y = 124
NO_KEYS_PROMPT_Y = 50
ONE_PLAYER_PROMPT_Y = 160
LINE_SPACING = 41  # of the lines below it

PLAY_ALONE_KEYS = ("1", "keypad-1")
POWER_UPS_KEYS = ("2", "keypad-2")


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
        if event.key in start_keys or event.action in (Action.SELECT, Action.CLICK):
            self._start_match()
        elif event.key == keys.pause or event.action in (Action.BACK, Action.BUTTON):
            self.context.screens.open_menu(event.side)  # that player's knob will control the menu
        elif event.key in ("left", "right") and self._offers_level:
            self._change_level(1 if event.key == "right" else -1)
        elif event.key in PLAY_ALONE_KEYS and self._offers_computer:
            self.context.screens.start_match(MatchPlan(COMPUTER_MODE))
        elif event.key in POWER_UPS_KEYS and self._offers(POWER_UPS_KEYS):
            self.context.screens.start_match(MatchPlan(POWER_UPS_MODE, may_use_stand_in=True))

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

    # ---- Drawing ----

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        self.demo.view.draw(canvas, tick_fraction, overlay=self._draw_text)

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw the demo without the text, as the background of a menu."""
        self.demo.view.draw(canvas)

    def _draw_text(self, canvas: Canvas) -> None:
        context = self.context
        self._draw_title(canvas)
        kind = device_kind(context)  # what the players have: knobs, gamepads, a mouse or only keys
        if kind is KEYBOARD:
            self._draw_keys(canvas)

        if self.is_one_player_game:
            y = ONE_PLAYER_PROMPT_Y
        else:
            y = PROMPT_Y if kind is KEYBOARD else NO_KEYS_PROMPT_Y
        offers_computer = self._offers_computer and has_keyboard(context)
        hint_y = y + LINE_SPACING * (2 if offers_computer else 1)
        net = self.demo.match.court.net
        erase_net(canvas, net, top=y - 26, bottom=hint_y)  # to make room for the text
        how_to_start = "Press a paddle key" if kind is KEYBOARD else kind.move_hint
        canvas.draw_text(f"{how_to_start} to play", 0, y, size=30)  # "Turn the knob to play"
        if offers_computer:
            level = context.options.current.computer.level
            level = f"‹ {level} ›" if self._offers_level else level
            text = f"Alone? Press 1 to play the computer:  {level}"
            canvas.draw_text(text, 0, y + LINE_SPACING + 4, size=22)

        hints = ["Left/Right: level"] if self._offers_level else []
        if self._offers(POWER_UPS_KEYS) and has_keyboard(context):
            hints.append("2: power-ups")
        menu_button = name_menu_button(context)
        if menu_button and not context.launch.one_game_only:
            hints.append(f"{menu_button}: more games")
        if hints:
            draw_hint(canvas, net, "  ·  ".join(hints), hint_y)

        context.notices.draw_on_title(canvas)

    def _draw_title(self, canvas: Canvas) -> None:
        """Draw one word on each side of the net."""
        y = ONE_PLAYER_TITLE_Y if self.is_one_player_game else TITLE_Y
        accent = canvas.theme.accent
        canvas.draw_text(
            "Knob", -TITLE_GAP, y, TITLE_SIZE, accent, align=1, width=300, block_letters=True
        )
        canvas.draw_text(
            "Pong", TITLE_GAP, y, TITLE_SIZE, accent, align=0, width=300, block_letters=True
        )

    def _draw_keys(self, canvas: Canvas) -> None:
        if self.is_one_player_game:
            draw_floor_hint(canvas, self.context, FLOOR_KEYS_Y)
            return
        for role in (Role.LEFT_PLAYER, Role.RIGHT_PLAYER):
            x = direction_of(role.side) * PADDLE_KEYS_X
            draw_paddle_hint(canvas, self.context, role, x, PADDLE_KEYS_Y)
