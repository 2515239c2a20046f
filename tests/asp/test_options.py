import pytest

from mdf_asp import InputError, load, solve
from mdf_asp.asp.options import search_options


@pytest.mark.parametrize(
    "words",
    [
        "--enum-mode=brave",
        "--enum=brave",
        "-e brave",
        "-ebrave",
        "--models=1",
        "-n1",
        "1",
        "--opt-mode=ignore",
        "--opt-m=ignore",
        "--opt-stop=9",
        "--project=show",
        "--supp-models",
        "--no-ufs-check",
        "-c t=1",
        "--configuration=options.txt",
        "--conf options.txt",
        "--solve-limit=0",
        "--seed=1 2",
    ],
)
def test_options_that_could_change_an_answer_are_refused(words):
    with pytest.raises(InputError, match="clingo"):
        search_options(words.split())


@pytest.mark.parametrize(
    "words", ["--opt-strat=bb", "--opt-strategy bb -t2", "--conf=crafty --no-restarts", "--eq=3"]
)
def test_options_that_tune_the_search_list_every_optimum(examples, words):
    answer = solve(load(examples / "cover/problem.toml"), n=None, clingo_options=words.split())
    assert (answer.status, len(answer.counterfactuals)) == ("optimal", 3)
