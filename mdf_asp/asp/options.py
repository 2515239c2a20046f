"""The clingo options that users may pass: those that change how it searches, not what it finds."""

import re
from collections.abc import Sequence

from mdf_asp.asp import engine
from mdf_asp.core.errors import InputError, quoted, unknown

# A list of forbidden options would have to know every spelling of them. So only these pass, and
# clingo is given their full names.
_SEARCH_ONLY = re.findall(
    r"\S+",
    """configuration share learn-explicit sat-prepro stats parallel-mode global-restarts distribute
    integrate trans-ext eq backprop no-gamma eq-dfs opt-strategy opt-usc-shrink opt-heuristic
    restart-on-model lookahead heuristic init-moms score-res score-other sign-def sign-fix
    berk-huang vsids-acids vsids-progress nant dom-mod save-progress init-watches update-mode
    acyc-prop seed no-lookback forget-on-step strengthen otfs update-lbd update-act reverse-arcs
    contraction loops partial-check sign-def-disj rand-freq rand-prob restarts reset-restarts
    local-restarts counter-restarts block-restarts shuffle deletion del-grow del-cfl del-init
    del-estimate del-max del-glue del-on-restart""",
)
_SHORT = {"t": "parallel-mode", "s": "stats", "r": "restarts", "d": "deletion"}
# Any other value of --configuration names a file, which could hold any option.
_PRESETS = ("auto", "frumpy", "jumpy", "tweety", "handy", "crafty", "trendy", "many")


def search_options(words: Sequence[str]) -> tuple[str, ...]:
    """Each option as `--name=value`. Raises an error for any that could change an answer."""
    options: list[str] = []
    for word in words:
        if word.startswith("-") or not options or "=" in options[-1]:
            options.append(_spelt_out(word))
        else:
            options[-1] += f"={word}"
    for name, _, value in (option.partition("=") for option in options):
        if name == "--configuration" and value.lower() not in _PRESETS:
            raise InputError(unknown("clingo configuration", value, _PRESETS))
    if options:
        engine.new_control(options)
    return tuple(options)


def overridden(ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, ...]:
    """Both lists, without those of ours that theirs repeat, which clingo would refuse."""
    given = {_name(option) for option in theirs}
    return (*(option for option in ours if _name(option) not in given), *theirs)


def _name(option: str) -> str:
    return option.partition("=")[0].removeprefix("--").removeprefix("no-")


def _spelt_out(word: str) -> str:
    if word[:1] == "-" and word[1:2] in _SHORT:
        return f"--{_SHORT[word[1]]}{'=' * bool(word[2:])}{word[2:]}"
    name, equals, value = word.removeprefix("--").partition("=")
    longer = [known for known in _SEARCH_ONLY if known.startswith(name)]
    if word.startswith("--"):
        if name in _SEARCH_ONLY or name.removeprefix("no-") in _SEARCH_ONLY:
            return word
        if len(longer) == 1:
            return f"--{longer[0]}{equals}{value}"
    raise InputError(
        f"the clingo option {quoted(word)} is refused: it is unknown, or could change what an "
        "answer means. Only options that tune the search pass, such as --opt-strategy=bb"
    )
