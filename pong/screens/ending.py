"""After the last point: the replay, the winner's screen, and a name for a good score."""

from functools import partial
from math import inf

from pong.game.collision import Rect
from pong.game.objects import HEIGHT, LEFT, TICK, WIDTH
from pong.input.events import Action, InputEvent
from pong.input.gestures import GESTURE_DELAY
from pong.input.seat import ActivityTracker
from pong.options.kinds import Text
from pong.play.record_keeper import RecordKeeper
from pong.saved.party import MAX_NAME_LENGTH
from pong.screens.entry import TextEntry
from pong.screens.hints import SIDES, clear_net, how_to, only_knobs, to_choose, to_open_menu
from pong.screens.list_screen import MenuItem
from pong.screens.menu import Menu
from pong.screens.play import PlayScreen
from pong.screens.records import draw_table, score_rows
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas
from pong.view.court import CourtView
from pong.view.sound import CHAMPION, GAME_OVER

SLOW = 2  # real ticks for each tick of the replay
BREATH = 1.0  # seconds on the final score, before the replay
DEAF_FOR = 0.5  # seconds in which a last, late press does not start the rematch
PATIENCE = 45  # seconds, before the title
MOVES_ON = 6  # seconds, before a party's standings or an exhibit's title


class ReplayScreen(Screen):
    hides_pointer = True

    def __init__(self, context: Context, play: PlayScreen) -> None:
        super().__init__(context)
        self.play = play
        self.match, self.steps = play.referee.recorder.replay()
        self.view = CourtView(self.match)
        self.ticks = -round(BREATH / TICK)

    def on_input(self, event: InputEvent) -> None:
        still_playing = event.action is Action.BACK_AND_FORTH and self.age < GESTURE_DELAY
        if event.action not in (Action.TURN, Action.POINT) and not still_playing:
            self.context.screens.close(self)

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks < 0:
            self.play.view.save_previous_positions()
            self.play.view.follow([], self.context.theme)
            self.play.banners.tick([])
        elif self.ticks % SLOW == 0:
            self.view.save_previous_positions()
            events = next(self.steps, None)
            if events is None:
                self.context.screens.close(self)
                return
            self.view.follow(events, self.context.theme)
            self.context.sound(self.match.rules, events)

    def draw(self, canvas: Canvas, alpha: float) -> None:
        if self.ticks < 0:
            self.play.view.draw(canvas, overlay=self._draw_last_point)
        else:
            self.view.draw(canvas, (self.ticks % SLOW + alpha) / SLOW, overlay=self._draw_words)

    def _draw_last_point(self, canvas: Canvas) -> None:
        self.play.draw_names(canvas)
        self.play.banners.draw(canvas)

    def _draw_words(self, canvas: Canvas) -> None:
        self.play.draw_names(canvas, self.match)
        clear_net(canvas, self.match.court.net, 186, 266)
        canvas.text("Replay", 0, 210, 28, canvas.theme.accent, block=True)
        canvas.text(how_to(self.context, "skip it"), 0, 248, 19, canvas.theme.faint)


class EndScreen(Menu):
    """A band across the court, with the result and the ways on."""

    max_fps = Screen.max_fps  # the arcade's ball flies on behind it
    over_court = True
    list_width, help, foot, keys_size = 280, 0, 56, 19
    again = "Rematch"
    joyful = True

    def __init__(self, context: Context, play: PlayScreen) -> None:
        super().__init__(context)
        self.play, self.referee, self.record_keeper = play, play.referee, play.referee.record_keeper
        self.celebration = play.banners.celebration
        self.waited = 0.0
        self.idle_timeout = inf if self.referee.plan.party else PATIENCE
        self.activity = ActivityTracker(context.controls.seats)

    def items(self) -> list[MenuItem]:
        items = [MenuItem(self.again, self.play_again)]
        if level := self.referee.next_level:
            items.append(MenuItem(f"Next level: {level}", partial(self.play_again, level)))
        return [*items, MenuItem("Menu", self.back)] if to_open_menu(self.context) else items

    def back(self) -> None:
        self.context.screens.open_menu()

    def on_input(self, event: InputEvent) -> None:
        if self.waited < DEAF_FOR:
            return
        clicked = event.action is Action.CLICK and self.row_at(event.at) is None
        if event.action is Action.BACK_AND_FORTH and self.waited > GESTURE_DELAY:
            self.play_again(self.referee.next_level if only_knobs(self.context) else "")
        elif clicked or event.key == self.context.options.current.keys.serve:
            self.play_again()
        else:
            super().on_input(event)

    def tick(self) -> None:
        if not self.waited:
            self.celebration.play(CHAMPION if self.joyful else GAME_OVER)
            if self.joyful:
                self.celebration.confetti()
        if self.waited < DEAF_FOR:  # a hand that is still playing is not choosing
            self.context.controls.menu_knob.follow(None)
        self.waited += TICK
        self.play.tick()
        if self.waited > MOVES_ON and self.referee.plan.party:
            self.play_again()
        elif self.waited > MOVES_ON and self.context.exhibit:
            self.context.screens.show_title()

    def keys(self, item: MenuItem) -> str:
        if only_knobs(self.context) and (level := self.referee.next_level):
            return how_to(self.context, f"play the {level} level")
        if item.choose == self.play_again or only_knobs(self.context):
            return how_to(self.context, "go on" if self.referee.plan.party else "play again")
        return f"{to_choose(self.context)}: choose"

    def draw_backdrop(self, canvas: Canvas, alpha: float) -> None:
        self.play.view.draw(canvas, alpha, overlay=self.play.draw_names)

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        accent = canvas.theme.accent
        canvas.panel(Rect(0, panel.y, WIDTH + 20, panel.height), accent, border=4)
        self.celebration.draw(canvas)
        canvas.text(self.heading, 0, panel.top + 66, 70, accent, width=740, block=True)

    def play_again(self, level: str = "") -> None:
        plan, screens = self.referee.plan, self.context.screens
        if plan.final:
            screens.show_champion()
        elif plan.party:
            screens.show_party()
        else:
            seated = plan._replace(
                touched=self.activity.sides(), stand_in=self.referee.stand_in.side
            )
            screens.start(seated._replace(level=level or plan.level))


class WinnerScreen(EndScreen):
    """After a match for two."""

    middle, head = 62, 190

    def __init__(self, context: Context, play: PlayScreen) -> None:
        super().__init__(context, play)
        referee, board, rally = self.referee, play.match.scoreboard, play.match.longest_rally
        winner = board.winner or LEFT
        name, loser = play.name(winner), 1 - winner
        self.heading = f"{name or SIDES[winner]} wins"
        self.facts = [f"Longest rally: {rally} returns"] if rally > 1 else []
        if referee.is_computer(winner) and not referee.is_computer(loser):
            self.heading, self.joyful = "Good try", False
            self.facts.insert(0, f"{name} won {board.scores[winner]} to {board.scores[loser]}")
        elif referee.is_computer(loser) and not name:
            self.heading = "You win"
        beat_it = referee.is_computer(loser) and not (referee.is_computer(winner) or referee.bots)
        if beat_it and (reason := self.record_keeper.no_record_because):
            self.facts.append(f"Not a record: {reason}")
        elif beat_it:
            level = self.record_keeper.level
            self.facts.append(f"Wins against {level}: {self.record_keeper.records.wins(level)}")
        if referee.next_level and only_knobs(context):
            self.selected = 1  # which is what a turn to and fro chooses
        if referee.plan.party:
            self.again = "Show the champion" if referee.plan.final else "Who is next"

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        canvas.paragraph("\n".join(self.facts), 0, panel.top + 148, 23, 700)


class GameOverScreen(EndScreen):
    """After a game for one, with its top ten."""

    again = "Play again"
    middle, head = -4, 344

    def __init__(self, context: Context, play: PlayScreen) -> None:
        super().__init__(context, play)
        cleared = play.match.scoreboard.winner is not None
        self.heading = "Every wall cleared" if cleared else "Game over"
        self.joyful = cleared or self.record_keeper.place == 1

    def draw_backdrop(self, canvas: Canvas, alpha: float) -> None:
        """The table leaves no room for the court."""
        canvas.erase(Rect(0, 0, WIDTH, HEIGHT))

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        record_keeper, place = self.record_keeper, self.record_keeper.place
        words = f"Score: {self.play.match.scoreboard.scores[LEFT]}"
        if record_keeper.no_record_because:
            words += f"  ·  not a record: {record_keeper.no_record_because}"
        elif place:
            words += "  ·  a new record" if place == 1 else f"  ·  number {place} of the top ten"
        canvas.text(words, 0, panel.top + 128, 23, width=740)
        if scores := record_keeper.records.top_ten(record_keeper.mode):
            area = Rect(0, panel.top + 242, 740 if len(scores) > 5 else 420, 170)
            draw_table(canvas, score_rows(scores, place), area, most_rows=5)


class HighScoreNameEntry(TextEntry):
    """A name for a score in the top ten. The last one is offered, until a letter replaces it."""

    idle_timeout = PATIENCE

    def __init__(self, context: Context, record_keeper: RecordKeeper) -> None:
        self.record_keeper, self.offered = record_keeper, context.store.data.last_name
        super().__init__(context, Text("Your name", "", MAX_NAME_LENGTH), self.offered, self._sign)

    def on_input(self, event: InputEvent) -> None:
        if self.age < DEAF_FOR:
            self.context.controls.menu_knob.follow(None)
        elif event.action is not Action.BACK_AND_FORTH:
            super().on_input(event)
        elif only_knobs(self.context) and self.age > GESTURE_DELAY:
            self.done()

    def type(self, text: str) -> None:
        if self.text == self.offered:
            self.text = self.offered = ""
        super().type(text)

    def keys(self, item: MenuItem) -> str:
        if only_knobs(self.context):
            return "Type, or pick letters with a button.\nOr turn a knob to and fro to go on."
        return super().keys(item)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        super().draw_extras(canvas, panel, alpha)
        keeper = self.record_keeper
        words = f"{keeper.score.points} points: number {keeper.place} of the top ten"
        canvas.text(words, 0, panel.bottom - 64, 22, canvas.theme.accent)

    def _sign(self, name: object) -> bool:
        self.record_keeper.sign(str(name).strip())
        return True
