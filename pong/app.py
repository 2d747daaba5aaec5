"""Builds the game's parts, and runs its main loop.

In each frame, the loop reads the input devices, runs the ticks that are due, and draws. The top
screen gets the input and the ticks. pacing.py explains how the ticks are counted.

While a knob is moving a paddle, the loop also reads the knobs between frames, so that the paddle
responds sooner. At 60 frames per second, it goes like this:

    Time      Method        What happens
     0.0 ms   `frame`       Read every device, run 2 ticks, and draw
     5.6 ms   `poll_knobs`  Read the knobs, and draw again if a paddle has moved
    11.1 ms   `poll_knobs`  The same
    16.7 ms   `frame`       Read every device, run 2 ticks, and draw

At 144 frames per second, a frame is shorter than a tick. Five frames in six run one tick, and the
sixth runs none. The ball still moves in all six, because it is drawn between its last two ticks.
"""

import logging
import os
import time

import pygame

from pong.input.controller.controllers import Controllers
from pong.input.controller.port_manager import PortManager
from pong.input.controls import Controls
from pong.input.events import InputEvent
from pong.options.live import LiveOptions
from pong.options.reader import OptionsError
from pong.options.schema import Options, Setting
from pong.pacing import LONG_STALL, Pacer, Ticker, polls_per_frame
from pong.saved.store import Store
from pong.screens.controller.advice import controller_advice, handle_controller_key
from pong.screens.screen import Context, LaunchOptions
from pong.screens.stack import ScreenStack
from pong.screens.timings import TimingsOverlay
from pong.support import asset_folders, disk
from pong.support.files import PongError, remove_temp_files
from pong.view.letters import load_letters
from pong.view.theme import ThemeLoader
from pong.view.window import Window

# Nothing is drawn while the window is hidden, but the serial ports and the options file must still
# be read. This many frames per second are enough for that.
HIDDEN_FPS = 12
SHORT_NOTICE_TIME = 1.5  # seconds
DRAW_TIME_SMOOTHING = 20  # the time that drawing takes is averaged over about this many pictures

HIDE_EVENTS = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
SHOW_EVENTS = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)
REPAINT_EVENTS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWDISPLAYCHANGED,
    pygame.RENDER_DEVICE_RESET,  # the GPU has lost its textures
    pygame.RENDER_TARGETS_RESET,
)

log = logging.getLogger(__name__)


class App:
    """The whole running game. Create it, call `run`, and then call `shut_down`."""

    fps: int  # the frame rate that the settings ask for
    applied_options: Options  # to notice when the settings change

    def __init__(self, options: LiveOptions, launch: LaunchOptions) -> None:
        """Build the game's parts. `launch` holds the choices made on the command line."""
        self.options = options
        if launch.exhibit:
            options.override(Setting("display", "fullscreen"), True)
            # A visitor may have only a knob, and no button to serve with.
            options.override(Setting("match", "serve"), "auto")
            # Nobody is there to click on the window if a pop-up takes the keyboard's focus.
            os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        self.window = Window(fullscreen=options.current.display.fullscreen)
        self.store = Store()
        self.port_manager = PortManager(self.store, exhibit=launch.exhibit)
        self.controllers = Controllers(self.store, self.port_manager)
        self.controls = Controls(options, self.controllers, self.window.to_court)
        # Every screen is given the context, and reaches the other parts through it.
        self.context = Context(
            options, self.store, self.port_manager, self.controllers, self.controls, launch
        )
        self.notices = self.context.notices
        self.screens = ScreenStack(self.context, self.window)

        self.ticker = Ticker()
        # Shows how fast the game is running. It is None while it is switched off.
        self.timings: TimingsOverlay | None = None
        self.last_frame_at: float | None = None
        self.visible = True  # False while the window is minimised or hidden
        self.draw_time = 0.0  # seconds per picture, averaged over the latest ones

        self.themes = ThemeLoader()
        self.theme_problem = ""  # the last one reported, so that it is not reported again
        # Players can edit the themes, Breakout's walls and the courts, so reload them on a change.
        self.asset_watcher = disk.Watcher(asset_folders.modification_times)
        self.asset_times = asset_folders.modification_times()

        self._apply_options()
        self._report_file_problems()
        # On a background thread, delete temporary files that an interrupted save has left behind.
        disk.submit(lambda: remove_temp_files(options.path))

    def run(self) -> None:
        """Run the main loop until the player quits."""
        self.draw()
        pacer = Pacer()
        while self.screens.running:
            fps = min(self.fps, self.screens.top.max_fps) if self.visible else HIDDEN_FPS
            # Split the frame's time into equal waits. `frame` itself does the last poll.
            polls = self.polls_per_frame(fps)
            for _ in range(polls - 1):
                self.poll_knobs(pacer.wait(fps, frames=1 / polls))
            self.frame(pacer.wait(fps, frames=1 / polls))

    def polls_per_frame(self, fps: float) -> int:
        """Return how many times to read the knobs in the next frame.

        It is more than 1 only if a knob is moving a paddle, and the frame rate is set to "auto".
        """
        knob_in_use = (
            self.visible and self.screens.top.redraws_when_knob_moves and self.controls.knob_in_use
        )
        if knob_in_use and self.options.current.display.fps == "auto":
            return polls_per_frame(fps, self.draw_time)
        return 1

    def poll_knobs(self, now: float) -> None:
        """Read the knobs between two frames, and draw again if a paddle has moved.

        The ball stays where it was. It would seem to shake if it moved at these uneven times.
        """
        if self.controls.poll_knobs(now):
            self.draw()

    def frame(self, now: float) -> None:
        """Run one frame: read the input, run the ticks that are due, and draw.

        `now` is the time at which the frame was due, in seconds.
        """
        started_at = time.perf_counter()
        if self.last_frame_at is None:
            self.last_frame_at = now
            pygame.joystick.init()  # this is slow, so it waits until the first picture is shown
        elapsed = now - self.last_frame_at
        self.last_frame_at = now
        ticks = self.ticker.ticks_in(elapsed)
        if self.ticker.stalled:  # the game was frozen, perhaps while its window was being dragged
            self.screens.top.resume()  # a match counts down, so the players can get ready

        self._handle_events(now, elapsed)
        self._reload_options_if_changed(now)
        self._reload_assets_if_changed(now)
        self.store.poll(now)  # checks on a save in the background, and retries one that failed
        # Time in which the game was frozen must not use up the time for reading a notice.
        # A frame that takes more than LONG_STALL seconds counts as frozen.
        self._update_notices(min(elapsed, LONG_STALL))

        if self.visible:
            for _ in range(ticks):
                self.controls.tick()  # moves the paddles that keys or gamepads are pushing
                self.screens.top.tick()
            self.draw()
        self.controllers.light(self.screens.top.serving_side())  # the LED of the player who serves
        if self.timings:
            self.timings.record_frame(now, started_at, self.controllers.last_received_at)

    def draw(self) -> None:
        """Draw the top screen and show it, and measure how long that takes."""
        started_at = time.perf_counter()
        canvas = self.window.new_canvas(self.context.theme)
        self.screens.top.draw(canvas, self.ticker.tick_fraction)
        if self.timings:
            self.timings.draw(canvas)
        self.window.show(canvas)
        duration = time.perf_counter() - started_at
        self.draw_time += (duration - self.draw_time) / DRAW_TIME_SMOOTHING

    def shut_down(self) -> list[str]:
        """Save everything and close the ports. Return a message for each save that failed."""
        self.store.flush()
        failures = []
        if self.store.has_unsaved_changes:
            failures.append(
                f"Records and controller settings were not saved. {self.store.last_error}"
            )
        try:
            self.options.save()
        except OptionsError as error:
            failures.append(f"Your settings were not saved. {error}")
        self.port_manager.close()
        self.screens.leave_match()
        return failures

    # ---- Events ----

    def _handle_events(self, now: float, elapsed: float) -> None:
        pygame_events = pygame.event.get()
        for event in self.controls.read(pygame_events, now, elapsed):
            if not self._handle_global_key(event, now):
                self.screens.on_input(event)
            if self.options.current is not self.applied_options:  # the event changed a setting
                self._apply_options()
        self.screens.on_frame(now)  # may open the wizard, or leave an idle screen

        # Only the last of these events counts. On Wayland, a new window is hidden and shown again
        # at once, and that must not pause the match.
        is_visible = None
        for pygame_event in pygame_events:
            if pygame_event.type in HIDE_EVENTS + SHOW_EVENTS:
                is_visible = pygame_event.type in SHOW_EVENTS
            else:
                self._handle_system_event(pygame_event)
        if is_visible is not None:
            self._set_visible(is_visible=is_visible)

    def _handle_global_key(self, event: InputEvent, now: float) -> bool:
        """Handle the keys that work on every screen. Return whether this event was one of them."""
        if not event.key or self.screens.top.takes_every_key:  # as when a name is being typed
            return False
        if self.context.is_exhibit:  # visitors may answer a notice, but not change anything else
            return self.notices.answer(event.key)

        options = self.options.current
        if event.key == options.keys.fullscreen:
            self.options.override(Setting("display", "fullscreen"), not options.display.fullscreen)
        elif event.key == options.keys.mute:
            mute = not options.sound.mute
            self.options.override(Setting("sound", "mute"), mute)
            self.notices.show("Sound off" if mute else "Sound on", SHORT_NOTICE_TIME)
        elif event.key == options.keys.timings:
            self.timings = None if self.timings else TimingsOverlay(now)
        else:
            # The key may answer a notice's question, or be a shortcut for the controller, such as
            # the key that opens the wizard.
            return self.notices.answer(event.key) or handle_controller_key(self.context, event.key)
        return True

    def _set_visible(self, *, is_visible: bool) -> None:
        """Pause if the window has been hidden, or draw it again if it has been shown."""
        if is_visible:
            if not self.visible:
                self.screens.top.resume()
            self.controls.clear_pending_input()
            self.window.invalidate()  # draw the whole window next time, not only what has changed
        else:
            self.screens.top.on_focus_lost()
        self.visible = is_visible

    def _handle_system_event(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.screens.quit()
        elif event.type == pygame.AUDIODEVICEREMOVED:
            self.context.speaker.on_device_removed()
        elif event.type == pygame.WINDOWFOCUSLOST and not pygame.key.get_focused():
            self.screens.top.on_focus_lost()
        elif event.type in REPAINT_EVENTS:
            self.window.invalidate()
            self._choose_frame_rate()  # the window may be on another display now

    # ---- Notices ----

    def _report_file_problems(self) -> None:
        """Tell the player about files that the game cannot use.

        These are a damaged letters.txt, which holds the game's block letters, and any file that an
        editor has saved as .toml.txt instead of .toml.
        """
        try:
            load_letters()
        except PongError as error:
            self.notices.enqueue(str(error))
        for problem in self.options.ignored_file_warnings():
            self.notices.enqueue(problem)

    def _update_notices(self, elapsed: float) -> None:
        while self.store.problems:
            problem = self.store.problems.pop(0)
            log.info("%s", problem)
            self.notices.enqueue(problem)
        advice = controller_advice(self.context)  # such as a question about a newly found board
        self.notices.update(advice, elapsed)

    # ---- Settings and assets ----

    def _reload_options_if_changed(self, now: float) -> None:
        try:
            reloaded = self.options.poll(now)
        except OptionsError as error:
            reloaded = False
            self.notices.show(str(error))
        if reloaded:
            self.notices.show("Options reloaded.", SHORT_NOTICE_TIME)
            self.theme_problem = ""  # if the theme still cannot be loaded, report that again
        if reloaded or self.options.current is not self.applied_options:
            self._apply_options()

    def _apply_options(self) -> None:
        """Pass the current settings on to every part of the game."""
        options = self.options.current
        self.applied_options = options
        self._load_theme()
        self.window.set_fullscreen(fullscreen=options.display.fullscreen)
        self._choose_frame_rate()
        # A port that was named on the command line is opened without asking the player first.
        port_on_command_line = Setting("controller", "port") in self.options.overrides
        self.port_manager.configure(options.controller, port_was_typed=port_on_command_line)
        self.screens.apply_options()

    def _load_theme(self) -> None:
        display = self.options.current.display
        try:
            self.themes.load(display.theme)
            self.theme_problem = ""
        except PongError as error:
            if str(error) != self.theme_problem:  # say it once, and not at every change of options
                self.theme_problem = str(error)
                self.notices.enqueue(self.theme_problem)
        theme = self.themes.current
        self.context.theme = theme if display.effects else theme.without_effects()

    def _reload_assets_if_changed(self, now: float) -> None:
        new_times = self.asset_watcher.poll(now)
        if not new_times or new_times == self.asset_times:
            return
        changed_folders = asset_folders.changed_folders(self.asset_times, new_times)
        self.asset_times = new_times
        self.notices.show("Files reloaded.", SHORT_NOTICE_TIME)
        self.theme_problem = ""
        self._load_theme()
        if self.theme_problem:
            self.notices.show(self.theme_problem)
        # A theme changes only how things look, so editing one must not interrupt the match.
        if changed_folders != {asset_folders.THEMES}:
            self.screens.reload_game_files()

    def _choose_frame_rate(self) -> None:
        fps = self.options.current.display.fps
        self.fps = self.window.refresh_rate if fps == "auto" else fps
