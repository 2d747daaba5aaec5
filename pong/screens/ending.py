"""Shows the result after the last point of a match, and offers another match.

The result is a menu that is drawn over the `PlayScreen` of the finished match, and it gets its
facts from that screen's referee. Players who have knobs but no button choose by turning a knob back
and forth. Lengths are in court units.
"""

from math import inf

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, LEFT, TICK_SECONDS, WIDTH, opposite_side
from pong.input.events import Action, InputEvent
from pong.input.seat import ActivityTracker
from pong.options.schema import Setting
from pong.screens.high_score_entry import HighScoreNameEntry
from pong.screens.hints import (
    ROLE_NAMES,
    choose_button_names,
    has_knobs_but_no_button,
    name_menu_button,
    prompt_to,
)
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.play import PlayScreen
from pong.screens.replay import ReplayScreen
from pong.screens.screen import Context, Screen
from pong.screens.settings import change_setting
from pong.screens.tables import draw_table, score_rows
from pong.view.canvas import Canvas
from pong.view.sound import CHAMPION_TUNE, GAME_OVER_TUNE

IGNORE_INPUT_SECONDS = 0.5  # at first, so that a late press does not start the rematch
IDLE_TIMEOUT = 45  # seconds before the title comes back
MOVE_ON_SECONDS = 6  # after this, a party goes on to its standings, and an exhibit to the title

# Each offset is the distance down from the top of the panel to the middle of the thing.
HEADING_OFFSET = 66
DETAILS_OFFSET = 148
SCORE_OFFSET = 128
TOP_TEN_OFFSET = 242

# The size of the top-ten table. Text is also limited to FULL_WIDTH.
TOP_TEN_HEIGHT = 170
TOP_TEN_ROWS = 5  # in each column
ONE_COLUMN_WIDTH = 420
FULL_WIDTH = 740

TEXT_AREA_WIDTH = 560
SCORES_AREA = Rect.between(left=-330, top=-274, right=330, bottom=-134)  # with the players' names


def open_end_screens(context: Context, play_screen: PlayScreen) -> None:
    """Open the result, then the name entry if it is a high score, and then any replay.

    Each one covers the one before, so the player sees them in the opposite order.
    """
    match = play_screen.match
    record_keeper = play_screen.referee.record_keeper
    if len(match.paddles_by_side) == 1:  # a mode for one player
        context.screens.open(GameOverScreen(context, play_screen))
    else:
        context.screens.open(WinnerScreen(context, play_screen))
    if record_keeper.top_ten_rank and not context.is_exhibit:
        context.screens.open(HighScoreNameEntry(context, record_keeper))
    # If nobody hit the ball after the last serve, there is nothing worth showing again.
    was_won_in_a_rally = match.scoreboard.winner is not None and match.return_count > 0
    if context.options.current.match.replay and was_won_in_a_rally:
        context.screens.open(ReplayScreen(context, play_screen))


class EndScreen(Menu):
    """The base class of the two result screens: a band across the court, with a short menu."""

    # Most menus are drawn only 25 times per second. This one has no such limit, because things move
    # behind it, such as the paddles.
    max_fps = Screen.max_fps
    is_over_court = True
    list_width = 280
    help_height = 0
    hint_height = 56
    hint_text_size = 19
    play_again_label = "Rematch"
    is_good_news = True  # if so, there is confetti and a happy tune

    def __init__(self, context: Context, play_screen: PlayScreen) -> None:
        super().__init__(context)
        self.play_screen = play_screen
        self.referee = play_screen.referee
        self.record_keeper = play_screen.referee.record_keeper
        self.celebration = play_screen.banners.celebration
        self.seconds_shown = 0.0
        self.idle_timeout = inf if self.referee.plan.is_party else IDLE_TIMEOUT
        # This notices which players use their controls from now on, and so have not walked away.
        self.activity = ActivityTracker(context.controls.seats)

    def items(self) -> list[MenuItem]:
        items = []
        if level := self.referee.next_level:
            items.append(MenuItem(f"Next level: {level}", self.go_on))
        items.append(MenuItem(self.play_again_label, self.play_again))
        can_use_menu = bool(name_menu_button(self.context))  # an exhibit may have no button for it
        if can_use_menu:
            items.append(MenuItem("Menu", self.back))
        return items

    def back(self) -> None:
        """Open the main menu, because there is no match to go back to."""
        self.context.screens.open_menu()

    def on_input(self, event: InputEvent) -> None:
        if self.seconds_shown < IGNORE_INPUT_SECONDS:
            return
        if event.action is Action.TURN and has_knobs_but_no_button(self.context):
            return  # they could not choose the row that it led to
        is_click_off_the_rows = event.action is Action.CLICK and self.row_at(event.at) is None
        if event.action is Action.BACK_AND_FORTH:
            self.go_on()
        elif is_click_off_the_rows or event.key == self.context.options.current.keys.serve:
            if self.items()[self.selected].choose == self.play_again:
                self.play_again()
            else:
                self.go_on()
        else:
            super().on_input(event)

    def tick(self) -> None:
        if self.seconds_shown == 0:  # not in `__init__`: a slow-motion replay may come first
            self._start_celebration()
        if self.seconds_shown < IGNORE_INPUT_SECONDS:
            # The first knob that turns gets control of the menu. Undo that for now, because a
            # player may still be turning theirs from the last rally.
            self.context.controls.menu_knob.follow(None)
        self.seconds_shown += TICK_SECONDS
        self.play_screen.tick()  # keeps the paddles and the confetti moving
        if self.seconds_shown > MOVE_ON_SECONDS:
            if self.referee.plan.is_party:
                self.play_again()
            elif self.context.is_exhibit:
                self.context.screens.show_title()

    def _start_celebration(self) -> None:
        if self.is_good_news:
            self.celebration.play_tune(CHAMPION_TUNE)
            self.celebration.add_confetti()
        else:
            self.celebration.play_tune(GAME_OVER_TUNE)

    def go_on(self) -> None:
        """Do what the first row offers: the next level if it has been earned, or else a rematch."""
        level = self.referee.next_level
        if level and not self.context.is_exhibit:  # the next visitor must not get this level
            change_setting(self.context, Setting("computer", "level"), level)
        self.play_again(level)

    def play_again(self, level: str = "") -> None:
        """Start the same mode again, against `level` if one is given. In a party, move on."""
        plan = self.referee.rematch_plan
        screens = self.context.screens
        if plan.is_final:
            screens.show_champion()
        elif plan.is_party:
            screens.show_party()
        else:
            # If the computer was standing in, it goes on doing so, unless the missing player has
            # used a control since the match ended.
            rematch = plan._replace(
                active_sides=self.activity.active_sides(),
                stand_in_side=self.referee.stand_in.side,
                level=level or plan.level,
            )
            screens.start_match(rematch)

    def hint_text(self, item: MenuItem) -> str:
        has_no_button = has_knobs_but_no_button(self.context)
        if self.referee.next_level and (has_no_button or item.choose == self.go_on):
            return prompt_to(self.context, f"play the {self.referee.next_level} level")
        if has_no_button or item.choose == self.play_again:
            return prompt_to(self.context, "go on" if self.referee.plan.is_party else "play again")
        return f"{choose_button_names(self.context)}: choose"

    def text_areas(self, panel: Rect) -> list[Rect]:
        """Return where there is text, apart from the heading. Confetti stays out of those areas."""
        return [Rect(0, panel.y, TEXT_AREA_WIDTH, panel.height)]

    def draw_backdrop(self, canvas: Canvas, tick_fraction: float) -> None:
        self.play_screen.view.draw(canvas, tick_fraction, overlay=self.play_screen.draw_names)

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        accent = canvas.theme.accent
        # The band is wider than the court, so only its top and bottom borders can be seen.
        band = Rect(x=0, y=panel.y, width=WIDTH + 20, height=panel.height)
        canvas.draw_panel(band, accent, border=4)
        y = panel.top + HEADING_OFFSET
        heading_area = Rect(0, y, FULL_WIDTH, 80)
        self.celebration.draw(canvas, keep_clear=[heading_area, *self.text_areas(panel)])
        canvas.draw_text(
            self.heading, 0, y, size=70, colour=accent, width=FULL_WIDTH, block_letters=True
        )


class WinnerScreen(EndScreen):
    """Says who won a match between two sides."""

    panel_y = 62  # below the score
    header_height = 190  # with room for the details

    def __init__(self, context: Context, play_screen: PlayScreen) -> None:
        super().__init__(context, play_screen)
        referee = self.referee
        scoreboard = play_screen.match.scoreboard
        winner = LEFT if scoreboard.winner is None else scoreboard.winner
        loser = opposite_side(winner)
        winner_name = play_screen.player_name(winner)
        computer_won = referee.is_computer(winner)
        computer_lost = referee.is_computer(loser)

        self.heading = f"{winner_name or ROLE_NAMES[winner]} wins"
        self.details = []  # the lines under the heading
        if computer_won and not computer_lost:
            self.heading = "Good try"
            self.is_good_news = False
            scores = scoreboard.scores
            self.details.append(f"{winner_name} won {scores[winner]} to {scores[loser]}")
        elif computer_lost and not winner_name:
            self.heading = "You win"
        statistics = []
        if not referee.plan.is_party:  # a party has its standings instead
            left_wins, right_wins = referee.rematch_plan.matches_won
            statistics.append(f"Matches won: {left_wins} to {right_wins}")
        if play_screen.match.longest_rally > 1:
            statistics.append(f"Longest rally: {play_screen.match.longest_rally} returns")
        if statistics:
            self.details.append("  ·  ".join(statistics))
        # `is_computer` is also true of a bot.
        if computer_lost and not computer_won and not referee.bots:
            self.details.append(self._describe_win_over_computer())
        if rivalry := referee.rival_keeper.rivalry:
            wins = [
                f"{name} {wins}" for name, wins in zip(rivalry.names, rivalry.wins, strict=True)
            ]
            self.details.append(f"All their matches: {', '.join(wins)}")

        if referee.plan.is_party:
            self.play_again_label = "Show the champion" if referee.plan.is_final else "Who is next"

    def text_areas(self, panel: Rect) -> list[Rect]:
        return [*super().text_areas(panel), SCORES_AREA]

    def _describe_win_over_computer(self) -> str:
        keeper = self.record_keeper
        if keeper.why_not_a_record:
            return f"Not a record: {keeper.why_not_a_record}"
        return f"Wins against {keeper.level}: {keeper.records.wins(keeper.level)}"

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        y = panel.top + DETAILS_OFFSET
        canvas.draw_paragraph("\n".join(self.details), 0, y, size=23, width=700)


class GameOverScreen(EndScreen):
    """Shows the score of a match for one player, and that mode's top ten."""

    play_again_label = "Play again"
    panel_y = -4
    header_height = 344  # with room for the score and the top ten

    def __init__(self, context: Context, play_screen: PlayScreen) -> None:
        super().__init__(context, play_screen)
        cleared_every_wall = play_screen.match.scoreboard.winner is not None  # Breakout's bricks
        self.heading = "Every wall cleared" if cleared_every_wall else "Game over"
        self.is_good_news = cleared_every_wall or self.record_keeper.top_ten_rank == 1

    def draw_backdrop(self, canvas: Canvas, tick_fraction: float) -> None:
        """Draw a plain background, because the table leaves no room for the court."""
        canvas.erase(Rect(0, 0, WIDTH, HEIGHT))

    def draw_extras(self, canvas: Canvas, panel: Rect, tick_fraction: float) -> None:
        canvas.draw_text(
            self._describe_score(), 0, panel.top + SCORE_OFFSET, size=23, width=FULL_WIDTH
        )
        keeper = self.record_keeper
        scores = keeper.records.top_ten(keeper.mode)
        if scores:
            width = FULL_WIDTH if len(scores) > TOP_TEN_ROWS else ONE_COLUMN_WIDTH
            area = Rect(0, panel.top + TOP_TEN_OFFSET, width, TOP_TEN_HEIGHT)
            draw_table(canvas, score_rows(scores, keeper.top_ten_rank), area, max_rows=TOP_TEN_ROWS)

    def _describe_score(self) -> str:
        keeper = self.record_keeper
        # The only player of a mode for one counts as the left side.
        text = f"Score: {self.play_screen.match.scoreboard.scores[LEFT]}"
        if keeper.why_not_a_record:
            return f"{text}  ·  not a record: {keeper.why_not_a_record}"
        if keeper.top_ten_rank == 1:
            return f"{text}  ·  a new record"
        if keeper.top_ten_rank:
            return f"{text}  ·  number {keeper.top_ten_rank} of the top ten"
        return text
