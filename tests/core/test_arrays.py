import numpy as np
import pytest

from mdf_asp.core import arrays


@pytest.fixture(params=[None, 4], autouse=True)
def colliding_hashes(request, monkeypatch):
    if request.param:
        scramble = arrays._scramble
        monkeypatch.setattr(arrays, "_scramble", lambda v, salt: scramble(v, salt) >> 62 << 62)


def test_rows_are_grouped_exactly():
    rows = np.random.default_rng(0).integers(0, 4, (200, 2))
    listed = rows.tolist()
    assert arrays.first_equal(*rows.T).tolist() == [listed.index(row) for row in listed]


def test_sets_are_never_confused():
    table = np.random.default_rng(0).random((200, 4)) < 0.5
    first = arrays.first_equal_set(200, *np.nonzero(table))
    assert (table[first] == table).all() and len(set(first)) < 200
