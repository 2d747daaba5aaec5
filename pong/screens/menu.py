"""A list to choose from, with keys, the mouse, a gamepad, or a knob and its button."""

from pong.game.objects import clamp
from pong.input.press import ARROWS, Action, Press
from pong.screens.hints import has_keys, to_choose
from pong.screens.list_screen import MOST_ROWS, Item, ListScreen, value_x
from pong.screens.screen import Context

ARROW_FROM, ARROW_TO = 30, 85  # from the middle of a value: where a click hits its arrows
FEW_STEPS = 4  # with no more than this, choosing an item simply moves it on to its next value
STICKINESS = 0.15  # of a row: a knob that rests between two does not flip from one to the other
FEWEST_ROWS_A_TURN = 8  # or a short list would take half a turn for each row
SPARE_TURN = 1.1  # a full turn passes a little more than every row


class Menu(ListScreen):
    hold_warning = "That gives up this match"  # of a row that `ends_match`

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.turned = 0.0  # rows that the knob has gone from the middle of the selected one

    def back(self) -> None:
        self.context.screens.close(self)

    # ---- Input ----

    def press(self, press: Press) -> None:
        items = self.items()
        self.selected = min(self.selected, len(items) - 1)
        item = items[self.selected]
        if not item.steps:
            self.adjusting = None
        if press.action is not Action.TURN:
            self.turned = 0
        if press.action in (Action.POINT, Action.CLICK):
            self._point(press, items)
        elif self.adjusting is not None:
            self._adjust(press, item, self.adjusting)
        elif press.action in (Action.LEFT, Action.RIGHT):
            if not item.needs_holding(press):
                self.sideways(item, 1 if press.action is Action.RIGHT else -1)
        elif press.action in (Action.UP, Action.DOWN):
            self.vertically(len(items), 1 if press.action is Action.DOWN else -1)
        elif press.action is Action.TURN:
            self._turn(len(items), press.at[1] - press.at[0])
        elif press.action in (Action.SELECT, Action.BUTTON):
            self._choose_or_wait(item, press)
        elif press.action is Action.HELD and item.label == self.to_hold:
            self.to_hold = None
            self._choose(item, few_steps=0)  # turn to the value, or each step would need a wait
        elif press.action is Action.BACK or press.key == self.context.options.now.keys.pause:
            self.back()
        elif press.key in ("delete", "backspace") and item.reset:
            item.reset()
        if items[self.selected].label != self.to_hold:
            self.to_hold = None
            self.context.controls.hold.cancel()

    def vertically(self, count: int, by: int) -> None:
        self.selected = (self.selected + by) % count

    def sideways(self, item: Item, by: int) -> None:
        if item.steps:
            item.step(by)

    def _turn(self, count: int, share: float) -> None:
        self.turned += share * max(SPARE_TURN * count, FEWEST_ROWS_A_TURN)
        if abs(self.turned) > 0.5 + STICKINESS:
            rows = round(self.turned)
            self.selected = (self.selected + rows) % count
            self.turned -= rows

    def _choose_or_wait(self, item: Item, press: Press) -> None:
        if item.needs_holding(press):
            self.to_hold = item.label
            self.context.controls.hold.begin(press)
        else:
            self._choose(item)

    def _choose(self, item: Item, few_steps: int = FEW_STEPS) -> None:
        if item.choose:
            item.choose()
        elif len(item.steps) > few_steps:
            self.adjusting = min(1, item.place() / (len(item.steps) - 1))
        elif item.steps:
            item.step(1, wrap=True)

    def _adjust(self, press: Press, item: Item, share: float) -> None:
        if press.action is Action.TURN:
            # No jump at the first touch, and the value reaches its end when the knob does.
            before, after = press.at
            end = 1 if after > before else 0
            self.adjusting = share + (end - share) * (after - before) / (end - before)
            item.set(round(self.adjusting * (len(item.steps) - 1)))
        elif press.action in ARROWS:
            by = 1 if press.action in (Action.UP, Action.RIGHT) else -1
            self.adjusting = clamp((item.place() + by) / (len(item.steps) - 1), 0, 1)
            item.step(by)
        elif press.action in (Action.SELECT, Action.BUTTON, Action.BACK):
            self.adjusting = None

    def _point(self, press: Press, items: list[Item]) -> None:
        if (index := self.row_at(press.at)) is None:
            return
        item, from_value = items[index], press.at[0] - value_x(self.places(len(items))[index])
        if index != self.selected:
            self.selected, self.adjusting = index, None
        if press.action is Action.CLICK and item.steps and ARROW_FROM < abs(from_value) < ARROW_TO:
            item.step(1 if from_value > 0 else -1, len(item.steps) <= FEW_STEPS)
        elif press.action is Action.CLICK:
            self._choose_or_wait(item, press)

    def row_at(self, point: tuple[float, float]) -> int | None:
        x, y = point
        for index, rect in self.places(len(self.items())).items():
            if abs(x - rect.x) <= rect.width / 2 and abs(y - rect.y) <= rect.height / 2:
                return index
        return None

    def keys(self, item: Item) -> str:
        choose = to_choose(self.context)
        if self.adjusting is not None:
            return f"Arrows or a knob: change  ·  {choose}: done"
        if item.ends_match:
            return f"Hold {choose}: {item.label}\n{self.hold_warning}"
        choose = to_choose(self.context, item.guarded)
        if not has_keys(self.context):
            return f"{choose}: choose"
        hints = ["Left/Right: change" if item.steps else f"{choose}: choose"]
        if item.reset:
            hints.append("Delete: default")
        return "  ·  ".join([*hints, "Esc: back"])


class SplitMenu(Menu):
    """The list on the left, and something that moves on the right."""

    most_fps = 60
    width, list_x, list_width, least_rows, help = 744, -176, 364, MOST_ROWS, 50
    centred = False
