"""Cross-validates three stakeholders on real tables, under both kinds of change.

Usage: held_out.py [TABLE...]
"""

import random
import sys
from collections import Counter

import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier
from timing import DATA, header, row

import mdf_asp

TABLES = ["cases/breast-cancer", "cases/credit", "cases/hepatitis", "tables/COMPAS"]
FOLDS, ROWS_PER_FOLD, LIMIT = 5, 20, 2


def main(*tables: str) -> None:
    header(
        "table", "tree", "stakeholders", "change", "proved", "worst (s)", "CX", "disagree", "no way"
    )
    for name in tables or TABLES:
        frame = pd.read_csv(
            DATA / f"{name}.csv", skiprows=[1] * name.startswith("tables"), na_values="?"
        )
        *columns, outcome = frame
        labels, numbers, rng = (
            frame[outcome].astype(str),
            pd.get_dummies(frame[columns]),
            random.Random(1),
        )
        tiers = [[rng.sample(columns, len(columns) // 3)] for _ in range(3)]
        tree, right, answers = 0, Counter(), {"cases": [], "features": []}
        for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=1).split(
            frame, labels
        ):
            fitted = DecisionTreeClassifier(max_depth=4, random_state=0).fit(
                numbers.iloc[train], labels.iloc[train]
            )
            tree += (fitted.predict(numbers.iloc[test]) == labels.iloc[test]).sum()
            settings = {"default": labels.mode()[0], "learn": 3, "ties": "majority"}
            base = mdf_asp.CaseBase.from_frame(frame.iloc[train], outcome=outcome, **settings)
            models, rows = [mdf_asp.Stakeholder(base, own) for own in tiers], frame.iloc[test]
            verdicts = mdf_asp.solve_each(mdf_asp.Problem(models, change="features", delta=0), rows)
            for answer, label in zip(verdicts.answer, labels.iloc[test]):
                right.update(model for model, output in answer.outputs.items() if output == label)
            for change, found in answers.items():
                problem, some = (
                    mdf_asp.Problem(models, change=change),
                    rows.sample(ROWS_PER_FOLD, random_state=1),
                )
                found += list(mdf_asp.solve_each(problem, some, time_limit=LIMIT).answer)
        accuracy = ", ".join(
            f"{100 * count / len(frame):.1f}" for _, count in sorted(right.items())
        )
        for change, found in answers.items():
            statuses = Counter(answer.status for answer in found)
            split = sum("disagree" in (answer.reason or "") for answer in found)
            worst = max(answer.stats.get("total_seconds", LIMIT) for answer in found)
            proved, none = statuses["optimal"] + statuses["none"], statuses["none"] - split
            cells = f"{100 * tree / len(frame):.1f}", accuracy, change, f"{proved} of {len(found)}"
            row(name.split("/")[1], *cells, f"{worst:.2f}", statuses["optimal"], split, none)


if __name__ == "__main__":
    main(*sys.argv[1:])
