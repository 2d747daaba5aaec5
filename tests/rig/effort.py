"""Chooses how many cases the random and the repetitive tests try.

By default they try few, so that the whole suite is quick. With PONG_THOROUGH=1, which .ci/run
sets, they try more. Either way, the cases are seeded.
"""

import os

import pytest


def by_effort(*, quick, thorough):
    """Return the cases, or the number of cases, for this run."""
    return thorough if os.environ.get("PONG_THOROUGH") else quick


# A mark for a test that runs only with PONG_THOROUGH=1.
slow = pytest.mark.skipif(by_effort(quick=True, thorough=False), reason="slow; .ci/run runs it")
