"""Chooses how many cases the random and the repetitive tests try.

By default they try few, so that the whole suite is quick. With PONG_THOROUGH=1, which .ci/run
sets, they try more. Either way, the cases are seeded.
"""

import os


def by_effort(*, quick, thorough):
    """Return the cases, or the number of cases, for this run."""
    return thorough if os.environ.get("PONG_THOROUGH") else quick
