"""Builds the settings menus from the same definitions as options.toml.

Those definitions are in pong/options/schema.py. Each section of the file, such as `[ball]`, is
one page. A small match beside its rows gives a preview of the changes.
"""

from functools import partial

from pong.game.objects import Event, EventKind
from pong.game.rules import Rules
from pong.options.kinds import Key, Text
from pong.options.reader import OptionsError
from pong.options.schema import DEFAULTS, SECTIONS, Setting
from pong.play.modes import DEFAULT_MODE, MODES
from pong.screens.entry import KeyEntry, TextEntry
from pong.screens.list_screen import MenuItem
from pong.screens.preview_menu import MenuWithPreview
from pong.screens.screen import Context
from pong.support.files import PongError
from pong.view.theme import load_theme

# The title of any other section is its name, with a capital letter.
SECTION_TITLES = {"left": "Left player", "right": "Right player", "controller": "Serial port"}
LAST_SECTIONS = ("soccer", "blockers", "controller")  # in the menu, since few people need them
MAX_LABELS_IN_SUMMARY = 6


def change_setting(context: Context, setting: Setting, value: object) -> bool:
    """Change a setting and save it. Return False, and tell the player why, if it is refused."""
    if setting == Setting("display", "theme") and _is_broken_theme(str(value)):
        # This theme's file has a mistake. If the choice were refused, the arrow keys could never
        # reach the themes after it. So select it, but don't save it. The app shows the error.
        context.options.override(setting, value)
        return False
    try:
        context.options.change(setting, value)
    except OptionsError as error:
        context.notices.show(f"Not changed: {error}.", seconds=5)
        return False
    if setting.section == "sound":  # play a paddle hit, so that the change can be heard
        context.play_event_sounds(Rules(), [Event(EventKind.PADDLE, x=0, y=0)])
    return True


def _is_broken_theme(name: str) -> bool:
    try:
        load_theme(name)
    except PongError:
        return True
    return False


def setting_item(context: Context, setting: Setting) -> MenuItem:
    """Return a row that shows and changes a setting. A key or a text is entered on a new screen."""
    kind = setting.kind
    value = setting.value_in(context.options.current)
    change = partial(change_setting, context, setting)
    reset = partial(change, setting.value_in(DEFAULTS))
    item = MenuItem(kind.label, help=kind.description, reset=reset)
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
    return item._replace(
        value=_format_value(value), menu_values=kind.menu_values, current=value, change=change
    )


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


class SettingsScreen(MenuWithPreview):
    """Lists the sections of the settings. Choosing one opens its page."""

    heading = "Settings"

    def items(self) -> list[MenuItem]:
        items = []
        for section in sorted(SECTIONS, key=lambda section: section in LAST_SECTIONS):
            open_page = partial(self._open_page, section)
            items.append(MenuItem(_section_title(section), open_page, _section_summary(section)))
        items.append(MenuItem("Back", self.back))
        return items

    def _open_page(self, section: str) -> None:
        self.context.screens.open(SettingsPage(self.context, section))


class SettingsPage(MenuWithPreview):
    """Lists the settings of one section. For a mode's own section, the preview is that mode."""

    def __init__(self, context: Context, section: str) -> None:
        super().__init__(context, mode=section if section in MODES else DEFAULT_MODE)
        self.section = section
        self.options_path = context.options.path.resolve()
        self.heading = _section_title(section)

    def items(self) -> list[MenuItem]:
        settings = [Setting(self.section, name) for name in SECTIONS[self.section]]
        items = [setting_item(self.context, setting) for setting in settings]
        help = f"Each change is saved at once, in {self.options_path}"
        items.append(MenuItem("Back", self.back, help))
        return items


def _section_summary(section: str) -> str:
    """Return the labels of the first few settings in a section."""
    labels = [kind.label for kind in SECTIONS[section].values()]
    summary = ", ".join(labels[:MAX_LABELS_IN_SUMMARY])
    if len(labels) > MAX_LABELS_IN_SUMMARY:
        summary += "..."
    return summary


def _section_title(section: str) -> str:
    return SECTION_TITLES.get(section, section.capitalize())
