"""Shares the cases of a test between `make test` and `make soak`."""

import pytest


def first_then_soak(count, cases):
    """Parameters of which `make test` takes that many, and the soak the rest."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [
        pytest.param(*case, marks=[pytest.mark.soak] * (n >= count)) for n, case in enumerate(cases)
    ]
