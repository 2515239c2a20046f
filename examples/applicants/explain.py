"""Five equally accurate forests refuse a loan. What must the applicant change?

The data are made up. This needs `pip install ".[trained]"`.
"""

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

import mdf_asp

random, size = np.random.default_rng(0), 2000
data = pd.DataFrame(
    {
        "income": random.integers(15, 100, size),
        "amount": random.integers(1, 50, size),
        "duration": random.integers(6, 60, size),
        "age": random.integers(18, 70, size),
        "guarantor": random.random(size) < 0.3,
    }
)
merit = data.income - data.amount - 0.7 * data.duration + 0.2 * data.age + 15 * data.guarantor
granted = merit + random.normal(0, 12, size) > 20
train, test = data[:1500], data[1500:]
forests = [
    RandomForestClassifier(30, max_depth=5, random_state=seed).fit(train, granted[:1500])
    for seed in range(5)
]
print("accuracy:", *(f"{forest.score(test, granted[1500:]):.0%}" for forest in forests))

applicant = test[sum(forest.predict(test) for forest in forests) == 0].iloc[0]
question = {"data": train, "input": applicant, "target": True, "fixed": ["age", "income"]}

(first,) = mdf_asp.solve(mdf_asp.Problem(forests[:1], **question)).counterfactuals
with mdf_asp.Session(mdf_asp.Problem(forests, **question)) as session:
    print(f"for one:  {first.change}; convinces {session.verify(first.row).flips} of 5")
    for words, reach in ("for most:", 3), ("for all: ", "all"):
        (cx,) = session.solve(target=True, reach=reach).counterfactuals
        print(f"{words} {cx.change}; convinces {cx.flips} of 5")
    print(
        "frontier:",
        *(f"{cx.flips} at {cx.distance:.2f}" for cx in session.frontier().frontier),
        sep="  ",
    )
