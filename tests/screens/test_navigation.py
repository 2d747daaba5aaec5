"""The title, the menus and the end of a match, from each device."""

import tomllib
from random import Random

import pygame
import pytest

from pong.game.objects import LEFT, RIGHT
from pong.options import writer
from pong.options.keys import SCANCODES
from pong.options.reader import parse
from pong.options.schema import SECTIONS
from pong.options.writer import commented_defaults
from tests.rig.matches import state_of, throw

QUICK = "match.winning_score = 2\nball.speed = 1500\n"
# Only a rally with a return is replayed, so no serve may be missed.
RALLIES = QUICK + "paddle.height = 300\nball.steepness = 0.4\n"


def settings(game, page):
    game.tap("escape")
    game.choose("Settings", page)


def win(game, side):
    game.rally()
    throw(game.match, (420, -420)[side], 0, 1, 0)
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
    game = start(RALLIES, mode=None)
    game.hold("q", 0.1)
    game.hold("a", 0.1)
    first = game.match
    game.until(lambda: game.replaying, seconds=30)
    ending, replay = state_of(first), game.pictured_match
    assert replay is not first
    game.until(lambda: game.at_end)
    assert state_of(replay) == ending
    assert game.heading == ("You win", "Good try")[first.scoreboard.winner]
    assert not game.shows("units")
    game.run(0.6)
    game.tap("space")
    assert game.playing
    assert game.match.scoreboard.scores == [0, 0]


@pytest.mark.parametrize("key", ["space", "enter"])
def test_a_late_press_at_the_end_of_a_match_does_not_start_the_rematch(start, key):
    game = start("match = {winning_score = 1, replay = false}")
    game.tap("space")
    throw(game.match, 420, 0, 1, 0)
    game.until(lambda: game.at_end)
    game.run(0.3)
    game.tap(key)
    game.run(0.3)
    assert game.at_end
    game.tap(key)
    assert game.playing


class Rect:
    def __init__(self, game, uno):
        self.game, self.uno, self.share = game, uno, 0.5

    def turn(self, share, seconds=0.15):
        self.share = share
        self.uno.turn(0, 18 + 987 * share)  # within the margins at the ends of the turn
        self.game.run(seconds)

    def press(self):
        self.uno.say("button", 0, 1)
        self.game.run(0.05)
        self.game.until(lambda: "hold" not in self.game.words, seconds=2.1)
        self.uno.say("button", 0, 0)
        self.game.run(0.05)

    def choose(self, label):
        step = (0.4 if self.share < 0.5 else -0.4) / max(8, len(self.game.labels))
        for _ in range(250):
            if self.game.selected == label:
                return self.press()
            step *= 1 if 0 <= self.share + step <= 1 else -1
            self.turn(self.share + step, 0.05)
        raise AssertionError(f"the knob never reached {label}")


def test_from_the_title_to_a_rematch_with_knob_and_button_only(plugged, new_uno):
    game = plugged(uno := new_uno(512), RALLIES, mode=None)
    box = Rect(game, uno)
    game.run(1)
    assert game.at_title
    box.turn(0)
    assert game.playing
    box.turn(0.5)
    for _ in range(30 * game.fps):
        if not game.playing:
            break
        game.frame() if game.match.in_play else box.press()
    game.until(lambda: game.replaying, seconds=2)
    box.press()
    game.run(0.6)
    assert game.at_end
    box.press()
    assert game.playing
    assert not game.match.over
    assert game.match.serves == 0


def test_a_knob_and_button_choose_a_game_set_a_number_and_spell_a_name(plugged, new_uno):
    game = plugged(uno := new_uno(512), mode=None)
    box = Rect(game, uno)
    box.press()
    for label in ("Settings", "Ball", "Size"):
        box.choose(label)
    assert game.beside("Size") == "12"
    box.turn(1)
    box.press()
    for label in ("Back", "Left player", "Name", "J", "abc", "o", "Done", "Back", "Back"):
        box.choose(label)
    box.choose("Games")
    box.choose("Soccer")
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
    def click(words):
        game.click(*game.place_of(words))

    game = start(mode=None)
    game.click(button=3)
    for words in ("Settings", "Paddle", "›", "›", "Back"):
        click(words)
    assert "\nheight = 90\n" in game.path.read_text()


def test_gamepads_can_come_and_go_and_drive_paddles_and_menus(start, sdl):
    def press(pad, *buttons):
        for button in buttons:
            for down in (1, 0):
                sdl.SDL_JoystickSetVirtualButton(pad, button, down)
                game.run(0.05)

    game = start('match.serve = "manual"')
    one, two = sdl.plug(), sdl.plug()
    game.frame()
    sdl.SDL_JoystickSetVirtualAxis(one, 1, -32768)
    sdl.SDL_JoystickSetVirtualAxis(two, 1, 3000)  # a stick that does not quite centre
    game.run(1)
    assert (game.top(LEFT), game.top(RIGHT)) == (0, 260)
    sdl.SDL_JoystickDetachVirtual(0)
    sdl.SDL_JoystickSetVirtualAxis(two, 1, 32767)
    game.run(1)
    assert (game.top(LEFT), game.top(RIGHT)) == (0, 520)
    sdl.SDL_JoystickSetVirtualAxis(two, 1, 0)
    a, menu, down = pygame.CONTROLLER_BUTTON_A, pygame.CONTROLLER_BUTTON_START, 12
    up, right = pygame.CONTROLLER_BUTTON_DPAD_UP, pygame.CONTROLLER_BUTTON_DPAD_RIGHT
    press(two, menu, down, down, a, down, down, a, a)
    assert game.mode == "solo"
    assert game.match.in_play

    press(two, menu, down, down, a, up, up, right, a)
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
    for kinds in SECTIONS.values():
        game.tap("enter")
        assert game.labels == [kind.label for kind in kinds.values()] + ["Back"]
        game.tap("escape", "down")


def test_a_setting_shows_at_once_and_only_that_value_is_saved(start):
    game = start(before := commented_defaults().replace("\n", "\r\n"))
    settings(game, "Paddle")
    game.tap("right", "right", "down", "right", "delete")
    assert game.pictured_match.court.paddles[0].height == 90
    game.tap("escape")
    assert game.match.court.paddles[0].height == 90
    assert game.path.read_bytes() == before.replace("height = 80", "height = 90").encode()


def test_a_held_arrow_repeats_and_quitting_saves(start):
    game = start("ball.speed = 333")
    settings(game, "Ball")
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
    settings(game, "Paddle")
    game.tap("right", "escape")
    assert "options.toml: cannot be written: Permission denied" in game.notice
    assert game.match.court.paddles[0].height == 85


def test_a_key_is_rebound_by_pressing_it_and_a_clash_is_named(start):
    game = start('match.serve = "manual"')
    settings(game, "Keys")
    game.tap("enter", "m")
    assert 'Left paddle up and Mute are both "m"' in game.notice
    game.tap("w", "escape", "escape", "escape")
    game.hold("w", 1)
    assert game.top() == 0
    assert 'left_up = "w"' in game.path.read_text()
    game.tap("m")
    assert game.notice == "Sound off"  # so the first press did not mute


def test_a_name_can_be_typed_in_any_script(start):
    game = start("match.winning_score = 1")
    settings(game, "Right player")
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
    for mode, score, fact in (
        ("solo", 7, "a new record"),
        ("solo", 3, "number 2"),
        ("breakout", 9, "a new record"),
    ):
        game = start(options, mode)
        game.rally()
        game.match.scoreboard.scores[0] = score
        throw(game.match, 0, 400, 1, 1)
        game.run(0.6)
        game.tap("enter")
        assert game.shows(f"Score: {score}  ·  {fact}")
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


@pytest.mark.parametrize("seed", range(4))
def test_thousands_of_random_inputs_raise_nothing_and_spoil_no_file(
    start, usb, cable, sketch, sdl, seed
):
    from pong.decoding.protocol import Reading, encode

    random = Random(seed)
    ours = sketch(
        lambda s: encode(Reading(tuple(s.knobs), random.random() < s.pressing)), baud=115200
    )
    ours.pressing = 0.002
    wires = [usb.plug(cable(board), f"SERIAL-{n}") for n, board in enumerate([ours, sketch()])]
    for wire in wires:
        wire.waits_for_arrival = True
    before = (
        commented_defaults().replace("score = 11", "score = 1").replace("lives = 3", "lives = 1")
    )
    game = start(before, None, cables=wires, fps=20)
    keys = ["up", "down", "enter"] * 30 + ["left", "right", "escape", "y"] * 12 + [*SCANCODES]

    def replug(wire):
        wire.plug() if wire.master is None else wire.unplug()

    def spot():
        return [random.randrange(side) for side in game.surface.get_size()]

    def resize():
        pygame.display.set_mode((random.randint(1, 900), random.randint(1, 700)), pygame.RESIZABLE)
        game.post(pygame.WINDOWSIZECHANGED)

    def turn():
        random.choice(wires).board.knobs[random.randrange(2)] = random.randrange(1024)

    def look_on():
        for _ in range(6):
            if not (game.at_title or game.at_end or game.playing):
                game.tap("escape")
        game.run(4)

    def visit():
        usual, ours.pressing = ours.pressing, 0  # a press on the way would choose another row
        look_on()
        game.tap("escape")
        if game.in_main_menu:
            game.choose(random.choice(["Settings", "Settings", "Controller", "Games"]))
        ours.pressing = usual

    moves = {
        visit: 1,
        lambda: game.tap(random.choice(keys)): 70,
        lambda: random.choice([game.down, game.up, game.up])(random.choice("qapl")): 4,
        lambda: game.click(*spot(), random.choice([1, 1, 1, 3])): 8,
        lambda: game.point(*spot()): 5,
        lambda: game.post(pygame.TEXTINPUT, text=random.choice('a"\\#Ж中😀\0\u200b\u0301')): 4,
        lambda: game.post(random.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWRESTORED])): 1,
        lambda: replug(random.choice(wires)): 1,
        lambda: sdl.plug() if random.random() < 0.5 else sdl.SDL_JoystickDetachVirtual(0): 1,
        lambda: game.frame(2): 0.3,
        turn: 5,
        resize: 1,
        look_on: 1.5,
    }
    headings, played, ended = set(), False, False
    for [move] in (random.choices(list(moves), list(moves.values())) for _ in range(3000)):
        move()
        headings.add(game.heading)
        played |= game.playing
        ended |= game.at_end
    start(None)
    after = game.path.read_text("utf-8")
    assert parse(after.encode(), game.path) != parse(before.encode(), game.path)
    comments = [line[line.index("# ") :] for line in before.splitlines() if "# " in line]
    assert all(comment in after for comment in comments)
    assert played
    assert ended
    assert headings >= {"Paused", "Games", "Controller"}
    settings_pages = {section.capitalize() for section in SECTIONS} - {"Controller"}
    assert headings & settings_pages
