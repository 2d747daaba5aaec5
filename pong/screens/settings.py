"""The settings screens, built from the same definitions as options.toml."""

from contextlib import suppress
from functools import partial

from pong.game.collision import Rect
from pong.game.objects import Event, EventKind
from pong.game.rules import Rules
from pong.options.kinds import Key, Text
from pong.options.reader import OptionsError
from pong.options.schema import DEFAULTS, SECTIONS, Setting
from pong.play.modes import DEFAULT_MODE, MODES, load_rules
from pong.screens.demo import DemoMatch
from pong.screens.entry import KeyEntry, TextEntry
from pong.screens.list_screen import MenuItem
from pong.screens.menu import SplitMenu
from pong.screens.screen import Context
from pong.support.files import PongError
from pong.view.canvas import Canvas
from pong.view.theme import Themes

TITLES = {"left": "Left player", "right": "Right player", "controller": "Serial port"}


def change_setting(context: Context, setting: Setting, value: object) -> bool:
    if setting == Setting("display", "theme") and Themes().load(str(value))[1]:
        context.options.override(setting, value)  # not saved, but the arrows can step past it
        return False
    try:
        context.options.change(setting, value)
    except OptionsError as error:
        context.notices.show(f"Not changed: {error}.", 5)
        return False
    if setting.section == "sound":  # so that the effect can be heard
        context.sound(Rules(), [Event(EventKind.PADDLE, 0, 0)])
    return True


def setting_item(context: Context, setting: Setting) -> MenuItem:
    kind, value = setting.kind, setting.value_in(context.options.current)
    change = partial(change_setting, context, setting)
    item = MenuItem(
        kind.label, help=kind.description, reset=partial(change, setting.value_in(DEFAULTS))
    )
    if isinstance(kind, Key):
        return item._replace(
            value=context.controls.keyboard.label(value),
            choose=lambda: context.screens.open(KeyEntry(context, setting, change)),
        )
    if isinstance(kind, Text):
        return item._replace(
            value=value or "none",
            choose=lambda: context.screens.open(TextEntry(context, kind, value, change)),
        )
    shown = ("off", "on")[value] if isinstance(value, bool) else str(value)
    return item._replace(value=shown, steps=kind.steps, current=value, change=change)


class MenuWithPreview(SplitMenu):
    """With a small match that shows each change at once."""

    def __init__(self, context: Context, mode: str = DEFAULT_MODE) -> None:
        super().__init__(context)
        self.mode = mode
        self.demo = DemoMatch(load_rules(mode), context.options.current, seed=1)

    def preview(self, mode: str) -> None:
        if mode != self.mode:
            self.mode = mode
            with suppress(PongError):  # starting that game says what is wrong with its files
                self.demo = DemoMatch(load_rules(mode), self.context.options.current, seed=1)

    def tick(self) -> None:
        self.demo.tick(self.context.theme)

    def configure(self) -> None:
        self.demo.configure(self.context.options.current)

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        x, y = 196, panel.top + self.head + 122
        canvas.panel(Rect(x, y, 324, 244), border=2)
        self.demo.view.draw(canvas.inset(x, y, 320), alpha)


class SettingsScreen(MenuWithPreview):
    heading = "Settings"

    def items(self) -> list[MenuItem]:
        pages = [
            MenuItem(_title(name), partial(self._open, name), _contents(name)) for name in SECTIONS
        ]
        return [*pages, MenuItem("Back", self.back)]

    def _open(self, section: str) -> None:
        self.context.screens.open(SettingsPage(self.context, section))


class SettingsPage(MenuWithPreview):
    def __init__(self, context: Context, section: str) -> None:
        super().__init__(context, section if section in MODES else DEFAULT_MODE)
        self.section, self.path = section, context.options.path.resolve()
        self.heading = _title(section)

    def items(self) -> list[MenuItem]:
        settings = [Setting(self.section, name) for name in SECTIONS[self.section]]
        back = MenuItem("Back", self.back, f"Each change is saved at once, in {self.path}")
        return [*(setting_item(self.context, setting) for setting in settings), back]


def _contents(section: str) -> str:
    labels = [kind.label for kind in SECTIONS[section].values()]
    return ", ".join(labels[:6]) + ("..." if len(labels) > 6 else "")


def _title(section: str) -> str:
    return TITLES.get(section, section.capitalize())
