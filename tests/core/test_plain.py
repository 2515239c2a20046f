"""Python values as callers really pass them."""

from collections import defaultdict
from enum import StrEnum

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from mdf_asp import (
    CaseBase,
    Framework,
    FrameworkModel,
    InputError,
    Problem,
    Session,
    Stakeholder,
    evaluate,
    solve,
    verify,
)

FRAME = pd.DataFrame(
    {"rain": [1, 0, 1, 0], "age": [2, 3, 3, 2], "out": ["wet", "dry", "dry", "dry"]},
    index=[20, 21, 22, 23],
)


def verdict(frame=FRAME, **keys):
    base = CaseBase.from_frame(frame, outcome="out", default="dry", **keys)
    answer = evaluate(Problem([Stakeholder(base)]))
    return answer.outputs["1"], answer.notes[0][:6]


@pytest.mark.parametrize(
    "new",
    [
        FRAME.iloc[[0]],
        FRAME.iloc[0],
        FRAME.drop(columns="out").astype(float).iloc[0],
        {"Rain": "yes", "age": np.int64(2)},
        pd.Series(["rain", "age=2.0"]),
        {"rain": 1, "age=2": 1}.keys(),
    ],
)
def test_a_row_is_a_new_case(new):
    assert verdict(new=new) == ("wet", "2 of 4")
    assert verdict(new=FRAME.iloc[[1]]) == ("dry", "1 of 4")


def test_the_index_names_the_cases():
    assert verdict(new=np.int64(22)) == ("dry", "1 of 3")
    with pytest.raises(InputError, match="unknown case '1'"):
        verdict(new=1)
    with pytest.raises(InputError, match="index repeats"):
        verdict(pd.concat([FRAME, FRAME]), new=20)


def test_bytes_are_text():
    frame = FRAME.assign(rain=[b"y", b"n", b"y", b"?"], out=[o.encode() for o in FRAME.out])
    assert verdict(frame, new=frame.iloc[0]) == ("wet", "2 of 4")


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (FRAME, "expected one row"),
        ({"rian": 1}, "unknown column 'rian'"),
        ({"rain": 7}, "yes or no"),
    ],
)
def test_a_bad_row_is_refused(new, message):
    with pytest.raises(InputError, match=message):
        verdict(new=new)


def test_an_empty_uncertain_attribute_is_false():
    edges = pd.DataFrame(
        {"source": ["a", "b", "c"], "target": "g", "uncertain": [True, np.nan, "False"]}
    )
    graph = nx.from_pandas_edgelist(edges, edge_attr=True, create_using=nx.DiGraph)
    assert (
        evaluate(Problem([FrameworkModel(Framework.from_networkx(graph))], goal="g")).models == "2"
    )


def test_views_and_classes_that_cannot_be_pickled():
    class Word(StrEnum):
        A, B, G, PREFERRED, LAZY = "a", "b", "g", "pr", "lazy"

    graph = nx.DiGraph([(Word.A, Word.G), (Word.B, Word.G)])
    model = FrameworkModel(Framework.from_networkx(graph), Word.A, semantics=Word.PREFERRED)
    costs = defaultdict(lambda: 1, {Word.A: np.int64(3)})
    problem = Problem(iter([model]), input=graph.nodes, goal=Word.G, costs=costs, fixed={}.keys())
    assert solve(problem, encoding=Word.LAZY, n=np.int64(2)).distance == 4
    assert verify(problem, remove=dict.fromkeys([Word.A, Word.B]).keys()).valid
    assert Session(problem).solve(costs=pd.Series({"b": 2}), input=graph.nodes).distance == 5


@pytest.mark.parametrize(
    "models", [[Framework.from_edges(["ab"])], ["f.apx"], [len], None, "f.apx"]
)
def test_anything_that_is_no_model_is_refused(models):
    with pytest.raises(InputError, match="model"):
        Problem(models)


@pytest.mark.parametrize("kind", [FrameworkModel, Stakeholder])
def test_a_model_of_the_wrong_thing_is_refused(kind):
    with pytest.raises(InputError, match="expected a"):
        kind(nx.DiGraph())
