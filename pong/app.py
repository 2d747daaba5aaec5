"""The loop. Each frame: read the devices, run the ticks that are due, draw.

While a knob holds a paddle, it also glances at the knobs between frames.
"""

import time

import pygame

from pong.input.controller.controllers import Controllers
from pong.input.controller.port_manager import PortManager
from pong.input.controls import Controls
from pong.input.events import InputEvent
from pong.options.live import LiveOptions
from pong.options.reader import OptionsError
from pong.options.schema import Setting
from pong.pacing import LONG_STALL, Pacer, Ticker, polls_per_frame
from pong.saved.store import Store
from pong.screens.controller.advice import controller_advice, handle_controller_key
from pong.screens.screen import Context, LaunchOptions
from pong.screens.stack import ScreenStack
from pong.screens.timings import TimingsOverlay
from pong.support import asset_folders, disk
from pong.support.files import remove_temp_files
from pong.view.letters import load_letters
from pong.view.theme import Themes
from pong.view.window import Window

HIDDEN_FPS = 12  # enough to keep up with the port and the options file
REPAINT_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)


class App:
    def __init__(self, options: LiveOptions, launch: LaunchOptions) -> None:
        self.options = options
        if launch.exhibit:
            options.override(Setting("display", "fullscreen"), True)
            options.override(Setting("match", "serve"), "auto")  # a visitor may have only a knob
        self.window = Window(fullscreen=options.current.display.fullscreen)
        self.store = Store()
        self.port_manager = PortManager(self.store, exhibit=launch.exhibit)
        self.controllers = Controllers(self.store, self.port_manager)
        self.controls = Controls(options, self.controllers, self.window.to_court)
        self.context = Context(
            options, self.store, self.port_manager, self.controllers, self.controls, launch
        )
        self.notices = self.context.notices
        self.screens = ScreenStack(self.context, self.window)
        self.ticker = Ticker()
        self.timings: TimingsOverlay | None = None
        self.now: float | None = None
        self.visible = True
        self.drawing_takes = 0.0  # seconds, on average of late
        self.themes, self.theme_problem = Themes(), ""
        self.watcher = disk.Watcher(asset_folders.modification_times)
        self.modification_times = asset_folders.modification_times()
        self._apply_options()
        if problem := load_letters()[1]:
            self.notices.enqueue(problem)
        for problem in options.ignored_files():
            self.notices.enqueue(problem)
        disk.submit(lambda: remove_temp_files(options.path))

    def run(self) -> None:
        self.draw()
        pacer = Pacer()
        while self.screens.running:
            fps = min(self.fps, self.screens.top.max_fps) if self.visible else HIDDEN_FPS
            looks = self.polls_per_frame(fps)
            for _ in range(looks - 1):
                self.poll_knobs(pacer.wait(fps, 1 / looks))
            self.frame(pacer.wait(fps, 1 / looks))

    def polls_per_frame(self, fps: float) -> int:
        in_use = self.visible and self.screens.top.follows_knobs and self.controls.knob_in_use
        wanted = in_use and self.options.current.display.fps == "auto"
        return polls_per_frame(fps, self.drawing_takes) if wanted else 1

    def poll_knobs(self, now: float) -> None:
        """Only the paddles move. The ball keeps to the frames, or it would judder."""
        if self.controls.poll_knobs(now):
            self.draw()

    def frame(self, now: float) -> None:
        began = time.perf_counter()
        if self.now is None:
            self.now = now
            pygame.joystick.init()  # slow, so not before the first picture
        elapsed, self.now = now - self.now, now
        ticks = self.ticker.ticks_in(elapsed)
        if self.ticker.stalled:
            self.screens.top.resume()

        events = pygame.event.get()
        for press in self.controls.read(events, now, elapsed):
            self._press(press, now)
            if self.options.current is not self.applied:
                self._apply_options()
        self.screens.frame(now)
        for event in events:
            self._window_event(event)
        self._follow_options_file(now)
        self._follow_shelves(now)
        self.store.poll(now)
        self._update_notices(min(elapsed, LONG_STALL))

        if self.visible:
            for _ in range(ticks):
                self.controls.tick()
                self.screens.top.tick()
            self.draw()
        self.controllers.light(self.screens.top.serving_side())
        if self.timings:
            self.timings.note(now, began, self.controllers.heard_at)

    def draw(self) -> None:
        began = time.perf_counter()
        canvas = self.window.canvas(self.context.theme)
        self.screens.top.draw(canvas, self.ticker.alpha)
        if self.timings:
            self.timings.draw(canvas)
        self.window.show(canvas)
        self.drawing_takes += (time.perf_counter() - began - self.drawing_takes) / 20

    def shut_down(self) -> list[str]:
        """Says what could not be saved even now."""
        self.store.flush()
        lost = []
        if self.store.unsaved:
            lost.append(f"Records and boards were not saved. {self.store.failure}")
        try:
            self.options.save()
        except OptionsError as error:
            lost.append(f"Your settings were not saved. {error}")
        self.port_manager.close()
        return lost

    def _press(self, press: InputEvent, now: float) -> None:
        """A few keys work on every screen. The rest are for the one on top."""
        options, keys, screen = self.options.current, self.options.current.keys, self.screens.top
        if screen.takes_every_key or not press.key:
            screen.on_input(press)
        elif self.context.exhibit:
            if not self.notices.answer(press.key):
                screen.on_input(press)
        elif press.key == keys.fullscreen:
            self.options.override(Setting("display", "fullscreen"), not options.display.fullscreen)
        elif press.key == keys.mute:
            self.options.override(Setting("sound", "mute"), not options.sound.mute)
            self.notices.show("Sound on" if options.sound.mute else "Sound off", 1.5)
        elif press.key == keys.timings:
            self.timings = None if self.timings else TimingsOverlay(now)
        elif not (self.notices.answer(press.key) or handle_controller_key(self.context, press.key)):
            screen.on_input(press)

    def _window_event(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.screens.quit()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self.visible = False
            self.screens.top.lose_focus()
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
            if not self.visible:
                self.screens.top.resume()
            self.visible = True
            self.controls.clear_pending_input()
            self.window.invalidate()
        elif event.type == pygame.WINDOWFOCUSLOST and not pygame.key.get_focused():
            self.screens.top.lose_focus()
        elif event.type in REPAINT_EVENTS:
            self.window.invalidate()
            self._choose_frame_rate()

    def _update_notices(self, elapsed: float) -> None:
        while self.store.problems:
            self.notices.enqueue(self.store.problems.pop(0))
        self.notices.update(controller_advice(self.context), elapsed)

    # ---- Options ----

    def _follow_options_file(self, now: float) -> None:
        try:
            if reloaded := self.options.poll(now):
                self.notices.show("Options reloaded.", 1.5)
                self.theme_problem = ""
        except OptionsError as error:
            reloaded = False
            self.notices.show(str(error))
        if reloaded or self.options.current is not self.applied:
            self._apply_options()

    def _apply_options(self) -> None:
        """Bring everything into line with the options in force."""
        options = self.applied = self.options.current
        self._load_theme()
        self.window.set_fullscreen(fullscreen=options.display.fullscreen)
        self._choose_frame_rate()
        typed = Setting("controller", "port") in self.options.overrides
        self.port_manager.configure(options.controller, port_was_typed=typed)
        self.screens.configure()

    def _load_theme(self) -> None:
        display = self.options.current.display
        theme, problem = self.themes.load(display.theme)
        self.context.theme = theme if display.effects else theme.without_effects()
        if problem and problem != self.theme_problem:
            self.notices.enqueue(problem)
        self.theme_problem = problem

    def _follow_shelves(self, now: float) -> None:
        if (
            modification_times := self.watcher.poll(now)
        ) and modification_times != self.modification_times:
            changed, self.modification_times = (
                asset_folders.changed(self.modification_times, modification_times),
                modification_times,
            )
            self.notices.show("Files reloaded.", 1.5)
            self.theme_problem = ""
            self._load_theme()
            if self.theme_problem:
                self.notices.show(self.theme_problem)
            if changed != {asset_folders.THEMES}:
                self.screens.reload()

    def _choose_frame_rate(self) -> None:
        fps = self.options.current.display.fps
        self.fps: int = self.window.refresh_rate if fps == "auto" else fps
