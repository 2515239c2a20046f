"""Every encoding, kind of model, strength and question against the definitions.

SEEDS=0:5000 runs a longer campaign.
"""

import clingo
import pytest
from agreement import check_seeds
from graphs_drawn import seeds
from inline import LOWERED, LOWERED_ALONE, Inline, lower
from problems import KINDS, draw

from mdf_asp import InputError, Session

ENCODINGS = ["direct", "lazy", "whole", "cores", "saturation"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_matches_the_definitions(kind):
    check_seeds(draw, kind, lambda problem: Session(problem, time_limit=20), 20)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_encoding_matches_the_definitions(kind, encoding):
    check_seeds(draw, kind, lambda problem: Inline(problem, encoding), 24)


@pytest.mark.parametrize("thresholds", [LOWERED, LOWERED_ALONE], ids=["together", "alone"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_paths_for_large_problems_match_them_on_small_ones(kind, thresholds, monkeypatch):
    lower(monkeypatch, thresholds)
    check_seeds(draw, kind, Inline, 20)


@pytest.mark.parametrize("kind", [k for k in KINDS if k not in ("casebase", "functions")])
def test_the_portfolio_on_one_core_matches_them_where_specialists_lead(kind, monkeypatch):
    lower(monkeypatch, LOWERED)
    check_seeds(draw, kind, lambda problem: Inline(problem, "auto"), 20)


@pytest.mark.parametrize("kind", KINDS)
def test_stock_clingo_solves_an_export_to_the_same_optimum(kind):
    for seed in seeds(30):
        problem, truth = draw(kind, seed)
        with Inline(problem) as session:
            try:
                program = session.export().program
            except InputError as refusal:
                assert "beyond what saturation can check" in str(refusal)
                continue
        control, costs = clingo.Control(["--warn=none"]), [None]
        control.add(program)
        control.ground()
        control.solve(on_model=lambda model, costs=costs: costs.append(model.cost[0]))
        assert costs[-1] == truth.distance, seed
