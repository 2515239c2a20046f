"""What the user asked the generator for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mdf_asp.bench.jobs import SERIES_PREFIX
from mdf_asp.core.errors import InputError
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import STRENGTH_KEYS, Problem
from mdf_asp.core.strength import QUANTIFIERS, read_strength
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.record import Semantics
from mdf_asp.models.framework_model import read_semantics
from mdf_asp.models.frameworks.query import REASONINGS

Keys = dict[str, Any]

_CHANGES = ("arguments", "elements", "attacks")
_OPTIONS = Origin(options=frozenset((*STRENGTH_KEYS, "reach", "semantics", "reasoning", "change")))
_PLAIN_POWERS = 20  # a larger k is written as 2^n


@dataclass(frozen=True)
class Variation:
    """How the models of a problem differ."""

    models: int
    uncertain: int | None
    probabilities: bool
    spread: float
    doubt: float

    def __post_init__(self) -> None:
        if self.probabilities and not self.uncertain:
            raise InputError(
                "--probabilities needs --uncertain N, the number of parts that get one"
            )
        for name, share in ("spread", self.spread), ("doubt", self.doubt):
            if not 0 <= share <= 1:
                raise InputError(f"--{name}: expected a share from 0 to 1, found {share:g}")


@dataclass(frozen=True)
class Recipe:
    seed: int
    variation: Variation
    settings: Keys  # those of semantics, reasoning and change that were given
    strengths: list[Keys]  # several only for a series of k, and none for the default

    def semantics(self, query: str) -> Semantics:
        default = "co" if query == "extension" else "gr"
        return semantics_named(self.settings.get("semantics", default))

    @property
    def is_rejection(self) -> bool:
        """Whether the CX must turn true into false, against the way that drafts are made."""
        return any(strength.get("target") is False for strength in self.strengths)

    def folder(self, query: str, instance: str) -> str:
        """Problems that ask different things get different names."""
        variation, strength = self.variation, next(iter(self.strengths), {})
        tags = [query, *self.settings.values()]
        if variation.uncertain:
            tags.append(f"{'p' if variation.probabilities else 'u'}{variation.uncertain}")
        if len(self.strengths) > 1:
            tags.append("k")
        else:
            tags += (f"{key * (key != 'cx')}{_in_name(value)}" for key, value in strength.items())
        return "-".join([*tags, instance])

    def problem_files(self) -> dict[str, Keys]:
        """Each file's name and strength."""
        if len(self.strengths) > 1:
            return {f"{SERIES_PREFIX}{_in_name(s['k'])}.toml": s for s in self.strengths}
        return {"problem.toml": next(iter(self.strengths), {"cx": QUANTIFIERS[0]})}


def read_settings(semantics: str | None, reasoning: str | None, change: str | None) -> Keys:
    settings = {}
    if semantics is not None:
        settings["semantics"] = read_semantics(_OPTIONS, semantics).name
    if reasoning is not None:
        settings["reasoning"] = _OPTIONS.choice("reasoning", reasoning, REASONINGS)
    if change is not None and _OPTIONS.choice("change", change, _CHANGES) == "attacks":
        settings["change"] = "attacks"
    return settings


def read_strengths(ks: Sequence[str], variation: Variation, **options: str | None) -> list[Keys]:
    """`options` are the other keys of a strength."""
    given = {key: _typed(text) for key, text in options.items() if text is not None}
    values = [_typed(word) for text in ks for word in text.split(",")]
    if values == ["all"]:
        if variation.uncertain:
            raise InputError("--k: an incomplete framework has too many for all; list some")
        values = [2**n if n <= _PLAIN_POWERS else f"2^{n}" for n in range(1, variation.models + 1)]
    strengths: list[Keys] = [{"k": k} | given for k in dict.fromkeys(values)] or [given] * bool(
        given
    )
    for strength in strengths:
        target = read_strength(Problem([], **strength, origin=_OPTIONS), (True, False)).target
        strength |= {} if target is None else {"target": target}
    return strengths


def _typed(text: str) -> int | str:
    text = text.replace(" ", "").lower()
    return int(text) if re.fullmatch("[0-9]{1,18}", text) else text


def _in_name(value: object) -> str:
    """Shells and LaTeX give these signs a meaning."""
    return str(value).lower().replace("%", "pc").replace("^", "pow")
