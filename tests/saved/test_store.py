"""Tests of state.json: old versions, damage, failing disks, and several games running at once."""

import json
import os
import signal
import subprocess
import sys
import time
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from threading import Event

import pytest

import pong.saved.store
from pong.decoding.knob_settings import KnobSettings
from pong.decoding.protocol import Reading, encode
from pong.options import writer
from pong.saved.contents import Score
from pong.saved.store import Store
from pong.support import disk, files
from pong.support.typed_data import load_valid_fields, merge
from tests.rig.effort import by_effort, slow
from tests.rig.game import write_state
from tests.rig.matches import place_ball


def data_file(name):
    """Return a state file exactly as an older release wrote it."""
    return (Path(__file__).parents[1] / "data" / name).read_bytes()


VERSION_1 = data_file("state-1.0.0.json")
VERSION_2 = data_file("state-2.0.0.json")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "state").mkdir()
    return tmp_path / "state/state.json"


def play_solo(game):
    """Score 5 points, and restart."""
    game.rally()
    game.match.scoreboard.scores[0] = 5
    game.frame()
    game.tap("escape")
    game.choose("Restart")


def knobs(saved):
    return saved.known["2341:0043 957"].sketches["byte"].knobs


@pytest.mark.parametrize("byte_order_mark", [b"", b"\xef\xbb\xbf"])
def test_a_version_1_file_loads_completely(path, byte_order_mark):
    path.write_bytes(byte_order_mark + VERSION_1)
    store = Store()
    with store.edit() as saved:
        saved.wins["easy"] += 1
    saved = Store().data
    assert knobs(saved) == (KnobSettings((9, 250), True, 50), KnobSettings(off=True))
    assert saved.boards == ["2341:0043 957", "2341:0043 123"]
    assert saved.known["2341:0043 957"].format == "byte"
    assert saved.controllers_swapped
    assert saved.known["2341:0043 957"].sketches["byte"].swapped
    assert saved.scores == {"solo": [Score(12)], "breakout": [Score(340)]}
    assert saved.wins == {"easy": 3, "hard": 3}
    assert b'"version": 5' in path.read_bytes()
    assert not store.problems


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        VERSION_1[:90],
        b"\xff\xfe\0",
        b"[]",
        b'{"a":' + b"[" * 99_999,
        b" " * 2_000_000,
    ],
    ids=["empty", "cut short", "not UTF-8", "not an object", "nested too deeply", "too large"],
)
def test_a_damaged_file_is_backed_up_and_the_game_goes_on(start, path, damage):
    earlier = path.with_name("state-damaged-1.json")
    earlier.write_text("earlier")
    path.write_bytes(damage)
    game = start(mode="solo")
    assert "damaged" in game.notice
    play_solo(game)
    assert path.with_name("state-damaged-2.json").read_bytes() == damage
    assert earlier.read_text() == "earlier"
    assert game.best_scores() == {"solo": 5}


def test_a_file_from_a_newer_release_is_not_overwritten(start, path):
    path.write_bytes(newer := b'{"version": 6, "boards": {"new": "shape"}}')
    game = start(mode="solo")
    assert "newer Knob Pong" in game.notice
    play_solo(game)
    assert path.read_bytes() == newer
    game.tap("escape")
    game.choose("Records")
    game.select("Solo")
    assert "5" in game.texts


def test_the_game_runs_and_warns_if_the_state_folder_cannot_be_written(start, tmp_path):
    game = start(mode="solo")
    (tmp_path / "state").write_text("a file in the folder's place")
    play_solo(game)
    game.frame()
    assert "Nothing new is saved" in game.notice


def entries(tree, parent_keys=()):
    """Yield every value in some JSON, with the keys and indexes that lead to it."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield (*parent_keys, key), value
        if isinstance(value, dict | list):
            yield from entries(value, (*parent_keys, key))


def keys_of_lost_entry(damaged_keys):
    """Return the keys of the entry that may be dropped when the value at these keys is damaged."""
    # These entries are dropped as a whole. The number is how many keys lead to each.
    for name, depth in {"calibration": 5, "ends": 7, "knobs": 5, "scores": 2}.items():
        if name in damaged_keys:
            return damaged_keys[:depth]
    return damaged_keys


JUNK = [None, float("nan"), "\ud800", -1, 1e99, "x", [[]], {"a": []}]


@pytest.mark.parametrize("junk", by_effort(quick=JUNK[:3], thorough=JUNK))
@slow
def test_damage_to_any_one_field_leaves_the_others_intact(path, junk):
    path.write_bytes(VERSION_2)
    full = json.loads(json.dumps(asdict(Store().data)))
    full["port_owners"], full["party"] = {"COM3": "2341:0043"}, None
    del full["known"]["2341:0043 at 5&239973E5&0&6"], full["known"]["2341:0043 at 1-4"]
    leaves = [(keys, value) for keys, value in entries(full) if not isinstance(value, dict | list)]
    for damaged_keys, _ in entries(full):
        damaged = deepcopy(full)
        reduce(getitem, damaged_keys[:-1], damaged)[damaged_keys[-1]] = junk
        path.write_text(json.dumps(damaged))
        Store()  # this one repairs the file
        after = Store()
        assert not after.problems
        kept = json.loads(json.dumps(asdict(after.data)))
        lost = keys_of_lost_entry(damaged_keys)
        for (*keys, last), value in leaves:
            if (*keys, last)[: len(lost)] != lost:
                parent = reduce(getitem, keys, kept)
                if isinstance(parent, list):
                    assert value in parent
                else:
                    assert parent[last] == value


@pytest.mark.parametrize(
    ("right", "wrong", "named", "calibration"),
    [
        (b'"swapped"', b'"colour": 1, "swapped"', "colour", KnobSettings((9, 250), True, 50)),
        (b'"turn": 50', b'"turn": 19', "byte/1 turn", KnobSettings((9, 250), True)),
        (b"250", b"10", "byte/1 ends", KnobSettings(None, True, 50)),
    ],
)
def test_a_damaged_entry_is_named_and_the_original_is_backed_up_once(
    start, path, right, wrong, named, calibration
):
    path.write_bytes(original := VERSION_1.replace(right, wrong))
    assert named in start().notice
    assert not start().notice
    assert [backup.read_bytes() for backup in path.parent.glob("*damaged*")] == [original]
    assert knobs(Store().data)[0] == calibration
    assert Store().data.wins == {"easy": 2, "hard": 3}


@pytest.mark.parametrize("three", [b"3.0", b'"3"'])
def test_a_number_written_as_a_float_or_a_string_is_accepted(path, three):
    path.write_bytes(VERSION_1.replace(b'"hard": 3', b'"hard": ' + three))
    store = Store()
    assert repr(store.data.wins["hard"]) == "3"
    assert not store.problems


def test_a_new_field_is_loaded_and_merged_by_its_type_alone():
    @dataclass
    class Later:
        knob: KnobSettings | None
        lists: dict[str, list[str]]

    wrong = []
    raw = {"knob": {"turn": 1, "off": True}, "lists": {"a": ["b", 1]}}
    assert load_valid_fields(raw, Later, wrong) == Later(KnobSettings(off=True), {"a": ["b"]})
    assert wrong == ["knob turn", "lists a 2"]
    assert merge({}, {"a": ["b"]}, {"a": ["c"]}) == {"a": ["c", "b"]}


def test_two_games_keep_each_others_changes(path):
    path.write_bytes(VERSION_1)
    one, other = Store(), Store()
    with one.edit() as saved:
        saved.wins["easy"] += 1
        saved.scores["solo"].append(Score(50))
        saved.boards.remove("2341:0043 957")
        saved.known["2341:0043 957"].format = ""
    with other.edit() as saved:
        saved.wins["easy"] += 1
        saved.scores["solo"].append(Score(20))
        saved.boards.append("new")
        saved.known["2341:0043 957"].request = "P"
    saved = Store().data
    assert saved.wins == {"easy": 4, "hard": 3}
    assert [score.points for score in saved.scores["solo"]] == [12, 50, 20]
    assert saved.boards == ["2341:0043 123", "new"]
    assert (saved.known["2341:0043 957"].format, saved.known["2341:0043 957"].request) == ("", "P")


def start_python(program, tmp_path, **details):
    folders = {"XDG_STATE_HOME": str(tmp_path), "PYTHONPATH": str(files.PACKAGE_FOLDER.parent)}
    return subprocess.Popen([sys.executable, "-c", program], env=os.environ | folders, **details)


def test_three_programs_that_save_at_once_lose_no_win(path, tmp_path):
    program = """
from pathlib import Path
from pong.saved.records import Records, Store
records = Records(Store(Path("state/state.json")))
for _ in range(40):
    records.add_win("hard")
    records.store.flush()
"""
    games = [start_python(program, tmp_path) for _ in range(3)]
    assert [game.wait(60) for game in games] == [0, 0, 0]
    assert Store().data.wins == {"hard": 120}


@pytest.mark.parametrize(
    ("theirs", "verdict"), [(9, "number 2"), (3, "number 2"), (2, "a new record")]
)
def test_a_record_is_new_only_if_it_beats_the_other_games_too(start, theirs, verdict):
    game = start("match.lives = 1", "solo")
    with Store().edit() as saved:
        saved.scores["solo"] = [Score(theirs)]
    game.rally()
    for score in (1, 2, 3):
        game.match.scoreboard.scores[0] = score
        game.run(0.1)
    place_ball(game.match, 0, 400, 1, 1)
    game.run(0.6)
    game.tap("enter")
    assert game.shows(f"Score: 3  ·  {verdict}")


def score_and_change_a_setting(game):
    game.rally()
    game.match.scoreboard.scores[0] = 5
    game.frame()
    game.tap("escape")
    game.choose("Settings", "Paddle")
    game.tap("right")


def test_a_score_and_a_setting_are_saved_without_leaving_the_screen(start):
    score_and_change_a_setting(game := start(mode="solo"))
    assert game.best_scores() == {"solo": 5}
    assert "height = 85" in game.path.read_text()


@pytest.mark.parametrize("then", [lambda game: game.run(2.5), lambda game: game.quit()])
def test_a_write_that_fails_is_tried_again(start, monkeypatch, then):
    def full(path, data):
        raise OSError(28, "No space left on device")

    game = start(mode="solo")
    with monkeypatch.context() as patch:
        patch.setattr(pong.saved.store, "write_atomically", full)
        patch.setattr(writer, "write_atomically", full)
        score_and_change_a_setting(game)
        game.run(0.2)
        assert "No space left" in game.notice
        assert not game.saved()
    then(game)
    assert game.best_scores() == {"solo": 5}
    assert "height = 85" in game.path.read_text()


def test_the_game_plays_on_while_the_disk_hangs(start):
    game = start(mode="solo")
    game.waits_for_disk = False
    recovered = Event()
    hang = disk.submit(lambda: recovered.wait(20))
    score_and_change_a_setting(game)
    game.tap("right", "escape", "escape", "escape")
    ball = game.ball()
    game.until(lambda: game.ball() != ball)
    assert not hang.done()
    assert game.path.read_text() == ""
    recovered.set()
    game.quit()
    assert game.best_scores() == {"solo": 5}
    assert "height = 90" in game.path.read_text()


@pytest.mark.parametrize(
    ("ending", "status"),
    [("os.kill(os.getpid(), signal.SIGHUP)", 0), ("disk.wait(); os._exit(1)", 1)],
    ids=["the terminal is closed", "the display goes, and Xlib exits"],
)
def test_a_sudden_exit_keeps_the_score_and_the_settings(linux, tmp_path, ending, status):
    (tmp_path / "options.toml").write_text("")
    program = f"""
import os, signal, sys
from serial.tools import list_ports
from pong import __main__
from pong import app
from pong.support import disk
list_ports.comports = list
frame = app.App.frame
def last_frame(self, now):
    self.options.change(app.Setting("ball", "size"), 10)
    frame(self, now)
    self.screens.play_screen.referee.record_keeper.has_moved_paddle = True
    self.screens.play_screen.match.scoreboard.scores[0] = 5
    frame(self, now + 0.05)
    {ending}
app.App.frame = last_frame
sys.exit(__main__.main(["--mode", "solo"]))
"""
    game = start_python(
        program, tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    )
    assert game.wait(60) == status
    assert Store(tmp_path / "knob-pong/state.json").data.scores["solo"][0].points == 5
    assert "size = 10" in (tmp_path / "options.toml").read_text()


def test_old_temporary_files_are_removed_at_the_next_start(start, path, tmp_path):
    abandoned = [path.with_name(".state.json.77.tmp"), tmp_path / ".options.toml.77.tmp"]
    someone_elses, in_use = tmp_path / ".notes.77.tmp", path.with_name(".state.json.78.tmp")
    for temp_file in (*abandoned, someone_elses):
        temp_file.touch()
        os.utime(temp_file, (time.time() - 3600,) * 2)
    in_use.touch()
    start().quit()
    assert set(tmp_path.rglob("*.tmp")) == {someone_elses, in_use}


def test_a_version_2_file_loads_completely(path):
    path.write_bytes(VERSION_2)
    store = Store()
    with store.edit() as saved:
        saved.wins["normal"] += 1
    saved = Store().data
    assert not store.problems
    assert (saved.wins, saved.scores) == ({"normal": 2}, {"solo": [Score(17)]})
    assert [(guest.name, guest.wins) for guest in saved.party.guests] == [
        ("Ann", 1),
        ("Cy", 0),
        ("Bo", 0),
    ]
    assert saved.known["2341:0043 PRINTER-9"].declined


@pytest.mark.parametrize(
    ("line", "identity", "tops"),
    [
        (lambda a, b: b"%.2f V\r\n" % (a * 5 / 1023), {"serial": "VOLTS-1"}, (126, 260)),
        (lambda a, b: b"pot1:%d pot2:%d\r\n" % (4 * a, b), {"serial": "PLAIN-2"}, (394, 126)),
        (lambda a, b: bytes([a // 4]), {"serial": None, "socket": "1-4"}, (126, 260)),
        (lambda a, b: b"L%d R%d\r\n" % (a, b), {"serial": "5&239973E5&0&6"}, (126, 126)),
    ],
)
def test_a_controller_that_release_2_knew_plays_at_once(
    start, path, usb, cable, line, identity, tops
):
    from tests.rig.boards import NoisySketch

    path.write_bytes(VERSION_2)
    game = start(
        "match.serve = 'manual'", cables=[usb.plug(cable(board := NoisySketch(line)), **identity)]
    )
    if identity["serial"] not in ("VOLTS-1", "PLAIN-2"):
        game.accept()
    game.connect(skip_set_up=False)
    for knob in (0, 1):
        game.turn(board, knob, 256, seconds=0.3)
    game.run(0.5)
    assert (game.paddle_top(0), game.paddle_top(1)) == pytest.approx(tops, abs=5)


@pytest.mark.parametrize("release", ["3.0.0", "4.0.0", "4.0.0-swapped"])
def test_a_version_3_or_4_file_loads_completely(path, release):
    path.write_bytes(original := data_file(f"state-{release}.json"))
    with (store := Store()).edit() as saved:
        saved.last_name = "Ann"
    store.flush()
    assert not store.problems
    old, new = json.loads(original), json.loads(path.read_bytes())
    for name in old.keys() - {"version", "known", "swapped", "last_name"}:
        assert new[name] == old[name]
    for identity, old_board in old["known"].items():
        board = new["known"][identity]
        for name in ("declined", "silent", "request", "firmata", "format"):
            assert board[name] == old_board[name]
        assert board["sketches"].keys() >= old_board["sketches"].keys()
        for key, lesson in old_board["lessons"].items():
            assert board["sketches"][key]["baud"] == lesson.pop("baud")
            assert board["sketches"][key]["calibration"] == lesson


@pytest.mark.parametrize("is_swapped", [False, True])
@pytest.mark.parametrize(
    ("line", "baud", "serial", "tops"),  # the paddles are where release 4.0.0 put them
    [
        (lambda a, b: b"%d,%d\r\n" % (a, b), 115200, "TWO-KNOBS-8", (56, 395)),
        (lambda a, b: encode(Reading((4 * a, 4 * b))), 115200, "FULL-9", (436, 260)),
        (lambda a, b: b"%.2f V\r\n" % (a / 200), 57600, None, (396, 260)),
        (lambda a, b: b"%d,%d\r\n" % (4 * a, b), 9600, "SECOND-2", (125, 464)),
    ],
)
def test_a_board_plays_as_it_did_in_release_4(
    start, path, usb, cable, boards, line, baud, serial, tops, is_swapped
):
    path.write_bytes(data_file("state-4.0.0-swapped.json" if is_swapped else "state-4.0.0.json"))
    identity = {"serial": serial} if serial else {"serial": None, "socket": "2-2", "maker": 0x1A86}
    wire = usb.plug(cable(), **identity)
    for _ in ("as it is converted", "and in the next run"):
        wire.board = boards.NoisySketch(line, baud=baud)
        game = start("match.serve = 'manual'", cables=[wire], fps=20)
        if not serial:
            game.accept()
        game.connect(skip_set_up=False)
        for knob, counts in enumerate((256, 900)):
            game.turn(wire.board, knob, counts, seconds=0.3)
        game.run(0.6)
        expected = tops[::-1] if is_swapped else tops
        assert (game.paddle_top(0), game.paddle_top(1)) == pytest.approx(expected, abs=3)


# By release and serial number: what the board sends, and the y of each paddle's top edge when both
# knobs are turned a quarter of the way.
STORED_BOARDS = {
    "3.0.0 PROVED-1": (lambda a, b: b"%d\r\n" % a, (126, 260)),
    "3.0.0 SECOND-2": (lambda a, b: b"%d,%d\r\n" % (4 * a, b), (126, 126)),
    "3.0.0 TAUGHT-4": (lambda a, b: b"L%.2f R%.2f\r\n" % (a / 200, b / 200), (394, 394)),
    "3.0.0 REVERSED-5": (lambda a, b: b"pot: %d\r\n" % a, (394, 260)),
    "3.0.0 FIRMATA-6": (None, (126, 260)),
    "3.0.0 OURS-7": (lambda a, b: encode(Reading((4 * a, 4 * b))), (394, 394)),
    "3.0.0 clone": (lambda a, b: bytes([a // 4]), (126, 260)),
    "3.0.0 PROVED-1 with-a-heading": (lambda a, b: b"Value\r\n%d\r\n" % a, (126, 260)),
    "1.0.0-numbers CALIBRATED-1": (lambda a, b: b"%d\r\n" % a, (41, 260)),
}


@pytest.mark.parametrize("name", STORED_BOARDS)
def test_a_board_that_an_older_release_calibrated_needs_no_set_up(
    start, path, usb, cable, boards, name
):
    release, serial, *_ = name.split()
    line, tops = STORED_BOARDS[name]
    path.write_bytes(data_file(f"state-{release}.json"))
    board = (
        boards.NoisySketch(line, baud=115200 if "OURS" in name else 9600)
        if line
        else boards.Firmata()
    )
    identity = {"serial": None, "socket": "1-8"} if serial == "clone" else {"serial": serial}
    game = start("match.serve = 'manual'", cables=[usb.plug(cable(board), **identity)], fps=30)
    if serial in ("clone", "FIRMATA-6"):  # the old release asked about these too
        game.accept()
    game.connect(skip_set_up=False)
    for knob in (0, 1):
        game.turn(board, knob, 256, seconds=0.3)
    game.run(0.5)
    assert not game.setting_up
    assert (game.paddle_top(0), game.paddle_top(1)) == pytest.approx(tops, abs=5)


@pytest.mark.parametrize(
    ("release", "serial", "scale"), [("3.0.0", "GUESS-3", 4), ("1.0.0-numbers", "GUESS-2", 1)]
)
def test_a_range_that_was_only_guessed_opens_set_up_and_still_applies_meanwhile(
    start, path, usb, cable, boards, release, serial, scale
):
    path.write_bytes(data_file(f"state-{release}.json"))
    board = boards.NoisySketch(lambda a, b: b"%d\r\n" % (scale * a), knobs=(256, 0))
    game = start(cables=[usb.plug(cable(board), serial=serial)], fps=30)
    game.connect(skip_set_up=False)
    assert game.setting_up
    assert game.paddle_top() == pytest.approx(126, abs=5)


def test_a_format_and_a_calibration_that_release_1_stored_still_play(start, usb, cable, boards):
    identity = "2341:0043 95736323632351E0"
    calibration = {"ends": [50, 200], "reverse": True, "turn": 100, "off": False}
    state = {"formats": {identity: "byte"}, "calibrations": {f"{identity}/byte/1": calibration}}
    write_state({"version": 1, "boards": [identity], **state})
    board = boards.NoisySketch(lambda a, _: bytes([a // 4]))
    game = start("match.serve = 'manual'", cables=[usb.plug(cable(board))])
    game.connect(skip_set_up=False)
    for counts, top in ((800, 0), (200, 520)):
        board.turn(0, counts)
        assert game.run(1, game.paddle_top)[-1] == top


@pytest.mark.parametrize(("version", "opens"), [(3, True), (4, False)])
def test_a_second_knob_whose_range_was_never_proved_opens_set_up_once(
    start, usb, cable, boards, version, opens
):
    identity = "2341:0043 95736323632351E0"
    sketch = {"baud": 9600, "second_knob": True}
    sketch |= {"knobs": [{"proved": True}, {"proved": False}]} if opens else {"calibrated": True}
    known = {identity: {"format": "##", "sketches": {"##": sketch}}}
    write_state({"version": version, "boards": [identity], "known": known})
    board = boards.NoisySketch(lambda a, b: b"%d,%d\r\n" % (a, 100 + b * 614 // 1023))
    game = start("match.serve = 'manual'", cables=[usb.plug(cable(board))], fps=20)
    game.connect(skip_set_up=False)
    assert game.setting_up is opens
    if opens:
        game.calibrate(board)
        game = start(None, cables=game.cables, fps=20)
        game.connect(skip_set_up=False)
        assert game.plays(board, 2)
