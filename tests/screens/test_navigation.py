"""Tests of the title, the menus and the end of a match, with each kind of device."""

import tomllib
from random import Random

import pygame
import pytest

from pong.decoding.protocol import Reading, encode
from pong.game.objects import LEFT, RIGHT, clamp
from pong.options import writer
from pong.options.keys import SCANCODES
from pong.options.reader import parse_options
from pong.options.schema import SECTIONS
from pong.options.writer import commented_defaults
from tests.rig.effort import slow
from tests.rig.matches import match_snapshot, place_ball

QUICK_MATCH = "match.winning_score = 2\nball.speed = 1500\n"
# Only a rally with a return is replayed, so no serve may be missed.
MATCH_WITH_REPLAY = QUICK_MATCH + "paddle.height = 300\nball.steepness = 0.4\n"


def open_settings(game, page):
    game.tap("escape")
    game.choose("Settings", page)


def win(game, side):
    """Win the match's last point, and wait until the result screen accepts input."""
    game.rally()
    place_ball(game.match, 420 if side == LEFT else -420, 0, 1, 0)
    game.until(lambda: game.at_end)
    game.run(0.6)


@pytest.mark.parametrize("key", ["q", "a", "p", "l", "space", "enter"])
def test_a_paddle_key_space_or_enter_starts_a_game_from_the_title(start, key):
    game = start(mode=None)
    game.tap("x", key)
    game.run(0.2)
    assert game.playing
    assert game.mode == "two-player"
    assert not game.match.in_play


def test_a_knob_starts_no_game_behind_a_minimised_window(plugged, sketch):
    game = plugged(board := sketch(), mode=None)
    game.post(pygame.WINDOWMINIMIZED)
    board.knobs[0] = 0
    game.run(1)
    game.post(pygame.WINDOWRESTORED)
    game.run(1)
    assert game.at_title


def test_from_the_title_to_a_rematch_with_keys_only(start):
    game = start(MATCH_WITH_REPLAY, mode=None)
    game.hold("q", 0.1)
    game.hold("a", 0.1)
    first = game.match
    game.until(lambda: game.replaying, seconds=30)
    ending = match_snapshot(first)
    replay = game.pictured_match
    assert replay is not first
    game.until(lambda: game.at_end)
    assert match_snapshot(replay) == ending
    assert game.heading == ("You win" if first.scoreboard.winner == LEFT else "Good try")
    assert not game.shows("units")
    game.run(0.6)
    game.tap("space")
    assert game.playing
    assert game.match.scoreboard.scores == [0, 0]


@pytest.mark.parametrize("key", ["space", "enter"])
def test_a_late_press_at_the_end_of_a_match_does_not_start_the_rematch(start, key):
    game = start("match = {winning_score = 1, replay = false}")
    game.tap("space")
    place_ball(game.match, 420, 0, 1, 0)
    game.until(lambda: game.at_end)
    game.run(0.3)
    game.tap(key)
    game.run(0.3)
    assert game.at_end
    game.tap(key)
    assert game.playing


class Player:
    """Someone who has only one knob and one button, on a simulated Uno.

    Simulating the Uno is slow, so this player wastes no time.
    """

    def __init__(self, game, uno):
        self.game = game
        self.uno = uno
        self.position = 0.5  # of the knob, from 0 to 1

    def turn(self, position, seconds=0.15):
        self.position = position
        self.uno.turn(0, 18 + 987 * position)  # within the margins at the ends of the turn
        self.game.run(seconds)

    def press(self):
        """Press the button, and hold it for as long as the menu asks."""
        self.uno.send_command("button", 0, 1)
        self.game.run(0.05)
        self.game.until(lambda: "hold" not in self.game.texts, seconds=2.1)
        self.uno.send_command("button", 0, 0)
        self.game.run(0.05)

    def choose(self, label):
        """Turn to a row, quickly while it is far away and then slowly, and press the button."""
        labels = self.game.labels
        turn_per_row = 1 / max(8, 1.1 * len(labels))
        for _ in range(250):
            if self.game.selected == label:
                self.press()
                return
            # The list wraps round, so there are two ways to the row. Take the shorter one,
            # unless the knob would reach its end first.
            rows_down = (labels.index(label) - labels.index(self.game.selected)) % len(labels)
            ways = sorted([rows_down, rows_down - len(labels)], key=abs)
            possible = [rows for rows in ways if 0.03 < self.position + rows * turn_per_row < 0.97]
            rows = (possible or ways)[0]
            step = clamp(0.5 * rows * turn_per_row, -0.1, 0.1)
            self.turn(clamp(self.position + step, 0, 1), seconds=0.05)
        raise AssertionError(f"the knob never reached {label}")


def test_from_the_title_to_a_rematch_with_knob_and_button_only(plugged, new_uno):
    uno = new_uno(512)
    game = plugged(uno, MATCH_WITH_REPLAY, mode=None)
    player = Player(game, uno)
    game.run(1)
    assert game.at_title
    player.turn(0)
    assert game.playing
    player.turn(0.5)
    for _ in range(30 * game.fps):
        if not game.playing:
            break
        if game.match.in_play:
            game.frame()
        else:
            player.press()
    game.until(lambda: game.replaying, seconds=2)
    player.press()
    game.run(0.6)
    assert game.at_end
    player.press()
    assert game.playing
    assert not game.match.is_over
    assert game.match.serve_count == 0


@slow
def test_a_knob_and_button_choose_a_game_set_a_number_and_spell_a_name(plugged, new_uno):
    uno = new_uno(512)
    game = plugged(uno, mode=None)
    player = Player(game, uno)
    player.press()
    for label in ("Settings", "Ball", "Size"):
        player.choose(label)
    assert game.beside("Size") == "12"
    player.turn(1)
    player.press()
    for label in ("Back", "Left player", "Name", "J", "abc", "o", "Done", "Back", "Back"):
        player.choose(label)
    player.choose("Games")
    player.choose("Soccer")
    assert game.mode == "soccer"
    assert game.match.ball.width == 60
    assert game.place_of("Jo")[0] < 400
    assert "size = 60" in game.path.read_text()


def test_a_window_that_returns_under_a_resting_pointer_keeps_its_selection(start):
    game = start()
    game.tap("escape")
    game.post(pygame.WINDOWENTER)
    game.point(400, 300)
    assert game.selected == "Resume"
    game.run(0.3)
    game.point(400, 341)
    assert game.selected == "Party"


def test_the_mouse_drives_the_menus(start):
    def click(text):
        game.click(*game.place_of(text))

    game = start(mode=None)
    game.click(button=pygame.BUTTON_RIGHT)
    for text in ("Settings", "Paddle", "›", "›", "Back"):
        click(text)
    assert "\nheight = 90\n" in game.path.read_text()


def test_gamepads_can_come_and_go_and_drive_paddles_and_menus(start, sdl):
    def press(pad, *buttons):
        for button in buttons:
            for is_down in (1, 0):
                sdl.SDL_JoystickSetVirtualButton(pad, button, is_down)
                game.run(0.05)

    game = start('match.serve = "manual"')
    one, two = sdl.plug(), sdl.plug()
    game.frame()
    sdl.SDL_JoystickSetVirtualAxis(one, 1, -32768)
    sdl.SDL_JoystickSetVirtualAxis(two, 1, 3000)  # a stick that does not quite centre
    game.run(1)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (0, 260)
    sdl.SDL_JoystickDetachVirtual(0)
    sdl.SDL_JoystickSetVirtualAxis(two, 1, 32767)
    game.run(1)
    assert (game.paddle_top(LEFT), game.paddle_top(RIGHT)) == (0, 520)
    sdl.SDL_JoystickSetVirtualAxis(two, 1, 0)
    a = pygame.CONTROLLER_BUTTON_A
    menu = pygame.CONTROLLER_BUTTON_START
    up = pygame.CONTROLLER_BUTTON_DPAD_UP
    down = pygame.CONTROLLER_BUTTON_DPAD_DOWN
    right = pygame.CONTROLLER_BUTTON_DPAD_RIGHT
    press(two, menu, down, down, a, down, down, down, down, a, a)
    assert game.mode == "breakout"
    assert game.match.in_play

    press(two, menu, down, down, a, up, up, up, up, right, a)
    assert game.beside("Computer's level") == "normal"
    press(two, menu, down, down, a)
    assert game.paused
    sdl.SDL_JoystickSetVirtualButton(two, a, 1)
    assert set(game.run(1.9, lambda: game.heading)) == {"Paused"}
    assert game.run(0.2, lambda: game.heading)[-1] == "Settings"


def test_the_settings_screen_has_every_setting(start):
    game = start()
    game.tap("escape")
    game.choose("Settings")
    pages = []
    for _ in SECTIONS:
        game.tap("enter")
        pages.append(game.labels)
        game.tap("escape", "down")
    expected = [[kind.label for kind in kinds.values()] + ["Back"] for kinds in SECTIONS.values()]
    assert sorted(pages) == sorted(expected)


def test_a_setting_shows_at_once_and_only_that_value_is_saved(start):
    before = commented_defaults().replace("\n", "\r\n")
    game = start(before)
    open_settings(game, "Paddle")
    game.tap("right", "right", "down", "right", "delete")
    assert game.pictured_match.court.paddles[0].height == 90
    game.tap("escape")
    assert game.match.court.paddles[0].height == 90
    assert game.path.read_bytes() == before.replace("height = 80", "height = 90").encode()


def test_a_held_arrow_repeats_and_quitting_saves(start):
    game = start("ball.speed = 333")
    open_settings(game, "Ball")
    game.tap("left")
    assert game.beside("Speed") == "330"
    game.hold("right", 1)
    game.quit()
    assert 400 < tomllib.loads(game.path.read_text())["ball"]["speed"] < 500


def test_a_file_that_cannot_be_written_is_named_and_the_change_lasts_for_the_run(
    start, monkeypatch
):
    def refuse(path, data):
        raise PermissionError(13, "Permission denied")

    game = start()
    monkeypatch.setattr(writer, "write_atomically", refuse)
    open_settings(game, "Paddle")
    game.tap("right", "escape")
    assert "options.toml: cannot be written: Permission denied" in game.notice
    assert game.match.court.paddles[0].height == 85


def test_a_key_is_rebound_by_pressing_it_and_a_clash_is_named(start):
    game = start('match.serve = "manual"')
    open_settings(game, "Keys")
    game.tap("enter", "m")
    assert 'Left paddle up and Mute are both "m"' in game.notice
    game.tap("w", "escape", "escape", "escape")
    game.hold("w", 1)
    assert game.paddle_top() == 0
    assert 'left_up = "w"' in game.path.read_text()
    game.tap("m")
    assert game.notice == "Sound off"  # so the first press did not mute


def test_a_name_can_be_typed_in_any_script(start):
    game = start("match.winning_score = 1")
    open_settings(game, "Right player")
    game.tap("enter")
    for text in ("Ж", "é", "中", "\0", "😀", "λ", "x"):
        game.post(pygame.TEXTINPUT, text=text)
    game.tap("backspace", "enter", "escape", "escape", "escape")
    win(game, RIGHT)
    assert game.heading == "Жé中😀λ wins"
    assert start(None).shows("Жé中😀λ")


def test_wins_against_each_level_and_best_scores_survive_a_restart(start):
    options = "match = {replay = false, lives = 1}\ncomputer.level = 'hard'"
    for mode, winner in (("computer", LEFT), ("computer", RIGHT), ("two-player", LEFT)):
        game = start(options, mode)
        game.match.scoreboard.scores[winner] = 10
        win(game, winner)
    for mode, score, remark in (
        ("solo", 7, "a new record"),
        ("solo", 3, "number 2"),
        ("breakout", 9, "a new record"),
    ):
        game = start(options, mode)
        game.rally()
        game.match.scoreboard.scores[0] = score
        place_ball(game.match, 0, 400, 1, 1)
        game.run(0.6)
        game.tap("enter")
        assert game.shows(f"Score: {score}  ·  {remark}")
    assert game.saved()["wins"] == {"hard": 1}
    assert game.best_scores() == {"solo": 7, "breakout": 9}


def test_a_win_does_not_count_if_the_level_changed_on_the_way(start):
    game = start("computer.level = 'easy'", "computer")
    game.rally()
    game.path.write_text("computer.level = 'expert'")
    game.run(1.5)
    game.match.scoreboard.scores[LEFT] = 10
    win(game, LEFT)
    game.until(lambda: game.shows("Not a record: the opponent changed"))
    assert not game.saved().get("wins")


@slow
@pytest.mark.parametrize("seed", range(4))
def test_thousands_of_random_inputs_raise_nothing_and_spoil_no_file(
    start, usb, cable, sketch, sdl, seed
):
    random = Random(seed)

    def send_reading(board):
        is_pressed = random.random() < board.press_chance
        return encode(Reading(tuple(board.knobs), is_pressed))

    board_with_button = sketch(send_reading, baud=115200)
    board_with_button.press_chance = 0.002
    boards = [board_with_button, sketch()]
    wires = [usb.plug(cable(board), f"SERIAL-{index}") for index, board in enumerate(boards)]
    for wire in wires:
        wire.waits_for_arrival = True
    before = (
        commented_defaults().replace("score = 11", "score = 1").replace("lives = 3", "lives = 1")
    )
    game = start(before, None, cables=wires, fps=20)
    keys = ["up", "down", "enter"] * 30 + ["left", "right", "escape", "y"] * 12 + [*SCANCODES]

    def plug_or_unplug_board():
        wire = random.choice(wires)
        if wire.master is None:
            wire.plug()
        else:
            wire.unplug()

    def plug_or_unplug_gamepad():
        if random.random() < 0.5:
            sdl.plug()
        else:
            sdl.SDL_JoystickDetachVirtual(0)

    def random_point():
        return [random.randrange(side) for side in game.surface.get_size()]

    def resize():
        pygame.display.set_mode((random.randint(1, 900), random.randint(1, 700)), pygame.RESIZABLE)
        game.post(pygame.WINDOWSIZECHANGED)

    def turn_knob():
        random.choice(wires).board.knobs[random.randrange(2)] = random.randrange(1024)

    def leave_menus_and_watch():
        for _ in range(6):
            if not (game.at_title or game.at_end or game.playing):
                game.tap("escape")
        for _ in range(42):  # about four seconds, in the longest frames that are not a stall
            game.frame(0.095)

    def open_a_page():
        usual_chance = board_with_button.press_chance
        board_with_button.press_chance = 0  # a press on the way would choose another row
        leave_menus_and_watch()
        game.tap("escape")
        if game.in_main_menu:
            game.choose(random.choice(["Settings", "Settings", "Controller", "Games"]))
        board_with_button.press_chance = usual_chance

    weights = {
        open_a_page: 1,
        lambda: game.tap(random.choice(keys)): 70,
        lambda: random.choice([game.down, game.up, game.up])(random.choice("qapl")): 4,
        lambda: game.click(*random_point(), random.choice([1, 1, 1, 3])): 8,
        lambda: game.point(*random_point()): 5,
        lambda: game.post(pygame.TEXTINPUT, text=random.choice('a"\\#Ж中😀\0\u200b\u0301')): 4,
        lambda: game.post(random.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWRESTORED])): 1,
        plug_or_unplug_board: 1,
        plug_or_unplug_gamepad: 1,
        lambda: game.frame(2): 0.3,
        turn_knob: 5,
        resize: 1,
        leave_menus_and_watch: 1.5,
    }
    headings = set()
    played = False
    ended = False
    for _ in range(3000):
        [action] = random.choices(list(weights), list(weights.values()))
        action()
        headings.add(game.heading)
        played |= game.playing
        ended |= game.at_end
    start(None)  # quit, which saves, and start again with the saved options
    after = game.path.read_text("utf-8")
    assert parse_options(after.encode(), game.path) != parse_options(before.encode(), game.path)
    comments = [line[line.index("# ") :] for line in before.splitlines() if "# " in line]
    assert all(comment in after for comment in comments)
    assert played
    assert ended
    assert headings >= {"Paused", "Games", "Controller"}
    settings_pages = {section.capitalize() for section in SECTIONS} - {"Controller"}
    assert headings & settings_pages
