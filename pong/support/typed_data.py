"""Saved data, entry by entry: keeping the right ones, and joining the changes of two games.

Both go by types alone, so a new field in `Saved` needs no code here.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

WRONG: Any = object()  # in place of an entry of which nothing can be kept

Join = Callable[[Any, Any, Any], Any]  # of the old value, mine and theirs


def load_valid_fields(raw: object, kind: Any, wrong: list[str], name: str = "") -> Any:
    """As much of this JSON as fits the type. The names of the rest are added to `wrong`."""

    def part(key: object, value: object, kind: Any) -> Any:
        return load_valid_fields(value, kind, wrong, f"{name} {key}".strip())

    origin, inner, kept = get_origin(kind), get_args(kind), WRONG
    if origin in (Union, UnionType):  # always something or None
        return None if raw is None else load_valid_fields(raw, inner[0], wrong, name)
    if origin is list and isinstance(raw, list):
        items = (part(n, item, inner[0]) for n, item in enumerate(raw, start=1))
        kept = [item for item in items if item is not WRONG]
    elif origin is dict and isinstance(raw, dict):
        pairs = ((part(key, key, str), part(key, value, inner[1])) for key, value in raw.items())
        kept = dict(pair for pair in pairs if WRONG not in pair)
    elif origin is tuple and isinstance(raw, list) and len(raw) == len(inner):
        both = tuple(map(part, range(1, len(raw) + 1), raw, inner))
        kept = WRONG if WRONG in both else both
    elif isinstance(kind, type) and is_dataclass(kind) and isinstance(raw, dict):
        kinds = {field.name: field.type for field in fields(kind)}
        wrong += [f"{name} {key}".strip() for key in raw if key not in kinds]
        values = {key: part(key, raw[key], kinds[key]) for key in kinds if key in raw}
        values = {key: value for key, value in values.items() if value is not WRONG}
        for suspect in [None, *values]:  # each has the right type, but __post_init__ may object
            with suppress(TypeError, ValueError):
                kept = kind(**{key: value for key, value in values.items() if key != suspect})
                if suspect is not None:
                    wrong.append(f"{name} {suspect}".strip())
                break
    else:
        with suppress(ValueError):
            kept = _plain(raw, kind)
    if kept is WRONG:
        wrong.append(name)
    return kept


def _plain(raw: object, kind: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        value, (low, high) = _plain(raw, inner[0]), inner[1]
        if low <= (len(value) if isinstance(value, str) else value) <= high:
            return value
    elif origin is Literal and raw in inner:
        return inner[inner.index(raw)]
    elif kind in (int, float):
        number = float(str(raw))  # through str, so that "3" is 3, and true is not 1
        if kind is float or number.is_integer():
            return kind(number)
    elif kind is str and isinstance(raw, str):
        return raw.encode().decode()  # refuses text that is not Unicode
    elif kind is bool and isinstance(raw, bool):
        return raw
    raise ValueError


def merge(old: Any, mine: Any, theirs: Any, join: Join | None = None) -> Any:
    """Make in `theirs` the changes that led from `old` to `mine`. If they clash, mine win."""
    if mine == old:
        return theirs
    if theirs == old:
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict):
        old = old or {}
        changed = {key: value for key, value in mine.items() if key not in old or value != old[key]}
        merged = {key: value for key, value in theirs.items() if key in mine or key not in old}
        for key, value in changed.items():
            merged[key] = merge(old.get(key), value, theirs.get(key), join)
        return merged
    if isinstance(mine, list) and isinstance(theirs, list):
        old = old or []
        added = [item for item in mine if item not in old and item not in theirs]
        return [item for item in theirs if item in mine or item not in old] + added
    if hasattr(mine, "__dataclass_fields__") and theirs and not (join or mine.__hash__):
        # One that can be changed field by field is merged so; a frozen one is a single value.
        before = vars(old or type(mine)())
        return type(mine)(**merge(before, vars(mine), vars(theirs)))
    return join(old or 0, mine, theirs or 0) if join else mine
