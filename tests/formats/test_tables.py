"""Tables as pandas, R and people write them."""

import json

import pytest

from mdf_asp import InputError, evaluate, load

CLEAN = """city,rain,rooms,approved
Paris,1,2,approved
Lyon,0,3,denied
Lyon,,3,denied
Nice,1,,denied
"""
KEYS = '[[model]]\n[casebase]\nfile = "c.{}"\noutcome = "approved"\ndefault = "denied"\n'
NEW = ["city=Paris", "rain", "rooms=2"]


def labelled(text, first, label):
    header, *rows = text.splitlines()
    return "\n".join([f"{first},{header}", *(f"{label(n)},{row}" for n, row in enumerate(rows))])


@pytest.fixture
def cases(write):
    def cases(text, suffix="csv", new=NEW):
        write(f"c.{suffix}", text)
        problem = load(write("p.toml", KEYS.format(suffix)), new=new)
        return problem.models[0].casebase.cases, evaluate(problem).outputs

    return cases


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",,", ",NA,"),
        CLEAN.replace(",,", ",NaN,"),
        CLEAN.replace(",,", ",null,"),
        CLEAN.replace(",2,", ",2.0,").replace(",3,", ",3.0,", 1),
        CLEAN.replace(",", ";").replace(";2;", ";2,00;"),
        CLEAN.replace("Lyon,,", "LYON,,"),
        CLEAN.replace("Paris,1", "Paris,yes"),
        labelled(CLEAN, "", str),
        labelled(CLEAN, "Unnamed: 0", str),
        labelled(CLEAN, '""', lambda n: f'"{3 * n + 1}"'),
    ],
)
def test_other_spellings_give_the_clean_result(cases, text):
    assert cases(text) == cases(CLEAN) and cases(text)[1] == {"1": "approved"}


def test_the_new_case_matches_by_value_and_in_any_case(cases):
    assert cases(CLEAN, new=["CITY=paris", "Rain", "rooms=2.0"])[1] == {"1": "approved"}


def test_na_is_a_word_among_words(cases):
    assert "city=NA" in cases(CLEAN.replace("Nice", "NA"))[0][3].features


def test_a_quoted_line_break_is_part_of_its_cell(cases):
    assert "city=Ni\nce" in cases(CLEAN.replace("Nice", '"Ni\nce"'))[0][3].features


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",denied", ',"denied', 1), 'csv:3: a " in this row is not closed'),
        (CLEAN.replace(",denied", ',"denied', 2), 'csv:3: a " in this row is not closed'),
        (CLEAN.replace(",denied", ',"denied', 1).rstrip() + '"', "csv:3: a .* not closed"),
        (CLEAN.replace(",,denied", ',,"denied'), "csv:5: a .* not closed"),
        (CLEAN.replace("Nice,1", "Nice,-"), "csv:5: '-' keeps column 'rain' from being yes/no"),
        (CLEAN.replace("Nice,1", "Nice,l"), "csv:5: 'l' keeps column 'rain' from being yes/no"),
        (CLEAN.replace("Lyon", "Aa", 1).replace("Lyon", "aa"), "csv:4: 'aa' differs from 'Aa'"),
        (labelled(CLEAN, "", lambda n: "x"), "csv:1: column 1 has values but no name"),
    ],
)
def test_what_is_ambiguous_is_an_error_at_its_line(cases, text, message):
    with pytest.raises(InputError, match=message):
        cases(text)


def test_json_features_match_as_a_tables_do_and_the_default_needs_no_factors(cases):
    entries = [
        {"id": "default", "outcome": "denied"},
        {"id": 1, "factors": ["rain", "wind"], "outcome": "denied"},
        {"id": 2, "factors": ["Rain"], "outcome": "approved"},
    ]
    for new in ["rain"], ["Rain"], ["RAIN"]:
        assert cases(json.dumps(entries), "json", new)[1] == {"1": "approved"}
