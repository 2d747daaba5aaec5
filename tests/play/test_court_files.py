"""Tests for court files: reading them, playing on them, and choosing them in the menus."""

import re
from dataclasses import replace
from random import Random

import pytest

from pong.cli.main import main
from pong.game.computer import ComputerDriver, Level
from pong.game.match import Match
from pong.game.objects import LEFT, RIGHT, Command, EventKind
from pong.game.variants.layout import Area, BlockerSpec, Layout, PaddleSpec
from pong.game.variants.playable import BALL_SIZES
from pong.options.schema import SECTIONS
from pong.play.court_files import parse_court, parse_rules
from pong.support import asset_folders
from pong.support.asset_folders import COURTS
from pong.support.files import ASSETS, read_file
from tests.rig.courts import GOAL, PADDLE, PLAIN_COURT, random_court, toml_table
from tests.rig.game import MANUAL
from tests.rig.matches import (
    NO_COMMANDS,
    SHIPPED_COURTS,
    TICKS_PER_MINUTE,
    event_kinds,
    new_match,
    place_ball,
    play_duel,
    play_to_end,
    served_match,
    ticks_until,
)

SETUP = new_match().setup
EXAMPLE = (ASSETS / "examples/court.toml").read_text("utf-8")


def match_on(text, **changes):
    """Return a match on the court with this file's text, just after the serve."""
    match = Match(parse_rules(text.encode()), replace(SETUP, **changes), 0)
    match.step([Command(button=True)] * 2)
    return match


def wall(x, y, width, height):
    return toml_table("wall", x=x, y=y, width=width, height=height)


def save_court(name, text):
    COURTS.user_folder.mkdir(parents=True, exist_ok=True)
    (COURTS.user_folder / f"{name}.toml").write_text(text)


# A part of each error message, and a court file that causes it.
REFUSED = {
    "the left player has no goal": "",
    "the right player has no goal": GOAL + PADDLE,
    "the left player has no paddle": "mirror = true\n" + GOAL,
    "overlaps a goal of the other player": PLAIN_COURT + GOAL.replace("-392", "0"),
    "the serve, at x = 0, y = 0, would hit the wall at x = 0, y = 0": PLAIN_COURT
    + wall(0, 0, 9, 9),
    "would hit the goal at x = -10": PLAIN_COURT + GOAL.replace("-392", "-10"),
    "would hit the blocker at x = 0": PLAIN_COURT + toml_table("blocker", x=0),
    "would hit the edge of the court": "serve_y = 299\n" + PLAIN_COURT,
    "no ball can reach the goal at x = -392": PLAIN_COURT + wall(-200, 10, 4, 600),
    "no ball can reach the goal at x = -300": PLAIN_COURT
    + toml_table("goal", player="left", x=-300, width=20, height=20)
    + wall(-300, 0, 22, 22),
    "crush the ball against the edge": PLAIN_COURT + toml_table("blocker", x=99, travel=[-290, 0]),
    "crush the ball against the wall at x = 120": PLAIN_COURT
    + toml_table("blocker", x=99)
    + wall(120, 0, 9, 9),
    "crush the ball against the blocker": PLAIN_COURT + toml_table("blocker", x=99) * 2,
    "[[wall]] number 2: x is 900; it must be a number from -400 to 400": PLAIN_COURT
    + wall(99, 0, 9, 9)
    + wall(900, 0, 9, 9),
    "[[wall]] number 1: width is nan": PLAIN_COURT + wall(99, 0, float("nan"), 9),
    "[[wall]] number 1: needs width": PLAIN_COURT + toml_table("wall", x=99),
    "no entry called sise; did you mean size?": PLAIN_COURT + "sise = 50",
    "no entry called padle; did you mean paddle?": PLAIN_COURT + "[[padle]]",
    "net belongs at the top of the file": PLAIN_COURT + "net = false",
    "travel is [0, 50]; its ends must be 100 or more apart": PLAIN_COURT + "travel = [0, 50]",
    'Text needs quotes: facing = "left"': PLAIN_COURT + "facing = left",
    "begin each wall with a line [[wall]]": "wall = 3\n" + PLAIN_COURT,
    "two brackets": PLAIN_COURT + "[wall]\n[wall]\n",
    "more than the 50 walls": PLAIN_COURT + wall(99, 0, 9, 9) * 51,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_mistake_or_a_court_that_cannot_be_played_is_refused_with_the_reason(reason):
    with pytest.raises(ValueError, match=re.escape(reason)):
        parse_rules(REFUSED[reason].encode())


def test_names_and_values_may_be_written_loosely():
    loose = "\ufeff" + EXAMPLE.replace("[[goal]]", "[[Goals]]", 1).replace("[[wall]]", "[wall]")
    loose = loose.replace('player = "left"', "Player = ' Left'").replace("serve_y", "Serve-Y")
    loose = loose.replace("[-300, 300]", "['300', -300.0]").replace("\n", "\r\n")
    assert vars(parse_rules(loose.encode())) == vars(parse_rules(EXAMPLE.encode()))


def test_a_pasted_title_is_cleaned_up():
    assert parse_court('title = "My\u00a0own\u200b court"'.encode()).title == "My own court"


def layout_of(text):
    return parse_court(text.encode()).layout


def error_for(text):
    with pytest.raises(ValueError) as error:  # noqa: PT011 (the caller checks the message)
        parse_court(text.encode())
    return str(error.value)


def test_an_empty_file_has_the_default_header():
    assert parse_court(b"") == ("", "", Layout((), (), (), (), True, 0))


def test_the_header_is_read():
    court = parse_court(b"title = 'A'\nsummary = ' B\t C'\nnet = false\nserve_y = -40")
    assert court == ("A", "B C", Layout((), (), (), (), False, -40))


@pytest.mark.parametrize(("name", "max_length"), [("title", 24), ("summary", 80)])
def test_the_length_of_the_title_and_the_summary_is_limited(name, max_length):
    text = "a" * max_length
    assert getattr(parse_court(f"{name} = '{text}'".encode()), name) == text
    assert f"at most {max_length} characters" in error_for(f"{name} = '{text}a'")
    assert error_for(f"{name} = 3").startswith(f"{name} is 3; it must be one line of text")


# The required entries for each type of item.
SIMPLEST_ITEMS = {
    "wall": {"x": 10, "width": 20, "height": 30},
    "goal": {"player": "left", "x": 11, "width": 21, "height": 31},
    "paddle": {"player": "left", "x": 12},
    "blocker": {"x": 13},
}


def item(item_type, **changes):
    return toml_table(item_type, **(SIMPLEST_ITEMS[item_type] | changes))


def test_items_get_their_defaults_and_are_not_mirrored_unless_asked():
    assert layout_of("".join(item(item_type) for item_type in SIMPLEST_ITEMS)) == Layout(
        (Area(10, 0, 20, 30, None),),
        (Area(11, 0, 21, 31, LEFT),),
        (PaddleSpec(LEFT, 12, 1, -300, 300, 1, False),),
        (BlockerSpec(Area(13, 0, 16, 440), 70, 130),),
    )


def test_every_entry_is_read_and_each_item_is_followed_by_its_mirror_image():
    text = "mirror = true\n" + item("wall", y=5) + item("goal", player="right", y=6)
    text += item("paddle", facing="left", travel=[150, -50], size=50, partner=True)
    text += item("paddle", player="right")
    text += item("blocker", width=8, height=40, travel=[100, 200], speed=99)
    walls, goals, paddles, blockers, _, _ = layout_of(text)
    assert walls == (Area(10, 5, 20, 30), Area(-10, 5, 20, 30))
    assert goals == (Area(11, 6, 21, 31, RIGHT), Area(-11, 6, 21, 31, LEFT))
    assert paddles == (
        PaddleSpec(LEFT, 12, -1, -50, 150, 0.5, True),
        PaddleSpec(RIGHT, -12, 1, -50, 150, 0.5, True),
        PaddleSpec(RIGHT, 12, -1, -300, 300, 1, False),
        PaddleSpec(LEFT, -12, 1, -300, 300, 1, False),
    )
    assert blockers == (
        BlockerSpec(Area(13, 150, 8, 100), 40, 99),
        BlockerSpec(Area(-13, 150, 8, 100), 40, 99),
    )


def test_an_item_on_the_centre_line_is_mirrored_only_if_it_has_a_player():
    text = "mirror = true\n" + "".join(item(item_type, x=0) for item_type in SIMPLEST_ITEMS)
    assert [len(items) for items in layout_of(text)[:4]] == [1, 2, 2, 1]


@pytest.mark.parametrize(
    ("item_type", "name", "low", "high"),
    [
        ("wall", "x", -400, 400),
        ("wall", "y", -300, 300),
        ("wall", "width", 4, 800),
        ("wall", "height", 4, 600),
        ("goal", "width", 16, 800),
        ("goal", "height", 16, 600),
        ("paddle", "x", -390, 390),
        ("paddle", "size", 20, 300),
        ("blocker", "width", 4, 200),
        ("blocker", "height", 4, 400),
        ("blocker", "speed", 20, 600),
    ],
)
def test_the_limits_of_each_number(item_type, name, low, high):
    for value in (low, high):
        layout_of(item(item_type, **{name: value}))
    for value in (low - 1, high + 1):
        assert f"{name} is {value}; it must be" in error_for(item(item_type, **{name: value}))


@pytest.mark.parametrize(
    ("item_type", "max_count"), [("wall", 50), ("goal", 8), ("paddle", 16), ("blocker", 8)]
)
def test_the_number_of_items_is_limited_however_the_heading_is_spelt(item_type, max_count):
    full = item(item_type) * max_count
    assert sum(len(items) for items in layout_of(full)[:4]) == max_count
    one_more = item(item_type).replace("]]", "s]]")
    assert error_for(full + one_more) == (
        f"it has more than the {max_count} {item_type}s that are allowed"
    )


@pytest.mark.parametrize(("item_type", "distance"), [("paddle", 100), ("blocker", 70 + 20)])
def test_the_ends_of_a_path_must_be_far_enough_apart(item_type, distance):
    layout_of(item(item_type, travel=[10, 10 + distance]))
    assert error_for(item(item_type, travel=[11, 10 + distance])) == (
        f"[[{item_type}]] number 1: travel is [11, {10 + distance}];"
        f" its ends must be {distance} or more apart"
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Net = maybe", "Net must be true or false"),
        ("[[goal]]\n[[paddle]]\n [[ Walls ]] # a\nwidth = x", "must be a number from 4 to 800"),
        ("[[goal]]\nnet = maybe", 'Text needs quotes: net = "maybe"'),
        ("[[unknown]]\nnet = maybe", "net must be true or false"),
    ],
)
def test_advice_on_a_syntax_error_is_for_the_entry_under_that_heading(text, advice):
    assert error_for(text).endswith(advice)


def test_the_ball_and_the_paddles_are_no_larger_than_the_court_has_room_for():
    assert BALL_SIZES[-1] == SECTIONS["ball"]["size"].high
    assert match_on(PLAIN_COURT, ball_size=60).ball.width == 60
    gate = wall(-200, -170, 10, 300) + wall(-200, 170, 10, 300)
    match = match_on(
        PLAIN_COURT + "travel = [0, 200]\n" + gate, ball_size=60, paddle_lengths=(500, 40)
    )
    assert match.ball.width == 30
    assert [paddle.length for paddle in match.court.paddles] == [85, 40]


@pytest.mark.parametrize("size", [2, 12, 60])
@pytest.mark.parametrize("speed", [50, 420, 3000])
def test_in_hockey_a_ball_scores_through_the_mouth_and_bounces_off_the_cage(size, speed):
    random = Random(size + speed)
    for x, y, vx, vy, scores in [
        (-298 + size / 2, 0, -1, 0.3, [0, 1]),
        (298 - size / 2, 60, 1, -2, [1, 0]),
        (-338.5 - size / 2, 0, 1, 0.3, [0, 0]),
        (-315, -119 - size / 2, 0.1, 1, [0, 0]),
    ]:
        match = served_match("hockey", ball_size=size, ball_speed=speed)
        place_ball(match, x, y, vx * speed, vy * speed)
        for _ in range(20):
            events = match.step([Command(random.random())] * 2)
            if events:
                break
        assert events[0].kind is (EventKind.POINT if any(scores) else EventKind.WALL)
        assert list(match.scoreboard.scores) == scores


def test_a_trapped_ball_is_served_again_the_other_way_and_nobody_scores():
    cell = wall(0, 150, 120, 10) + wall(0, 250, 120, 10) + wall(60, 200, 10, 110)
    match = match_on(PLAIN_COURT + cell)
    receiver = match.receiver
    place_ball(match, 0, 200, 300, 300)
    for _ in ticks_until(lambda: not match.in_play, TICKS_PER_MINUTE // 3):
        match.step(NO_COMMANDS)
    assert (list(match.scoreboard.scores), match.receiver) == ([0, 0], 1 - receiver)


def test_a_ball_between_a_parked_paddle_and_a_wall_is_served_again():
    match = match_on(PLAIN_COURT + wall(-200, 0, 10, 100))
    place_ball(match, -300, 0, -300, 0)
    for _ in ticks_until(lambda: not match.in_play, TICKS_PER_MINUTE // 3):
        match.step(NO_COMMANDS)
    assert list(match.scoreboard.scores) == [0, 0]


def test_a_paddle_cannot_pin_the_ball_against_a_wall_that_is_one_ball_away():
    match = match_on(PLAIN_COURT + wall(-339, 0, 10, 100))
    place_ball(match, -352, 0, 300, 0)
    events = [kind for _ in range(20) for kind in event_kinds(match.step(NO_COMMANDS))]
    assert events == [EventKind.WALL, EventKind.PADDLE, EventKind.WALL, EventKind.POINT]


@pytest.mark.parametrize("seed", range(12))
def test_on_any_court_a_rally_ends_even_if_nobody_moves(seed):
    match = Match(random_court(seed), SETUP, seed)
    for _ in ticks_until(lambda: match.serve_count == 3, 10 * TICKS_PER_MINUTE):
        match.step(NO_COMMANDS)


def test_the_computer_predicts_again_when_a_wall_in_mid_court_deflects_the_ball():
    match = match_on(PLAIN_COURT + wall(0, 100, 400, 10))
    place_ball(match, -100, 0, 300, 150)
    play_to_end(
        match, [ComputerDriver(side, Level(0.1, 800, 0, 0), 0) for side in (LEFT, RIGHT)], 200
    )
    assert (match.return_count, match.last_hitter) == (1, RIGHT)


def test_the_computer_uses_the_paddle_that_can_reach_the_ball():
    row = "travel = [-300, 0]\n" + PADDLE + "travel = [0, 300]\n"
    match = match_on(PLAIN_COURT + row)
    place_ball(match, 0, 250, 300, 0)
    play_to_end(
        match, [ComputerDriver(side, Level(0.1, 800, 0, 0), 0) for side in (LEFT, RIGHT)], 160
    )
    assert (match.return_count, match.last_hitter) == (1, RIGHT)


@pytest.mark.parametrize("court", [*SHIPPED_COURTS, "example"])
def test_the_better_computer_wins_from_either_side(court):
    save_court("example", EXAMPLE)
    assert [play_duel("expert", "easy", seed, court)[0] for seed in range(2)] == [True, True]


def test_a_new_court_plays_by_its_name_and_saving_it_changes_the_running_game(start, capsys):
    assert main(["new", "court", "Mine"]) == 0
    assert main(["duel", "hard", "easy", "--mode", "Mine", "--matches", "1"]) == 0
    assert "hard won 1 of 1" in capsys.readouterr().out
    game = start(MANUAL, "mine")
    game.run(0.5)
    assert len(game.match.court.blockers) == 2
    save_court("Mine", PLAIN_COURT)
    game.until(lambda: not game.match.court.blockers, seconds=2)
    save_court("Mine", PLAIN_COURT + "size = 1")
    game.until(lambda: "Mine.toml: [[paddle]] number 1: size is 1; it must" in game.notice)
    assert game.playing


def test_a_court_saved_while_the_games_menu_is_open_appears_and_a_broken_one_gets_a_notice(start):
    save_court("broken", "[[")
    game = start(MANUAL)
    game.tap("escape")
    game.choose("Games", "Broken")
    assert "broken.toml: line 1" in game.notice
    game.run(0.5)
    save_court("mine", 'title = "My court"\n' + PLAIN_COURT)
    game.until(lambda: "My court" in game.labels, seconds=2)
    game.choose("My court")
    assert game.mode == "mine"


@pytest.mark.parametrize("exhibit", [False, True])
def test_the_game_starts_on_the_title_if_the_named_court_is_broken(start, exhibit):
    save_court("broken", GOAL)
    game = start("", "broken", exhibit=exhibit)
    assert game.at_title
    assert "the left player has no paddle" in game.notice


def test_a_court_with_the_name_of_a_game_gets_a_warning(start):
    save_court("soccer", PLAIN_COURT)
    assert "Rename it" in start(MANUAL, "soccer").notice


def test_no_court_is_read_at_the_start_or_in_every_frame(start, monkeypatch):
    paths_read = []

    def recording_read_file(path, max_kb):
        paths_read.append(path)
        return read_file(path, max_kb)

    monkeypatch.setattr(asset_folders, "read_file", recording_read_file)
    game = start("", None)
    assert not [path for path in paths_read if path.parent.name == "courts"]
    game.tap("escape")
    game.choose("Games")
    game.select("Hockey")
    game.run(0.1)
    paths_read.clear()
    game.run(0.5)
    assert not paths_read


def test_a_party_can_be_played_on_a_court(start):
    save_court("mine", PLAIN_COURT)
    game = start("", None)
    game.tap("escape")
    game.choose("Party")
    for name in ("Ann", "Bob", "Cy", ""):
        game.type(name)
        game.tap("enter")
    game.select("Game")
    game.tap(*["right"] * 8)
    assert game.shows("Mine")
    game.choose("Play")
    assert game.mode == "mine"
