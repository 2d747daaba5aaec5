"""Keeps the stack of open screens, and has the methods that go from one screen to another.

The bottom screen is always the title or a match, and menus go on top of it. Only the top screen
runs. Each menu is imported by the method that opens it, so that the title appears sooner.
"""

import logging
from itertools import count

import pygame

from pong.input.events import Action, InputEvent
from pong.input.gestures import GESTURE_DELAY
from pong.play.referee import MatchPlan
from pong.screens.menu import Menu
from pong.screens.play import PlayScreen
from pong.screens.screen import Context, Screen
from pong.screens.title import TitleScreen
from pong.support.files import PongError
from pong.view.canvas import Canvas
from pong.view.window import Window

EXHIBIT_IDLE_TIMEOUT = 25  # seconds without input before an exhibit goes back to the title

log = logging.getLogger(__name__)


class ScreenStack:
    """The open screens. Each screen reaches this object as `context.screens`."""

    def __init__(self, context: Context, window: Window) -> None:
        self.context = context
        self.window = window
        context.screens = self
        self.seeds = count(context.launch.seed)  # for random numbers; each match gets the next
        self.running = True
        self.screens: list[Screen] = []  # from the bottom to the top
        self.has_played = False
        self.now = 0.0  # the time of the latest frame, in seconds; 0 before the first one
        self.top_changed_at = 0.0
        self._open_first_screen()

    def _open_first_screen(self) -> None:
        """Start the match that --mode named, or else show an unfinished party, or the title."""
        context = self.context
        if context.launch.mode and not context.is_exhibit:
            self.start_match(context.launch.title_plan)
        if not self.screens:  # no match was asked for, or it could not be loaded
            self.show_title()
            party = context.store.data.party
            if party and (party.has_begun or party.can_play) and not context.is_exhibit:
                self.show_party()

    # ---- What is open ----

    @property
    def top(self) -> Screen:
        """The screen that is running."""
        return self.screens[-1]

    @property
    def play_screen(self) -> PlayScreen | None:
        """The screen of the match, even if a menu covers it. None if there is no match."""
        bottom = self.screens[0]
        return bottom if isinstance(bottom, PlayScreen) else None

    @property
    def ball_in_flight(self) -> bool:
        """Whether a rally is being played right now, so the players must not be interrupted."""
        play_screen = self.play_screen
        if play_screen is None or play_screen is not self.top:
            return False
        # A rally stands still while a player's knob is unplugged.
        return play_screen.match.in_play and not play_screen.referee.unplugged_seats

    @property
    def is_at_title(self) -> bool:
        """Whether the title is the top screen."""
        return isinstance(self.top, TitleScreen)

    @property
    def is_wizard_open(self) -> bool:
        """Whether any page of the wizard is open."""
        return any(screen.is_part_of_wizard for screen in self.screens)

    @property
    def has_game_to_resume(self) -> bool:
        """Whether there is a match or a party underneath the top screen."""
        from pong.screens.party import PartyScreen

        return bool(self.play_screen) or any(
            isinstance(screen, PartyScreen) for screen in self.screens
        )

    # ---- What the app calls ----

    def apply_options(self) -> None:
        """Tell every open screen that the options have changed."""
        for screen in self.screens:
            screen.apply_options()
        self._configure_keyboard_and_mouse()

    def reload_game_files(self) -> None:
        """Tell every open screen that a mode's file, such as a court's design, has been edited."""
        for screen in self.screens:
            screen.reload_game_files()

    def on_input(self, event: InputEvent) -> None:
        """Pass an event to the top screen.

        Turning a knob back and forth means "yes", but chasing the ball is the same movement. So it
        is ignored while the screen is new.
        """
        is_new_screen = self.top.seconds_on_top < GESTURE_DELAY
        if not (event.action is Action.BACK_AND_FORTH and is_new_screen):
            self.top.on_input(event)

    def on_frame(self, now: float) -> None:
        """Run the top screen's `on_frame`, and leave that screen if it has been idle too long."""
        self.now = now
        if not (self.play_screen or self.is_wizard_open):
            self.context.controllers.drop_unplugged()
        if self._should_open_wizard():
            self.open_wizard(is_automatic=True)
        top = self.top
        if not self.top_changed_at:  # it was opened before the first frame
            self.top_changed_at = now
        top.seconds_on_top = now - self.top_changed_at
        top.on_frame(now)

        idle_timeout = top.idle_timeout
        if self.context.is_exhibit:
            idle_timeout = min(idle_timeout, EXHIBIT_IDLE_TIMEOUT)
        idle_seconds = min(top.seconds_on_top, now - top.last_input_at)
        if idle_seconds > idle_timeout and not self.is_at_title:
            top.on_idle_timeout()

    # ---- What the screens call ----

    def open(self, screen: Screen) -> None:
        """Put a screen on top of the others."""
        # Only one player's knob controls the menus. A screen that opens over a menu keeps that
        # knob. Otherwise, `follow(None)` gives control to the next knob that someone turns.
        is_over_a_menu = self.screens and isinstance(self.top, Menu)
        if not is_over_a_menu:
            self.context.controls.menu_knob.follow(None)
        self.screens.append(screen)
        self._on_top_changed()

    def close(self, screen: Screen) -> None:
        """Remove a screen, and resume the one that is then on top."""
        self.screens.remove(screen)
        self._on_top_changed()
        self.top.resume()

    def close_all(self) -> None:
        """Remove every screen, and leave any match."""
        self.leave_match()
        self.screens.clear()

    def leave_match(self) -> None:
        """End the processes of the programs that play in the match, if there are any."""
        if self.screens and self.play_screen:
            self.play_screen.referee.close()

    def start_match(self, plan: MatchPlan) -> None:
        """Replace every screen with a new match. If it cannot be loaded, show a notice instead.

        There is one exception. If the command line named a bot, and no screen is open yet, this
        raises the `PongError`. The bot's author then sees it in the terminal.
        """
        self.context.controllers.drop_unplugged()
        try:
            play_screen = PlayScreen(self.context, plan, next(self.seeds))
        except PongError as error:
            if self.context.launch.bots and not self.screens:
                raise
            self.context.notices.show(str(error))
            return
        log.info("A match of %s began.", plan.mode)
        if self.screens:  # otherwise the game is starting, and has only just tried
            self.context.speaker.connect()
        self.has_played = True
        self.close_all()
        self.open(play_screen)

    def show_title(self) -> None:
        """Replace every screen with the title."""
        self.close_all()
        self.open(TitleScreen(self.context))

    def show_party(self) -> None:
        """Replace every screen with the party's. For a new party, ask for the names first."""
        from pong.screens.guests import GuestNameEntry
        from pong.screens.party import PartyScreen

        self.show_title()
        self.open(PartyScreen(self.context))
        if not self.context.store.data.party:
            self.open(GuestNameEntry(self.context))

    def show_champion(self) -> None:
        """Replace every screen with one that shows who won the party that has just ended."""
        from pong.screens.champion import ChampionScreen

        self.show_title()
        if party := self.context.store.data.last_party:
            self.open(ChampionScreen(self.context, party))

    def show_result(self) -> None:
        """Open the screens that follow the last point of a match."""
        from pong.screens.ending import open_end_screens

        if self.play_screen:
            open_end_screens(self.context, self.play_screen)

    def open_menu(self, side: int | None = None) -> None:
        """Open the main menu. If a player's `side` is given, only their knob moves through it."""
        from pong.screens.main_menu import MainMenu

        referee = self.play_screen.referee if self.play_screen else None
        self.open(MainMenu(self.context, referee))
        if side is not None:
            self.context.controls.menu_knob.follow(side)

    def open_controller_screen(self) -> None:
        """Open the screen for connecting a board and checking its knobs, unless it is open."""
        from pong.screens.controller.overview import ControllerScreen

        if not any(isinstance(screen, ControllerScreen) for screen in self.screens):
            self.open(ControllerScreen(self.context))

    def open_wizard(self, *, is_automatic: bool = False) -> None:
        """Open the wizard at its first task, in place of any page of it that is open.

        `is_automatic` means that the game opened it for a new board, and the player did not ask.
        """
        from pong.input.controller.wizard import Wizard
        from pong.screens.controller.wizard_knob import WizardKnobPage

        self._remove_wizard_pages()
        if not is_automatic:
            self.context.notices.clear()  # an old message may still say that it was skipped
        wizard = Wizard(self.context.controllers, is_automatic=is_automatic)
        self.open(WizardKnobPage(self.context, wizard))

    def close_wizard(self) -> None:
        """Close the wizard, and go back to whatever is underneath it."""
        self._remove_wizard_pages()
        self._on_top_changed()
        self.top.resume()

    def play_after_wizard(self, sides_with_knobs: frozenset[int]) -> None:
        """Resume the match or the party under the wizard, or else start a match."""
        self.close_wizard()
        if self.play_screen and not self.play_screen.match.is_over:
            while len(self.screens) > 1:  # the menus through which the wizard was reached
                self.close(self.top)
        elif not self.has_game_to_resume:
            # `active_sides` says who is present, so that the computer does not take their paddles.
            self.start_match(self.context.launch.title_plan._replace(active_sides=sides_with_knobs))

    def quit(self) -> None:
        """Make the app stop after this frame."""
        self.running = False

    def draw_court(self, canvas: Canvas) -> None:
        """Draw the court of the bottom screen, as the background of a menu."""
        self.screens[0].draw_behind(canvas)

    # ---- Helpers ----

    def _should_open_wizard(self) -> bool:
        if self.context.is_exhibit or not self.context.port_manager.needs_wizard:
            return False
        return self.top.wizard_may_open and not (self.ball_in_flight or self.is_wizard_open)

    def _remove_wizard_pages(self) -> None:
        while self.is_wizard_open:  # this also removes any menu that was opened over them
            self.screens.pop()

    def _on_top_changed(self) -> None:
        self.top_changed_at = self.now
        self.top.seconds_on_top = 0
        self.context.controls.clear_pending_input()
        self._configure_keyboard_and_mouse()

    def _configure_keyboard_and_mouse(self) -> None:
        """Switch typing, the arrows and the mouse pointer on or off, as the top screen needs."""
        self.context.controls.keyboard.is_in_menu = isinstance(self.top, Menu)
        if self.top.takes_text:
            # An input method shows its list of words just below this part of the window.
            left, top, width, height = self.window.court_area
            points = self.window.backend.pixels_per_point
            area = (left + width // 3, top, width // 3, height // 3)
            pygame.key.set_text_input_rect([round(pixels / points) for pixels in area])
            pygame.key.start_text_input()
        else:
            # If it stayed on, an input method (for Chinese, say) would swallow the paddle keys.
            pygame.key.stop_text_input()
        # The screens that hide the pointer are the ones that show a match.
        mouse_moves_paddle = self.top.hides_pointer and self.context.controls.uses_mouse
        # Without this, a quick move of the mouse would leave the window.
        self.window.backend.confine_mouse(inside=mouse_moves_paddle)
        is_pointer_unwanted = self.top.hides_pointer or self.context.is_exhibit
        pygame.mouse.set_visible(mouse_moves_paddle or not is_pointer_unwanted)
