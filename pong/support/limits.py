"""Lets a field of the saved data (see saved/contents.py) state its limits next to its type."""

from typing import NamedTuple


class Between(NamedTuple):
    """The lowest and the highest value of a number, or the limits on a string's length.

    Write it as `Annotated[int, Between(0, 100)]`. typed_data.py checks it when a file is loaded.
    """

    low: float
    high: float
