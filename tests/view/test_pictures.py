"""Tests of the cached pictures of shapes, pixel by pixel."""

from pong.view import pictures

RED = "#ff0000"


def opacities(picture):
    width, height = picture.get_size()
    return [[picture.get_at((x, y)).a for x in range(width)] for y in range(height)]


def as_text(picture):
    """Return the picture as rows of text, with # for each pixel that is pure red."""
    width, height = picture.get_size()
    return [
        "".join("#" if picture.get_at((x, y)) == (255, 0, 0, 255) else "." for x in range(width))
        for y in range(height)
    ]


def test_the_same_arguments_give_the_same_object():
    assert pictures.rectangle(3, 2, RED, 9, 0, 0) is pictures.rectangle(3, 2, RED, 9, 0, 0)


def test_a_plain_rectangle_has_one_opacity():
    assert opacities(pictures.rectangle(3, 2, RED, 100, 0, 0)) == [[100] * 3] * 2


def test_a_glow_fades_with_distance():
    rows = opacities(pictures.rectangle(5, 5, RED, 200, 0, 2))
    # 0.3 * 200 * (1/3) ** 2.5 is 3.8, and with 2/3 it is 21.8.
    expected = [4, 22, 200, 200, 200, 200, 200, 22, 4]
    assert rows[4] == expected
    assert [row[4] for row in rows] == expected
    assert rows[0][0] == 0


def test_round_corners_are_smooth_and_keep_their_colour():
    picture = pictures.rectangle(20, 12, RED, 255, 6, 0)
    assert picture.get_size() == (20, 12)
    assert picture.get_at((0, 0)).a == 0
    assert picture.get_at((10, 0)).a > 250
    assert picture.get_at((19, 6)).a > 200
    edge = picture.get_at((1, 2))
    assert 0 < edge.a < 250
    assert edge.r > 250


def test_scan_lines_are_further_apart_and_thicker_in_a_large_window():
    assert opacities(pictures.scan_lines(2, 4, 0.8)) == [[204, 204], [0, 0], [0, 0], [204, 204]]
    large = pictures.scan_lines(1, 1500, 0.8)
    assert [large.get_at((0, y)).a for y in range(7)] == [204, 204, 0, 0, 0, 0, 204]
    assert large.get_at((0, 0)) == (0, 0, 0, 204)


def test_a_line_graph_spans_the_whole_width():
    assert as_text(pictures.line_graph((0, 2, 0), 5, 3, 1, RED)) == ["#...#", ".#.#.", "..#.."]


def test_an_outline_is_transparent_inside():
    picture = pictures.outline(4, 3, RED, 1, 0)
    assert as_text(picture) == ["####", "#..#", "####"]
    assert picture.get_at((1, 1)).a == 0


def test_stripes_rise_to_the_right():
    picture = pictures.stripes(6, 3, RED, "#0000ff", 5)
    assert as_text(picture) == ["###..#", "##..##", "#..###"]
    assert picture.get_at((3, 0)) == (0, 0, 255, 255)
