"""What counts as evidence about a board or a knob, and when it stops counting. No port is used."""

from pong.decoding.calibrated import CalibratedDecoder
from pong.decoding.decoder import DetectedFormat
from pong.decoding.proof import Proof
from pong.decoding.second_knob import SecondKnob
from pong.decoding.sketch_calibration import KnobField, SketchCalibration
from pong.decoding.swing import Swing
from pong.input.controller.connection import MOST_NONSENSE, SerialConnection
from pong.input.controller.controller import Controller
from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.permissions import OpenReason, Permissions
from pong.input.controller.ports import Board
from pong.options.schema import ControllerOptions
from pong.saved.contents import Calibration
from pong.saved.store import Store
from pong.saved.upgrade import OldSaved, upgraded
from pong.support.worker import Job

FRAME = 0.02  # seconds
CLONE, TWIN = (Board(f"COM{n}", "CH340", f"1a86:7523 at 1-{n}", kind="1a86:7523") for n in (3, 4))


class Bench:
    """A link and its box. It stands in for both the worker and the port."""

    baudrate = 9600

    def __init__(self):
        memory = KnownBoards(Store())
        self.now, self.data = 0.0, b""
        self.connection = SerialConnection(CLONE, lambda *_: self, self, memory)
        self.open()
        self.box = Controller(self.connection, memory)

    def open(self):
        self.connection.open(CLONE, ControllerOptions(baud=self.baudrate), unasked=False, only="")

    def frame(self, data):
        self.now, self.data = self.now + FRAME, data
        self.connection.poll(self.now)
        self.box.update(FRAME)

    def send(self, values):
        for value in values:
            self.frame(b"%d\n" % value)

    def submit(self, work):
        (job := Job(work)).run()
        return job

    def read(self, _):
        data, self.data = self.data, b""
        return data

    def close(self):
        pass


# ---- Boards ----


def test_an_exhibit_opens_a_clone_unasked_only_once_it_has_worked():
    permissions = Permissions(KnownBoards(Store()), exhibit=True)
    assert permissions.open_reason(CLONE, now=0) is None
    permissions.gave_readings(CLONE, now=0)
    assert permissions.open_reason(CLONE, now=3600) is OpenReason.ON_EXHIBIT


def test_a_yes_does_not_outlast_the_computers_sleep():
    permissions = Permissions(KnownBoards(Store()), exhibit=False)
    permissions.accept(CLONE)
    permissions.on_wake()
    assert permissions.open_reason(CLONE, now=0) is None


def test_a_named_port_that_release_2_gave_to_a_windows_socket_still_opens_for_its_board():
    store = Store()
    store.now = upgraded(OldSaved(port_owners={"COM3": "1a86:7523 5&239973E5&0&6"}))
    permissions = Permissions(KnownBoards(store), exhibit=False)
    permissions.name("COM3")
    assert permissions.open_reason(CLONE, now=0) is OpenReason.NAMED


def test_noise_between_good_readings_never_adds_up_to_another_sketch():
    bench = Bench()
    bench.send([500] * 10)
    for _ in range(4):
        bench.frame(b"\xf8" * (MOST_NONSENSE // 2) + b"\n")
        assert bench.connection.live
        bench.send([500])


def test_a_rate_that_garbled_only_a_greeting_is_tried_again_after_a_lull():
    search = KnownBoards(Store()).search(CLONE, ControllerOptions())
    first = search.baud
    search.feed(b"\xf8\x80\0" * 8, now=0)
    assert search.baud != first
    tried = set()
    for tenth in range(100):
        search.feed(b"", tenth / 10)
        tried.add(search.baud)
    assert first in tried


# ---- Knobs ----


def test_a_borrowed_lesson_is_unproved_again_once_it_is_taught_anew():
    memory = KnownBoards(Store())
    old, new = (
        SketchCalibration("lines", (KnobField("#", 0, 0, top, top), None)) for top in (500, 900)
    )
    style = CalibratedDecoder(old).style
    memory.teach(CLONE, DetectedFormat(), old)
    memory.note_sketch(TWIN, style, knobs=(Calibration(proved=True), Calibration()))
    memory.teach(CLONE, style, new)
    assert memory.lessons(TWIN) == [new]
    assert not memory.sketch(TWIN, style).knobs[0].proved


def test_half_a_proof_does_not_outlast_an_upload():
    bench = Bench()
    bench.send([0] * 30)
    bench.connection.close()
    bench.frame(b"")
    bench.open()
    bench.send([*range(100, 1023, 20), *[1023] * 30])
    assert bench.box.is_unproved(bench.box.knobs[0])
    bench.send([*range(1023, 0, -20), *[0] * 30])
    assert not bench.box.is_unproved(bench.box.knobs[0])


def test_lines_that_run_together_now_and_then_never_widen_the_range():
    assert Proof().better_guess([512, 5125] * 5, 1023) == 1023
    assert Proof().better_guess([2000] * 3, 1023) == 4095


def test_a_second_number_that_has_only_risen_is_not_yet_a_knob():
    trial, rise = SecondKnob(), [n / 20 for n in range(21)]
    for second in [0] * 60 + rise + [1] * 60:
        trial.see(0.5, second, FRAME)
    assert not trial.is_certain
    for second in reversed(rise):
        trial.see(0.5, second, FRAME)
    assert trial.is_certain


def test_teach_takes_no_drift_in_the_last_digit_of_a_large_number_for_a_knob():
    to_and_fro = [*range(10), *range(10, 0, -1)] * 2

    def swing(base):
        return Swing([(n / 10, base + value) for n, value in enumerate(to_and_fro)], now=4)

    assert swing(0).is_a_knob()
    assert not swing(1000).is_a_knob()
