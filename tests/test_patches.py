"""Changes of attacks against the definitions. SEEDS=0:2000 runs a longer campaign."""

import pytest
from agreement import check_seeds
from inline import Inline
from patches import KINDS, draw

from mdf_asp import Session


@pytest.mark.parametrize("encoding", ["direct", "lazy"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_encoding_matches_the_definitions(kind, encoding):
    check_seeds(draw, kind, lambda problem: Inline(problem, encoding), 12)


@pytest.mark.parametrize("kind", KINDS)
def test_a_race_starts_again_when_its_window_grows(kind):
    check_seeds(draw, kind, lambda problem: Session(problem, time_limit=20), 4)
