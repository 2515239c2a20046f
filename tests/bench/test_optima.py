import math

import pytest

from mdf_asp import InputError
from mdf_asp.bench.optima import read_optima

PROBLEMS = ["a", "set/b.1", "c", "open"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("o.json", '{"a": 3, "set/b.1": 0.5, "c": null, "other": 1}'),
        ("o.csv", "instance,seconds,optimum\na.apx,9,3\nb.1.af.gz,9,0.5\nc,9,none\nopen,9,\n"),
        ("o.csv", "Known;\n\nOptimum;Problem\n3,0;a\n0,5;b.1\nNone;c\nNA;open\n"),
    ],
)
def test_forms(write, name, text):
    optima = read_optima(write(name, text), "optimum", PROBLEMS)
    assert optima == {"a": 3, "set/b.1": 0.5, "c": math.inf}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("o.json", '{"a": 3,\n"c": "x"}', "o.json:2: the optimum of 'c' must be a number"),
        ("o.json", '{"a": 3,\n"a": 4}', "o.json:2: 'a' has another optimum"),
        ("o.json", '{"a": 3,\n', "o.json:2: this is not valid JSON"),
        ("o.json", "[3]", "o.json:1: expected an object"),
        ("o.json", '{"z": 3}', "no optimum for any of the problems"),
        ("o.csv", "name,optimum\na,3\nc,-1\n", "o.csv:3: the optimum of 'c' must be a number"),
        ("o.csv", "name,cost\na,3\n", "o.csv:1: unknown column 'optimum'"),
    ],
)
def test_mistakes(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_optima(write(name, text), "optimum", PROBLEMS)
