"""Loads saved JSON data into dataclasses, and merges two changed versions of that data.

`load_valid_fields` keeps every part of the data that fits its type, so that one damaged entry
does not lose the whole file. `merge` is needed when two copies of the game run at once, and
both save to the same file.

Both functions find a dataclass's fields by inspecting it, so a new field in pong/saved/contents.py
needs no code here.

In the loading functions, `raw` is a value as it came from the JSON file, not yet checked. `name`
says where in the file it was, such as "scores solo 2", for telling the user what was left out.
"""

from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

# ---- Loading ----

# Takes the place of a value of which nothing can be kept. None would not do: it is a valid value.
_INVALID: Any = object()


def load_valid_fields(raw: object, expected_type: Any, invalid_names: list[str]) -> Any:
    """Convert data from `json.loads` to the expected type, leaving out the parts that do not fit.

    The name of each part that is left out is appended to `invalid_names`. For example, loading
    `{"easy": [3, "x"]}` as `dict[str, list[int]]` returns `{"easy": [3]}` and appends "easy 2",
    which means the second item under "easy".

    Raise ValueError if nothing at all can be kept. That cannot happen when a dict is loaded as
    a dataclass that has a default for every field.
    """
    value = _load(raw, expected_type, "", invalid_names)
    if value is _INVALID:
        raise ValueError(f"the data is not a valid {expected_type}")
    return value


def _load(raw: object, expected_type: Any, name: str, invalid_names: list[str]) -> Any:
    """Load one value of any type. If it does not fit, note its name and return `_INVALID`."""
    # For dict[str, int], the origin is dict and the arguments are (str, int).
    origin = get_origin(expected_type)
    arguments = get_args(expected_type)

    if origin in (Union, UnionType):  # the only unions in saved data are like `int | None`
        main_type = arguments[0]
        return None if raw is None else _load(raw, main_type, name, invalid_names)

    if origin is list and isinstance(raw, list):
        (item_type,) = arguments
        value = _load_list(raw, item_type, name, invalid_names)
    elif origin is dict and isinstance(raw, dict):
        _key_type, value_type = arguments  # in JSON, a key is always a string
        value = _load_dict(raw, value_type, name, invalid_names)
    elif origin is tuple and isinstance(raw, list):
        value = _load_tuple(raw, arguments, name, invalid_names)
    elif is_dataclass(expected_type) and isinstance(raw, dict):
        value = _load_dataclass(raw, expected_type, name, invalid_names)
    else:
        value = _load_simple_value(raw, expected_type)

    if value is _INVALID:
        invalid_names.append(name)
    return value


def _load_list(raw: list[Any], item_type: Any, name: str, invalid_names: list[str]) -> Any:
    """Load the valid items of a list: `[1, "x", 3]` as `list[int]` gives `[1, 3]`."""
    items = []
    for number, raw_item in enumerate(raw, start=1):
        item = _load(raw_item, item_type, _part_name(name, number), invalid_names)
        if item is not _INVALID:
            items.append(item)
    return items


def _load_dict(raw: dict[Any, Any], value_type: Any, name: str, invalid_names: list[str]) -> Any:
    """Load the valid entries of a dict: `{"a": 1, "b": "x"}` with int values gives `{"a": 1}`."""
    entries = {}
    for raw_key, raw_value in raw.items():
        entry_name = _part_name(name, raw_key)
        key = _load(raw_key, str, entry_name, invalid_names)
        value = _load(raw_value, value_type, entry_name, invalid_names)
        if key is not _INVALID and value is not _INVALID:
            entries[key] = value
    return entries


def _load_tuple(
    raw: list[Any], item_types: tuple[Any, ...], name: str, invalid_names: list[str]
) -> Any:
    """Load a tuple, which is valid only if all of its items are.

    As `tuple[int, int]`, `[1, 2]` gives `(1, 2)`, but `[1, "x"]` and `[1]` give `_INVALID`.
    """
    if len(raw) != len(item_types):
        return _INVALID
    items = []
    for index, item_type in enumerate(item_types):
        items.append(_load(raw[index], item_type, _part_name(name, index + 1), invalid_names))
    return _INVALID if _INVALID in items else tuple(items)


def _load_dataclass(raw: dict[Any, Any], cls: Any, name: str, invalid_names: list[str]) -> Any:
    """Load a dataclass from a dict. A field that is missing or invalid gets its default.

    For example, `{"points": 7, "name": 5, "age": 9}` gives `Score(points=7)`, because a name
    must be a string and a Score has no age.
    """
    field_types = {field.name: field.type for field in fields(cls)}
    for key in raw:
        if key not in field_types:
            invalid_names.append(_part_name(name, key))

    values = {}
    for key, field_type in field_types.items():
        if key in raw:
            value = _load(raw[key], field_type, _part_name(name, key), invalid_names)
            if value is not _INVALID:
                values[key] = value
    return _build_dataclass(cls, values, name, invalid_names)


def _build_dataclass(cls: Any, values: dict[str, Any], name: str, invalid_names: list[str]) -> Any:
    """Create a dataclass from values of the right types, leaving one value out if necessary.

    The class's `__post_init__` may still reject the values, for example because `low` is above
    `high`. Then each value is left out in turn, until the class accepts the others.
    """
    instance = _try_to_create(cls, values)
    if instance is not _INVALID:
        return instance
    for left_out in values:
        other_values = {key: value for key, value in values.items() if key != left_out}
        instance = _try_to_create(cls, other_values)
        if instance is not _INVALID:
            invalid_names.append(_part_name(name, left_out))
            return instance
    return _INVALID


def _try_to_create(cls: Any, values: dict[str, Any]) -> Any:
    try:
        return cls(**values)
    except (TypeError, ValueError):  # a required field is missing, or `__post_init__` refused
        return _INVALID


def _load_simple_value(raw: object, expected_type: Any) -> Any:
    """Load a number, a string or a bool, or return `_INVALID`.

    As `Literal["up", "down"]`, for example, "up" is valid and "left" is not.
    """
    origin = get_origin(expected_type)
    arguments = get_args(expected_type)
    if origin is Annotated:  # such as Annotated[int, Between(0, 100)]; see limits.py
        plain_type, limits = arguments[:2]
        return _load_within_limits(raw, plain_type, limits.low, limits.high)
    if origin is Literal and raw in arguments:
        # Return the Literal's own value. If it allows the int 4, then `raw` may be the float 4.0.
        return arguments[arguments.index(raw)]
    if expected_type in (int, float):
        return _load_number(raw, expected_type)
    if expected_type is str and isinstance(raw, str):
        return raw if _is_valid_unicode(raw) else _INVALID
    if expected_type is bool and isinstance(raw, bool):
        return raw
    return _INVALID


def _load_within_limits(raw: object, expected_type: Any, low: float, high: float) -> Any:
    """Load a number, or a string, whose size is from `low` to `high`. The size of "abc" is 3."""
    value = _load_simple_value(raw, expected_type)
    if value is _INVALID:
        return _INVALID
    size = len(value) if isinstance(value, str) else value
    return value if low <= size <= high else _INVALID


def _load_number(raw: object, number_type: Any) -> Any:
    """Load an int or a float. As an int, 3.0 and "3" give 3, but 3.5 and True are invalid."""
    try:
        number = float(str(raw))  # without str(), True would be taken for 1
    except ValueError:
        return _INVALID
    if number_type is int and not number.is_integer():
        return _INVALID
    return number_type(number)


def _is_valid_unicode(text: str) -> bool:
    """Return False for a string that cannot be saved as UTF-8, as one from a damaged file may."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _part_name(name: str, key: object) -> str:
    """Return the name of one part of a value. Item 2 of "scores solo" is "scores solo 2"."""
    return f"{name} {key}".strip()


# ---- Merging ----

# A function that settles a conflict. It takes old, mine and theirs, and returns the value to keep.
ConflictResolver = Callable[[Any, Any, Any], Any]


def merge(
    old: Any, mine: Any, theirs: Any, resolve_conflict: ConflictResolver | None = None
) -> Any:
    """Combine two changed versions of the same value, as git does with two versions of a file.

    `old` is the value that both copies of the game started from, `mine` is this copy's version,
    and `theirs` is the other copy's. Dicts and lists are merged part by part. So are dataclasses,
    unless they are frozen (read-only).

    If both copies changed any other value, that is a conflict, and `mine` wins. A function passed
    as `resolve_conflict` can decide differently, for example by adding up a player's wins from
    both. That function is also given conflicting dataclasses whole, instead of field by field.
    The `old` or `theirs` that it receives is None if that version does not have the value at all.
    """
    if mine == old:
        return theirs
    if theirs == old:
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return _merge_dicts(old or {}, mine, theirs, resolve_conflict)
    if isinstance(mine, list) and isinstance(theirs, list):
        return _merge_lists(old or [], mine, theirs)
    if resolve_conflict:
        return resolve_conflict(old, mine, theirs)
    if _is_mutable_dataclass(mine) and theirs:
        return _merge_dataclasses(old, mine, theirs)
    return mine


def _merge_dicts(
    old: dict[Any, Any],
    mine: dict[Any, Any],
    theirs: dict[Any, Any],
    resolve_conflict: ConflictResolver | None,
) -> dict[Any, Any]:
    """Return their dict, with the keys that I removed, added or changed.

    Old `{"a": 1, "b": 1}`, mine `{"a": 2}` and theirs `{"a": 1, "b": 1, "c": 1}` give
    `{"a": 2, "c": 1}`.
    """
    merged = dict(theirs)
    for key in old:
        if key not in mine:
            merged.pop(key, None)
    for key, my_value in mine.items():
        if key not in old or my_value != old[key]:
            merged[key] = merge(old.get(key), my_value, theirs.get(key), resolve_conflict)
    return merged


def _merge_lists(old: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    """Return their list, without the items that I removed, and with my new items at the end.

    Old `[1, 2]`, mine `[2, 3]` and theirs `[1, 2, 4]` give `[2, 4, 3]`.
    """
    removed = [item for item in old if item not in mine]
    added = [item for item in mine if item not in old and item not in theirs]
    return [item for item in theirs if item not in removed] + added


def _merge_dataclasses(old: Any, mine: Any, theirs: Any) -> Any:
    """Merge two instances of a dataclass field by field.

    Old `Point(x=0, y=0)`, mine `Point(x=1, y=0)` and theirs `Point(x=0, y=2)` give
    `Point(x=1, y=2)`. If there is no old instance, the class's defaults take its place.
    """
    cls = type(mine)
    old = old or cls()
    return cls(**merge(vars(old), vars(mine), vars(theirs)))


def _is_mutable_dataclass(value: object) -> bool:
    """Return whether a value is a dataclass that is not frozen. Only a frozen one is hashable."""
    return is_dataclass(value) and not isinstance(value, Hashable)
