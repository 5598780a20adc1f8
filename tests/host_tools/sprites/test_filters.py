"""Our few filters give what SciPy's do, and only the tests need SciPy."""

import numpy as np
import pytest
from scipy import ndimage

from host_tools import paths
from host_tools.sprites import filters

LEVELS = np.random.default_rng(1).random((37, 50))


@pytest.mark.parametrize("size", [1, 3, 6, 9])
def test_levels(size):
    assert (filters.most(LEVELS, size) == ndimage.maximum_filter(LEVELS, size)).all()
    least = ndimage.minimum_filter(LEVELS, size, mode="constant")
    assert (filters.least(LEVELS, size, "constant") == least).all()
    median = ndimage.median_filter(LEVELS, size | 1, mode="nearest")
    assert np.allclose(filters.median(LEVELS, size | 1), median)
    assert np.allclose(filters.blurred(LEVELS, size), ndimage.gaussian_filter(LEVELS, size))


@pytest.mark.parametrize("share", [0, 0.3, 0.45, 0.6, 0.95, 1])
def test_masks(share):
    mask = share > LEVELS
    assert (filters.wide_parts(mask, 2) == ndimage.binary_opening(mask, iterations=2)).all()
    assert (filters.filled(mask) == ndimage.binary_fill_holes(mask)).all()
    ours, (theirs, count) = filters.numbered(mask), ndimage.label(mask, np.ones((3, 3)))
    assert len(set(ours[mask])) == len(set(zip(ours[mask], theirs[mask], strict=True))) == count
    assert not ours[~mask].any()


def test_no_tool_imports_scipy():
    for path in (paths.SOURCE / "host_tools").rglob("*.py"):
        assert "scipy" not in path.read_text(encoding="utf-8"), path
