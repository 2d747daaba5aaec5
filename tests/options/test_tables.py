"""Tests for checking the names and values in a TOML table."""

from typing import Annotated, NamedTuple

import pytest

from pong.options.kinds import Number, Text
from pong.options.tables import check_table, field_kinds, normalize_name, suggest_name
from pong.options.toml_files import InvalidFileError

KINDS = {"max_speed": Number(low=1, high=9), "name": Text("", "", 3)}
NUMBER = "a number from 1 to 9"
TEXT = "one line of text in quotes, at most 3 characters"


def error_for(table, **arguments):
    with pytest.raises(InvalidFileError) as error:
        check_table(table, KINDS, **arguments)
    return str(error.value)


def test_names_and_values_are_returned_in_standard_form():
    table = {"Max Speed": "3", "name": " Al"}
    assert check_table(table, KINDS, required=["name"]) == {"max_speed": 3, "name": "Al"}
    assert check_table({}, KINDS) == {}


def test_an_unknown_name_gets_a_suggestion():
    assert error_for({"Nme": 1}) == "it has no entry called Nme; did you mean name?"
    assert error_for({"z\n": 1}, table_name="[a]") == (
        "[a] has no entry called z?; choose from max_speed, name"
    )


def test_the_caller_can_explain_an_unknown_name_and_supply_other_spellings():
    assert error_for({"Nme": 1}, explain_unknown=lambda name: f"no {name}") == "no Nme"
    assert check_table({"v": 3}, KINDS, standard_name={"v": "max_speed"}.get) == {"max_speed": 3}


def test_two_spellings_of_one_name_are_refused():
    table = {"name": "a", "Name": "b"}
    assert error_for(table) == "name is set twice"
    assert error_for(table, table_name="[a]") == "[a] name is set twice"


def test_a_missing_required_entry_is_named():
    assert error_for({}, required=["max_speed"]) == f"it needs max_speed, which must be {NUMBER}"
    assert error_for({}, required=["name"], table_name="[a]").startswith("[a] needs name,")


@pytest.mark.parametrize(
    ("name", "value", "shown", "allowed"),
    [
        ("max_speed", 10, "10", NUMBER),
        ("max_speed", "fast", '"fast"', NUMBER),
        ("max_speed", 10**50, "1" + "0" * 39 + "...", NUMBER),
        ("max_speed", "−3", '"−3", with the character U+2212 MINUS SIGN', NUMBER),
        ("name", "−abc", '"−abc"', TEXT),
        ("name", "\u200b", '"?", with the character U+200B ZERO WIDTH SPACE', TEXT),
    ],
)
def test_a_wrong_value_is_shown_with_what_is_allowed(name, value, shown, allowed):
    message = error_for({name: value}, table_name="[a]")
    assert message == f"[a] {name} is {shown}; it must be {allowed}"


def test_normalize_name():
    assert normalize_name(" Win-by Two ") == "win_by_two"


def test_the_closest_name_is_suggested_whatever_the_case():
    assert suggest_name("SPED", ["speed_up", "speed"]) == "did you mean speed?"


def test_field_kinds_come_from_the_annotations():
    class Example(NamedTuple):
        max_speed: Annotated[int, KINDS["max_speed"]]
        name: Annotated[str, KINDS["name"]] = ""

    assert field_kinds(Example) == KINDS
