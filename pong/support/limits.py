"""Lets a field of the saved data state its limits next to its type.

The saved data is what the game remembers between runs, such as high scores. Its fields are listed
in pong/saved/contents.py.
"""

from typing import NamedTuple


class Between(NamedTuple):
    """The lowest and the highest value of a number, or the limits on a string's length.

    Write it as `Annotated[int, Between(0, 100)]`. typed_data.py checks it when a file is loaded.
    """

    low: float
    high: float
