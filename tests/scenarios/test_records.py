"""Tests of high scores, the computer's levels, a party's final, exhibits and legibility.

A party is a queue of named guests who play each other. An exhibit is the game left running in
public. A stand-in is the computer, when it takes over a paddle that nobody has moved.
"""

from datetime import date
from math import dist
from pathlib import Path

import pytest

from pong.decoding.protocol import Reading, encode
from pong.game.objects import LEFT, RIGHT
from pong.saved.contents import Score
from pong.saved.records import Records
from pong.saved.store import Store
from pong.support.asset_folders import COURTS
from tests.rig.game import EASY, MANUAL, THEMES, end_match, write_state
from tests.rig.matches import place_ball
from tests.rig.parties import PARTY_OPTIONS, invite, next_two, party_of, win

ONE_LIFE = "match.lives = 1\n"


def end_solo_game(game, points):
    """Give the player these points, and make them lose their one life."""
    game.rally()
    game.match.scoreboard.scores[LEFT] = points
    place_ball(game.match, 0, 400, 1, 1)
    game.run(1.6)


def saved_top_ten(game):
    """Return the points and the name of each solo score in state.json."""
    return [(entry["points"], entry["name"]) for entry in game.saved()["scores"]["solo"]]


def test_a_score_gets_a_name_and_a_date_and_the_last_name_is_offered_again(start):
    game = start(ONE_LIFE, "solo")
    end_solo_game(game, 5)
    game.type("Ann")
    game.tap("enter")
    assert {"1. Ann", "5", date.today().isoformat()} <= set(game.texts)
    for points, typed in ((9, ""), (5, "Bo")):
        game = start(None, "solo")
        end_solo_game(game, points)
        assert "Ann_" in game.texts
        if typed:
            game.type(typed)
        game.tap("enter")
    assert saved_top_ten(game) == [(9, "Ann"), (5, "Ann"), (5, "Bo")]
    game.run(0.6)
    game.choose("Menu", "Records")
    game.select("Solo")
    assert "3. Bo" in game.texts


def test_only_ten_scores_are_kept_and_a_lower_one_asks_for_no_name(start):
    write_state(
        {"version": 3, "scores": {"solo": [{"points": points} for points in range(11, 21)]}}
    )
    game = start(ONE_LIFE, "solo")
    end_solo_game(game, 11)
    assert game.heading == "Game over"
    game.tap("space")
    end_solo_game(game, 15)
    assert game.heading == "Your name"
    assert [points for points, _ in saved_top_ten(game)] == [20, 19, 18, 17, 16, 15, 15, 14, 13, 12]


def test_with_no_button_a_turn_back_and_forth_accepts_the_last_name(plugged, sketch):
    write_state({"version": 3, "last_name": "Ann"})
    board = sketch()
    game = plugged(board, ONE_LIFE, "solo")
    end_solo_game(game, 5)
    game.turn(board, 0, 1023, seconds=0.2)
    game.turn(board, 0, 0, seconds=0.2)
    assert saved_top_ten(game) == [(5, "Ann")]
    assert game.heading == "Game over"


def test_an_exhibit_keeps_scores_but_asks_for_no_names(start):
    game = start(ONE_LIFE, "solo", exhibit=True)
    game.tap("space")
    end_solo_game(game, 5)
    assert (game.heading, saved_top_ten(game)) == ("Game over", [(5, "")])


@pytest.mark.parametrize("damaged_entry", [{"points": "many"}, None, {"name": "Bo"}])
def test_a_damaged_score_is_dropped_and_the_others_are_kept(damaged_entry):
    write_state({"version": 3, "scores": {"solo": [{"points": 9}, damaged_entry, {"points": 3}]}})
    assert Store().data.scores["solo"] == [Score(9), Score(3)]


def test_two_games_at_once_keep_each_others_scores():
    first = Records(Store())
    second = Records(Store())
    for points in range(1, 4):
        first.save_if_top_ten("solo", Score(points, began="one"))
        second.save_if_top_ten("solo", Score(points, began="other"))
    assert Records(Store()).top_ten("solo") == [Score(3, "", "one"), Score(3, "", "other")]


def test_an_easier_game_says_before_and_after_that_it_is_no_record(start):
    game = start(ONE_LIFE + "paddle.height = 500\nball.size = 60", "solo")
    assert game.shows("not count as a record: your paddle is longer")
    end_solo_game(game, 5)
    assert game.shows("not a record: your paddle is longer")
    assert not game.best_scores()


def test_saving_a_wall_resets_the_score_and_a_users_own_wall_sets_no_record(start):
    game = start("", "breakout")
    game.rally()
    game.match.scoreboard.scores[LEFT] = 40
    Path("config/walls").mkdir(parents=True)
    Path("config/walls/mine.txt").write_text("####")
    game.until(lambda: len(game.match.court.bricks.cells) == 4)
    assert game.match.scoreboard.scores == [0]
    game.match.scoreboard.scores[LEFT] = 99
    game.run(0.1)
    assert game.best_scores()["breakout"] < 99
    assert start("", "breakout").shows("a wall is your own")


# ---- The computer's levels ----


def test_each_win_offers_the_next_level(start):
    game = start(EASY, "computer", fps=20)
    for level in ("normal", "hard", "expert"):
        end_match(game, LEFT)
        game.choose(f"Next level: {level}")
        assert game.shows(f"Computer ({level})")
    end_match(game, RIGHT)
    game.choose("Menu", "Records")
    game.select("The computer")
    assert (game.beside("Hard"), game.beside("Expert")) == ("beaten", "next to beat")
    assert game.path.read_text() == EASY.replace("easy", "expert")


def test_with_no_button_a_turn_back_and_forth_takes_the_next_level(plugged, sketch):
    board = sketch()
    game = plugged(board, EASY, "computer")
    end_match(game, LEFT)
    assert game.shows("back and forth to play the normal level")
    assert game.selected == "Next level: normal"
    game.swing(board, 0, seconds=0.1)
    assert game.shows("Computer (normal)")


@pytest.mark.parametrize(("wait", "starts_a_match"), [(0.6, False), (1.6, True)])
def test_a_knob_that_is_still_chasing_the_ball_does_not_leave_the_result(
    plugged, sketch, wait, starts_a_match
):
    board = sketch()
    game = plugged(board, EASY, "computer")
    end_match(game, LEFT, wait)
    game.turn(board, 0, 1023, seconds=0.2)
    game.turn(board, 0, 0, seconds=0.2)
    assert game.playing == starts_a_match


def test_a_level_that_is_set_later_replaces_the_next_level(start):
    game = start(EASY, "computer", fps=20)
    end_match(game, LEFT)
    game.choose("Next level: normal")
    game.path.write_text("computer.level = 'hard'")
    game.until(lambda: game.shows("Computer (hard)"))


@pytest.mark.parametrize(
    ("points", "expected_text"), [(1, "against easy: 1"), (2, "opponent changed")]
)
def test_a_win_over_a_stand_in_counts_if_it_came_after_the_first_point(
    start, points, expected_text
):
    game = start(EASY, None, fps=20)
    game.tap("space")
    for point in range(points):
        game.until(lambda: game.match.in_play)
        if point == points - 1:
            game.tap("q")
        place_ball(game.match, 420, 0, 1, 0)
        game.run(0.2)
    game.rally()
    game.down("a")
    game.run(0.2)
    end_match(game, LEFT)
    assert game.shows(expected_text)
    assert game.saved().get("wins", {}) == ({"easy": 1} if points == 1 else {})


@pytest.mark.parametrize("is_own_court", [False, True])
def test_a_win_on_a_users_own_court_is_no_record(start, is_own_court):
    if is_own_court:
        Path("config/courts").mkdir(parents=True)
        Path("config/courts/doubles.toml").write_bytes(COURTS.paths()["doubles"].read_bytes())
    assert start("computer.side = 'right'", "doubles").shows("the court or a wall") == is_own_court


def test_a_loser_gets_encouragement_and_no_confetti(start):
    game = start(EASY, "computer")
    end_match(game, RIGHT)
    assert game.heading == "Good try"
    assert game.shows("Computer (easy) won 11 to 0")
    assert not game.shows("Longest rally")
    assert len(set(game.run(0.2, game.pixels))) == 1


# ---- A party's ending ----


def test_ending_a_party_in_one_game_keeps_what_was_played_in_another(start):
    game = start(PARTY_OPTIONS, None, fps=12)
    invite(game, "ABC")
    game.app.store.flush()
    other = Store()
    with other.edit() as saved:
        saved.party.record_result("AB", LEFT, 3)
    other.flush()
    game.choose("End the party")
    assert [guest["wins"] for guest in game.saved()["party"]["guests"]] == [1, 0, 0]


def test_a_party_of_seven_ends_with_a_final_and_one_champion_and_can_still_be_seen(start):
    game = start(PARTY_OPTIONS, None, fps=12)
    invite(game, "ABCDEFG")
    for side in (LEFT, LEFT, LEFT, RIGHT, RIGHT, RIGHT, LEFT):
        game.choose("Play")
        win(game, side)
        game.until(lambda: game.heading == "Party")
    game.select("Play the final")
    assert game.shows("A against F")
    game.choose("Play the final")
    assert game.shows("The final")
    win(game, RIGHT)
    game.until(lambda: game.heading == "Champion")
    assert game.texts.count("F") == 2
    game = start(None, None)
    game.tap("escape")
    game.choose("Records")
    game.select("Last party")
    assert [word for word in game.texts if len(word) == 1][:2] == ["F", "A"]


def test_a_second_game_that_adds_a_guest_erases_no_result():
    with Store().edit() as saved:
        saved.party = party_of("ABC")
    host = Store()
    other = Store()
    for _ in range(2):
        with host.edit() as saved:
            saved.party.record_result(next_two(saved.party), LEFT, 2)
    with other.edit() as saved:
        saved.party.join("D")
    party = Store().data.party
    assert [(guest.name, guest.wins) for guest in party.queue] == [
        ("A", 2),
        ("B", 0),
        ("C", 0),
        ("D", 0),
    ]


def test_two_games_that_each_record_a_result_keep_both():
    with Store().edit() as saved:
        saved.party = party_of("ABC")
    for store in (Store(), Store()):
        with store.edit() as saved:
            saved.party.record_result("AB", LEFT, 2)
    party = Store().data.party
    assert (party.find_guest("A").wins, party.find_guest("B").lead, len(party.guests)) == (2, -4, 3)


# ---- An exhibit ----


@pytest.fixture
def exhibit_with_two_controllers(start, usb, cable, sketch):
    """Return a function that starts an exhibit, and returns it and its two boards."""

    def exhibit_with_two_controllers(mode=None):
        write_state({"version": 3, "boards": ["2341:0043 BOARD-A", "2341:0043 BOARD-B"]})
        boards = []
        cables = []
        for serial in ("BOARD-A", "BOARD-B"):
            board = sketch(lambda board: encode(Reading((4 * board.knobs[0], None))), baud=115200)
            boards.append(board)
            cables.append(usb.plug(cable(board), serial=serial))
        game = start("match.winning_score = 3", mode, cables=cables, fps=12, exhibit=True)
        game.connect(2)
        return game, boards

    return exhibit_with_two_controllers


@pytest.mark.parametrize("mode", [None, "two-player"])
def test_when_an_exhibit_loses_a_controller_the_computer_takes_its_paddle(
    exhibit_with_two_controllers, mode
):
    game, boards = exhibit_with_two_controllers(mode)
    for board in (*boards, *boards):
        game.turn(board, 0, 1023 - board.knobs[0] // 2, seconds=0.3)
    game.until(lambda: game.match.in_play)
    game.cables[1].unplug()
    assert len(set(game.run(0.5, game.ball))) == 6
    assert game.shows("Computer")
    game.cables[1].plug()
    game.connect()
    game.turn(boards[1], 0, 100, seconds=0.3)
    assert not game.shows("Computer")


def test_an_exhibit_with_knobs_only_shows_nothing_that_a_visitor_cannot_use(
    exhibit_with_two_controllers,
):
    game, boards = exhibit_with_two_controllers()
    screen_texts = set(game.run(1, lambda: game.text))
    game.turn(boards[0], 0, 900, seconds=0.3)
    game.cables[1].unplug()
    while not game.at_title:
        screen_texts |= set(game.run(1, lambda: game.text))
    assert any("back and forth" in text for text in screen_texts)
    for unwanted in ("Esc", "Menu", "Button", "Space", "Enter", "Press", "tty"):
        assert not [text for text in screen_texts if unwanted in text]


def test_an_exhibit_of_breakout_shows_breakout_on_its_title(start):
    assert start("", "breakout", exhibit=True).pictured_match.court.bricks


# ---- Legibility and wording ----

CLASSIC_THEME = Path(__file__).parents[2].joinpath("assets/themes/classic.toml").read_text()


def to_rgb(colour):
    """Return the red, green and blue values of a colour such as "#ff8000"."""
    return tuple(bytes.fromhex(colour.removeprefix("#")))


@pytest.mark.parametrize("theme", [*THEMES, "own"])
@pytest.mark.parametrize("mode", ["two-player", "soccer"])
def test_in_a_rally_the_ball_and_the_paddles_stand_out_over_scores_and_names(start, theme, mode):
    Path("config/themes").mkdir(parents=True)
    grey_ball_theme = CLASSIC_THEME.replace('ball = "#ffffff"', 'ball = "#707070"')
    Path("config/themes/own.toml").write_text(grey_ball_theme)
    game = start(f'display.theme = "{theme}"\nleft = {{name = "MMMMMM", head_start = 1}}', mode)
    game.tap("space")
    pixels = game.pixels((200, 30, 140, 140))  # around the left player's score and name
    colours = set(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True))
    assert len(colours) > 3  # so the score and the name can still be seen
    loaded_theme = game.app.context.theme
    court = to_rgb(loaded_theme.court)
    moving_colours = [to_rgb(colour) for colour in (loaded_theme.ball, *loaded_theme.paddles)]
    for moving_colour in moving_colours:
        assert min(dist(moving_colour, colour) for colour in colours) > 0.6 * dist(
            moving_colour, court
        )


def test_the_arcade_games_score_is_not_dimmed_in_a_rally(start):
    game = start("", "arcade")
    before = game.pixels((200, 40, 40, 80))
    game.until(lambda: game.match.in_play)
    assert game.pixels((200, 40, 40, 80)) == before


def test_a_row_that_ends_the_match_says_so(start):
    game = start()
    game.tap("space", "escape")
    game.select("Party")
    assert game.shows("Enter: choose\nThis ends the current match")


def test_the_games_page_says_that_the_computer_plays_if_needed(start):
    game = start(MANUAL, None)
    game.tap("escape")
    game.choose("Games")
    game.select("Computer plays")
    assert game.beside("Computer plays") == "if needed"
