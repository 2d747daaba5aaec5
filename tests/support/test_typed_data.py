"""Tests for loading JSON data by its type, and for merging two versions of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

from pong.support.limits import Between
from pong.support.typed_data import load_valid_fields, merge

Percent = Annotated[int, Between(0, 100)]
Initials = Annotated[str, Between(1, 3)]


@dataclass
class Point:
    x: int = 0
    y: int = 0


@dataclass(frozen=True)
class FrozenPoint:
    x: int = 0
    y: int = 0


@dataclass
class Score:
    points: int
    name: str = ""


@dataclass
class Span:
    label: str = ""
    low: int = 0
    high: int = 10

    def __post_init__(self):
        if self.low > self.high:
            raise ValueError


@dataclass
class Table:
    scores: dict[str, list[Score]] = field(default_factory=dict)


def load(raw, expected_type):
    """Return the loaded value, and the names of the parts that were left out."""
    invalid_names = []
    return load_valid_fields(raw, expected_type, invalid_names), invalid_names


@pytest.mark.parametrize(
    ("raw", "expected_type", "expected"),
    [
        (3, int, 3),
        (3.0, int, 3),
        ("3", int, 3),
        (3, float, 3.0),
        (2.5, float, 2.5),
        ("é", str, "é"),
        (False, bool, False),
        (4.0, Literal[3, 4], 4),
        (0, Percent, 0),
        (100, Percent, 100),
        ("a", Initials, "a"),
        ("abc", Initials, "abc"),
        (None, int | None, None),
        (0, int | None, 0),
        (None, Percent | None, None),
        (5, Percent | None, 5),
        ([1, "a"], tuple[int, str], (1, "a")),
        ([], list[int], []),
        ({}, Point, Point()),
    ],
)
def test_a_valid_value_is_loaded_with_the_right_type(raw, expected_type, expected):
    value, invalid_names = load(raw, expected_type)
    assert value == expected
    assert type(value) is type(expected)
    assert invalid_names == []


@pytest.mark.parametrize(
    ("raw", "expected_type"),
    [
        (3.5, int),
        (True, int),
        (None, int),
        ("x", float),
        (3, str),
        (True, str),
        ("\udc80", str),
        (1, bool),
        ("true", bool),
        (5, Literal[3, 4]),
        (-1, Percent),
        (101, Percent),
        ("x", Percent),
        ("", Initials),
        ("abcd", Initials),
        ("x", int | None),
        ({}, list[int]),
        ([], dict[str, int]),
        ([1], tuple[int, int]),
        ([1, 2, 3], tuple[int, int]),
        ("12", tuple[int, int]),
        ([], Point),
        ({}, Score),
    ],
)
def test_an_invalid_value_is_left_out_and_named_once(raw, expected_type):
    assert load({"key": raw}, dict[str, expected_type]) == ({}, ["key"])


def test_data_of_which_nothing_can_be_kept_raises():
    with pytest.raises(ValueError, match="not a valid"):
        load("x", int)


def test_a_list_keeps_its_valid_items_and_counts_from_one():
    assert load([1, "x", 3], list[int]) == ([1, 3], ["2"])


def test_a_dict_loses_an_entry_whose_key_or_value_is_invalid():
    raw = {"a": "x", "\udc80": 2, "c": 3}
    assert load(raw, dict[str, int]) == ({"c": 3}, ["a", "\udc80"])


def test_one_invalid_item_loses_the_whole_tuple():
    raw = {"a": [1, "x"], "b": [1, 2]}
    assert load(raw, dict[str, tuple[int, int]]) == ({"b": (1, 2)}, ["a 2", "a"])


def test_a_dataclass_uses_defaults_for_invalid_fields_and_names_unknown_ones():
    assert load({"points": 7, "name": 5, "age": 9}, Score) == (Score(7), ["age", "name"])


def test_a_dataclass_that_rejects_its_values_loses_only_the_one_that_it_must():
    raw = {"a": {"label": "x", "low": 8, "high": 5}}
    assert load(raw, dict[str, Span]) == ({"a": Span("x", 0, 5)}, ["a low"])


def test_a_dataclass_is_left_out_if_dropping_one_value_is_not_enough():
    assert load([{"low": 20, "high": -5}], list[Span]) == ([], ["1"])


def test_the_name_of_a_nested_part_gives_the_way_to_it():
    raw = {"scores": {"solo": [{"points": 1, "age": 2}, {"points": "x"}]}}
    table, invalid_names = load(raw, Table | None)
    assert table == Table({"solo": [Score(1)]})
    assert invalid_names == ["scores solo 1 age", "scores solo 2 points", "scores solo 2"]


@pytest.mark.parametrize(
    ("old", "mine", "theirs", "expected"),
    [
        # Simple values
        (1, 1, 3, 3),
        (1, 2, 1, 2),
        (1, 2, 3, 2),
        # Dicts
        ({"a": 1, "b": 1}, {"a": 2}, {"a": 1, "b": 1, "c": 1}, {"a": 2, "c": 1}),
        ({"a": 1}, {"a": 1, "b": 2}, {}, {"b": 2}),
        ({"a": 1}, {"a": 1, "b": 2}, {"a": 3}, {"a": 3, "b": 2}),
        ({"a": 1}, {"a": 2}, {}, {"a": 2}),
        ({"a": 1}, {}, {"a": 3}, {}),
        ({"a": 1}, {}, {"b": 3}, {"b": 3}),
        ({}, {"a": None}, {"b": 1}, {"a": None, "b": 1}),
        (None, {"a": 1}, {"b": 2}, {"a": 1, "b": 2}),
        ({"a": 1}, {"a": 2}, None, {"a": 2}),
        ({"a": 1}, None, {"a": 2}, None),
        ({"a": [1]}, {"a": [1, 2]}, {"a": [3]}, {"a": [3, 2]}),
        # Lists
        ([1, 2], [2, 3], [1, 2, 4], [2, 4, 3]),
        ([1], [1, 2], [2], [2]),
        (None, [1], [2], [2, 1]),
        ([1], [2], None, [2]),
        ([1], None, [2], None),
        # Dataclasses
        (Point(5, 5), Point(1, 5), Point(5, 2), Point(1, 2)),
        (None, Point(1, 0), Point(0, 2), Point(1, 2)),
        (Point(), Point(1, 0), None, Point(1, 0)),
        (FrozenPoint(), FrozenPoint(1, 0), FrozenPoint(0, 2), FrozenPoint(1, 0)),
    ],
)
def test_merge_keeps_both_sets_of_changes_and_mine_win_a_conflict(old, mine, theirs, expected):
    assert merge(old, mine, theirs) == expected


def test_merge_does_not_change_its_arguments():
    old, mine, theirs = {"a": 1}, {"b": 2}, {"a": 1, "c": 3}
    merge(old, mine, theirs)
    assert (old, mine, theirs) == ({"a": 1}, {"b": 2}, {"a": 1, "c": 3})


def show_arguments(old, mine, theirs):
    return (old, mine, theirs)


def test_join_is_called_only_for_conflicts_and_gets_none_for_a_missing_value():
    old = {"both": 1, "only mine": 1, "removed": 1}
    mine = {"both": 2, "only mine": 2, "removed": 2, "new": 2}
    theirs = {"both": 3, "only mine": 1, "new": 3}
    assert merge(old, mine, theirs, show_arguments) == {
        "both": (1, 2, 3),
        "only mine": 2,
        "removed": (1, 2, None),
        "new": (None, 2, 3),
    }


def test_join_gets_a_dataclass_whole():
    versions = (Point(), Point(1, 0), Point(0, 2))
    assert merge(*versions, show_arguments) == versions
