import pandas as pd
import pytest

from mdf_asp import InputError, Problem, ProgramModel, TableModel, evaluate, load, solve

OTHERWISE = "output(1) :- p. output(0) :- not p."


def programs(*texts, **keys):
    return Problem([ProgramModel(text) for text in texts], input=[], elements=["a", "b"], **keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("output(0).\n{ p }.", "program:2: .*a choice"),
        ("output(0).\np ; q.", "program:2: .*a disjunction"),
        ('output(0).\n:- input("a").', "program:2: .*a constraint"),
        ("output(0).\n#minimize { 1 : p }.", "program:2: .*a directive"),
        ("output(0).\np :- not q.\nq :- p.", "program:2: the program is not stratified"),
        ("output(0).\np :- #count { 1 : p } = 0.", "program:2: the program is not stratified"),
        ("output(0).\n-p.", "program:2: classical negation"),
        ('output(0).\ninput("a").', "program:2: input/1 is given"),
        ('output(0).\n#include "other.lp".', "program:2: '#include' is not allowed"),
        ('%* %* *% *% output(0).\n#include "other.lp".', "program:2: '#include' is not allowed"),
        ("#script (python)\nprint(1)\n#end.", "program:1: '#script' is not allowed"),
        ("output(@f(1)).", "program:1: .* is not allowed"),
        ("output(0).\ncafé.", "program:2: 'é' may only stand inside quotes"),
        ('output("é).', "program:1: 'é' may only"),
        ("output(0).\np :- q r.", "program:2: syntax error"),
        ("\noutput(X).", "program:2: unsafe variables"),
        ('p :- input("A").' + OTHERWISE, "unknown element 'A'; did you mean 'a'"),
        ("p :- input(a)." + OTHERWISE, r'write input\("a"\)'),
        ('output(0) :- not input("b").', "the input with b has no output"),
        ('output(0). output(1) :- input("a"), input("b").', "with a, b has several outputs"),
        ("", "has no output"),
    ],
)
def test_a_program_outside_the_fragment_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        solve(programs(text))


def test_programs_share_neither_predicates_nor_constants():
    texts = (f'#const c = "{name}". p :- input(c). % é\n#show p/0.' + OTHERWISE for name in "ab")
    assert solve(programs(*texts)).distance == 2


def test_recursion_pools_and_conditions():
    text = 'link(1,2; 2,3). on(1) :- input("a"). on(Y) :- on(X), link(X,Y), input("b").'
    assert solve(programs(text + "p :- on(X) : link(_,X)." + OTHERWISE)).distance == 2


def test_a_table_and_a_program_compare_outputs_as_text():
    frame = pd.DataFrame({"a": [0, 1, 0, 1], "b": ["no", "no", "Yes", "Yes"], "f": [0, 1, 1, 1]})
    models = [TableModel.from_frame(frame, "f"), ProgramModel('output(" 0").')]
    assert evaluate(Problem(models, input=[])).agree


def test_numbers_are_compared_by_value():
    frame = pd.DataFrame({"a": [0, 1], "f": [1.0, 2.5]})
    models = [
        TableModel.from_frame(frame, "f"),
        *map(ProgramModel, ["output(1).", 'output("1.0").']),
    ]
    assert set(evaluate(Problem(models, input=[])).outputs.values()) == {"1"}
    assert solve(Problem(models[:1], input=[], target="2.50")).distance == 1


def test_outputs_that_differ_only_in_letter_case_are_refused():
    with pytest.raises(InputError, match="'Yes' differs from 'yes' only in case"):
        evaluate(programs("output(yes).", 'output("Yes").'))


def test_a_target_that_no_model_gives_is_an_error():
    with pytest.raises(InputError, match="unknown output '7'"):
        solve(programs('p :- input("a").' + OTHERWISE, target=7))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("0,x\n", "t.csv:1: there is no row for the input with a"),
        ("0,x\n1,y\n0,z\n", "t.csv:4: this row repeats the input of line 2"),
        ("0,x\n2,y\n", "t.csv:3: 'a' must be yes or no"),
        ("0,x\n1,\n", "t.csv:3: the output 'f' is empty"),
    ],
)
def test_a_bad_table_is_refused(write, rows, message):
    write("t.csv", "a,f\n" + rows)
    with pytest.raises(InputError, match=message):
        load(write("p.toml", 'input = []\n[[model]]\ntable = "t.csv"\noutput = "f"'))
