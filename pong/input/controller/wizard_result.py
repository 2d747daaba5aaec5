"""Saves the knobs that the wizard has found, and keeps a controller's other knob as it was.

Each knob has an *index* on its controller, 0 or 1, which it keeps when it is set up again. Who gets
which knob is saved apart from that, so setting a controller up beside a second one does not change
how it plays alone.
"""

from dataclasses import replace

from pong.calibration.fields import FieldId
from pong.calibration.knob_finder import Candidate, knob_field
from pong.decoding.calibrated import to_steps
from pong.decoding.formats import OWN_PROTOCOL, calibrated_key
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.input.controller.controllers import Controllers
from pong.input.controller.listener import Listener
from pong.saved.contents import KnownSketch


def save_knobs(controllers: Controllers, listener: Listener) -> list[int]:
    """Save the knobs that were found on one source, and return their indexes in turning order."""
    source = listener.source
    if listener.finder.knobs[0].encoding == "ours":
        indexes = _save_own_protocol(controllers, listener)
    else:
        indexes = _save_calibration(controllers, listener)
    if controller := controllers.controller_of(source):
        controller.load_settings()
        # The wizard's last page shows that the controller works, so it need not be announced.
        controller.was_live = controller.is_announced = source.is_live
    return indexes


def _save_own_protocol(controllers: Controllers, listener: Listener) -> list[int]:
    """Save only ends and directions, because a calibration would not read the sketch's buttons."""
    board = listener.source.board
    settings = list(controllers.known_boards.sketch(board, OWN_PROTOCOL.key).knobs)
    for knob in listener.finder.knobs:
        down, up = map(round, knob.ends)
        index = knob.field.place
        ends = (min(down, up), max(down, up))
        settings[index] = replace(settings[index], ends=ends, reverse=up > down, off=False)
    controllers.known_boards.update_sketch(board, OWN_PROTOCOL.key, knobs=tuple(settings))
    return [knob.field.place for knob in listener.finder.knobs]


def _save_calibration(controllers: Controllers, listener: Listener) -> list[int]:
    source, finder = listener.source, listener.finder
    encoding = finder.knobs[0].encoding
    # If the port is open but gives no readings, `source.format` belongs to some other sketch.
    earlier = source.format.calibration if source.is_live or not source.is_open else None
    fields: list[KnobField | None] = [None, None]
    sketch = KnownSketch()
    if earlier and earlier.encoding == encoding:
        fields = list(earlier.knobs)
        sketch = controllers.known_boards.sketch(source.board, source.format.key)
    settings = list(sketch.knobs)

    indexes = _choose_indexes(finder.knobs, fields)
    for index, knob in zip(indexes, finder.knobs, strict=True):
        old, new = fields[index], knob_field(knob)
        if old and old.label and _is_same_knob(knob, old):
            new = replace(new, label=old.label)  # a label shows only if both knobs are turned
        fields[index] = new
        settings[index] = replace(settings[index], ends=None, reverse=False, off=False)
    calibration = SketchCalibration(encoding, (fields[0], fields[1]))
    if source.is_live and source.format.key != calibrated_key(calibration):
        controllers.known_boards.forget_sketch(source.board, source.format.key)
    knobs = (settings[0], settings[1])
    sketch = replace(sketch, calibration=calibration, knobs=knobs, baud=finder.baud)
    controllers.known_boards.add_calibrated_sketch(source.board, sketch)
    controllers.restart(source, calibration)

    controller = controllers.controller_of(source)
    if controller and source.is_live:
        for index, knob in zip(indexes, finder.knobs, strict=True):
            controller.start_from(index, to_steps(knob_field(knob), finder.latest_value(knob)))
    return indexes


def _choose_indexes(knobs: list[Candidate], earlier: list[KnobField | None]) -> list[int]:
    """Return each knob's earlier index. A new knob gets an empty one, or else what is left."""
    kept = {
        position: index
        for position, knob in enumerate(knobs)
        for index, field in enumerate(earlier)
        if field and _is_same_knob(knob, field)
    }
    if len(set(kept.values())) < len(kept):  # one number has turned out to be two labelled knobs
        return [0, 1]
    free = [index for index in (0, 1) if index not in kept.values()]
    free.sort(key=lambda index: earlier[index] is not None)
    return [kept[position] if position in kept else free.pop(0) for position in range(len(knobs))]


def _is_same_knob(knob: Candidate, field: KnobField) -> bool:
    if not knob.shares_column_with(FieldId(field.shape, field.place)):
        return False
    return field.label is None or knob.usual_number(field.label[0]) == field.label[1]
