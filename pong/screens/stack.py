"""The screens that are open, and the ways from one to another. Only the top one runs.

At the bottom is always the title or a match; menus go on top of it.
"""

from itertools import count

import pygame

from pong.play.referee import MatchPlan
from pong.screens.champion import ChampionScreen
from pong.screens.controller.overview import ControllerScreen
from pong.screens.ending import GameOverScreen, HighScoreNameEntry, ReplayScreen, WinnerScreen
from pong.screens.main_menu import MainMenu
from pong.screens.menu import Menu
from pong.screens.party import GuestNameEntry, PartyScreen
from pong.screens.play import PlayScreen
from pong.screens.screen import Context, Screen
from pong.screens.title import TitleScreen
from pong.support.files import PongError
from pong.view.canvas import Canvas
from pong.view.window import Window

EXHIBIT_PATIENCE = 25  # seconds; only an exhibit drops a match that nobody is playing


class ScreenStack:
    def __init__(self, context: Context, window: Window) -> None:
        self.context = context
        self.window = window
        context.screens = self
        self.seeds = count(context.launch.seed)
        self.running = True
        self.screens: list[Screen] = []
        self.has_played = False
        self.changed_at = self.now = 0.0
        if context.launch.mode and not context.exhibit:
            self.start(context.launch.title_plan)
        if not self.screens:
            self.show_title()
            party = context.store.data.party
            if party and (party.has_begun or party.can_play) and not context.exhibit:
                self.show_party()

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def play(self) -> PlayScreen | None:
        return self.screens[0] if isinstance(self.screens[0], PlayScreen) else None

    @property
    def ball_in_flight(self) -> bool:
        play = self.play
        return play is self.top and play.match.in_play and not play.referee.waiting_for

    @property
    def is_setting_up(self) -> bool:
        """Return whether controller set-up is open."""
        return any(screen.is_part_of_set_up for screen in self.screens)

    @property
    def has_game_to_resume(self) -> bool:
        """Return whether there is a match or a party underneath the top screen."""
        return bool(self.play) or any(isinstance(screen, PartyScreen) for screen in self.screens)

    def open(self, screen: Screen) -> None:
        if not (self.screens and isinstance(self.top, Menu)):  # a sub-menu keeps the same knob
            self.context.controls.menu_knob.follow(None)
        self.screens.append(screen)
        self._top_changed()

    def close(self, screen: Screen) -> None:
        self.screens.remove(screen)
        self._top_changed()
        self.top.resume()

    def configure(self) -> None:
        for screen in self.screens:
            screen.configure()
        self._fit_devices()

    def reload(self) -> None:
        """A wall or a court has been saved."""
        for screen in self.screens:
            screen.reload()

    def frame(self, now: float) -> None:
        self.now = now
        if self._should_open_set_up():
            self.open_set_up(is_automatic=True)
        top = self.top
        self.changed_at = self.changed_at or now
        top.age = now - self.changed_at
        top.frame(now)
        idle_timeout = (
            min(top.idle_timeout, EXHIBIT_PATIENCE) if self.context.exhibit else top.idle_timeout
        )
        left_alone = min(top.age, now - top.last_input_at)
        if left_alone > idle_timeout and not isinstance(top, TitleScreen):
            top.time_out()

    def start(self, plan: MatchPlan) -> None:
        try:
            play = PlayScreen(self.context, plan, next(self.seeds))
        except PongError as error:
            if self.context.launch.bots and not self.screens:
                raise  # whoever wrote the program is looking at the terminal
            self.context.notices.show(str(error))
            return
        self.has_played = True
        self.screens.clear()
        self.open(play)

    def show_title(self) -> None:
        self.screens.clear()
        self.open(TitleScreen(self.context))

    def show_party(self) -> None:
        self.show_title()
        self.open(PartyScreen(self.context))
        if not self.context.store.data.party:
            self.open(GuestNameEntry(self.context))

    def show_champion(self) -> None:
        self.show_title()
        if party := self.context.store.data.last_party:
            self.open(ChampionScreen(self.context, party))

    def open_menu(self, side: int | None = None) -> None:
        """`side` is the player who asked for it, if that is known."""
        self.open(MainMenu(self.context, self.play.referee if self.play else None))
        if side is not None:
            self.context.controls.menu_knob.follow(side)

    def open_controller(self) -> None:
        if not any(isinstance(screen, ControllerScreen) for screen in self.screens):
            self.open(ControllerScreen(self.context))

    def open_set_up(self, *, is_automatic: bool = False) -> None:
        """Open controller set-up at its first step, in place of any page of it that is open."""
        # Most runs never need set-up, and importing it would delay the first frame.
        from pong.input.controller.set_up import SetUpSession
        from pong.screens.controller.set_up_step import SetUpStep

        self._remove_set_up_pages()
        if not is_automatic:
            self.context.notices.clear()  # it may say that set-up was skipped
        self.open(
            SetUpStep(
                self.context, SetUpSession(self.context.controllers, is_automatic=is_automatic)
            )
        )

    def close_set_up(self) -> None:
        """Close controller set-up, and go back to whatever is underneath it."""
        self._remove_set_up_pages()
        self._top_changed()
        self.top.resume()

    def play_after_set_up(self, sides_with_knobs: frozenset[int]) -> None:
        """Resume the match or the party under controller set-up, or else start a game."""
        self.close_set_up()
        if self.play and not self.play.match.over:
            while len(self.screens) > 1:  # the menus through which set-up was reached
                self.close(self.top)
        elif not self.has_game_to_resume:
            self.start(self.context.launch.title_plan._replace(touched=sides_with_knobs))

    def _should_open_set_up(self) -> bool:
        if self.context.exhibit or not self.context.port_manager.needs_set_up:
            return False
        return self.top.allows_set_up and not (self.ball_in_flight or self.is_setting_up)

    def _remove_set_up_pages(self) -> None:
        while self.is_setting_up:  # with any menu that was opened over them
            self.screens.pop()

    def finish(self) -> None:
        """The match has ended."""
        if play := self.play:
            alone = len(play.match.teams) == 1
            self.open((GameOverScreen if alone else WinnerScreen)(self.context, play))
            if play.referee.record_keeper.place and not self.context.exhibit:
                self.open(HighScoreNameEntry(self.context, play.referee.record_keeper))
            won_in_a_rally = play.match.scoreboard.winner is not None and play.match.returns
            if self.context.options.current.match.replay and won_in_a_rally:
                self.open(ReplayScreen(self.context, play))

    def quit(self) -> None:
        self.running = False

    def draw_court(self, canvas: Canvas) -> None:
        self.screens[0].draw_behind(canvas)

    def _top_changed(self) -> None:
        self.changed_at, self.top.age = self.now, 0
        self.context.controls.clear_pending_input()
        self._fit_devices()

    def _fit_devices(self) -> None:
        if self.top.takes_text:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()  # or an input method would swallow the paddle keys
        steering = self.top.hides_pointer and self.context.controls.uses_mouse
        self.window.backend.confine_mouse(inside=steering)  # or a quick move would leave the window
        pygame.mouse.set_visible(steering or not (self.top.hides_pointer or self.context.exhibit))
