"""What becomes of equal cases with different outcomes, before any question is asked."""

from collections import Counter

from mdf_asp.models.casebase.cases import Case

TIES = ("attack", "majority", "drop")
OUTVOTED = "(outvoted)"  # a feature that no new case has, so that a case with it is never relevant


def settle_ties(cases: list[Case], ties: str) -> list[Case]:
    """Under "majority" a case counts only if its outcome has more of its equals than the other
    does. Under "drop" it counts only if the other has none."""
    if ties == "attack":
        return cases
    keys = [frozenset(case.features) for case in cases]
    votes, everyone = Counter(zip(keys, (case.outcome for case in cases))), Counter(keys)

    def counts(own: int, total: int) -> bool:
        return 2 * own > total if ties == "majority" else own == total

    return [
        case
        if counts(votes[key, case.outcome], everyone[key])
        else case._replace(features=(*case.features, OUTVOTED))
        for case, key in zip(cases, keys)
    ]
