"""The two results at the top of the README.  Usage: showcase.py"""

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from timing import DATA

from mdf_asp import CaseBase, Problem, Session, Stakeholder

PRIORITIES = [
    ["adoption-of-the-budget-resolution", "physician-fee-freeze", "education-spending"],
    ["el-salvador-aid", "mx-missile", "aid-to-nicaraguan-contras"],
    ["crime", "religious-groups-in-schools", "immigration"],
]


def votes() -> None:
    frame = pd.read_csv(DATA / "cases/votes.csv")
    base = CaseBase.from_frame(frame, id="id", outcome="party", default="democrat", new="m9")
    with Session(Problem([Stakeholder(base, [tier]) for tier in PRIORITIES])) as session:
        print(session.evaluate().outputs)
        for cx in session.frontier().frontier:
            print(f"{cx.flips} of 3: set aside {cx.distance} cases")


def credit() -> None:
    data = pd.read_csv(DATA / "cases/credit.csv")
    outcome, train, forests = data.pop("class"), data[:800], []
    for seed in range(5):
        categories = OneHotEncoder(handle_unknown="ignore"), [*data.select_dtypes(exclude="number")]
        columns = make_column_transformer(categories, remainder="passthrough")
        pipeline = make_pipeline(columns, RandomForestClassifier(random_state=seed))
        forests.append(pipeline.fit(train, outcome[:800]))
    print("accuracy:", *(forest.score(data[800:], outcome[800:]) for forest in forests))
    fixed = [column for column in data if column not in ("duration", "credit_amount")]
    with Session(Problem(forests, data=train, input=data.iloc[832], fixed=fixed)) as session:
        for reach in 1, 3, 5:
            (cx,) = session.solve(target="good", reach=reach).counterfactuals
            print(f"{cx.reached} of 5: {cx.change}")


if __name__ == "__main__":
    votes()
    credit()
