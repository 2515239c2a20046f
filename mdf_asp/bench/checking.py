"""Checks an outside solver's CXs, after its clock has stopped."""

import threading
from typing import Any

from mdf_asp.bench.distances import is_below, optimum_text
from mdf_asp.bench.jobs import Job
from mdf_asp.bench.runs import Run
from mdf_asp.core.answer import Progress, Verification
from mdf_asp.core.errors import InputError, MdfError
from mdf_asp.core.problem import Source
from mdf_asp.session.session import Session

_LEAST_SECONDS = 60  # for a check, however short the solver's own limit


def check_cxs(
    job: Job, run: Run, cxs: list[dict[str, Any]], cancelled: threading.Event | None
) -> Run:
    """The run's `checked` and `fault`. A check that cannot be made finds no fault."""

    def stop_if_cancelled(_: Progress) -> None:
        if cancelled and cancelled.is_set():
            raise MdfError("cancelled")

    source, seconds = Source((str(job.path),)), max(job.limits.seconds, _LEAST_SECONDS)
    changes = [cx for cx in cxs if cx.keys() & {"add", "remove", "row"}]
    try:
        with Session(source, time_limit=seconds, threads=1, progress=stop_if_cancelled) as session:
            # This raises the errors of the problem itself, which are not the solver's.
            session.evaluate()
            verdicts = [_verify(session, cx) for cx in changes]
    except MdfError:
        return {}
    for verdict in verdicts:
        if verdict.valid is False:
            return {"fault": f"its CX is not one: {verdict.reason}"}
    distances = [v.distance for v in verdicts if v.valid and v.distance is not None]
    if not distances or len(distances) < len(verdicts):
        return {}
    closest, claimed = min(distances), run["distance"]
    if claimed is None and run["status"] == "stopped":
        return {"checked": True, "distance": closest}
    if claimed is None or is_below(closest, claimed) or is_below(claimed, closest):
        return {"fault": f"its own CX is at distance {optimum_text(closest)}"}
    return {"checked": True}


def _verify(session: Session, cx: dict[str, Any]) -> Verification:
    try:
        if cx.get("row"):
            return session.verify(cx["row"])
        return session.verify(add=cx.get("add") or [], remove=cx.get("remove") or [])
    except InputError as error:
        return Verification(valid=False, reason=str(error))
