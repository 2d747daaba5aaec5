"""Direct tests of the rules for opening a port without asking the player."""

import pytest

from pong.input.controller.known_boards import KnownBoards
from pong.input.controller.permissions import NO_CONTROLLER, OpenReason, Permissions
from pong.input.controller.ports import Board
from pong.saved.store import Store
from tests.rig.game import write_state

# An Uno has a serial number of its own. A clone has none, so it is known by its USB socket.
UNO = Board(
    "COM3", "Uno", "2341:0043 SERIAL-A", has_unique_serial=True, usb_identity="2341:0043 SERIAL-A"
)
OTHER_UNO = Board(
    "COM3", "Uno", "2341:0043 SERIAL-B", has_unique_serial=True, usb_identity="2341:0043 SERIAL-B"
)
CLONE = Board("COM3", "CH340", "1a86:7523 at 1-3", usb_identity="1a86:7523")
NOT_USB = Board("COM3", "COM3", "COM3")
AN_HOUR = 3600  # seconds


@pytest.fixture
def permissions(known_boards):
    return Permissions(known_boards, exhibit=False)


@pytest.fixture
def exhibit_permissions(known_boards):
    """The rules for an exhibit, which is a game that runs in public with nobody in charge."""
    return Permissions(known_boards, exhibit=True)


def give_on_change_sketch(known_boards, board):
    """Record that the board's sketch sends only while its knob turns."""
    known_boards.update(board, format="#")
    known_boards.update_sketch(board, "#", on_change=True)


# ---- Accepting and declining ----


@pytest.mark.parametrize("board", [UNO, CLONE])
def test_a_new_board_is_neither_opened_nor_declined(permissions, board):
    assert permissions.open_reason(board, now=0) is None
    assert not permissions.is_declined(board)


def test_accepting_a_board_allows_only_that_board(permissions):
    permissions.accept(UNO)
    assert permissions.open_reason(UNO, now=0) is OpenReason.ACCEPTED
    assert permissions.open_reason(OTHER_UNO, now=0) is None


def test_an_accepted_board_is_opened_even_if_it_has_failed_and_was_silent(permissions):
    permissions.require_asking(UNO)
    permissions.on_silence(UNO)
    permissions.accept(UNO)
    assert permissions.open_reason(UNO, now=0) is OpenReason.ACCEPTED


def test_acceptance_ends_when_the_port_is_closed(permissions):
    permissions.accept(UNO)
    permissions.on_closed(UNO)
    assert permissions.open_reason(UNO, now=0) is None


def test_acceptance_ends_when_the_board_is_unplugged(permissions):
    permissions.accept(UNO)
    permissions.accept(CLONE)
    permissions.on_listed([CLONE])
    assert permissions.open_reason(UNO, now=0) is None
    assert permissions.open_reason(CLONE, now=0) is OpenReason.ACCEPTED


def test_acceptance_ends_when_the_computer_sleeps(permissions):
    permissions.accept(CLONE)
    permissions.on_wake()
    assert permissions.open_reason(CLONE, now=0) is None


@pytest.mark.parametrize(("board", "stays_declined"), [(UNO, True), (CLONE, False)])
def test_only_a_board_with_a_serial_number_stays_declined_after_a_replug(
    permissions, board, stays_declined
):
    permissions.decline(board)
    permissions.on_listed([board])
    assert permissions.is_declined(board)
    permissions.on_listed([])
    assert permissions.is_declined(board) is stays_declined


@pytest.mark.parametrize("board", [UNO, CLONE])
def test_accepting_a_board_undoes_declining_it(permissions, board):
    permissions.decline(board)
    permissions.accept(board)
    assert not permissions.is_declined(board)


# ---- Boards that have worked, or have failed ----


@pytest.mark.parametrize(
    ("now", "reason"), [(100, OpenReason.JUST_BACK), (110, OpenReason.JUST_BACK), (110.01, None)]
)
def test_a_board_may_come_back_for_ten_seconds_after_its_last_reading(permissions, now, reason):
    permissions.on_readings(CLONE, now=100)
    assert permissions.open_reason(CLONE, now) is reason


def test_a_board_that_worked_just_before_the_computer_slept_is_asked_about(permissions):
    permissions.on_readings(CLONE, now=100)
    permissions.on_wake()
    assert permissions.open_reason(CLONE, now=101) is None


def test_a_board_that_has_failed_is_asked_about_even_if_it_has_just_worked(permissions):
    permissions.on_readings(CLONE, now=100)
    permissions.require_asking(CLONE)
    assert permissions.open_reason(CLONE, now=101) is None


def test_a_board_that_failed_and_then_gave_readings_is_not_asked_about_again(permissions):
    permissions.require_asking(UNO)
    permissions.on_readings(UNO, now=100)
    assert permissions.open_reason(UNO, now=101) is OpenReason.JUST_BACK
    permissions.remember(UNO, [])
    assert permissions.open_reason(UNO, now=AN_HOUR) is OpenReason.REMEMBERED


def test_a_silent_board_is_asked_about_until_it_gives_readings(permissions):
    permissions.remember(UNO, [])
    permissions.on_readings(UNO, now=0)
    permissions.on_silence(UNO)
    assert permissions.open_reason(UNO, now=1) is None
    permissions.on_readings(UNO, now=2)
    assert permissions.open_reason(UNO, now=3) is OpenReason.REMEMBERED


@pytest.mark.parametrize(
    ("board", "is_remembered", "owns_port", "counts_as_silent"),
    [
        (UNO, False, False, True),
        (UNO, True, False, False),
        (UNO, False, True, False),
        (CLONE, False, True, True),
    ],
)
def test_a_newly_opened_board_counts_as_silent_unless_it_has_surely_worked_before(
    permissions, known_boards, store, board, is_remembered, owns_port, counts_as_silent
):
    permissions.set_named_port("COM3")
    if is_remembered:
        store.data.boards = [board.identity]
    if owns_port:
        store.data.port_owners = {"COM3": board.usb_identity}
    permissions.on_opened(board)
    assert known_boards.get(board).silent is counts_as_silent


# ---- Remembered boards ----


def test_a_board_with_a_serial_number_is_remembered_once_when_its_knob_turns(permissions, store):
    permissions.remember(UNO, [])
    permissions.remember(UNO, [])
    assert store.data.boards == [UNO.identity]
    assert permissions.open_reason(UNO, now=0) is OpenReason.REMEMBERED


def test_a_clone_is_never_remembered(permissions, store):
    permissions.remember(CLONE, [])
    assert store.data.boards == []
    store.data.boards = [CLONE.identity]
    assert permissions.open_reason(CLONE, now=0) is None


@pytest.mark.parametrize(
    ("later_boards", "index"), [([], 3), (["unknown"], 3), (["c", "b"], 1), (["a"], 0)]
)
def test_a_board_is_remembered_ahead_of_the_later_boards(permissions, store, later_boards, index):
    store.data.boards = ["a", "b", "c"]
    permissions.remember(UNO, later_boards)
    assert store.data.boards.index(UNO.identity) == index


def test_remembered_from_lists_a_board_and_those_after_it(permissions, store):
    store.data.boards = ["before", UNO.identity, "after"]
    assert permissions.remembered_from(UNO) == [UNO.identity, "after"]
    assert permissions.remembered_from(OTHER_UNO) == []


@pytest.mark.parametrize("forget", [Permissions.stop_auto_connect, Permissions.require_asking])
def test_forgetting_a_board_keeps_the_others_and_saves_once(permissions, store, forget):
    store.data.boards = ["before", UNO.identity, "after"]
    forget(permissions, UNO)
    forget(permissions, UNO)
    assert store.data.boards == ["before", "after"]
    assert store.save_count == 1


# ---- The named port, which is the one in the options or on the command line ----


def test_a_new_named_port_is_opened_whichever_board_is_there(permissions):
    permissions.set_named_port("COM3")
    assert permissions.named_port_is_new
    assert permissions.open_reason(CLONE, now=0) is OpenReason.NAMED
    assert permissions.open_reason(CLONE._replace(device="COM4"), now=0) is None


@pytest.mark.parametrize(
    ("owner", "board", "reason"),
    [
        (UNO.usb_identity, UNO, OpenReason.NAMED),
        (UNO.usb_identity, OTHER_UNO, None),
        (UNO.usb_identity, UNO._replace(device="COM4"), None),
        (NO_CONTROLLER, UNO, None),
        (NO_CONTROLLER, NOT_USB, None),
    ],
)
def test_a_named_port_that_was_tried_before_is_opened_only_for_its_owner(
    permissions, store, owner, board, reason
):
    store.data.port_owners = {"COM3": owner}
    permissions.set_named_port("COM3")
    assert not permissions.named_port_is_new
    assert permissions.open_reason(board, now=0) is reason


def test_readings_make_a_board_the_owner_of_the_named_port_and_save_that_once(permissions, store):
    permissions.set_named_port("COM3")
    permissions.on_readings(CLONE, now=0)
    permissions.on_readings(CLONE, now=1)
    permissions.on_readings(UNO._replace(device="COM4"), now=1)
    assert store.data.port_owners == {"COM3": "1a86:7523"}
    assert store.save_count == 1


def test_a_port_that_is_not_usb_gets_no_owner(permissions, store):
    permissions.set_named_port("COM3")
    permissions.on_readings(NOT_USB, now=0)
    assert store.data.port_owners == {}


@pytest.mark.parametrize(("board", "is_followed"), [(UNO, True), (CLONE, False)])
def test_only_a_named_board_with_a_serial_number_is_followed_to_another_port(
    permissions, board, is_followed
):
    permissions.set_named_port("COM3")
    permissions.on_readings(board, now=0)
    assert permissions.is_named(board)
    assert permissions.is_named(board._replace(device="COM4")) is is_followed
    assert not permissions.is_named(OTHER_UNO)


def test_a_named_board_is_followed_until_it_fails(permissions):
    moved_uno = UNO._replace(device="COM4")
    permissions.set_named_port("COM3")
    permissions.on_readings(UNO, now=0)
    permissions.require_asking(OTHER_UNO)
    assert permissions.is_named(moved_uno)
    permissions.require_asking(UNO)
    assert not permissions.is_named(moved_uno)


def test_naming_another_port_stops_following_the_board(permissions):
    permissions.set_named_port("COM3")
    permissions.on_readings(UNO, now=0)
    permissions.set_named_port("COM9")
    assert not permissions.is_named(UNO)


@pytest.mark.parametrize(
    ("named_port", "sends_on_change", "owners"),
    [("COM3", False, {"COM3": NO_CONTROLLER}), ("COM3", True, {}), ("COM4", False, {})],
)
def test_silence_marks_the_named_port_unless_the_knob_may_be_resting(
    permissions, known_boards, store, named_port, sends_on_change, owners
):
    if sends_on_change:
        give_on_change_sketch(known_boards, UNO)
    permissions.set_named_port(named_port)
    permissions.on_silence(UNO)
    assert store.data.port_owners == owners


def test_a_named_port_that_release_2_saved_under_a_windows_socket_still_opens():
    write_state({"version": 2, "port_owners": {"COM3": "1a86:7523 5&239973E5&0&6"}})
    permissions = Permissions(KnownBoards(Store()), exhibit=False)
    permissions.set_named_port("COM3")
    assert permissions.open_reason(CLONE, now=0) is OpenReason.NAMED


# ---- Exhibits ----


def test_an_exhibit_opens_a_clone_without_asking_only_once_it_has_worked(exhibit_permissions):
    assert exhibit_permissions.open_reason(CLONE, now=0) is None
    exhibit_permissions.on_readings(CLONE, now=0)
    assert exhibit_permissions.open_reason(CLONE, now=AN_HOUR) is OpenReason.ON_EXHIBIT
    exhibit_permissions.on_silence(CLONE)
    assert exhibit_permissions.open_reason(CLONE, now=AN_HOUR) is OpenReason.ON_EXHIBIT


def test_only_an_exhibit_excuses_the_silence_of_a_sketch_that_sends_on_change(
    permissions, exhibit_permissions, known_boards
):
    permissions.remember(UNO, [])
    permissions.on_silence(UNO)
    assert exhibit_permissions.open_reason(UNO, now=0) is None
    give_on_change_sketch(known_boards, UNO)
    assert exhibit_permissions.open_reason(UNO, now=0) is OpenReason.REMEMBERED
    assert permissions.open_reason(UNO, now=0) is None
