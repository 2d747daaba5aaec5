"""A list to choose from, with keys, the mouse, a gamepad, or a knob and its button."""

from pong.game.objects import clamp
from pong.input.events import ARROWS, Action, InputEvent
from pong.screens.hints import has_keys, to_choose
from pong.screens.list_screen import MAX_ROWS, ListScreen, MenuItem, value_x
from pong.screens.screen import Context

ARROW_FROM, ARROW_TO = 30, 85  # from the middle of a value: where a click hits its arrows
FEW_STEPS = 4  # with no more than this, choosing an item simply moves it on to its next value
STICKINESS = 0.15  # of a row: a knob that rests between two does not flip from one to the other
MIN_ROWS_A_TURN = 8  # or a short list would take half a turn for each row
SPARE_TURN = 1.1  # a full turn passes a little more than every row


class Menu(ListScreen):
    hold_warning = "That gives up this match"  # of a row that `ends_match`

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.turned = 0.0  # rows that the knob has gone from the middle of the selected one

    def back(self) -> None:
        self.context.screens.close(self)

    # ---- Input ----

    def on_input(self, event: InputEvent) -> None:
        items = self.items()
        self.selected = min(self.selected, len(items) - 1)
        item = items[self.selected]
        if not item.steps:
            self.adjusting = None
        if event.action is not Action.TURN:
            self.turned = 0
        if event.action in (Action.POINT, Action.CLICK):
            self._point(event, items)
        elif self.adjusting is not None:
            self._adjust(event, item, self.adjusting)
        elif event.action in (Action.LEFT, Action.RIGHT):
            if not item.needs_holding(event):
                self.sideways(item, 1 if event.action is Action.RIGHT else -1)
        elif event.action in (Action.UP, Action.DOWN):
            self.vertically(len(items), 1 if event.action is Action.DOWN else -1)
        elif event.action is Action.TURN:
            self._turn(len(items), event.at[1] - event.at[0])
        elif event.action in (Action.SELECT, Action.BUTTON):
            self._choose_or_wait(item, event)
        elif event.action is Action.HELD and item.label == self.to_hold:
            self.to_hold = None
            self._choose(item, few_steps=0)  # turn to the value, or each step would need a wait
        elif event.action is Action.BACK or event.key == self.context.options.current.keys.pause:
            self.back()
        elif event.key in ("delete", "backspace") and item.reset:
            item.reset()
        if items[self.selected].label != self.to_hold:
            self.to_hold = None
            self.context.controls.hold.cancel()

    def vertically(self, count: int, by: int) -> None:
        self.selected = (self.selected + by) % count

    def sideways(self, item: MenuItem, by: int) -> None:
        if item.steps:
            item.step(by)

    def _turn(self, count: int, share: float) -> None:
        self.turned += share * max(SPARE_TURN * count, MIN_ROWS_A_TURN)
        if abs(self.turned) > 0.5 + STICKINESS:
            rows = round(self.turned)
            self.selected = (self.selected + rows) % count
            self.turned -= rows

    def _choose_or_wait(self, item: MenuItem, event: InputEvent) -> None:
        if item.needs_holding(event):
            self.to_hold = item.label
            self.context.controls.hold.begin(event)
        else:
            self._choose(item)

    def _choose(self, item: MenuItem, few_steps: int = FEW_STEPS) -> None:
        if item.choose:
            item.choose()
        elif len(item.steps) > few_steps:
            self.adjusting = min(1, item.place() / (len(item.steps) - 1))
        elif item.steps:
            item.step(1, wrap=True)

    def _adjust(self, event: InputEvent, item: MenuItem, share: float) -> None:
        if event.action is Action.TURN:
            # No jump at the first touch, and the value reaches its end when the knob does.
            before, after = event.at
            end = 1 if after > before else 0
            self.adjusting = share + (end - share) * (after - before) / (end - before)
            item.set(round(self.adjusting * (len(item.steps) - 1)))
        elif event.action in ARROWS:
            by = 1 if event.action in (Action.UP, Action.RIGHT) else -1
            self.adjusting = clamp((item.place() + by) / (len(item.steps) - 1), 0, 1)
            item.step(by)
        elif event.action in (Action.SELECT, Action.BUTTON, Action.BACK):
            self.adjusting = None

    def _point(self, event: InputEvent, items: list[MenuItem]) -> None:
        if (index := self.row_at(event.at)) is None:
            return
        item, from_value = items[index], event.at[0] - value_x(self.places(len(items))[index])
        if index != self.selected:
            self.selected, self.adjusting = index, None
        if event.action is Action.CLICK and item.steps and ARROW_FROM < abs(from_value) < ARROW_TO:
            item.step(1 if from_value > 0 else -1, wrap=len(item.steps) <= FEW_STEPS)
        elif event.action is Action.CLICK:
            self._choose_or_wait(item, event)

    def row_at(self, point: tuple[float, float]) -> int | None:
        x, y = point
        for index, rect in self.places(len(self.items())).items():
            if abs(x - rect.x) <= rect.width / 2 and abs(y - rect.y) <= rect.height / 2:
                return index
        return None

    def keys(self, item: MenuItem) -> str:
        choose = to_choose(self.context)
        if self.adjusting is not None:
            return f"Arrows or a knob: change  ·  {choose}: done"
        if item.ends_match:
            return f"Hold {choose}: {item.label}\n{self.hold_warning}"
        choose = to_choose(self.context, guarded=item.guarded)
        if not has_keys(self.context):
            return f"{choose}: choose"
        hints = ["Left/Right: change" if item.steps else f"{choose}: choose"]
        if item.reset:
            hints.append("Delete: default")
        return "  ·  ".join([*hints, "Esc: back"])


class SplitMenu(Menu):
    """The list on the left, and something that moves on the right."""

    max_fps = 60
    width, list_x, list_width, least_rows, help = 744, -176, 364, MAX_ROWS, 50
    centred = False
